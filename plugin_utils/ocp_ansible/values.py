"""Ansible's values as plain Python ones, the same on every Ansible version."""

from collections.abc import Iterable, Mapping
from typing import Any, Callable

from ansible.errors import AnsibleError
from jinja2 import Undefined, UndefinedError

from ocp_versions.errors import OcpError

_PLAIN_TYPES = (bool, int, float, type(None))
_OMIT_PREFIX = "__omit_place_holder__"  # up to 2.18
# These classes are private or moved between versions, so they are known by name.
_OMIT_TYPE = "_OmitType"
_VAULT_TYPES = ("AnsibleVaultEncryptedUnicode", "EncryptedString")


def plain(value: object) -> object:
    """Unwrap tagged, lazy and vaulted values. `omit` becomes None, and an undefined value raises its own error."""
    if isinstance(value, str):
        # str() would hand back Ansible's subclass.
        return None if value.startswith(_OMIT_PREFIX) else str.__str__(value)
    if type(value) in _PLAIN_TYPES:
        return value
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if type(value).__name__ == _OMIT_TYPE:
        return None
    if type(value).__name__ in _VAULT_TYPES:
        return plain(str(value))
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(item) for item in value]
    return value


def host_variables(variables: Any, template: Callable[[object], object]) -> Callable[[str], object]:
    """Variables are templated one by one, when needed, so that an unrelated broken one does no harm."""

    def variable(name: str) -> object:
        if name not in variables:
            return None
        try:
            return plain(template(variables[name]))
        except (AnsibleError, UndefinedError) as error:
            # Ansible's message may quote the value.
            cause = "mark it !unsafe if its braces are literal" if "password" in name else str(error)
        raise OcpError(f"The variable {name} cannot be evaluated: {cause}")

    return variable
