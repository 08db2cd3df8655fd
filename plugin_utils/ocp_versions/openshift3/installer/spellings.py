"""The values and variables that a release of the installer refuses, each with what to write in its place."""

import re
from typing import Any, NamedTuple, Optional

from ...arguments import is_unset
from ...caller import Variables
from ...errors import OcpError, quote
from ...inputs.version_input import read_optional
from ...versions.releases import dotted
from ...versions.version import Version
from .builds import OLDEST, REWRITTEN_ROLE
from .run import CONTROL_PLANE, NEW_ETCD, NODES, SCALE_UP, UPGRADE, Host, Run
from .variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG

_FORMATS = ("oreg_url", "oreg_url_master", "oreg_url_node")
_NEEDS_LOGIN = "registry.redhat.io"


class InventoryPins(NamedTuple):
    """The inventory's version variables. None is undefined, which for the installer is not the same as empty."""

    given: object
    release: Any
    tag: object
    package: object
    hop_versions: object
    names_a_release: bool = True  # False once `release` holds a default, and not the inventory's value


def read_pins(variable: Variables) -> InventoryPins:
    return InventoryPins(variable(GIVEN), variable(RELEASE), variable(TAG), variable(PACKAGE), variable(HOPS))


def accepted(pins: InventoryPins, run: Run, host: Host, is_first: bool = True) -> InventoryPins:
    """The variables as the role goes on with them. It raises OcpError where the installer would stop."""
    read_optional(GIVEN, pins.given)  # it refuses one that is no version
    tag = read_optional(TAG, pins.tag)
    package = read_optional(PACKAGE, pins.package, rpm=True)
    is_unnamed = pins.release is None and pins.tag is None and run.kind != UPGRADE
    if is_unnamed and host.enterprise is False and host.containerized and not run.is_3_10_or_later:
        raise OcpError(f"The installer will not guess a containerized Origin's version. Set {RELEASE}.")
    return pins._replace(
        release=_release(pins.release, run, is_first),
        names_a_release=pins.release is not None,
        tag=None if pins.tag is None else _tag(pins.tag, tag, run, host),
        package=None if pins.package is None else _package(pins.package, package, run),
    )


def check_other_variables(run: Run, host: Host) -> None:
    _check_sanity(run, host)
    for name in _FORMATS:
        image_format = host.variable(name)
        if image_format is not None and "${component}" not in str(image_format):
            raise OcpError(
                f"{name} is {quote(image_format)}, which is not the name of a set of images. "
                "Write it like HOST/openshift3/ose-${component}:${version}."
            )


def check_unplanned_host(run: Run, host: Host, group: str) -> None:
    """What the playbook validates on a member of this inventory group, although it gives that host no version."""
    if _validates(run, group) and run.is_3_10_or_later:
        _check_sanity(run, host)
    # The control plane's playbook of 3.10 gathers the nodes' facts, and that checks the format of their release.
    if _validates(run, group) or (run.kind == UPGRADE and run.build.release == (3, 10) and group == "nodes"):
        release = host.variable(RELEASE)
        if release is not None:
            _check_release_format(release, run)
    # Up to 3.7 each part of an upgrade runs the version role on the whole cluster.
    if run.kind != SCALE_UP and run.build.release < REWRITTEN_ROLE and group in ("masters", "etcd", "nodes"):
        tag = host.variable(TAG)
        if tag not in (None, "latest") and not fits_tag_pattern(str(tag), run, host):
            raise _tag_refusal(tag, run)


def _validates(run: Run, group: str) -> bool:
    if run.kind == SCALE_UP:
        groups = ("masters", "etcd", "new_etcd") if run.adds == NEW_ETCD else ("masters",)
        return group in groups and not run.each_host_decides
    if run.part == CONTROL_PLANE and run.build.release in ((3, 9), (3, 10)):
        return group in ("masters", "etcd", "lb")
    return True


def _check_sanity(run: Run, host: Host) -> None:
    """What the installer's sanity_checks refuses, apart from the formats of the versions."""
    variable, build = host.variable, run.build
    for name, replacement in build.removed_variables:
        if variable(name) is not None:
            raise OcpError(f"The {dotted(build.release)} installer refuses {name}. Replace it with: {replacement}.")
    # The user is read only so that one which cannot be evaluated stops preflight, as it would stop the installer.
    variable("oreg_auth_user")
    password = variable("oreg_auth_password")
    registry = variable("oreg_url") or (_NEEDS_LOGIN if host.enterprise else "")
    if build.needs_login and password is None and _NEEDS_LOGIN in str(registry):
        raise OcpError(f"The installer needs a login for {_NEEDS_LOGIN}. Set oreg_auth_user and oreg_auth_password.")


def fits_tag_pattern(tag: str, run: Run, host: Host) -> bool:
    """With no deployment type, only what both would refuse is refused."""
    patterns = {False: run.build.origin_tags, True: run.build.enterprise_tags}
    return any(re.match(pattern, tag) for kind, pattern in patterns.items() if host.enterprise in (kind, None))


def _release(text: object, run: Run, is_first: bool) -> Optional[str]:
    """openshift_release as the role goes on with it: without its v and, in most upgrades, set to the target."""
    target = dotted(run.release)
    if text is None:
        return target if run.kind == UPGRADE or run.is_3_10_or_later else None
    _check_release_format(text, run)
    bare = str(text).lstrip("v")
    if run.kind != UPGRADE:
        return bare
    if run.starts_like_an_install and is_first:
        if f"{bare}.".startswith(f"{target}."):
            return bare
    elif bare == target or _overwrites_release(run):
        return target
    raise OcpError(f"{RELEASE} is {bare}, but this upgrade playbook accepts only {target}. Write {RELEASE}=v{target}.")


def _overwrites_release(run: Run) -> bool:
    return run.is_3_10_or_later or (run.release == (3, 9) and run.part == NODES)


def _check_release_format(text: object, run: Run) -> None:
    """Every playbook checks this before it overwrites the value."""
    version = read_optional(RELEASE, text)
    meets_sanity_checks = run.build.checks_formats and (run.kind != UPGRADE or run.starts_like_an_install)
    most_dots = 2 if meets_sanity_checks else 3
    is_too_long = run.build.release > OLDEST and str(text).count(".") > most_dots
    # 3.5 takes the first character of this and of both pins, and so stops at an unquoted 3.5, which is a number.
    is_unreadable = run.build.release <= OLDEST and not isinstance(text, str)
    if is_too_long or is_unreadable or not re.fullmatch(r"v?[0-9.]+", str(text)):
        raise _refusal(RELEASE, text, run, "v" + dotted(version.release if version else run.release))


def _tag(text: object, version: Optional[Version], run: Run, host: Host) -> str:
    tag = _add_forgotten("v", text, run) if isinstance(text, str) else str(text)
    if _is_usable_tag(tag, version, run, host):
        return tag
    raise _tag_refusal(text, run)


def _tag_refusal(text: object, run: Run) -> OcpError:
    version = read_optional(TAG, text)
    right = version.image_tag if version else "v" + dotted(run.release)
    return _refusal(TAG, text, run, right if right != text else "a tag of the form v3.9.27")


def _is_usable_tag(tag: str, version: Optional[Version], run: Run, host: Host) -> bool:
    if tag == "latest":
        return run.kind != UPGRADE and not run.is_3_10_or_later
    # Origin's pattern lets a tag with no v through, but no image has one.
    if version is None or not re.fullmatch(r"v[\w.-]+", tag):
        return False
    skips_sanity_checks = run.kind == UPGRADE and run.build.release == (3, 9)
    return skips_sanity_checks or fits_tag_pattern(tag, run, host)


def _package(text: object, version: Optional[Version], run: Run) -> str:
    if isinstance(text, str):  # a number breaks the installer's own filter
        package = _add_forgotten("-", text, run)
        if _is_usable_package(package, run):
            return package
    raise _refusal(PACKAGE, text, run, (version or Version(run.release)).pkg_version)


def _is_usable_package(package: str, run: Run) -> bool:
    if is_unset(package):
        return run.build.release > OLDEST and not run.is_3_10_or_later and run.kind != UPGRADE
    if package != package.strip():
        return False
    needs_its_dash = run.build.checks_formats or run.kind == UPGRADE
    return package.startswith("-") or not needs_its_dash


def _add_forgotten(first_character: str, pin: str, run: Run) -> str:
    """Outside an upgrade, 3.5 puts the missing v or dash before a pin that starts with a digit."""
    is_mended = run.build.release <= OLDEST and run.kind != UPGRADE and re.match("[0-9]", pin)
    return first_character + pin if is_mended else pin


def _refusal(name: str, text: object, run: Run, right: str) -> OcpError:
    return OcpError(
        f"The {dotted(run.build.release)} installer cannot use {name} {quote(text)} in this {run.kind}. "
        f"Write {right if ' ' in right else f'{name}={right}'}."
    )
