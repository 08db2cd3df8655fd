"""What is being planned, and for which hosts."""

from typing import Callable, List, Mapping, NamedTuple, Optional, Sequence

from ..errors import OcpError
from ..installer.variables import Variables
from ..rules.arguments import is_unset
from .hosts import Cluster, has_given_facts, read_cluster

INSTALL, SCALE_UP, UPGRADE = "install", "scale-up", "upgrade"


class Scope(NamedTuple):
    kind: str
    cluster: Cluster
    hosts: List[str]  # those that get rows
    first_master: Optional[str]  # if it may be consulted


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
        raise OcpError(f"Found no hosts to plan this {kind} for. Check --limit, and that the inventory parses.")
    first = next(iter(cluster.masters), None)
    known = first is not None and (first in inside or has_given_facts(variables_of(first)))
    return Scope(kind, cluster, hosts, first if known and kind != UPGRADE else None)


def hosts_to_contact(scope: Scope, variables_of: Callable[[str], Variables]) -> List[str]:
    names = dict.fromkeys(filter(None, [scope.first_master, *scope.hosts]))
    return [name for name in names if not has_given_facts(variables_of(name))]


def _asks_for_upgrade(variable: Variables) -> bool:
    try:
        return not is_unset(variable("ocp_upgrade_to"))
    except OcpError:
        return True  # and its row will say what is wrong with it
