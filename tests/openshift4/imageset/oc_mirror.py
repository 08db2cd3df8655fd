"""What oc-mirror v2 would do with an ImageSetConfiguration, written from its source and apart from the pack's code.

The sources are openshift/oc-mirror (internal/pkg/api/v2alpha1, config and release) and its catalog-filter library.
"""

import re

import yaml

from devtools.openshift_4 import CHANNELS_KEY

CHANNEL = {"name": str, "type": str, "minVersion": str, "maxVersion": str, "shortestPath": bool}
PACKAGE = {"name": str, "defaultChannel": str, "minVersion": str, "channels": [{"name": str, "minVersion": str}]}
FIELDS = {
    "apiVersion": str,
    "kind": str,
    "mirror": {
        "platform": {"graph": bool, "architectures": [str], "channels": [CHANNEL]},
        "operators": [{"catalog": str, "targetCatalog": str, "packages": [PACKAGE]}],
    },
}
PATH = r"[a-z0-9]+(([._/]|__|-*)[a-z0-9]+)*"


def load(text):
    """The `mirror` of a file that oc-mirror accepts."""
    document = yaml.safe_load(text)
    _has_only(FIELDS, document)
    assert (document["apiVersion"], document["kind"]) == ("mirror.openshift.io/v2alpha1", "ImageSetConfiguration")
    mirror = document["mirror"]
    _once(channel["name"] for channel in mirror.get("platform", {}).get("channels", []))
    _once((each["catalog"], each.get("targetCatalog")) for each in mirror.get("operators", []))
    for catalog in mirror.get("operators", []):
        assert re.fullmatch(PATH, catalog.get("targetCatalog", "none"))
        assert catalog["packages"], "it would copy the whole catalog"
        _once(package["name"] for package in catalog["packages"])
        for package in catalog["packages"]:
            channels = package.get("channels", [])
            _once(channel["name"] for channel in channels)
            bounds = [each["minVersion"] for each in channels if "minVersion" in each]
            assert not (bounds and "minVersion" in package)
            assert all(map(order, bounds))
    return mirror


def releases(mirror, graph):
    """The versions that it copies from an update service with this graph, whose nodes list their channels."""
    (channel,) = mirror["platform"]["channels"]  # with several it walks between them, which is not modelled
    versions = [node["version"] for node in graph["nodes"]]
    held = [node["version"] for node in graph["nodes"] if channel["name"] in node["metadata"][CHANNELS_KEY].split(",")]
    low, high = channel["minVersion"], channel["maxVersion"]
    assert {low, high} <= set(held), "it would fail, or take another release without a word"
    if not channel.get("shortestPath"):
        return sorted((version for version in held if order(low) <= order(version) <= order(high)), key=order)
    assert [versions.index(low), versions.index(high)] in graph["edges"], "it would choose a path of its own"
    return [low, high]


def filtered(entry, objects):
    """The objects of a catalog that are left by one item of `operators`."""
    kept = []
    for wanted in entry["packages"]:
        own = [each for each in objects if each.get("package", each.get("name")) == wanted["name"]]
        kept += _filtered_package(wanted, own) if own else []
    return kept


def order(version):
    numbers, _, suffix = version.partition("+")[0].partition("-")
    major, minor, patch = map(int, numbers.split("."))
    parts = [(0, int(part), "") if part.isdigit() else (1, 0, part) for part in suffix.split(".")]
    return major, minor, patch, not suffix, parts


def _has_only(shape, value):
    if isinstance(shape, dict):
        for key in value:
            _has_only(shape[key], value[key])
    elif isinstance(shape, list):
        assert isinstance(value, list)
        for item in value:
            _has_only(shape[0], item)
    else:
        assert isinstance(value, shape)


def _once(names):
    names = list(names)
    assert len(names) == len(set(names))


def _filtered_package(wanted, objects):
    (declared,) = [each for each in objects if each["schema"] == "olm.package"]
    bundles = {each["name"]: each for each in objects if each["schema"] == "olm.bundle"}
    bounds = {each["name"]: each.get("minVersion") for each in wanted.get("channels", [])}
    channels = []
    for channel in (each for each in objects if each["schema"] == "olm.channel"):
        if not bounds or channel["name"] in bounds:
            names = _kept(channel["entries"], bounds.get(channel["name"]) or wanted.get("minVersion"), bundles)
            channels.append({**channel, "entries": [each for each in channel["entries"] if each["name"] in names]})
    channels = [channel for channel in channels if channel["entries"]]
    default = wanted.get("defaultChannel", declared["defaultChannel"])
    assert default in [channel["name"] for channel in channels]
    names = {entry["name"] for channel in channels for entry in channel["entries"]}
    return [{**declared, "defaultChannel": default}, *channels, *(bundles[name] for name in sorted(names))]


def _kept(entries, lowest, bundles):
    """The stretch of the `replaces` chain that covers the range, or with no range the head."""
    by_name = {entry["name"]: entry for entry in entries}
    superseded = {name for entry in entries for name in (entry.get("replaces"), *entry.get("skips", []))}
    chain = [entry for entry in entries if entry["name"] not in superseded]
    if not lowest:
        return {chain[0]["name"]}
    while chain[-1].get("replaces") in by_name:
        chain.append(by_name[chain[-1]["replaces"]])

    def in_range(name):
        properties = bundles[name]["properties"] if name in bundles else []
        versions = [order(each["value"]["version"]) for each in properties if each["type"] == "olm.package"]
        is_final = order(lowest)[3]
        return any(version >= order(lowest) and (version[3] or not is_final) for version in versions)

    covered = [set(filter(in_range, (entry["name"], *entry.get("skips", [])))) for entry in chain]
    useful = [position for position, names in enumerate(covered) if names]
    stretch = range(useful[0], useful[-1] + 1) if useful else []
    return {name for position in stretch for name in (chain[position]["name"], *covered[position])}
