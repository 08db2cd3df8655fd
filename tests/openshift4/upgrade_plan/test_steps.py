"""The steps in the states that a closed loop does not reach, and the rules of their order."""

import pytest

from devtools import clusters
from devtools.clusters import budget, cluster_version, condition, health_check, make, node, pool
from ocp_versions.kubernetes import kinds
from ocp_versions.kubernetes.nodes import PAUSED_UNTIL

from .plans import finding_about, plan_of, steps

OLD_WORKERS = (node("worker-0", 29), node("worker-1", 29))
UPDATING = pool("worker", machineCount=2, updatedMachineCount=1)
UPDATED = {"machineCount": 2, "updatedMachineCount": 2, "conditions": [condition("Updated", True)]}
WAIT_FOR_WORKERS = "wait: Wait for the machine config pool worker"


def annotated(document, **annotations):
    return {**document, "metadata": {**document["metadata"], "annotations": annotations}}


def version(current="4.16.20", conditions=(), status=None, **spec):
    states = [condition("Available", True), *conditions]
    return cluster_version(current, spec={"channel": "eus-4.18", **spec}, conditions=states, **(status or {}))


def paused_check(value):
    return health_check("workers", annotations={"cluster.x-k8s.io/paused": value})


def down(name, role="worker", state="Done"):
    document = annotated(node(name, 29, role), **{"machineconfiguration.openshift.io/state": state})
    return {**document, "spec": {"unschedulable": True}}


def first_command(plan):
    return " ".join(plan["steps"][0]["command"])


def test_a_hop_is_started_and_waited_for(plan):
    result = plan("4.16.20", "4.17", health_check("workers"))
    annotate = f"annotate --overwrite {kinds.MACHINE_HEALTH_CHECK.resource} workers -n openshift-machine-api"
    wait = "wait clusterversion/version --for=jsonpath="
    assert [(step["hop"], step["kind"], " ".join(step["command"])) for step in result["steps"]] == [
        ("4.17.55", "run", "adm upgrade channel eus-4.18"),
        ("4.17.55", "run", f"{annotate} cluster.x-k8s.io/paused=ansible-ocp-versions/4.17.55"),
        ("4.17.55", "run", "adm upgrade --to 4.17.55"),
        ("4.17.55", "wait", wait + "{.status.desired.version}=4.17.55 --timeout=15m"),
        ("4.17.55", "wait", wait + '{.status.history[?(@.version=="4.17.55")].state}=Completed --timeout=240m'),
        ("4.17.55", "wait", "wait machineconfigpool/worker --for=condition=Updated --timeout=70m"),
        ("4.17.55", "run", f"{annotate} cluster.x-k8s.io/paused-"),
    ]
    assert result["can_start"]


def test_a_second_hops_fix_stands_right_before_that_hop(plan):
    result = plan("4.17.55", "4.19", make(kinds.NODE_CONFIG, spec={"cgroupMode": "v1"}), clusters.admin_acks())
    assert [(step["hop"], step["kind"]) for step in result["steps"] if step["kind"] != "wait"] == [
        *[("4.18.50", "run")] * 2,
        *[("4.19.9", "manual")] * 2,
        ("4.19.9", "run"),
    ]
    assert ["cgroup" in each for each in steps(result, "manual")] == [True, False], "the acknowledgment comes last"
    assert (result["verdict"], result["can_start"]) == ("blocked_later", True)


def test_a_gap_comes_before_any_change_unless_it_is_waived(plan):
    extension = make(kinds.CLUSTER_EXTENSION)
    assert steps(plan("4.16.20", "4.17", extension))[0].endswith("the waiver operators:not-checked.")
    assert steps(plan("4.16.20", "4.17", extension, waive="operators:not-checked"), "manual") == []


def test_saved_objects_come_before_any_change(fleet):
    own = annotated(pool("worker", paused=True), **{PAUSED_UNTIL: "v4.18"})
    saved = {
        "ready": clusters.healthy("4.16.20"),
        "pending": clusters.healthy("4.18.50", own, *OLD_WORKERS),
        "done": clusters.healthy("4.18.50"),
    }
    firsts = [steps(each["plan"])[:1] for each in fleet(saved)["hosts"].values()]
    assert [[each.partition(",")[0] for each in first] for first in firsts] == [
        *[["manual: Plan again from the live cluster"]] * 2,
        [],
    ]


def test_a_risk_that_the_cluster_has_cleared_counts_only_for_its_next_hop(tmp_path):
    cleared = [
        {"release": {"version": each}, "conditions": [condition("Recommended", True)]}
        for each in ("4.17.55", "4.18.50")
    ]
    objects = clusters.healthy("4.16.20", version(status={"conditionalUpdates": cleared}))
    edges = ("4.16.20 4.17.55 SlowDrain", "4.17.55 4.18.50 SlowDrain")
    result = plan_of(tmp_path, objects, "4.18", *edges, accept_risks="SlowDrain")
    assert [step["command"][3:] for step in result["steps"] if step["kind"] == "run"] == [
        ["4.17.55"],
        ["4.18.50", "--allow-not-recommended"],
    ]
    assert plan_of(tmp_path, objects, "4.18", *edges)["hops"] == []


@pytest.mark.parametrize(
    ("available", "reason", "first"),
    [
        (None, "", "wait: Wait for the cluster to offer any update"),
        (["4.16.21"], "", "wait: Wait for the cluster to offer 4.17.55"),
        (["4.17.55"], "RemoteFailed", "run: Start the update to 4.17.55"),
        (None, "RemoteFailed", "manual: The cluster has RetrievedUpdates=False"),
    ],
)
def test_a_hop_starts_only_once_the_cluster_offers_it(plan, available, reason, first):
    status = {"availableUpdates": available and [{"version": each} for each in available]}
    result = plan(
        "4.16.20", "4.17", version(conditions=[condition("RetrievedUpdates", not reason, reason)], status=status)
    )
    assert steps(result)[0].startswith(first)
    assert result["can_start"] is first.startswith("run")


@pytest.mark.parametrize(
    ("requested", "changes", "first"),
    [
        ("4.17.55", [], "wait: Wait for the update to begin"),
        ("4.17.55", [paused_check("ansible-ocp-versions/4.17.55")], "wait: Wait for the update to begin"),
        ("4.17.56", [], "manual: An update to 4.17.56 is requested"),
        ("4.17.55", [clusters.admin_gates("ack-4.16-a")], "manual: An update to 4.17.55 is requested"),
    ],
)
def test_a_request_is_waited_for_only_if_it_is_the_next_step(plan, requested, changes, first):
    result = plan("4.16.20", "4.17", version(desiredUpdate={"version": requested}), *changes, waive="cluster")
    assert (steps(result)[0][: len(first)], result["can_start"]) == (first, False)


@pytest.mark.parametrize(
    ("changes", "first"),
    [
        ([], "wait: Wait for the control plane to reach 4.17.55"),
        ([down("master-0", "master", state="Working")], "wait: Wait for the control plane"),
        ([budget("shop/db", healthy=1, expected=1, allowed=0)], "wait: Wait for the control plane"),
        ([down("master-0", "master")], "manual: The control plane node master-0"),
        ([pool("master", paused=True)], "manual: The machine config pool master is paused"),
        ([pool("worker", conditions=[condition("Degraded", True)])], "manual: The machine config pool worker is degr"),
    ],
)
def test_during_a_hop_only_what_would_stall_it_comes_before_the_wait(plan, changes, first):
    running = cluster_version("4.16.20", heading_for="4.17.55")
    result = plan("4.16.20", "4.18", running, paused_check("ansible-ocp-versions/4.17.55"), *changes)
    assert steps(result)[0].startswith(first)
    assert steps(result)[-2:] == [WAIT_FOR_WORKERS, "run: Resume the MachineHealthCheck workers"]
    assert {step["hop"] for step in result["steps"]} == {"4.17.55"}


@pytest.mark.parametrize("current", ["4.17.55", "4.18.50"])
@pytest.mark.parametrize(
    ("change", "is_first"),
    [
        (budget("shop/db", healthy=1, expected=1, allowed=0), True),
        (budget("shop/web", healthy=1, expected=2, allowed=0), False),
        (down("worker-0"), True),
        (down("worker-0", state="Working"), False),
        (make(kinds.CLUSTER_OPERATOR, "dns", status={"conditions": [condition("Degraded", True)]}), False),
    ],
)
def test_a_pool_is_waited_for_unless_something_stalls_it(plan, current, change, is_first):
    assert (steps(plan(current, "4.18", UPDATING, change))[0] != WAIT_FOR_WORKERS) is is_first


@pytest.mark.parametrize("current", ["4.17.55", "4.18.50"])
def test_no_wait_succeeds_on_a_pool_that_has_not_noticed_the_change(plan, current):
    unnoticed = pool("worker", **UPDATED)
    kubelet = node("master-0", int(current[2:4]) + 13)["status"]["nodeInfo"]["kubeletVersion"]
    assert first_command(plan(current, "4.18", unnoticed, *OLD_WORKERS)).startswith(
        f"wait node/worker-0 node/worker-1 --for=jsonpath={{.status.nodeInfo.kubeletVersion}}={kubelet} "
    )
    unnoticed["spec"]["configuration"], unnoticed["status"]["configuration"] = {"name": "new"}, {"name": "old"}
    assert "{.status.configuration.name}=new " in first_command(plan(current, "4.18", unnoticed))


@pytest.mark.parametrize(
    ("mark", "workers", "kind"),
    [
        ("v4.18", OLD_WORKERS, "run"),
        ("", OLD_WORKERS, "manual"),
        ("v4.20", OLD_WORKERS, "manual"),
        ("v4.16", OLD_WORKERS, "manual"),
        ("v4.18", (), "manual"),
    ],
    ids=["own", "anybody else's", "for a later target", "marked long ago", "updated and then paused again"],
)
def test_only_a_steps_own_pause_is_ended_unattended(plan, mark, workers, kind):
    paused = annotated(pool("worker", paused=True, machineCount=2, updatedMachineCount=0), **{PAUSED_UNTIL: mark})
    result = plan("4.18.50", "4.18", paused, *workers, control_plane_only=True)
    assert [(step["hop"], step["kind"]) for step in result["steps"]] == [(None, kind), (None, "wait")]
    assert result["verdict"] == "nodes_pending"


def test_a_pause_that_holds_no_node_back_is_left_alone(plan):
    assert plan("4.18.50", "4.18", pool("worker", paused=True), paused_check(""))["steps"] == []


def test_health_checks_do_not_stay_paused_while_a_person_is_needed(plan):
    result = plan("4.16.20", "4.17", paused_check("ansible-ocp-versions/4.17.55"), clusters.admin_gates("ack-4.16-a"))
    assert [each.split()[1] for each in steps(result)[:5]] == ["Resume", "Administrator", "Set", "Pause", "Start"]


def test_what_argo_cd_manages_is_changed_in_git(plan):
    def tracked(document, name):
        return annotated(document, **{"argocd.argoproj.io/tracking-id": f"app:group/Kind:namespace/{name}"})

    changes = [tracked(version(channel="eus-4.16"), "version"), tracked(pool("worker"), "worker")]
    result = plan("4.16.20", "4.18", *changes, tracked(health_check("copied"), "original"), control_plane_only=True)
    assert [each.rpartition("apply: ")[2] for each in steps(result, "manual")] == [
        *("spec.paused: true", "spec.channel: eus-4.18"),
        *("spec.desiredUpdate.version: 4.17.55", "spec.desiredUpdate.version: 4.18.50", "spec.paused: false"),
    ]
    assert {step["command"][0] for step in result["steps"] if step["command"]} == {"wait", "annotate"}


def test_a_name_that_cannot_go_into_a_command_is_left_to_a_person(plan):
    assert steps(plan("4.16.20", "4.17", health_check("--all")), "manual")[0].endswith("MachineHealthCheck --all")


def test_a_pool_that_has_to_catch_up_is_paused_again(plan):
    result = plan("4.16.20", "4.18", pool("worker", paused=True), node("worker-0", 28), control_plane_only=True)
    assert "First unpause it" in steps(result)[0]
    assert steps(result)[1].startswith("run: Pause the machine config pool worker")


def test_a_pool_that_updates_no_node_is_not_waited_for(plan):
    cordoned = {**node("worker-0", 29), "spec": {"unschedulable": True}}
    assert "will update no node" in steps(plan("4.18.50", "4.18", UPDATING, cordoned))[0]


def test_a_cluster_that_still_reports_progress_is_waited_for(plan):
    result = plan("4.16.20", "4.17", version(conditions=[condition("Progressing", True)]))
    assert "--for=condition=Progressing=False" in first_command(result)


@pytest.mark.parametrize(
    ("change", "last"),
    [
        (node("worker-0", 29, labels={"node.openshift.io/os_id": "rhel"}), "manual: Update the RHEL nodes"),
        (make(kinds.INFRASTRUCTURE, status={"controlPlaneTopology": "External"}), "manual: Update each NodePool"),
    ],
)
def test_nodes_that_the_cluster_does_not_update_come_last(plan, change, last):
    assert steps(plan("4.16.20", "4.17", change))[-1].startswith(last)


def test_a_setting_that_is_never_read_is_a_warning_and_no_step(plan):
    installed = clusters.subscribed("openshift-cnv/kubevirt-hyperconverged", "4.16.3", "stable")
    result = plan("4.16.20", "4.18", *installed, control_plane_only=True)
    assert "empty it before the pools are paused" in finding_about(result, "openshift-cnv")["fix"]
    assert result["verdict"] == "ready"
    assert not steps(result, "manual")


RHEL_WORKER = node("worker-0", 29, labels={"node.openshift.io/os_id": "rhel"})


def test_rhel_nodes_are_updated_between_the_unpause_and_the_wait_for_their_pool(plan):
    held = pool("worker", paused=True, machineCount=2, updatedMachineCount=0)
    for result in (
        plan("4.16.20", "4.18", RHEL_WORKER, control_plane_only=True),
        plan("4.18.50", "4.18", RHEL_WORKER, OLD_WORKERS[1], held, control_plane_only=True),
    ):
        assert [each.split(": ")[1][:15] for each in steps(result)[-3:]] == [
            *("Unpause the mac", "Update the RHEL", "Wait for the ma")
        ]


def test_a_pool_that_updates_is_not_waited_for_before_its_rhel_nodes(plan):
    first, second = steps(plan("4.18.50", "4.18", RHEL_WORKER, UPDATING))
    assert "upgrade.yml" in first
    assert second == "wait: Wait for the machine config pool worker"
