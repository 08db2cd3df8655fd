"""What the installer does on one hop: a row for each group of like hosts, whatever becomes of the others."""

from functools import lru_cache, partial
from typing import Dict, List, Mapping, NamedTuple, Optional, Tuple

from ..errors import OcpError
from ..installer import packages, spellings, versions
from ..installer.builds import FIRST_MASTERS_PINS
from ..installer.images import pulls
from ..installer.images.references import Pull, Tags
from ..installer.run import THIS_HOST, UPGRADE, Host, VersionBehindTag
from ..installer.spellings import InventoryPins
from ..installer.variables import HOPS, PACKAGE, TAG
from ..installer.versions import NEWEST_RPM, Facts
from ..registry.presence import MISSING, Presence
from ..rules.constraints import read_hop_versions
from ..rules.releases import dotted
from ..rules.version import Version
from ..rules.version_input import read_optional
from .itinerary import Member, Stage
from .mirror import Mirror, Need

Overrides = Mapping[str, object]  # inventory variables to try in place of the hosts' own


class Row(NamedTuple):
    rpm_check: bool
    reason: str
    version: Optional[Version] = None  # None means blocked
    decided_by: str = ""
    image_tag: Optional[str] = None
    needs: Tuple[Need, ...] = ()


class Prediction(NamedTuple):
    rows: List[Row]  # one for each member of the stage
    findings: Dict[Need, Presence]

    @property
    def passing(self) -> int:
        return sum(row.version is not None for row in self.rows)


def predict(stage: Stage, mirror: Mirror, overrides: Overrides) -> Prediction:
    """Versions and packages. `with_images` goes on from here."""
    alone = stage.run.each_host_decides
    followings = [(member, [member]) for member in stage.members] if alone else [(stage.decider, stage.members)]
    rows: List[Row] = []
    for decider, members in followings:
        try:
            rows += map(_Hop(stage, decider, mirror, overrides).row, members)
        except OcpError as error:
            rows += [Row(member.host.installs_an_rpm(stage.run), str(error)) for member in members]
    return Prediction(rows, {})


def with_images(prediction: Prediction, mirror: Mirror) -> Prediction:
    findings = mirror.check([need for row in prediction.rows for need in row.needs])

    def judged(row: Row) -> Row:
        missing = sorted({need.reference for need in row.needs if findings[need].status == MISSING})
        if not missing:
            return row
        what = f"{missing[0]}, which is" if len(missing) == 1 else f"{len(missing)} images that are"
        return row._replace(version=None, reason=f"{row.reason} That needs {what} missing (404). Mirror the images.")

    return Prediction(list(map(judged, prediction.rows)), findings)


class _Hop:
    """What one host decides. Making one raises OcpError if the installer stops there, for all that follow it."""

    def __init__(self, stage: Stage, decider: Member, mirror: Mirror, overrides: Overrides) -> None:
        self._stage, self._run, self._mirror, self._overrides = stage, stage.run, mirror, overrides
        self._decider = decider
        self._behind: VersionBehindTag = lru_cache(maxsize=None)(partial(mirror.behind, self._run, decider.host))
        self._typed = self._accepted(decider.host)
        self._facts = versions.deciders_facts(self._run, decider.host, self._typed, self._behind)
        if decider not in stage.members:
            versions.check_host(self._run, decider.host, self._typed, self._facts, is_first=True)

    def row(self, member: Member) -> Row:
        host, is_first = member.host, member is self._decider
        row = Row(host.installs_an_rpm(self._run), "")
        try:
            typed = self._typed if is_first else self._accepted(host)
            facts = self._facts if is_first else versions.other_hosts_facts(self._run, typed, self._facts)
            row = row._replace(image_tag=facts.tag)
            versions.check_host(self._run, host, typed, facts, is_first)
            version, decided_by, reason = self._outcome(host, typed, facts)
            self._check_version(host, version, reason)
            needs = self._needs(member, facts, version)
        except OcpError as error:
            return row._replace(reason=str(error))
        return row._replace(reason=reason, version=version, decided_by=decided_by, needs=needs)

    def _accepted(self, host: Host) -> InventoryPins:
        def variable(name: str) -> object:
            return self._overrides[name] if name in self._overrides else host.variable(name)

        if self._stage.is_in_last_run:
            spellings.check_other_variables(self._run, host)
            # From 3.9 the first master's pins replace a host's own before anything checks them.
            takes_first = self._run.build.release >= FIRST_MASTERS_PINS and host is not self._decider.host
            typed = spellings.read_pins(variable)
            return spellings.accepted(
                typed._replace(tag=self._typed.tag, package=self._typed.package) if takes_first else typed,
                self._run,
                host,
            )
        # The inventory's pins are for the last run. In an earlier one, that release's hop pin takes their place.
        pin = read_hop_versions(variable(HOPS), HOPS).get(self._run.release)
        return InventoryPins(
            None, dotted(self._run.release), pin and pin.image_tag, pin and pin.pkg_version, variable(HOPS)
        )

    def _outcome(self, host: Host, typed: InventoryPins, facts: Facts) -> Tuple[Version, str, str]:
        """The version that the host runs, what decided it, and why. yum and Docker get a floating pin as it is."""
        run = self._run
        own_pin = "" if typed.package is None else str(typed.package)
        packages.install_excluders(run, host, own_pin if run.kind == UPGRADE else facts.package, facts.reason)
        packages.check_package_version(run, host, typed.release)
        if host.runs_rpms(run):
            name, pinned, pin = PACKAGE, typed.package, read_optional(PACKAGE, facts.package, rpm=True)
            _, reason = self._origin_of(name, pinned, facts)
            version = packages.install_packages(run, host, facts.package, reason)
            floating = NEWEST_RPM, f"{version} is the newest RPM that matches {facts.package or 'any version'}."
        else:
            name, pinned, pin = TAG, typed.tag, read_optional(TAG, facts.tag)
            version = pin if pin and pin.precise else self._behind(facts.tag)
            floating = "tag " + facts.tag, f"{facts.tag} points to {version}."
        decided_by, reason = self._origin_of(name, pinned, facts) if pin and pin.precise else floating
        return version, decided_by, reason

    def _origin_of(self, name: str, pinned: object, facts: Facts) -> Tuple[str, str]:
        """What gives this variable its value, and the reason in words. `pinned` is the inventory's own value."""
        if pinned is None or self._run.is_passing_through:
            return facts.decided_by, facts.reason
        version = read_optional(name, pinned, rpm=name == PACKAGE)
        called = name if self._stage.is_in_last_run else HOPS
        return called, f"{called} pins {version or 'nothing'}."

    def _check_version(self, host: Host, version: Version, reason: str) -> None:
        """What the installer would go through with, but must not."""
        target = self._stage.target
        if version.release != self._run.hop:
            raise OcpError(f"{reason} That is not in {dotted(self._run.hop)}, which this hop is for. Pin a version.")
        if target and host.installed and version.is_below(host.installed):
            raise OcpError(
                f"{reason} {THIS_HOST} runs {host.installed}, and an upgrade never goes down. Pin that or later."
            )
        if target and self._stage.is_last and not target.contains(version):
            raise OcpError(f"{reason} But ocp_upgrade_to is {target}, which the installer does not read. Pin it.")

    def _needs(self, member: Member, facts: Facts, version: Version) -> Tuple[Need, ...]:
        host, run = member.host, self._run
        tags = Tags(facts.tag, version._replace(rebuild="").image_tag)
        if host.enterprise is None:  # then no image is known but the one that ocp_image or osm_image names
            own = [] if host.runs_rpms(run) else [pulls.version_image(run, host)._replace(tag=facts.tag, digest=None)]
            return tuple(self._mirror.needs(host, list(map(Pull, own))))
        needs = self._mirror.needs(host, pulls.host_pulls(run, host, tags))
        if member is self._stage.members[0]:
            # The masters start deployers at their own version, which a scale-up leaves as it is.
            first = self._stage.decider.host
            running = first.installed
            if running and running.precise and run.kind != UPGRADE and member is not self._stage.decider:
                tags = tags._replace(binary=running._replace(rebuild="").image_tag)
            needs += self._mirror.needs(first, pulls.cluster_pulls(run, first, tags))
        return tuple(needs)
