import shutil
import subprocess
import sys

import pytest

from devtools.playbooks import ROOT

from ..support.programs import program

COLLECTION = "ansible_collections/ocp/versions"


def call(*command, **options):
    subprocess.run(command, check=True, **options)


@pytest.fixture
def clone(tmp_path):
    """A repository of the files as they are now, committed or not."""
    git, clone = program("git"), tmp_path / "clone"
    listed = subprocess.check_output(
        [git, "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in filter(lambda name: name and (ROOT / name).exists(), listed.split("\0")):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name, follow_symlinks=False)
    for arguments in (
        ["init", "--quiet", "--initial-branch=main"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "test"],
    ):
        call(git, *arguments, cwd=clone)
    return clone


@pytest.fixture
def collection(clone, tmp_path):
    """The collection as the wheel lays it out, where Ansible finds it for a playbook in tmp_path.

    The tarball has links in place of the plugins' folders, and ansible-test does not look behind a link.
    """
    offline = ("--no-index", "--no-build-isolation", "--no-deps", "--no-compile")
    call(sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "collections", clone)
    return tmp_path / "collections" / COLLECTION
