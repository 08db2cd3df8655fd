"""The ocp_catalog lookup: what OLM would do with a package of an operator catalog."""

from difflib import get_close_matches
from typing import Any, Dict, List, Mapping, NamedTuple, Optional

from ..arguments import choice, flattened, is_unset, path_text, warnings_about_empty_rules
from ..caller import Caller, check_keywords
from ..errors import OcpError, listing, quote
from ..kubernetes import kinds
from ..kubernetes.fields import text_at
from ..kubernetes.objects import Objects
from ..kubernetes.text import documents_in
from ..net.errors import Missing, RemoteError
from ..openshift4.catalog.contents import Catalog
from ..openshift4.catalog.model import Bundle, Channel, Package
from ..openshift4.catalog.ranges import parse_version
from ..openshift4.catalog.source import find_source, load_catalog
from ..openshift4.catalog.upgrades import Installed, Standing, head, standing, upgrade_path
from ..registry.options import OPTIONS, read_settings
from ..registry.references import Image
from ..registry.routes import mirrors_keyword

WANTS = ("head", "path", "status", "channels", "images")

_NAMES_IN_A_MESSAGE = 30

_FORMS = "Pass one ClusterServiceVersion, or its name and version as {'name': 'etcd.v0.9.4', 'version': '0.9.4'}."


class _CatalogQuestion(NamedTuple):
    want: str
    channel: str  # empty for the package's default channel
    current: Optional[Installed]


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("catalog", "channel", "current", "want", "mirrors", *OPTIONS))
    settings = read_settings(caller.options("ocp_registry", OPTIONS, keywords))
    names = [_name("A package", term) for term in flattened(terms)]
    question = _read_question(keywords, len(names))
    source = find_source(keywords.get("catalog"), str(caller.variable("playbook_dir") or ""))
    mirrors = keywords.get("mirrors")
    rules = mirrors_keyword(mirrors)
    caller.warnings += warnings_about_empty_rules("mirrors", mirrors)
    results: List[Any] = []
    try:
        catalog = load_catalog(source, caller, settings, rules)
        for name in names:
            try:
                results += _answer(_package(catalog, name), question)
            except Missing:
                if not settings.ignore_missing:
                    raise
                if question.want in ("head", "status"):
                    results.append(None)
    except RemoteError as error:
        raise OcpError(f"{source if isinstance(source, Image) else quote(path_text(source))}: {error}") from None
    caller.allows_reuse = settings.cache and isinstance(source, Image)  # a play may rewrite a file
    return results


def _read_question(keywords: Mapping[str, object], package_count: int) -> _CatalogQuestion:
    want = choice("want", keywords.get("want"), WANTS)
    channel, current = keywords.get("channel"), keywords.get("current")
    if want in ("path", "status") and is_unset(current):
        raise OcpError(f"want='{want}' needs current. Pass the operator's installed ClusterServiceVersion.")
    if package_count > 1 and not is_unset(current):
        raise OcpError("current belongs to one package. Call the lookup once for each.")
    return _CatalogQuestion(
        want=want,
        channel="" if is_unset(channel) else _name("A channel", channel),
        current=None if is_unset(current) else read_current(current),
    )


def _name(what: str, value: object) -> str:
    """A number will not do: YAML makes 4.2 of the channel 4.20, and a package may have both."""
    if isinstance(value, bool) or not isinstance(value, (str, int)) or is_unset(value):
        raise OcpError(f"{what} is named by text, and not by {quote(value)}. Put a name such as '4.20' in quotes.")
    return str(value).strip()


def _answer(package: Package, question: _CatalogQuestion) -> List[Any]:
    if question.want == "channels":
        return [
            {"name": name, "is_default": name == package.default_channel, "head": _result(head(package, channel))}
            for name, channel in package.channels.items()
        ]
    channel = _channel(package, question.channel or package.default_channel)
    if question.current and question.want != "head":
        bundles = upgrade_path(package, channel, question.current)
        if question.want == "status":
            return [(Standing.UPGRADABLE if bundles else standing(question.current, head(package, channel))).value]
    else:
        bundles = [head(package, channel)]
    if question.want == "images":
        return list(dict.fromkeys(image for bundle in bundles for image in bundle.images))
    return list(map(_result, bundles))


def _package(catalog: Catalog, name: str) -> Package:
    package = catalog.package(name)
    if package is None:
        raise Missing(f"it has no package {quote(name)}. Its packages are {_nearest(catalog.package_names, name)}.")
    return package


def _channel(package: Package, name: str) -> Channel:
    if name not in package.channels:
        raise Missing(
            f"the package {quote(package.name)} has no channel {quote(name)}. "
            f"Its channels are {_nearest(list(package.channels), name)}."
        )
    return package.channels[name]


def _nearest(names: List[str], wanted: str) -> str:
    """All the names, or of very many those that are most like the one that is wanted."""
    shown = sorted(get_close_matches(wanted, names, _NAMES_IN_A_MESSAGE, cutoff=0))
    text = ", ".join(map(quote, shown))
    return f"{text} and {len(names) - len(shown)} more" if len(names) > len(shown) else text


def _result(bundle: Bundle) -> Dict[str, Optional[str]]:
    return {
        "name": bundle.name,
        "version": bundle.version,
        "image": bundle.image,
        "max_openshift": bundle.max_openshift or None,
    }


def read_current(value: object) -> Installed:
    found = list(dict.fromkeys(_installed_in(value)))  # OLM copies one CSV into many namespaces
    if not found:
        raise OcpError(f"current holds no ClusterServiceVersion. {_FORMS}")
    if len(found) > 1:
        names = listing([quote(installed.name) for installed in found])
        raise OcpError(f"current holds more than one ClusterServiceVersion: {names}. {_FORMS}")
    name, version = found[0].name.strip(), found[0].version.strip().lstrip("v")
    if not name or parse_version(version) is None:
        raise OcpError(
            f"current has the name {quote(name)} and the version {quote(version)}, "
            f"but OLM needs a name and a semantic version. {_FORMS}"
        )
    return Installed(name=name, version=version)


def _installed_in(value: object) -> List[Installed]:
    if isinstance(value, str):  # the output of `oc get`, or JSON from the command line
        documents = [document for document in documents_in(value) if isinstance(document, (dict, list))]
        return [installed for document in documents for installed in _installed_in(document)]
    if isinstance(value, Mapping) and "kind" not in value and ("name" in value or "version" in value):
        return [Installed(name=text_at(value, "name"), version=text_at(value, "version"))]
    if isinstance(value, Mapping) and "kind" not in value and "spec" in value:
        csvs = [dict(value)]  # an item of a typed list does not say what it is
    else:
        csvs = Objects(value).of(kinds.CSV)
    return [Installed(name=text_at(csv, "metadata", "name"), version=text_at(csv, "spec", "version")) for csv in csvs]
