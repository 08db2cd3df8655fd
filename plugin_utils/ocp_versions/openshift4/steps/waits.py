"""The `oc wait` commands. Each names a state that the cluster cannot be in before it has got there.

A JSONPath with `==` needs oc 4.16. Before that, oc splits the option at every equals sign.
"""

from typing import List, Sequence

from ...kubernetes import kinds
from ...kubernetes.kinds import Kind
from ...kubernetes.nodes import MachineConfigPool, Node
from ..commands import Command, oc, safe_name

_CLUSTER_VERSION = "clusterversion/version"
# The limits are in minutes, and are far above the usual times.
_TO_REACT, _FOR_THE_CONTROL_PLANE, _FOR_A_POOL, _FOR_A_NODE, _FOR_AN_OPERATOR = 15, 240, 30, 20, 60


def for_any_offer() -> Command:
    """A cluster that offers nothing has null here, on which a filter fails at once."""
    return _wait([_CLUSTER_VERSION], "jsonpath={.status.availableUpdates[0].version}", _TO_REACT)


def for_the_offer(version: str, is_conditional: bool) -> Command:
    updates, field = ("conditionalUpdates", "release.version") if is_conditional else ("availableUpdates", "version")
    path = f'.status.{updates}[?(@.{field}=="{version}")].{field}'
    return _wait([_CLUSTER_VERSION], _value_at(path, version), _TO_REACT)


def for_the_update_to_begin(version: str) -> Command:
    return _wait([_CLUSTER_VERSION], _value_at(".status.desired.version", version), _TO_REACT)


def for_the_update(version: str) -> Command:
    """Until the update has begun, the newest entry of the history is the previous hop's, which is Completed."""
    path = f'.status.history[?(@.version=="{version}")].state'
    return _wait([_CLUSTER_VERSION], _value_at(path, "Completed"), _FOR_THE_CONTROL_PLANE)


def for_the_running_update() -> Command:
    """The history may have its version twice, as during a migration to the multi-architecture release."""
    return _wait([_CLUSTER_VERSION], _value_at(".status.history[0].state", "Completed"), _FOR_THE_CONTROL_PLANE)


def for_the_end_of_progress() -> Command:
    return _wait([_CLUSTER_VERSION], "condition=Progressing=False", _TO_REACT)


def for_a_later_change_of(pool: MachineConfigPool, node_count: int) -> Command:
    """All pools get a release's configuration at once, long before the control plane's pool has applied its own."""
    return _wait([_name_of(pool)], "condition=Updated", _time_for(node_count))


def for_the_pool(pool: MachineConfigPool, nodes: Sequence[Node], behind: Sequence[Node]) -> Command:
    """`nodes` are the cluster's. A pool that has not noticed a change yet still reports Updated."""
    node_count = sum(node.pool is pool for node in nodes)
    kubelets = [node.kubelet_version for node in nodes if node.is_control_plane and node.kubelet and node not in behind]
    if pool.reports_updated and pool.new_configuration:
        goal = _value_at(".status.configuration.name", pool.new_configuration)
        return _wait([_name_of(pool)], goal, _time_for(node_count))
    if pool.reports_updated and behind and kubelets:
        names = [f"node/{safe_name(node.name)}" for node in behind]
        return _wait(names, _value_at(".status.nodeInfo.kubeletVersion", kubelets[0]), _time_for(node_count))
    return for_a_later_change_of(pool, node_count)


def for_a_disruption_to_be_allowed(namespace: str, name: str) -> Command:
    return _wait(_in_namespace(kinds.DISRUPTION_BUDGET, namespace, [name]), "condition=DisruptionAllowed", _FOR_A_NODE)


def for_the_catalog(namespace: str, name: str) -> Command:
    goal = _value_at(".status.connectionState.lastObservedState", "READY")
    return _wait(_in_namespace(kinds.CATALOG_SOURCE, namespace, [name]), goal, _TO_REACT)


def for_the_install_plan(namespace: str, subscription: str, csv: str) -> Command:
    return _wait(
        _in_namespace(kinds.SUBSCRIPTION, namespace, [subscription]), _value_at(".status.currentCSV", csv), _TO_REACT
    )


def for_the_install(namespace: str, subscription: str, csv: str) -> Command:
    """oc fails at once for an object that does not exist yet, so this comes before a wait for the CSV itself."""
    goal = _value_at(".status.installedCSV", csv)
    return _wait(_in_namespace(kinds.SUBSCRIPTION, namespace, [subscription]), goal, _FOR_AN_OPERATOR)


def for_success(namespace: str, csvs: Sequence[str]) -> Command:
    return _wait(_in_namespace(kinds.CSV, namespace, csvs), _value_at(".status.phase", "Succeeded"), _FOR_AN_OPERATOR)


def for_the_removal(namespace: str, csv: str) -> Command:
    return _wait(_in_namespace(kinds.CSV, namespace, [csv]), "delete", _FOR_AN_OPERATOR)


def _in_namespace(kind: Kind, namespace: str, names: Sequence[str]) -> List[str]:
    return [kind.resource, *map(safe_name, names), "-n", safe_name(namespace)]


def _name_of(pool: MachineConfigPool) -> str:
    return f"machineconfigpool/{safe_name(pool.name)}"


def _time_for(node_count: int) -> int:
    return _FOR_A_POOL + node_count * _FOR_A_NODE


def _value_at(path: str, value: str) -> str:
    return f"jsonpath={{{path}}}={value}"


def _wait(objects: Sequence[str], goal: str, minutes: int) -> Command:
    return oc("wait", *objects, f"--for={goal}", f"--timeout={minutes}m")
