"""The whole plan: which hosts take which hops, what each gets, and the settings to paste."""

from typing import Callable, Dict, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ..arguments import flag, is_unset
from ..errors import OcpError
from ..hops import upgrade_path
from ..inventory import Variables
from ..reading import read, read_optional
from ..releases import Numbers
from ..version import Version
from .advice import stage_warnings, unused_hop_pins
from .catalog import Catalog
from .hosts import Cluster, Host, Peers, group_peers, has_given_facts, read_cluster, read_host
from .pins import HOPS, Pins, find_pins
from .stage import Leg, Row, decide_stage

INSTALL, SCALE_UP, UPGRADE = "install", "scale-up", "upgrade"


class Scope(NamedTuple):
    kind: str
    cluster: Cluster
    hosts: List[str]  # those that get rows
    first_master: Optional[str]  # if it may be consulted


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


def find_scope(
    groups: Mapping[str, Sequence[str]], allowed: Sequence[str], variables_of: Callable[[str], Variables]
) -> Scope:
    """`allowed` are the hosts inside --limit."""
    cluster, inside = read_cluster(groups), set(allowed)
    everyone = cluster.existing + cluster.new
    if not everyone:
        raise OcpError(
            "Found no hosts in the groups masters, nodes, new_masters or new_nodes. Pass the inventory with -i."
        )
    if any(_asks_for_upgrade(variables_of(name)) for name in everyone if name in inside):
        kind, names = UPGRADE, cluster.existing
    else:
        kind, names = (SCALE_UP, cluster.new) if cluster.new else (INSTALL, cluster.existing)
    hosts = [name for name in names if name in inside]
    if not hosts:
        raise OcpError(f"Found no hosts of this {kind} inside --limit. Widen the limit.")
    first = next(iter(cluster.masters), None)
    known = first is not None and (first in inside or has_given_facts(variables_of(first)))
    return Scope(kind, cluster, hosts, first if known and kind != UPGRADE else None)


def hosts_to_contact(scope: Scope, variables_of: Callable[[str], Variables]) -> List[str]:
    names = dict.fromkeys(filter(None, [scope.first_master, *scope.hosts]))
    return [name for name in names if not has_given_facts(variables_of(name))]


def make_plan(scope: Scope, variables_of: Callable[[str], Variables], catalog: Catalog) -> Plan:
    running, entries, warnings = _first_master(scope, variables_of)
    stages: Dict[Tuple[Numbers, Numbers], List[Leg]] = {}
    for peers in group_peers(scope.cluster, {name: variables_of(name) for name in scope.hosts}):
        try:
            for leg in _legs(scope.kind, read_host(peers), running):
                stages.setdefault((leg.hop or (), leg.target.release if leg.target else ()), []).append(leg)
        except OcpError as error:
            entries.append(_blocked(peers, error))

    decided = [(legs, decide_stage(legs, catalog, {})) for _, legs in sorted(stages.items())]
    pins = _find_all_pins(decided, catalog)
    settings = _merged(pins)
    needed: List[Optional[Pins]] = []
    passes = not entries
    for (legs, rows), found in zip(decided, pins):
        retried = decide_stage(legs, catalog, settings)
        passes = passes and all(row.decision for row in retried)
        helped = [not row.decision and bool(again.decision) for row, again in zip(rows, retried)]
        needed.append(found if any(helped) else None)
        remedy = _remedy(found, pins[-1], legs, rows, catalog) if any(helped) else ""
        entries += [
            Entry(leg.host.peers.names, row, remedy if fixed else "") for leg, row, fixed in zip(legs, rows, helped)
        ]
        warnings += stage_warnings(legs, rows, catalog, running if scope.kind == SCALE_UP else None)
    warnings += unused_hop_pins([leg for legs, _ in decided for leg in legs])
    if scope.kind == UPGRADE and scope.cluster.new:
        warnings.append("new_masters and new_nodes are left out, since an upgrade does not touch them.")
    # While something is beyond the help of a pin, settings are worth pasting only if they unblock the rest.
    shown = settings if passes or any(needed) else {}
    return Plan(
        scope.kind,
        entries,
        {name: value for name, value in shown.items() if value or any(needed)},
        list(dict.fromkeys(warnings)),
    )


def _asks_for_upgrade(variable: Variables) -> bool:
    try:
        return not is_unset(variable("ocp_upgrade_to"))
    except OcpError:
        return True  # and its row will say what is wrong with it


def _first_master(
    scope: Scope, variables_of: Callable[[str], Variables]
) -> Tuple[Optional[Version], List[Entry], List[str]]:
    """What the cluster runs, and the blocked row and the warning that not knowing it may bring."""
    running, entries = None, []
    if scope.first_master:
        (peers,) = group_peers(scope.cluster, {scope.first_master: variables_of(scope.first_master)})
        try:
            running = read_host(peers).installed
        except OcpError as error:
            entries = [_blocked(peers, error)] if scope.kind == SCALE_UP else []
    unknown = "What the first master runs is unknown, so new hosts are planned as for an install."
    return running, entries, [unknown] if scope.kind == SCALE_UP and running is None else []


def _legs(kind: str, host: Host, running: Optional[Version]) -> List[Leg]:
    variable = host.peers.variable
    if kind != UPGRADE:
        protect = flag("openshift_protect_installed_version", variable("openshift_protect_installed_version"), True)
        return [Leg(host, running if protect else None)]
    target = _target(variable)
    if host.installed is None:
        raise OcpError("No installed version was found, so there is no path to plan. Give it as ocp_installed_version.")
    return [
        Leg(host, host.installed, hop, target) for hop in upgrade_path(host.installed, target, not host.peers.master)
    ]


def _target(variable: Variables) -> Version:
    value = variable("ocp_upgrade_to")
    if is_unset(value):
        raise OcpError("ocp_upgrade_to is set for other hosts only. Set it for all, as with -e.")
    return read_optional("ocp_upgrade_to", value) or read(value)


def _blocked(peers: Peers, error: OcpError) -> Entry:
    """For a host whose hops are unknown: its row stands at the release that was asked for."""
    hop = None
    for name in ("openshift_release", "ocp_upgrade_to"):
        try:
            hop = read(peers.variable(name)).release
        except OcpError:
            continue
    return Entry(peers.names, Row(hop, False, str(error)))


def _find_all_pins(decided: List[Tuple[List[Leg], List[Row]]], catalog: Catalog) -> List[Optional[Pins]]:
    """The last hop goes first: a wrong pin for it blocks every hop, and so does an unreadable ocp_hop_versions."""
    if not decided:
        return []
    *middle, (legs, rows) = decided
    unpinned: Dict[str, object] = {HOPS: []}
    last = find_pins(legs, rows, catalog, {})
    if last is None:
        last = find_pins(legs, rows, catalog, unpinned)
        last = last and last._replace(settings={**unpinned, **last.settings})
    fixed = last.settings if last else {}
    return [*(find_pins(legs, decide_stage(legs, catalog, fixed), catalog, fixed) for legs, _ in middle), last]


def _merged(pins: List[Optional[Pins]]) -> Dict[str, object]:
    settings: Dict[str, object] = {}
    hop_pins: List[object] = []
    for found in filter(None, pins):
        settings.update(found.settings)
        entry = found.settings.get(HOPS)
        if isinstance(entry, list):
            hop_pins += entry
            settings[HOPS] = hop_pins
    return settings


def _remedy(own: Optional[Pins], last: Optional[Pins], legs: List[Leg], rows: List[Row], catalog: Catalog) -> str:
    """A middle hop may need only the last hop's pins, only its own, or both."""
    passing = sum(bool(row.decision) for row in rows)
    by_last = last and sum(bool(row.decision) for row in decide_stage(legs, catalog, last.settings)) > passing
    pins = last if by_last else own
    if pins is None:
        return "paste the settings"
    return (
        "set "
        + " and ".join(setting_line(name, value) for name, value in sorted(pins.settings.items()))
        + f", {pins.why}"
    )


def setting_line(name: str, value: object) -> str:
    """As an INI inventory takes it."""
    return f"{name}={value}"
