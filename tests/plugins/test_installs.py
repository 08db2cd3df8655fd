"""Each way to install, used from outside the checkout."""

import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from devtools.playbooks import messages

from ..openshift3.adoption.trees import make_tree
from ..support.ansible import Ansible
from .conftest import COLLECTION, call

pytestmark = pytest.mark.starts_ansible


@pytest.fixture
def work(tmp_path):
    make_tree(tmp_path / "work", "3.5")
    return tmp_path / "work"


def check(ansible, real_registry, prefix, playbook):
    """Returns the ansible.cfg lines that adopt.yml printed."""
    lookup = f"lookup('{prefix}ocp_registry', '{real_registry}/openshift3/ose:v3.8', want='version')"
    assert ansible.evaluate([f"{lookup} | {prefix}ocp_image_tag"]) == ["v3.8.36"]
    inventory = ansible.write(
        "hosts", "[masters]\nm1 containerized=true openshift_release=v3.9 ocp_available_rpms=3.9.27\n"
    )
    (table,) = messages(
        ansible.playbook(playbook("preflight"), "-i", inventory, "-e", f"ocp_image={real_registry}/openshift3/ose")
    )
    assert ["3.9", "m1", "-", "3.9.27", "tag", "v3.9", "ok"] in map(str.split, table)
    (advice,) = messages(ansible.playbook(playbook("adopt"), "-e", "openshift_ansible_dir=."))
    return [line for line in advice if "_plugins = " in line]


def check_collection(ansible, real_registry, home):
    lines = check(ansible, real_registry, "ocp.versions.", "ocp.versions.{}".format)
    assert [Path(line.split(" = ")[1]).is_relative_to(home) for line in lines] == [True, True]
    assert "-3.5.5.27" in ansible.command("ansible-doc", "--type", "filter", "ocp.versions.ocp_pkg_version")
    ansible.write("ansible.cfg", "\n".join(["[defaults]", *lines]))
    check(ansible, real_registry, "", f"{home}/playbooks/{{}}.yml".format)


def test_a_clone(clone, work, real_registry):
    ansible = Ansible("own", work, configured=False)
    lines = [f"{kind}_plugins = {clone}/{kind}_plugins" for kind in ("filter", "lookup")]
    ansible.write("ansible.cfg", "\n".join(["[defaults]", *lines]))
    assert check(ansible, real_registry, "", f"{clone}/playbooks/{{}}.yml".format) == lines


def test_pip(clone, work, real_registry, tmp_path):
    """Into a new environment that borrows this one's Ansible and setuptools, so that no index is asked."""
    venv, pip = tmp_path / "venv", (sys.executable, "-m", "pip")
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("playbook", "doc"):
        script = venv / "bin" / f"ansible-{name}"
        script.write_text(f'#!/bin/sh\nexec {venv}/bin/python -m ansible {name} "$@"\n')
        script.chmod(0o755)
    offline = ("--no-index", "--no-build-isolation")
    call(venv / "bin/python", *pip[1:], "install", *offline, f"git+file://{clone}")
    call(*pip, "wheel", *offline, "--no-deps", "--wheel-dir", tmp_path, clone)
    shutil.rmtree(clone)
    # A wheel holds the very files that came from git, so one of the two is tried.
    installed = [path for path in (packages / COLLECTION).rglob("*.*") if path.suffix != ".pyc"]
    with zipfile.ZipFile(*tmp_path.glob("ansible_ocp_versions-*.whl")) as wheel:
        packed = {packages / name: wheel.read(name) for name in wheel.namelist() if name.startswith(COLLECTION)}
    assert packed == {path: path.read_bytes() for path in installed}
    check_collection(Ansible(venv, work, configured=False), real_registry, packages / COLLECTION)


def test_a_collection_tarball(clone, work, real_registry):
    ansible = Ansible("own", work, configured=False)
    ansible.command("ansible-galaxy", "collection", "build", clone)
    shutil.rmtree(clone)
    ansible.command("ansible-galaxy", "collection", "install", "--offline", *work.glob("ocp-versions-*.tar.gz"))
    check_collection(ansible, real_registry, Path.home() / ".ansible/collections" / COLLECTION)


@pytest.mark.parametrize("stack", ["own", "2.9-py2"])
def test_a_clone_and_a_collection_each_run_their_own_core(clone, work, registry, stack):
    installed = shutil.copytree(clone, work / "collections" / COLLECTION, symlinks=True)
    for name, old in (("filters.py", "return read(value).bare"), ("registry/client.py", 'self.details()["version"]')):
        source = installed / "plugin_utils/ocp_versions" / name
        source.write_text(source.read_text().replace(old, old + " + ' of the collection'"))
    ansible = Ansible(stack, work)
    calls = [
        f"('v3.9.27' | {prefix}ocp_version) ~ ', ' ~ lookup('{prefix}ocp_registry', image, want='version', cache=false)"
        for prefix in ("", "ocp.versions.")
    ]
    own, other = "3.9.27, 3.8.36", "3.9.27 of the collection, 3.8.36 of the collection"
    both = ansible.evaluate(
        [f"[{calls[0]}, {calls[1]}]", f"[{calls[1]}, {calls[0]}]"], "-e", f"image={registry.ose}:v3.8"
    )
    assert both == [[own, other], [other, own]]
