"""Made-up objects of an OpenShift 4 cluster, with only the fields that the pack reads."""

from typing import Any, Dict, Mapping, Sequence

from ocp_versions.kubernetes import kinds
from ocp_versions.kubernetes.kinds import Kind

Object = Dict[str, Any]

_RULE_FIELDS = {
    kinds.DIGEST_MIRROR_SET: "imageDigestMirrors",
    kinds.TAG_MIRROR_SET: "imageTagMirrors",
    kinds.CONTENT_SOURCE_POLICY: "repositoryDigestMirrors",
}


def api_version(kind: Kind) -> str:
    return f"{kind.group}/v1".lstrip("/")


def make(kind: Kind, name: str = "cluster", metadata: Mapping[str, object] = {}, **fields: object) -> Object:
    """A name with a slash has its namespace before it."""
    namespace, _, name = name.rpartition("/")
    place = {"namespace": namespace} if namespace else {}
    return {
        "apiVersion": api_version(kind),
        "kind": kind.name,
        "metadata": {"name": name, **place, **metadata},
        **fields,
    }


def typed_list(kind: Kind, *items: Object) -> Object:
    return {"apiVersion": api_version(kind), "kind": kind.name + "List", "items": list(items)}


def cluster_version(
    version: str, heading_for: str = "", image: str = "", spec: Mapping[str, object] = {}, **status: object
) -> Object:
    history = [{"state": "Partial", "version": heading_for}] if heading_for else []
    history.append({"state": "Completed", "version": version, "image": image})
    desired = {"version": heading_for or version}
    return make(
        kinds.CLUSTER_VERSION, "version", spec=dict(spec), status={"desired": desired, "history": history, **status}
    )


def mirror_set(mirrors: Mapping[str, Sequence[str]], kind: Kind = kinds.DIGEST_MIRROR_SET, policy: str = "") -> Object:
    """`mirrors` are by source."""
    more = {"mirrorSourcePolicy": policy} if policy else {}
    entries = [{"source": source, "mirrors": list(places), **more} for source, places in mirrors.items()]
    return make(kind, "mirrors", spec={_RULE_FIELDS[kind]: entries})
