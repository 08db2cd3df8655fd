"""Variables of an openshift-ansible inventory that have more than one name."""

from typing import Optional, Tuple

from ..arguments import is_unset
from ..caller import Variables

ENTERPRISE_TYPES = ("openshift-enterprise", "enterprise", "atomic-enterprise")


def first_set(variable: Variables, *names: str) -> Tuple[str, object]:
    """The first of these variables that is set, and its value."""
    for name in names:
        value = variable(name)
        if not is_unset(value):
            return name, value
    return names[0], None


def deployment_type(variable: Variables) -> Optional[str]:
    _, value = first_set(variable, "openshift_deployment_type", "deployment_type")
    return None if value is None else str(value).strip().lower()


def is_enterprise(variable: Variables) -> bool:
    return deployment_type(variable) in ENTERPRISE_TYPES
