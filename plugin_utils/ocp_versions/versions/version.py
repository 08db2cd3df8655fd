"""A version as an immutable value: how it compares, and how it is written."""

import re
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Tuple

from .releases import OPENSHIFT_4, RPM_BUILD_LENGTH, Numbers, dotted, precise_length

_NaturalKey = Tuple[Tuple[int, int, str], ...]
SortKey = Tuple[Numbers, bool, Numbers, _NaturalKey, _NaturalKey, _NaturalKey, Tuple[str, ...]]


def agree(one: Numbers, other: Numbers) -> bool:
    """Whether two runs of numbers are equal as far as both are spelled out."""
    return one[: len(other)] == other[: len(one)]


def _natural(text: str) -> _NaturalKey:
    """Order text as rpm does: in runs of digits or of letters, with digits the newer."""
    runs = re.findall(r"[0-9]+|[a-z]+", text) if text else ()
    return tuple((1, int(run), "") if run.isdigit() else (0, 0, run) for run in runs)


class Version(NamedTuple):
    """Versions are ordered by `sort_key`, so a pre-release is below its final release."""

    numbers: Numbers
    pre: str = ""  # rc.1, 0.nightly-..., 0.126.6
    build: Numbers = ()  # tells apart, and orders, the builds that share their numbers
    rebuild: str = ""  # the 3 of the image tag v3.5.5.9-3
    rpm_release: str = ""  # all that follows the numbers in an RPM's version, pre-release included
    tag: str = ""  # the spelling it came in, if that is a usable image tag from 4 up
    okd: str = ""  # all that follows the numbers in an OKD build, pre-release included
    is_any_build: bool = False  # a source of images gave only these numbers, and did not say what the tags are
    glob: str = ""  # yum's `*` or `.*` right after the numbers: 3.9.4* matches 3.9.4 and 3.9.41
    is_an_rpm: bool = False  # it is the version of a package that a source lists

    def __str__(self) -> str:
        suffix = self.okd or self.pre
        return f"{self.bare}-{suffix}" if suffix else self.bare + self.glob

    # A tuple has all four comparisons already, so each must be replaced.
    def __lt__(self, other: Any) -> bool:
        return bool(self.sort_key < other.sort_key)

    def __le__(self, other: Any) -> bool:
        return bool(self.sort_key <= other.sort_key)

    def __gt__(self, other: Any) -> bool:
        return bool(self.sort_key > other.sort_key)

    def __ge__(self, other: Any) -> bool:
        return bool(self.sort_key >= other.sort_key)

    @property
    def bare(self) -> str:
        return dotted(self.numbers)

    @property
    def release(self) -> Numbers:
        return self.numbers[:2]

    @property
    def precise(self) -> bool:
        if self.glob or len(self.numbers) < 3:
            return False
        # The tag v3.5.5 floats, but the RPM 3.5.5-1 is one build.
        return self.is_an_rpm or len(self.numbers) >= precise_length(self.numbers)

    @property
    def sort_key(self) -> SortKey:
        is_final = not self.pre
        build = self.build if self.numbers >= OPENSHIFT_4 else ()  # in 3.x the build is part of `pre`
        suffixes = _natural(self.pre), _natural(self.rebuild), _natural(self.rpm_release)
        # The exact text comes last, so that two spellings of one version always sort the same way.
        spelling = (self.pre, self.rebuild, self.rpm_release, self.tag, self.okd)
        return (self.numbers, is_final, build, *suffixes, spelling)

    @property
    def image_tag(self) -> str:
        name = self.bare if self.glob else str(self)
        if self.numbers >= OPENSHIFT_4:
            return self.tag or name
        return f"v{name}-{self.rebuild}" if self.rebuild else f"v{name}"

    @property
    def pkg_version(self) -> str:
        """What yum needs after a package's name to select this version and no other."""
        rpm = self.as_rpm()
        if rpm.glob and len(rpm.numbers) >= precise_length(rpm.numbers):
            return f"-{rpm}"
        if not rpm.precise:
            return f"-{rpm.bare}.*"
        build = rpm.build if rpm.rpm_release else rpm.build[:RPM_BUILD_LENGTH]
        return f"-{rpm.bare}-{dotted(build)}*" if build else f"-{rpm.bare}"

    def as_rpm(self) -> "Version":
        """What this says when it is an RPM's version: from 4 up, only a release."""
        return Version(self.release) if self.numbers >= OPENSHIFT_4 else self

    def contains(self, other: "Version") -> bool:
        if self.glob:
            return fnmatchcase(other.bare, str(self))
        return other.numbers[: len(self.numbers)] == self.numbers and agree(self.build, other.build)

    def agrees_with(self, other: "Version") -> bool:
        """Whether either contains the other."""
        if self.glob or other.glob:
            return self.contains(other) or other.contains(self)
        return agree(self.numbers, other.numbers) and agree(self.build, other.build)

    def is_below(self, other: "Version") -> bool:
        """Whether this is certainly the older: 3.9 is not below 3.9.27."""
        return not self.agrees_with(other) and (self.numbers, self.build) < (other.numbers, other.build)
