"""What is being planned, and for which hosts."""

import re
from typing import Callable, Dict, List, Mapping, NamedTuple, Optional, Sequence, Set

from ...arguments import choice, is_unset
from ...caller import Variables
from ...errors import OcpError
from ..installer.run import (
    CONTROL_PLANE,
    INSTALL,
    NEW_ETCD,
    NEW_MASTERS,
    NEW_NODES,
    NODES,
    SCALE_UP,
    UPGRADE,
    WHOLE_CLUSTER,
)

# The first of these groups that has hosts says which scale-up is meant.
_SCALE_UPS = (("new_masters", NEW_MASTERS), ("new_nodes", NEW_NODES), ("new_etcd", NEW_ETCD))
_OTHER_GROUPS = ("etcd", "new_etcd", "lb", "nfs", "glusterfs", "glusterfs_registry")
# A host that is in several of these counts as a member of the first, on which the playbooks validate the most.
_VALIDATED_GROUPS = ("masters", "etcd", "lb", "nodes", "new_etcd", "nfs", "glusterfs", "glusterfs_registry")


class Scope(NamedTuple):
    kind: str
    part: str  # of an upgrade
    adds: str  # in a scale-up
    hosts: List[str]  # those that get rows
    first_master: Optional[str]  # if it may be consulted
    consulted_masters: List[str]  # those that get no rows, but that the installer looks at
    masters: Set[str]
    nodes: Set[str]
    etcd: Set[str]
    etcd_hosts: List[str]  # those that are examined for etcd alone; they get a row only when they are blocked
    has_new_hosts: bool
    others: List[str]  # the installer's hosts that are not examined
    unplanned: Dict[str, str]  # the hosts that no hop looks at, each with its group


def find_scope(
    groups: Mapping[str, Sequence[str]], allowed: Sequence[str], variables_of: Callable[[str], Variables]
) -> Scope:
    """`allowed` are the hosts inside --limit."""

    def members(*names: str) -> Dict[str, None]:
        return dict.fromkeys(host for name in names for host in groups.get(name, ()))

    inside, new = set(allowed), members("new_masters", "new_nodes")
    everyone = members("masters", "nodes", "new_masters", "new_nodes")
    if not everyone:
        raise OcpError(
            "Found no hosts in the groups masters, nodes, new_masters or new_nodes. Pass the inventory with -i."
        )
    is_upgrade = any(_is_set(variables_of(name), "ocp_upgrade_to") for name in everyone if name in inside)
    adds = "" if is_upgrade else next((what for group, what in _SCALE_UPS if members(group)), "")
    kind = UPGRADE if is_upgrade else SCALE_UP if adds else INSTALL
    part = _read_part(kind, [variables_of(name) for name in everyone if name in inside])
    masters = members("masters", "new_masters")
    candidates = [name for name in everyone if name in inside and (name in new) == (kind == SCALE_UP)]
    hosts = [name for name in candidates if part == WHOLE_CLUSTER or (name in masters) == (part == CONTROL_PLANE)]
    new_etcd = [name for name in members("new_etcd") if adds == NEW_ETCD and name in inside]
    if not hosts and not new_etcd:
        what = kind if part == WHOLE_CLUSTER else f"{kind} of the {part.replace('_', ' ')}"
        raise OcpError(f"Found no hosts to plan this {what} for. Check --limit, and that the inventory parses.")

    def is_known(name: str) -> bool:
        return name in inside or has_given_facts(variables_of(name))

    old_masters = [name for name in masters if name not in new]
    first_master = next(filter(is_known, old_masters[:1]), None)
    looked_at = old_masters if part == NODES else old_masters[:1]
    # Where the facts are given by hand, nothing says that the other hosts can be reached.
    examines_etcd = (
        kind != SCALE_UP and part != NODES and not all(has_given_facts(variables_of(name)) for name in hosts)
    )
    etcd_only = [name for name in members("etcd") if examines_etcd and name in inside and name not in everyone]
    etcd_only = [name for name in etcd_only if not has_given_facts(variables_of(name))]
    consulted_masters = [name for name in looked_at if is_known(name) and name not in hosts]
    etcd_hosts = new_etcd or etcd_only
    # A scale-up of etcd has no hop that could look at the first master.
    unplanned = inside if new_etcd else inside.difference(hosts, consulted_masters, new)
    return Scope(
        kind=kind,
        part=part,
        adds=adds,
        hosts=hosts,
        first_master=first_master,
        consulted_masters=consulted_masters,
        masters=set(masters),
        nodes=set(members("nodes", "new_nodes")),
        etcd={*members("etcd"), *new_etcd},
        etcd_hosts=etcd_hosts,
        has_new_hosts=bool(new),
        others=[name for name in members(*_OTHER_GROUPS) if name not in everyone and name not in etcd_hosts],
        unplanned={name: group for group in _VALIDATED_GROUPS[::-1] for name in members(group) if name in unplanned},
    )


def _read_part(kind: str, hosts: Sequence[Variables]) -> str:
    def part_of(variable: Variables) -> str:
        typed = variable("ocp_upgrade_part")
        word = re.sub(r"[- ]", "_", typed.strip()) if isinstance(typed, str) else typed
        return choice("ocp_upgrade_part", word, (WHOLE_CLUSTER, CONTROL_PLANE, NODES))

    parts = set(map(part_of, hosts)) or {WHOLE_CLUSTER}
    if len(parts) > 1:
        raise OcpError("ocp_upgrade_part differs from host to host. Set it once for all, as with -e.")
    if kind != UPGRADE and parts != {WHOLE_CLUSTER}:
        raise OcpError("ocp_upgrade_part is set, but ocp_upgrade_to is not. Name the release to upgrade to.")
    return parts.pop()


def consulted_hosts(scope: Scope) -> List[str]:
    """Every host whose facts the plan needs, with the first master first."""
    return list(
        dict.fromkeys(filter(None, [scope.first_master, *scope.consulted_masters, *scope.hosts, *scope.etcd_hosts]))
    )


def has_given_facts(variable: Variables) -> bool:
    try:
        return variable("ocp_available_rpms") is not None
    except OcpError:
        return True  # and its row will say what is wrong with them


def _is_set(variable: Variables, name: str) -> bool:
    try:
        return not is_unset(variable(name))
    except OcpError:
        return True  # and its row will say what is wrong with it
