"""A disconnected cluster whose next catalogs nobody has looked at."""

import pytest

from devtools import clusters, openshift_4

from ..plans import EDGES, gaps, plan_of, steps

INDEX = "mirror.invalid/redhat/redhat-operator-index"
SUBSCRIBED = clusters.subscribed("tools/op", "1.0.0", "stable")
TEMPLATE = {"annotations": {"olm.catalogImageTemplate": INDEX + ":{platform_architecture}-{kube_minor_version}"}}


@pytest.fixture
def plan(tmp_path):
    def ask(*objects, current="4.16.20", target="4.18", disconnected=True, **keywords):
        objects = clusters.healthy(current, *objects)
        return plan_of(tmp_path, objects, target, *EDGES, disconnected=disconnected, **keywords)

    return ask


def repointings(plan):
    return [(step["hop"], step["kind"], step["command"]) for step in plan["steps"] if "Repoint" in step["summary"]]


def test_it_has_a_gap_and_repoints_each_catalog_after_its_hop(plan):
    result = plan(clusters.catalog_source(f"{INDEX}:v4.16"), *SUBSCRIBED)
    assert "catalogs" in gaps(result)
    assert [(hop, kind, command[-1]) for hop, kind, command in repointings(result)] == [
        ("4.18.50", "manual", f"spec: {{image: {INDEX}:v4.17}}"),
        (None, "manual", f"spec: {{image: {INDEX}:v4.18}}"),
    ]


def test_a_complete_mirror_is_ready_only_once_the_gap_is_waived(tmp_path, registry):
    graph = openshift_4.stock(registry)
    signature = clusters.signatures(openshift_4.release("4.18.50").digest)
    source = clusters.catalog_source(f"{INDEX}:v4.17")
    objects = clusters.healthy("4.17.55", openshift_4.mirror_rules(registry.host), signature, source, *SUBSCRIBED)
    keywords = {"graph": graph}
    assert plan_of(tmp_path, objects, "4.18", **keywords)["verdict"] == "incomplete"
    waived = plan_of(tmp_path, objects, "4.18", waive="catalogs:not-checked", **keywords)
    assert (waived["verdict"], len(repointings(waived))) == ("ready", 1)


@pytest.mark.parametrize(
    "source",
    [
        clusters.catalog_source("registry.redhat.io/redhat/redhat-operator-index:v4.16"),
        clusters.catalog_source(f"{INDEX}:amd64-29", **TEMPLATE),
    ],
)
def test_a_catalog_that_changes_by_itself_has_only_the_gap(plan, source):
    result = plan(source, *SUBSCRIBED)
    assert ("catalogs" in gaps(result), repointings(result)) == (True, [])


@pytest.mark.parametrize(
    ("tag", "subscriptions", "keywords"),
    [
        ("v4.16", SUBSCRIBED, {"disconnected": False}),
        ("v4.16", SUBSCRIBED, {"current": "4.16.1", "target": "4.16.20"}),
        ("v4.16", [], {}),
        ("latest", SUBSCRIBED, {}),
    ],
)
def test_nothing_is_missed_where_no_other_catalog_is_needed(plan, tag, subscriptions, keywords):
    result = plan(clusters.catalog_source(f"{INDEX}:{tag}"), *subscriptions, **keywords)
    assert ("catalogs" in gaps(result), repointings(result)) == (False, [])
    assert "catalogs" in [each["check"] for each in result["skipped"]]


def test_the_last_repointing_is_still_a_step_at_the_target(plan):
    rules, source = openshift_4.mirror_rules("127.0.0.1:9"), clusters.catalog_source(f"{INDEX}:v4.17")
    running = clusters.cluster_version("4.18.50", image=f"{openshift_4.RELEASES}@sha256:{'0' * 64}")
    result = plan(running, rules, source, *SUBSCRIBED, current="4.18.50", target="4.18.50", disconnected=None)
    assert (result["verdict"], len(steps(result, "manual"))) == ("up_to_date", 1)
