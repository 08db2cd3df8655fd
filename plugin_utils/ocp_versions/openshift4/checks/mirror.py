"""A hop's images that a node cannot pull from the mirrors, and how to copy them.

Each copy gets a tag, since a registry may remove an image that has none.
"""

from ...kubernetes import inputs
from ...kubernetes.fields import excerpt
from ...registry.references import digest_in
from ..commands import Command, local_command, oc, safe_name
from ..findings import CheckResults, Due, Finding, Gap, blocks_if
from ..mirror_survey import MirrorSurvey, MissingImage
from ..releases.table import sigstore_demands
from ..upgrade import Hop, Upgrade
from .runner import Check

_RULES = (inputs.DIGEST_MIRROR_SETS, inputs.TAG_MIRROR_SETS, inputs.CONTENT_SOURCE_POLICIES)

_ARCH_IN_A_TAG = {"amd64": "x86_64", "arm64": "aarch64"}
_SIGNATURES_FOLDER = "signatures"
_DIGITS_IN_A_SIGNATURES_NAME = 16


def check(upgrade: Upgrade) -> CheckResults:
    survey = upgrade.mirrors
    if survey.rejected:
        yield Finding(
            subject="rules",
            message=survey.rejected,
            fix="Correct the ImageDigestMirrorSet, ImageTagMirrorSet or ImageContentSourcePolicy. "
            "Until then the nodes' configuration cannot change.",
        )
    if survey.unseen:
        yield Gap(f"{survey.unseen} So it is not known whether the cluster pulls from a mirror.")
    elif upgrade.hops:
        for rules in _RULES:  # the survey used those that are there, and any others could change its answer
            upgrade.cluster.read(rules)
    for hop, images in zip(upgrade.hops, survey.hops):
        for image in images.missing:
            yield _missing(image, hop, survey, images.components_mirror)
        if survey.is_disconnected:  # a cluster that is connected pulls these from their source
            for repository in images.without_rule:
                yield _missing_rule(repository, hop)
        if images.doubt:
            yield Gap(f"The mirror registries could not be checked for all images of {hop.version}: {images.doubt}")


def _missing(image: MissingImage, hop: Hop, survey: MirrorSurvey, components_mirror: str) -> Finding:
    what = "the release image" if image.is_release else excerpt(image.name)
    message = f"The mirror lacks {what} of {hop.version}."
    if image.architectures:
        message = (
            f"{image.mirror} has the manifest list for {what} of {hop.version}, "
            f"but not its image for {', '.join(image.architectures)}."
        )
    finding = Finding(
        subject=image.name,
        message=message,
        fix="Copy the image to the mirror registry.",
        hop=hop.version,
        effect=blocks_if(image.stops_the_pull),
        due=Due.MIRROR,
    )
    if needs_oc_mirror(image, hop):
        return finding._replace(fix=oc_mirror_advice(hop, survey))
    if image.is_release:
        return finding._replace(command=copy_release(image, hop, survey, components_mirror))
    return finding._replace(command=copy_component(image, hop, survey))


def _missing_rule(repository: str, hop: Hop) -> Finding:
    return Finding(
        subject=repository,
        message=f"No mirror rule covers {excerpt(repository)}, which {hop.version} is pulled from.",
        fix="Add an ImageDigestMirrorSet for it, or set disconnected to false if the cluster can reach it.",
        hop=hop.version,
    )


def needs_oc_mirror(image: MissingImage, hop: Hop) -> bool:
    """`oc` copies no Sigstore signature, and a node refuses the image without the one that the release demands."""
    demands = sigstore_demands(hop.enters, hop.version)
    return demands.of_release if image.is_release else demands.of_components


def oc_mirror_advice(hop: Hop, survey: MirrorSurvey) -> str:
    """It reads a file that the user keeps, so this is advice and no command."""
    return (
        "Mirror the release with oc-mirror v2 and --remove-signatures=false, since `oc` copies no Sigstore signatures. "
        f"The ImageSetConfiguration must cover {hop.version} for the architecture {survey.arch}. "
        "preflight4.yml writes one when ocp_runbook is set."
    )


def copy_release(image: MissingImage, hop: Hop, survey: MirrorSurvey, components_mirror: str) -> Command:
    """Without --keep-manifest-list, oc copies one child of a list, whose digest is not the one that nodes ask for."""
    options = [
        "--keep-manifest-list",
        f"--from={image.source}",
        f"--to={components_mirror or image.mirror}",
        f"--to-release-image={image.mirror}:{_tag(hop, survey)}",
    ]
    if copy_writes_the_signature(survey):
        options.append(f"--release-image-signature-to-dir={_SIGNATURES_FOLDER}")
    return local_command("oc", "adm", "release", "mirror", *options)


def copy_component(image: MissingImage, hop: Hop, survey: MirrorSurvey) -> Command:
    mapping = f"{image.source}={image.mirror}:{_tag(hop, survey)}-{safe_name(image.name)}"
    return local_command("oc", "image", "mirror", "--keep-manifest-list", mapping)


def copy_writes_the_signature(survey: MirrorSurvey) -> bool:
    """Of a multi-architecture release oc would write the amd64 child's signature, and the cluster needs the list's."""
    return survey.is_disconnected and survey.arch != "multi"


def apply_signature(hop: Hop) -> Command:
    """It applies the file that `copy_release` writes."""
    algorithm, _, digits = digest_in(hop.image).partition(":")
    return oc("apply", "-f", f"{_SIGNATURES_FOLDER}/signature-{algorithm}-{digits[:_DIGITS_IN_A_SIGNATURES_NAME]}.json")


def _tag(hop: Hop, survey: MirrorSurvey) -> str:
    return f"{hop.version.replace('+', '-')}-{_ARCH_IN_A_TAG.get(survey.arch, survey.arch)}"


CHECK = Check(check, reads=_RULES)
