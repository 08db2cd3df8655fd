"""The pack's own errors, and the one way that a value gets into a message."""

from typing import Mapping, Sequence

_QUOTE_LENGTH = 200
_LIST_LENGTH = 8


class OcpError(Exception):
    """A refusal. Its text is fit to show to an operator and holds no secret."""


class Unresolved(OcpError):
    """The input was readable, but it conflicts or no version satisfies it."""


def quote(value: object) -> str:
    """Show a value briefly, on one line, without any `user:password@` that it holds."""
    if isinstance(value, Mapping):
        return "a dictionary with the keys " + quote(", ".join(map(str, value)))
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(quote, value[:3])) + (", ...]" if value[3:] else "]")
    if not isinstance(value, str):
        return repr(value)[:_QUOTE_LENGTH]
    # An @ after a space is yum's repository column, and one before sha... is an image digest.
    login, _, rest = value.split("@sha")[0].rpartition("@")
    if ":" in login and not login.endswith(" "):
        value = "***@" + rest
    return inert(repr(value[:_QUOTE_LENGTH])) + ("..." if value[_QUOTE_LENGTH:] else "")


def inert(text: str) -> str:
    """Break up Jinja's delimiters, so that no later step can take the text for a template."""
    return text.replace("{{", "{ {").replace("{{", "{ {").replace("{%", "{ %").replace("{#", "{ #")


def one_line(foreign: str) -> str:
    """Another program's text, with each run of spaces and unprintable characters made one space."""
    return " ".join("".join(char if char.isprintable() else " " for char in foreign).split())


def listing(items: Sequence[str]) -> str:
    """Join items for a message. A long list keeps its end, where the newest versions are."""
    hidden = len(items) - _LIST_LENGTH
    shown = ", ".join(items[-_LIST_LENGTH:])
    return f"{shown} and {hidden} more" if hidden > 0 else shown
