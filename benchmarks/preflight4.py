"""Plans for OpenShift 4: against crane, for a fleet, for a large cluster, and gathering against a single `oc get`."""

import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, List

from devtools import clusters, openshift_4
from devtools.api_server import OPENSHIFT_KINDS, api_server
from devtools.clusters import Object
from devtools.playbooks import ROOT
from devtools.registry import Registry
from ocp_versions.kubernetes import inputs
from ocp_versions.openshift4.preflight import gather
from ocp_versions.openshift4.preflight.login import ClusterLogin

from .delay import delayed
from .timing import DELAY, Figures, best, cranes, look_up, peak_mib, ratio, requests_of, rounds, run

_COMPONENTS = [f"part-{number}" for number in range(183)]
_VERSIONS = ("4.16.20", "4.17.55", "4.18.50")


def measure() -> Figures:
    with Registry(delay=DELAY) as server, tempfile.TemporaryDirectory() as name:
        releases = {version: openshift_4.release(version, _COMPONENTS) for version in _VERSIONS}
        server.push("openshift/release-images", releases)
        parts = {
            f"{version}-{name}": part
            for version in _VERSIONS[1:]
            for name, part in openshift_4.components(version, _COMPONENTS).items()
        }
        mirror = server.push("openshift/release", parts)
        graph = openshift_4.serve(server, openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50", releases=releases))
        signatures = clusters.signatures(*(release.digest for release in releases.values()))
        objects = clusters.as_listed(clusters.healthy("4.16.20", openshift_4.mirror_rules(server.host), signatures))

        plan = partial(_expect_ready, objects, graph)
        yield "a two-hop plan with 366 components: requests", str(requests_of(server, plan))
        references = [f"{mirror}@{part.digest}" for part in parts.values()]
        yield "  speed against 16 cranes that are given the list", ratio(*rounds(partial(cranes, references), plan))
        yield from _fleet(server, Path(name), objects, graph)
        yield from _nodes(Path(name))
        yield from _gathering(Path(name))


def _expect_ready(objects: object, graph: str) -> None:
    (plan,) = look_up("ocp_upgrade_plan", ["4.18"], cluster=objects, graph=graph)
    assert plan["ok"] and not plan["not_checked"], plan


def _fleet(server: Registry, folder: Path, objects: List[Object], graph: str) -> Figures:
    (folder / "objects.json").write_text(json.dumps(objects))
    variables = f"ocp_cluster_file={folder}/objects.json ocp_updates_graph={graph} ocp_upgrade_to=v4.18"
    playbook, requests = ROOT / "playbooks/preflight4.yml", []
    for count in (100, 1):
        (folder / "hosts").write_text(f"cluster-[1:{count}] {variables}")
        requests.append(requests_of(server, partial(run, playbook, folder / "hosts")))
    yield "100 clusters that share a mirror and a graph: requests", f"{requests[0]} (one: {requests[1]})"


def _nodes(folder: Path) -> Figures:
    """As JSON text. Each node lists 50 images, as a real one does."""
    (folder / "graph.json").write_text(json.dumps(openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50")))
    images: Any = [
        {"names": [f"quay.example.com/art-dev@sha256:{number:064}"], "sizeBytes": 10**9} for number in range(50)
    ]
    plans = []
    for count in (2000, 200):
        objects = clusters.healthy("4.16.20", workers=count)
        for node in (each for each in objects if "nodeInfo" in each.get("status", ())):
            node["status"]["images"] = images
        plans.append(
            partial(_expect_ready, json.dumps(clusters.as_listed(objects), indent=4), str(folder / "graph.json"))
        )
    large, small = best(plans, (1, 10))
    yield "a plan for 2,000 nodes against 200: time", f"{large / small:.1f}x ({large:.2f} s against {small:.3f} s)"
    large, small = map(peak_mib, plans)
    yield "  peak memory", f"{large / small:.1f}x ({large:.0f} MiB against {small:.1f} MiB)"


def _gathering(folder: Path) -> Figures:
    with api_server(folder) as server, delayed(server.port, DELAY) as port:
        server.define(OPENSHIFT_KINDS)
        for document in clusters.healthy("4.16.20", clusters.operator("a/b", "4.17")):
            server.create(document)
        config = str(server.kubeconfig(folder / "kubeconfig", "admin", port))
        resources = ",".join(dict.fromkeys(each.kind.resource for each in inputs.GATHERED if not each.groups))
        login, variables = ClusterLogin(program="oc", kubeconfig=config, context=""), {"ocp_oc": "oc"}.get
        env = {**os.environ, "HOME": str(folder)}  # for oc's cache

        def ours() -> None:
            printed = subprocess.check_output(gather.command(login, variables), shell=True, env=env, text=True)
            assert gather.read_gathered({"stdout": printed}, variables)

        single = partial(
            subprocess.check_output, ["oc", "--kubeconfig", config, "get", resources, "-A", "-o", "json"], env=env
        )
        single()
        yield "gathering one cluster against a single oc get of the same kinds", ratio(*rounds(ours, single))
