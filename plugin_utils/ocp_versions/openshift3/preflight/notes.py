"""What blocks nothing, but an operator should know before the window: the warnings, and what was not checked."""

import contextlib
from typing import Dict, Iterator, List, Optional, Sequence

from ...errors import OcpError, listing, quote
from ...inputs.version_input import read_hop_versions, read_optional
from ...registry.client import UNKNOWN, Presence
from ...versions.releases import dotted
from ...versions.version import Version
from ..installer.builds import OLDEST, REWRITTEN_ROLE
from ..installer.health_checks import IMAGE_AVAILABILITY
from ..installer.run import CONTROL_PLANE, NEW_ETCD, SCALE_UP, UPGRADE, WHOLE_CLUSTER, Host, Run
from ..installer.variables import (
    GIVEN,
    HOPS,
    PACKAGE,
    RELEASE,
    TAG,
    additional_repositories,
    version_or_none,
    versions_in,
)
from .itinerary import InstallerHop
from .mirror import SKIPPED, Mirror, Need
from .prediction import Prediction
from .scope import Scope

_ONLY_WITH_A_PROBE = "openvswitch, the etcd RPM and docker_image_availability, which need a connection to the hosts"
_NEVER_CHECKED = (
    "the kernel, Ansible's version, docker's storage, etcd's storage backend, and other RPMs such as cri-o and skopeo"
)


def find_warnings(
    scope: Scope, hops: Sequence[InstallerHop], predictions: Sequence[Prediction], mirror: Mirror
) -> List[str]:
    warnings: List[str] = []
    for hop, prediction in zip(hops, predictions):
        warnings += [*_warn_of_the_decider(scope, hop), *_warn_of_stale_tags(hop, prediction, mirror)]
        warnings += [*_warn_of_versions(hop, prediction), *parting_rpms_and_pods(hop, prediction, mirror)]
        warnings += [*_warn_of_an_overwritten_release(hop, prediction), *_warn_of_an_early_image_check(hop, prediction)]
        warnings += [*_warn_of_held_tags(hop, prediction, mirror), *_warn_of_reported_traps(hop, prediction)]
    warnings += _warn_of_the_part(scope, hops)
    warnings += warn_of_unanswered_images([prediction.findings for prediction in predictions])
    if hops:
        with contextlib.suppress(OcpError):  # the rows say what is wrong with the pins
            warnings += _unused_hop_pins(hops)
    if scope.kind == UPGRADE and scope.has_new_hosts:
        warnings.append("new_masters and new_nodes are left out, since an upgrade does not touch them.")
    return list(dict.fromkeys(warnings))


def warn_of_unanswered_images(findings: Sequence[Dict[Need, Presence]]) -> List[str]:
    asked = (found for each in findings for need, found in each.items() if not need.status)
    cause = next((found.cause for found in asked if found.status == UNKNOWN), None)
    return [] if cause is None else [f"Some images could not be checked. The first error: {cause}"]


def find_gaps(
    scope: Scope, runs: Sequence[Run], hosts: Sequence[Host], findings: Sequence[Dict[Need, Presence]]
) -> List[str]:
    """What was not checked, each as a phrase."""
    is_examined = bool(hosts) and all(host.system_rpms and not host.repo_problem for host in hosts)
    gaps = ["disks and memory" if is_examined else "docker's version, disks and memory"]
    if scope.others:
        gaps.append(f"hosts outside masters and nodes ({listing(scope.others)})")
    if scope.part == CONTROL_PLANE and any(run.build.release < REWRITTEN_ROLE for run in runs):
        gaps.append("the nodes' RPMs, images and docker, which upgrade_control_plane.yml checks too up to 3.7")
    if scope.adds == NEW_ETCD:
        gaps.append("the openshift_version role, which this playbook may run on the cluster's other hosts")
    for status, why in ((UNKNOWN, "whose status is unknown"), (SKIPPED, "in ocp_skip_images")):
        count = len({need.reference for each in findings for need, found in each.items() if found.status == status})
        if count:
            gaps.append(f"{count} image{'s' if count > 1 else ''} {why}")
    if any(host.enterprise is None for host in hosts):
        gaps.append("the pods' images, since openshift_deployment_type is not set")
    with contextlib.suppress(OcpError):
        if any(additional_repositories(host.variable).left_out for host in hosts):
            gaps.append("those of openshift_additional_repos whose settings may hold a secret")
    gaps += _gaps_in_the_installer(runs)
    return [*gaps, *([] if is_examined else [_ONLY_WITH_A_PROBE]), _NEVER_CHECKED]


def _gaps_in_the_installer(runs: Sequence[Run]) -> Iterator[str]:
    assumed = {run.build for run in runs if not run.build.shown}
    if assumed:
        names = ", ".join(dotted(build.release) + (" (adopted)" if build.adopted else "") for build in sorted(assumed))
        yield f"the installer itself, assumed to be the last build of {names}; openshift_ansible_dir names yours"
    if any(run.build.has_first_edits for run in runs):
        yield "the edits of an earlier release of this pack, which stop more runs; run adopt.yml again"
    if any(build.release < OLDEST for build in assumed):
        yield "the behavior of installers before 3.5"


def _warn_of_the_decider(scope: Scope, hop: InstallerHop) -> Iterator[str]:
    first, names = hop.decider.host, hop.decider.peers.names
    if hop.is_last and names != [scope.first_master] and not hop.run.each_host_decides:
        yield f"The first master decides every host's version, but it is unknown. {names[0]} is used in its place."
    elif hop.run.kind == SCALE_UP and (first.installed is None or names != [scope.first_master]):
        yield "What the first master runs is unknown, so new hosts are planned as for an install."
    is_named = hop.target or hop.run.build.shown or first.installed
    if not is_named and not versions_in(first.variable, RELEASE, GIVEN, TAG, PACKAGE):
        yield f"No variable names a release, so the plan uses that of the newest RPM. Set {RELEASE}."


def _warn_of_the_part(scope: Scope, hops: Sequence[InstallerHop]) -> Iterator[str]:
    if scope.part == CONTROL_PLANE and len({hop.run.release for hop in hops}) > 1:
        yield "This takes several runs, and the nodes must be upgraded after each before the masters go on."
    if scope.kind == UPGRADE and scope.part == WHOLE_CLUSTER and hops:
        last = hops[-1]
        hosts = [member.host for member in last.members]
        lagging = [host for host in hosts if host.installed and host.installed.release < last.run.release]
        if lagging and any(host.master for host in hosts) and not any(host.master for host in lagging):
            yield (
                "The masters are upgraded already, and this plan upgrades them again. "
                "If you will run upgrade_nodes.yml, set ocp_upgrade_part=nodes."
            )


def _warn_of_stale_tags(hop: InstallerHop, prediction: Prediction, mirror: Mirror) -> Iterator[str]:
    from_the_registry = [row for row in prediction.rows if row.followed_tag and not row.held_tag]
    followed = {row.followed_tag: row.version for row in from_the_registry if row.version}
    for tag, version in followed.items():
        rivals = [other for other in mirror.versions(hop.run, hop.decider.host) if version.pre or not other.pre]
        newest = max((other.numbers for other in rivals), default=())
        if newest > version.numbers:
            yield f"{tag} points to {version.bare}, which is behind the newest precise tag, v{dotted(newest)}."


def _warn_of_an_overwritten_release(hop: InstallerHop, prediction: Prediction) -> Iterator[str]:
    if hop.run.kind == UPGRADE and hop.is_last and prediction.passing:
        typed, target = hop.decider.host.variable(RELEASE), dotted(hop.run.release)
        if typed is not None and str(typed).lstrip("v") != target:
            yield f"{RELEASE} is {typed}. The playbook overwrites it with {target}, but stops if it is given with -e."


def _warn_of_an_early_image_check(hop: InstallerHop, prediction: Prediction) -> Iterator[str]:
    needs = [need for row in prediction.rows for need in row.health_checks_needs if need.status == UNKNOWN]
    guesses = sorted({need.reference for need in needs if prediction.findings[need].status == UNKNOWN})
    if guesses and not hop.run.build.has_last_image_check:
        yield (
            f"This build has an early {IMAGE_AVAILABILITY} check, which may stop the run over images that preflight "
            f"cannot name for certain. The last build of its release asks for {listing(guesses)}."
        )


def _warn_of_held_tags(hop: InstallerHop, prediction: Prediction, mirror: Mirror) -> Iterator[str]:
    running = hop.decider.host.installed
    for tag in sorted({row.held_tag for row in prediction.rows if row.held_tag}):
        in_registry = pods_version(hop, tag, mirror)
        if running and not (in_registry and in_registry.agrees_with(running)):
            now = f"points to {in_registry.bare}" if in_registry else "cannot be read"
            yield (
                f"The first master runs {running.bare}, but in the registry {tag} {now}. The installer may stop "
                f"unless that master still holds {tag} from its own upgrade, which was not checked. Pin {TAG}."
            )


def _warn_of_versions(hop: InstallerHop, prediction: Prediction) -> Iterator[str]:
    first = hop.decider.host
    running = first.installed if hop.run.leaves_the_masters_alone else None
    these_hosts = "New hosts" if hop.run.kind == SCALE_UP else "The nodes"
    passing = [(row, row.version) for row in prediction.rows if row.version]
    if passing and hop.is_last:
        yield from _warn_of_stale_pins(hop, hop.cluster_version or passing[0][1])
    for row, version in passing:
        tag_version = read_optional(TAG, row.image_tag)
        if not (tag_version and tag_version.precise):
            yield f"{TAG} is floating ({row.image_tag}), so a host gets whatever it points to when the host pulls it."
        elif running and not running.agrees_with(tag_version) and running.agrees_with(version):
            yield f"{these_hosts} get the images {row.image_tag}, which differs from the cluster's {running.bare}."
        if running and not running.agrees_with(version):
            gets = f"{version.bare} ({row.decided_by})"
            yield f"{these_hosts} get {gets}, which differs from the cluster's {running.bare}."
    if hop.is_last and any(not pin.precise for pin in versions_in(first.variable, PACKAGE)):
        yield f"{PACKAGE} is floating, so a host gets the newest RPM that is available when the playbook runs."
    numbers = sorted({version.numbers for _, version in passing})
    if len(numbers) > 1:
        yield f"Hosts get different versions ({', '.join(map(dotted, numbers))})."


def _warn_of_stale_pins(hop: InstallerHop, version: Version) -> Iterator[str]:
    fact = f"the cluster runs {version}" if hop.cluster_version else f"this run uses {version}"
    for name, use in ((TAG, "images, but never for RPMs"), (PACKAGE, "RPMs, but never for images")):
        value = hop.decider.host.variable(name)
        named = version_or_none(name, value)
        if named and not named.agrees_with(version):
            still_used = f"The installer still uses it for {use}."
            yield f"{name} is {quote(value)}, but {fact}. {still_used} Correct it or remove it."


def _warn_of_reported_traps(hop: InstallerHop, prediction: Prediction) -> Iterator[str]:
    """These are known from users' reports, and lie beyond where the lab can take a run."""
    run = hop.run
    for member, row in zip(hop.members, prediction.rows):
        host = member.host
        if row.version is None:
            continue
        is_early_origin = host.enterprise is False and run.hop <= (3, 7) and host.runs_rpms(run)
        if is_early_origin and any(rpm.release >= (3, 9) for rpm in host.offers("{}-node")):
            yield (
                "A later origin-node is available, and it obsoletes this release's tuned profile, so yum may install "
                "it in spite of the pin. Disable its repository."
            )
        tag = read_optional(TAG, row.image_tag)
        is_patch = run.kind == UPGRADE and host.installed and host.installed.release == run.hop
        if is_patch and run.is_3_10_or_later and not (tag and tag.precise):
            yield f"Hosts that hold {row.image_tag} already will not pull it again, and keep their old pods. Pin {TAG}."


def _unused_hop_pins(hops: Sequence[InstallerHop]) -> Iterator[str]:
    runs = {hop.enters: hop.run for hop in hops if not hop.is_last}
    for release, pin in read_hop_versions(hops[-1].decider.host.variable(HOPS), HOPS).items():
        if release not in runs:
            yield f"{HOPS} has {pin}, which pins nothing: {dotted(release)} is not a middle hop of this plan."
        elif runs[release].is_passing_through and not runs[release].build.adopted:
            yield f"{HOPS} has {pin}, which pins nothing: only an adopted installer reads it."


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
