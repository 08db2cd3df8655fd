"""Nodes and the machine config pools that they belong to, as typed values."""

import re
from typing import Dict, List, NamedTuple, Optional

from .fields import Object, condition_named, list_at, mapping_at, name_of, text_at

_REQUIRED = "operator.machineconfiguration.openshift.io/required-for-upgrade"


class MachineConfigPool(NamedTuple):
    name: str
    is_paused: bool
    is_degraded: bool
    is_required_for_upgrade: bool
    selector: Object


class Node(NamedTuple):
    name: str
    kubernetes: Optional[int]  # the kubelet's minor version, such as 29; None if it cannot be read
    runs_rhel: bool  # and not CoreOS, so that the cluster does not update it
    pool: Optional[MachineConfigPool]


def read_pools(documents: List[Object]) -> List[MachineConfigPool]:
    """In the order in which they claim a node: the masters' first, and the workers' after every custom one."""
    pools = [
        MachineConfigPool(
            name=name_of(pool),
            is_paused=text_at(pool, "spec", "paused").lower() == "true",
            is_degraded=condition_named("Degraded", list_at(pool, "status", "conditions")).status == "True",
            is_required_for_upgrade=_REQUIRED in _labels(pool) or name_of(pool) == "master",
            selector=mapping_at(pool, "spec", "nodeSelector"),
        )
        for pool in documents
    ]
    return sorted(pools, key=lambda pool: (pool.name != "master", pool.name == "worker", pool.name))


def read_node(document: Object, pools: List[MachineConfigPool]) -> Node:
    minor = re.match(r"v?1\.([0-9]{1,4})\.", text_at(document, "status", "nodeInfo", "kubeletVersion"))
    labels = _labels(document)
    # No pool updates a Windows node, whatever its labels say.
    candidates = [] if labels.get("kubernetes.io/os") == "windows" else pools
    pool = next((pool for pool in candidates if _selects(pool.selector, labels)), None)
    return Node(name_of(document), int(minor.group(1)) if minor else None, runs_rhel(document), pool)


def runs_rhel(node: Object) -> bool:
    """By the label that the machine config operator itself goes by."""
    return _labels(node).get("node.openshift.io/os_id") == "rhel"


def _labels(document: Object) -> Dict[str, object]:
    return mapping_at(document, "metadata", "labels")


def _selects(selector: Object, labels: Dict[str, object]) -> bool:
    """A pool with an empty selector has no nodes."""
    wanted, expressions = mapping_at(selector, "matchLabels"), list_at(selector, "matchExpressions")
    has_the_labels = all(key in labels and (labels[key] or "") == (value or "") for key, value in wanted.items())
    return bool(wanted or expressions) and has_the_labels and all(_holds(each, labels) for each in expressions)


def _holds(expression: Object, labels: Dict[str, object]) -> bool:
    key = text_at(expression, "key")
    is_in = key in labels and labels[key] in list_at(expression, "values")
    results = {"In": is_in, "NotIn": not is_in, "Exists": key in labels, "DoesNotExist": key not in labels}
    return results.get(text_at(expression, "operator"), False)
