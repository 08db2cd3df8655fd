"""The whole plan: which hosts take which hops, what each gets, and what to do about it."""

from typing import Dict, List, NamedTuple, Optional, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError
from ...registry.client import MISSING, PRESENT, UNKNOWN, Presence
from ...versions.releases import Numbers
from ...versions.version import Version
from ..installer.builds import Build
from ..installer.run import NEW_ETCD, Run, playbook
from .itinerary import Stranded, etcd_scale_up, find_itinerary
from .mirror import SKIPPED, Mirror, Need
from .notes import find_gaps, find_warnings, warn_of_unanswered_images
from .other_hosts import check_etcd_hosts, check_unplanned_hosts
from .peers import Peers, first_guess, run_on_like_hosts
from .prediction import InventorySettings, Row, predict
from .remedies import find_remedies
from .scope import Scope

_WORST_LAST = (SKIPPED, PRESENT, UNKNOWN, MISSING)


class HostResult(NamedTuple):
    names: List[str]
    hop: Optional[Numbers]
    row: Row
    remedy: str = ""
    runs_now: Optional[Version] = None


class Plan(NamedTuple):
    kind: str
    playbooks: List[str]  # those that are predicted, in the order of their runs
    entries: List[HostResult]  # in the order of the hops
    settings: InventorySettings
    cautions: List[str]  # about the settings
    images: Dict[Tuple[Numbers, str], str]  # the status, by hop and reference
    warnings: List[str]
    not_checked: List[str]
    new_etcd: Sequence[str] = ()  # the hosts of a scale-up of etcd, which have an entry only when they are blocked

    @property
    def blocked(self) -> List[HostResult]:
        return [entry for entry in self.entries if not entry.row.version]

    @property
    def ok(self) -> bool:
        return not self.blocked


def make_plan(scope: Scope, tree: Optional[Build], mirror: Mirror, caller: Caller) -> Plan:
    plan_for = _plan_for_new_etcd if scope.adds == NEW_ETCD else _plan_for
    return run_on_like_hosts(first_guess(scope, caller), lambda groups: plan_for(scope, groups, tree, mirror, caller))


def _plan_for(scope: Scope, groups: Sequence[Peers], tree: Optional[Build], mirror: Mirror, caller: Caller) -> Plan:
    etcd_groups = [peers for peers in groups if peers.names[0] in scope.etcd_hosts]
    hops, stranded = find_itinerary(scope, [peers for peers in groups if peers not in etcd_groups], tree)
    runs = [hop.run for hop in hops]
    etcd_hosts = check_etcd_hosts(etcd_groups, runs, mirror)
    stranded += etcd_hosts.blocked
    if runs:  # the inventory's variables are for the last run
        stranded += check_unplanned_hosts(scope, runs[-1], caller)
    predictions = [predict(hop, mirror, {}) for hop in hops]
    for prediction, etcd_findings in zip(predictions, etcd_hosts.findings):
        prediction.findings.update(etcd_findings)
    remedies = find_remedies(hops, predictions, mirror, is_whole=not stranded)
    entries = _entries_of(stranded)
    for hop, prediction, advice in zip(hops, predictions, remedies.advice):
        rows = zip(hop.members, prediction.rows, advice)
        entries += [
            HostResult(member.peers.names, hop.enters, row, remedy, member.host.installed)
            for member, row, remedy in rows
        ]
    findings = [prediction.findings for prediction in predictions]
    return Plan(
        kind=scope.kind,
        playbooks=list(dict.fromkeys(map(playbook, runs))),
        entries=entries,
        settings=remedies.settings,
        cautions=remedies.cautions,
        images=_statuses(runs, findings),
        warnings=find_warnings(scope, hops, predictions, mirror),
        not_checked=find_gaps(scope, runs, [member.host for hop in hops for member in hop.members], findings),
    )


def _plan_for_new_etcd(
    scope: Scope, groups: Sequence[Peers], tree: Optional[Build], mirror: Mirror, caller: Caller
) -> Plan:
    """No host gets a version of OpenShift, so there is no hop to predict and nothing to pin."""
    new = [peers for peers in groups if peers.names[0] in scope.etcd_hosts]
    try:
        runs = [etcd_scale_up(scope, groups, tree)]
    except OcpError as error:
        runs, stranded = [], [Stranded(peers, None, str(error)) for peers in new]
    else:
        stranded = check_unplanned_hosts(scope, runs[0], caller)
    checked = check_etcd_hosts(new, runs, mirror)
    return Plan(
        kind=scope.kind,
        playbooks=list(map(playbook, runs)),
        entries=_entries_of([*stranded, *checked.blocked]),
        settings={},
        cautions=[],
        images=_statuses(runs, checked.findings),
        warnings=warn_of_unanswered_images(checked.findings),
        not_checked=find_gaps(scope, runs, checked.hosts, checked.findings),
        new_etcd=scope.etcd_hosts,
    )


def _entries_of(stranded: Sequence[Stranded]) -> List[HostResult]:
    return [HostResult(peers.names, hop, Row(False, reason)) for peers, hop, reason in stranded]


def _statuses(runs: Sequence[Run], findings: Sequence[Dict[Need, Presence]]) -> Dict[Tuple[Numbers, str], str]:
    statuses = {}
    for run, of_the_run in zip(runs, findings):
        # Hosts with different logins may be told different things about one image.
        for need, found in sorted(of_the_run.items(), key=lambda pair: _WORST_LAST.index(pair[1].status)):
            statuses[run.hop, need.reference] = found.status
    return dict(sorted(statuses.items()))
