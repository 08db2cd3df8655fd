"""The hops, the channels that hold them, and what is an error."""

import json

import pytest

from devtools import openshift_4
from devtools.clusters import cluster_version, condition, healthy, node
from devtools.images import digest_of
from ocp_versions.errors import OcpError
from ocp_versions.openshift4.update_graph.channels import channels_on_the_way

from ...support.core import reply_of
from .plans import found, hops, plan_of

RISKY = ("4.16.20 4.17.56 Early", "4.17.56 4.18.50 Late")


def evaluated(version, is_recommended, *risks):
    update = {"release": {"version": version}, "conditions": [condition("Recommended", is_recommended)]}
    return cluster_version("4.16.20", conditionalUpdates=[{**update, "risks": list(map(openshift_4.risk, risks))}])


@pytest.mark.parametrize(
    ("own", "current", "target", "names"),
    [
        ("fast-4.16", (4, 16), (4, 18), "fast-4.18 fast-4.17 fast-4.16"),
        ("eus-4.16", (4, 16), (4, 19), "eus-4.20 eus-4.18 eus-4.16"),
        ("", (4, 16), (4, 16), "stable-4.16"),
        ("{{ odd }}", (4, 16), (4, 16), "stable-4.16"),
        ("candidate-4.22", (4, 22), (5, 0), "candidate-5.0 candidate-4.23 candidate-4.22"),
        ("stable-scos-4", (4, 19), (4, 20), "stable-scos-4"),
    ],
)
def test_the_channels_on_the_way(own, current, target, names):
    assert channels_on_the_way(own, current, target) == names.split()


def test_a_path_crosses_channels_and_each_hop_names_its_own(tmp_path):
    graphs = {"eus-4.18": ["4.16.20 4.17.55", "4.17.55 4.18.50"], "amd64-eus-4.20": ["4.18.50 4.19.9", "4.19.9 4.20.9"]}
    for name, edges in graphs.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(openshift_4.graph(*edges)))
    for channel in (None, "eus-4.18, eus-4.20"):
        plan = plan_of(tmp_path, healthy("4.16.20"), "4.20", graph=str(tmp_path), channel=channel)
        assert [hop["channel"] for hop in plan["hops"]] == ["eus-4.18", "eus-4.18", "eus-4.20", "eus-4.20"]
    with pytest.raises(OcpError, match=r"eus-4\.16: the folder"):
        plan_of(tmp_path, healthy("4.16.20"), "4.20", graph=str(tmp_path), channel=["eus-4.20", "eus-4.16"])


def test_the_clusters_own_service_and_architecture_are_asked(tmp_path, registry):
    spec = {
        "upstream": openshift_4.serve(registry, openshift_4.graph(*RISKY)),
        "desiredUpdate": {"architecture": "Multi"},
    }
    assert plan_of(tmp_path, [cluster_version("4.16.20", spec=spec)], "4.17", accept_risks="Early")["ok"]
    assert sorted(request.target.partition("?")[2] for request in registry.requests) == [
        "arch=multi&channel=stable-4.16",
        "arch=multi&channel=stable-4.17",
    ]


def test_the_nodes_show_the_architecture_when_the_cluster_version_does_not(tmp_path, registry):
    url = openshift_4.serve(registry, openshift_4.graph("4.16.20 4.16.41"))
    plan_of(tmp_path, [cluster_version("4.16.20"), node("a", 29, architecture="arm64")], "4.16", graph=url)
    assert [request.query["arch"] for request in registry.requests] == [["arm64"]]


def test_an_architecture_that_nothing_shows_gets_a_warning(tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps(openshift_4.graph("4.16.20 4.16.41")))

    def warnings(objects):
        return reply_of("ocp_upgrade_plan", ["4.16"], {"cluster": objects, "graph": str(tmp_path / "graph.json")})[
            "warnings"
        ]

    assert "amd64 is assumed" in warnings([cluster_version("4.16.20")])[0]
    assert warnings(healthy("4.16.20")) == []


def test_a_graph_with_another_image_than_the_running_one_blocks_every_hop(tmp_path):
    edges = ("4.16.20 4.17.9", "4.17.9 4.18.9")
    other = healthy("4.16.20", cluster_version("4.16.20", image="a.test/b@sha256:0123"))
    plan = plan_of(tmp_path, other, "4.18", *edges)
    assert (found(plan), hops(plan)) == ([("path", None, "image")], {"4.17.9": False, "4.18.9": False})
    assert plan_of(tmp_path, other, "4.18", *edges, waive="path:image")["ok"]
    assert found(plan_of(tmp_path, other, "4.16", *edges), False) == [("path", None, "image")]
    same = cluster_version("4.16.20", image="a.test/b@" + digest_of(b"4.16.20"))
    assert plan_of(tmp_path, healthy("4.16.20", same), "4.18", *edges)["findings"] == []


@pytest.mark.parametrize(
    ("edge", "remedy"),
    [("4.16.19 4.16.41", "Try another channel"), ("4.16.20 4.16.41 Drain", "add Drain to accept_risks")],
)
def test_newer_versions_that_no_edge_leads_to_are_mentioned(tmp_path, edge, remedy):
    plan = plan_of(tmp_path, healthy("4.16.20"), "4.16", "4.16.19 4.16.20", edge)
    assert (plan["ok"], plan["hops"], found(plan, False)) == (True, [], [("path", None, "4.16.41")])
    assert remedy in plan["findings"][0]["fix"]


@pytest.mark.parametrize("risks", [("Early", "Late"), ("Early Late", ""), ("", "Early Late")])
def test_an_edge_has_the_risks_of_every_channel(tmp_path, risks):
    for name, own in zip(("stable-4.16", "stable-4.17"), risks):
        (tmp_path / f"{name}.json").write_text(json.dumps(openshift_4.graph(f"4.16.20 4.17.56 {own}")))

    def plan(accepted):
        return plan_of(tmp_path, [cluster_version("4.16.20")], "4.17", graph=str(tmp_path), accept_risks=accepted)

    assert plan("Early")["hops"] == plan("Late")["hops"] == []
    assert sorted(risk["name"] for risk in plan("Early, Late")["hops"][0]["risks"]) == ["Early", "Late"]


def test_a_risks_name_sends_no_escape_to_the_terminal(tmp_path):
    (finding,) = plan_of(tmp_path, healthy("4.16.20"), "4.17", "4.16.20 4.17.56 Drain\x1b[2J")["findings"]
    assert "add Drain [2J to accept_risks" in finding["fix"]


def test_a_risk_that_the_cluster_has_cleared_does_not_hold_the_first_hop(tmp_path):
    plan = plan_of(tmp_path, [evaluated("4.17.56", True)], "4.17", *RISKY)
    assert (hops(plan), plan["hops"][0]["risks"]) == ({"4.17.56": True}, [openshift_4.risk("Early")])
    assert not plan_of(tmp_path, [evaluated("4.18.50", True)], "4.18", *RISKY, accept_risks="Early")["ok"]


def test_a_risk_that_only_the_cluster_knows_holds_it(tmp_path):
    plan = plan_of(tmp_path, [evaluated("4.17.56", False, "New")], "4.17", "4.16.20 4.17.56", "4.16.20 4.17.55")
    assert plan["target"] == "4.17.55"


@pytest.mark.parametrize(
    ("current", "target", "words"),
    [
        ("4.16.20", "4.18", "add Early, Late to accept_risks"),
        ("4.17.56", "4.16", "is a downgrade"),
        ("4.16.21", "4.18", "current 4.16.21 is not in this channel"),
        ("4.16.20", "4.19", "no version in 4.19"),
    ],
)
def test_no_path_is_a_result_that_cannot_be_waived(tmp_path, current, target, words):
    plan = plan_of(tmp_path, healthy(current), target, *RISKY, waive="path")
    assert (plan["ok"], plan["target"], plan["hops"], found(plan)[0][:2]) == (False, None, [], ("path", None))
    assert words in plan["findings"][0]["message"] + plan["findings"][0]["fix"]


@pytest.mark.parametrize("target", ["4.18", "4.18.50", "v4.18", "eus-4.18", 4.18])
def test_a_cluster_that_is_there_already(tmp_path, target):
    plan = plan_of(tmp_path, healthy("4.18.50"), target, *RISKY)
    del plan["cluster"], plan["skipped"]
    assert plan == {
        "verdict": "up_to_date",
        "can_start": False,
        "warnings": [],
        "ok": True,
        "current": "4.18.50",
        "target": "4.18.50",
        "hops": [],
        "steps": [],
        "findings": [],
        "operators": [],
        "paused_pools": [],
        "not_checked": [],
    }


def test_an_edge_that_skips_a_release_is_refused_from_4_19(tmp_path):
    for current, target, is_refused in (("4.16.20", "4.18.1", False), ("4.19.9", "4.21.1", True)):
        plan = plan_of(tmp_path, healthy(current), target, f"{current} {target}")
        assert ("path", target, target) in found(plan, is_refused)


@pytest.mark.parametrize(
    ("objects", "target", "keywords", "words"),
    [
        ([], "4.18", {}, "no ClusterVersion among"),
        ({"rc": 1, "stderr": "error: You must be logged in", "stdout": ""}, "4.18", {}, "failed: 'error: You must be"),
        (healthy("4.16.20") * 2, "4.18", {}, "contain 2 ClusterVersions"),
        ({"kind": "ClusterVersion"}, "4.18", {}, "ClusterVersion names no version"),
        (cluster_version("4.16"), "4.18", {}, "not precise"),
        (None, "4.18", {}, "cluster is not given"),
        (healthy("4.16.20"), "", {}, "The target is not given"),
        (healthy("4.16.20"), 4.20, {}, "dropped its zero"),
        (healthy("4.16.20"), "latest", {}, "names no version"),
        (healthy("4.16.20"), "3.11", {}, "run preflight.yml"),
        (healthy("4.16.20"), "v4.81", {}, "The target 4.81 looks like a typo"),
        (healthy("4.16.20"), "4.18", {"channel": [f"fast-4.{minor}" for minor in range(25)]}, "the limit is 24"),
        (healthy("4.16.20"), ["4.17", "4.18"], {}, "2 targets"),
        (healthy("4.16.20"), "4.18", {"waive": "operator"}, "there is no such check"),
        (healthy("4.16.20"), "4.18", {"disconected": True}, "no option 'disconected'"),
        (healthy("4.16.20"), "4.18", {"graph": "/nowhere"}, "is not a file"),
        (cluster_version("4.16.20", spec={"upstream": "/etc/passwd"}), "4.18", {}, "spec.upstream must be an http"),
    ],
)
def test_what_is_an_error(tmp_path, objects, target, keywords, words):
    with pytest.raises(OcpError, match=words):
        plan_of(tmp_path, objects, target, listed=False, **keywords)
