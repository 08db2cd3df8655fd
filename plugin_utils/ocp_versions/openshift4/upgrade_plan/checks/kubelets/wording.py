"""Phrases and commands that the findings about nodes and pools share."""

from typing import List

from .....errors import listing
from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool, Node
from ...commands import Command, oc, safe_name

UNPAUSING = "which drains and reboots any node that has changes waiting"


def how_to_update(is_hosted: bool) -> str:
    if is_hosted:
        return "Update their NodePools, which a hosted control plane's update leaves as they are."
    return "Wait for them to finish updating, or delete the Nodes whose machines no longer exist."


def describe_pool(pool: MachineConfigPool) -> Command:
    return oc("describe", "machineconfigpool", safe_name(pool.name))


def names_of(nodes: List[Node]) -> str:
    return excerpt(listing([node.name for node in nodes]))
