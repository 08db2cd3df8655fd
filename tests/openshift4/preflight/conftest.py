import re

import pytest
import yaml

from devtools import clusters, openshift_4
from devtools.api_server import OPENSHIFT_KINDS, api_server
from devtools.playbooks import ROOT
from ocp_versions.kubernetes import kinds

from ...support.docker_registry import push
from ...support.programs import program

VERSIONS = ("4.16.20", "4.17.55", "4.18.50")
RELEASES = {version: openshift_4.release(version) for version in VERSIONS}
GRAPH = openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50", releases=RELEASES)
ROLES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/openshift4-objects.md").read_text(), re.DOTALL)[0]
TEMPLATE = "{{ 'tem' ~ 'plated' }}"
# A 4.16 cluster has neither of these kinds.
NOT_DEFINED = (kinds.IMAGE_POLICY, kinds.CLUSTER_EXTENSION)


def binding(kind, user, role, **metadata):
    group = "rbac.authorization.k8s.io"
    return {
        "apiVersion": group + "/v1",
        "kind": kind + "Binding",
        "metadata": {"name": user, **metadata},
        "roleRef": {"apiGroup": group, "kind": kind, "name": role},
        "subjects": [{"kind": "User", "name": user}],
    }


@pytest.fixture(scope="session")
def live(tmp_path_factory, real_registry):
    """A disconnected 4.16 cluster in a real API server. An operator and a gap in the mirror stop its second hop.

    The user `reader` has the manual's role, and `limited` may read only the ClusterVersion and the nodes.
    """
    for name in ("oc", "etcd", "kube-apiserver"):
        program(name)
    push(real_registry, "openshift/release-images", RELEASES)
    for version in VERSIONS[1:]:
        names = [name for name in openshift_4.COMPONENTS if (version, name) != ("4.18.50", "etcd")]
        parts = openshift_4.components(version, names)
        push(real_registry, "openshift/release", {f"{version}-{name}": part for name, part in parts.items()})
    objects = clusters.healthy(
        "4.16.20",
        clusters.operator("storage/odf.v4.16.9", "4.17"),
        clusters.operator("default/odf.v4.16.9", "4.17", labels={"olm.copiedFrom": "storage"}),
        openshift_4.mirror_rules(real_registry),
        clusters.signatures(*(release.digest for release in RELEASES.values())),
        clusters.make(
            kinds.API_REQUEST_COUNT,
            "things.v1beta1.example.com",
            status={
                "removedInRelease": "1.31",
                "requestCount": 1,
                "last24h": [{"byNode": [{"byUser": [{"username": TEMPLATE}]}]}],
            },
        ),
    )
    objects[0]["spec"]["clusterID"] = "0b6e8c3a"
    objects[0]["status"]["availableUpdates"] = [{"version": "4.17.55", "image": GRAPH["nodes"][1]["payload"]}]
    cluster_role, role = yaml.safe_load_all(ROLES)
    rules = [{"apiGroups": ["", "config.openshift.io"], "resources": ["clusterversions", "nodes"], "verbs": ["list"]}]
    objects += [
        cluster_role,
        role,
        {**cluster_role, "metadata": {"name": "limited"}, "rules": rules},
        binding("ClusterRole", "reader", "ocp-preflight"),
        binding("Role", "reader", "ocp-preflight", namespace="openshift-config-managed"),
        binding("ClusterRole", "limited", "limited"),
    ]
    folder = tmp_path_factory.mktemp("cluster")
    with api_server(folder) as server:
        server.folder = folder
        server.define([kind for kind in OPENSHIFT_KINDS if kind not in NOT_DEFINED])
        for document in objects:
            server.create(document)
        yield server
