"""Nodes that are behind the control plane, or will be too far behind because nothing updates them.

pools    pools that are paused or degraded
skew     nodes that a hop would leave outside the kubelet version skew
pending  nodes that are still behind when no hop is left
wording  what their findings share
"""

from .....kubernetes import inputs
from ...control_plane_only import paused_pools, unpause
from ...findings import CheckResults
from ...runner import Check
from ...upgrade import Upgrade
from .pending import not_yet_updated
from .pools import degraded_pool_finding, findings_about_pools, held_pool_finding, paused_pool_warning
from .skew import already_behind, too_far_behind, unusual_versions


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    pools = cluster.pools()
    # A Control Plane Only update keeps these paused until its last hop has finished.
    held = {each.name for each in paused_pools(upgrade)} if upgrade.hops else set()
    findings = list(findings_about_pools(pools, upgrade))
    if minor_updates:
        nodes = cluster.nodes(pools)
        of_held_pools = [node for node in nodes if node.pool and node.pool.name in held and not node.runs_rhel]
        others = [node for node in nodes if node not in of_held_pools]
        findings += already_behind(of_held_pools, minor_updates)
        findings += too_far_behind(others, minor_updates, cluster.is_hosted)
        yield from unusual_versions(nodes, minor_updates)
    elif not upgrade.hops and not cluster.version.is_updating:
        findings += not_yet_updated(cluster)
        pending = {finding.subject for finding in findings}
        findings += [
            degraded_pool_finding(pool, upgrade) for pool in pools if pool.is_degraded and pool.name not in pending
        ]
    yield from findings
    # Every paused pool is mentioned, but only once. A pool that blocks or is updating is not to be paused yet.
    suggested = [finding.command for finding in findings]
    unsettled = {finding.subject for finding in findings if finding.blocks}
    unsettled.update(pool.name for pool in pools if pool.is_updating)
    for pool in pools:
        if unpause(pool) in suggested:
            continue
        if pool.name in held and (pool.is_paused or pool.name not in unsettled):
            yield held_pool_finding(pool, upgrade.hops)
        elif pool.is_paused:
            yield paused_pool_warning(pool, is_to_stay_paused=upgrade.control_plane_only and upgrade.has_no_path)


CHECK = Check(check, reads=(inputs.NODES, inputs.POOLS))
