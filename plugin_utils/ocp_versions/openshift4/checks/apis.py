"""APIs in use that a hop removes. The cluster refuses nothing over them, so these only warn."""

import re
from fnmatch import fnmatchcase
from typing import List

from ...errors import listing
from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import Object, excerpt, list_at, name_of, text_at, value_at
from ...versions.releases import dotted
from ..commands import oc, safe_name
from ..findings import CheckResults, Effect, Finding, Gap
from ..releases.table import entered_between, is_known
from ..upgrade import Hop, Upgrade
from .runner import Check

# They watch every API that is served, and stop when it goes.
_CLUSTERS_OWN_USERS = (
    "system:cluster-policy-controller",
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:generic-garbage-collector",
    "system:serviceaccount:kube-system:namespace-controller",
    "system:serviceaccount:kube-system:resourcequota-controller",
)


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    if not minor_updates:
        return
    for count in cluster.read(inputs.API_REQUEST_COUNTS):
        hop = next((hop for hop in minor_updates if _removes(hop, count)), None)
        if hop and text_at(count, "status", "requestCount") not in ("", "0"):
            yield from _used_api(count, hop, cluster)
    for hop in minor_updates:
        if not is_known(hop.enters):
            yield Gap(f"The APIs that {dotted(hop.enters)} removes are not known to this release of the pack.")


def _used_api(count: Object, hop: Hop, cluster: Cluster) -> CheckResults:
    name, users = name_of(count), _users(count)
    others = [user for user in users if not _is_updated_with_the_cluster(user, cluster)]
    if users and not others:
        return
    by_whom = f" by {excerpt(listing(others))}" if others else ""
    yield Finding(
        subject=name,
        message=f"{dotted(hop.enters)} removes the API {excerpt(name)}, which was used in the last 24 hours{by_whom}.",
        fix="Migrate its clients to a newer API version, or update the operator that they belong to.",
        hop=hop.version,
        effect=Effect.WARNS,
        command=oc("get", "apirequestcount", safe_name(name), "-o", "yaml"),
    )


def _is_updated_with_the_cluster(user: str, cluster: Cluster) -> bool:
    account = re.fullmatch(r"system:serviceaccount:([^:]+):.+", user)
    return user in _CLUSTERS_OWN_USERS or (account is not None and cluster.is_openshifts_own(account.group(1)))


def _removes(hop: Hop, count: Object) -> bool:
    """The running server knows only of the nearer removals, so the table is asked too.

    It counts requests for an API that is gone already, though it refuses them.
    """
    stated, entered = text_at(count, "status", "removedInRelease"), entered_between(hop.leaves, hop.enters).values()
    return any(
        stated == f"1.{row.kubernetes}" or any(fnmatchcase(name_of(count), glob) for glob in row.removed_apis)
        for row in entered
    )


def _users(count: Object) -> List[str]:
    hours = [*list_at(count, "status", "last24h"), value_at(count, "status", "currentHour")]
    entries = [user for hour in hours for node in list_at(hour, "byNode") for user in list_at(node, "byUser")]
    return sorted({text_at(entry, "username") for entry in entries})


CHECK = Check(check, reads=(inputs.API_REQUEST_COUNTS,))
