"""openshift-ansible's variables that have more than one spelling."""

from typing import Optional, Tuple

from ..caller import Variables as Variables
from ..rules.arguments import flag, is_unset

DEPLOYMENT_TYPE = ("openshift_deployment_type", "deployment_type")
EXCLUDER_VARIABLES = tuple(
    prefix + name
    for name in ("enable_excluders", "enable_openshift_excluder", "enable_docker_excluder")
    for prefix in ("openshift_", "")
)
ENTERPRISE_TYPES = ("openshift-enterprise", "enterprise", "atomic-enterprise")


def first_set(variable: Variables, *names: str) -> Tuple[str, object]:
    """The first of these variables that is set, and its value."""
    for name in names:
        value = variable(name)
        if not is_unset(value):
            return name, value
    return names[0], None


def deployment_type(variable: Variables) -> Optional[str]:
    _, value = first_set(variable, *DEPLOYMENT_TYPE)
    return None if value is None else str(value).strip().lower()


def is_enterprise(variable: Variables) -> bool:
    return deployment_type(variable) in ENTERPRISE_TYPES


def enabled_excluders(variable: Variables) -> Tuple[str, ...]:
    """The excluder packages that are switched on, as the ends of their names."""
    both = flag(*first_set(variable, "openshift_enable_excluders", "enable_excluders"), True)
    return tuple(
        suffix
        for kind, suffix in (("openshift", "-excluder"), ("docker", "-docker-excluder"))
        if flag(*first_set(variable, f"openshift_enable_{kind}_excluder", f"enable_{kind}_excluder"), both)
    )
