"""Waivers of findings and of gaps, as people type them."""

import pytest

from devtools.clusters import budget, condition, make
from ocp_versions.errors import OcpError
from ocp_versions.kubernetes import kinds

from .plans import found, gaps

DEGRADED = make(kinds.CLUSTER_OPERATOR, "dns", status={"conditions": [condition("Degraded", True)]})
TIGHT = budget("shop/db", healthy=1, expected=1, allowed=0)
EXTENSION = make(kinds.CLUSTER_EXTENSION)  # the check `operators` cannot read its limit


@pytest.mark.parametrize(
    "waive", ["health: *", "health : dns", " Health:dns, ", ["health: *"], [{"health": "dns"}], "['health: d*']"]
)
def test_a_space_after_the_colon_waives_no_other_check(plan, waive):
    assert found(plan("4.16.20", "4.17", DEGRADED, TIGHT, waive=waive)) == [("drains", None, "shop/db")]


@pytest.mark.parametrize(
    ("waive", "words"),
    [
        ("health *", "would waive every check"),
        ("drains:shop/ *", "would waive every check"),
        ("health:", "no subject after the colon"),
        ([{"health": None}], "no subject after the colon"),
        ("drains:shop/db, apps/*", "there is no such check"),
    ],
)
def test_an_ambiguous_waiver_is_refused(plan, waive, words):
    with pytest.raises(OcpError, match=words):
        plan("4.16.20", "4.17", waive=waive)


@pytest.mark.parametrize("waive", ["operators:not-checked", "operators: not_checked", "*:not-checked"])
def test_a_waived_gap_is_skipped(plan, waive):
    result = plan("4.16.20", "4.17", EXTENSION, waive=waive)
    assert (result["verdict"], result["can_start"]) == ("ready", True)
    assert ["ClusterExtensions" in each["why"] for each in result["skipped"] if each["check"] == "operators"] == [True]


@pytest.mark.parametrize("waive", ["operators", "*", "operators:not-*", "drains:not-checked"])
def test_no_other_waiver_covers_a_gap(plan, waive):
    assert gaps(plan("4.16.20", "4.17", EXTENSION, waive=waive)) == {"operators"}


def test_the_waiver_of_gaps_covers_no_finding(plan):
    namesake = {**DEGRADED, "metadata": {"name": "not-checked"}}
    assert len(found(plan("4.16.20", "4.17", DEGRADED, namesake, waive="health:not-checked"))) == 2
