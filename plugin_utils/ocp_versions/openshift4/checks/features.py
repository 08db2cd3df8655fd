"""Features that a release removes, from the table of releases."""

from typing import List

from ...errors import listing
from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import excerpt
from ...versions.releases import dotted
from ..findings import CheckResults, Effect, Finding, Gap
from ..releases.removed_features import FEATURE_SET, Feature
from ..releases.table import entered_between, is_known
from ..upgrade import Hop, Upgrade
from .runner import Check


def check(upgrade: Upgrade) -> CheckResults:
    seen: List[Feature] = []  # one that several releases refuse is reported on the first of those hops
    for hop in upgrade.minor_updates:
        rows = entered_between(hop.leaves, hop.enters).values()
        for feature in (FEATURE_SET, *(feature for row in rows for feature in row.removed_features)):
            if feature not in seen and (feature.applies_to_hosted or not upgrade.cluster.is_hosted):
                seen.append(feature)
                yield from _check_feature(feature, upgrade.cluster, hop)
        if not is_known(hop.enters):
            yield Gap(f"What {dotted(hop.enters)} removes is not known to this release of the pack.")


def _check_feature(feature: Feature, cluster: Cluster, hop: Hop) -> CheckResults:
    try:
        uses = list(feature.find(cluster))
    except NotSeen as unseen:
        yield Gap(why=f"{unseen} So {feature.subject} could not be checked.", missing=unseen.missing)
        return
    if uses:
        yield Finding(
            subject=feature.subject,
            message=f"{feature.message} See {excerpt(listing(uses))}.",
            fix=feature.fix,
            hop=hop.version,
            effect=Effect.BLOCKS_LATER_HOPS_TOO if feature.blocks else Effect.WARNS,
            command=feature.command,
            reasons=(feature.reason,),
        )


CHECK = Check(
    check,
    reads=(
        inputs.FEATURE_GATE,
        inputs.NETWORK_OPERATOR,
        inputs.NODE_CONFIG,
        inputs.NODES,
        inputs.IMAGE_POLICIES,
        inputs.MACHINE_CONFIGURATION,
        inputs.INFRASTRUCTURE,
        inputs.GATEWAY_CRDS,
        inputs.CLUSTER_MONITORING,
        inputs.USER_WORKLOAD_MONITORING,
    ),
)
