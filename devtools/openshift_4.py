"""Small update graphs and release images, and a made-up channel and mirror of them for the examples."""

import gzip
import io
import json
import tarfile
from typing import Any, Callable, Dict, Mapping, Optional, Sequence

from .clusters import Object, mirror_set
from .images import Artifact, digest_of, image, index
from .registry import Registry, Reply, Request

GRAPH_PATH = "/api/upgrades_info/v1/graph"
CHANNELS_KEY = "io.openshift.upgrades.graph.release.channels"
RELEASES, PARTS = "quay.example.com/ocp-release", "quay.example.com/art-dev"
COMPONENTS = ("cli", "etcd", "installer")


def layer(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return gzip.compress(archive.getvalue(), mtime=0)


def components(version: str, names: Sequence[str] = COMPONENTS) -> Dict[str, Artifact]:
    return {name: image(f"{name} {version}") for name in names}


def release(version: str, names: Sequence[str] = COMPONENTS, source: str = PARTS) -> Artifact:
    """`source` is the repository in which the release says that its components are."""
    return release_of(version, components(version, names), source)


def release_of(
    version: str,
    parts: Mapping[str, Artifact],
    source: str = PARTS,
    architecture: str = "amd64",
    manifests: Mapping[str, object] = {},
) -> Artifact:
    """`manifests` are further documents of the release, by their files' names."""
    tags = [
        {"name": name, "from": {"kind": "DockerImage", "name": f"{source}@{component.digest}"}}
        for name, component in parts.items()
    ]
    stream = {"kind": "ImageStream", "apiVersion": "image.openshift.io/v1", "metadata": {"name": version}}
    documents = {
        "image-references": {**stream, "spec": {"tags": tags}},
        "release-metadata": {"kind": "cincinnati-metadata-v0", "version": version},
        **manifests,
    }
    files = {"release-manifests/" + name: json.dumps(document).encode() for name, document in documents.items()}
    return image(version, {"io.openshift.release": version}, architecture, top_layer=layer(files))


def for_each_architecture(make: Callable[[str], Artifact]) -> Artifact:
    """A manifest list for amd64 and arm64, in that order."""
    return index({f"linux/{architecture}": make(architecture) for architecture in ("amd64", "arm64")})


def graph(*edges: str, releases: Optional[Mapping[str, Artifact]] = None) -> Dict[str, Any]:
    """Each edge is written 'FROM TO', or 'FROM TO RISK...' if it is conditional."""
    words = [edge.split() for edge in edges]
    versions = {version: None for each in words for version in each[:2]}
    positions = {version: position for position, version in enumerate(versions)}
    digests = {name: releases[name].digest if releases else digest_of(name.encode()) for name in versions}
    return {
        "version": 1,
        "nodes": [{"version": name, "payload": f"{RELEASES}@{digests[name]}"} for name in versions],
        "edges": [[positions[start], positions[end]] for start, end, *risks in words if not risks],
        "conditionalEdges": [
            {"edges": [{"from": start, "to": end}], "risks": list(map(risk, risks))}
            for start, end, *risks in words
            if risks
        ],
    }


def in_channels(document: Dict[str, Any], channels: Mapping[str, Sequence[str]]) -> Dict[str, Any]:
    """The same graph, in which each node lists its channels. `channels` has the versions of each."""
    nodes = []
    for node in document["nodes"]:
        names = [name for name, versions in channels.items() if node["version"] in versions]
        nodes.append({**node, "metadata": {CHANNELS_KEY: ",".join(names)}})
    return {**document, "nodes": nodes}


def risk(name: str) -> Dict[str, str]:
    return {"name": name, "url": f"https://issues.example.com/{name}", "message": f"{name} may happen."}


def serve(server: Registry, document: object) -> str:
    """Answers for every channel with this graph, beside the registry. Returns its URL."""
    body = document if isinstance(document, bytes) else json.dumps(document).encode()

    def answer(request: Request) -> Optional[Reply]:
        return Reply(200, {"Content-Type": "application/json"}, body) if request.path == GRAPH_PATH else None

    server.script = answer
    return f"http://{server.host}{GRAPH_PATH}"


def mirror_rules(host: str) -> Object:
    """As oc-mirror writes them for the mirror that `stock` fills."""
    return mirror_set({RELEASES: [f"{host}/openshift/release-images"], PARTS: [f"{host}/openshift/release"]})


def stock(server: Registry) -> str:
    """An EUS channel whose newest 4.17 has only a risky way on, and a mirror that lacks etcd of 4.17.55."""
    releases = {version: release(version) for version in ("4.16.20", "4.17.55", "4.17.56", "4.18.50")}
    server.push("openshift/release-images", {f"{version}-x86_64": each for version, each in releases.items()})
    parts = {f"{version}-x86_64-{name}": part for version in releases for name, part in components(version).items()}
    del parts["4.17.55-x86_64-etcd"]
    server.push("openshift/release", parts)
    edges = ("4.16.20 4.17.55", "4.16.20 4.17.56", "4.17.55 4.17.56", "4.17.55 4.18.50", "4.17.56 4.18.50 SlowDrain")
    return serve(server, graph(*edges, releases=releases))
