"""A whole catalog, slimmed to what planning needs, and writing it back.

Nearly all of a catalog's bytes are icons and copies of manifests. What is left is kept as text, and only a package
that is asked for is parsed.
"""

import hashlib
import json
from typing import Dict, Iterable, Iterator, List, Mapping, Optional, Tuple

from ...kubernetes.fields import Object
from ...net.wire import MIB
from .documents import documents_in
from .model import DamagedCatalog, Package, Read, parse_package, unreadable

MAX_SLIMMED = 256 * MIB

_KEPT_FIELDS = {
    "olm.package": ("schema", "name", "defaultChannel"),
    "olm.channel": ("schema", "package", "name", "entries"),
    "olm.bundle": ("schema", "package", "name", "image", "relatedImages", "properties"),
    "olm.deprecations": ("schema", "package", "entries"),
}
_KEPT_PROPERTIES = (
    "olm.package",
    "olm.package.required",
    "olm.gvk",
    "olm.gvk.required",
    "olm.constraint",
    "olm.deprecated",
    "olm.maxOpenShiftVersion",
)
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)

# For each package, its objects in the file-based catalog format, one to a line.
Slimmed = Dict[str, str]


class Catalog:
    def __init__(self, slimmed: Mapping[str, str], image: str = "", digest: str = "") -> None:
        self.image = image  # the repository that served it, which may be a mirror; empty for a file or folder
        self.digest = digest  # what the image's tag led to; empty for a file or folder
        self._slimmed = slimmed
        self._parsed: Dict[str, Package] = {}
        self._sha256 = ""

    @property
    def package_names(self) -> List[str]:
        return sorted(self._slimmed)

    def package(self, name: str) -> Optional[Package]:
        """None if the catalog has no such package. It raises DamagedCatalog if OLM could not use the package."""
        if name not in self._parsed and name in self._slimmed:
            text = self._slimmed[name]
            package = parse_package(name, list(map(json.loads, text.splitlines())))
            self._parsed[name] = package._replace(sha256=hashlib.sha256(text.encode()).hexdigest())
        return self._parsed.get(name)

    @property
    def sha256(self) -> str:
        """The digest of the text that `as_json` gives."""
        self._sha256 = self._sha256 or hashlib.sha256(self.as_json().encode()).hexdigest()
        return self._sha256

    def as_json(self) -> str:
        """The text of a file-based catalog that gives the same answers."""
        return "".join(self._slimmed[name] for name in self.package_names)


def slim_file(name: str, read: Read) -> Slimmed:
    return _joined(_slim_lines(name, read))


def merged(files: Iterable[Slimmed]) -> Slimmed:
    """A package may be spread over several files."""
    slimmed = _joined(item for file in files for item in file.items())
    if not slimmed:
        raise DamagedCatalog("it has no packages. Name a file-based catalog, such as the output of `opm render`.")
    return slimmed


def check_size(size: int) -> None:
    if size > MAX_SLIMMED:
        raise DamagedCatalog(
            f"its channels and bundles are too large; the limit is {MAX_SLIMMED // MIB} MiB. "
            "Use a catalog with fewer packages."
        )


def _joined(pieces: Iterable[Tuple[str, str]]) -> Slimmed:
    by_package: Dict[str, List[str]] = {}
    size = 0
    for package, text in pieces:
        by_package.setdefault(package, []).append(text)
        size += len(text)
        check_size(size)
    return {package: "".join(by_package.pop(package)) for package in list(by_package)}


def _slim_lines(name: str, read: Read) -> Iterator[Tuple[str, str]]:
    """This runs for every object of a catalog, so it reaches into them directly."""
    for document in documents_in(name, read):
        schema = document.get("schema") if isinstance(document, dict) else None
        if not schema or not isinstance(schema, str):
            raise unreadable(name, "has an object with no `schema`")
        if schema in _KEPT_FIELDS:
            package = document.get("name" if schema == "olm.package" else "package")
            if not package or not isinstance(package, str):
                raise unreadable(name, f"has an {schema} that names no package")
            yield package, _ENCODER.encode(_slim(schema, document)) + "\n"


def _slim(schema: str, document: Object) -> Object:
    kept = {field: document[field] for field in _KEPT_FIELDS[schema] if field in document}
    properties = kept.get("properties")
    if isinstance(properties, list):
        kept["properties"] = [
            item for item in properties if isinstance(item, dict) and item.get("type") in _KEPT_PROPERTIES
        ]
    return kept
