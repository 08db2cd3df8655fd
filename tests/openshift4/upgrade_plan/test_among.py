"""`among`: a later run takes what is left of the approved path."""

import pytest

from devtools import openshift_4
from devtools.clusters import cluster_version, condition, healthy
from ocp_versions.errors import OcpError

from .plans import finding_about, found, hops, plan_of

APPROVED = ["4.16.30", "4.17.9", "4.18.9"]
THEN = ["4.16.20 4.16.30", "4.16.30 4.17.9", "4.17.9 4.18.9"]
GAINED = ["4.16.20 4.17.9", "4.16.20 4.17.55", "4.16.30 4.17.55", "4.17.55 4.18.50", "4.17.9 4.18.50", "4.18.9 4.18.50"]


@pytest.fixture
def rerun(tmp_path):
    def ask(current, *edges, target="4.18.9", among=APPROVED, changes=(), **keywords):
        return plan_of(tmp_path, healthy(current, *changes), target, *edges, among=among, **keywords)

    return ask


@pytest.mark.parametrize("among", [APPROVED, ",".join(APPROVED), "v" + ", v".join(APPROVED), str(APPROVED)])
@pytest.mark.parametrize("done", range(4))
def test_what_is_left_is_taken_whatever_the_graph_has_gained(rerun, among, done):
    plan = rerun(["4.16.20", *APPROVED][done], *THEN, *GAINED, among=among)
    assert (list(hops(plan)), plan["findings"]) == (APPROVED[done:], [])
    assert plan["verdict"] == ("ready" if APPROVED[done:] else "up_to_date")


@pytest.mark.parametrize(
    ("target", "among"),
    [
        ("4.18", APPROVED),
        ("4.18.9", APPROVED[::-1]),
        ("4.18.9", [f"{version}-x86_64" for version in APPROVED] + ["4.17.55-aarch64"]),
    ],
)
def test_any_other_source_only_limits_the_choice(rerun, target, among):
    assert list(hops(rerun("4.16.20", *THEN, *GAINED, target=target, among=among))) == ["4.17.9", "4.18.9"]


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("4.17.9 4.18.9 Drain", "it is a conditional update with the known risks Drain"),
        ("4.18.9 4.18.50", "the update graph does not offer that update"),
        ("4.17.9 4.18.50", "4.18.9 is not in the channels of the update graph"),
    ],
)
@pytest.mark.parametrize("current", ["4.16.20", "4.17.9"])
def test_a_hop_that_has_closed_is_named_and_cannot_be_waived(rerun, current, last, cause):
    plan = rerun(current, *THEN[:2], last, waive="path")
    assert (plan["verdict"], plan["hops"], found(plan)) == ("blocked", [], [("path", None, "among")])
    assert plan["findings"][0]["message"] == f"The approved hop from 4.17.9 to 4.18.9 is not possible: {cause}."


def test_a_new_risk_can_be_accepted_or_ruled_out_by_the_cluster(rerun):
    edges = [*THEN[:2], "4.17.9 4.18.9 Drain"]
    assert list(hops(rerun("4.16.20", *edges, accept_risks="Drain"))) == APPROVED
    update = {"release": {"version": "4.18.9"}, "conditions": [condition("Recommended", True)]}
    assert rerun("4.17.9", *edges, changes=[cluster_version("4.17.9", conditionalUpdates=[update])])["ok"]


def test_a_way_around_a_closed_hop_is_taken_only_with_a_waiver(rerun):
    edges = ["4.16.20 4.16.30 Late", *THEN[1:], *GAINED]
    plan = rerun("4.16.20", *edges)
    assert (plan["verdict"], list(hops(plan))) == ("blocked", APPROVED[1:])
    assert "waive path:among" in finding_about(plan, "among")["fix"]
    assert rerun("4.16.20", *edges, waive="path:among")["can_start"]


def test_a_cluster_that_has_left_the_path_gets_a_warning(rerun):
    plan = rerun("4.17.5", *THEN, "4.17.5 4.17.9")
    assert (list(hops(plan)), found(plan, blocks=False)) == (APPROVED[1:], [("path", None, "not-among")])


@pytest.mark.parametrize("typo", ["4.16.3O", "4.16", "4.16..30", "4,16.30", "r.16.30", "4.16.30;4.16.31", 4.1630])
@pytest.mark.parametrize("target", ["4.18", "4.18.9"])
def test_a_hop_that_is_no_version_is_refused(rerun, typo, target):
    among = [typo, *APPROVED[1:]]
    for spelling in (among, ",".join(map(str, among)), "\n".join(map(str, among))):
        with pytest.raises(OcpError, match=r"among has .* which is not a precise version"):
            rerun("4.16.20", *THEN, *GAINED, target=target, among=spelling)


@pytest.mark.parametrize("typo", ["4.61.30", "4.6.30", "4.16.3", "4.16.300"])
def test_a_hop_that_is_mistyped_as_another_version_is_named(rerun, typo):
    among = [typo, *APPROVED[1:]]
    approved, offered = (rerun("4.16.20", *THEN, *GAINED, target=each, among=among) for each in ("4.18.9", "4.18"))
    assert (approved["verdict"], offered["verdict"]) == ("blocked", "ready")
    for plan in (approved, offered):
        (finding,) = plan["findings"]
        assert typo in finding["message"]


def test_a_hop_that_was_taken_may_have_left_the_graph(rerun):
    assert rerun("4.17.9", THEN[-1])["findings"] == []


def test_what_a_source_lacks_is_named(rerun):
    assert "`among` lacks: 4.16.30, 4.17.9, 4.18.9" in rerun("4.16.20", *THEN, among=[])["findings"][0]["fix"]


def test_an_empty_source_warns_and_an_unreadable_one_is_an_error(rerun):
    assert "among is empty text" in rerun("4.16.20", *THEN, among="")["warnings"][0]
    with pytest.raises(OcpError, match=r"among: .* lists no versions"):
        rerun("4.18.9", *THEN, among={"a": 1})


def test_a_mirror_that_has_another_path_does_not_replace_the_approved_one(tmp_path, registry):
    openshift_4.stock(registry)
    objects = healthy("4.16.20", openshift_4.mirror_rules(registry.host))
    edges = ["4.16.20 4.16.30", "4.16.30 4.17.55", "4.16.20 4.17.55"]
    releases = {version: openshift_4.release(version) for version in ("4.16.20", "4.16.30", "4.17.55")}
    graph = openshift_4.serve(registry, openshift_4.graph(*edges, releases=releases))
    plan = plan_of(tmp_path, objects, "4.17.55", graph=graph, among="4.16.30,4.17.55")
    assert list(hops(plan)) == ["4.16.30", "4.17.55"]
    assert ("mirror", "4.16.30", "release") in found(plan)
