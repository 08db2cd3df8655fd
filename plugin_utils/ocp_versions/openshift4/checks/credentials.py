"""Manually maintained cloud credentials whose upgradeable-to annotation does not cover a hop."""

import re

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import excerpt, text_at
from ...versions.releases import Numbers, dotted
from ..commands import oc
from ..findings import CheckResults, Due, Finding, Gap, blocks_if
from ..steps.update_requests import adapt_to_managed_service
from ..upgrade import Upgrade
from .runner import Check

_ANNOTATION = "cloudcredential.openshift.io/upgradeable-to"
# The cloud credential operator does nothing on any other.
_PLATFORMS = ("AWS", "Azure", "GCP", "KubeVirt", "OpenStack", "oVirt", "Ovirt", "VSphere")
_NUMBER = r"(0|[1-9][0-9]{0,17})"
# As strict as the operator: a suffix needs all three numbers before it, and a space spoils it.
_VERSION = rf"v?{_NUMBER}(?:\.{_NUMBER}(?:\.{_NUMBER}(?:-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?)?)?"


def check(upgrade: Upgrade) -> CheckResults:
    if not upgrade.minor_updates:
        return
    cluster, doubt = upgrade.cluster, ""
    try:
        if cluster.platform() not in _PLATFORMS:
            return
    except NotSeen as unseen:
        doubt = str(unseen)
    if text_at(cluster.settings(inputs.CLOUD_CREDENTIAL), "spec", "credentialsMode") != "Manual":
        return
    marked = _annotation(cluster)
    stopped = [hop for hop in upgrade.minor_updates if _release(marked) <= hop.leaves]
    for hop in stopped:
        release = dotted(hop.enters)
        state = f"is '{excerpt(marked)}'" if marked else "is not set"
        finding = Finding(
            subject="cloudcredential/cluster",
            message=(
                f"credentialsMode is Manual and the upgradeable-to annotation {state}, but this hop is to {release}."
            ),
            fix=f"Update the cloud credentials for the CredentialsRequests of {release}, and then set the annotation.",
            hop=hop.version,
            effect=blocks_if(not doubt),
            command=oc("annotate", "--overwrite", "cloudcredential", "cluster", f"{_ANNOTATION}={release}"),
            due=Due.CONSENT,
            reasons=("MissingUpgradeableAnnotation",),
        )
        yield adapt_to_managed_service(finding, cluster)
    if stopped and doubt:
        yield Gap(f"{doubt} So it is not known whether Manual credentials block a hop.")


def _annotation(cluster: Cluster) -> str:
    return text_at(cluster.settings(inputs.CLOUD_CREDENTIAL), "metadata", "annotations", _ANNOTATION)


def _release(marked: str) -> Numbers:
    """What the operator cannot read counts as lower than any release."""
    version = re.fullmatch(_VERSION, marked)
    return tuple(map(int, version.groups("0")[:2])) if version else ()


# A hosted cluster is always in Manual mode, and needs no annotation (hypershift, hostedclusterconfigoperator).
CHECK = Check(check, reads=(inputs.CLOUD_CREDENTIAL, inputs.INFRASTRUCTURE), applies_to_hosted=False)
