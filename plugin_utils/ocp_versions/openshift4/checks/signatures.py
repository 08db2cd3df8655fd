"""The two kinds of signature that a cluster must find for a hop: the release's in a ConfigMap, and Sigstore's."""

from ...errors import listing
from ...kubernetes import inputs
from ...kubernetes.fields import excerpt, mapping_at
from ...registry.references import digest_in
from ..findings import CheckResults, Due, Effect, Finding, Gap
from ..mirror_survey import Connection
from ..releases.table import sigstore_demands
from ..upgrade import Hop, Upgrade
from .mirror import apply_signature, copy_writes_the_signature, needs_oc_mirror, oc_mirror_advice
from .runner import Check

NAMESPACE = inputs.SIGNATURES.namespace

_FROM_OC_MIRROR = (
    "Apply the signature ConfigMap that was written when it was mirrored. oc-mirror v2 always uses one name, "
    "so rename it to keep the other hops' signatures."
)
_FROM_OC = "`oc adm release mirror` writes one only with --release-image-signature-to-dir."
_FROM_OC_FOR_MULTI = "`oc adm release mirror` cannot write that of a multi-architecture release, so use oc-mirror."
_IF_CONNECTED = "If the cluster can reach the internet, set disconnected to false."


def check(upgrade: Upgrade) -> CheckResults:
    survey = upgrade.mirrors
    yield from _check_sigstore(upgrade)
    if upgrade.hops and (survey.is_disconnected or (survey.connection is Connection.LIKELY and survey.release_mirror)):
        yield from _check_config_maps(upgrade)
    elif survey.unseen and survey.connection is not Connection.CONNECTED:
        yield Gap(f"{survey.unseen} So it is not known whether the cluster is disconnected.")


def _check_config_maps(upgrade: Upgrade) -> CheckResults:
    """The cluster version operator checks the release image's signature before it starts. This only finds it."""
    cluster = upgrade.cluster
    keys = [str(key) for config_map in cluster.read(inputs.SIGNATURES) for key in mapping_at(config_map, "binaryData")]
    for hop in upgrade.hops:
        digest = digest_in(hop.image).replace(":", "-")
        if digest and any(key.startswith(digest) for key in keys):
            continue
        cluster.require(inputs.SIGNATURES)
        finding = _how_to_get_it(hop, upgrade)
        if not upgrade.mirrors.is_disconnected:
            yield finding._replace(
                message=f"{finding.message} The cluster pulls a catalog from the internet, so it may fetch that too.",
                fix="Set disconnected (in preflight4.yml, ocp_disconnected) to false if it can, and otherwise to true.",
                effect=Effect.WARNS,
            )
        elif cluster.version.has_signature_stores:
            yield finding._replace(
                message=f"{finding.message} One of spec.signatureStores may have it.", effect=Effect.WARNS
            )
        else:
            yield finding


def _how_to_get_it(hop: Hop, upgrade: Upgrade) -> Finding:
    survey = upgrade.mirrors
    about_oc = _FROM_OC_FOR_MULTI if survey.arch == "multi" else _FROM_OC
    finding = Finding(
        subject=hop.version,
        message=f"No ConfigMap in {NAMESPACE} has the signature of {hop.version}.",
        fix=f"{_FROM_OC_MIRROR} {about_oc} {_IF_CONNECTED}",
        hop=hop.version,
        due=Due.MIRROR if survey.release_mirror else Due.FIX,
    )
    images = dict(zip(upgrade.hops, survey.hops)).get(hop)  # there are none if the rules are unusable
    is_copied_with_oc = images and any(each.is_release and not needs_oc_mirror(each, hop) for each in images.missing)
    if is_copied_with_oc and copy_writes_the_signature(survey):
        fix = "Mirror the release first. Then apply the ConfigMap that `oc adm release mirror` writes."
        return finding._replace(fix=fix, command=apply_signature(hop))
    return finding


def _check_sigstore(upgrade: Upgrade) -> CheckResults:
    """A node reads a signature only from the mirror that serves the image, so a connected cluster is stopped too."""
    for hop, images in zip(upgrade.hops, upgrade.mirrors.hops):
        if images.unsigned:
            mirrors = " and ".join(images.unsigned)
            names = excerpt(listing([name for names in images.unsigned.values() for name in names]))
            yield Finding(
                subject=f"sigstore-{hop.version}",
                message=f"Sigstore signatures that {hop.version} requires are missing from {mirrors}, for: {names}.",
                fix=oc_mirror_advice(hop, upgrade.mirrors),
                hop=hop.version,
                due=Due.MIRROR,
            )
        if images.doubt and any(sigstore_demands(hop.enters, hop.version)):
            yield Gap(f"The mirrors could not be checked for the Sigstore signatures of {hop.version}.")


# A hosted control plane is given its release without this verification, and has no such signature policy.
CHECK = Check(check, reads=(inputs.SIGNATURES,), applies_to_hosted=False)
