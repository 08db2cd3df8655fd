"""A disconnected cluster goes from 4.16 to 4.20, with real oc, a real API server and catalogs in a real registry.

No controller runs there, so the test plays the cluster version operator and OLM. An administrator's part is done
only by pasting the commands that the playbook prints.
"""

import json
import subprocess
from functools import partial

import pytest

from devtools import catalogs, clusters
from devtools.api_server import OPENSHIFT_KINDS, api_server
from devtools.playbooks import ROOT
from ocp_versions.kubernetes import kinds

from ...support.docker_registry import push
from ...support.programs import program
from ..upgrade_plan.conftest import ALL_ACKS
from ..upgrade_plan.operators.made_up import MINORS, fill_mirror, installed_storage, mirror_releases, steps, storage
from ..upgrade_plan.plans import found

pytestmark = [pytest.mark.starts_ansible, pytest.mark.slow]

VERSIONS = ["4.16.20", "4.17.55", "4.18.50", "4.19.9", "4.20.9"]
STEPS_OF_STORAGE = [(f"4.{minor}", f"stable-4.{minor}", f"odf.v4.{minor}.9") for minor in (17, 18, 19)]


def gatekeeper(minor):
    """Its channels look like numbers, and 4.19 removes the older one."""
    channels = {"3.20": catalogs.chain("gatekeeper", "3.10.0", "3.20.0")}
    if minor < 19:
        channels["3.10"] = catalogs.chain("gatekeeper", "3.10.0")
    return catalogs.package("gatekeeper", channels)


class Cluster:
    def __init__(self, kubeconfig):
        self.kubeconfig = kubeconfig

    def oc(self, *words, document=None):
        command = [program("oc"), f"--kubeconfig={self.kubeconfig}", *words]
        return subprocess.run(command, input=json.dumps(document), text=True, check=True, stdout=subprocess.PIPE).stdout

    def apply(self, *objects):
        document = {"apiVersion": "v1", "kind": "List", "items": objects}
        self.oc("apply", "--server-side", "--force-conflicts", "--validate=false", "-f-", document=document)

    def update_to(self, version):
        changed = [each for each in clusters.healthy(version) if each["kind"] == kinds.CLUSTER_VERSION.name]
        self.apply(*changed)
        for name in ("master-0", "worker-0", "worker-1"):
            info = {"status": {"nodeInfo": {"kubeletVersion": f"v1.{int(version.split('.')[1]) + 13}.8"}}}
            self.oc("patch", "node", name, "--subresource=status", "--type=merge", "-p", json.dumps(info))

    def install_the_heads(self):
        """It goes by what the API server has, so it fails if a command has not set a channel of the catalog in use."""
        listed = self.oc("get", f"{kinds.CATALOG_SOURCE.resource},{kinds.SUBSCRIPTION.resource}", "-A", "-o=json")
        source, *subscriptions = json.loads(listed)["items"]
        minor = int(source["spec"]["image"].rpartition(".")[2])
        channels = {each["name"]: each for each in storage(minor) + gatekeeper(minor) if "entries" in each}
        for subscription in subscriptions:
            namespace, spec = subscription["metadata"]["namespace"], subscription["spec"]
            installed, head = subscription["status"]["installedCSV"], channels[spec["channel"]]["entries"][-1]["name"]
            if head != installed:
                version = head.partition(".v")[2]
                limit = f"4.{int(version.split('.')[1]) + 1}" if spec["name"] == "odf" else ""
                self.apply(*clusters.subscribed(f"{namespace}/{spec['name']}", version, spec["channel"], limit))
                self.oc("delete", kinds.CSV.resource, installed, "-n", namespace, "--wait=false")


@pytest.fixture
def cluster(tmp_path, real_registry):
    for name in ("oc", "etcd", "kube-apiserver"):
        program(name)
    graph, mirrored = mirror_releases(partial(push, real_registry), real_registry, VERSIONS)
    (tmp_path / "graph.json").write_text(json.dumps(graph))
    for minor in MINORS:
        fill_mirror(partial(push, real_registry), minor, storage(minor) + gatekeeper(minor))
    operators = [*installed_storage(), *clusters.subscribed("tools/gatekeeper", "3.10.0", "3.10")]
    (tmp_path / "server").mkdir()
    with api_server(tmp_path / "server") as server:
        server.define(OPENSHIFT_KINDS)
        for document in clusters.healthy(VERSIONS[0], ALL_ACKS, *mirrored, *operators):
            server.create(document)
        yield Cluster(server.kubeconfig(tmp_path / "config", "admin"))


def test_from_4_16_to_4_20_by_the_printed_commands(cluster, ansible, tmp_path):
    def preflight(**variables):
        usual = {
            "ocp_upgrade_to": "4.20",
            "ocp_kubeconfig": str(cluster.kubeconfig),
            "ocp_updates_graph": str(tmp_path / "graph.json"),
            "ocp_report": str(tmp_path / "report.json"),
            "ocp_fail_on": "error,incomplete",
        }
        ansible.playbook(ROOT / "playbooks/preflight4.yml", "-e", json.dumps({**usual, **variables}))
        return json.loads((tmp_path / "report.json").read_text())["clusters"]["localhost"]

    def paste(plan, hop, words):
        for finding in plan["findings"]:
            if (finding["check"], finding["hop"]) == ("catalogs", hop) and words in finding["message"]:
                subprocess.run(finding["fix"].partition("Run: ")[2], shell=True, check=True)

    first = plan = preflight(ocp_catalogs=True, ocp_save=str(tmp_path / "saved"))
    assert found(first) == [
        ("operators", "4.18.50", "storage/odf.v4.16.9"),
        ("catalogs", "4.18.50", "storage/odf"),
        ("catalogs", "4.19.9", "storage/odf"),
        ("catalogs", "4.19.9", "tools/gatekeeper"),
        ("catalogs", "4.20.9", "storage/odf"),
    ]
    assert (steps(first, 0), steps(first, 1)) == (STEPS_OF_STORAGE, [("4.18", "3.20", "gatekeeper.v3.20.0")])
    for reached, following in zip(VERSIONS[1:], [*VERSIONS[2:], None]):
        assert (plan["can_start"], plan["hops"][0]["version"]) == (True, reached)
        cluster.update_to(reached)
        paste(first, reached, "must be repointed")
        paste(first, following, "must move to the channel")
        cluster.install_the_heads()
        plan = preflight(ocp_catalogs=str(tmp_path / "saved/catalogs"))
        assert steps(plan) == [step for step in STEPS_OF_STORAGE if step[0] > reached[:4]]
    assert (plan["verdict"], plan["findings"]) == ("up_to_date", [])
    assert [each["installed"] for each in plan["operators"]] == ["odf.v4.19.9", "gatekeeper.v3.20.0"]
