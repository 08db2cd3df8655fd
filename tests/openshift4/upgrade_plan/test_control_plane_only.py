"""`control_plane_only`: every step of the procedure, and what it cannot serve."""

from functools import partial

import pytest

from devtools.clusters import cluster_version, healthy, make, node, pool
from ocp_versions.kubernetes import kinds

from . import plans
from .plans import commands, finding_about, found, gaps, hops, plan_of, steps

PAUSED = pool("worker", paused=True, machineCount=2, updatedMachineCount=0)
OF_4_16 = (node("worker-0", 29), node("worker-1", 29))
PAUSE, UNPAUSE = f"oc {plans.PAUSE}", f"oc {plans.UNPAUSE}"


@pytest.fixture
def eus(plan):
    return partial(plan, control_plane_only=True)


def infrastructure(**status):
    return make(kinds.INFRASTRUCTURE, status={"platformStatus": {"type": "BareMetal"}, **status})


def test_every_pool_but_the_control_planes_is_paused(eus):
    plan = eus("4.16.20", "4.18", pool("infra", paused=True))
    assert (plan["verdict"], plan["can_start"], commands(plan)) == ("ready", False, [])
    assert steps(plan)[0] == "run: Pause the machine config pool worker until the cluster runs 4.18"
    assert [(each["name"], each["is_paused"]) for each in plan["paused_pools"]] == [("infra", True), ("worker", False)]
    assert (plan["paused_pools"][1]["pause"], plan["paused_pools"][1]["unpause"]) == (PAUSE, UNPAUSE)
    assert "Leave it paused" in finding_about(plan, "infra")["fix"]


def test_nothing_is_paused_unless_it_is_requested(plan):
    assert plan("4.16.20", "4.18", control_plane_only="no")["paused_pools"] == []


@pytest.mark.parametrize("current", ["4.16.1", "4.16.20", "4.17.55", "4.18.1"])
def test_a_run_in_the_middle_goes_on_and_never_says_to_unpause(eus, current):
    plan = eus(current, "4.18", PAUSED, *OF_4_16)
    assert (plan["verdict"], plan["target"], commands(plan)) == ("ready", "4.18.50", [])
    assert [each["unpause"] for each in plan["paused_pools"]] == [UNPAUSE]


def test_a_run_during_a_hop_does_not_say_to_unpause(eus):
    plan = eus("4.16.20", "4.18", PAUSED, cluster_version("4.16.20", heading_for="4.17.55"))
    assert (found(plan), commands(plan)) == ([("cluster", None, "updating")], ["oc adm upgrade"])


def test_after_the_last_hop_the_pools_are_unpaused(eus):
    plan = eus("4.18.50", "4.18", PAUSED, *OF_4_16, pool("infra"))
    assert (plan["verdict"], commands(plan)) == ("nodes_pending", [UNPAUSE])
    assert [each["name"] for each in plan["paused_pools"]] == ["worker"]
    assert eus("4.18.50", "4.18")["verdict"] == "up_to_date"


@pytest.mark.parametrize(
    ("current", "target", "changes", "cause"),
    [
        ("4.17.55", "4.19", [], "starts from an even-numbered minor version"),
        ("4.17.55", "4.18", [pool("empty", paused=True)], "the cluster runs 4.17"),
        ("4.16.20", "4.17", [], "the target is 4.17"),
        ("4.16.20", "4.20", [], "exceed the kubelet version skew after 4.18"),
        ("4.17.55", "4.19", [PAUSED], "covers one EUS-to-EUS step"),
        ("4.16.1", "4.16", [], "is a z-stream update"),
        ("4.22.9", "5.0", [], "the target is 5.0"),
        ("4.16.20", "4.18", [infrastructure(controlPlaneTopology="SingleReplica")], "single-node"),
        ("4.16.20", "4.18", [infrastructure(controlPlaneTopology="External")], "hosted cluster"),
        ("4.16.20", "4.18", [infrastructure(apiServerURL="https://api.a.openshiftapps.com")], "Red Hat manages"),
        ("4.16.20", "4.18", [node(f"worker-{number}", 29, "master") for number in (0, 1)], "compact cluster"),
    ],
)
def test_what_it_cannot_serve_is_refused(eus, current, target, changes, cause):
    plan = eus(current, target, *changes, waive="*")
    assert (plan["verdict"], plan["paused_pools"]) == ("blocked", [])
    assert cause in finding_about(plan, "control_plane_only")["message"]
    assert not any("Pause" in each for each in steps(plan))


@pytest.mark.parametrize(("workers", "command"), [(PAUSED, UNPAUSE), (pool("worker"), "oc get nodes")])
def test_workers_that_are_already_behind_block_the_first_hop(eus, workers, command):
    plan = eus("4.16.1", "4.18", workers, node("worker-0", 28))
    assert (plan["verdict"], found(plan), commands(plan)) == ("blocked", [("kubelets", None, "worker")], [command])
    assert "already behind that: worker-0" in plan["findings"][0]["message"]


def test_a_pool_is_not_paused_while_it_is_updating(eus):
    plan = eus("4.16.20", "4.18", pool("worker", machineCount=2, updatedMachineCount=1))
    assert (found(plan), steps(plan)[0]) == (
        [("health", None, "worker")],
        "wait: Wait for the machine config pool worker",
    )


def test_pools_that_were_not_seen_are_not_checked_and_no_reason_to_refuse(eus):
    plan = eus("4.17.55", "4.18", without=["MachineConfigPool"])
    assert (plan["verdict"], "kubelets" in gaps(plan)) == ("incomplete", True)


def test_the_hops_prefer_the_eus_channel(tmp_path):
    objects = healthy("4.16.20", cluster_version("4.16.20", spec={"channel": "fast-4.16"}))
    ask = partial(plan_of, tmp_path, objects, "4.18", "4.16.20 4.17.55", "4.17.55 4.18.50", control_plane_only=True)
    assert [hop["channel"] for hop in ask()["hops"]] == ["eus-4.18", "eus-4.18"]
    plan = ask(channel="fast-4.18")
    assert (len(hops(plan)), plan["ok"]) == (2, True)
    assert "is from fast-4.18" in finding_about(plan, "control_plane_only")["message"]
