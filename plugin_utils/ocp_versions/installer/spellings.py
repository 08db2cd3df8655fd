"""The values and variables that a release of the installer refuses, each with what to write in its place."""

import re
from typing import Any, NamedTuple, Optional

from ..caller import Variables
from ..errors import OcpError, quote
from ..rules.arguments import is_unset
from ..rules.releases import dotted
from ..rules.version import Version
from ..rules.version_input import read_optional
from .builds import OLDEST
from .run import UPGRADE, Host, Run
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


def accepted(pins: InventoryPins, run: Run, host: Host) -> InventoryPins:
    """The variables as the role goes on with them. It raises OcpError where the installer would stop."""
    names = (GIVEN, RELEASE, TAG, PACKAGE)
    _, release, tag, package = (read_optional(name, value, rpm=name == PACKAGE) for name, value in zip(names, pins))
    is_unnamed = pins.release is None and pins.tag is None and run.kind != UPGRADE
    if is_unnamed and host.enterprise is False and host.containerized and not run.is_3_10_or_later:
        raise OcpError(f"The installer will not guess a containerized Origin's version. Set {RELEASE}.")
    return pins._replace(
        release=_release(pins.release, release, run),
        names_a_release=pins.release is not None,
        tag=None if pins.tag is None else _tag(pins.tag, tag, run, host),
        package=None if pins.package is None else _package(pins.package, package, run),
    )


def check_other_variables(run: Run, host: Host) -> None:
    variable, build = host.variable, run.build
    for name, replacement in build.removed_variables:
        if variable(name) is not None:
            raise OcpError(f"The {dotted(build.release)} installer refuses {name}. In its place: {replacement}.")
    for name in _FORMATS:
        if variable(name) is not None and "${component}" not in str(variable(name)):
            raise OcpError(
                f"{name} is {quote(variable(name))}, which is not the name of a set of images. "
                "Write it like HOST/openshift3/ose-${component}:${version}."
            )
    # Reading both shows up a login that the installer could not evaluate either.
    _, password = variable("oreg_auth_user"), variable("oreg_auth_password")
    registry = variable("oreg_url") or (_NEEDS_LOGIN if host.enterprise else "")
    if build.needs_login and password is None and _NEEDS_LOGIN in str(registry):
        raise OcpError(f"The installer needs a login for {_NEEDS_LOGIN}. Set oreg_auth_user and oreg_auth_password.")


def fits_tag_pattern(tag: str, run: Run, host: Host) -> bool:
    """With no deployment type, only what both would refuse is refused."""
    patterns = {False: run.build.origin_tags, True: run.build.enterprise_tags}
    return any(re.match(pattern, tag) for kind, pattern in patterns.items() if host.enterprise in (kind, None))


def _release(text: object, version: Optional[Version], run: Run) -> Optional[str]:
    """Without its v. An upgrade sets it to its own target."""
    wanted = dotted(run.release)
    if text is None:
        return wanted if run.kind == UPGRADE or run.is_3_10_or_later else None
    most_dots = 2 if run.build.checks_formats and run.kind != UPGRADE else 3
    is_too_long = run.build.release > OLDEST and str(text).count(".") > most_dots
    # 3.5 takes the first character of this and of both pins, and so stops at an unquoted 3.5, which is a number.
    is_unreadable = run.build.release <= OLDEST and not isinstance(text, str)
    if is_too_long or is_unreadable or not re.fullmatch(r"v?[0-9.]+", str(text)):
        raise _refusal(RELEASE, text, run, f"v{dotted(version.release) if version else wanted}")
    bare = str(text).lstrip("v")
    if run.kind == UPGRADE and bare != wanted and not run.is_3_10_or_later:
        raise OcpError(
            f"{RELEASE} is {bare}, but an upgrade to {wanted} needs exactly that. Write {RELEASE}=v{wanted}."
        )
    return wanted if run.kind == UPGRADE else bare


def _tag(text: object, version: Optional[Version], run: Run, host: Host) -> str:
    build = run.build
    tag = str(text)
    if build.release <= OLDEST and run.kind != UPGRADE and isinstance(text, str) and re.match("[0-9]", tag):
        tag = "v" + tag
    if tag == "latest":
        is_fine = run.kind != UPGRADE and not run.is_3_10_or_later
    else:
        # Origin's pattern lets a tag with no v through, but no image has one.
        is_fine = version is not None and re.fullmatch(r"v[\w.-]+", tag) is not None
        # A 3.9 upgrade runs no sanity checks.
        if (run.kind, build.release) != (UPGRADE, (3, 9)):
            is_fine = is_fine and fits_tag_pattern(tag, run, host)
    if not is_fine:
        right = version.image_tag if version else "v" + dotted(run.release)
        raise _refusal(TAG, text, run, right if right != tag else "a tag of the form v3.9.27")
    return tag


def _package(text: object, version: Optional[Version], run: Run) -> str:
    package = text if isinstance(text, str) else None  # a number breaks the installer's own filter
    if is_unset(text):
        is_fine = run.build.release > OLDEST and not run.is_3_10_or_later and run.kind != UPGRADE
    elif package is None or package != package.strip():
        is_fine = False
    else:
        if run.build.release <= OLDEST and run.kind != UPGRADE and re.match("[0-9]", package):
            package = "-" + package
        is_fine = package.startswith("-") or not (run.build.checks_formats or run.kind == UPGRADE)
    if not is_fine or package is None:
        raise _refusal(PACKAGE, text, run, (version or Version(run.release)).pkg_version)
    return package


def _refusal(name: str, text: object, run: Run, right: str) -> OcpError:
    return OcpError(
        f"The {dotted(run.build.release)} installer cannot use {name} {quote(text)} in this {run.kind}. "
        f"Write {right if ' ' in right else f'{name}={right}'}."
    )
