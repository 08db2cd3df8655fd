"""Each check, over several hops."""

import json

import pytest

from devtools.clusters import (
    admin_acks,
    admin_gates,
    booting,
    budget,
    cluster_version,
    condition,
    healthy,
    make,
    mirror_set,
    node,
    operator,
    subscribed,
)
from ocp_versions.kubernetes import kinds
from ocp_versions.openshift4.checks import CHECKS
from ocp_versions.openshift4.releases.table import LAST_KNOWN, RELEASES

from .plans import EDGES, found, gaps, hops, plan_of

ACK_4_18 = "ack-4.18-kube-1.32-api-removals-in-4.19"
RHEL = {"node.openshift.io/os_id": "rhel"}


def on(platform, **status):
    return make(kinds.INFRASTRUCTURE, status={"platformStatus": {"type": platform, **status}})


def saying(version, *conditions, **more):
    return cluster_version(version, conditions=list(conditions), **more)


def cluster_operator(name, reason):
    return make(kinds.CLUSTER_OPERATOR, name, status={"conditions": [condition("Upgradeable", False, reason, "No.")]})


def test_the_whole_result(plan):
    result = plan("4.16.20", "4.18", operator("storage/odf.v4.16.9", "4.17"))
    images = [hop.pop("image") for hop in result["hops"]]
    assert all(image.startswith("quay.example.com/ocp-release@sha256:") for image in images)
    assert all(list(step) == ["hop", "kind", "summary", "command"] for step in result.pop("steps"))
    assert [each["check"] for each in result.pop("skipped")] == ["catalogs", "cluster"]
    assert result == {
        "verdict": "blocked_later",
        "can_start": True,
        "cluster": {"id": None, "api_url": None, "architecture": "amd64", "topology": "HighlyAvailable"},
        "warnings": [],
        "ok": False,
        "current": "4.16.20",
        "target": "4.18.50",
        "hops": [
            {"version": "4.17.55", "channel": "eus-4.18", "risks": [], "ok": True},
            {"version": "4.18.50", "channel": "eus-4.18", "risks": [], "ok": False},
        ],
        "findings": [
            {
                "check": "operators",
                "hop": "4.18.50",
                "blocks": True,
                "subject": "storage/odf.v4.16.9",
                "message": "storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
                "fix": "Upgrade it before this hop, to a version that allows 4.18.",
            }
        ],
        "operators": [],
        "paused_pools": [],
        "not_checked": [],
    }


def test_a_healthy_cluster_has_nothing_against_it_in_any_known_release(plan):
    result = plan("4.15.9", "4.22")
    assert (result["ok"], len(result["hops"]), result["findings"], result["not_checked"]) == (True, 7, [], [])


def test_past_the_table_nothing_is_called_checked(plan):
    assert gaps(plan("4.21.9", "5.0")) == {"acks", "features", "apis"}
    assert gaps(plan("4.21.9", "5.1")) == {"acks", "features", "apis", "kubelets"}


def test_a_cluster_version_alone_leaves_every_other_check_unchecked(tmp_path):
    result = plan_of(tmp_path, [cluster_version("4.16.20")], "4.18", *EDGES, listed=False)
    assert (result["ok"], result["findings"]) == (True, [])
    assert gaps(result) == set(CHECKS) - {"path", "catalogs"}


def test_an_operator_is_one_finding_and_stops_the_later_hops_too(plan):
    result = plan("4.16.1", "4.18", operator("a/b", 4.16))
    assert found(result) == [("operators", "4.17.55", "a/b")]
    assert hops(result) == {"4.16.20": True, "4.17.55": False, "4.18.50": False}


def test_operators_that_were_asked_for_in_one_namespace_or_are_extensions_are_not_all(tmp_path):
    some = {"cmd": ["oc", "get", "csv", "-o", "json"], "rc": 0, "stdout": json.dumps(operator("a/b", "4.16"))}
    result = plan_of(tmp_path, [healthy("4.16.20"), some], "4.17", *EDGES, listed=False)
    assert (found(result), "operators" in gaps(result)) == ([("operators", "4.17.55", "a/b")], True)
    assert gaps(plan_of(tmp_path, healthy("4.16.20", make(kinds.CLUSTER_EXTENSION)), "4.17", *EDGES)) == {"operators"}


def test_a_copied_csv_without_its_original_shows_that_operators_are_missing(plan):
    copy = operator("default/odf.v4.16.9", "4.17", labels={"olm.copiedFrom": "storage"})
    (gap,) = plan("4.16.20", "4.17", copy)["not_checked"]
    assert (gap["check"], "only a copy of odf.v4.16.9" in gap["why"]) == ("operators", True)
    assert plan("4.16.20", "4.17", copy, operator("storage/odf.v4.16.9", "4.17"))["not_checked"] == []


def test_an_update_that_is_running_gives_no_plan_and_cannot_be_waived(plan):
    result = plan("4.16.20", "4.18", cluster_version("4.16.20", heading_for="4.17.55"), waive="*")
    assert (result["ok"], result["current"], result["target"], result["hops"]) == (False, "4.16.20", None, [])
    assert "update from 4.16.20 to 4.17.55 is in progress" in result["findings"][0]["message"]
    installing = cluster_version("4.16.20", history=[{"state": "Partial", "version": "4.16.20"}])
    assert "installation of 4.16.20 has not finished" in plan("4.16.20", "4.18", installing)["findings"][0]["message"]


def test_failing_stops_every_hop(plan):
    failing = saying("4.16.20", condition("Failing", True, message="etcd is {{ degraded }} Bearer abcdefgh1234"))
    result = plan("4.16.20", "4.18", failing)
    assert (found(result), hops(result)) == ([("cluster", None, "Failing")], {"4.17.55": False, "4.18.50": False})
    assert result["findings"][0]["message"].endswith("etcd is { { degraded }} Bearer ***")
    assert plan("4.16.20", "4.16.20", failing)["ok"]


def test_not_upgradeable_stops_the_first_change_of_release_and_no_patch(plan):
    result = plan("4.16.1", "4.18", saying("4.16.1", condition("Upgradeable", False, "PoolUpdating")))
    assert found(result) == [("cluster", "4.17.55", "PoolUpdating")]
    assert hops(result) == {"4.16.20": True, "4.17.55": False, "4.18.50": True}


def test_one_cause_is_one_finding(plan):
    conditions = (
        condition("Upgradeable", False, "MultipleReasons"),
        condition("UpgradeableAdminAckRequired", False, "AdminAckRequired"),
        condition("UpgradeableClusterOperators", False, "ClusterOperatorsNotUpgradeable"),
        condition("UpgradeableClusterVersionOverrides", False, "ClusterVersionOverridesSet"),
    )
    changes = (
        saying("4.18.50", *conditions, spec={"overrides": [{"kind": "Deployment", "name": "a", "unmanaged": True}]}),
        cluster_operator("operator-lifecycle-manager", "IncompatibleOperatorsInstalled"),
        cluster_operator("machine-config", "ClusterOnCgroupV1"),
        cluster_operator(
            "kube-apiserver", "KubeletMinorVersion_KubeletMinorVersionUnsupportedNextUpgrade::Other_Cause"
        ),
        operator("a/b", "4.18"),
        make(kinds.NODE_CONFIG, spec={"cgroupMode": "v1"}),
        node("worker-0", 30),
        admin_gates("ack-4.18-new"),
    )
    subjects = [subject for _, _, subject in found(plan("4.18.50", "4.19", *changes))]
    assert subjects == ["overrides", "kube-apiserver", "a/b", "ack-4.18-new", "v1.30", "cgroup-v1"]


def test_without_cluster_operators_the_clusters_own_list_is_read(plan):
    lines = [
        f"* Cluster operator {name} should not be upgraded between minor versions: {reason}: No."
        for name, reason in (("olm", "IncompatibleOperatorsInstalled"), ("storage", "OldHardware"))
    ]
    complaint = condition("Upgradeable", False, "ClusterOperatorsNotUpgradeable", "\n".join(lines))
    result = plan("4.16.20", "4.17", saying("4.16.20", complaint), operator("a/b", "4.16"))
    assert [subject for _, _, subject in found(result)] == ["storage", "a/b"]


@pytest.mark.parametrize(
    ("current", "target", "changes", "keys"),
    [
        ("4.16.20", "4.19", [], [ACK_4_18]),
        ("4.18.50", "4.19", [], []),  # its own gates ask for none
        ("4.18.1", "4.19", [admin_gates(ACK_4_18)], [ACK_4_18]),
        ("4.18.1", "4.19", [on("AWS")], [ACK_4_18, "ack-4.18-boot-image-opt-out-in-4.19"]),
        (
            "4.17.55",
            "4.19",
            [on("GCP"), make(kinds.MACHINE_CONFIGURATION, spec={"managedBootImages": {"machineManagers": []}})],
            [ACK_4_18],
        ),
        ("4.17.55", "4.19", [node("a", 30, architecture="arm64")], [ACK_4_18, "ack-4.18-aarch64-bootloader-4.19"]),
        (
            "4.17.55",
            "4.19",
            [make(kinds.CRD, "gateways.gateway.networking.k8s.io"), admin_acks(ACK_4_18)],
            ["ack-4.18-gateway-api-management-in-4.19"],
        ),
        ("4.19.9", "4.21", [mirror_set({"a.test": ["b.test"]})], ["ack-4.20-sigstore-in-4.21"]),
        ("4.20.9", "4.22", [on("VSphere")], ["ack-4.21-boot-image-opt-out-in-4.22"]),
        ("4.20.9", "4.22", [on("Azure", azure={"cloudName": "AzureStackCloud"})], []),
    ],
)
def test_acks(plan, current, target, changes, keys):
    result = plan(current, target, admin_acks(), *changes)
    assert [(subject, hop) for _, hop, subject in found(result)] == [(key, result["target"]) for key in keys]


@pytest.mark.parametrize(
    ("versions", "key", "unchecked"),
    [
        (("4.8.2", "4.8.57", "4.9.59"), "ack-4.8-kube-1.22-api-removals-in-4.9", set()),
        (("4.18.1", "4.18.50", "4.19.9"), ACK_4_18, {"acks"}),
    ],
)
def test_an_ack_is_named_though_the_cluster_has_no_config_map_for_it(tmp_path, versions, key, unchecked):
    objects = [each for each in healthy(versions[0]) if each["kind"] != "ConfigMap"]
    result = plan_of(tmp_path, objects, versions[2], *map(" ".join, zip(versions, versions[1:])), channel="stable-4")
    assert (found(result), gaps(result)) == ([("acks", versions[2], key)], unchecked)


@pytest.mark.parametrize("is_unservable", [True, False])
def test_only_an_unservable_route_needs_an_ack(plan, is_unservable):
    state = {"ingress": [{"conditions": [condition("UnservableInFutureVersions", is_unservable)]}]}
    acks = admin_acks("ack-4.15-kube-1.29-api-removals-in-4.16")
    result = plan("4.14.9", "4.16", acks, make(kinds.ROUTE, "apps/web", status=state))
    expected = [("acks", "4.16.20", "ack-4.15-route-config-not-supported-in-4.16")]
    assert found(result) == (expected if is_unservable else [])


def test_vsphere_may_need_an_ack_that_the_objects_cannot_settle(plan):
    removals = admin_acks("ack-4.13-kube-1.27-api-removals-in-4.14")
    result = plan("4.12.9", "4.14", removals, on("VSphere"))
    assert (result["ok"], result["not_checked"]) == (True, [])
    assert found(result, blocks=False) == [("acks", "4.14.9", "ack-4.13-kube-127-vsphere-migration-in-4.14")]
    assert plan("4.12.9", "4.14", removals)["findings"] == []


def test_an_ack_that_depends_on_unseen_objects_is_a_warning(plan):
    result = plan("4.17.55", "4.19", admin_acks(ACK_4_18), without=["Infrastructure"])
    doubtful = ["ack-4.18-gateway-api-management-in-4.19", "ack-4.18-boot-image-opt-out-in-4.19"]
    assert (result["ok"], [subject for _, _, subject in found(result, blocks=False)]) == (True, doubtful)


@pytest.mark.parametrize(("marked", "stopped"), [("", ["4.17.55", "4.18.50"]), ("4.17", ["4.18.50"]), ("4.18", [])])
def test_manual_credentials_are_marked_for_each_hop(plan, marked, stopped):
    annotations = {"annotations": {"cloudcredential.openshift.io/upgradeable-to": marked}}
    manual = make(kinds.CLOUD_CREDENTIAL, "cluster", annotations, spec={"credentialsMode": "Manual"})
    assert [hop for _, hop, _ in found(plan("4.16.20", "4.18", manual, on("GCP")))] == stopped
    undecided = plan("4.16.20", "4.18", manual, without=["Infrastructure"])
    assert (undecided["ok"], [hop for _, hop, _ in found(undecided, blocks=False)]) == (True, stopped)


def used(name, *users, **status):
    hours = [{"byNode": [{"byUser": [{"username": user} for user in users]}]}]
    return make(kinds.API_REQUEST_COUNT, name, status={"requestCount": 5, "last24h": hours, **status})


def test_removed_apis_only_warn(plan):
    counts = (
        used("a.v1.example.com", "me", removedInRelease="1.30"),
        used("b.v1.example.com", "me", removedInRelease="1.33"),
        used("c.v1.example.com", removedInRelease="1.30", requestCount=0),
        used("d.v1.example.com", "system:kube-controller-manager", removedInRelease="1.30"),
        used("e.v1.example.com", "system:cluster-policy-controller", removedInRelease="1.30"),
        used("f.v1.example.com", "me", removedInRelease="1.29"),  # it is gone already
        used("g.v1.example.com", "system:serviceaccount:openshift-monitoring:metrics", removedInRelease="1.30"),
        used("h.v1.example.com", "system:serviceaccount:openshift-storage:operator", removedInRelease="1.30"),
        *subscribed("openshift-storage/odf", "4.16.9", "stable"),
        used("flowschemas.v1beta3.flowcontrol.apiserver.k8s.io"),
    )
    result = plan("4.16.20", "4.19", *counts)
    assert result["ok"]
    assert [(hop, subject.partition(".")[0]) for _, hop, subject in found(result, False)] == [
        ("4.17.55", "a"),
        ("4.17.55", "h"),
        ("4.19.9", "flowschemas"),
    ]


@pytest.mark.parametrize(
    ("waive", "still_blocking"),
    [
        ("operators", []),
        ("operators:a/*", ["c/d"]),
        (["*:c/d", " operators:a/b"], []),
        ("acks, operators:x", ["a/b", "c/d"]),
    ],
)
def test_a_waived_finding_stays_and_blocks_nothing(plan, waive, still_blocking):
    result = plan("4.16.20", "4.17", operator("a/b", "4.16"), operator("c/d", "4.16"), waive=waive)
    assert ([subject for _, _, subject in found(result)], len(result["findings"])) == (still_blocking, 2)
    assert result["ok"] is result["hops"][0]["ok"] is (not still_blocking)


def damaged(value):
    """Copies of the value, each with one field missing or of another type."""
    yield from (None, 7, "text", [None], {})
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: other} for other in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in damaged(value[0]))


@pytest.mark.slow
def test_no_damaged_field_crashes_a_check(tmp_path):
    others = [
        operator("a/b", "4.17"),
        used("a.v1.b", "me", removedInRelease="1.30"),
        booting(ocpVersion="4.1"),
        on("Azure"),
        budget("a/b", healthy=1, expected=1, allowed=0),
        make(kinds.CONFIG_MAP, "openshift-monitoring/cluster-monitoring-config", data={"config.yaml": "a: b"}),
    ]
    objects = healthy("4.16.20", *others, admin_gates("ack-4.16-a"), workers=1)
    plan_of(tmp_path, objects, "5.0", *EDGES)
    for position, original in list(enumerate(objects))[1:]:
        for field in set(original) - {"apiVersion", "kind"}:
            for value in damaged(original[field]):
                changed = [*objects[:position], {**original, field: value}, *objects[position + 1 :]]
                result = plan_of(tmp_path, changed, "5.0", graph=str(tmp_path / "graph.json"), channel="stable-5.0")
                assert result["target"] == "5.0.2"


def test_the_table_is_whole_up_to_its_last_known_release():
    numbers = [number for number in RELEASES if number <= LAST_KNOWN]
    assert numbers == [(4, minor) for minor in range(8, LAST_KNOWN[1] + 1)]
    for (major, minor), row in RELEASES.items():
        assert all(ack.key.startswith(f"ack-{major}.{minor - 1}-") and ack.source for ack in row.acks)
        assert all(feature.source for feature in row.removed_features)
