"""One package of a catalog, with its channels and bundles, and what can be wrong with a catalog.

Each error's message starts in lower case, to follow the catalog's name and a colon."""

from typing import Any, Callable, Dict, List, NamedTuple, Sequence, Tuple

from ...errors import quote
from ...kubernetes.fields import Object, list_at, text_at, value_at
from ...net.errors import RemoteError
from .ranges import parse_version

# Given a size, it returns that many bytes of a catalog's file, or fewer at its end.
Read = Callable[[int], bytes]


class Api(NamedTuple):
    group: str
    version: str
    kind: str


class RequiredPackage(NamedTuple):
    name: str
    version_range: str


class Bundle(NamedTuple):
    name: str  # which is its ClusterServiceVersion's
    version: str
    image: str
    related_images: Tuple[str, ...]
    max_openshift: str  # as the catalog spells it, and empty if there is no limit
    required_packages: Tuple[RequiredPackage, ...]
    required_apis: Tuple[Api, ...]
    provided_apis: Tuple[Api, ...]
    has_constraints: bool  # olm.constraint, which is not evaluated here
    is_forbidden: bool  # by the older olm.deprecated property, so OLM never installs it
    deprecation: str  # the message from olm.deprecations, which changes no choice

    @property
    def images(self) -> List[str]:
        """Everything that a mirror registry needs for it."""
        return list(dict.fromkeys(filter(None, (self.image, *self.related_images))))


class ChannelEntry(NamedTuple):
    """A bundle's place in a channel."""

    name: str
    replaces: str
    skips: Tuple[str, ...]
    skip_range: str


class Channel(NamedTuple):
    name: str
    entries: Tuple[ChannelEntry, ...]
    deprecation: str


class Package(NamedTuple):
    name: str
    default_channel: str
    channels: Dict[str, Channel]  # in the order of their names
    bundles: Dict[str, Bundle]  # every entry of every channel has one
    deprecation: str
    sha256: str = ""  # of its text in a catalog


def parse_package(name: str, documents: Sequence[Object]) -> Package:
    """`documents` are all of the catalog's objects that belong to this package."""
    declaration = _index_by_name(name, documents, "olm.package").get(name)
    if declaration is None:
        raise damaged(name, "it has no olm.package object")
    messages = _deprecations(documents)
    bundles = {
        bundle: _bundle(name, document, messages.get(("olm.bundle", bundle), ""))
        for bundle, document in _index_by_name(name, documents, "olm.bundle").items()
    }
    channels = {
        channel: Channel(
            name=channel,
            entries=tuple(_entry(name, entry) for entry in list_at(document, "entries")),
            deprecation=messages.get(("olm.channel", channel), ""),
        )
        for channel, document in sorted(_index_by_name(name, documents, "olm.channel").items())
    }
    for channel in channels.values():
        for entry in channel.entries:
            if entry.name not in bundles:
                raise damaged(name, f"the channel {quote(channel.name)} lists {quote(entry.name)}, which has no bundle")
    default_channel = text_at(declaration, "defaultChannel")
    if default_channel not in channels:
        raise damaged(name, f"its default channel, {quote(default_channel)}, does not exist")
    return Package(
        name=name,
        default_channel=default_channel,
        channels=channels,
        bundles=bundles,
        deprecation=messages.get(("olm.package", ""), ""),
    )


def _index_by_name(package: str, documents: Sequence[Object], schema: str) -> Dict[str, Object]:
    found: Dict[str, Object] = {}
    for document in documents:
        if document["schema"] == schema and found.setdefault(text_at(document, "name"), document) is not document:
            raise damaged(package, f"it has the {schema} {quote(text_at(document, 'name'))} twice")
    return found


def _deprecations(documents: Sequence[Object]) -> Dict[Tuple[str, str], str]:
    """The messages, by the schema and the name of what is deprecated. A reference to the package has no name."""
    return {
        (text_at(entry, "reference", "schema"), text_at(entry, "reference", "name")): text_at(entry, "message").strip()
        for document in documents
        if document["schema"] == "olm.deprecations"
        for entry in list_at(document, "entries")
    }


def _entry(package: str, entry: object) -> ChannelEntry:
    if not isinstance(value_at(entry, "skips") or [], list):
        raise damaged(package, f"`skips` of the entry {quote(text_at(entry, 'name'))} is not a list")
    return ChannelEntry(
        name=text_at(entry, "name"),
        replaces=text_at(entry, "replaces"),
        skips=tuple(map(str, list_at(entry, "skips"))),
        skip_range=text_at(entry, "skipRange"),
    )


def _bundle(package: str, document: Object, deprecation: str) -> Bundle:
    properties: Dict[str, List[Any]] = {}
    for item in list_at(document, "properties"):
        properties.setdefault(text_at(item, "type"), []).append(value_at(item, "value"))
    name = text_at(document, "name")
    versions = [text_at(value, "version") for value in properties.get("olm.package", [])]
    if len(versions) != 1 or not versions[0]:
        raise damaged(package, f"the bundle {quote(name)} needs exactly one olm.package property with a version")
    if parse_version(versions[0]) is None:
        fault = f"the bundle {quote(name)} has the version {quote(versions[0])}, which is not a semantic version"
        raise damaged(package, fault)
    return Bundle(
        name=name,
        version=versions[0],
        image=text_at(document, "image"),
        related_images=tuple(filter(None, (text_at(item, "image") for item in list_at(document, "relatedImages")))),
        max_openshift=str(properties.get("olm.maxOpenShiftVersion", [""])[0] or ""),
        required_packages=tuple(
            RequiredPackage(name=text_at(value, "packageName"), version_range=text_at(value, "versionRange"))
            for value in properties.get("olm.package.required", [])
        ),
        required_apis=tuple(map(_api, properties.get("olm.gvk.required", []))),
        provided_apis=tuple(map(_api, properties.get("olm.gvk", []))),
        has_constraints="olm.constraint" in properties,
        is_forbidden="olm.deprecated" in properties,
        deprecation=deprecation,
    )


def _api(value: object) -> Api:
    return Api(group=text_at(value, "group"), version=text_at(value, "version"), kind=text_at(value, "kind"))


class DamagedCatalog(RemoteError):
    """The catalog is there but cannot be used, and asking again would not help."""


def damaged(package: str, fault: str) -> DamagedCatalog:
    return DamagedCatalog(
        f"the package {quote(package)} is damaged: {fault}. Check the catalog with `opm validate`, and rebuild it."
    )


def unreadable(file: str, fault: str) -> DamagedCatalog:
    return DamagedCatalog(
        f"the file {quote(file)} {fault}. Render the catalog again with `opm render`, "
        "or list the file in .indexignore if it is no part of the catalog."
    )


def needs_rendering(why: str) -> DamagedCatalog:
    return DamagedCatalog(f"{why}. Run `opm render CATALOG > catalog.json`, and use that file in place of the catalog.")


def sqlite_refusal() -> DamagedCatalog:
    return needs_rendering("it is an SQLite catalog, and only file-based catalogs can be read")
