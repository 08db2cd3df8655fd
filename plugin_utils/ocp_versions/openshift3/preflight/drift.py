"""Ways in which a plan that passes leaves the cluster at odds with itself, or as it was."""

from typing import Iterator, Optional

from ...errors import OcpError
from ...inputs.version_input import read_optional
from ...versions.version import Version
from ..installer.run import SCALE_UP, UPGRADE
from ..installer.variables import PACKAGE, TAG
from .itinerary import InstallerHop
from .mirror import Mirror
from .prediction import Prediction


def pods_version(hop: InstallerHop, tag: Optional[str], mirror: Mirror) -> Optional[Version]:
    """The version of the images that openshift_image_tag gives, if it names one or the registry says which."""
    named = read_optional(TAG, tag)
    if named and named.precise:
        return named
    try:
        return mirror.version_behind_tag(hop.run, hop.decider.host, str(tag))
    except OcpError:
        return None


def parting_rpms_and_pods(hop: InstallerHop, prediction: Prediction, mirror: Mirror) -> Iterator[str]:
    if hop.run.is_passing_through:
        return  # no pod moves on that hop
    for member, row in zip(hop.members, prediction.rows):
        if row.version and member.host.runs_rpms(hop.run):
            pods = pods_version(hop, row.image_tag, mirror)
            if pods and pods.numbers != row.version.numbers:
                yield (
                    f"The RPMs will be {row.version.bare}, but the pods {pods.bare} ({row.image_tag}). "
                    f"Give {TAG} and {PACKAGE} one version."
                )


def cautions(hop: InstallerHop, if_pinned: Prediction, mirror: Mirror) -> Iterator[str]:
    """What an operator must know before pasting the settings that give this prediction."""
    outcomes = [(member.host, row.version) for member, row in zip(hop.members, if_pinned.rows) if row.version]
    masters_run = hop.cluster_version if hop.run.leaves_the_masters_alone else None
    for _, version in outcomes:
        if masters_run and masters_run.is_below(version):
            hosts = "new hosts" if hop.run.kind == SCALE_UP else "the nodes"
            yield (
                f"These settings put {hosts} at {version.bare}, ahead of their masters' {masters_run.bare}. "
                f"It is safer to make {masters_run.bare} available to them, or to upgrade the masters first."
            )
    stays = [host.installed and host.installed.precise and host.installed.agrees_with(new) for host, new in outcomes]
    if hop.run.kind == UPGRADE and hop.is_last and stays and all(stays):
        yield f"These settings upgrade nothing, because the hosts run {outcomes[0][1].bare} already."
    if any(parting_rpms_and_pods(hop, if_pinned, mirror)):
        yield "These settings give the RPMs and the pods different versions, because no one version is there for both."
