"""Version ranges, as OLM reads them with the Go library blang/semver.

A space means "and", and `||` means "or". A pre-release simply sorts before its release, and build metadata is ignored.
"""

import operator
import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Any, Callable, Dict, List, Optional, Tuple

from .. import semver
from ..semver import SemVer

_COMPARISONS: Dict[str, Callable[[SemVer, SemVer], bool]] = {
    "": operator.eq,
    "=": operator.eq,
    "==": operator.eq,
    "!": operator.ne,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_LEADING_ZERO = re.compile(r"(?:^|\.)0[0-9]+(?:\.|$)")

_Bound = Tuple[str, SemVer]


@lru_cache(maxsize=4096)
def parse_version(text: str) -> Optional[SemVer]:
    """An operator's version, as a key to sort by. None if OLM would refuse it."""
    numbers, _, pre_release = text.partition("+")[0].partition("-")
    if _LEADING_ZERO.search(numbers) or _LEADING_ZERO.search(pre_release):
        return None
    version = semver.parse(text)
    return version._replace(is_okd_stable=False) if version else None  # only the update graph ranks those apart


def version_order(text: str) -> Tuple[Any, ...]:
    """A key to sort by, in which a version that OLM would refuse comes first."""
    return parse_version(text) or ()


def is_in_range(version: str, version_range: str) -> bool:
    """A range that does not parse holds nothing, since OLM's resolver ignores it."""
    parsed = parse_version(version)
    return parsed is not None and bool(take_range([parsed], version_range))


def take_range(ascending: List[SemVer], version_range: str) -> List[SemVer]:
    """Take the versions that are in the range out of the list. Only those between its bounds are looked at."""
    taken: List[SemVer] = []
    for conditions in _alternatives(version_range):
        starts = [bisect_left(ascending, bound) for sign, bound in conditions if sign in ("", "=", "==", ">", ">=")]
        ends = [bisect_right(ascending, bound) for sign, bound in conditions if sign in ("", "=", "==", "<", "<=")]
        between = slice(max(starts, default=None), min(ends, default=None))
        left: List[SemVer] = []
        for version in ascending[between]:
            is_taken = all(_COMPARISONS[sign](version, bound) for sign, bound in conditions)
            (taken if is_taken else left).append(version)
        ascending[between] = left
    return taken


@lru_cache(maxsize=4096)
def _alternatives(text: str) -> List[List[_Bound]]:
    alternatives: List[List[_Bound]] = [[]]
    for word in re.sub(r"(?<=[<>=]) +", "", text).split(" "):
        if word == "||":
            alternatives.append([])
        elif len(word) > 1:  # the library drops a word of one character
            for sign, bound in _expand_wildcard(word):
                version = parse_version(bound)
                if version is None or sign not in _COMPARISONS:
                    return []
                alternatives[-1].append((sign, version))
    return alternatives if all(alternatives) else []


def _expand_wildcard(word: str) -> List[Tuple[str, str]]:
    """The signs and versions that a word stands for: `1.x` is `>=1.0.0 <2.0.0`."""
    bound = re.sub(r"^[^0-9]*", "", word)
    sign = word[: len(word) - len(bound)]
    if "x" not in word:
        return [(sign, bound)]
    lowest = bound.replace(".x.x", ".x", 1).replace(".x", ".0", 1)
    if lowest.count(".") == 1:
        lowest += ".0"
    above = _end_of_wildcard(bound, lowest)
    within = [(">=", lowest), ("<", above)]
    outside = [("<", lowest), (">=", above)]  # the library joins these with "and" too, so nothing satisfies them
    return {
        "": within,
        "=": within,
        "==": within,
        "!": outside,
        "!=": outside,
        "<": [("<", lowest)],
        "<=": [("<", above)],
        ">": [(">=", above)],
        ">=": [(">=", lowest)],
    }.get(sign, [("", lowest)])


def _end_of_wildcard(wildcard: str, lowest: str) -> str:
    """The first version past a wildcard. The library goes by the number of parts, so `1.x.x` ends at 1.1.0."""
    version = parse_version(lowest)
    if version is None or not wildcard.endswith(".x"):
        return ""
    major, minor, _ = version.numbers
    return {1: f"{major + 1}.0.0", 2: f"{major}.{minor + 1}.0"}.get(wildcard.count("."), "")
