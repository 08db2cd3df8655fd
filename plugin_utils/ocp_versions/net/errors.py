"""What can go wrong with a registry, and keeping secrets out of the telling."""

from typing import Callable, List

from ..errors import OcpError, inert

Log = Callable[[str], None]

_EXCERPT_LENGTH = 300


class RegistryError(OcpError):
    recorded = False  # whether the other workers have been told


class Missing(RegistryError):
    """The registry answered 404 for what the term names. No other failure means absence."""


class TimedOut(RegistryError):
    """The term's time ran out."""


class Secrets:
    """The passwords, tokens and signatures seen so far, since servers echo them."""

    def __init__(self) -> None:
        self._known: List[str] = []

    def add(self, *secrets: str) -> None:
        self._known.extend(secret for secret in secrets if secret and secret not in self._known)

    def excerpt(self, foreign: object) -> str:
        """A server's text, made fit for a message: short, printable, inert and without secrets."""
        text = str(foreign)
        for secret in sorted(self._known, key=len, reverse=True):
            text = text.replace(secret, "***")
        printable = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_LENGTH])
        return inert(" ".join(printable.split()))
