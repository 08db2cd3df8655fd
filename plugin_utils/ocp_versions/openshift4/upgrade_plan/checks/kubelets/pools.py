"""Machine config pools that are paused or degraded."""

from typing import Iterator, List

from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool
from ...control_plane_only import pause, unpause
from ...findings import Effect, Finding
from ...upgrade import Hop, Upgrade
from .wording import UNPAUSING, describe_pool


def findings_about_pools(pools: List[MachineConfigPool], upgrade: Upgrade) -> Iterator[Finding]:
    for pool in pools:
        name = excerpt(pool.name)
        if pool.is_paused and pool.is_required_for_upgrade and upgrade.hops:
            yield Finding(
                subject=pool.name,
                message=f"The machine config pool {name} is paused, and no update can finish without it.",
                fix=f"Unpause it, {UNPAUSING}.",
                hop=upgrade.hops[0].version,
                command=unpause(pool),
                effect=Effect.BLOCKS_LATER_HOPS_TOO,
            )
        if pool.is_degraded and upgrade.hops:
            yield degraded_pool_finding(pool, upgrade)


def degraded_pool_finding(pool: MachineConfigPool, upgrade: Upgrade) -> Finding:
    """The cluster refuses only a minor version update over it."""
    fact = f"The machine config pool {excerpt(pool.name)} is degraded"
    warning = Finding(
        subject=pool.name,
        message=f"{fact}, so an update may not finish.",
        fix="Resolve the error in its NodeDegraded or RenderDegraded condition.",
        hop=upgrade.hops[0].version if upgrade.hops else None,
        effect=Effect.WARNS,
        command=describe_pool(pool),
        reasons=("DegradedPool",),
    )
    if not upgrade.minor_updates:
        return warning
    message = f"{fact}, which blocks a minor version update."
    return warning._replace(message=message, hop=upgrade.minor_updates[0].version, effect=Effect.BLOCKS)


def paused_pool_warning(pool: MachineConfigPool, is_to_stay_paused: bool) -> Finding:
    """While a hop of a Control Plane Only update is running, a command to unpause the pool would be a trap."""
    message = (
        f"The machine config pool {excerpt(pool.name)} is paused, so its nodes are not updated with the control plane."
    )
    if is_to_stay_paused:
        fix = "Leave it paused until the last hop of the Control Plane Only update has finished."
        return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS)
    fix = f"When its nodes should be updated, unpause it, {UNPAUSING}."
    return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS, command=unpause(pool))


def held_pool_finding(pool: MachineConfigPool, hops: List[Hop]) -> Finding:
    name, end = excerpt(pool.name), hops[-1].version
    if pool.is_paused:
        return Finding(
            subject=pool.name,
            message=f"The machine config pool {name} is paused already, and stays so until the cluster runs {end}.",
            fix=f"If it was paused for another reason, settle that before you then unpause it, {UNPAUSING}.",
            effect=Effect.WARNS,
        )
    return Finding(
        subject=pool.name,
        message=f"The machine config pool {name} is not paused yet, so the next hop would reboot its nodes.",
        fix=f"Pause it right before that hop, and unpause it once the cluster runs {end}.",
        hop=hops[0].version,
        effect=Effect.WARNS,
        command=pause(pool),
    )
