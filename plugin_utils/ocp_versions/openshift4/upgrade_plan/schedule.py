"""All that is left to do, in order. It is worked out from the cluster's present state, and nothing is remembered."""

from typing import Dict, Iterable, Iterator, List, Optional, Sequence, Tuple

from ..findings import NOT_CHECKED, Action, Due, Effect, Finding, Gap, Step, manual_step
from ..upgrade import Upgrade
from .managed import where_updates_are_requested
from .pauses import pause_health_checks
from .procedure import Procedure
from .requested_update import is_requested

_FROM_THE_LIVE_CLUSTER = "Plan again from the live cluster, which may have changed since these objects were saved"


def schedule(upgrade: Upgrade, findings: Sequence[Tuple[str, Finding]], gaps: Sequence[Tuple[str, Gap]]) -> List[Step]:
    hop = upgrade.next_hop
    procedure = Procedure(upgrade, [each.subject for check, each in findings if check == "kubelets" and each.blocks])
    steps = [step for check, finding in findings for step in resolving(check, finding, hop)]
    steps += [_closing(check, gap, hop) for check, gap in gaps]
    steps = _sort_steps([*steps, *procedure.steps()], upgrade)
    if _is_about_to_begin(upgrade, steps):
        steps = [*procedure.finishing(upgrade.hops[0], Due.RUNNING), *(step for step in steps if step.hop != hop)]
    if not where_updates_are_requested(upgrade.cluster):
        steps += list(pause_health_checks(upgrade.cluster, steps, hop))
    if steps and upgrade.cluster.objects.are_saved:
        steps.append(Step(hop, Due.LIVE, Action.MANUAL, _FROM_THE_LIVE_CLUSTER))
    return _sort_steps(steps, upgrade)


def resolving(check: str, finding: Finding, next_hop: Optional[str]) -> Iterator[Step]:
    """A requested update is dealt with even if it is waived, since any other step could start it."""
    if finding.effect is Effect.WAIVED and finding.due is not Due.FIRST:
        return
    is_a_mere_warning = finding.effect is Effect.WARNS and finding.due not in (Due.FIRST, Due.STALL)
    by_default = () if is_a_mere_warning else (manual_step(finding, finding.hop or next_hop),)
    yield from (step._replace(cause=(check, finding)) for step in finding.remedy or by_default)


def _closing(check: str, gap: Gap, hop: Optional[str]) -> Step:
    summary = f"{gap.why} Let the {check} check run, or go on without it with the waiver {check}:{NOT_CHECKED}."
    return Step(hop, Due.GAP, Action.MANUAL, summary)


def _is_about_to_begin(upgrade: Upgrade, steps: Sequence[Step]) -> bool:
    """The next hop is requested, and nothing is to be done before it. The cluster takes a minute to accept it."""
    if not upgrade.hops or not is_requested(upgrade.hops[0], upgrade.cluster.version):
        return False
    earlier = [step for step in steps if step.hop == upgrade.next_hop and step.due < Due.CHANNEL]
    return not any(step.blocks or (step.action is not Action.WAIT and step.due is not Due.FIRST) for step in earlier)


def _sort_steps(steps: Iterable[Step], upgrade: Upgrade) -> List[Step]:
    """Steps of equal rank keep their order. One that resolves several findings stands once, with the first."""
    hops = [upgrade.next_hop, *(hop.version for hop in upgrade.hops), None]
    distinct: Dict[Step, Step] = {}
    for step in sorted(steps, key=lambda step: (hops.index(step.hop), step.due, step.rank)):
        distinct.setdefault(step._replace(cause=None, rank=0), step)
    return list(distinct.values())
