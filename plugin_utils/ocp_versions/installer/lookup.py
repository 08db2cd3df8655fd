"""The ocp_installer lookup: the variables of a running 3.5 to 3.9 installer, as the filters take them."""

from typing import Any, Dict, List, Mapping, Optional

from ..caller import Caller, Variables, check_keywords
from ..errors import OcpError
from ..rules.arguments import choice, flag, flattened, is_unset
from ..rules.version import Version
from ..rules.version_input import read, read_optional
from .adopted import VARIABLES, Asked, settle
from .variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG, enabled_excluders, first_set


def look_up(arguments: List[Any], keywords: Mapping[str, object], caller: Caller) -> List[Dict[str, object]]:
    terms, first_master = arguments
    check_keywords(keywords, ())
    steps = [choice("The term", term, ("version", "rpm_check")) for term in flattened(terms) or [None]]
    return [_version(caller, first_master) if step == "version" else _rpm_check(caller.variable) for step in steps]


def _version(caller: Caller, first_master: List[str]) -> Dict[str, object]:
    asked = _asked(caller.variable)
    settled, floating_tag = settle(asked)
    image_tag = settled.image_tag if settled else ""
    if settled and not is_unset(asked.given) and first_master:
        # Every host pulls the tag that the first master settled on, which may be a rebuild or a pre-release.
        theirs = read_optional(TAG, caller.variable(TAG, first_master[0]))
        if theirs and theirs.numbers == settled.version.numbers:
            image_tag = theirs.image_tag
    return {
        "request": asked.request,
        "rules": asked.rules(),
        "settled": settled is not None,
        "version": settled.version.bare if settled else "",
        "image_tag": image_tag,
        "floating_tag": floating_tag,
    }


def _asked(variable: Variables) -> Asked:
    # 3.8 sets this for its second pass, in which the facts of the first must not count.
    afresh = flag("openshift_version_reinit", variable("openshift_version_reinit"), False)
    given, image_tag, pkg_version = (None if afresh else variable(name) for name in (GIVEN, TAG, PACKAGE))
    installed = variable("openshift.common.version")
    if is_unset(given) and _is_migrating(variable):
        given = installed
    protect = flag("openshift_protect_installed_version", variable("openshift_protect_installed_version"), True)
    return Asked(
        given=given,
        release=variable(RELEASE),
        image_tag=image_tag,
        pkg_version=pkg_version,
        hop_versions=variable(HOPS),
        containerized=_is_containerized(variable),
        installed=installed,
        protect_installed=protect,
        target=_end_of_run(variable),
    )


def _rpm_check(variable: Variables) -> Dict[str, object]:
    if is_unset(variable(GIVEN)):
        raise OcpError("openshift_version is not set yet. Ask for rpm_check after the version is settled.")
    target, containerized = _end_of_run(variable), _is_containerized(variable)
    pin: Optional[Version] = read_optional(PACKAGE, variable(PACKAGE), rpm=True)
    atomic = flag(*first_set(variable, "is_atomic", "openshift_is_atomic", "openshift.common.is_atomic"), False)
    excluders = bool(enabled_excluders(variable))
    return {
        "host": {"target": target, "containerized": containerized, "atomic": atomic, "excluders": excluders},
        "wanted": str(pin if pin and pin.precise else read(variable(GIVEN))),
        # An upgrade installs a containerized host's excluders by release, before any version is settled.
        "level": "release" if target and containerized else "version",
        "migrating": _is_migrating(variable),
    }


def _end_of_run(variable: Variables) -> object:
    """On the middle hop of a double upgrade, openshift_upgrade_target is that hop, and the real end is saved."""
    return first_set(variable, "l_double_upgrade_saved_release", VARIABLES.target)[1]


def _is_containerized(variable: Variables) -> bool:
    """Up to 3.7 the role sets the first of these itself."""
    return flag(*first_set(variable, "is_containerized", "openshift_is_containerized"), False)


def _is_migrating(variable: Variables) -> bool:
    return any(variable(name) is not None for name in ("etcd_migration_in_progress", "etcd_migration_completed"))
