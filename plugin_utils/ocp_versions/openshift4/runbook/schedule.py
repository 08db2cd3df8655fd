"""Where in a runbook each finding stands. A command is given only where it is to be run."""

from typing import Dict, List, NamedTuple, Optional, Tuple

from ..upgrade_plan.findings import Effect, Finding
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.steps import Due

NamedFinding = Tuple[str, Finding]

# These say that the cluster is ready for one hop, so they come last before it.
_CONSENTS = ("credentials", "acks")


class Schedule(NamedTuple):
    request: List[Finding]  # an update that is pending, which any other step may start
    to_mirror: List[NamedFinding]
    to_fix: List[Finding]  # before the window
    fixes_by_hop: Dict[Optional[str], List[Finding]]
    consents_by_hop: Dict[Optional[str], List[NamedFinding]]
    to_finish: List[Finding]  # nodes that are behind, when no hop is left
    warnings: List[NamedFinding]
    waived: List[NamedFinding]


def schedule_of(plan: UpgradePlan) -> Schedule:
    schedule = Schedule(
        request=[], to_mirror=[], to_fix=[], fixes_by_hop={}, consents_by_hop={}, to_finish=[], warnings=[], waived=[]
    )
    later_hops = [hop.version for hop in plan.hops[1:]]
    for check, finding in _without_what_other_steps_do(plan):
        if finding.due is Due.FIRST:
            schedule.request.append(finding)
        elif finding.effect is Effect.WAIVED:
            schedule.waived.append((check, finding))
        elif check in ("mirror", "signatures"):
            schedule.to_mirror.append((check, finding))
        elif check in _CONSENTS and finding.hop:
            schedule.consents_by_hop.setdefault(finding.hop, []).append((check, finding))
        elif finding.effect is Effect.NODES_PENDING:
            schedule.to_finish.append(finding)
        elif not finding.blocks:
            schedule.warnings.append((check, finding))
        elif check == "operators" or (finding.hop in later_hops and check != "catalogs"):
            schedule.fixes_by_hop.setdefault(finding.hop, []).append(finding)
        elif finding.hop in later_hops:  # what a catalog lacks may have to be mirrored, which takes time
            schedule.to_fix.append(finding._replace(message=f"For the later hop to {finding.hop}: {finding.message}"))
        else:
            schedule.to_fix.append(finding)
    return schedule


def _without_what_other_steps_do(plan: UpgradePlan) -> List[NamedFinding]:
    """The commands for operators and for the pools of a Control Plane Only update have steps of their own."""
    elsewhere = {command for operator in plan.operators for step in operator.steps for command in step.commands}
    elsewhere.update(command for operator in plan.operators for each in operator.catalogs for command in each.commands)
    elsewhere.update(pool.pause if plan.hops else pool.unpause for pool in plan.paused_pools)
    return [
        (check, finding)
        for check, finding in plan.findings
        if finding.effect is Effect.WAIVED
        or not (any(step.due is Due.INSTALL for step in finding.remedy) or finding.command in elsewhere)
    ]
