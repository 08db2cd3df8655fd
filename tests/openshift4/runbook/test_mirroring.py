"""The route across an air gap, from oc-mirror's first run to the objects that the cluster is given."""

import json
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from devtools import clusters, openshift_4
from ocp_versions.kubernetes import kinds

from ..upgrade_plan.operators.made_up import installed_storage
from .reading import commands

# They have the layout and the names that oc-mirror gives them in every run.
SIGNATURES = """apiVersion: v1
binaryData:
  sha256-{0}-1: c2ln
kind: ConfigMap
metadata:
  labels:
    release.openshift.io/verification-signatures: ""
  name: mirrored-release-signatures
  namespace: openshift-config-managed
"""
MIRROR_SET = """---
apiVersion: config.openshift.io/v1
kind: {0}
metadata:
  name: release-0
spec:
  mirrors:
  - source: quay.example.com/{1}
"""


@pytest.fixture
def disconnected(runbook, registry):
    def write(*objects, upstream="", **variables):
        spec = {"channel": "eus-4.16", "upstream": upstream}
        own = [clusters.cluster_version("4.16.20", spec=spec), openshift_4.mirror_rules(registry.host)]
        return runbook(clusters.healthy("4.16.20", *own, *objects), **variables)

    return write


def oc_mirror_runs(written):
    return [shlex.split(each)[2:] for each in commands(written) if each.startswith("oc-mirror --v2 ")]


def test_each_file_is_mirrored_to_disk_and_from_there_before_the_first_hop(disconnected, registry):
    written = disconnected(upstream="http://127.0.0.1:9/graph")
    names = re.findall(r"\]\((imageset.*?)\)", written)
    runs = oc_mirror_runs(written)
    folders = [run[-1] for run in runs[:2]]
    assert runs == [
        *(["-c", name, folder] for name, folder in zip(names, folders)),
        *(["-c", name, "--from", folder, f"docker://{registry.host}"] for name, folder in zip(names, folders)),
    ]
    assert len(set(folders)) == 2
    assert written.index("The mirror lacks etcd of 4.17.55") < written.index("updateService.yaml")
    assert written.index("updateService.yaml") < written.index("Hop 1")


def test_no_step_needs_the_other_route(disconnected, serve):
    written = disconnected(openshift_4.mirror_rules(serve().host))
    assert "No ConfigMap in openshift-config-managed has the signature of 4.17.55" in written
    assert not re.search("release mirror|image mirror|signatures/signature-", written)


def test_a_second_run_replaces_no_signature_and_no_mirror_set(disconnected, tmp_path):
    written = disconnected(upstream="http://127.0.0.1:9/graph")
    for number, run in enumerate(oc_mirror_runs(written)[:2]):
        folder = tmp_path / run[-1].partition("://")[2] / "working-dir/cluster-resources"
        folder.mkdir(parents=True)
        (folder / "signature-configmap.yaml").write_text(SIGNATURES.format(number))
        (folder / "idms-oc-mirror.yaml").write_text(MIRROR_SET.format("ImageDigestMirrorSet", number))
        (folder / "itms-oc-mirror.yaml").write_text(MIRROR_SET.format("ImageTagMirrorSet", number))
    applied = {}
    for line in (each for each in commands(written) if each.endswith(" | oc --context=east apply -f -")):
        output = subprocess.check_output(line.partition(" | ")[0], shell=True, cwd=tmp_path, text=True)
        applied.update({(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(output)})
    assert len(applied) == 6
    assert [key for each in applied.values() for key in each.get("binaryData", ())] == ["sha256-0-1", "sha256-1-1"]
    assert "mirrored-release-signatures" not in [name for _, name in applied]


def test_the_next_catalogs_are_mirrored_and_not_applied_early(disconnected, registry):
    source = clusters.catalog_source(f"{registry.host}/redhat/redhat-operator-index:v4.16")
    before, _, after = disconnected(source, *installed_storage(), catalogs=True).partition("Hop 1")
    assert "The mirror lacks the catalog" in before
    assert "Do not apply oc-mirror's CatalogSources" in before
    assert "Repoint the CatalogSource" in after


def test_a_hosted_cluster_is_given_no_object(disconnected):
    written = disconnected(clusters.make(kinds.INFRASTRUCTURE, status={"controlPlaneTopology": "External"}))
    assert ("spec.imageContentSources" in written, "apply -f" in written) == (True, False)


@pytest.mark.parametrize(("target", "keeps_them"), [("4.20.9", False), ("4.21.5", True)])
def test_sigstore_signatures_are_kept_from_the_release_that_needs_them(runbook, registry, tmp_path, target, keeps_them):
    graph = tmp_path / "graph.json"
    graph.write_text(json.dumps(openshift_4.graph(f"4.20.1 {target}")))
    objects = clusters.healthy("4.20.1", openshift_4.mirror_rules(registry.host))
    runs = oc_mirror_runs(runbook(objects, upgrade_to=target, updates_graph=str(graph)))
    assert ["--remove-signatures=false" in run for run in runs] == [keeps_them] * 2


def test_a_requested_update_is_cancelled_before_a_signature_could_start_it(runbook, registry):
    requested = clusters.cluster_version(
        "4.16.20", spec={"channel": "eus-4.16", "desiredUpdate": {"version": "4.17.56"}}
    )
    written = runbook(clusters.healthy("4.16.20", requested, openshift_4.mirror_rules(registry.host)))
    assert written.index("adm upgrade --clear") < written.index("oc-mirror --v2")


def test_without_pyyaml_the_runbook_is_still_written(disconnected, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    assert "**Verdict: " in disconnected()
    assert not list(tmp_path.glob("runbooks/imageset-*"))
