"""Nodes and the machine config pools that they belong to, as typed values."""

import re
from typing import Dict, List, NamedTuple, Optional, Tuple

from .fields import Object, condition_named, conditions_in, count_at, list_at, mapping_at, name_of, text_at
from .vendors import is_in_git

PAUSED_UNTIL = "ansible-ocp-versions/paused-until"  # the step that pauses a pool sets this annotation too

_REQUIRED = "operator.machineconfiguration.openshift.io/required-for-upgrade"
_STATE = "machineconfiguration.openshift.io/state"
_CONTROL_PLANE_LABELS = ("node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane")
# The Kubernetes of OpenShift 4.19, from which every Linux node runs CoreOS.
_FIRST_KUBERNETES_WITHOUT_RHEL = 32


class MachineConfigPool(NamedTuple):
    name: str
    is_paused: bool
    is_degraded: bool
    is_required_for_upgrade: bool
    selector: Object
    max_unavailable: str  # a number or a percentage, or empty for the default
    outdated_nodes: int  # how many do not have the pool's newest configuration
    is_updating: bool  # never while it is paused
    reports_updated: bool  # its condition Updated is True, which may be out of date
    new_configuration: str  # the rendered MachineConfig that it is to move to, if it has not yet
    paused_until: str  # the value of that annotation
    is_in_git: bool

    def unavailable_limit(self, node_count: int) -> int:
        """With this many nodes unavailable, the pool updates none. A percentage rounds down, to at least 1."""
        stated = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?(%?)", self.max_unavailable)
        if not stated:
            return 1
        number, is_percentage = int(stated.group(1)), bool(stated.group(2))
        if is_percentage:
            number = number * node_count // 100
        return max(number, 1)


class Node(NamedTuple):
    name: str
    kubelet: Optional[Tuple[int, int]]  # its minor and patch versions, such as (29, 8); None if they cannot be read
    kubelet_version: str  # as the node spells it
    runs_rhel: bool  # and not CoreOS, so that the cluster does not update it
    is_control_plane: bool
    problems: Tuple[str, ...]  # why the machine config operator counts it as unavailable, such as NotReady
    state: str  # what the machine config operator says of its own work on it, such as Working or Done
    pool: Optional[MachineConfigPool]

    @property
    def kubernetes(self) -> Optional[int]:
        """The kubelet's minor version."""
        return self.kubelet[0] if self.kubelet else None

    @property
    def is_updating(self) -> bool:
        """The machine config operator cordons and reboots it for that."""
        return self.state == "Working"


def read_pools(documents: List[Object]) -> List[MachineConfigPool]:
    """In the order in which they claim a node: the masters' first, and the workers' after every custom one."""
    return sorted(
        map(_read_pool, documents), key=lambda pool: (pool.name != "master", pool.name == "worker", pool.name)
    )


def read_node(document: Object, pools: List[MachineConfigPool]) -> Node:
    labels = _labels(document)
    # No pool updates a Windows node, whatever its labels say.
    candidates = [] if labels.get("kubernetes.io/os") == "windows" else pools
    return Node(
        name=name_of(document),
        kubelet=_kubelet(document),
        kubelet_version=text_at(document, "status", "nodeInfo", "kubeletVersion"),
        runs_rhel=runs_rhel(document),
        is_control_plane=any(label in labels for label in _CONTROL_PLANE_LABELS),
        problems=_problems(document),
        state=text_at(document, "metadata", "annotations", _STATE),
        pool=next((pool for pool in candidates if _selects(pool.selector, labels)), None),
    )


def runs_rhel(node: Object) -> bool:
    """From 4.19 CoreOS has the label os_id=rhel too, so the label alone does not tell."""
    if _labels(node).get("node.openshift.io/os_id") != "rhel":
        return False
    os_image, kubelet = text_at(node, "status", "nodeInfo", "osImage"), _kubelet(node)
    if os_image:
        return "CoreOS" not in os_image
    return kubelet is not None and kubelet[0] < _FIRST_KUBERNETES_WITHOUT_RHEL


def _read_pool(pool: Object) -> MachineConfigPool:
    status, is_paused = pool.get("status"), text_at(pool, "spec", "paused").lower() == "true"
    return MachineConfigPool(
        name=name_of(pool),
        is_paused=is_paused,
        is_degraded=condition_named("Degraded", list_at(status, "conditions")).status == "True",
        is_required_for_upgrade=_REQUIRED in _labels(pool) or name_of(pool) == "master",
        selector=mapping_at(pool, "spec", "nodeSelector"),
        max_unavailable=text_at(pool, "spec", "maxUnavailable"),
        outdated_nodes=_outdated_nodes(status),
        is_updating=not is_paused and _has_changes_to_apply(pool),
        reports_updated=condition_named("Updated", list_at(status, "conditions")).status == "True",
        new_configuration=_new_configuration(pool),
        paused_until=text_at(pool, "metadata", "annotations", PAUSED_UNTIL),
        is_in_git=is_in_git(pool),
    )


def _has_changes_to_apply(pool: Object) -> bool:
    """A pool also reports Updating for a node that is merely cordoned or down (pkg/controller/node/status.go)."""
    status = pool.get("status")
    if _outdated_nodes(status):
        return True
    if count_at(status, "unavailableMachineCount"):
        return False
    return bool(_new_configuration(pool)) or condition_named("Updating", list_at(status, "conditions")).status == "True"


def _new_configuration(pool: Object) -> str:
    wanted, applied = (text_at(pool, part, "configuration", "name") for part in ("spec", "status"))
    return wanted if applied not in ("", wanted) else ""


def _outdated_nodes(status: object) -> int:
    total, updated = count_at(status, "machineCount"), count_at(status, "updatedMachineCount")
    return 0 if total is None or updated is None else max(total - updated, 0)


def _kubelet(node: Object) -> Optional[Tuple[int, int]]:
    version = re.match(r"v?1\.([0-9]{1,4})\.([0-9]{0,4})", text_at(node, "status", "nodeInfo", "kubeletVersion"))
    return (int(version.group(1)), int(version.group(2) or 0)) if version else None


def _problems(node: Object) -> Tuple[str, ...]:
    """As machine-config-operator's checkNodeReady: Unknown counts against a node, and a missing condition does not."""
    states = {name: each.status for name, each in conditions_in(list_at(node, "status", "conditions")).items()}
    has_problem = {
        "NotReady": states.get("Ready", "True") != "True",
        "DiskPressure": states.get("DiskPressure", "False") != "False",
        "NetworkUnavailable": states.get("NetworkUnavailable", "False") != "False",
        "SchedulingDisabled": text_at(node, "spec", "unschedulable").lower() == "true",
    }
    # A node that has stopped reporting has every condition Unknown, and NotReady says it all.
    if states.get("Ready") == "Unknown":
        has_problem.update(DiskPressure=False, NetworkUnavailable=False)
    return tuple(problem for problem, is_present in has_problem.items() if is_present)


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
