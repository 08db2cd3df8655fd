"""Machine config pools that are paused or degraded."""

from typing import Iterator, List

from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool
from ...findings import Effect, Finding
from ...pauses import unpause
from ...steps import Due
from ...upgrade import Upgrade
from .wording import UNPAUSING, describe_pool


def _check_pools(pools: List[MachineConfigPool], upgrade: Upgrade) -> Iterator[Finding]:
    for pool in pools:
        if pool.is_paused and pool.is_required_for_upgrade and upgrade.next_hop:
            yield Finding(
                subject=pool.name,
                message=f"The machine config pool {excerpt(pool.name)} is paused, and no update can finish without it.",
                fix=f"Unpause it, {UNPAUSING}.",
                hop=upgrade.hops[0].version if upgrade.hops else None,
                effect=Effect.BLOCKS_LATER_HOPS_TOO if upgrade.hops else Effect.WARNS,
                due=Due.STALL,
                command=unpause(pool),
            )
        if pool.is_degraded:
            yield _degraded(pool, upgrade)


def _degraded(pool: MachineConfigPool, upgrade: Upgrade) -> Finding:
    """The cluster refuses only a minor version update over it, but one that is under way does not end."""
    fact = f"The machine config pool {excerpt(pool.name)} is degraded"
    is_under_way = upgrade.cluster.version.is_updating or pool.is_updating or (pool.outdated_nodes and not upgrade.hops)
    warning = Finding(
        subject=pool.name,
        message=f"{fact}, so an update may not finish.",
        fix="Resolve the error in its NodeDegraded or RenderDegraded condition.",
        hop=upgrade.hops[0].version if upgrade.hops else None,
        effect=Effect.WARNS,
        due=Due.STALL if is_under_way else Due.FIX,
        command=describe_pool(pool),
        reasons=("DegradedPool",),
    )
    if not upgrade.minor_updates:
        return warning
    message = f"{fact}, which blocks a minor version update."
    return warning._replace(message=message, hop=upgrade.minor_updates[0].version, effect=Effect.BLOCKS)


def paused_pool_warning(pool: MachineConfigPool, is_to_stay_paused: bool) -> Finding:
    """During a Control Plane Only update, a command to unpause the pool would be a trap."""
    message = (
        f"The machine config pool {excerpt(pool.name)} is paused, so its nodes are not updated with the control plane."
    )
    if is_to_stay_paused:
        fix = "Leave it paused until the last hop of the Control Plane Only update has finished."
        return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS)
    fix = f"When its nodes should be updated, unpause it, {UNPAUSING}."
    return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS, command=unpause(pool))
