"""How a check declares what it reads, and running it so that whatever it could not see is reported."""

from typing import Callable, NamedTuple, Tuple

from ...kubernetes.cluster import NotSeen
from ...kubernetes.inputs import Input
from ..findings import CheckResults, Gap, Skipped
from ..upgrade import Upgrade


class Check(NamedTuple):
    run: Callable[[Upgrade], CheckResults]
    reads: Tuple[Input, ...] = ()  # all that it may read, for the manual
    applies_to_hosted: bool = True


def run_check(check: Check, upgrade: Upgrade) -> CheckResults:
    """Whatever the check has read for this plan, through the methods of Cluster, is a gap if some of it is missing."""
    if upgrade.cluster.is_hosted and not check.applies_to_hosted:
        yield Skipped("It does not apply to a cluster with a hosted control plane.")
        return
    cluster = upgrade.cluster.copy_with_own_notes()
    results = list(_run_until_unseen(check, upgrade._replace(cluster=cluster)))
    yield from results
    explained = {each.missing for each in results if isinstance(each, Gap)}
    for missing in map(cluster.objects.missing, dict.fromkeys(cluster.was_read)):
        if missing and missing not in explained:
            yield Gap(why=missing.why, missing=missing)


def _run_until_unseen(check: Check, upgrade: Upgrade) -> CheckResults:
    """What a check has found before it meets objects that it was not given still counts."""
    try:
        yield from check.run(upgrade)
    except NotSeen as unseen:
        yield Gap(why=str(unseen), missing=unseen.missing)
