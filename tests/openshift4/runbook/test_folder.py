"""A second run into the folder of an earlier one."""

import re

import pytest

from devtools import clusters, openshift_4

HEALTHY, BLOCKED = clusters.healthy("4.16.20"), clusters.healthy("4.17.55", clusters.operator("a/b", "4.17"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "runbooks"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def linked(runbook):
    (name,) = re.findall(r"\]\((imageset.*?)\)", runbook.read_text())
    return runbook.with_name(name).read_text()


def test_what_cannot_be_written_leaves_nothing_else_stale(fleet, folder):
    outputs = {"ocp_runbook": str(folder), "ocp_report_text": str(folder), "ocp_fail_on": []}
    folder.mkdir()
    fleet(dict.fromkeys("abc", HEALTHY), **outputs)
    (folder / "b.md").unlink()
    (folder / "b.md").symlink_to("/nowhere/b.md")
    result = fleet(dict.fromkeys("abc", BLOCKED), ocp_report="/nowhere/report", **outputs)
    assert all("**Verdict: blocked.**" in (folder / name).read_text() for name in ("a.md", "c.md"))
    assert (folder / "report.txt").read_text().startswith("3 clusters: 3 blocked.")
    failures = [each["failure"].rpartition(". ")[2] for each in result["hosts"].values()]
    assert failures == ["Check ocp_report.", "Check ocp_runbook.", ""]


def test_an_error_keeps_the_runbook_that_it_replaces_until_there_is_a_new_plan(fleet, folder):
    fleet({"east": HEALTHY}, ocp_runbook=str(folder))
    approved = (folder / "east.md").read_text()
    for objects, variables in (([], {}), (HEALTHY, {"ocp_updates_graph": "/nowhere"})):
        fleet({"east": objects}, ocp_runbook=str(folder), **variables)
        assert (folder / "east.md.previous").read_text() == approved
        assert all(words in (folder / "east.md").read_text() for words in ("Verdict: error", "east.md.previous"))
    fleet({"east": BLOCKED}, ocp_runbook=str(folder))
    assert names(folder) == ["east.md", "east.preflight-vars.yml"]


@pytest.mark.slow
@pytest.mark.parametrize("east", [{}, {"east": []}], ids=["left out", "unreadable"])
def test_an_imageset_keeps_what_an_earlier_runbook_needs(fleet, folder, registry, east):
    rules = openshift_4.mirror_rules(registry.host)
    both = {"east": clusters.healthy("4.16.20", rules), "west": clusters.healthy("4.17.55", rules)}
    fleet(both, ocp_runbook=str(folder))
    first, for_both = names(folder), linked(folder / "east.md")
    for _ in range(2):
        table = fleet({**east, "west": both["west"]}, ocp_runbook=str(folder))["table"]
        assert linked(folder / ("east.md.previous" if east else "east.md")) == for_both
        assert "The runbooks of west have" in linked(folder / "west.md")
        assert "stays as it is" in " ".join(table)
    fleet(both, ocp_runbook=str(folder))
    assert (names(folder), linked(folder / "west.md")) == (first, for_both)
