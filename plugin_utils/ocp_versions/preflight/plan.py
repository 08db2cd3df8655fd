"""The whole plan: which hosts take which hops, and what each gets."""

from typing import Callable, Dict, List, NamedTuple, Optional, Tuple

from ..errors import OcpError
from ..installer.variables import Variables
from ..rules.arguments import flag
from ..rules.hops import upgrade_path
from ..rules.releases import Numbers
from ..rules.version import Version
from ..rules.version_input import read_target
from .catalog import Catalog
from .hosts import RELEASE, Host, Peers, group_peers, read_host
from .remedies import find_remedies
from .scope import SCALE_UP, UPGRADE, Scope
from .stage import Leg, Row, decide_stage
from .warnings import plan_warnings


class Entry(NamedTuple):
    names: List[str]
    row: Row
    remedy: str = ""


class Plan(NamedTuple):
    kind: str
    entries: List[Entry]  # in the order of the hops
    settings: Dict[str, object]
    warnings: List[str]

    @property
    def ok(self) -> bool:
        return all(entry.row.decision for entry in self.entries)


def make_plan(scope: Scope, variables_of: Callable[[str], Variables], catalog: Catalog) -> Plan:
    running, entries = _first_master(scope, variables_of)
    legs_by_hop: Dict[Tuple[Numbers, Numbers], List[Leg]] = {}
    for peers in group_peers(scope.cluster, {name: variables_of(name) for name in scope.hosts}):
        try:
            for leg in _legs(scope.kind, read_host(peers), running):
                legs_by_hop.setdefault((leg.hop or (), leg.target.release if leg.target else ()), []).append(leg)
        except OcpError as error:
            entries.append(_blocked(peers, error))

    stages = [decide_stage(legs, catalog, {}) for _, legs in sorted(legs_by_hop.items())]
    remedies = find_remedies(stages, catalog, complete=not entries)
    for stage, advice in zip(stages, remedies.advice):
        entries += [Entry(leg.host.peers.names, row, words) for leg, row, words in zip(stage.legs, stage.rows, advice)]
    return Plan(scope.kind, entries, remedies.settings, plan_warnings(scope, stages, catalog, running))


def _first_master(scope: Scope, variables_of: Callable[[str], Variables]) -> Tuple[Optional[Version], List[Entry]]:
    """What the cluster runs, and the blocked row that failing to learn it brings to a scale-up."""
    if not scope.first_master:
        return None, []
    (peers,) = group_peers(scope.cluster, {scope.first_master: variables_of(scope.first_master)})
    try:
        return read_host(peers).installed, []
    except OcpError as error:
        return None, [_blocked(peers, error)] if scope.kind == SCALE_UP else []


def _legs(kind: str, host: Host, running: Optional[Version]) -> List[Leg]:
    variable = host.peers.variable
    if kind != UPGRADE:
        protect = flag("openshift_protect_installed_version", variable("openshift_protect_installed_version"), True)
        return [Leg(host, running if protect else None)]
    target = read_target(variable("ocp_upgrade_to"), "ocp_upgrade_to")
    if target is None:
        raise OcpError("ocp_upgrade_to is set for other hosts only. Set it for all, as with -e.")
    if host.installed is None:
        raise OcpError("No installed version was found, so there is no path to plan. Give it as ocp_installed_version.")
    return [
        Leg(host, host.installed, hop, target) for hop in upgrade_path(host.installed, target, not host.peers.master)
    ]


def _blocked(peers: Peers, error: OcpError) -> Entry:
    """For a host whose hops are unknown: its row stands at the release that was asked for."""
    asked = peers.readable("ocp_upgrade_to", RELEASE)
    return Entry(peers.names, Row(asked[0].release if asked else None, False, str(error)))
