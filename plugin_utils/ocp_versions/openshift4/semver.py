"""Semantic Versioning's order, which the update graph and operator catalogs use."""

import re
from typing import NamedTuple, Optional, Tuple

from ..versions.releases import Numbers

_SEMVER = re.compile(
    r"""([0-9]{1,18})\.([0-9]{1,18})\.([0-9]{1,18})
        (?:-([0-9A-Za-z.-]{1,100}))?    # the pre-release
        (?:\+[0-9A-Za-z.-]{1,100})?     # build metadata, which has no part in the order
    """,
    re.VERBOSE,
)
# By the letter of SemVer, okd-scos.ec.14 would be newer than okd-scos.4. It is a candidate for it.
_OKD_STABLE = r"okd-scos\.[0-9]+"


class Identifier(NamedTuple):
    """One part of a pre-release. Numbers sort before words."""

    is_word: bool
    number: int = 0
    word: str = ""


class SemVer(NamedTuple):
    """These sort oldest first."""

    numbers: Numbers
    is_final: bool
    is_okd_stable: bool
    identifiers: Tuple[Identifier, ...]


def parse(text: str) -> Optional[SemVer]:
    match = _SEMVER.fullmatch(text)
    if not match:
        return None
    major, minor, patch, pre = match.groups()
    numbers = int(major), int(minor), int(patch)
    if not pre:
        return SemVer(numbers=numbers, is_final=True, is_okd_stable=False, identifiers=())
    identifiers = tuple(map(_identifier, pre.split(".")))
    return SemVer(
        numbers=numbers, is_final=False, is_okd_stable=bool(re.fullmatch(_OKD_STABLE, pre)), identifiers=identifiers
    )


def _identifier(text: str) -> Identifier:
    if text.isdigit():
        return Identifier(is_word=False, number=int(text))
    return Identifier(is_word=True, word=text)
