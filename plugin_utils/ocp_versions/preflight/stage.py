"""One hop, decided for all the hosts that take it, by the filters' own rules."""

import re
from typing import Dict, List, Mapping, NamedTuple, Optional, Sequence

from ..errors import OcpError, Unresolved
from ..rules import hops, releases
from ..rules.arguments import is_unset
from ..rules.constraints import ARGUMENTS, Constraints, narrow, read_request
from ..rules.decision import Decision, decide, describe_offer
from ..rules.releases import Numbers, dotted
from ..rules.version import Version
from ..rules.version_input import read_optional
from .catalog import Catalog
from .hosts import HOPS, PACKAGE, RELEASE, TAG, Host

Overrides = Mapping[str, object]  # inventory variables to try in place of the hosts' own
_SharedRpms = Dict[Optional[Version], List[Version]]  # by range, what every RPM host that asks for it can get

THIS_HOST = "<this host>"  # in a reason, until the table or the report puts names there

VARIABLE_OF = {"request": RELEASE, "image_tag": TAG, "pkg_version": PACKAGE, "hop_versions": HOPS}


class Leg(NamedTuple):
    """One host's hop. An install or a scale-up has no target, and its hop follows from what is asked for."""

    host: Host
    installed: Optional[Version]
    hop: Optional[Numbers] = None
    target: Optional[Version] = None

    @property
    def is_last(self) -> bool:
        return not self.target or self.hop == self.target.release

    @property
    def running(self) -> Optional[Version]:
        """What the cluster that it joins runs."""
        return None if self.target else self.installed

    def variable(self, name: str, overrides: Overrides) -> object:
        return overrides[name] if name in overrides else self.host.peers.variable(name)

    def likely_hop(self) -> Optional[Numbers]:
        """Known even when the variables conflict."""
        said = [self.installed, *self.host.peers.readable(RELEASE, TAG, PACKAGE)]
        return self.hop or next((version.release for version in said if version), None)

    def checks_rpms(self, hop: Numbers) -> bool:
        host = self.host
        end = hops.end_of_run(hop, self.target.release) if self.target else None
        return hops.requires_rpm_check(
            hop, end, containerized=host.containerized, atomic=host.atomic, excluders=bool(host.excluders)
        )

    def offers(self, hop: Numbers) -> List[Version]:
        """The versions in which it can get every package that it would install."""
        facts = self.host.peers.facts
        if facts and facts.repo_problem:
            raise OcpError(facts.repo_problem)
        return in_common([self.host.rpms[package] for package in self.host.packages(hop)])


class Row(NamedTuple):
    hop: Optional[Numbers]
    rpm_check: bool
    reason: str
    decision: Optional[Decision] = None  # None: blocked
    decided_by: str = ""
    floating_tag: str = ""  # the tag that the host would follow, if it is not precise


class Stage(NamedTuple):
    legs: Sequence[Leg]
    rows: Sequence[Row]  # one for each leg


def decide_stage(legs: Sequence[Leg], catalog: Catalog, overrides: Overrides) -> Stage:
    """One host's trouble never hides another's row."""
    shared = _shared_rpms([leg for leg in legs if not leg.host.containerized], overrides)
    return Stage(legs, [_row(leg, catalog, overrides, shared) for leg in legs])


def in_common(offers: Sequence[List[Version]]) -> List[Version]:
    keys = [{(version.numbers, version.build) for version in offer} for offer in offers[1:]]
    return [version for version in offers[0] if all((version.numbers, version.build) in others for others in keys)]


def _shared_rpms(legs: Sequence[Leg], overrides: Overrides) -> _SharedRpms:
    """A host with nothing in its range is left out, so that it does not block the others."""
    offers: Dict[Optional[Version], List[List[Version]]] = {}
    for leg in legs:
        try:
            wanted = _constraints(leg, overrides).range
            own = [rpm for rpm in leg.offers(()) if not wanted or wanted.contains(rpm)]
        except OcpError:
            continue  # its row says so
        if own:
            offers.setdefault(wanted, []).append(own)
    return {wanted: in_common(each) for wanted, each in offers.items()}


def _row(leg: Leg, catalog: Catalog, overrides: Overrides, shared: _SharedRpms) -> Row:
    row = Row(leg.likely_hop(), not leg.host.atomic, "")
    try:
        constraints = _constraints(leg, overrides)
        if constraints.range:
            _check_supported(constraints.range.release)
        if leg.host.containerized:
            row = _by_image(leg, constraints, catalog, overrides)
        else:
            row = _by_rpm(leg, constraints, shared.get(constraints.range))
        assert row.decision and row.hop
        _check_supported(row.hop)
        if row.rpm_check and leg.host.containerized:
            _check_rpms(leg, constraints, row.decision.version, row.reason)
    except OcpError as error:
        return row._replace(
            rpm_check=leg.checks_rpms(row.hop) if row.hop else row.rpm_check,
            reason=_in_inventory_terms(str(error)),
            decision=None,
        )
    return row


def _constraints(leg: Leg, overrides: Overrides) -> Constraints:
    request = read_optional("request", leg.variable(RELEASE, overrides))
    if leg.target and leg.hop:
        if request and not request.agrees_with(leg.target):
            raise Unresolved(f"openshift_release is {request}, but ocp_upgrade_to is {leg.target}. Make them agree.")
        final = [version for version in (request, leg.target) if version and version.release == leg.hop]
        request = max(final, key=lambda version: len(version.numbers), default=Version(leg.hop))
    pins = {name: leg.variable(variable, overrides) for name, variable in VARIABLE_OF.items() if name != "request"}
    asked = read_request(None, ARGUMENTS, containerized=leg.host.containerized, **pins)
    return narrow(asked._replace(version=request, installed=leg.installed, target=leg.target))


def _check_supported(hop: Numbers) -> None:
    if not releases.exists(hop) or hop >= releases.OPENSHIFT_4:
        raise OcpError(f"openshift-ansible installs no release {dotted(hop)}. Choose one up to 3.11.")


def _by_rpm(leg: Leg, constraints: Constraints, shared: Optional[List[Version]]) -> Row:
    own, wanted = leg.offers(()), constraints.range
    if not any(not wanted or wanted.contains(rpm) for rpm in own):
        has = describe_offer(own, wanted.release) if wanted else "has no OpenShift RPM"
        raise Unresolved(
            f"{THIS_HOST} cannot install {wanted or 'OpenShift'}: the repository {has}. Add the RPM to it."
        )
    if not shared:
        has = describe_offer(own, (wanted or own[0]).release)
        raise Unresolved(
            f"No version is on offer to all the RPM hosts; for {THIS_HOST}, the repository {has}. "
            "Sync the repositories."
        )
    decision = decide(constraints, {"rpms": shared})
    if decision.decided_by == "available":
        return _decided(
            leg, decision, "newest RPM", f"{decision.version} is the newest RPM that every RPM host can get."
        )
    return _decided(leg, decision)


def _by_image(leg: Leg, constraints: Constraints, catalog: Catalog, overrides: Overrides) -> Row:
    wanted, pin = constraints.range, constraints.pins.get("image_tag")
    peers, hop = leg.host.peers, wanted.release if wanted else ()
    if wanted and wanted.precise:
        decision = decide(constraints, {})
        catalog.behind(peers, hop, decision.image_tag)
        return _decided(leg, decision)
    # A tag of latest constrains nothing, but it is what the installer pulls.
    pulls_latest = not pin and leg.is_last and not is_unset(leg.variable(TAG, overrides))
    followed = None if pulls_latest else pin or wanted
    tag = followed.image_tag if followed else "latest"
    image = catalog.behind(peers, hop, tag)
    if wanted and not wanted.contains(image):
        raise Unresolved(f"{tag} points to {image}, but {wanted} is asked for or installed. Pin a precise image tag.")
    decision = decide(constraints, {"images": [image]})
    return _decided(leg, decision, f"tag {tag}", f"{tag} points to {image}.")._replace(floating_tag=tag)


def _decided(leg: Leg, decision: Decision, decided_by: str = "", reason: str = "") -> Row:
    hop = decision.version.release
    if decision.decided_by == "request" and leg.target and leg.target.precise:
        decided_by, reason = "ocp_upgrade_to", f"ocp_upgrade_to is exactly {leg.target}."
    decided_by = decided_by or VARIABLE_OF.get(decision.decided_by, decision.decided_by)
    return Row(hop, leg.checks_rpms(hop), reason or _in_inventory_terms(decision.reason) + ".", decision, decided_by)


def _check_rpms(leg: Leg, constraints: Constraints, version: Version, reason: str) -> None:
    """A containerized host's packages: by release in an upgrade, unless a pin tells yum more."""
    offers, pin = leg.offers(version.release), constraints.pins.get("pkg_version")
    if pin and (pin.precise or not pin.contains(version)):
        wanted, reason = pin, f"openshift_pkg_version pins {pin}"
    else:
        wanted = Version(version.release) if leg.target else version
    if not hops.rpm_fits(offers, wanted, by_release=False):
        what = "repository" if leg.host.packages(version.release) == ("",) else "repository of excluder RPMs"
        raise Unresolved(
            f"{reason.rstrip('.')}, which {THIS_HOST} cannot install: the {what} "
            f"{describe_offer(offers, version.release)}. Add the RPM to it."
        )


def _in_inventory_terms(message: str) -> str:
    """The rules speak of the filters' arguments, and the operator knows the inventory's variables."""
    arguments = "|".join(VARIABLE_OF)
    return re.sub(
        rf"(?:\bthe )?\b({arguments})\b(?=:| [0-9]| pins| has| is for)",
        lambda match: VARIABLE_OF[match.group(1)],
        message,
    )
