"""Catalogs in files and folders, and the .indexignore that images share with them."""

import os
import sys

import pytest
import yaml

from devtools import catalogs
from ocp_versions.openshift4.catalog import contents, documents

from .asking import ask, objects, refusal, text, versions, write

YAML = b"""---
# Written by hand.
schema: olm.package
name: p
defaultChannel: 4.20
---
---
schema: olm.channel
package: p
name: 4.20
entries: [{name: p.v1.0.0, replaces: null, skips: ~}]
---
shared: &shared {schema: olm.bundle, name: other}
<<: *shared
package: p
name: p.v1.0.0
image: registry.invalid/p:1
properties:
- {type: olm.package, value: {packageName: p, version: 1.0.0}}
- {type: olm.maxOpenShiftVersion, value: 4.20}
- {type: olm.csv.metadata, value: {operator: =, createdAt: 2024-13-45}}
"""


def test_content_and_not_names_decide_the_format(tmp_path):
    package, *rest = objects("q", "2.0.0")
    files = {
        "a.yaml": b"\xef\xbb\xbf" + text(),
        "b/deep/first": yaml.safe_dump(package).encode(),
        "c.json": yaml.safe_dump_all(rest).encode(),
        "empty": b"",
    }
    assert versions(write(tmp_path, files), ["p", "q", "r"]) == ["1.0.0", "2.0.0", None]


def test_yaml_keeps_the_spelling_of_bare_numbers(tmp_path):
    assert ask(write(tmp_path, {"catalog.yaml": YAML}), channel="4.20") == [
        {"name": "p.v1.0.0", "version": "1.0.0", "image": "registry.invalid/p:1", "max_openshift": "4.20"}
    ]


def test_json_may_be_cut_into_pieces_anywhere(tmp_path, monkeypatch):
    note = '{"schema": "note", "words": "é😀\\ud83d\\ude00\\"", "n": [-1.5e10, true, false, null]}\n'.encode()
    catalog = write(tmp_path, {"catalog.json": note + text() + note})
    for size in range(2, len(note) + 2):
        monkeypatch.setattr(documents, "_PIECE", size)
        assert versions(catalog) == ["1.0.0"]


LAUGHS = "a0: &a0 [%s]\n" % ("x" * 1000) + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(text()[:-20], "'bad' is truncated", id="cut"),
        pytest.param(text() + b"}" + text("q"), "'bad' is not valid JSON", id="stray brace"),
        pytest.param(b'{"a":' + b"[" * 100000, "is not valid JSON", id="deep JSON"),
        pytest.param(b"a: " + b"[" * 500 + b"]" * 500, "too large", id="deep YAML"),
        pytest.param(LAUGHS.encode(), "too large", id="aliases"),
        pytest.param(b"a: &a [*a]", "is neither valid JSON nor valid YAML", id="an alias of itself"),
        pytest.param(b"\x1f\x8b\x08\x00", "is neither valid JSON nor valid YAML", id="binary"),
        pytest.param(b"Read me first.", "has an object with no `schema`", id="prose"),
        pytest.param(b'{"schema": "olm.bundle"}', "names no package", id="no package"),
        pytest.param(b"SQLite format 3\0", "is an SQLite catalog", id="SQLite"),
    ],
)
def test_a_damaged_file_fails_the_catalog(tmp_path, content, words):
    message = refusal(write(tmp_path, {"good": text(), "bad": content}), on_missing="ignore")
    assert words in message
    assert "opm render" in message


@pytest.mark.parametrize("content", [b'{"a": "' + b"x" * 5000, b"a: " + b"x" * 5000], ids=["JSON", "YAML"])
def test_an_object_past_the_limit_is_refused(tmp_path, monkeypatch, content):
    monkeypatch.setattr(documents, "MAX_DOCUMENT", 1000)
    assert "has an object that is too large" in refusal(write(tmp_path, {"big": content}))


def test_a_catalog_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MAX_SLIMMED", 600)
    assert "channels and bundles are too large" in refusal(write(tmp_path, {"p": text(), "q": text("q")}))


def test_what_is_no_catalog_is_never_an_absent_package(tmp_path):
    assert "it has no packages" in refusal(tmp_path, on_missing="ignore")
    assert "no such file or folder on the controller" in refusal(tmp_path / "absent", on_missing="ignore")
    write(tmp_path, {"elsewhere/p": text(), "linked/q": text("q"), "piped/q": text("q")})
    (tmp_path / "linked/p").symlink_to(tmp_path / "elsewhere")
    os.mkfifo(tmp_path / "piped/p")
    for folder in ("linked", "piped"):
        assert "'p' is not a regular file" in refusal(tmp_path / folder, on_missing="ignore")


def test_only_yaml_needs_its_library(tmp_path, monkeypatch):
    write(tmp_path, {"p.json": text(), "p.yaml": YAML})
    monkeypatch.setitem(sys.modules, "yaml", None)
    assert versions(tmp_path / "p.json") == ["1.0.0"]
    assert "PyYAML" in refusal(tmp_path / "p.yaml")


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ({}, "a b c d"),
        ({".indexignore": "# *.json\n\n*.yaml  \r\n"}, "a c d"),
        ({".indexignore": "  *.yaml\n\t!b.yaml\n c.json"}, "a b d"),
        ({".indexignore": "/a.json\n/c.json"}, "b c d"),
        ({".indexignore": "objects/\na.json/"}, "a b c"),
        ({".indexignore": "x/*.json"}, "a b d"),
        ({".indexignore": "x\n!d.json"}, "a d"),
        ({".indexignore": "**/*\n!*.json\n**/objects/*.json"}, "a c"),
        ({".indexignore": "[^a].js?n\n\\a.json"}, "b"),
        ({".indexignore": "*.json", "x/.indexignore": "!/c.json"}, "b c"),
        ({"x/objects/.indexignore": "*"}, "a b c"),
    ],
)
def test_indexignore_in_a_folder_and_in_an_image(tmp_path, registry, rules, kept):
    files = {"a.json": text("a"), "x/b.yaml": text("b"), "x/c.json": text("c"), "x/objects/d.json": text("d")}
    files.update({name: patterns.encode() for name, patterns in rules.items()})
    layer = catalogs.layer({f"configs/{name}": content for name, content in files.items()})
    for catalog in (write(tmp_path, files), registry.push("index", {"latest": catalogs.image_of_layers(layer)})):
        assert [name for name, found in zip("abcd", versions(catalog, "abcd")) if found] == kept.split()


def test_a_run_reads_files_again_only_when_they_change(tmp_path, monkeypatch):
    catalog, run = write(tmp_path / "catalog", {"p": text()}), {"folder": str(tmp_path)}
    assert versions(catalog, run=run) == ["1.0.0"]
    with monkeypatch.context() as patch:
        patch.delattr(contents, "documents_in")
        assert versions(catalog, run=run) == ["1.0.0"]
    write(catalog, {"p": text("p", "1.0.0", "2.0.0")})
    assert versions(catalog, run=run) == ["2.0.0"]
