"""Administrator acknowledgments that a hop requires."""

import re
from typing import Set

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import Object, excerpt, mapping_at, text_at
from ...versions.releases import dotted
from ..commands import oc, safe_name
from ..findings import CheckResults, Due, Effect, Finding, Gap
from ..releases.table import LAST_WITHOUT_ADMIN_GATES, RELEASES, is_known
from ..steps.update_requests import adapt_to_managed_service
from ..upgrade import Hop, Upgrade
from .runner import Check

GATES, ACKS = "openshift-config-managed/admin-gates", "openshift-config/admin-acks"

_GATE = r"ack-([45]\.[0-9]+)-[^-]"
_REASONS = ("AdminAckRequired", "AdminAckConfigMapGate")


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    if not minor_updates:
        return
    gates, acks = cluster.peek(inputs.ADMIN_GATES), cluster.settings(inputs.ADMIN_ACKS)
    given = {key for key, value in mapping_at(acks, "data").items() if value == "true"}
    own_gates = mapping_at(gates, "data")
    yield from _check_the_clusters_gates(cluster, own_gates, given, minor_updates[0])
    for hop in minor_updates:
        # The cluster's gates cover only the version that it runs. A z-stream update on the way may add more.
        if gates is None or hop != upgrade.hops[0]:
            settled = given.union(own_gates) if hop == minor_updates[0] else given
            yield from _check_known_gates(upgrade, hop, settled)
    lacking = [name for name, found in ((ACKS, acks), (GATES, cluster.require(inputs.ADMIN_GATES))) if not found]
    if lacking and minor_updates[0].leaves > LAST_WITHOUT_ADMIN_GATES:
        yield Gap(f"The cluster lacks the ConfigMap {lacking[0]}.")


def _check_the_clusters_gates(cluster: Cluster, gates: Object, given: Set[str], hop: Hop) -> CheckResults:
    for key in gates:
        text = text_at(gates, key)
        release = re.match(_GATE, str(key))
        applies = release is not None and release.group(1) == dotted(hop.leaves)
        if release is None or (applies and not text):
            message = (
                f"The admin gate {excerpt(str(key))} has an invalid name or no text, so it cannot be acknowledged."
            )
            fix = f"Remove it from the ConfigMap {GATES}, or have its owner correct it."
            yield Finding(subject=str(key), message=message, fix=fix, hop=hop.version, reasons=_REASONS)
        elif applies and key not in given:
            yield _required(cluster, key, excerpt(text), hop)


def _check_known_gates(upgrade: Upgrade, hop: Hop, settled: Set[str]) -> CheckResults:
    """A cluster asks only for the acknowledgments of the release that it leaves, even if the hop skips one."""
    following = (hop.leaves[0], hop.leaves[1] + 1)
    if not is_known(following):
        yield Gap(f"This release of the pack does not know the acknowledgments that {dotted(hop.enters)} requires.")
        return
    for ack in RELEASES[following].acks:
        if ack.key in settled or (upgrade.cluster.is_hosted and not ack.applies_to_hosted):
            continue
        about = f"{ack.about} See {ack.url} for details." if ack.url else ack.about
        try:
            if ack.applies(upgrade.cluster):
                yield _required(upgrade.cluster, ack.key, about, hop)
        except NotSeen as unseen:
            message = f"Administrator acknowledgment {ack.key} may be required. {about} {unseen}"
            yield _required(upgrade.cluster, ack.key, about, hop)._replace(message=message, effect=Effect.WARNS)


def _required(cluster: Cluster, key: str, about: str, hop: Hop) -> Finding:
    finding = Finding(
        subject=key,
        message=f"Administrator acknowledgment {excerpt(key)} is required. {about}",
        fix="Verify that the cluster is ready for this change, and then provide the acknowledgment.",
        hop=hop.version,
        command=oc("set", "data", "configmap/admin-acks", "-n", "openshift-config", f"{safe_name(key)}=true"),
        due=Due.CONSENT,
        reasons=_REASONS,
    )
    if not cluster.peek(inputs.ADMIN_ACKS):
        finding = finding._replace(fix=f"{finding.fix} A z-stream update brings the ConfigMap {ACKS} for that.")
    return adapt_to_managed_service(finding, cluster)


CHECK = Check(
    check,
    reads=(
        inputs.ADMIN_GATES,
        inputs.ADMIN_ACKS,
        inputs.NODES,
        inputs.INFRASTRUCTURE,
        inputs.MACHINE_CONFIGURATION,
        inputs.DIGEST_MIRROR_SETS,
        inputs.CONTENT_SOURCE_POLICIES,
        inputs.GATEWAY_CRDS,
    ),
)
