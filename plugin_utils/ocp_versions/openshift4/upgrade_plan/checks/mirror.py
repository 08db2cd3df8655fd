"""A hop's release image or components that a node cannot pull from the mirrors."""

from ....kubernetes import inputs
from ....kubernetes.fields import excerpt
from ...findings import CheckResults, Due, Finding, Gap, blocks_if
from ...mirror_survey import MirrorSurvey, MissingImage
from ...upgrade import Hop, Upgrade
from ..mirror_commands import copy_component, copy_release, needs_oc_mirror, oc_mirror_advice
from ..runner import Check

_RULES = (inputs.DIGEST_MIRROR_SETS, inputs.TAG_MIRROR_SETS, inputs.CONTENT_SOURCE_POLICIES)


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


CHECK = Check(check, reads=_RULES)
