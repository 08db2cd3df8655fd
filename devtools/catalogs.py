"""Made-up operator catalogs, for tests and benchmarks."""

import gzip
import io
import json
import tarfile
from typing import Any, Dict, Iterable, List, Mapping, Sequence

from .images import LAYER, Artifact, layered
from .registry import Registry

Object = Dict[str, Any]

LABELS = {"operators.operatorframework.io.index.configs.v1": "/configs"}


def package(
    name: str, channels: Mapping[str, Sequence[Object]], properties: Mapping[str, Sequence[Object]] = {}
) -> List[Object]:
    """A package's objects. The first channel is the default, and an entry named `NAME.v1.2.3` gets that version.

    `properties` has further properties for some of the bundles, by their names.
    """
    bundles = dict.fromkeys(entry["name"] for entries in channels.values() for entry in entries)
    return [
        {"schema": "olm.package", "name": name, "defaultChannel": next(iter(channels))},
        *({"schema": "olm.channel", "package": name, "name": key, "entries": list(channels[key])} for key in channels),
        *(_bundle(name, bundle, properties.get(bundle, ())) for bundle in bundles),
    ]


def chain(name: str, *versions: str) -> List[Object]:
    """A channel's entries, each of which replaces the one before."""
    names = [f"{name}.v{version}" for version in versions]
    return [{"name": names[0]}, *({"name": new, "replaces": old} for old, new in zip(names, names[1:]))]


def as_json(objects: Iterable[Object]) -> bytes:
    """As `opm render` prints them."""
    return "".join(json.dumps(document, indent=4) + "\n" for document in objects).encode()


def layer(files: Mapping[str, bytes]) -> bytes:
    """A name that ends in a slash is a folder."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return gzip.compress(archive.getvalue(), mtime=0)


def image_of_layers(*layers: bytes) -> Artifact:
    return layered("catalog", layers, LABELS)


def image(objects: Iterable[Object]) -> Artifact:
    """As Red Hat builds one: a base, the catalog, and then opm's cache."""
    return image_of_layers(
        LAYER, layer({"configs/": b"", "configs/catalog.json": as_json(objects)}), layer({"tmp/cache/digest": b"0"})
    )


def stock(registry: Registry) -> str:
    """Pushes the catalog that the manual's examples ask about, and returns its reference."""
    name = "example-operator"
    second = chain(name, "2.0.0", "2.1.0")
    second[0]["skipRange"] = ">=1.1.0 <2.0.0"
    limit = {f"{name}.v1.1.0": [{"type": "olm.maxOpenShiftVersion", "value": "4.18"}]}
    objects = package(name, {"stable-2": second, "stable-1": chain(name, "1.0.0", "1.1.0")}, limit)
    return registry.push("catalogs/example-index", {"v4.18": image(objects)}) + ":v4.18"


def _bundle(package_name: str, name: str, properties: Sequence[Object]) -> Object:
    version = name.partition(".v")[2]
    image = f"registry.invalid/{package_name}-bundle:{version}"
    return {
        "schema": "olm.bundle",
        "package": package_name,
        "name": name,
        "image": image,
        "properties": [
            {"type": "olm.package", "value": {"packageName": package_name, "version": version}},
            *properties,
        ],
        "relatedImages": [
            {"name": "", "image": image},
            {"name": "operator", "image": f"registry.invalid/{package_name}:{version}"},
        ],
    }


def cumulative(name: str, count: int, patches: int = 5) -> List[Object]:
    """A package whose channel `stable-1.N` has every version up to its own, each with a skipRange to the one before."""
    versions = [f"1.{minor}.{patch}" for minor in range(count) for patch in range(patches)]
    entries = chain(name, *versions)
    for entry, before, version in zip(entries[1:], versions, versions[1:]):
        entry["skipRange"] = f">={before} <{version}"
    return package(name, {f"stable-1.{minor}": entries[: (minor + 1) * patches] for minor in range(count)})
