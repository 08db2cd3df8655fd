"""Operators in the plan, from catalog images: in a disconnected cluster's mirror registry, and saved by ocp_save."""

import json

import pytest

from devtools import catalogs, clusters, openshift_4
from devtools.fleets import plan_fleet
from devtools.registry import error
from ocp_versions.kubernetes import kinds

from ....support.client import AUTH, PASSWORD, USER, needs_basic
from ...saved.runs import plan_from, plans_of, variables_for, whole_plan, without_warnings
from ..plans import finding_about, found, gaps, plan_of
from .made_up import (
    DEFAULT_SOURCE,
    INDEX,
    fill_mirror,
    hops_that_tell,
    installed_storage,
    mirror_releases,
    save,
    steps,
    storage,
)

STEPS = [("4.17", "stable-4.17", "odf.v4.17.9")]
SOURCE = "openshift-marketplace/redhat-operators"
DUE = ("catalogs", "4.18.50", "storage/odf")  # its change of channel


@pytest.fixture
def mirror(serve, tmp_path):
    server = serve()
    graph, objects = mirror_releases(server.push, server.host, ["4.16.20", "4.17.55", "4.18.50"])
    server.graph = tmp_path / "mirrored.json"
    server.graph.write_text(json.dumps(graph))

    def fill(*minors, objects_of=storage, without=()):
        for minor in minors:
            fill_mirror(server.push, minor, objects_of(minor), without)

    def cluster(*changes):
        return clusters.healthy("4.16.20", *objects, *installed_storage(), *changes)

    def plan(*changes, **keywords):
        usual = {"graph": str(server.graph), "catalogs": True, "waive": "operators"}
        return plan_of(tmp_path, cluster(*changes), "4.18", **{**usual, **keywords})

    server.fill, server.cluster, server.plan = fill, cluster, plan
    return server


def saved_cluster(path, objects):
    path.write_text(json.dumps(clusters.as_listed(objects)))
    return path


def test_a_whole_mirror_is_asked_only_for_the_images_of_the_steps(mirror):
    mirror.fill(16, 17, 18)
    plan = mirror.plan()
    assert (found(plan), gaps(plan), steps(plan)) == ([DUE], set(), STEPS)
    assert hops_that_tell(plan, "must be repointed") == ["4.17.55", "4.18.50"]
    assert len([request for request in mirror.requests if "/odf" in request.path]) == 2


@pytest.mark.parametrize("name", ["odf-bundle:4.17.9", "odf:4.17.9"])
@pytest.mark.slow
def test_a_missing_image_blocks_unless_a_node_can_fall_back(mirror, name):
    mirror.fill(16, 17, 18, without=[name])
    plan = mirror.plan()
    assert found(plan) == [("catalogs", "4.17.55", "storage/odf"), DUE]
    assert hops_that_tell(plan, f"{INDEX}:v4.17 with oc-mirror, with the channel stable-4.17 and the minVersion 4.17.9")
    connected = mirror.plan(disconnected=False)
    assert (found(connected), hops_that_tell(connected, "lacks images of odf.v4.17.9")) == ([DUE], ["4.17.55"])


def test_images_that_no_rule_covers_block(mirror):
    mirror.push("mirror/redhat/redhat-operator-index", {f"v4.{n}": catalogs.image(storage(n)) for n in (16, 17, 18)})
    plan = mirror.plan()
    assert found(plan) == [("catalogs", "4.17.55", "storage/odf"), DUE]
    assert hops_that_tell(plan, "No mirror rule covers registry.invalid/odf-bundle") == ["4.17.55"]


def test_a_missing_catalog_blocks_its_hop_and_stays_not_checked_when_that_is_waived(mirror):
    mirror.fill(16, 17)
    plan = mirror.plan()
    assert (found(plan), steps(plan)) == ([("catalogs", "4.18.50", SOURCE), DUE], STEPS)
    assert mirror.plan(waive="operators, catalogs")["verdict"] == "incomplete"


def test_nothing_is_repointed_unattended_to_a_saved_catalog_that_the_mirror_lacks(mirror, tmp_path):
    mirror.fill(16, 18)
    plan = mirror.plan(*clusters.healthy("4.17.55")[:4], catalogs=save(tmp_path / "catalogs", storage))
    assert [step["kind"] for step in plan["steps"] if step["summary"].startswith("Repoint")] == ["manual", "run"]


def test_after_the_last_hop_a_missing_image_comes_before_the_step_that_needs_it(mirror):
    mirror.fill(18, without=["odf:4.17.9"])
    at_the_target = clusters.cluster_version("4.18.50", image=f"{openshift_4.RELEASES}@sha256:{64 * '0'}")
    source = clusters.catalog_source(f"{mirror.host}/mirror/redhat/redhat-operator-index:v4.18")
    plan = mirror.plan(*clusters.healthy("4.18.50")[1:4], at_the_target, source, waive="path")
    assert plan["steps"][0]["summary"].startswith("The mirror lacks images of odf.v4.17.9")


@pytest.mark.parametrize("part", ["redhat-operator-index", "odf-bundle"])
def test_a_mirror_that_does_not_answer_is_a_gap(mirror, part):
    mirror.fill(16, 17, 18)
    mirror.script = lambda request: error(403, "DENIED", "no") if part in request.path else None
    plan = mirror.plan()
    assert (plan["can_start"], gaps(plan)) == (False, {"catalogs"})


def test_an_operator_that_heads_only_mirroring_has_stranded_is_named(mirror):
    head = catalogs.package("op", {"stable": catalogs.chain("op", "1.0.0", "2.0.0", "3.0.0")[-1:]})
    mirror.fill(16, 17, 18, objects_of=lambda minor: storage(minor) + json.loads(json.dumps(head)))
    finding = finding_about(mirror.plan(*clusters.subscribed("tools/op", "1.0.0", "stable")), "tools/op")
    assert "stranded at op.v1.0.0" in finding["message"]
    assert "only the head of each channel" in finding["message"]
    assert "minVersion 1.0.0" in finding["fix"]


@pytest.mark.parametrize("has_a_rule", [True, False])
def test_a_default_catalog_source_needs_a_rule_for_its_tags(mirror, has_a_rule):
    mirror.fill(16, 17, 18)
    source = clusters.catalog_source(
        "catalogs.invalid/redhat-operator-index:v4.16",
        annotations={"operatorframework.io/managed-by": "marketplace-operator"},
    )
    rule = clusters.mirror_set({"catalogs.invalid": [f"{mirror.host}/mirror/redhat"]}, kinds.TAG_MIRROR_SET)
    plan = mirror.plan(source, *[rule][:has_a_rule])
    assert (plan["verdict"], steps(plan)) == (("blocked_later", STEPS) if has_a_rule else ("incomplete", []))
    assert hops_that_tell(plan, "no mirror rule covers") == ([] if has_a_rule else [None])


def test_a_connected_cluster_falls_back_to_the_source_and_a_missing_tag_is_only_a_gap(registry, serve, plan):
    name = registry.push("redhat/index", {f"v4.{minor}": catalogs.image(storage(minor)) for minor in (16, 17)})
    rule = clusters.mirror_set({name: [f"{serve().host}/empty"]}, kinds.TAG_MIRROR_SET)
    objects = (rule, clusters.catalog_source(f"{name}:v4.16"), *installed_storage())
    result = plan("4.16.20", "4.18", *objects, catalogs="yes", waive="operators")
    assert (found(result), gaps(result), steps(result)) == ([DUE], {"catalogs"}, STEPS)


def test_the_playbook_keeps_all_that_is_known_of_a_step(mirror, tmp_path):
    needs = {"type": "olm.package.required", "value": {"packageName": "odf", "versionRange": ">=4.0.0"}}
    mirror.fill(16, 17, 18, objects_of=lambda minor: storage(minor, needs))
    variables = {
        "ocp_cluster_file": str(saved_cluster(tmp_path / "east", mirror.cluster())),
        "ocp_upgrade_to": "4.18",
        "ocp_updates_graph": str(mirror.graph),
        "ocp_catalogs": "true",
    }
    ((step,),) = [operator.steps for operator in whole_plan(variables).operators]
    catalog = step.catalog
    assert (catalog.after_hop, catalog.before_hop, catalog.default_channel) == ("4.17.55", "4.18.50", "stable-4.17")
    assert (catalog.original, catalog.mirror) == (
        f"{INDEX}:v4.17",
        f"{mirror.host}/mirror/redhat/redhat-operator-index",
    )
    assert step.installs == (("odf.v4.17.9", "4.17.9"),)
    fleet = plan_fleet({"east": variables})
    assert "        fix: Set the channel of storage/odf to stable-4.17." in fleet["table"]


@pytest.mark.slow
def test_a_fleet_downloads_each_catalog_once_and_the_next_run_none(serve, tmp_path):
    """Two registries have catalogs of the same name, and the second's lack the operator."""
    other = catalogs.package("other", {"stable": catalogs.chain("other", "1.0.0")})
    servers = {"east": serve(), "north": serve()}
    for server, objects_of in zip(servers.values(), (storage, lambda _: other)):
        server.push("index", {f"v4.{minor}": catalogs.image(objects_of(minor)) for minor in (16, 17, 18)})
    servers["west"] = servers["east"]
    saved, hosts = tmp_path / "saved", {}
    for host, server in servers.items():
        objects = clusters.healthy(
            "4.16.20", clusters.catalog_source(f"{server.host}/index:v4.16"), *installed_storage()
        )
        path = saved_cluster(tmp_path / host, objects)
        hosts[host] = variables_for(path, tmp_path, catalogs=True, save=saved)

    def downloads():
        return sum("/blobs/" in request.target for request in servers["east"].requests)

    plans, for_the_fleet = plans_of(hosts), downloads()
    plans_of({"east": {**hosts["east"], "ocp_save": None}})
    assert downloads() == 2 * for_the_fleet > 0
    assert [steps(plan) for plan in plans.values()] == [STEPS, [], STEPS]
    assert (saved / "catalogs/index-v4.17.json").stat().st_mode & 0o777 == 0o600
    for host, server in servers.items():
        server.requests.clear()
        again = plan_from(saved / f"clusters/{host}.json", tmp_path, host, catalogs=saved / "catalogs")
        assert (without_warnings(again), server.requests) == (without_warnings(plans[host]), [])


def test_the_saved_folder_is_valid_even_for_a_cluster_with_no_operators(tmp_path):
    path = saved_cluster(tmp_path / "east", clusters.healthy("4.16.20"))
    plan_from(path, tmp_path, catalogs=True, save=tmp_path / "saved")
    assert plan_from(path, tmp_path, catalogs=tmp_path / "saved/catalogs")["verdict"] == "ready"


def test_a_rendered_catalog_in_the_save_folder_is_never_replaced(tmp_path):
    path = saved_cluster(tmp_path / "east", clusters.healthy("4.16.20", DEFAULT_SOURCE, *installed_storage()))
    changed = save(tmp_path / "changed", lambda minor: storage(minor, {"type": "olm.gvk", "value": {"kind": "A"}}))
    rendered = tmp_path / "catalogs/redhat-operator-index-v4.17.json"
    save(rendered.parent, lambda minor: [{**each, "icon": "kept"} for each in storage(minor)])
    before = rendered.read_text()
    assert steps(plan_from(path, tmp_path, catalogs=rendered.parent, save=tmp_path)) == STEPS
    assert steps(plan_from(path, tmp_path, catalogs=changed, save=tmp_path)) == STEPS
    assert rendered.read_text() == before
    for folder in (rendered.parent, changed):
        assert steps(plan_from(path, tmp_path, catalogs=folder, save=tmp_path / "saved")) == STEPS
    assert "olm.gvk" in (tmp_path / "saved/catalogs" / rendered.name).read_text()


def test_the_password_goes_only_to_the_mirror_of_the_releases(mirror, serve, tmp_path):
    mirror.fill(16, 17, 18)
    other = serve()
    name = other.push("index", {f"v4.{minor}": catalogs.image(storage(minor)) for minor in (16, 17, 18)})
    mirror.script = other.script = needs_basic
    foreign = [
        clusters.catalog_source(f"{name}:v4.16", "other"),
        *clusters.subscribed("a/odf", "4.18.9", "", source="other"),
    ]
    path = saved_cluster(tmp_path / "east", mirror.cluster(*foreign))
    settings = {
        "catalogs": True,
        "updates_graph": mirror.graph,
        "registry_username": USER,
        "registry_password": PASSWORD,
    }
    plan = plan_from(path, tmp_path, **settings)
    assert (steps(plan, position=1), gaps(plan)) == (STEPS, {"catalogs"})
    assert f"No credentials were found for {other.host}: set auth_file." in plan["not_checked"][0]["why"]
    assert {request.headers["Authorization"] for request in other.requests} == {None}
    (tmp_path / "auth.json").write_text(json.dumps({"auths": {other.host: {"auth": AUTH}}}))
    assert not gaps(plan_from(path, tmp_path, registry_auth_file=tmp_path / "auth.json", **settings))
