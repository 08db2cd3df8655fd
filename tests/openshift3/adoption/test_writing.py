"""Adoption loses nothing: not an owner, a mode, or a backup."""

import errno
import multiprocessing
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from ocp_versions.entrance import enter
from ocp_versions.errors import OcpError
from ocp_versions.openshift3.adoption import writing
from ocp_versions.openshift3.adoption.backup import NAME
from ocp_versions.openshift3.adoption.changes import plan

from ...support.programs import unavailable
from .trees import apply, contents, make_tree

OWNER, MEMBER, OTHER_MEMBER, STRANGER, GROUP = 60001, 60002, 60003, 60004, 60000


@pytest.fixture
def shared_tree():
    """A tree that a group may write to, in a folder that other users can reach."""
    if os.geteuid():
        unavailable("only root can act as several users")
    folder = Path(tempfile.mkdtemp(dir="/tmp"))  # TMPDIR may be closed to them
    make_tree(folder, "3.9")
    # So may the project and its Python, so root goes there and back first, which loads every file that is needed.
    apply(folder)
    apply(folder, "absent")
    for path in (folder, *folder.rglob("*")):
        os.chown(path, OWNER, GROUP)
        path.chmod(0o775 if path.is_dir() else 0o664)
    yield folder
    shutil.rmtree(folder)


def apply_as(user, folder, state):
    os.setgroups([] if user == STRANGER else [GROUP])
    os.setegid(user)
    os.seteuid(user)
    umask = os.umask(0o077)
    try:
        apply(folder, state)
    finally:
        os.umask(umask)
        os.seteuid(0)
        os.setegid(0)
        os.setgroups([])


@pytest.mark.parametrize("user", [0, OWNER, MEMBER])
def test_owners_and_modes_stay_and_another_member_can_restore(shared_tree, user):
    before = contents(shared_tree)
    apply_as(user, shared_tree, "present")
    after = contents(shared_tree)
    assert after != before
    assert {name: after[name][1:] for name in before} == {name: entry[1:] for name, entry in before.items()}
    apply_as(OTHER_MEMBER, shared_tree, "absent")
    assert contents(shared_tree) == before


@pytest.mark.parametrize("user", [MEMBER, STRANGER])
def test_one_file_that_cannot_be_written_stops_it_all(shared_tree, user):
    (shared_tree / "roles/openshift_version/tasks/masters_and_nodes.yml").chmod(0o644)
    before = contents(shared_tree)
    with pytest.raises(OcpError, match=r"Permission denied.*is left as it was"):
        apply_as(user, shared_tree, "present")
    assert contents(shared_tree) == before


def test_when_nothing_can_be_put_back_the_backup_stays(tmp_path, monkeypatch):
    role = make_tree(tmp_path, "3.9")
    before, replace, allowed = contents(role), os.replace, iter(range(3))

    def until_the_disk_is_full(*paths):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(OcpError, match="nor could every file be put back"):
        patch.setattr(os, "replace", until_the_disk_is_full)
        apply(tmp_path)
    apply(tmp_path, "absent")
    assert contents(role) == before


@pytest.mark.parametrize("files_written", [0, 2])
def test_what_a_killed_run_left_is_removed_by_the_next(tmp_path, files_written):
    role = make_tree(tmp_path, "3.9")
    before = contents(role)

    def adopt_until_killed():
        replace, allowed = os.replace, iter(range(files_written))
        os.replace = lambda *paths: replace(*paths) if next(allowed, None) is not None else os.kill(os.getpid(), 9)
        apply(tmp_path)

    run = multiprocessing.get_context("fork").Process(target=adopt_until_killed)
    run.start()
    run.join()
    assert [path for path in role.rglob(".ocp-versions-*") if path.name != NAME]
    apply(tmp_path, "absent")
    assert contents(role) == before


def test_a_linked_file_stays_a_link(tmp_path):
    role = make_tree(tmp_path, "3.9")
    (role / "tasks/first_master.yml").rename(tmp_path / "elsewhere.yml")
    (role / "tasks/first_master.yml").symlink_to(tmp_path / "elsewhere.yml")
    apply(tmp_path)
    assert (role / "tasks/first_master.yml").is_symlink()
    assert "l_ocp_tag" in (tmp_path / "elsewhere.yml").read_text()


@pytest.mark.slow
def test_a_restore_waits_for_an_adoption_and_then_undoes_it(tmp_path):
    role = make_tree(tmp_path, "3.9")
    before = contents(role)
    request = {
        "lookup": "adopt.yml",
        "arguments": [str(tmp_path), "absent"],
        "keywords": {},
        "folder": tmp_path,
    }
    (planned_too_early,) = enter(request, None, print)["result"]
    command = [planned_too_early[part] for part in ("python_3", "writer", "tree", "state")]
    with writing.locked(str(role)):
        restore = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with pytest.raises(subprocess.TimeoutExpired):
            restore.wait(1)
        writing.write(plan(str(tmp_path), "present"))
        assert NAME in contents(role)
    assert restore.communicate()[0] == "changed\n"
    assert contents(role) == before
