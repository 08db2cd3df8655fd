"""The installer's two health checks that bear on versions: package_version and docker_image_availability."""

import re
from typing import List, Optional

from ...arguments import items
from ...errors import OcpError, listing
from ...versions.releases import dotted
from . import pulls
from .builds import OLDEST, Build, DemandedRpm, installer_release
from .core_images import COCKPIT_PARTS, CORE_IMAGES, RED_HATS_ETCD, REGISTRY_CONSOLE_FROM_3_10
from .image_records import (
    Component,
    ImageRecord,
    Named,
    Overrides,
    PulledBy,
    Releases,
    image_of_both,
    on_by_default,
    replaced_by,
)
from .pulls import NeededImage, Tags
from .run import INSTALL, NODES, THIS_HOST, UPGRADE, WHOLE_CLUSTER, Host, Run
from .spellings import InventoryPins
from .system_rpms import loose
from .variables import TAG

PACKAGE_VERSION, IMAGE_AVAILABILITY = "package_version", "docker_image_availability"

_OPENSHIFT_PACKAGES = ("{}", "{}-master", "{}-node")

# Every build asks for these on each node, and for the router and the registry even where they are switched off.
CHECKED_IN_EVERY_BUILD = [
    image_of_both(Releases(), PulledBy.NODE, Component(name))
    for name in ("pod", "deployer", "haproxy-router", "docker-registry")
]

CHECKED_FROM_3_10 = [
    *(record for record in CORE_IMAGES if record.pulled_by in (PulledBy.MASTER, PulledBy.ETCD_ON_A_MASTER)),
    *(record._replace(overrides=Overrides(image_format=("oreg_url_master",))) for record in CHECKED_IN_EVERY_BUILD),
    *(
        record._replace(pulled_by=PulledBy.NODE, switches=(on_by_default("openshift_hosted_manage_registry_console"),))
        for record in REGISTRY_CONSOLE_FROM_3_10
    ),
]


def check_package_version(run: Run, host: Host, pins: InventoryPins, tag: str) -> None:
    """An install runs it from 3.6. `tag` is the openshift_image_tag that the host was given."""
    is_run = run.kind == INSTALL and run.build.release > OLDEST and host.runs_rpms(run)
    if not is_run or _is_disabled(PACKAGE_VERSION, host):
        return
    # From 3.10 the role makes up an openshift_release, but only for itself.
    release = pins.release if pins.names_a_release else None
    faults = [
        None if run.is_3_10_or_later else _fault_in_tag(tag),
        *(_fault_in_system_rpm(run.build, host, demanded) for demanded in run.build.demanded_rpms),
        *(_fault_in_package(run.build, host, name, release) for name in _OPENSHIFT_PACKAGES),
    ]
    fault = next(filter(None, faults), None)
    if fault:
        raise OcpError(
            f"The installer's {PACKAGE_VERSION} check stops {THIS_HOST}: {fault}, "
            f"or add {PACKAGE_VERSION} to openshift_disable_check."
        )


def images_asked_for(run: Run, host: Host, pins: InventoryPins, tag: str) -> List[NeededImage]:
    """What docker_image_availability wants to find, whether or not the cluster would ever pull it."""
    if host.system_rpms is None or not _asks_for_images(run, host) or _is_disabled(IMAGE_AVAILABILITY, host):
        return []
    if run.kind == UPGRADE and not run.is_3_10_or_later and not _has_passed_through_3_8(run, host):
        tag = str(pins.tag or "latest")  # the check comes before the role has settled a tag
    records = CHECKED_FROM_3_10 if run.is_3_10_or_later else checked_up_to_3_9(tag)
    last_hop, tags = run._replace(hop=run.release), Tags(tag, tag)
    asked = pulls.host_pulls(last_hop, host, tags, records)
    if run.build.has_last_image_check:
        return asked
    # The records describe the last build. Earlier ones name the other images in several different ways.
    certain = pulls.host_pulls(last_hop, host, tags, CHECKED_IN_EVERY_BUILD)
    return [pull if pull in certain else pull._replace(is_a_guess=True) for pull in asked]


def _is_disabled(check: str, host: Host) -> bool:
    disabled = items("openshift_disable_check", host.variable("openshift_disable_check"))
    return check in disabled or "*" in disabled


def _asks_for_images(run: Run, host: Host) -> bool:
    if run.kind != UPGRADE:
        return run.kind == INSTALL and run.build.release > OLDEST
    release = installer_release(run.release)
    # The 3.9 tree's upgrade.yml for an earlier release checks only the control plane.
    if run.build.release == (3, 9) and release < (3, 9) and run.part == WHOLE_CLUSTER:
        return host.master or host.etcd
    # From 3.9 upgrade_nodes.yml checks only the nodes.
    if run.build.release >= (3, 9) and run.part == NODES and not host.is_node:
        return False
    return run.build.upgrade_checks_images and release >= (3, 6)


def _has_passed_through_3_8(run: Run, host: Host) -> bool:
    """Whether this is the second half of a master's upgrade from 3.7, which the first half has settled a tag for."""
    starts_before_3_8 = host.installed is not None and host.installed.release < (3, 8)
    return host.master and run.hop == (3, 9) and starts_before_3_8


def _fault_in_tag(tag: str) -> Optional[str]:
    if len(re.findall(r"[0-9]+", tag)) >= 2:
        return None
    return f"it reads the release from {TAG}, which is {tag}. Pin a version"


def _fault_in_system_rpm(build: Build, host: Host, demanded: DemandedRpm) -> Optional[str]:
    rpms = host.system_rpms
    if rpms is None or rpms.offered is None:
        return None
    name, accepted = demanded
    oldest, newest = accepted[0], accepted[-1]
    installed = None if build.overlooks_installed_rpms else rpms.installed_version(name)
    versions = [*filter(None, [installed]), *rpms.offered_versions(name)]
    releases = {version: ".".join(version.split(".")[:2]) for version in versions}
    if not any(release in accepted for release in releases.values()):
        span = newest if oldest == newest else f"from {oldest} to {newest}"
        where = "available" if build.overlooks_installed_rpms else "installed or available"
        return f"no {name} {span} is {where}. Enable the repository that has one"
    higher = [version for version, release in releases.items() if loose(release) > loose(newest)]
    if higher:
        return (
            f"it finds {name} {higher[-1]}, which is higher than {newest}. Exclude it in yum, or disable its repository"
        )
    return None


def _fault_in_package(build: Build, host: Host, name: str, release: Optional[str]) -> Optional[str]:
    remedy = "Enable only the repository of the release to install"
    installed = [host.installed] if host.installed and not build.overlooks_installed_rpms else []
    offered = host.offers(name) + installed
    if release:
        wanted = tuple(map(int, release.split(".")))
        higher = [rpm.bare for rpm in offered if rpm.numbers[: len(wanted)] > wanted]
        if higher:
            return f"{host.named(name)} is available at {higher[-1]}, which is higher than {release}. {remedy}"
        if not any(rpm.numbers[: len(wanted)] == wanted for rpm in offered):
            return f"{host.named(name)} is not available at {release}. {remedy}"
    releases = [dotted(each) for each in sorted({rpm.release for rpm in offered})]
    if host.enterprise and len(releases) > 1:
        return f"{host.named(name)} is available in several releases ({listing(releases)}). {remedy}"
    return None


def checked_up_to_3_9(tag: str) -> List[ImageRecord]:
    release_in_tag = re.match(r"v[0-9]+\.[0-9]+", tag)
    registry_console = ImageRecord(
        Releases(),
        PulledBy.NODE,
        origin=Named("cockpit/", "kubernetes", "latest"),
        enterprise=Named("openshift3/", "registry-console", release_in_tag.group() if release_in_tag else tag),
        overrides=COCKPIT_PARTS,
        switches=(on_by_default("osm_use_cockpit"),),
    )
    return [
        *CHECKED_IN_EVERY_BUILD,
        registry_console,
        _service(PulledBy.CONTAINERIZED_NODE, "node", "node", "osn_image"),
        _service(PulledBy.CONTAINERIZED_NODE, "openvswitch", "openvswitch", "osn_ovs_image"),
        _service(PulledBy.CONTAINERIZED_MASTER, "origin", "ose", "osm_image"),
        # It asks for Red Hat's etcd on Origin too.
        image_of_both(Releases(), PulledBy.CONTAINERIZED_ETCD, RED_HATS_ETCD, replaced_by("osm_etcd_image")),
    ]


def _service(pulled_by: PulledBy, origin: str, enterprise: str, variable: str) -> ImageRecord:
    """The check takes `variable` as it stands. It holds no tag, so the check then asks for `latest`."""
    origins, red_hats = Named("openshift/", origin), Named("openshift3/", enterprise)
    return ImageRecord(Releases(), pulled_by, origins, red_hats, replaced_by(variable))
