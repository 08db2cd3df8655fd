"""Planning from a must-gather, as a folder or a tarball."""

import json
import os
import random
import re
import shutil
import tarfile

import pytest

from devtools import clusters, must_gathers
from ocp_versions.caller import Caller
from ocp_versions.kubernetes import inputs, kinds
from ocp_versions.openshift4.saved import files
from ocp_versions.openshift4.saved.reading import read_saved

from ..upgrade_plan.plans import found, gaps
from .runs import plan_from, refusal, without_warnings

ODF = clusters.operator("storage/odf.v4.16.9", "4.17")
BLOCKER = ("operators", "4.18.50", "storage/odf.v4.16.9")
CSVS = "operators.coreos.com/clusterserviceversions"


@pytest.fixture
def root(tmp_path):
    """The image's folder, in tmp_path/gathered."""
    usual = [clusters.make(kinds.CLOUD_CREDENTIAL), clusters.make(kinds.API_REQUEST_COUNT, "pods.v1")]
    return must_gathers.write(tmp_path / "gathered", clusters.healthy("4.16.20", ODF, *usual))


def put(root, name, content):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(content if isinstance(content, str) else must_gathers.as_yaml(content))


def packed(folder, suffix="tar.gz"):
    path = folder.with_name(f"{folder.name}.{suffix}")
    with tarfile.open(path, "w:" + suffix[4:]) as archive:
        archive.add(folder, ".")
    return path


def not_whole(source):
    objects = read_saved(str(source), Caller({"host": "east"}, None, print))
    return {each for each in inputs.GATHERED if objects.missing(each)}


def test_every_form_gives_the_same_plan_and_only_needed_files_are_read(root, tmp_path):
    for name in ("core/secrets.yaml", "core/configmaps.yaml", "pods/a/a/logs/current.log"):
        put(root, "namespaces/default/" + name, "damaged: [")
    put(root, "cluster-scoped-resources/core/nodes/._worker-0.yaml", "damaged: [")
    put(
        root, "cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions/a.example.com.yaml", "damaged: ["
    )
    plan = plan_from(root.parent, tmp_path)
    assert found(plan) == [BLOCKER]
    assert gaps(plan) == {"drains", "operators"}  # the second for ClusterExtensions
    assert "a must-gather taken at 2026-03-02 09:30 UTC" in plan["warnings"][0]
    for source in (root, *(packed(root.parent, suffix) for suffix in ("tar", "tar.gz", "tar.xz"))):
        assert without_warnings(plan_from(source, tmp_path)) == without_warnings(plan)


def test_a_snapshot_of_it_gives_the_same_plan_and_age(root, tmp_path):
    plan = plan_from(root.parent, tmp_path, save=tmp_path / "save")
    for source in (tmp_path / "save", tmp_path / "save/clusters"):
        again = plan_from(source, tmp_path)
        assert without_warnings(again) == without_warnings(plan)
        assert "a must-gather taken at 2026-03-02 09:30 UTC" in again["warnings"][0]


def test_some_budgets_are_not_all_until_a_file_adds_the_rest(root, tmp_path):
    stuck = clusters.budget("openshift-dns/dns", healthy=1, expected=1, allowed=0)
    put(
        root,
        "namespaces/openshift-dns/policy/poddisruptionbudgets.yaml",
        clusters.typed_list(kinds.DISRUPTION_BUDGET, stuck),
    )
    plan = plan_from(root.parent, tmp_path)
    assert "drains" in gaps(plan)
    assert ("drains", None, "openshift-dns/dns") in found(plan)
    put(root.parent, "pdb.json", json.dumps(clusters.budget("openshift-dns/dns", healthy=2, expected=2, allowed=1)))
    plan = plan_from(root.parent, tmp_path)
    assert "drains" not in gaps(plan)
    assert found(plan) == [BLOCKER]


def test_a_gap_prints_no_command_that_could_read_another_cluster(root, tmp_path):
    (why,) = [
        gap["why"] for gap in plan_from(root, tmp_path, context="east")["not_checked"] if gap["check"] == "drains"
    ]
    assert why.endswith("add any that the cluster has in every namespace to ocp_cluster_file.")
    assert "oc get" not in why


def test_plain_inspect_output_counts_only_with_evidence(root):
    before = not_whole(root)
    (root / "version").unlink()
    of_the_script = {inputs.CSVS, inputs.SUBSCRIPTIONS, inputs.CATALOG_SOURCES, inputs.CONTENT_SOURCE_POLICIES}
    assert not_whole(root) - before == of_the_script
    shutil.rmtree(root / "cluster-scoped-resources/config.openshift.io/clusteroperators")
    assert not_whole(root) - before == of_the_script | {inputs.NODES, inputs.POOLS, inputs.API_REQUEST_COUNTS}


def test_what_a_must_gather_has_lost_is_not_taken_for_none(root):
    before = not_whole(root)
    pool = "cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools/worker.yaml"
    put(root, pool, clusters.pool("worker", machineCount=9))
    for namespace in ("storage", "openshift-config"):
        shutil.rmtree(root / "namespaces" / namespace)
    of_olm = {inputs.CSVS, inputs.SUBSCRIPTIONS, inputs.CATALOG_SOURCES}
    assert not_whole(root) - before == {inputs.NODES, inputs.ADMIN_ACKS, *of_olm}


@pytest.mark.parametrize(("workers", "is_whole"), [(2, True), (3, False)])
def test_one_node_that_is_lost_shows(root, workers, is_whole):
    pools = "cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools"
    put(root, f"{pools}/master.yaml", clusters.pool("master", machineCount=1))
    put(root, f"{pools}/worker.yaml", clusters.pool("worker", machineCount=workers))
    assert (inputs.NODES not in not_whole(root)) is is_whole


def test_what_arrives_with_a_cluster_operator_does_not_show_that_gather_olm_ran(root):
    shutil.rmtree(root / "namespaces/storage")
    own = "openshift-operator-lifecycle-manager"
    put(root, f"namespaces/{own}/{CSVS}/packageserver.yaml", clusters.make(kinds.CSV, f"{own}/packageserver"))
    source = clusters.catalog_source("registry.invalid/index:v4.16")
    put(root, "namespaces/openshift-marketplace/operators.coreos.com/catalogsources/redhat-operators.yaml", source)
    assert {inputs.CSVS, inputs.SUBSCRIPTIONS} < not_whole(root)
    put(root, "namespaces/openshift-operators/operators.coreos.com/operatorgroups/global-operators.yaml", "")
    assert not {inputs.CSVS, inputs.SUBSCRIPTIONS} & not_whole(root)


def test_a_subscription_shows_a_csv_that_is_lost(root):
    subscription, csv = clusters.subscribed("apps/op", "1.0.0", "stable")
    put(root, "namespaces/apps/operators.coreos.com/subscriptions/op.yaml", subscription)
    assert inputs.CSVS in not_whole(root)
    put(root, f"namespaces/apps/{CSVS}/op.v1.0.0.yaml", csv)
    assert inputs.CSVS not in not_whole(root)


@pytest.mark.parametrize(("version", "is_whole"), [("4.20.9", False), ("4.21.9", True)])
def test_a_cluster_with_no_cluster_extensions_can_be_complete(tmp_path, version, is_whole):
    root = must_gathers.write(tmp_path / "gathered", clusters.healthy(version))
    assert inputs.CLUSTER_EXTENSIONS in not_whole(root)
    put(root, "cluster-scoped-resources/olm.operatorframework.io/clustercatalogs/openshift-redhat-operators.yaml", "")
    assert (inputs.CLUSTER_EXTENSIONS not in not_whole(root)) is is_whole
    put(root.parent, "extensions.json", json.dumps(clusters.typed_list(kinds.CLUSTER_EXTENSION)))
    assert inputs.CLUSTER_EXTENSIONS not in not_whole(root.parent)


def test_the_machine_api_brings_its_health_checks(root):
    assert inputs.MACHINE_HEALTH_CHECKS in not_whole(root)
    related = {"group": "machine.openshift.io", "resource": "machinehealthchecks", "namespace": "openshift-machine-api"}
    operator = clusters.make(kinds.CLUSTER_OPERATOR, "machine-api", status={"relatedObjects": [related]})
    put(root, "cluster-scoped-resources/config.openshift.io/clusteroperators/machine-api.yaml", operator)
    assert inputs.MACHINE_HEALTH_CHECKS not in not_whole(root)


@pytest.mark.parametrize("freshness", ["Current", "Stale"])
def test_a_kind_that_is_not_served_has_no_objects_unless_its_group_is_down(root, freshness):
    versions = [{"freshness": freshness, "resources": [{"resource": "others"}]}]
    groups = [{"metadata": {"name": kinds.CLUSTER_EXTENSION.group}, "versions": versions}]
    put(root, "aggregated-discovery-apis.yaml", {"items": groups})
    assert (inputs.CLUSTER_EXTENSIONS in not_whole(root)) is (freshness == "Stale")


def test_the_crds_show_which_kinds_exist(root):
    crds = "cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions"
    for kind in (kinds.CLUSTER_VERSION, kinds.MACHINE_CONFIGURATION):
        put(root, f"{crds}/{kind.resource}.yaml", "")
    assert {inputs.GATEWAY_CRDS, inputs.CLUSTER_EXTENSIONS} < not_whole(root)
    related = {"relatedObjects": [{"group": kinds.CRD.group, "resource": kinds.CRD.plural}]}
    operator = clusters.make(kinds.CLUSTER_OPERATOR, "other", status=related)
    put(root, "cluster-scoped-resources/config.openshift.io/clusteroperators/other.yaml", operator)
    assert not_whole(root) == {inputs.MACHINE_CONFIGURATION, inputs.DISRUPTION_BUDGETS}


def test_copied_csvs_are_not_parsed_but_still_show_a_missing_original(root, tmp_path):
    labelled = {**clusters.operator("a/lost.v1", "4.16", labels={"olm.copiedFrom": "b"}), "spec": {}}
    put(root, f"namespaces/a/{CSVS}/lost.v1.yaml", must_gathers.as_yaml(labelled) + "damaged: [")
    put(root, f"namespaces/a/{CSVS}/odf.v4.16.9.yaml", "damaged: [\nstatus:\n  reason: Copied\n")
    text = "spec:\n  description: |\n    reason: Copied\n  labels:\n    olm.copiedFrom: b\n"
    put(root, f"namespaces/c/{CSVS}/own.v1.yaml", must_gathers.as_yaml(clusters.operator("c/own.v1", "4.17")) + text)
    plan = plan_from(root, tmp_path)
    assert found(plan) == [("operators", "4.18.50", "c/own.v1"), BLOCKER]
    assert "only a copy of lost.v1," in str(plan["not_checked"])


def test_the_default_images_folder_is_chosen_and_two_are_refused(root, tmp_path):
    other = shutil.copytree(root, root.with_name("other"))
    assert "several must-gathers" in refusal(plan_from(root.parent, tmp_path))
    put(other, "version", "odf/must-gather")
    shutil.rmtree(other / "namespaces")
    assert found(plan_from(root.parent, tmp_path)) == [BLOCKER]


@pytest.mark.parametrize("content", ["", "damaged: ["])
def test_a_damaged_file_is_named(root, tmp_path, content):
    put(root, "cluster-scoped-resources/core/nodes/worker-0.yaml", content)
    for source in (root, packed(root)):
        assert "core/nodes/worker-0.yaml'" in refusal(plan_from(source, tmp_path))


@pytest.mark.parametrize("suffix", ["tar", "tar.gz", "tar.bz2", "tar.xz"])
def test_a_tarball_that_is_cut_short(root, tmp_path, suffix):
    path = packed(root, suffix)
    with tarfile.open(path) as archive:
        between_two_files = archive.getmembers()[-1].offset
    os.truncate(path, min(between_two_files, path.stat().st_size - 200))
    assert "damaged" in refusal(plan_from(path, tmp_path))


@pytest.mark.parametrize("suffix", ["tar.gz", "tar.bz2", "tar.xz"])
@pytest.mark.parametrize("place", [0.01, 0.5, 0.99])
def test_a_tarball_with_damaged_bytes(root, tmp_path, suffix, place):
    put(root, "host_service_logs/kubelet.log", random.Random(0).randbytes(100000).hex())
    path = packed(root, suffix)
    content = bytearray(path.read_bytes())
    content[int(len(content) * place)] ^= 0xFF
    path.write_bytes(content)
    assert re.search(rf"{suffix}.*damaged", refusal(plan_from(path, tmp_path)))


@pytest.mark.parametrize("place", ["pdb.json", "more/shop/pdb.txt", f"{must_gathers.IMAGE}/pdb.json"])
def test_objects_beside_a_must_gather_are_read_from_its_folder_or_tarball(root, tmp_path, place):
    put(root, "etcd_info/member_list.json", '{"members": []}')
    put(root.parent, "registry-example-com-odf-sha256-ab/status.json", "damaged: [")
    put(root.parent, place, json.dumps(clusters.budget("shop/db", healthy=1, expected=1, allowed=0)))
    for source in (root.parent, packed(root.parent)):
        plan = plan_from(source, tmp_path)
        assert (found(plan), "drains" in gaps(plan)) == ([("drains", None, "shop/db"), BLOCKER], False)


def test_a_cluster_version_beside_a_must_gather_replaces_only_its_own(root, tmp_path):
    put(root.parent, "clusterversion.json", json.dumps(clusters.cluster_version("4.17.55")))
    plan = plan_from(root.parent, tmp_path)
    assert (plan["current"], BLOCKER in found(plan)) == ("4.17.55", True)
    put(root.parent, "clusterversion.json", json.dumps(clusters.cluster_version("4.17.55", spec={"clusterID": "b"})))
    assert "clusterversion.json'. It brings a second ClusterVersion" in refusal(plan_from(root.parent, tmp_path))


def test_what_oc_adm_inspect_wrote_beside_a_must_gather_is_read(root, tmp_path):
    stuck = clusters.budget("shop/db", healthy=1, expected=1, allowed=0)
    put(root.parent, "inspect.local.1/namespaces/shop/policy/poddisruptionbudgets/db.yaml", stuck)
    assert found(plan_from(root.parent, tmp_path)) == [("drains", None, "shop/db"), BLOCKER]


def test_what_is_no_usable_must_gather(root, tmp_path):
    put(tmp_path, "insights/config/version.json", "{}")
    for source in (tmp_path / "insights", packed(tmp_path / "insights")):
        assert "It is an Insights archive" in refusal(plan_from(source, tmp_path))
    put(tmp_path, "other/notes.txt", "Nothing")
    assert "and no must-gather" in refusal(plan_from(packed(tmp_path / "other"), tmp_path))
    shutil.rmtree(root / "cluster-scoped-resources/config.openshift.io")
    assert "did not collect the ClusterVersion" in refusal(plan_from(root, tmp_path))


@pytest.mark.parametrize(("limit", "words"), [("MAX_UNPACKED_GB", "unpacks to more than"), ("MAX_FILES", "0 files")])
def test_the_limits_of_a_tarball(root, tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(files, limit, 0)
    assert words in refusal(plan_from(packed(root), tmp_path))
