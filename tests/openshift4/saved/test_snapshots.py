"""What ocp_save writes, and a later run from it."""

import json
import shutil
import stat
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from devtools import clusters, openshift_4
from ocp_versions.kubernetes import inputs, kinds
from ocp_versions.kubernetes.objects import Objects
from ocp_versions.openshift4.saved.save_folder import SaveFolder
from ocp_versions.openshift4.upgrade_plan.plan import unreadable_cluster

from ..upgrade_plan.plans import found, gaps, plan_of
from .runs import GRAPH, plan_from, refusal, without_warnings

# Every later release must open these files, so they are never to be changed.
FORMAT_1 = Path(__file__).parent / "format-1"
ANSWERS = json.loads((Path(__file__).parents[2] / "answers/verdicts.json").read_text())
MONITORING = """
prometheusK8s:
  externalLabels: {cluster: hunter2}
  additionalAlertmanagerConfigs: [{apiVersion: v1, bearerToken: hunter2}]
  remoteWrite: [{url: 'https://example.com/?key=hunter2', headers: {X-Key: 20240229}}]
telemeterClient: {token: hunter2}
unknown: true
"""


def monitoring(config):
    return clusters.make(
        kinds.CONFIG_MAP, "openshift-monitoring/cluster-monitoring-config", data={"config.yaml": config}
    )


def saved_and_replayed(objects, folder, **variables):
    (folder / "objects.json").write_text(json.dumps(objects))
    first = plan_from(folder / "objects.json", folder, save=folder / "save", **variables)
    variables["updates_graph"] = folder / "save/graphs"
    again = plan_from(folder / "save/clusters/east.json", folder, **variables)
    assert first["current"]
    assert without_warnings(again) == without_warnings(first)
    return first, (folder / "save/clusters/east.json").read_text()


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["name"])
@pytest.mark.slow
def test_a_replay_gives_the_same_plan(case, tmp_path):
    versions = [case["objects"][0]["status"]["desired"]["version"], *case["hops"]]
    nodes = [{"version": version, "payload": f"127.0.0.1:9/release@sha256:{0:064}"} for version in versions]
    edges = [[place, place + 1] for place in range(len(nodes) - 1)]
    (tmp_path / "own").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    saved_and_replayed(case["objects"], tmp_path, upgrade_to=case["to"], updates_graph=tmp_path / "own")


def test_a_snapshot_holds_no_credential_and_no_bulk(tmp_path):
    applied = {
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"},
        "managedFields": ["bulk"],
    }
    csv = clusters.operator("storage/odf.v4.16.9", "4.17")
    csv["spec"] = {"install": {"env": "hunter2"}, "icon": ["bulk"]}
    node = clusters.node("worker-0", 29)
    node["status"]["images"] = ["bulk"]
    objects = clusters.healthy(
        "4.16.20",
        clusters.cluster_version("4.16.20", spec={"upstream": "https://example.com/graph?key=hunter2"}),
        monitoring(MONITORING),
        csv,
        node,
        clusters.operator("bulk/odf.v4.16.9", "4.17", labels={"olm.copiedFrom": "storage"}),
        clusters.make(kinds.SUBSCRIPTION, "storage/odf", applied, spec={"config": {"env": "hunter2"}}),
        clusters.make(kinds.CATALOG_SOURCE, "a/b", status={"message": "proxy http://me:hunter2@example.com refused"}),
        clusters.make(kinds.CONFIG_MAP, "default/settings", data={"password": "hunter2"}),
        clusters.make(kinds.ROUTE, "default/shop", spec={"tls": {"key": "hunter2"}}),
    )
    secret = {"apiVersion": "v1", "kind": "Secret", "data": {"token": "hunter2"}}
    plan, text = saved_and_replayed([*clusters.as_listed(objects), secret], tmp_path, upgrade_to="4.20")
    assert "externalLabels.cluster" in json.dumps(plan)
    assert [word for word in ("hunter2", "20240229", "bulk") if word in text] == []


def test_a_snapshot_holds_no_key_that_a_condition_quotes(tmp_path):
    message = 'Unable to retrieve available updates: Get "https://example.com/graph?arch=amd64&key=hunter2": EOF'
    failed = clusters.condition("RetrievedUpdates", False, "RemoteFailed", message)
    version = clusters.cluster_version("4.16.20", conditions=[failed])
    _, text = saved_and_replayed(clusters.healthy("4.16.20", version), tmp_path)
    assert json.dumps(message.replace("hunter2", "***")) in text


def test_what_tells_an_operators_upgrades_is_kept(tmp_path):
    properties = '{"properties":[{"type":"link","value":{"url":"https://example.com","mail":"a@example.com"}}]}'
    definitions = {key: [{"name": "a.example.com", "kind": "A", "version": "v1"}] for key in ("owned", "required")}
    spec = {"version": "1.2.3", "replaces": "a.v1", "skips": ["a.v0"], "customresourcedefinitions": definitions}
    annotations = {"operatorframework.io/properties": properties, "olm.skipRange": "<1.2.3"}
    operator = [
        clusters.make(kinds.CSV, "a/a.v2", {"annotations": annotations}, spec=spec),
        clusters.make(kinds.SUBSCRIPTION, "a/a", spec={"name": "a", "channel": "b"}, status={"installedCSV": "a.v2"}),
        clusters.make(kinds.CATALOG_SOURCE, "a/b", spec={"image": "example.com/index@sha256:00", "priority": -1}),
    ]
    _, text = saved_and_replayed(clusters.healthy("4.16.20", *operator), tmp_path)
    assert all(each in json.loads(text)["objects"] for each in operator)


def test_what_was_not_checked_stays_so(tmp_path):
    forbidden = 'Error from server (Forbidden): cannot list resource "poddisruptionbudgets" in API group "policy"'
    copy = clusters.operator("default/odf.v4.16.9", "4.17", labels={"olm.copiedFrom": "storage"})
    objects = [
        *clusters.healthy("4.16.20", copy, monitoring("a: hunter2\n\tb: [")),
        {"cmd": ["oc", "get", "pdb", "-A"], "rc": 1, "stderr": forbidden},
    ]
    plan, text = saved_and_replayed(objects, tmp_path)
    assert gaps(plan) >= {"drains", "operators", "features", "apis"}
    assert "hunter2" not in text


def test_the_graph_of_a_service_is_saved_and_all_is_private(tmp_path, registry):
    saved_and_replayed(clusters.healthy("4.16.20"), tmp_path, updates_graph=openshift_4.serve(registry, GRAPH))
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("save/**/*")}
    graphs = {"amd64-eus-4.16.json": 0o600, "amd64-eus-4.18.json": 0o600}
    assert modes == {"clusters": 0o700, "graphs": 0o700, "east.json": 0o600, **graphs}


@pytest.mark.parametrize(
    ("host", "name"),
    [("../../up", "%2E.%2F..%2Fup"), ("/root", "%2Froot"), ("a%2Fb", "a%252Fb"), ("a.b:6443", "a.b:6443")],
)
def test_a_hosts_name_stays_in_the_folder(tmp_path, host, name):
    plan_from(FORMAT_1 / "clusters/east.json", tmp_path, host=host, save=tmp_path / "save")
    assert [path.name for path in (tmp_path / "save/clusters").iterdir()] == [name + ".json"]


@pytest.mark.parametrize("folder", ["saved", "saved/clusters", "link", "copy"])
def test_a_host_without_a_snapshot_does_not_get_another_hosts(tmp_path, folder):
    shutil.copytree(FORMAT_1, tmp_path / "saved")
    shutil.copytree(FORMAT_1 / "clusters", tmp_path / "copy")
    (tmp_path / "link").symlink_to("saved/clusters")
    assert plan_from(tmp_path / folder, tmp_path, host="east")["current"]
    assert "east.json' is another host's snapshot" in refusal(plan_from(tmp_path / folder, tmp_path, host="west"))


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_renamed_snapshot_stays_its_own_hosts(tmp_path, sort_keys):
    _, text = saved_and_replayed(clusters.as_listed(clusters.healthy("4.16.20", workers=50)), tmp_path)
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/west.json").write_text(json.dumps(json.loads(text), indent=2, sort_keys=sort_keys))
    assert plan_from(tmp_path / "copy", tmp_path, host="east")["current"]
    assert "another host's snapshot" in refusal(plan_from(tmp_path / "copy", tmp_path, host="west"))
    assert "saved for another host, 'east'" in plan_from(tmp_path / "copy/west.json", tmp_path, "west")["warnings"][0]


@pytest.mark.parametrize("place", ["pdb.json", "clusters/pdb.json"])
def test_a_file_beside_a_snapshot_is_read_unless_it_may_be_another_hosts(tmp_path, place):
    saved = shutil.copytree(FORMAT_1, tmp_path / "saved")
    shutil.copy(saved / "clusters/east.json", saved / "clusters/west.json")
    (saved / "imageset-mirror.yaml").write_text("apiVersion: mirror.openshift.io/v2alpha1\nkind: ImageSetConfiguration")
    assert plan_from(saved, tmp_path)["current"]
    (saved / place).write_text(json.dumps(clusters.budget("shop/db", healthy=1, expected=1, allowed=0)))
    assert f"unknown whose objects are in '{saved / place}'" in refusal(plan_from(saved, tmp_path))
    (saved / "clusters/west.json").unlink()
    assert ("drains", None, "shop/db") in found(plan_from(saved, tmp_path))


@pytest.mark.parametrize("save", ["dump", "dump/saved"])
def test_a_second_run_that_saves_into_its_input_follows_the_files(tmp_path, save):
    (tmp_path / "dump").mkdir()
    for blockers in ([clusters.operator("a/b", "4.17")], []):
        (tmp_path / "dump/all.json").write_text(json.dumps(clusters.as_listed(clusters.healthy("4.16.20", *blockers))))
        assert len(found(plan_from(tmp_path / "dump", tmp_path, save=tmp_path / save))) == len(blockers)


def test_a_dump_of_the_users_own_is_never_replaced(tmp_path):
    own = tmp_path / "work/clusters/east.json"
    own.parent.mkdir(parents=True)
    own.write_text(json.dumps(clusters.healthy("4.16.20")))
    assert "east.json' was not written by ocp_save" in refusal(plan_from(own, tmp_path, save=tmp_path / "work"))
    assert json.loads(own.read_text()) == clusters.healthy("4.16.20")


def test_what_an_earlier_run_saved_is_replaced(tmp_path):
    saved = shutil.copytree(FORMAT_1, tmp_path / "saved")
    assert plan_from(saved, tmp_path, save=saved)["current"]
    assert json.loads((saved / "graphs/amd64-eus-4.18.json").read_text()) == GRAPH
    assert json.loads((saved / "clusters/east.json").read_text())["host"] == "east"


def test_a_folder_that_cannot_be_written_is_an_error(tmp_path):
    assert "Check ocp_save" in refusal(plan_from(FORMAT_1 / "clusters/east.json", tmp_path, save=tmp_path / "graph"))


def test_format_1_opens(tmp_path):
    plan = plan_from(FORMAT_1 / "clusters/east.json", tmp_path, updates_graph=FORMAT_1 / "graphs")
    assert found(plan) == [("operators", "4.18.50", "storage/odf.v4.16.9")]
    assert "a snapshot taken at 2026-03-02 09:30 UTC" in plan["warnings"][0]
    objects = Objects((FORMAT_1 / "clusters/east.json").read_text())
    answered = {inputs.CLUSTER_VERSION, inputs.CSVS, inputs.ADMIN_ACKS, inputs.SIGNATURES, inputs.GATEWAY_CRDS}
    assert {each for each in inputs.GATHERED if not objects.missing(each)} == answered
    assert objects.missing(inputs.DISRUPTION_BUDGETS).has_failed
    assert not objects.missing(inputs.ROUTES).has_failed


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"ocp_snapshot_format": 2}, "The snapshot has format 2"),
        ({"requests": [{"resource": "nodes", "result": "fine"}]}, "no usable `result`"),
        ({"files": [{"path": "../../x.json", "sha256": "0" * 64}]}, "no usable `files`"),
        ({"objects": None}, "no usable `objects`"),
        ({"taken_at": "yesterday"}, "no usable `taken_at`"),
    ],
)
def test_a_snapshot_that_cannot_be_used(tmp_path, change, words):
    document = json.loads((FORMAT_1 / "clusters/east.json").read_text())
    (tmp_path / "east.json").write_text(json.dumps({**document, **change}))
    assert words in refusal(plan_from(tmp_path / "east.json", tmp_path))


def test_only_reading_the_cluster_makes_a_snapshot_new(tmp_path):
    def saved(value, is_live):
        SaveFolder(str(tmp_path)).add("east", Objects(value, not is_live), unreadable_cluster(""))
        return Objects((tmp_path / "clusters/east.json").read_text()).snapshots[0]

    start = datetime.now(timezone.utc).replace(microsecond=0)
    assert saved([], is_live=True).taken_at >= start
    assert "of unknown age" in saved([], is_live=False).origin_and_age(start)
    old = saved((FORMAT_1 / "clusters/east.json").read_text(), is_live=False)
    assert "2026-03-02 09:30 UTC, 3 days ago" in old.origin_and_age(old.taken_at + timedelta(days=3, hours=5))


def test_saved_objects_give_a_verdict_but_start_nothing(tmp_path):
    objects = clusters.healthy("4.16.20")
    from_a_file, snapshot = saved_and_replayed(clusters.as_listed(objects), tmp_path)
    from_a_snapshot = plan_of(tmp_path, snapshot, "4.18", listed=False, graph=str(tmp_path / "graph"))
    for plan in (from_a_file, from_a_snapshot):
        assert (plan["verdict"], plan["can_start"]) == ("ready", False)
        assert "so can_start is false." in plan["warnings"][0]
    assert plan_of(tmp_path, objects, "4.18", graph=str(tmp_path / "graph"))["can_start"]
