"""How to copy a missing image into a mirror. Each copy gets a tag, since a registry may remove one that has none."""

from ..commands import Command, local_command, oc, safe_name
from ..mirror_survey import MirrorSurvey, MissingImage
from ..releases.table import sigstore_demands
from ..upgrade import Hop

_ARCH_IN_A_TAG = {"amd64": "x86_64", "arm64": "aarch64"}
_SIGNATURES_FOLDER = "signatures"
_DIGITS_IN_A_SIGNATURES_NAME = 16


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
    algorithm, _, digits = hop.image.partition("@")[2].partition(":")
    return oc("apply", "-f", f"{_SIGNATURES_FOLDER}/signature-{algorithm}-{digits[:_DIGITS_IN_A_SIGNATURES_NAME]}.json")


def _tag(hop: Hop, survey: MirrorSurvey) -> str:
    return f"{hop.version.replace('+', '-')}-{_ARCH_IN_A_TAG.get(survey.arch, survey.arch)}"
