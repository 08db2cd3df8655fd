"""OLM's head and upgrade path, and its version ranges."""

import json

import pytest

from devtools import catalogs
from devtools.playbooks import ROOT
from ocp_versions.openshift4.catalog.ranges import is_in_range, take_range
from ocp_versions.openshift4.catalog.upgrades import ascending

from .asking import ask, objects, refusal, write

CASES = json.loads((ROOT / "tests/answers/catalogs.json").read_text())
OLDEST = {"name": "p.v1.0.0", "version": "1.0.0"}


def saved(folder, documents):
    return write(folder, {"catalog.json": catalogs.as_json(documents)})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_path_is_what_olms_resolver_installs(tmp_path, case):
    arguments = (saved(tmp_path, case["catalog"]), [case["package"]])
    keywords = {"channel": case["channel"], "current": case["current"], "want": "path"}
    if case["installs"] is None:
        assert "has no package" in refusal(*arguments, **keywords)
    else:
        assert [bundle["name"] for bundle in ask(*arguments, **keywords)] == case["installs"]


@pytest.mark.parametrize(
    ("version_range", "inside", "outside"),
    [
        (">=1.0.0 <2.0.0", "1.0.0 1.10.0 2.0.0-rc.1 1.0.0+build", "1.0.0-rhodf 2.0.0 2.0.0+build"),
        (">=1.0.0-0 <1.0.0-10", "1.0.0-0 1.0.0-9", "1.0.0-10 1.0.0-a 1.0.0"),
        ("<1.0.0 || >=2.0.0 !=2.1.0", "0.9.0 2.2.0", "1.5.0 2.1.0"),
        ("1.2.x", "1.2.0 1.2.9", "1.1.9 1.3.0"),
        ("1.x", "1.0.0 1.9.0", "2.0.0"),
        ("1.x.x", "1.0.5", "1.1.0"),
        ("> 1.2.x  <= 1.4.x", "1.3.0 1.4.9", "1.2.9 1.5.0"),
        ("<1.2.x", "1.1.9", "1.2.0"),
        (">=1.0.0-fix", "1.0.0", "0.9.0"),
        ("1.5.0", "1.5.0", "1.5.1"),
        ("<1.0.0-okd-scos.ec.1", "1.0.0-okd-scos.4", "1.0.0"),
    ],
)
def test_a_range_holds_what_it_does_in_olm(version_range, inside, outside):
    assert [
        version for version in f"{inside} {outside}".split() if is_in_range(version, version_range)
    ] == inside.split()
    assert sorted(take_range(ascending(f"{inside} {outside}".split()), version_range)) == ascending(inside.split())


@pytest.mark.parametrize(
    "version_range",
    [">=1.0.0, <2.0.0", "~1.5.0", "^1.5.0", ">=v1.0.0", ">=1.0", ">=01.0.0", "|| >=1.0.0", ">=1.0.0 || junk", "", "*"],
)
def test_a_range_that_olm_cannot_parse_holds_nothing(version_range):
    assert not is_in_range("1.5.0", version_range)


def test_a_range_that_holds_its_own_version_ends_the_path(tmp_path):
    catalog = saved(tmp_path, catalogs.package("p", {"stable": [{"name": "p.v2.0.0", "skipRange": "<=2.0.0"}]}))
    assert [bundle["version"] for bundle in ask(catalog, current=OLDEST, want="path")] == ["2.0.0"]


def entry(version, replaces="", **edges):
    return {"name": f"p.v{version}", "replaces": replaces and f"p.v{replaces}", **edges}


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([entry("1.0.0"), entry("2.0.0", skipRange="<2.0.0")], "more than one head: 'p.v1.0.0', 'p.v2.0.0'"),
        ([entry("1.0.0", "2.0.0"), entry("2.0.0", "1.0.0")], "has no head"),
        ([entry("1.0.0", "2.0.0"), entry("2.0.0", "1.0.0"), entry("3.0.0", "2.0.0")], "loops back to 'p.v2.0.0'"),
        ([entry("1.0.0", skipRange=">1.0.0"), entry("2.0.0", "1.0.0")], "loop back to 'p.v2.0.0'"),
        ([], "has no entries"),
    ],
)
def test_a_damaged_channel_is_refused_even_if_absence_is_ignored(tmp_path, entries, words):
    catalog = saved(tmp_path, [*catalogs.package("p", {"stable": entries}), *objects("q")])
    assert words in refusal(catalog, current=OLDEST, want="path", on_missing="ignore")
    assert ask(catalog, ["q"])[0]["name"] == "q.v1.0.0"


PACKAGE, CHANNEL, BUNDLE = objects()


@pytest.mark.parametrize(
    ("documents", "words"),
    [
        ([CHANNEL, BUNDLE], "no olm.package object"),
        ([PACKAGE, CHANNEL], "'p.v1.0.0', which has no bundle"),
        ([PACKAGE, BUNDLE], "its default channel, 'stable', does not exist"),
        ([PACKAGE, CHANNEL, BUNDLE, BUNDLE], "the olm.bundle 'p.v1.0.0' twice"),
        ([PACKAGE, CHANNEL, {**BUNDLE, "properties": "none"}], "exactly one olm.package property"),
        ([PACKAGE, {**CHANNEL, "entries": [{"name": "p.v1.0.0", "skips": "p.v0.9.0"}]}, BUNDLE], "is not a list"),
        (objects("p", "1.0"), "'1.0', which is not a semantic version"),
    ],
)
def test_a_damaged_package_is_refused(tmp_path, documents, words):
    assert words in refusal(saved(tmp_path, documents))


def test_an_entry_that_another_skips_is_no_candidate(tmp_path):
    entries = catalogs.chain("p", "1.0.0", "1.1.0", "1.2.0")
    entries.append({"name": "p.v1.3.0", "replaces": "p.v1.2.0", "skips": ["p.v1.1.0"]})
    source = saved(tmp_path, catalogs.package("p", {"stable": entries}))
    assert ask(source, ["p"], current=OLDEST, want="path") == []
