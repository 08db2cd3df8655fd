"""Flags, lists and paths, as inventories and command lines spell them."""

import os
import re
from typing import List, Mapping, Optional, Sequence

from .errors import OcpError, quote

_TRUE = ("true", "yes", "on", "y", "t", "1", "1.0")
_FALSE = ("false", "no", "off", "n", "f", "0", "0.0")
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}  # as ansible_architecture and release tags spell them


def is_unset(value: object) -> bool:
    """Whether an optional argument was left out: none, blank, or a skipped task's result."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, Mapping) and value.get("skipped") is True)


def warnings_about_empty_rules(name: str, mirror_rules: object) -> List[str]:
    """A cluster with no mirror rules prints an empty list. Empty text is what a failed `oc get` leaves in a file."""
    if not (isinstance(mirror_rules, str) and is_unset(mirror_rules)):
        return []
    return [
        f"{name} is empty text, so no mirror rule is followed. If it was saved from `oc get`, that command failed. "
        "For a cluster with no rules, pass []."
    ]


def optional_flag(name: str, value: object) -> Optional[bool]:
    if is_unset(value):
        return None
    word = str(value).strip().lower()
    if word not in _TRUE + _FALSE:
        raise OcpError(f"{name} is {quote(value)}, which is neither true nor false. Use true, false, yes or no.")
    return word in _TRUE


def flag(name: str, value: object, default: bool) -> bool:
    given = optional_flag(name, value)
    return default if given is None else given


def choice(name: str, value: object, choices: Sequence[str]) -> str:
    """The first choice is the default."""
    word = choices[0] if is_unset(value) else str(value).strip().lower()
    if word not in choices:
        raise OcpError(f"{name} is {quote(value)}. Use one of: {', '.join(choices)}.")
    return word


def architecture(text: str) -> str:
    """Spell an architecture as registries and the update service do."""
    word = text.strip().lower()
    return _ARCHITECTURES.get(word, word)


def is_architecture(text: str) -> bool:
    """Whether the update service would take it as one."""
    return re.fullmatch(r"[0-9a-z]{1,20}", text) is not None


def items(name: str, value: object) -> List[object]:
    """A list, or text that lists things between commas or spaces, as `-e` and INI files give it."""
    if is_unset(value):
        return []
    if isinstance(value, (list, tuple)):
        return [item for item in value if not is_unset(item)]
    if isinstance(value, Mapping):
        raise OcpError(f"{name} is {quote(value)}. Give a list.")
    if not isinstance(value, str):
        return [value]
    text = value.strip()
    if text.startswith("[") and text.endswith("]") and not _is_ipv6_host(text):
        text = text[1:-1]
    return [word.strip("'\"") for word in text.replace(",", " ").split()]


def flattened(terms: object) -> List[object]:
    return [term for item in terms for term in flattened(item)] if isinstance(terms, list) else [terms]


def may_be_a_path(value: object) -> bool:
    """False for a file's content that was pasted in place of its name, which a message must not quote."""
    return isinstance(value, str) and value.strip().isprintable() and not value.lstrip().startswith("{")


def read_path(value: object) -> str:
    """An absolute path on the controller. The round trip lets Python 3.6 open any name in the C locale."""
    return os.path.abspath(os.path.expanduser(os.fsdecode(str(value).strip().encode(errors="surrogateescape"))))


def find_path(name: str, playbook_dir: str) -> str:
    """As `read_path` gives it, but a relative path is looked for beside the playbook first."""
    beside_the_playbook = read_path(os.path.join(playbook_dir, name))
    return beside_the_playbook if os.path.exists(beside_the_playbook) else read_path(name)


def is_switched_off(value: object) -> bool:
    """Of an argument that takes a path, and whose absence turns something off."""
    return is_unset(value) or str(value).strip().lower() in ("false", "no", "off", "0", "none", "null")


def optional_path(name: str, value: object) -> str:
    """As `read_path` gives it, or empty if the argument is switched off."""
    if is_switched_off(value):
        return ""
    if str(value).strip().lower() in ("true", "yes", "on"):
        raise OcpError(f"{name} is {quote(value)}, but it takes a path. Name one on the controller.")
    if not may_be_a_path(str(value) if isinstance(value, int) else value):  # a ticket's number may name a folder
        raise OcpError(f"{name} must be a path on the controller, not its content.")
    return read_path(value)


def path_text(path: str) -> str:
    """The opposite of `read_path`: a path as the text that Ansible expects."""
    return os.fsencode(path).decode(errors="surrogateescape")


def _is_ipv6_host(text: str) -> bool:
    return text.count(":") > 1 and not text[1:-1].strip("0123456789abcdefABCDEF:")
