"""The drains check."""

import json
import subprocess

import pytest

from devtools.api_server import api_server
from devtools.clusters import budget, condition, make, node, pool, subscribed
from ocp_versions.kubernetes import kinds

from ...support.programs import program
from .plans import finding_about, found, gaps, steps

THREE_MASTERS = (node("master-1", 29, "master"), node("master-2", 29, "master"))
TIGHT = budget("apps/broker", healthy=1, expected=1, allowed=0)
OF_A_MACHINE = {"ownerReferences": [{"kind": "VirtualMachineInstance", "name": "vm"}]}
FOUND = [("drains", None, "apps/broker")]


def topology(name):
    return make(kinds.INFRASTRUCTURE, status={"platformStatus": {"type": "None"}, "controlPlaneTopology": name})


@pytest.mark.parametrize(
    ("changes", "blocking", "warning"),
    [
        ([TIGHT, topology("HighlyAvailable")], FOUND, []),
        ([TIGHT, topology("SingleReplica")], [], []),
        ([TIGHT, topology(""), *THREE_MASTERS], FOUND, []),  # with no topology, the nodes tell
        ([TIGHT, topology("")], [], []),
        ([budget("apps/broker", healthy=1.0, expected=1.0, allowed=0.0)], FOUND, []),
        ([budget("apps/broker", healthy="2", expected="2", allowed=1.0)], [], []),
        ([budget("apps/broker", healthy=2, expected=2, allowed=1), *THREE_MASTERS], [], []),
        ([budget("apps/broker", healthy=0, expected=0, allowed=0), *THREE_MASTERS], [], []),
        ([budget("apps/broker", healthy=1, expected=1, allowed=0, metadata=OF_A_MACHINE), *THREE_MASTERS], [], FOUND),
    ],
)
def test_a_budget_that_allows_no_disruption(plan, changes, blocking, warning):
    result = plan("4.16.1", "4.16", *changes)
    assert (found(result), found(result, blocks=False)) == (blocking, warning)


@pytest.mark.parametrize(
    ("group", "pods", "verdict"),
    [
        ("postgresql.cnpg.io", 1, "ready"),
        ("postgresql.cnpg.noobaa.io", 1, "ready"),
        ("postgresql.cnpg.io", 2, "blocked"),  # the replicas' budget, which no switchover helps
        ("cluster.x-k8s.io", 1, "blocked"),
    ],
)
def test_a_database_primary_only_warns(plan, group, pods, verdict):
    owner = {"ownerReferences": [{"apiVersion": f"{group}/v1", "kind": "Cluster", "name": "db"}]}
    result = plan("4.16.1", "4.16", budget("apps/db", healthy=1, expected=pods, allowed=0, metadata=owner))
    assert (result["verdict"], result["can_start"]) == (verdict, verdict == "ready")
    assert ("single instance" in finding_about(result, "apps/db")["fix"]) is (verdict == "ready")


def test_a_budget_whose_pods_cannot_be_counted_blocks(plan):
    failed = budget("apps/broker", healthy=0, expected=0, allowed=0)
    failed["status"]["conditions"] = [condition("DisruptionAllowed", False, "SyncFailed", "no scale subresource")]
    result = plan("4.16.1", "4.16", failed)
    assert found(result) == FOUND
    assert finding_about(result, "apps/broker")["message"].endswith("drained. no scale subresource")
    failed["status"]["conditions"] = [condition("DisruptionAllowed", False, "InsufficientPods")]
    assert plan("4.16.1", "4.16", failed)["findings"] == []


def test_a_rollout_of_openshifts_own_is_waited_for(plan):
    result = plan("4.16.1", "4.16", budget("openshift-etcd/guard", healthy=2, expected=3, allowed=0))
    assert (result["verdict"], result["can_start"]) == ("ready", False)
    assert steps(result)[0] == "wait: Wait for the PodDisruptionBudget openshift-etcd/guard to allow a disruption"
    assert "--for=condition=DisruptionAllowed" in result["steps"][0]["command"]
    assert "relax" not in json.dumps(result)


@pytest.mark.parametrize(
    ("name", "healthy"), [("openshift-etcd/guard", 0), ("openshift-etcd/guard", 3), ("openshift-storage/osd", 2)]
)
def test_any_other_budget_of_an_operator_blocks_and_is_not_to_be_relaxed(plan, name, healthy):
    storage = subscribed("openshift-storage/odf", "4.16.9", "stable")
    result = plan("4.16.1", "4.16", budget(name, healthy=healthy, expected=3, allowed=0), *storage)
    assert found(result) == [("drains", None, name)]
    assert "relax" not in json.dumps(result)


@pytest.mark.parametrize("status", [None, {"expectedPods": "two"}, {"expectedPods": 2, "disruptionsAllowed": 0.5}])
def test_a_budget_whose_counts_cannot_be_read_is_not_checked(plan, status):
    result = plan("4.16.1", "4.16", {**TIGHT, "status": status})
    assert (result["verdict"], gaps(result)) == ("incomplete", {"drains"})


def test_with_no_hop_left_a_budget_blocks_only_while_nodes_are_pending(plan):
    done = plan("4.16.20", "4.16.20", TIGHT)
    assert (done["verdict"], found(done, blocks=False)) == ("up_to_date", FOUND)
    paused = pool("worker", paused=True, machineCount=2, updatedMachineCount=0)
    before_the_unpause = plan("4.16.20", "4.16.20", TIGHT, paused, control_plane_only=True)
    assert (before_the_unpause["verdict"], found(before_the_unpause)) == ("blocked", FOUND)


# Each budget's number of healthy pods, the disruptions that it allows, and its policy for unhealthy pods.
BUDGETS = {
    "tight": (1, 0, "IfHealthyBudget"),
    "roomy": (2, 1, "IfHealthyBudget"),
    "broken": (0, 0, "IfHealthyBudget"),
    "broken-but-lenient": (0, 0, "AlwaysAllow"),
    "tight-and-lenient": (1, 0, "AlwaysAllow"),
}


@pytest.mark.starts_ansible
def test_it_blocks_exactly_where_a_real_api_server_refuses_an_eviction(plan, tmp_path):
    """No controller runs, so the test writes each status as the kubelet and the disruption controller would."""
    for name in ("oc", "etcd", "kube-apiserver"):
        program(name)

    def oc(*words, given=None, check=True):
        command = ["oc", f"--kubeconfig={tmp_path}/config", "--namespace=apps", *words]
        return subprocess.run(command, input=json.dumps(given), text=True, capture_output=True, check=check)

    def create(document, status):
        server.create(document)
        patch = json.dumps({"status": status})
        oc("patch", document["kind"], document["metadata"]["name"], "--subresource=status", "--type=merge", "-p", patch)

    refused = []
    with api_server(tmp_path) as server:
        server.kubeconfig(tmp_path / "config", "admin")
        account = {"name": "default", "namespace": "apps"}
        server.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": account})
        for name, (healthy, allowed, policy) in BUDGETS.items():
            metadata = {"name": name, "namespace": "apps", "labels": {"app": name}}
            containers = [{"name": "main", "image": "127.0.0.1:9/never-pulled"}]
            create(
                {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": containers}},
                status={"phase": "Running", "conditions": [{"type": "Ready", "status": str(healthy > 0)}]},
            )
            spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": name}}, "unhealthyPodEvictionPolicy": policy}
            document = budget(f"apps/{name}", healthy, expected=max(healthy, 1), allowed=allowed, spec=spec)
            create(document, status={**document["status"], "desiredHealthy": 1, "observedGeneration": 1})
        budgets = json.loads(oc("get", "poddisruptionbudgets", "-o", "json").stdout)["items"]
        for name in BUDGETS:
            eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
            path = f"/api/v1/namespaces/apps/pods/{name}/eviction"
            answer = oc("create", "--raw", path, "-f", "-", given=eviction, check=False)
            if answer.returncode:
                assert "disruption budget" in answer.stderr
                refused.append(f"apps/{name}")
    blocking = [subject for _, _, subject in found(plan("4.16.1", "4.16", *budgets, *THREE_MASTERS))]
    assert sorted(blocking) == sorted(refused) == ["apps/broken", "apps/tight", "apps/tight-and-lenient"]
