"""The health check."""

import pytest

from devtools.clusters import cluster_version, condition, make, node, pool
from ocp_versions.kubernetes import kinds

from .plans import finding_about, found, hops


def reporting(kind, name, **states):
    conditions = [{"type": key, "status": str(status), "message": f"Why {key}."} for key, status in states.items()]
    return make(kind, name, status={"conditions": conditions})


def down(name, role="worker", **labels):
    document = node(name, 29, role, labels)
    document["status"]["conditions"] = [condition("Ready", False)]
    return document


def workers(max_unavailable):
    document = pool("worker")
    document["spec"]["maxUnavailable"] = max_unavailable
    return document


def subjects(plan, blocks):
    return [subject for check, _, subject in found(plan, blocks) if check == "health"]


@pytest.mark.parametrize(
    ("states", "blocking", "warning"),
    [
        ({"Available": True, "Degraded": False, "Progressing": True}, [], []),
        ({"Available": False, "Degraded": False}, ["dns"], []),
        ({"Available": "Unknown", "Degraded": False}, ["dns"], []),
        ({"Available": True, "Degraded": True}, ["dns"], []),
        ({}, [], ["dns"]),
    ],
)
def test_a_cluster_operator_stops_even_a_z_stream_update(plan, states, blocking, warning):
    result = plan("4.16.1", "4.16", reporting(kinds.CLUSTER_OPERATOR, "dns", **states))
    assert (subjects(result, True), subjects(result, False)) == (blocking, warning)


def test_a_degraded_operator_is_quoted_and_stops_every_hop(plan):
    result = plan("4.16.20", "4.18", reporting(kinds.CLUSTER_OPERATOR, "dns", Available=True, Degraded=True))
    finding = finding_about(result, "dns")
    assert finding["message"].endswith("has Degraded=True, and an update waits for it. Why Degraded.")
    assert finding["fix"].endswith("oc describe clusteroperators.config.openshift.io dns")
    assert hops(result) == {"4.17.55": False, "4.18.50": False}


@pytest.mark.parametrize(
    ("changes", "blocking", "warning"),
    [
        ([down("master-0", "master")], ["master-0"], []),
        ([down("a", "control-plane")], ["a"], []),
        ([down("a")], ["worker"], []),
        ([down("a"), workers(2)], [], ["a"]),
        ([down("a"), down("b"), workers(2)], ["worker"], []),
        ([down("a"), workers("50%")], ["worker"], []),  # half of three nodes is one
        ([down("a"), node("b", 29), workers("50%")], [], ["a"]),
        ([down("a", "infra", **{"node-role.kubernetes.io/worker": ""}), pool("infra")], ["infra"], []),
        ([down("a", **{"kubernetes.io/os": "windows"})], [], ["a"]),
        ([{**node("a", 29), "spec": {"unschedulable": True}}], ["worker"], []),
    ],
)
def test_unavailable_nodes(plan, changes, blocking, warning):
    result = plan("4.16.20", "4.17", *changes)
    assert (subjects(result, True), subjects(result, False)) == (blocking, warning)


def test_a_stalled_pool_names_its_nodes(plan):
    assert finding_about(plan("4.16.20", "4.17", down("a"), down("b")), "worker")["message"] == (
        "The machine config pool worker will update no node, "
        "because it has 2 of 4 unavailable and its maxUnavailable allows 1: "
        "a (NotReady), b (NotReady)."
    )


def test_a_node_that_is_being_updated_is_waited_for_and_not_uncordoned(plan):
    updating = {**node("a", 29), "spec": {"unschedulable": True}}
    updating["metadata"]["annotations"] = {"machineconfiguration.openshift.io/state": "Working"}
    finding = finding_about(plan("4.16.20", "4.17", updating), "worker")
    assert (finding["blocks"], finding["fix"].startswith("Wait for the Machine Config Operator")) == (True, True)
    assert plan("4.16.20", "4.16.20", updating)["findings"] == []


UPDATING = {"conditions": [condition("Updating", True)]}
BEHIND = pool("worker", configuration={"name": "old"})
BEHIND["spec"]["configuration"] = {"name": "new"}


@pytest.mark.parametrize(
    "updating", [pool("worker", machineCount=2, updatedMachineCount=1), pool("worker", **UPDATING), BEHIND]
)
def test_a_pool_that_is_still_updating_holds_the_next_hop_unless_it_is_paused(plan, updating):
    assert found(plan("4.16.1", "4.16", updating)) == [("health", None, "worker")]
    assert plan("4.16.20", "4.16.20", updating)["verdict"] == "nodes_pending"
    assert plan("4.16.1", "4.16", {**updating, "spec": {**updating["spec"], "paused": True}})["can_start"]


def test_the_node_that_a_pool_is_updating_is_no_finding_of_its_own(plan):
    rebooting = down("master-0", "master")
    rebooting["metadata"]["annotations"] = {"machineconfiguration.openshift.io/state": "Working"}
    (finding,) = plan("4.16.20", "4.17", rebooting, pool("master", machineCount=3, updatedMachineCount=2))["findings"]
    assert finding["message"].startswith("The machine config pool master is still updating.")


def test_a_pool_that_reports_updating_for_one_node_that_is_down_only_warns(plan):
    tolerant = workers(2)
    tolerant["status"] = {**UPDATING, "machineCount": 3, "updatedMachineCount": 3, "unavailableMachineCount": 1}
    result = plan("4.16.20", "4.17", down("a"), tolerant)
    assert (result["verdict"], subjects(result, False)) == ("ready", ["a"])


def test_an_unhealthy_cluster_at_its_target_is_blocked(plan):
    ingress = reporting(kinds.CLUSTER_OPERATOR, "ingress", Available=False)
    result = plan("4.16.20", "4.16.20", down("master-0", "master"), ingress)
    assert (result["verdict"], subjects(result, True)) == ("blocked", ["ingress", "master-0"])


def test_an_operator_that_is_down_during_an_update_only_warns(plan):
    updating = cluster_version("4.16.20", heading_for="4.17.55")
    result = plan("4.16.20", "4.17", updating, reporting(kinds.CLUSTER_OPERATOR, "dns", Available=False))
    assert subjects(result, False) == ["dns"]


def test_failing_operators_only_warn(plan):
    def source(name, state):
        return make(kinds.CATALOG_SOURCE, name, status={"connectionState": {"lastObservedState": state}})

    changes = (
        make(kinds.CSV, "a/failed", status={"phase": "Failed"}),
        make(kinds.CSV, "b/failed", status={"phase": "Failed", "reason": "Copied"}),
        make(kinds.CSV, "a/fine", status={"phase": "Succeeded"}),
        reporting(kinds.SUBSCRIPTION, "a/unresolved", ResolutionFailed=True),
        reporting(kinds.SUBSCRIPTION, "a/resolved", ResolutionFailed=False, InstallPlanPending=True),
        make(kinds.SUBSCRIPTION, "a/stuck", status={"state": "UpgradeFailed"}),
        source("a/down", "TRANSIENT_FAILURE"),
        source("a/up", "READY"),
    )
    result = plan("4.16.20", "4.17", *changes)
    assert (result["ok"], subjects(result, False)) == (True, ["a/failed", "a/unresolved", "a/stuck", "a/down"])
    assert finding_about(result, "a/stuck")["fix"].endswith("oc describe subscriptions.operators.coreos.com stuck -n a")
