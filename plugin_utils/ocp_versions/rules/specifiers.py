"""Version ranges such as `>=3.7,<3.10`, through the `packaging` library."""

import sys
from importlib import import_module
from typing import Any

from ..errors import OcpError, quote
from .grammar import MAX_LINE
from .version import Version

# Ansible 2.9 and RHEL 7's python3 do not bring packaging, but they need setuptools, which carries a copy.
_MODULES = ("packaging.specifiers", "pkg_resources.extern.packaging.specifiers")


def satisfies(version: Version, spec: object) -> bool:
    refusal = OcpError(f"{quote(spec)} is not a version specifier. Write one like '>=3.7,<3.10' or '==3.9.*'.")
    if not isinstance(spec, str) or len(spec) > MAX_LINE or not spec.strip(", \t\n"):
        raise refusal
    library = _library()
    try:
        # Clause by clause, since an old SpecifierSet accepts anything after an operator.
        clauses = [library.Specifier(clause.strip()) for clause in spec.split(",") if clause.strip()]
    except library.InvalidSpecifier:
        raise refusal from None
    # Bare numbers only: packaging rejects many real tags.
    return all(clause.contains(version.bare) for clause in clauses)


def _library() -> Any:
    for name in _MODULES:
        try:
            return import_module(name)
        except ImportError:
            continue
    raise OcpError(f"This filter needs the Python library 'packaging'. Run: {sys.executable} -m pip install packaging")
