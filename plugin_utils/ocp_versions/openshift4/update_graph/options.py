"""The options that say where the update graph is, what a cluster runs and which risks it accepts."""

import re
from typing import FrozenSet, List, Mapping, NamedTuple, Optional, Sequence

from ...arguments import architecture, flag, is_architecture, items
from ...caller import Caller
from ...errors import OcpError, quote
from ...inputs.version_input import read_optional, report_in
from ...kubernetes import kinds
from ...kubernetes.cluster_version import architecture_of_nodes
from ...kubernetes.objects import Objects
from ...net.options import read_timeout, read_trust
from ...net.tls import Trust
from ...registry.references import digest_in
from ...versions.version import Version
from .graph import Graph
from .planner import Waypoint

OPTIONS = ("graph", "arch", "accept_risks", "validate_certs", "ca_path", "timeout", "cache")

MISMATCH_REMEDY = (
    "Set `arch` to the cluster's architecture, which may be multi, and use a graph that was saved for it. "
    "If the cluster runs a custom release image, waive path:image."
)
ASSUMED_ARCHITECTURE = (
    "The cluster's objects do not show its architecture, so amd64 is assumed. Pass its Nodes too, or set `arch`."
)


class GraphOptions(NamedTuple):
    graph: object
    arch: str  # empty if it is not given
    accepted_risks: FrozenSet[str]
    trust: Trust
    timeout: float
    cache: bool
    playbook_dir: str

    def warnings_about_risks(self, graphs: Sequence[Graph]) -> List[str]:
        if not self.accepted_risks:
            return []  # collecting the graphs' risks would walk every edge
        known = {name for graph in graphs for name in graph.risk_names()}
        return [
            f"accept_risks has {quote(name)}, which is the name of no risk in the graph. Check its spelling."
            for name in sorted(self.accepted_risks - known)
        ]


def read_graph_options(options: Mapping[str, object], caller: Caller) -> GraphOptions:
    arch = architecture(str(options["arch"] or ""))
    if arch and not is_architecture(arch):
        raise OcpError(f"arch is {quote(options['arch'])}. Use amd64, arm64, ppc64le, s390x or multi.")
    return GraphOptions(
        graph=options["graph"],
        arch=arch,
        accepted_risks=frozenset(str(name).strip() for name in items("accept_risks", options["accept_risks"])),
        trust=read_trust(options),
        timeout=read_timeout(options["timeout"]),
        cache=flag("cache", options["cache"], True),
        playbook_dir=str(caller.variable("playbook_dir") or ""),
    )


def read_channel(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[a-z][0-9a-z.-]{0,99}", value.strip().lower()):
        raise OcpError(f"{quote(value)} is not a channel. Name one such as 'stable-4.18' or 'eus-4.18'.")
    return value.strip().lower()


class Current(NamedTuple):
    version: Version
    image: str = ""  # it is known only from a ClusterVersion
    architecture: Optional[str] = None  # None without a ClusterVersion, and empty if the objects do not show it

    def image_mismatch(self, in_graph: Waypoint) -> Optional[str]:
        """Words for it, if the graph has another image for this version. A cluster may name a mirror of the same."""
        own, listed = digest_in(self.image), digest_in(in_graph.image)
        if not own or not listed or own == listed:
            return None
        return (
            f"The cluster runs {in_graph.version} as {quote(own)}, but the graph has {quote(listed)} for that version. "
            "If the graph is for another architecture, so is the image of every hop."
        )

    def is_the_graphs(self, in_graph: Waypoint) -> bool:
        """Whether the digests prove it, and with it that the graph is for the cluster's architecture."""
        return bool(digest_in(self.image)) and digest_in(self.image) == digest_in(in_graph.image)


def read_current(given: object) -> Current:
    version = read_optional("current", given)
    if version is None or not version.precise:
        raise OcpError(f"current is {quote(given)}. Give the cluster's precise version, or its ClusterVersion.")
    report = report_in(given)
    if report and report.is_of_the_client:
        raise OcpError(
            f"current: {version} is only the version of the oc client, which reached no cluster. "
            "Check the kubeconfig, or pass the ClusterVersion."
        )
    if report and report.heading_for:
        raise OcpError(
            f"current: an update from {version} to {quote(report.heading_for)} is in progress. "
            "Wait for that update to finish."
        )
    if report is None or report.architecture is None:
        return Current(version)
    return Current(version, image=report.image, architecture=report.architecture or _architecture_among(given))


def _architecture_among(given: object) -> str:
    """The Nodes may have been passed with the ClusterVersion."""
    try:
        objects = Objects(given)
    except OcpError:  # it is a bare status, or YAML with no library to read it
        return ""
    return architecture_of_nodes(objects.of(kinds.NODE))
