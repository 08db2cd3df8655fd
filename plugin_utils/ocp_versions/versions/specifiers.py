"""Version ranges such as `>=3.7,<3.10`, through the `packaging` library."""

import re
import sys
from importlib import import_module
from typing import Any, List

from ..errors import OcpError, quote
from .grammar import MAX_LINE
from .releases import FIRST_KUBERNETES_ONLY, OPENSHIFT_4, Numbers, dotted
from .version import Version

# Ansible 2.9 and RHEL 7's python3 do not bring packaging, but they need setuptools, which carries a copy.
_MODULES = ("packaging.specifiers", "pkg_resources.extern.packaging.specifiers")
_HIGHEST = 10**18  # above any number in a version


def satisfies(version: Version, spec: object) -> bool:
    clauses = _clauses(spec)
    bounds = [_bound(clause) for clause in clauses]
    if version.numbers[0] == 1 and version.release >= FIRST_KUBERNETES_ONLY and all(map(_is_of_openshift, bounds)):
        raise OcpError(
            f"{version} is a version of Kubernetes or of another program, but {quote(spec)} is a range of OpenShift's. "
            "Pass the cluster's own version, as `oc version` or the ClusterVersion gives it."
        )
    answers = {_holds(version, build, clauses) for build in _builds_to_try(version, bounds)}
    if len(answers) > 1:
        raise OcpError(
            f"{version} is floating, and only some of its builds satisfy {quote(spec)}. "
            "Pass a precise version, such as ocp_precise_version gives."
        )
    return answers.pop()


def _builds_to_try(version: Version, bounds: List[Numbers]) -> List[Numbers]:
    """The oldest and the newest build that a version can stand for, and those at and just above each bound in it."""
    if version.precise:
        return [version.numbers]
    *known, last = version.numbers
    newest = (*known, int(f"{last}{_HIGHEST}")) if _has_an_open_number(version) else (*known, last, _HIGHEST)
    inside = [bound for bound in bounds if version.contains(Version(bound))]
    return [version.numbers, newest, *inside, *((*bound, 1) for bound in inside)]


def _holds(version: Version, build: Numbers, clauses: List[Any]) -> bool:
    """A bound that is no more precise than the version is compared with the version itself: 3.9 satisfies <=3.9."""
    known = len(version.numbers) - _has_an_open_number(version)
    # Bare numbers only: packaging rejects many real tags.
    return all(clause.contains(dotted(build) if len(_bound(clause)) > known else version.bare) for clause in clauses)


def _has_an_open_number(version: Version) -> bool:
    """Whether digits may follow the last number, as in 3.9.4*. The glob 3.9* stands for its release."""
    return version.glob == "*" and len(version.numbers) > 2


def warnings_about_a_range(version: Version, spec: object) -> List[str]:
    """Where the answer is right by the letter, but probably not what was meant."""
    clauses = _clauses(spec)
    if version.numbers >= OPENSHIFT_4 and all((1, 13) <= _bound(clause) < (2,) for clause in clauses):
        return [f"{quote(spec)} looks like a range of Kubernetes versions, but {version} is not one."]
    as_releases = ",".join(map(_widen_to_release, clauses))
    if as_releases == ",".join(map(str, clauses)):
        return []  # it has no short bound
    answer = satisfies(version, spec)
    if answer == all(clause.contains(version.bare) for clause in _clauses(as_releases)):
        return []
    return [
        f"{version} against {quote(spec)} is {str(answer).lower()}, because a short bound such as 4.15 means exactly "
        f"4.15.0. To mean the whole release, write {quote(as_releases)}."
    ]


def _clauses(spec: object) -> List[Any]:
    refusal = OcpError(f"{quote(spec)} is not a version specifier. Write one like '>=3.7,<3.10' or '==3.9.*'.")
    if not isinstance(spec, str) or len(spec) > MAX_LINE or not spec.strip(", \t\n"):
        raise refusal
    library = _library()
    try:
        # Clause by clause, since an old SpecifierSet accepts anything after an operator.
        return [library.Specifier(clause.strip()) for clause in spec.split(",") if clause.strip()]
    except library.InvalidSpecifier:
        raise refusal from None


def _bound(clause: Any) -> Numbers:
    """The numbers that a clause's version starts with."""
    numbers = re.match(r"v?([0-9]+(?:\.[0-9]+)*)", clause.version)
    return tuple(map(int, numbers.group(1).split("."))) if numbers else ()


def _is_of_openshift(bound: Numbers) -> bool:
    """Docker's bounds, such as 1.12 and 17.03, are not."""
    return (3,) <= bound < (6,)


def _widen_to_release(clause: Any) -> str:
    """The clause that says the same of every version within a floating bound."""
    bound = _bound(clause)
    if not re.fullmatch(r"v?[0-9.]+", clause.version) or not bound or Version(bound).precise:
        return str(clause)
    following = dotted((*bound[:-1], bound[-1] + 1))
    rewritten = {
        "<=": f"<{following}",
        ">": f">={following}",
        "==": f"=={dotted(bound)}.*",
        "!=": f"!={dotted(bound)}.*",
    }
    return rewritten.get(clause.operator, str(clause))


def _library() -> Any:
    for name in _MODULES:
        try:
            return import_module(name)
        except ImportError:
            continue
    raise OcpError(f"This filter needs the Python library 'packaging'. Run: {sys.executable} -m pip install packaging")
