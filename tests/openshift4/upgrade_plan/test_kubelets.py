"""The kubelets check: version skew, paused pools, and nodes that have not caught up."""

import pytest

from devtools.clusters import cluster_version, condition, make, node, pool
from ocp_versions.kubernetes import kinds

from .plans import finding_about, found

RHEL = {"node.openshift.io/os_id": "rhel"}
WINDOWS = {"kubernetes.io/os": "windows"}


@pytest.mark.parametrize(
    ("current", "target", "changes", "expected"),
    [
        ("4.16.20", "4.18", [pool("worker", paused=True)], []),
        ("4.17.55", "4.19", [pool("worker", paused=True)], [("4.19.9", "worker")]),
        ("4.16.20", "4.20", [pool("worker", paused=True)], [("4.19.9", "worker")]),
        ("4.17.55", "4.19", [pool("empty", paused=True)], []),
        (
            "4.17.55",
            "4.19",
            [pool("infra", True), node("a", 30, labels={"node-role.kubernetes.io/infra": ""})],
            [("4.19.9", "infra")],
        ),
        ("4.17.55", "4.19", [node("lagging", 29)], []),
        ("4.15.9", "4.17", [node("a", 28, labels=RHEL)], [("4.17.55", "rhel-workers")]),
        ("4.16.1", "4.16", [pool("master", paused=True)], [("4.16.20", "master")]),
        ("4.16.1", "4.17", [pool("worker", conditions=[condition("Degraded", True)])], [("4.17.55", "worker")]),
    ],
)
def test_kubelets(plan, current, target, changes, expected):
    assert found(plan(current, target, *changes)) == [("kubelets", *each) for each in expected]


def test_a_degraded_pool_is_a_warning_in_a_z_stream_update(plan):
    result = plan("4.16.1", "4.16", pool("worker", conditions=[condition("Degraded", True)]))
    assert (result["ok"], found(result, blocks=False)) == (True, [("kubelets", "4.16.20", "worker")])


def test_a_pools_expressions_select_its_nodes(plan):
    selector = {
        "matchExpressions": [
            {"key": "zone", "operator": "In", "values": ["a"]},
            {"key": "x", "operator": "DoesNotExist"},
        ]
    }
    paused = make(kinds.POOL, "edge", spec={"paused": True, "nodeSelector": selector})
    for labels, is_stopped in (({"zone": "a"}, True), ({"zone": "b"}, False), ({"zone": "a", "x": ""}, False)):
        assert plan("4.17.55", "4.19", paused, node("n", 30, labels=labels))["ok"] is not is_stopped


def test_a_node_that_is_ahead_or_unreadable_hides_no_other(plan):
    result = plan("4.16.20", "4.17", node("ahead", 31), make(kinds.NODE, "blank"), node("behind", 28))
    assert (found(result), found(result, False)) == (
        [("kubelets", "4.17.55", "v1.28")],
        [("kubelets", "4.17.55", "ahead")],
    )
    assert "blank" in result["not_checked"][0]["why"]


def test_a_paused_pool_does_not_hold_back_a_windows_node(plan):
    windows = [node(f"worker-{number}", 30, labels=WINDOWS) for number in (0, 1)]
    assert plan("4.17.55", "4.19", pool("worker", paused=True), *windows)["ok"]


@pytest.mark.parametrize("name", ["worker", "master", "empty"])
@pytest.mark.parametrize("target", ["4.16.1", "4.16", "4.18", "4.20", "4.15"])
def test_a_paused_pool_is_always_mentioned_once(plan, name, target):
    finding = finding_about(plan("4.16.1", target, pool(name, paused=True)), name)
    assert "is paused" in finding["message"]
    assert "drains and reboots" in finding["fix"]


def with_kubelet(name, version, **labels):
    return node(name, 0, labels=labels, kubeletVersion=version)


@pytest.mark.parametrize(
    ("changes", "subject", "words"),
    [
        ([node("worker-0", 29), pool("worker", paused=True)], "worker", "is paused. These nodes run an older kubelet"),
        ([node("worker-0", 30)], "worker", "is still updating"),
        ([node("worker-0", 30), pool("worker", conditions=[condition("Degraded", True)])], "worker", "is degraded"),
        ([with_kubelet("worker-0", "v1.31.2")], "worker", "than the control plane: worker-0."),
        ([pool("worker", machineCount=2, updatedMachineCount=1)], "worker", "is missing on 1 of its nodes"),
        ([node("a", 30, labels=RHEL)], "rhel-workers", "than the control plane: a."),
        ([node("a", 30, labels=WINDOWS)], "nodes", "than the control plane: a."),
    ],
)
def test_with_no_hop_left_nodes_that_are_behind_are_pending(plan, changes, subject, words):
    result = plan("4.18.50", "4.18", *changes)
    assert (result["ok"], found(result, blocks=False)) == (True, [("kubelets", None, subject)])
    assert words in finding_about(result, subject)["message"]


def test_with_no_hop_left_a_degraded_pool_still_warns(plan):
    result = plan("4.18.50", "4.18", pool("worker", conditions=[condition("Degraded", True)]))
    assert (result["verdict"], found(result, blocks=False)) == ("up_to_date", [("kubelets", None, "worker")])


def test_nodes_that_have_caught_up_are_not_pending(plan):
    others = (with_kubelet("a", "v1.31.2", **WINDOWS), with_kubelet("b", "v1.31.2", **RHEL))
    assert plan("4.18.50", "4.18", pool("worker", machineCount=3, updatedMachineCount=3), *others)["findings"] == []


def test_nodes_are_not_pending_while_the_control_plane_is_updating(plan):
    updating = cluster_version("4.17.55", heading_for="4.18.50")
    result = plan("4.17.55", "4.18", updating, node("master-0", 31, "master"))
    assert [each["check"] for each in result["findings"]] == ["cluster"]
