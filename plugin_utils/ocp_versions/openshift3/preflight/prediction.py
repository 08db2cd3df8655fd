"""What the installer does on one hop, for each group of like hosts. One host decides the version, and others follow."""

from functools import lru_cache, partial
from typing import Dict, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ...errors import OcpError
from ...inputs.version_input import read_hop_versions, read_optional
from ...registry.client import MISSING, Presence
from ...versions.releases import dotted
from ...versions.version import Version
from ..installer import docker, health_checks, packages, pulls, spellings
from ..installer.health_checks import IMAGE_AVAILABILITY
from ..installer.pulls import NeededImage, Tags
from ..installer.run import NODES, THIS_HOST, UPGRADE, Host, VersionBehindTag
from ..installer.spellings import InventoryPins
from ..installer.variables import HOPS, PACKAGE, TAG
from ..installer.version_role import (
    NEWEST_RPM,
    RoleFacts,
    check_host,
    check_master_is_upgraded,
    deciders_facts,
    held_tags,
    other_hosts_facts,
)
from .itinerary import InstallerHop, Member
from .mirror import Mirror, Need

# Inventory variables that are offered to the operator, or tried in place of the hosts' own.
InventorySettings = Mapping[str, object]


class Row(NamedTuple):
    rpm_check: bool
    reason: str
    version: Optional[Version] = None  # None means blocked
    decided_by: str = ""
    image_tag: Optional[str] = None
    needs: Tuple[Need, ...] = ()
    health_checks_needs: Tuple[Need, ...] = ()  # what docker_image_availability asks for
    followed_tag: str = ""  # the floating tag that gave the version, if one did
    # The floating tag that gave the role its version, if the first master is assumed to have pulled it.
    held_tag: str = ""


class Prediction(NamedTuple):
    rows: List[Row]  # one for each member of the hop
    findings: Dict[Need, Presence]

    @property
    def passing(self) -> int:
        return sum(row.version is not None for row in self.rows)

    @property
    def all_pass(self) -> bool:
        return self.passing == len(self.rows)


def predict(hop: InstallerHop, mirror: Mirror, settings: InventorySettings) -> Prediction:
    """The whole prediction, if the inventory had these settings."""
    return check_images(predict_versions(hop, mirror, settings), mirror)


def predict_versions(hop: InstallerHop, mirror: Mirror, settings: InventorySettings) -> Prediction:
    """Versions and packages only. It is the cheap half, since it does not ask whether each image is there."""
    if hop.run.each_host_decides:
        deciders_and_followers = [(member, [member]) for member in hop.members]
    else:
        deciders_and_followers = [(hop.decider, hop.members)]
    rows: List[Row] = []
    for decider, followers in deciders_and_followers:
        try:
            predictor = HopPredictor(hop, decider, mirror, settings)
        except OcpError as error:
            rows += [Row(member.host.installs_an_rpm(hop.run), str(error)) for member in followers]
        else:
            rows += map(predictor.row, followers)
    return Prediction(rows, {})


def check_images(prediction: Prediction, mirror: Mirror) -> Prediction:
    """The same prediction, with each row blocked that needs a missing image."""
    findings = mirror.check([need for row in prediction.rows for need in (*row.needs, *row.health_checks_needs)])

    def judged(row: Row) -> Row:
        reason = why_images_block(row.needs, row.health_checks_needs, findings)
        return row._replace(version=None, reason=f"{row.reason} {reason}") if reason else row

    return Prediction(list(map(judged, prediction.rows)), findings)


def why_images_block(pulled: Sequence[Need], health_checked: Sequence[Need], findings: Dict[Need, Presence]) -> str:
    """It is empty if none of them is missing."""
    missing = sorted({need.reference for need in (*pulled, *health_checked) if findings[need].status == MISSING})
    if not missing:
        return ""
    what = f"{missing[0]}, which is" if len(missing) == 1 else f"{len(missing)} images that are"
    if any(findings[need].status == MISSING for need in pulled):
        return f"That needs {what} missing (404). Mirror the images."
    return (
        f"The installer's {IMAGE_AVAILABILITY} check asks for {what} missing (404). "
        "Mirror the images, or add that check to openshift_disable_check."
    )


class _StopCause(NamedTuple):
    """Why a host gets its version."""

    decided_by: str
    reason: str
    followed_tag: str = ""


class HopPredictor:
    """Making one settles the version. That raises OcpError if the installer stops there for all who follow."""

    def __init__(self, hop: InstallerHop, decider: Member, mirror: Mirror, settings: InventorySettings) -> None:
        self._hop = hop
        self._run = hop.run
        self._decider = decider
        self._mirror = mirror
        self._settings = settings
        ask_the_registry = partial(mirror.version_behind_tag, hop.run, decider.host)
        self._version_behind_tag: VersionBehindTag = lru_cache(maxsize=None)(ask_the_registry)
        self._deciders_pins = self._accepted_pins(decider.host)
        self._deciders_facts = deciders_facts(hop.run, decider.host, self._deciders_pins, self._version_behind_tag)
        for master in hop.masters_to_follow or ([] if decider in hop.members else [decider]):
            self._check_consulted(master)

    def row(self, member: Member) -> Row:
        host = member.host
        row = Row(host.installs_an_rpm(self._run), "")
        try:
            pins, facts = self._pins_and_facts(member)
            row = row._replace(image_tag=facts.tag)
            self._check_role_and_packages(host, pins, facts, is_first=member is self._decider)
            install = self._install_rpms if host.runs_rpms(self._run) else self._pull_image
            version, cause = install(host, pins, facts)
            self._check_version(host, version, cause.reason)
            needs = self._needs(member, facts, version)
            checked = self._health_checks_needs(host, pins, facts)
            if member is self._hop.members[0]:
                # upgrade_nodes.yml runs the check on every node, masters included. The first row answers for them.
                for master in self._hop.masters_to_follow:
                    checked += self._health_checks_needs(master.host, *self._pins_and_facts(master))
        except OcpError as error:
            return row._replace(reason=str(error))
        if facts.followed_tag in held_tags(self._run, self._decider.host):
            row = row._replace(held_tag=facts.followed_tag)
        return row._replace(version=version, needs=needs, health_checks_needs=tuple(checked), **cause._asdict())

    def _check_consulted(self, master: Member) -> None:
        """A master that has no row of its own can still stop the run. The reason then names it, and not the row."""
        try:
            pins, facts = self._pins_and_facts(master)
            check_host(self._run, master.host, pins, facts, is_first=master is self._decider)
            if self._run.part == NODES:
                check_master_is_upgraded(self._run, master.host, facts)
                docker.check_docker(self._run, master.host)
        except OcpError as error:
            raise OcpError(str(error).replace(THIS_HOST, "the master " + master.peers.names[0])) from None

    def _pins_and_facts(self, member: Member) -> Tuple[InventoryPins, RoleFacts]:
        if member is self._decider:
            return self._deciders_pins, self._deciders_facts
        pins = self._accepted_pins(member.host)
        return pins, other_hosts_facts(self._run, pins, self._deciders_facts)

    def _accepted_pins(self, host: Host) -> InventoryPins:
        def variable(name: str) -> object:
            return self._settings[name] if name in self._settings else host.variable(name)

        if not self._hop.is_in_last_run:
            # The inventory's pins are for the last run. In an earlier one, that release's hop pin takes their place.
            hop_pin = read_hop_versions(variable(HOPS), HOPS).get(self._run.release)
            return InventoryPins(
                given=None,
                release=dotted(self._run.release),
                tag=hop_pin and hop_pin.image_tag,
                package=hop_pin and hop_pin.pkg_version,
                hop_versions=variable(HOPS),
            )
        spellings.check_other_variables(self._run, host)
        pins = spellings.read_pins(variable)
        # From 3.9 the first master's pins replace a host's own before anything checks them.
        is_first = host is self._decider.host
        if self._run.build.hands_on_the_first_masters_pins and not is_first:
            pins = pins._replace(tag=self._deciders_pins.tag, package=self._deciders_pins.package)
        return spellings.accepted(pins, self._run, host, is_first)

    def _check_role_and_packages(self, host: Host, pins: InventoryPins, facts: RoleFacts, is_first: bool) -> None:
        # Most upgrades install the excluders before they settle a version, so there only the inventory's pin counts.
        has_excluders_first = self._run.kind == UPGRADE and not self._run.starts_like_an_install
        if has_excluders_first:
            packages.install_excluders(self._run, host, str(pins.package or ""), facts.reason)
        check_host(self._run, host, pins, facts, is_first)
        docker.check_docker(self._run, host)
        packages.install_etcd(self._run, host)
        if not has_excluders_first:
            packages.install_excluders(self._run, host, facts.package, facts.reason)
        health_checks.check_package_version(self._run, host, pins, facts.tag)

    def _install_rpms(self, host: Host, pins: InventoryPins, facts: RoleFacts) -> Tuple[Version, _StopCause]:
        """yum gets the package pin as it stands, and takes the newest match if it floats."""
        asked_of_yum = read_optional(PACKAGE, facts.package, rpm=True)
        cause = self._cause_of(PACKAGE, pins.package, facts)
        version = packages.install_packages(self._run, host, facts.package, cause.reason)
        if asked_of_yum and asked_of_yum.numbers == version.numbers:
            return version, cause
        matching = facts.package or "any version"
        return version, _StopCause(NEWEST_RPM, f"{version} is the newest RPM that matches {matching}.")

    def _pull_image(self, _host: Host, pins: InventoryPins, facts: RoleFacts) -> Tuple[Version, _StopCause]:
        """Docker gets the tag as it stands, and takes what it points to if it floats."""
        asked_of_docker = read_optional(TAG, facts.tag)
        if asked_of_docker and asked_of_docker.precise:
            return asked_of_docker, self._cause_of(TAG, pins.tag, facts)
        version = self._version_behind_tag(facts.tag)
        return version, _StopCause("tag " + facts.tag, f"{facts.tag} points to {version}.", facts.tag)

    def _cause_of(self, variable: str, in_inventory: object, facts: RoleFacts) -> _StopCause:
        """What gives this variable its value: the inventory, or else the role."""
        if in_inventory is None or self._run.is_passing_through:
            return _StopCause(facts.decided_by, facts.reason, facts.followed_tag)
        version = read_optional(variable, in_inventory, rpm=variable == PACKAGE)
        source = variable if self._hop.is_in_last_run else HOPS
        return _StopCause(source, f"{source} pins {version or 'nothing'}.")

    def _check_version(self, host: Host, version: Version, reason: str) -> None:
        """What the installer would go through with, but must not."""
        target = self._hop.target
        if version.release != self._run.hop:
            raise OcpError(f"{reason} That is not in {dotted(self._run.hop)}, which this hop is for. Pin a version.")
        if target and host.installed and version.is_below(host.installed):
            raise OcpError(
                f"{reason} {THIS_HOST} runs {host.installed}, and downgrades are not supported. Pin that or later."
            )
        if target and self._hop.is_last and not target.contains(version):
            raise OcpError(f"{reason} But ocp_upgrade_to is {target}, which the installer does not read. Pin it.")

    def _health_checks_needs(self, host: Host, pins: InventoryPins, facts: RoleFacts) -> List[Need]:
        return self._mirror.needs(host, health_checks.images_asked_for(self._run, host, pins, facts.tag))

    def _needs(self, member: Member, facts: RoleFacts, version: Version) -> Tuple[Need, ...]:
        host, run = member.host, self._run
        if host.enterprise is None:  # then no image is known but the one that ocp_image or osm_image names
            if host.runs_rpms(run):
                return tuple(self._mirror.needs(host, []))  # it still shows up a registry option that is wrong
            own_image = pulls.version_image(run, host)._replace(tag=facts.tag, digest=None)
            return tuple(self._mirror.needs(host, [NeededImage(own_image)]))
        tags = Tags(facts.tag, _binarys_tag(version))
        needs = self._mirror.needs(host, pulls.host_pulls(run, host, tags))
        if member is self._hop.members[0]:  # the first row answers for the cluster's own pods
            first_master = self._hop.decider.host
            # The masters start deployers at their own version, which only their own upgrade changes.
            running = first_master.installed
            stays = run.kind != UPGRADE or run.part == NODES
            if running and running.precise and stays and member is not self._hop.decider:
                tags = tags._replace(binary=_binarys_tag(running))
            needs += self._mirror.needs(first_master, pulls.cluster_pulls(run, first_master, tags))
        return tuple(needs)


def _binarys_tag(version: Version) -> str:
    """What a binary of this version puts in place of ${version}. It knows nothing of its image's rebuilds."""
    return version._replace(rebuild="").image_tag
