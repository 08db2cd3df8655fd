"""Nodes that are behind the control plane, or will be too far behind because nothing updates them.

pools    pools that are paused or degraded
skew     nodes that a hop would leave outside the kubelet version skew
pending  nodes that are still behind, and pools that are updating
wording  what their findings share
"""

from .....kubernetes import inputs
from ...control_plane_only import paused_pools, precaution_warnings
from ...findings import CheckResults
from ...pauses import unpause
from ...runner import Check
from ...upgrade import Upgrade
from .pending import pending_nodes
from .pools import _check_pools, paused_pool_warning
from .skew import _check_skew, _check_skew_of_held_pools, _check_unusual_versions


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    pools = cluster.pools()
    # A Control Plane Only update keeps these paused until its last hop has finished.
    held = {each.name for each in paused_pools(upgrade)} if upgrade.hops else set()
    findings = list(_check_pools(pools, upgrade))
    if minor_updates:
        nodes = cluster.nodes(pools)
        of_held_pools = [node for node in nodes if node.pool and node.pool.name in held and not node.runs_rhel]
        others = [node for node in nodes if node not in of_held_pools]
        findings += _check_skew_of_held_pools(of_held_pools, minor_updates)
        findings += _check_skew(others, minor_updates, cluster.is_hosted)
        yield from _check_unusual_versions(nodes, minor_updates)
    elif not upgrade.hops and not cluster.version.is_updating:
        # One that is about a degraded pool's nodes replaces the one about the pool.
        findings = list({(each.subject, each.command): each for each in (*findings, *pending_nodes(cluster))}.values())
    yield from findings
    yield from precaution_warnings(upgrade)
    # Every paused pool is mentioned, but only once.
    suggested = [finding.command for finding in findings]
    for pool in pools:
        if pool.is_paused and unpause(pool) not in suggested:
            is_in_the_middle = upgrade.has_no_path and (upgrade.control_plane_only or bool(pool.paused_until))
            yield paused_pool_warning(pool, is_to_stay_paused=pool.name in held or is_in_the_middle)


CHECK = Check(check, reads=(inputs.NODES, inputs.POOLS))
