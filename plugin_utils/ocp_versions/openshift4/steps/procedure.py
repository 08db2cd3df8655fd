"""All that is left to do, in order: the steps that resolve findings, and those that every update has.

They are worked out from the cluster's present state, and nothing is remembered.
"""

from typing import Dict, Iterable, Iterator, List, Optional, Sequence, Tuple

from ...kubernetes import inputs
from ...kubernetes.fields import Condition, excerpt
from ...kubernetes.nodes import MachineConfigPool
from ..commands import Command, oc
from ..findings import NOT_CHECKED, Action, Due, Effect, Finding, Gap, Step, change, manual_step, wait
from ..upgrade import Hop, Upgrade
from . import waits
from .control_plane_only import paused_pools
from .pauses import HEALTH_CHECK_PAUSE, UPDATE_RHEL_NODES, pause_health_checks, pausing, unpausing, was_paused_by_a_step
from .update_requests import is_managed_by_red_hat, is_requested, where_updates_are_requested

_FROM_THE_LIVE_CLUSTER = "Plan again from the live cluster, which may have changed since these objects were saved"

# Setting a channel that has the cluster's version ends these reasons of RetrievedUpdates=False.
_OF_THE_CHANNEL = ("NoChannel", "VersionNotFound")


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


class Procedure:
    def __init__(self, upgrade: Upgrade, to_catch_up: List[str]) -> None:
        """`to_catch_up` names the pools that a fix unpauses before the first hop."""
        self._upgrade, self._cluster, self._version = upgrade, upgrade.cluster, upgrade.cluster.version
        self._pools = upgrade.cluster.pools()
        self._nodes = upgrade.cluster.nodes(self._pools)
        held = {each.name for each in paused_pools(upgrade)} if upgrade.minor_updates else set()
        self._to_pause = [
            pool for pool in self._pools if pool.name in held and (not pool.is_paused or pool.name in to_catch_up)
        ]
        self._paused = [
            pool
            for pool in self._pools
            if pool in self._to_pause or (pool.is_paused and not pool.is_required_for_upgrade)
        ]
        self._retrieved = self._version.conditions.get("RetrievedUpdates", Condition())

    def steps(self) -> Iterator[Step]:
        hops = self._upgrade.hops
        if self._version.is_updating:
            yield from self._waiting_for_pools(self._upgrade.next_hop, Due.SETTLE)
        for pool in self._to_pause:
            yield pausing(pool, hops[0].version, until=hops[-1].enters)
        for before, hop in zip([None, *hops], hops):
            if not where_updates_are_requested(self._cluster):
                yield from self._choosing_the_channel(hop, before)
            yield self._start(hop)
            yield from self.finishing(hop, Due.UPDATE)
        if not self._upgrade.has_no_path:
            yield from self._closing_steps()

    def finishing(self, hop: Hop, due: Due) -> Iterator[Step]:
        """The first wait is short, so that a request which the cluster refuses shows soon."""
        yield wait(hop.version, due, "the update to begin", waits.for_the_update_to_begin(hop.version))
        yield wait(hop.version, due, "the control plane", waits.for_the_update(hop.version))
        yield from self._waiting_for_pools(hop.version, due)

    def _waiting_for_pools(self, hop: Optional[str], due: Due) -> Iterator[Step]:
        """The ClusterVersion itself waits for those that an update requires."""
        for pool in self._pools:
            if self._size_of(pool) and pool not in self._paused and not pool.is_required_for_upgrade:
                command = waits.for_a_later_change_of(pool, self._size_of(pool))
                has_rhel = any(node.runs_rhel and node.pool is pool for node in self._nodes)
                note = "Run openshift-ansible's upgrade.yml on any RHEL node that stays NotReady." if has_rhel else ""
                yield wait(hop, due, f"the machine config pool {excerpt(pool.name)}", command)._replace(note=note)

    def _closing_steps(self) -> Iterator[Step]:
        """With no hop left, the kubelets check has the steps for the nodes that are behind."""
        hops = self._upgrade.hops
        end = hops[-1].enters if hops else self._cluster.release
        rhel = [node for node in self._nodes if node.runs_rhel] if self._upgrade.minor_updates else []
        for pool in self._paused:
            has_rhel = any(node.pool is pool for node in rhel)
            is_own = pool in self._to_pause or was_paused_by_a_step(pool, self._nodes, end)
            steps = unpausing(pool, is_own, waits.for_a_later_change_of(pool, self._size_of(pool)), has_rhel)
            if hops and self._size_of(pool):
                yield from steps
            elif is_own:
                yield steps[0]
        if hops and self._cluster.is_hosted:
            yield Step(None, Due.LAST, Action.MANUAL, f"Update each NodePool to {hops[-1].version}")
        if any(node.pool not in self._paused for node in rhel):
            yield Step(None, Due.LAST, Action.MANUAL, UPDATE_RHEL_NODES)

    def _choosing_the_channel(self, hop: Hop, before: Optional[Hop]) -> Iterator[Step]:
        """A cluster with no update service may have had its channel cleared, to end the alert CannotRetrieveUpdates."""
        is_set = hop.channel == (before.channel if before else self._version.channel)
        if not is_set and (self._has_update_service or self._version.channel):
            command = oc("adm", "upgrade", "channel", hop.channel)
            in_git = f"spec.channel: {hop.channel}" if self._version.is_in_git else ""
            yield change(hop.version, Due.CHANNEL, f"Set the channel to {hop.channel}", command, in_git)
        offered = self._version.offered
        if before or not self._has_update_service or offered is None or hop.version in offered:
            return
        if self._retrieved.status == "False" and self._retrieved.reason not in _OF_THE_CHANNEL:
            summary = (
                f"The cluster has RetrievedUpdates=False ({excerpt(self._retrieved.message)}). "
                "Let it reach its update service. If it is disconnected (air-gapped) and has none, remove "
                "spec.upstream and set disconnected (in preflight4.yml, ocp_disconnected) to true."
            )
            yield Step(hop.version, Due.FIX, Action.MANUAL, summary, oc("adm", "upgrade"))
        elif is_set:
            what, command = self._offers(hop)[-1 if self._version.has_available_updates else 0]
            yield wait(hop.version, Due.OFFER, what, command)

    def _offers(self, hop: Hop) -> List[Tuple[str, Command]]:
        """What to wait for in turn, after a change of channel."""
        is_conditional = self._has_accepted_risks(hop)
        listed = (f"the cluster to offer {hop.version}", waits.for_the_offer(hop.version, is_conditional))
        return [listed] if is_conditional else [("the cluster to offer any update", waits.for_any_offer()), listed]

    def _start(self, hop: Hop) -> Step:
        summary, notes = f"Start the update to {hop.version}", []
        if self._has_accepted_risks(hop):
            risks = " ".join(excerpt(f"{risk.name}: {risk.message} {risk.url}") for risk in hop.risks)
            notes.append(f"This accepts known risks. {risks}")
        if self._cluster.topology == "SingleReplica":
            notes.append("While the node reboots, oc gets no answer. Repeat a wait that fails for that.")
        where = where_updates_are_requested(self._cluster)
        if where:
            if not is_managed_by_red_hat(self._cluster):
                notes.append(
                    "First, the management cluster and its multicluster engine Operator must support that version. "
                    f"Set spec.channel of the HostedCluster to {hop.channel}, and spec.release.image to {hop.image}. "
                    "Do not annotate it with hypershift.openshift.io/force-upgrade-to."
                )
            return Step(hop.version, Due.UPDATE, Action.MANUAL, f"{summary} {where}", note=" ".join(notes))
        if self._cluster.objects.missing(inputs.MACHINE_HEALTH_CHECKS):
            summary += f". MachineHealthChecks were not read, so annotate any with {HEALTH_CHECK_PAUSE} while it runs"
        if self._has_update_service:
            risk = ["--allow-not-recommended"] if self._has_accepted_risks(hop) else []
            command = oc("adm", "upgrade", "--to", hop.version, *risk)
            setting, offers = f"version: {hop.version}", [each for _, each in self._offers(hop)]
        else:
            notes.append("The cluster has no update service. It still verifies the signature and its preconditions.")
            command = oc("adm", "upgrade", "--to-image", hop.image, "--allow-explicit-upgrade")
            setting, offers = f"image: {excerpt(hop.image)}", []
        in_git = f"spec.desiredUpdate.{setting}" if self._version.is_in_git else ""
        step = change(hop.version, Due.UPDATE, summary, command, in_git)
        return step._replace(note=" ".join(notes), by_hand=(*offers, command) if step.command else ())

    def _has_accepted_risks(self, hop: Hop) -> bool:
        """Only of its next hop can the cluster itself have found that the risks do not apply."""
        return bool(hop.risks) and not (hop is self._upgrade.hops[0] and hop.version in self._version.recommended)

    @property
    def _has_update_service(self) -> bool:
        """A service that is down for the moment is no reason to bypass it."""
        has_answered = self._retrieved.status == "True" or self._retrieved.reason == "VersionNotFound"
        shows_one = has_answered or self._version.offered or self._version.upstream
        return bool(shows_one) or not self._upgrade.mirrors.is_disconnected

    def _size_of(self, pool: MachineConfigPool) -> int:
        return sum(node.pool is pool for node in self._nodes)
