"""The whole plan: its hops, what every check finds, and which of that is waived."""

from typing import Dict, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError
from ...kubernetes.cluster import Identity
from ...kubernetes.fields import excerpt
from ...net.errors import Missing
from ...registry.references import Image
from ..catalog.contents import Catalog
from ..checks import CHECKS
from ..checks.cluster import drop_repeated_causes
from ..checks.runner import run_check
from ..commands import PLAIN_OC
from ..findings import Due, Effect, Finding, Gap, Skipped, Step
from ..mirror_survey import MirrorSurvey
from ..operators.records import OperatorPlan
from ..steps.control_plane_only import PausedPool, paused_pools
from ..steps.procedure import resolving, schedule
from ..update_graph.channels import TargetTooFar
from ..update_graph.source import GraphRead
from ..upgrade import Hop, Upgrade
from .hops import find_upgrade
from .operator_survey import survey_operators
from .request import PlanRequest, Waiver
from .to_mirror import ToMirror, find_what_to_mirror

VERDICTS = ("error", "blocked", "blocked_later", "incomplete", "nodes_pending", "up_to_date", "ready")

_NEVER_CHECKED = Skipped(
    "Alerts, etcd's health, admission webhooks and whether a later hop's risks apply are never checked."
)
_WITHOUT_A_PATH = Skipped("There is no path, so the rules that depend on a hop did not run.")


class UpgradePlan(NamedTuple):
    current: Optional[str]
    target: Optional[str]
    hops: List[Hop]
    steps: List[Step]
    findings: List[Tuple[str, Finding]]  # each with the name of its check, as are gaps and skipped
    gaps: List[Tuple[str, Gap]]
    skipped: List[Tuple[str, Skipped]]
    warnings: List[str]
    cluster: Identity
    is_from_saved_objects: bool = False
    has_error: bool = False  # the cluster or the graph could not be read, or a variable is wrong
    operators: Tuple[OperatorPlan, ...] = ()  # one for each Subscription, if catalogs were requested
    paused_pools: Tuple[PausedPool, ...] = ()  # those of a Control Plane Only update
    to_mirror: ToMirror = ToMirror()
    graphs: Tuple[GraphRead, ...] = ()  # those that it was made from, as are the catalogs
    catalogs: Optional[Mapping[Image, Catalog]] = None  # None if they were not requested

    @property
    def ok(self) -> bool:
        return not any(finding.blocks for _, finding in self.findings)

    @property
    def verdict(self) -> str:
        if self.has_error:
            return "error"
        blocking = [step for step in self.steps if step.blocks]
        if blocking:
            return "blocked_later" if blocking[0].hop in [hop.version for hop in self.hops[1:]] else "blocked"
        if any(step.due is Due.GAP for step in self.steps):
            return "incomplete"
        if self.hops:
            return "ready"
        if any(step.cause and step.cause[1].effect is Effect.NODES_PENDING for step in self.steps):
            return "nodes_pending"
        return "up_to_date"

    @property
    def state(self) -> str:
        """The verdict for a reader, which is "updating" if all that the cluster needs is time to finish a hop."""
        first = next((step.due for step in self.steps if step.due not in (Due.LIVE, Due.GAP)), None)
        return "updating" if first is Due.RUNNING else self.verdict

    @property
    def can_start(self) -> bool:
        ahead = (step.due for step in self.steps if step.due not in (Due.CHANNEL, Due.PAUSE))
        return bool(self.hops) and next(ahead, None) is Due.UPDATE

    @property
    def running_hop(self) -> Optional[str]:
        """The version of an update that has been started."""
        return next((step.hop for step in self.steps if step.due is Due.RUNNING), None)

    @property
    def findings_without_steps(self) -> List[Tuple[str, Finding]]:
        """The warnings that nothing is to be done about, and what is waived."""
        causes = {step.cause for step in self.steps}
        return [each for each in self.findings if not (each in causes or each[1].blocks)]

    def lets_pass(self, hop: Hop) -> bool:
        earlier = [each.version for each in self.hops[: self.hops.index(hop)]]
        return not any(
            finding.hop in (None, hop.version)
            or (finding.hop in earlier and finding.effect is Effect.BLOCKS_LATER_HOPS_TOO and hop.is_minor_update)
            for _, finding in self.findings
            if finding.blocks
        )

    def as_result(self, oc_command: Sequence[str] = PLAIN_OC) -> Dict[str, object]:
        """What the lookup gives, and what a report stores."""
        return {
            "verdict": self.verdict,
            "can_start": self.can_start,
            "ok": self.ok,
            "cluster": dict(self.cluster._asdict()),
            "current": self.current,
            "target": self.target,
            "hops": [
                {
                    "version": hop.version,
                    "image": hop.image,
                    "channel": hop.channel,
                    "risks": [dict(risk._asdict()) for risk in hop.risks],
                    "ok": self.lets_pass(hop),
                }
                for hop in self.hops
            ],
            "steps": [step.as_result() for step in self.steps],
            "findings": [
                {
                    "check": check,
                    "hop": finding.hop,
                    "blocks": finding.blocks,
                    "subject": finding.subject,
                    "message": finding.message,
                    "fix": self._whole_fix(finding, oc_command),
                }
                for check, finding in self.findings
            ],
            "operators": [operator.as_result() for operator in self.operators],
            "paused_pools": [pool.as_result(oc_command) for pool in self.paused_pools],
            "not_checked": [{"check": check, "why": gap.why} for check, gap in self.gaps],
            "skipped": [{"check": check, "why": skipped.why} for check, skipped in self.skipped],
            "warnings": self.warnings,
        }

    def _whole_fix(self, finding: Finding, oc_command: Sequence[str]) -> str:
        """It has the caution about a requested update itself, since a ticket may show it without the others."""
        fix = f"{finding.fix} Run: {finding.command.rendered(oc_command)}" if finding.command else finding.fix
        may_start_an_update = (finding.blocks or finding.command) and finding.due is not Due.FIRST
        if may_start_an_update and any(other.due is Due.FIRST for _, other in self.findings):
            return f"First cancel the update that is requested in spec.desiredUpdate, or it may start at once. {fix}"
        return fix


def make_plan(request: PlanRequest, caller: Caller) -> UpgradePlan:
    """It raises OcpError if the graph cannot be used."""
    return _checked(find_upgrade(request, caller), request, caller)


def plan_without_a_graph(request: PlanRequest, error: OcpError, caller: Caller) -> UpgradePlan:
    """All that can be said of a cluster when make_plan has failed."""
    plan = _checked(Upgrade(request.cluster, hops=[], mirrors=MirrorSurvey(), lacks_a_graph=True), request, caller)
    finding = Finding(
        subject="graph", message=str(error), fix=_how_to_get_a_graph(error), effect=Effect.BLOCKS_THE_PLAN
    )
    steps = [*resolving("path", finding, next_hop=None), *plan.steps]
    return plan._replace(steps=steps, findings=[("path", finding), *plan.findings], has_error=True)


def _how_to_get_a_graph(error: OcpError) -> str:
    if isinstance(error, TargetTooFar):
        return "Correct ocp_upgrade_to."
    if isinstance(error, Missing):
        return "Save this channel's graph where ocp_updates_graph points, or set ocp_channel to one that is there."
    return "Make the update service reachable from the controller, or set ocp_updates_graph to a saved graph."


def unreadable_cluster(cause: str) -> UpgradePlan:
    """The plan of a cluster for which none could be made."""
    fix = "Correct what the message names, and run the playbook again."
    finding = Finding(subject="unreadable", message=cause, fix=fix, effect=Effect.BLOCKS_THE_PLAN)
    return UpgradePlan(
        current=None,
        target=None,
        hops=[],
        steps=list(resolving("cluster", finding, next_hop=None)),
        findings=[("cluster", finding)],
        gaps=[],
        skipped=[("cluster", _NEVER_CHECKED)],
        warnings=[],
        cluster=Identity(),
        has_error=True,
    )


def _checked(upgrade: Upgrade, request: PlanRequest, caller: Caller) -> UpgradePlan:
    upgrade = upgrade._replace(control_plane_only=request.control_plane_only)
    operators, catalogs = survey_operators(upgrade, request, caller)
    upgrade = upgrade._replace(operators=operators)
    results = dict.fromkeys((name, result) for name, check in CHECKS.items() for result in run_check(check, upgrade))
    order: List[Optional[str]] = [None, *(hop.version for hop in upgrade.hops)]
    findings = [(check, each) for check, each in results if isinstance(each, Finding)]
    findings = drop_repeated_causes(findings, order)
    findings = [(check, _apply_waivers(check, finding, request.waivers)) for check, finding in findings]

    def by_hop_and_severity(named: Tuple[str, Finding]) -> Tuple[int, bool]:
        _, finding = named
        return order.index(finding.hop), not finding.blocks

    findings.sort(key=by_hop_and_severity)
    skipped = [(check, each) for check, each in results if isinstance(each, Skipped)]
    gaps = []
    for check, gap in ((check, each) for check, each in results if isinstance(each, Gap)):
        if any(waiver.covers_gaps_of(check) for waiver in request.waivers):
            skipped.append((check, Skipped(f"Waived, and not checked: {gap.why}")))
        else:
            gaps.append((check, Gap(gap.why)))
    if upgrade.has_no_path:
        skipped.append(("path", _WITHOUT_A_PATH))
    return UpgradePlan(
        current=str(request.current),
        target=_end_of(upgrade, request),
        hops=upgrade.hops,
        steps=schedule(upgrade, findings, gaps),
        findings=[(check, each) for check, each in findings if each.effect is not Effect.ONLY_HAS_STEPS],
        gaps=gaps,
        skipped=[*skipped, ("cluster", _NEVER_CHECKED)],
        warnings=list(caller.warnings),
        cluster=request.cluster.identity,
        is_from_saved_objects=request.cluster.objects.are_saved,
        operators=tuple(operator.plan for operator in upgrade.operators or ()),
        paused_pools=paused_pools(upgrade),
        to_mirror=find_what_to_mirror(upgrade),
        graphs=upgrade.channels.graphs_read if upgrade.channels else (),
        catalogs=catalogs,
    )


def _end_of(upgrade: Upgrade, request: PlanRequest) -> Optional[str]:
    if upgrade.hops:
        return upgrade.hops[-1].version
    return None if upgrade.has_no_path else str(request.current)


def _apply_waivers(check: str, finding: Finding, waivers: List[Waiver]) -> Finding:
    finding = finding._replace(subject=excerpt(finding.subject))
    is_waived = any(waiver.covers(check, finding) for waiver in waivers)
    if is_waived and finding.effect is not Effect.BLOCKS_THE_PLAN:
        return finding._replace(effect=Effect.WAIVED)
    return finding
