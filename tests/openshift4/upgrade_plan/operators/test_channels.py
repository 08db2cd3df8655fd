"""Which channel an operator moves to, and the reason that is given."""

import pytest
import yaml

from devtools import catalogs, clusters
from ocp_versions.kubernetes.olm import DETOUR

from .made_up import steps, told

LOGGING = {"stable-6.1": ("6.1.8", "5.9.0"), "stable-6.2": ("6.2.9", "6.0.0"), "stable-6.4": ("6.4.3", "6.2.0")}


def package(channels):
    """Each channel is its one version, and the lowest version that has an edge to it."""
    entries = {
        name: [{"name": f"op.v{version}", "skipRange": f">={lowest} <{version}"}]
        for name, (version, lowest) in channels.items()
    }
    return catalogs.package("op", entries)


@pytest.fixture
def route(planned):
    """From 4.16 to 4.17. `later` has the channels of 4.17, if they differ."""

    def ask(version, channel, now, later=None, limit="", **metadata):
        subscription, csv = clusters.subscribed("apps/op", version, channel, limit)
        subscription["metadata"].update(metadata)
        return planned(lambda minor: package(later if later and minor > 16 else now), subscription, csv, target="4.17")

    return ask


def patches(plan):
    commands = [step["command"] for step in plan["steps"] if step["summary"].startswith("Set the channel of")]
    return [yaml.safe_load(command[-1]) for command in commands]


def test_a_detour_returns_to_the_chosen_channel_though_each_step_is_planned_anew(route):
    plan = route("6.1.8", "stable-6.4", LOGGING)
    assert steps(plan) == [("4.17", "stable-6.2", "op.v6.2.9"), ("4.17", "stable-6.4", "op.v6.4.3")]
    assert "the channel stable-6.4 has no upgrade edge from op.v6.1.8. That leads back to" in told(plan)[0][1]
    away, back = patches(plan)
    assert back == {"spec": {"channel": "stable-6.4"}, "metadata": {"annotations": {DETOUR: None}}}
    on_the_way = route("6.2.9", away["spec"]["channel"], LOGGING, **away["metadata"])
    assert (steps(on_the_way), patches(on_the_way)) == ([("4.17", "stable-6.4", "op.v6.4.3")], [back])


def test_a_channel_that_was_set_by_hand_since_ends_the_detour(route):
    assert steps(route("6.1.8", "stable-6.1", LOGGING, annotations={DETOUR: "stable-6.2/stable-6.4"})) == []


def test_with_no_way_to_the_chosen_channel_it_does_not_go_back_to_an_older_one(route):
    plan = route("6.1.8", "stable-6.4", {name: LOGGING[name] for name in ("stable-6.1", "stable-6.4")})
    assert steps(plan) == []
    assert "is stranded at op.v6.1.8" in told(plan)[0][1]


def test_it_leaves_a_channel_without_an_edge_for_a_newer_one(route):
    plan = route("1.0.0", "v1", {"v1": ("1.9.0", "1.5.0"), "v2": ("2.0.0", "1.0.0")})
    assert (steps(plan), patches(plan)) == ([("4.17", "v2", "op.v2.0.0")], [{"spec": {"channel": "v2"}}])


def test_a_move_keeps_to_the_family(route):
    later = {"stable-2.19": ("2.19.0", "2.16.0"), "eus-2.20": ("2.20.0", "2.16.0")}
    plan = route("2.16.0", "eus-2.16", {"eus-2.16": ("2.16.0", "2.0.0"), **later}, later)
    assert steps(plan) == [("4.16", "eus-2.20", "op.v2.20.0")]
    assert "The catalog of 4.17 has no channel eus-2.16." in told(plan)[0][1]


def test_it_returns_to_the_family_after_a_channel_that_bridges(route):
    now = {"eus-2.16": ("2.16.0", "2.0.0"), "stable-2.19": ("2.19.0", "2.16.0")}
    plan = route("2.16.0", "eus-2.16", now, {"stable-2.19": now["stable-2.19"], "eus-2.20": ("2.20.0", "2.19.0")})
    assert steps(plan) == [("4.16", "stable-2.19", "op.v2.19.0"), ("4.17", "eus-2.20", "op.v2.20.0")]
    assert patches(plan)[0]["metadata"] == {"annotations": {DETOUR: "stable-2.19/eus-2.20"}}


@pytest.mark.parametrize("preview", ["candidate", "dev-preview", "alpha", "v2beta1"])
def test_only_a_preview_channel_leads_to_another(route, preview):
    channels = {"stable": ("1.0.0", "0.1.0"), "alpha-1": ("1.0.0", "0.1.0"), preview: ("2.0.0", "1.0.0")}
    stopped = route("1.0.0", "stable", channels, limit="4.16")
    assert (steps(stopped), stopped["verdict"]) == ([], "blocked")
    moved = route("1.0.0", "alpha-1", channels, limit="4.16")
    assert steps(moved) == [("4.16", preview, "op.v2.0.0")]
    assert "The channel alpha-1 ends at op.v1.0.0, which does not allow OpenShift 4.17." in told(moved)[0][1]


def test_it_waits_for_a_channel_that_is_behind(route):
    later = {"stable": ("4.16.1", "4.15.0"), "fast": ("4.17.0", "4.16.0")}
    plan = route("4.16.6", "stable", {"stable": ("4.16.6", "4.15.0")}, later)
    assert (steps(plan), plan["verdict"]) == ([], "ready")
    assert "ends at op.v4.16.1, which is behind op.v4.16.6. Keep the channel, and wait" in told(plan)[0][1]


@pytest.mark.parametrize(
    ("metadata", "words"),
    [
        (
            {"labels": {"multiclusterhubs.operator.open-cluster-management.io/managed-by": "true"}},
            "update Advanced Cluster Management, which manages",
        ),
        ({"labels": {"operatorpolicy.policy.open-cluster-management.io/managed": ""}}, "update the OperatorPolicy"),
        (
            {"annotations": {"argocd.argoproj.io/tracking-id": "app:operators.coreos.com/Subscription:apps/op"}},
            "spec.channel in Git to stable-6.2",
        ),
    ],
)
def test_what_something_else_manages_is_not_patched(route, metadata, words):
    plan = route("6.1.8", "stable-6.1", LOGGING, limit="4.16", **metadata)
    assert (plan["steps"][0]["kind"], words in told(plan)[0][1]) == ("manual", True)
    assert "patch" not in str(plan)
