"""The one YAML loader, which objects, tools' output and catalogs share."""

import sys

import pytest
import yaml

from ocp_versions.errors import OcpError
from ocp_versions.filters import ocp_version
from ocp_versions.kubernetes.text import documents_in
from ocp_versions.yaml_text import write_document


@pytest.mark.parametrize("text", ["4.20", "4.10", "1e3", "010", "0x1f", "1_000", "12:30", "2026-01-02", "y", ".inf"])
def test_what_only_looks_like_a_number_or_a_date_stays_text(text):
    assert documents_in(f"channel: {text}") == [{"channel": text}]


def test_null_booleans_and_whole_numbers_are_read_as_pyyaml_reads_them():
    text = "a: [~, null, true, False, yes, OFF, 0, -7, '7', !!str 8, 'true']\nb: &b {c: 1, d: }\ne: {<<: *b, c: 2}"
    assert documents_in(text) == [yaml.safe_load(text)]


@pytest.mark.parametrize(
    "text",
    ["a: " + "[" * 100000, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))],
    ids=["nesting", "aliases"],
)
def test_objects_without_an_end_are_refused(text):
    with pytest.raises(OcpError, match="truncated or damaged"):
        documents_in(text)


def test_a_filter_names_the_library_that_only_yaml_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    assert ocp_version('{"openshiftVersion": "4.16.3"}') == "4.16.3"
    with pytest.raises(OcpError, match=r"needs the Python library 'PyYAML' in .* or pass JSON"):
        ocp_version("openshiftVersion: 4.16.3")


def test_written_text_is_quoted_and_keeps_its_order():
    document = {"z": [{"name": "y", "on_time": True}], "a": ["4.20", 'a "b"\n é']}
    assert write_document(document).startswith('z:\n- name: "y"\n  on_time: true\na:\n- "4.20"\n')
    assert yaml.safe_load(write_document(document)) == document
