"""The options that say where the update graph is and what a path may use, checked and converted."""

import re
from typing import FrozenSet, List, Mapping, NamedTuple, Sequence

from ...arguments import architecture, flag, is_architecture, items
from ...caller import Caller
from ...errors import OcpError, quote
from ...net.options import read_timeout, read_trust
from ...net.tls import Trust
from .graph import Graph

OPTIONS = ("graph", "arch", "accept_risks", "validate_certs", "ca_path", "timeout", "cache")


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
