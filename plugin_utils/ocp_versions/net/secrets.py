"""Keeping passwords, tokens and signatures out of messages, although servers echo them."""

import base64
import re
from typing import Dict

from ..errors import inert

_EXCERPT_LENGTH = 300
_SEARCHED_LENGTH = 50000


class Secrets:
    def __init__(self) -> None:
        self._known: Dict[str, None] = {}

    def add(self, *secrets: str) -> None:
        self._known.update(dict.fromkeys(filter(None, secrets)))

    def basic(self, username: str, password: str) -> str:
        """The value of a Basic Authorization header, which is a secret from now on."""
        encoded = base64.b64encode(f"{username}:{password}".encode(errors="replace")).decode()
        self.add(password, encoded)
        return "Basic " + encoded

    def excerpt(self, foreign: object) -> str:
        """A server's text, made fit for a message: short, printable, inert and without secrets."""
        text = str(foreign)[:_SEARCHED_LENGTH]
        for secret in sorted(self._known.copy(), key=len, reverse=True):
            # No escaping changes letters and digits, so most secrets are ruled out without building a pattern.
            if all(run in text for run in re.findall(r"[A-Za-z0-9]+", secret)):
                text = re.sub("".join(map(_any_spelling, secret)), "***", text)
        printable = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_LENGTH])
        return inert(" ".join(printable.split()))


def _any_spelling(char: str) -> str:
    """A pattern for one character as it is, or escaped for a URL, JSON or HTML, once or twice."""
    if re.fullmatch(r"[A-Za-z0-9]", char):
        return char
    utf_8, utf_16 = char.encode(errors="replace"), char.encode("utf-16-be", errors="replace").hex()
    spellings = [
        "".join(f"%(?:25)?(?i:{byte:02x})" for byte in utf_8),
        "".join(rf"\\+u(?i:{utf_16[start : start + 4]})" for start in range(0, len(utf_16), 4)),
        r"&#?\w{2,8};",
        r"\\{0,3}" + re.escape(char),
        *([r"\+", r"\\+[bfnrt]"] if char.isspace() or not char.isprintable() else []),
        *([re.escape(utf_8.decode("latin-1"))] if len(utf_8) > 1 else []),  # as a header's bytes are read
    ]
    return f"(?:{'|'.join(spellings)})"
