import hashlib
import json
import shutil

import pytest
import yaml

from ocp_versions.errors import OcpError
from ocp_versions.openshift3.adoption.backup import NAME
from ocp_versions.openshift3.adoption.changes import plan

from .trees import RELEASED_PACKS, RELEASES, ROLES, apply, contents, make_released_tree, make_tree


def refusal(folder, state="present"):
    with pytest.raises(OcpError) as caught:
        plan(str(folder), state)
    return str(caught.value)


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    "style", [lambda text: text, lambda text: text.replace(b"\n", b"\r\n"), bytes.rstrip], ids=["lf", "crlf", "unended"]
)
@pytest.mark.slow
def test_there_and_back(tmp_path, release, style):
    role = make_tree(tmp_path, release)
    for path in role.rglob("*.yml"):
        path.write_bytes(style(path.read_bytes()))
    before = contents(role)
    apply(tmp_path)
    for path in role.rglob("*.yml"):
        assert yaml.safe_load(path.read_text()) is not None
        assert path.read_bytes().count(b"\r") in (0, path.read_bytes().count(b"\n"))
    again = plan(str(tmp_path), "present")
    assert (again.files, again.backup.after) == ([], again.backup.before)
    apply(tmp_path, "absent")
    assert contents(role) == before


@pytest.mark.parametrize("done", [1, 3])
def test_a_run_that_was_cut_short_can_go_either_way(tmp_path, done):
    role = make_tree(tmp_path, "3.9")
    before = contents(role)
    apply(tmp_path, only=done)
    apply(tmp_path, "absent")
    assert contents(role) == before
    apply(tmp_path, only=done)
    apply(tmp_path)
    assert plan(str(tmp_path), "present").files == []


@pytest.mark.parametrize("state", ["present", "absent"])
def test_later_changes_are_not_overwritten(tmp_path, state):
    role = make_tree(tmp_path, "3.7")
    apply(tmp_path)
    replace(role / "tasks/main.yml", "At this point", "Our own words")
    assert "changed tasks/main.yml" in refusal(tmp_path, state)


def test_an_updated_installer_is_adopted_afresh(tmp_path):
    role = make_tree(tmp_path, "3.7")
    apply(tmp_path)
    shutil.copytree(ROLES / "3.7", role, dirs_exist_ok=True)
    replace(role / "tasks/main.yml", "At this point", "Newer words")
    apply(tmp_path)
    apply(tmp_path, "absent")
    assert "Newer words" in (role / "tasks/main.yml").read_text()


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("done", [0, 1, 2, 3, None])
@pytest.mark.parametrize("pack", RELEASED_PACKS)
@pytest.mark.slow
def test_a_tree_that_an_earlier_release_adopted_takes_the_new_edits_and_is_restored(tmp_path, release, done, pack):
    original, fresh = contents(make_tree(tmp_path / "original", release)), make_tree(tmp_path / "fresh", release)
    apply(tmp_path / "fresh")
    for ending, expected in (("absent", original), ("present", contents(fresh))):
        role = make_released_tree(tmp_path / ending, release, pack)
        apply(tmp_path / ending, only=done)
        apply(tmp_path / ending, ending)
        assert {**contents(role), NAME: None} == {**expected, NAME: None}
        apply(tmp_path / ending, "absent")
        assert contents(role) == original


def test_a_format_1_backup_is_restored(tmp_path):
    role = make_tree(tmp_path, "3.7")
    (role / "tasks/main.yml").write_text("l_ocp_edited")
    original, adopted = (hashlib.sha256(text).hexdigest() for text in (b"original\r\n", b"l_ocp_edited"))
    entry = {"original": "original\r\n", "sha256": original, "adopted": [adopted]}
    (role / NAME).write_text(json.dumps({"format": 1, "files": {"tasks/main.yml": entry}}))
    apply(tmp_path, "absent")
    assert (role / "tasks/main.yml").read_bytes() == b"original\r\n"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"format": 1', '"format": 2', "later release"),
        ("Wrong", "Wring", "damaged"),
        ('"tasks/main', '"../main', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_an_unusable_backup(tmp_path, old, new, words):
    role = make_tree(tmp_path, "3.7")
    apply(tmp_path)
    replace(role / NAME, old, new)
    assert words in refusal(tmp_path, "absent")


@pytest.mark.parametrize(
    ("old", "new"),
    [("Fail if rpm version", "Stop if"), ("    - openshift_image_tag is not defined\n", "    tags: [ours]\n")],
)
def test_a_patched_comparison_is_refused_and_not_passed_over(tmp_path, old, new):
    replace(make_tree(tmp_path, "3.7") / "tasks/main.yml", old, new)
    assert "tasks/main.yml is not as expected" in refusal(tmp_path)


def test_other_refusals(tmp_path):
    assert f"{tmp_path} has no roles/openshift_version" in refusal(tmp_path)
    assert "openshift_ansible_dir" in refusal("")
    role = make_tree(tmp_path, "3.9")
    assert "'gone'" in refusal(tmp_path, "gone")
    replace(role / "tasks/masters_and_nodes.yml", "# block when", "# our own words")
    assert "tasks/masters_and_nodes.yml is not as expected" in refusal(tmp_path)
    for path in role.glob("tasks/first_master_*"):
        path.unlink()
    assert "3.10 or later" in refusal(tmp_path)
    replace(role / "tasks/first_master.yml", "floating", "l_ocp.rules")
    assert "by hand" in refusal(tmp_path, "absent")
