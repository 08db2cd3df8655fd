"""Ansible's values as plain data, the same on every Ansible and every Python."""

from __future__ import absolute_import

import sys
from numbers import Integral, Real

from jinja2 import Undefined

if sys.version_info[0] > 2:
    from collections.abc import Iterable, Mapping
else:
    from collections import Iterable, Mapping

Text = type(u"")

_SCALARS = (bool, int, float, type(None))
_OMIT_PREFIX = "__omit_place_holder__"  # up to ansible-core 2.18
_OMIT_TYPE = "_OmitType"  # from 2.19; the class is private, so it is known by name
_VAULT_TYPES = ("AnsibleVaultEncryptedUnicode", "EncryptedString")


def plain(value):
    # type: (object) -> object
    """Unwrap tagged, lazy and vaulted values. `omit` becomes None, and an undefined value raises its own error."""
    is_vaulted = type(value).__name__ in _VAULT_TYPES
    if isinstance(value, Text) and not is_vaulted:  # on Ansible 2.3 a vaulted value is a string that holds ciphertext
        # Unlike str(), joining never hands back Ansible's subclass.
        return None if value.startswith(_OMIT_PREFIX) else value if type(value) is Text else u"".join((value, u""))
    if type(value) in _SCALARS:
        return value
    if isinstance(value, bytes):
        return plain(value.decode("utf-8", "replace"))
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if type(value).__name__ == _OMIT_TYPE:
        return None
    if isinstance(value, Mapping):
        return {Text(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not is_vaulted:
        return [plain(item) for item in value]
    if isinstance(value, Real):  # a number that ansible-core has tagged with its origin, or Python 2's long
        return int(value) if isinstance(value, Integral) else float(value)
    return plain(Text(value))


def is_mapping(value):
    # type: (object) -> bool
    return isinstance(value, Mapping)
