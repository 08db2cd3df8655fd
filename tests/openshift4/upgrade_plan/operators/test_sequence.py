"""Which operator steps hold a hop, and in which order they come."""

import pytest

from devtools import catalogs, clusters
from devtools.clusters import condition

from ..plans import found, steps
from .made_up import INDEX, installed_storage, simple, storage

AT_4_17 = clusters.catalog_source(f"{INDEX}:v4.17")
MISSING_CHANNEL = "constraints not satisfiable: no operators found in channel {} of package odf in the catalog"


def with_status(objects, phase="Succeeded", **status):
    subscription, csv = objects
    return [{**subscription, "status": {**subscription["status"], **status}}, {**csv, "status": {"phase": phase}}]


def on_the_new_channel(**spec):
    return clusters.subscribed("storage/odf", "4.16.9", "stable-4.17", "4.17", **spec)


def unresolved(message):
    return [condition("ResolutionFailed", True, message=message)]


@pytest.fixture
def before_4_18(planned):
    return lambda *objects, **keywords: planned(storage, AT_4_17, *objects, current="4.17.55", **keywords)


def test_a_channel_that_ends_with_this_release_blocks_the_hop(planned):
    def objects_of(minor):
        versions = (1, 2) if minor == 16 else (3,)
        return catalogs.package(
            "op", {f"v{n}": [{"name": f"op.v{n}.0.0", "skipRange": f">={n - 1}.0.0 <{n}.0.0"}] for n in versions}
        )

    result = planned(objects_of, *clusters.subscribed("tools/op", "1.0.0", "v1"), target="4.17")
    assert (result["verdict"], result["can_start"], found(result)) == (
        "blocked",
        False,
        [("catalogs", "4.17.55", "tools/op")],
    )
    assert [(step["hop"], step["summary"]) for step in result["steps"] if step["kind"] == "run"] == [
        ("4.17.55", "Set the channel of tools/op to v2"),
        ("4.17.55", "Set the channel to eus-4.18"),
        ("4.17.55", "Start the update to 4.17.55"),
        (None, "Set the channel of tools/op to v3"),
    ]


@pytest.mark.parametrize("approval", ["Automatic", "Manual"])
@pytest.mark.parametrize("is_needed", [True, False])
def test_an_install_holds_a_hop_only_if_the_next_catalog_cannot_make_up_for_it(planned, approval, is_needed):
    def objects_of(minor):
        if minor > 16 and is_needed:
            return catalogs.package("op", {"stable": catalogs.chain("op", "1.0.0", "2.0.0", "3.0.0")[-1:]})
        return simple("1.0.0", "2.0.0")

    subscription = clusters.subscribed("tools/op", "1.0.0", "stable", installPlanApproval=approval)
    result = planned(objects_of, *subscription, target="4.17")
    assert (result["verdict"], result["can_start"]) == (("blocked", False) if is_needed else ("ready", True))


@pytest.mark.parametrize("owners", [[], [{"kind": "Parent", "name": "all"}]])
def test_a_managed_operator_is_waited_for_after_its_manager_and_never_patched(planned, owners):
    names = ("mcg-operator", "odf-operator", "rook-ceph-operator")
    objects = [
        each for name in names for each in clusters.subscribed(f"storage/{name}", "4.16.9", "stable-4.16", "4.17")
    ]
    objects[2]["metadata"]["ownerReferences"] = owners
    result = planned(lambda minor: [each for name in names for each in storage(minor, name=name)], *objects)
    own = [step for step in result["steps"] if "storage" in (step["command"] or [])]
    assert [(step["kind"], *step["command"][2 : step["command"].index("-n")]) for step in own] == [
        *([] if owners else [("run", "odf-operator")]),
        ("wait", "odf-operator"),
        ("wait", "odf-operator.v4.17.9"),
        ("wait", "mcg-operator"),
        ("wait", "rook-ceph-operator"),
        ("wait", "mcg-operator.v4.17.9", "rook-ceph-operator.v4.17.9"),
    ]
    assert [subject for check, _, subject in found(result) if check == "catalogs"] == ["storage/odf-operator"]


@pytest.mark.parametrize(
    ("objects", "first"),
    [
        (
            with_status(installed_storage(), "Failed"),
            "manual: The ClusterServiceVersion storage/odf.v4.16.9",
        ),
        (with_status(installed_storage(), "Installing"), "wait: Wait for odf.v4.16.9 to succeed"),
        (with_status(installed_storage(), conditions=unresolved("any")), "run: Set the channel of storage/odf"),
        (with_status(on_the_new_channel(), conditions=unresolved("any")), "manual: The Subscription storage/odf has"),
        (with_status(on_the_new_channel(), conditions=unresolved(MISSING_CHANNEL.format("stable-4.17"))), "manual"),
        (with_status(on_the_new_channel(), conditions=unresolved(MISSING_CHANNEL.format("stable-4.16"))), "wait"),
        (with_status(installed_storage(17), "Installing"), "wait: Wait for odf.v4.17.9 to succeed"),
        (with_status(installed_storage(17), "Failed"), "manual: storage/odf is failing"),
        (
            [*with_status(installed_storage(17)), with_status(installed_storage(), "Replacing")[1]],
            "wait: Wait for OLM to remove",
        ),
        ([*with_status(installed_storage(17), "Failed"), with_status(installed_storage(), "Replacing")[1]], "manual"),
        (
            [*installed_storage(), {**AT_4_17, "status": {"connectionState": {"lastObservedState": "CONNECTING"}}}],
            "wait: Wait for the CatalogSource",
        ),
    ],
)
def test_an_operator_that_has_not_settled_holds_the_hop_that_needs_it(before_4_18, objects, first):
    result = before_4_18(*objects)
    assert (result["verdict"], steps(result)[0][: len(first)]) == ("blocked", first)


def test_a_failing_operator_that_no_hop_needs_only_warns(planned):
    result = planned(
        lambda _: simple("1.0.0"), *with_status(clusters.subscribed("tools/op", "1.0.0", "stable"), "Failed")
    )
    assert (result["can_start"], found(result, blocks=False)) == (True, [("health", None, "tools/op.v1.0.0")])


@pytest.mark.parametrize(
    ("current", "reason", "first"),
    [
        (
            "odf.v4.16.9",
            "",
            "--for=jsonpath={.status.currentCSV}=odf.v4.17.9",
        ),
        ("odf.v4.17.9", "RequiresApproval", "patch installplans.operators.coreos.com install-abcde -n storage"),
        (
            "odf.v4.17.9",
            "Installing",
            "--for=jsonpath={.status.installedCSV}=odf.v4.17.9",
        ),
    ],
)
def test_an_install_plan_is_approved_by_a_person_once_it_exists(before_4_18, current, reason, first):
    status = {
        "currentCSV": current,
        "installPlanRef": {"name": "install-abcde"},
        "conditions": [condition("InstallPlanPending", True, reason)] if reason else [],
    }
    result = before_4_18(*with_status(on_the_new_channel(installPlanApproval="Manual"), **status))
    assert first in " ".join(result["steps"][0]["command"])
    assert len(steps(result, "manual")) == (reason != "Installing")


def test_a_subscription_that_argo_cd_manages_is_changed_in_git(before_4_18):
    subscription, csv = installed_storage()
    subscription["metadata"]["annotations"] = {"argocd.argoproj.io/tracking-id": "a:b/Subscription:storage/odf"}
    first = before_4_18(subscription, csv)["steps"][0]
    assert (first["kind"], first["command"]) == ("manual", None)
    assert first["summary"].startswith("Set the channel of storage/odf to stable-4.17 in Git")


def test_a_catalog_that_lacks_a_neighbors_package_is_not_switched_to_unattended(planned):
    own = clusters.catalog_source("registry.invalid/redhat-operator-index:v4.16", "own")
    objects = [own, *installed_storage(source="own"), *clusters.subscribed("tools/op", "1.0.0", "stable", source="own")]
    result = planned(
        lambda minor: storage(minor) + (simple("1.0.0") if minor == 16 else []),
        *objects,
        current="4.17.55",
        waive="catalogs:tools/op",
    )
    assert steps(result)[0].startswith("manual: Repoint the CatalogSource openshift-marketplace/own")


def test_a_neighbors_change_of_channel_comes_before_a_failure_that_it_may_cause(planned):
    neighbor = with_status(clusters.subscribed("storage/op", "1.0.0", "stable", "4.18"), conditions=unresolved("any"))
    result = planned(
        lambda minor: storage(minor) + simple("1.0.0"), AT_4_17, *installed_storage(), *neighbor, current="4.17.55"
    )
    assert steps(result)[0].startswith("run: Set the channel of storage/odf")
    assert "storage/op is failing" in steps(result, "manual")[0]


def test_a_catalog_that_two_operators_wait_for_is_waited_for_once(planned):
    connecting = {**AT_4_17, "status": {"connectionState": {"lastObservedState": "CONNECTING"}}}
    other = clusters.subscribed("tools/other", "4.16.1", "stable-4.16", "4.17")
    result = planned(
        lambda minor: storage(minor) + storage(minor, name="other"),
        connecting,
        *installed_storage(),
        *other,
        current="4.17.55",
    )
    assert sum("CatalogSource" in each for each in steps(result)) == 1


def test_every_channel_is_set_before_any_last_install_is_waited_for(planned):
    """The newest version of odf may require that of zeta, which has to catch up in its old channel first."""
    behind = clusters.subscribed("tools/zeta", "4.16.1", "stable-4.16", "4.17")
    result = planned(
        lambda minor: storage(minor) + storage(minor, name="zeta"),
        AT_4_17,
        *installed_storage(),
        *behind,
        current="4.17.55",
    )
    order = steps(result)
    assert order.index("run: Set the channel of tools/zeta to stable-4.17") < order.index(
        "wait: Wait for OLM to install odf.v4.17.9"
    )


def every_channel(name):
    channels = {f"stable-4.{n}": [{"name": f"{name}.v4.{n}.9", "skipRange": f">=4.15.0 <4.{n}.9"}] for n in (16, 17)}
    return catalogs.package(name, channels)


def test_a_managed_operator_follows_its_manager_though_nothing_else_forces_it(planned):
    objects = clusters.subscribed("storage/odf-operator", "4.16.9", "stable-4.16", "4.17")
    objects += clusters.subscribed("storage/mcg-operator", "4.16.9", "stable-4.16")
    result = planned(lambda minor: storage(minor, name="odf-operator") + every_channel("mcg-operator"), *objects)
    assert [each["steps"][0]["release"] for each in result["operators"]] == ["4.17", "4.17"]


def test_nothing_waits_for_a_channel_that_its_manager_will_not_set(planned):
    objects = clusters.subscribed("storage/odf-operator", "4.16.9", "stable-4.16")
    objects += clusters.subscribed("storage/mcg-operator", "4.16.9", "stable-4.16", "4.17")
    result = planned(lambda minor: every_channel("odf-operator") + storage(minor, name="mcg-operator"), *objects)
    assert steps(result, "manual")[0].startswith("Update odf-operator, which manages storage/mcg-operator")


def test_an_install_is_judged_by_what_the_earlier_steps_have_installed(planned):
    def objects_of(minor):
        channels = {"v2": catalogs.chain("op", *["1.0.0", "2.0.0", "2.1.0"][: 2 if minor == 16 else 3])[minor > 16 :]}
        if minor > 16:
            del channels["v2"][0]["replaces"]
        return catalogs.package("op", {**channels, **({"v1": catalogs.chain("op", "1.0.0")} if minor == 16 else {})})

    assert found(planned(objects_of, *clusters.subscribed("tools/op", "1.0.0", "v1"))) == [
        ("catalogs", "4.17.55", "tools/op")
    ]


@pytest.mark.parametrize(
    ("newest", "others"),
    [(["2.0.0"], []), ([], with_status(clusters.subscribed("tools/op", "0.9.0", "stable"), "Replacing")[1:])],
    ids=["it is updated after the hop", "it is being updated"],
)
def test_a_hop_needs_an_operator_with_no_limit_too(planned, newest, others):
    failed = with_status(clusters.subscribed("tools/op", "1.0.0", "stable"), "Failed")
    result = planned(lambda minor: simple("1.0.0", *newest[: minor - 16]), *failed, *others, target="4.17")
    assert found(result) == [("catalogs", "4.17.55", "tools/op")]


def test_a_catalog_source_that_has_an_owner_is_not_patched_unattended(planned):
    own = clusters.catalog_source(
        "registry.invalid/redhat-operator-index:v4.16", "own", ownerReferences=[{"kind": "A"}]
    )
    result = planned(storage, own, *installed_storage(source="own"), current="4.17.55")
    assert steps(result)[0].startswith("manual: Repoint the CatalogSource")
