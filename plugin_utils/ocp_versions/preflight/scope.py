"""What is being planned, and for which hosts."""

from typing import Callable, Dict, List, Mapping, NamedTuple, Optional, Sequence, Set

from ..caller import Variables
from ..errors import OcpError
from ..installer.run import INSTALL, SCALE_UP, UPGRADE
from ..rules.arguments import is_unset

_OTHER_GROUPS = ("etcd", "new_etcd", "lb", "nfs", "glusterfs", "glusterfs_registry")


class Scope(NamedTuple):
    kind: str
    hosts: List[str]  # those that get rows
    first_master: Optional[str]  # if it may be consulted
    masters: Set[str]
    etcd: Set[str]
    has_new_hosts: bool
    others: List[str]  # the installer's hosts that are neither masters nor nodes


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
    kind = UPGRADE if is_upgrade else SCALE_UP if new else INSTALL
    hosts = [name for name in everyone if name in inside and (name in new) == (kind == SCALE_UP)]
    if not hosts:
        raise OcpError(f"Found no hosts to plan this {kind} for. Check --limit, and that the inventory parses.")
    first = next((name for name in members("masters") if name not in new), None)
    is_known = first is not None and (first in inside or has_given_facts(variables_of(first)))
    others = [name for name in members(*_OTHER_GROUPS) if name not in everyone]
    masters, etcd = set(members("masters", "new_masters")), set(members("etcd"))
    return Scope(kind, hosts, first if is_known else None, masters, etcd, bool(new), others)


def consulted_hosts(scope: Scope) -> List[str]:
    return list(dict.fromkeys(filter(None, [scope.first_master, *scope.hosts])))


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
