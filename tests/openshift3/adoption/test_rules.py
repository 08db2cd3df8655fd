"""The rules for the edits, on the simulated roles. `make rules` applies the same checks to every real build."""

import pytest

from devtools.role_rules import added_lines, broken_rules
from ocp_versions.openshift3.adoption.changes import Change, plan

from .trees import RELEASES, make_tree

STOCK = """
- set_fact:
    openshift_version: a
- fail:
    msg: They differ
  when: a != b
"""


@pytest.mark.parametrize("release", RELEASES)
def test_the_edits_keep_the_rules(tmp_path, release):
    make_tree(tmp_path, release)
    changes = plan(str(tmp_path), "present").files
    assert broken_rules(changes) == []
    assert "ocp_precise_version" in "".join(added_lines(changes))


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("    - openshift_pkg_version is not defined\n", "", "register: l_ocp_rpms  # The query above"),
        ("[11:] }}", "[0:2][1:] | join('-') }}", "stdout_lines[0][0][1:] }}"),
    ],
    ids=["a pin does not switch the comparison off", "Origin's version is misread"],
)
def test_they_keep_them_in_an_early_build_too(tmp_path, old, new, added):
    for path in make_tree(tmp_path, "3.7").rglob("*.yml"):
        path.write_text(path.read_text().replace(old, new, 1))
    changes = plan(str(tmp_path), "present").files
    assert broken_rules(changes) == []
    assert added in "".join(added_lines(changes))


@pytest.mark.parametrize(
    ("adopted", "words"),
    [
        (STOCK + "- assert: {that: a}\n  ignore_errors: true", "may stop or change a host"),
        (STOCK + "- include_tasks: checks.yml", "may stop or change a host"),
        (STOCK + "- command: yum update\n  ignore_errors: true", "may stop or change a host"),
        (STOCK + "- set_fact: {a: b}", "can fail"),
        (STOCK + "- set_fact: {a: ansible_run_tags}\n  ignore_errors: true", "how Ansible was started"),
        (STOCK + "    and c or d", "loses a condition"),
        (STOCK + "  ignore_errors: true", "removes or rewrites"),
        (STOCK.replace("a != b", "c"), "loses a condition"),
        (STOCK.replace(": a\n", ": a | ocp_version\n"), "removes or rewrites"),
        (STOCK + "#\n" * 30, "adds 30 lines"),
    ],
)
def test_a_broken_rule_is_noticed(adopted, words):
    assert words in " ".join(broken_rules([Change("main.yml", STOCK, adopted)]))
