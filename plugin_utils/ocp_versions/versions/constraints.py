"""What the operator asked for: the request, the pins and the installed version, narrowed to one range."""

from itertools import combinations
from typing import Dict, List, NamedTuple, Optional

from ..errors import Unresolved
from .releases import Numbers, dotted
from .version import Version


class VersionRequest(NamedTuple):
    version: Optional[Version]
    image_tag: Optional[Version]
    pkg_version: Optional[Version]
    installed: Optional[Version]
    containerized: Optional[bool]
    target: Optional[Version]
    hop_versions: Dict[Numbers, Version]


class Constraints(NamedTuple):
    """What a version must satisfy on this hop."""

    range: Optional[Version]  # the narrowest of all that was asked for; None allows any version
    decided_by: str  # the part of the request that is precise, or "available" if a source must choose
    pins: Dict[str, Version]  # those that are in force on this hop
    overruled: Optional[str]  # of two pins that differ, the one that this kind of host does not run
    floor: Optional[Version]  # what an upgrade starts from


def narrow(request: VersionRequest) -> Constraints:
    """Raises Unresolved when the parts of the request contradict each other."""
    wanted = request.version or request.target
    pins = _pins_in_force(request)
    overruled = _overruled_pin(pins, request.containerized)
    limits = {name: pin for name, pin in pins.items() if name != overruled}
    if wanted:
        limits["request"] = wanted
    for (name, one), (other_name, other) in combinations(limits.items(), 2):
        if not one.agrees_with(other):
            raise Unresolved(f"{name} {one} conflicts with {other_name} {other}. Change or remove one of them.")

    narrowest = _narrowest(list(limits.values()))
    installed = None if request.target else request.installed
    if installed and narrowest and not _allows_release(narrowest, installed.release):
        raise Unresolved(
            f"{installed} is installed, but {narrowest} is asked for, which is another release. "
            f"Ask for {dotted(installed.release)}, or run an upgrade, which sets target."
        )
    if installed and (narrowest is None or _installed_narrows(narrowest, installed)):
        narrowest = limits["installed"] = installed._replace(rebuild="")

    decided_by = next((name for name, limit in limits.items() if limit.precise), "available")
    floor = request.installed if request.target else None
    return Constraints(narrowest, decided_by, pins, overruled, floor)


def _allows_release(version: Version, release: Numbers) -> bool:
    return version.agrees_with(Version(release))


def _installed_narrows(wanted: Version, installed: Version) -> bool:
    """Whether `wanted` allows several versions, and the installed one is among them."""
    # OKD builds share X.Y.Z, so a precise request may still match several.
    allows_several = not wanted.precise or (bool(installed.okd) and not wanted.build)
    return allows_several and wanted.contains(installed)


def _narrowest(versions: List[Version]) -> Optional[Version]:
    return max(versions, key=lambda one: (len(one.numbers), not one.glob, len(one.build), len(one.pre)), default=None)


def _pins_in_force(request: VersionRequest) -> Dict[str, Version]:
    given = (("image_tag", request.image_tag), ("pkg_version", request.pkg_version))
    pins = {name: pin for name, pin in given if pin}
    if request.target is None:
        return pins
    target = request.target.release
    for name, pin in pins.items():
        if not _allows_release(pin, target):
            raise Unresolved(
                f"{name} {pin} is not in {dotted(target)}, where this upgrade ends. "
                f"Pin a {dotted(target)} version or remove the pin; hop_versions pins the hops before it."
            )
    hop = request.version.release if request.version else target
    if hop > target:
        raise Unresolved(f"request {request.version} is later than the target {dotted(target)}. Change one of them.")
    if hop == target:
        return pins
    return {"hop_versions": request.hop_versions[hop]} if hop in request.hop_versions else {}


def _overruled_pin(pins: Dict[str, Version], containerized: Optional[bool]) -> Optional[str]:
    tag, package = pins.get("image_tag"), pins.get("pkg_version")
    if not tag or not package or tag.release != package.release or tag.agrees_with(package):
        return None
    if containerized is None:
        raise Unresolved(
            f"image_tag {tag} conflicts with pkg_version {package}. "
            "Set both to the same version, or pass `containerized` to say which one this host runs."
        )
    return "pkg_version" if containerized else "image_tag"
