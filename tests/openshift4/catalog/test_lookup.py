"""The keywords and results of the ocp_catalog lookup."""

import json

import pytest
import yaml

from devtools import catalogs

from .asking import ask, objects, refusal, versions, write

CSV = {
    "apiVersion": "operators.coreos.com/v1alpha1",
    "kind": "ClusterServiceVersion",
    "metadata": {"name": "p.v1.0.0", "namespace": "one"},
    "spec": {"version": "1.0.0"},
}
NEWER_CSV = {**CSV, "metadata": {"name": "p.v1.1.0"}, "spec": {"version": "1.1.0"}}


@pytest.fixture
def catalog(tmp_path):
    channels = {"stable": catalogs.chain("p", "1.0.0", "1.1.0", "1.2.0"), "old": catalogs.chain("p", "1.0.0")}
    limit = {"p.v1.0.0": [{"type": "olm.maxOpenShiftVersion", "value": "4.17"}]}
    write(tmp_path, {"index.json": catalogs.as_json([*catalogs.package("p", channels, limit), *objects("q")])})
    return tmp_path / "index.json"


def bundle(version, max_openshift=None):
    image = f"registry.invalid/p-bundle:{version}"
    return {"name": f"p.v{version}", "version": version, "image": image, "max_openshift": max_openshift}


def images(*wanted):
    return [f"registry.invalid/{name}:{version}" for version in wanted for name in ("p-bundle", "p")]


@pytest.mark.parametrize(
    ("version", "status"),
    [("1.2.0", "up_to_date"), ("1.0.0", "upgradable"), ("0.9.0", "stranded"), ("1.2.1-rc.1", "ahead")],
)
def test_the_status_tells_empty_paths_apart(catalog, version, status):
    current = {"name": f"p.v{version}", "version": version}
    assert ask(catalog, want="status", current=current) == [status]
    assert ask(catalog, want="status", current=current, channel="gone", on_missing="ignore") == [None]


def test_each_want(catalog):
    assert ask(catalog) == ask(catalog, current=CSV, channel="") == [bundle("1.2.0")]
    assert ask(catalog, channel=" old ") == [bundle("1.0.0", "4.17")]
    assert ask(catalog, want="path", current=CSV) == [bundle("1.1.0"), bundle("1.2.0")]
    assert ask(catalog, want="channels") == [
        {"name": "old", "is_default": False, "head": bundle("1.0.0", "4.17")},
        {"name": "stable", "is_default": True, "head": bundle("1.2.0")},
    ]
    assert ask(catalog, want="images") == images("1.2.0")
    assert ask(catalog, want="images", current=CSV) == images("1.1.0", "1.2.0")
    assert ask(catalog, want="images", current=CSV, channel="old") == []


@pytest.mark.parametrize(
    "current",
    [
        {"name": "p.v1.0.0", "version": "v1.0.0"},
        '{"name": "p.v1.0.0", "version": "1.0.0"}',
        {"metadata": CSV["metadata"], "spec": CSV["spec"]},
        yaml.safe_dump(CSV),
        {"resources": [CSV, {**CSV, "metadata": {"name": "p.v1.0.0", "namespace": "copy"}}], "changed": False},
        {"rc": 0, "stdout": json.dumps({"apiVersion": "v1", "kind": "List", "items": [CSV]})},
    ],
)
def test_the_forms_of_current(catalog, current):
    assert ask(catalog, want="path", current=current) == [bundle("1.1.0"), bundle("1.2.0")]


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"terms": ["r"]}, "index.json': it has no package 'r'. Its packages are 'p', 'q'."),
        ({"channel": "fast"}, "'p' has no channel 'fast'. Its channels are 'old', 'stable'."),
        ({"channel": 4.2}, "in quotes"),
        ({"terms": [None]}, "A package is named by text"),
        ({"want": "path"}, "needs current"),
        ({"terms": ["p", "q"], "current": CSV}, "belongs to one package"),
        ({"current": "p.v1.0.0"}, "current holds no ClusterServiceVersion"),
        ({"current": {"resources": []}}, "current holds no ClusterServiceVersion"),
        ({"current": {"rc": 1, "stdout": "", "stderr": "error: NotFound"}}, "current holds no ClusterServiceVersion"),
        ({"current": [CSV, NEWER_CSV]}, "more than one ClusterServiceVersion: 'p.v1.0.0', 'p.v1.1.0'"),
        ({"current": {"name": "p.v1.0", "version": 1.0}}, "OLM needs a name and a semantic version"),
        ({"current": {"version": "1.0.0"}}, "OLM needs a name and a semantic version"),
    ],
)
def test_a_refusal_names_its_cause(catalog, keywords, words):
    assert words in refusal(catalog, **keywords)


def test_what_is_missing_can_be_ignored(catalog):
    assert versions(catalog, ["r", "p", "q"], channel="old") == [None, "1.0.0", None]
    for want in ("path", "channels", "images"):
        assert ask(catalog, ["r"], want=want, current=CSV, on_missing="ignore") == []


def test_of_very_many_packages_the_nearest_are_listed(tmp_path):
    names = [*(f"operator-{number}" for number in range(99)), "zookeeper"]
    write(tmp_path, {"index.json": catalogs.as_json(document for name in names for document in objects(name))})
    assert refusal(tmp_path, ["zookeper"]).endswith("'zookeeper' and 70 more.")


def test_a_path_is_found_beside_the_playbook_and_never_taken_for_an_image(catalog):
    run = {"variables": {"playbook_dir": str(catalog.parent)}}
    assert versions("index.json", run=run) == versions(f"file://{catalog}") == ["1.2.0"]
    for absent in ("catalogs/index", "./v4.18/index", "v4.18/index.json", "/srv/index:v4.18"):
        assert "no such file or folder" in refusal(absent, run=run)
    for wrong in ("", '{"schema": "olm.package"}'):
        assert "catalog must name" in refusal(wrong)
