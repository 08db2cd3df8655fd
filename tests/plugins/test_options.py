"""ansible-doc's options are the code's, and the manual's tables are ansible-doc's."""

import inspect
import re

import pytest

from devtools.playbooks import ROOT
from ocp_versions import filters
from ocp_versions.errors import OcpError

from ..support.core import look_up
from .documented import FILTERS, LOOKUPS

PLUGINS = {**FILTERS, **LOOKUPS}
PAGES = {
    "ocp_catalog": "openshift4-catalogs.md",
    "ocp_registry": "registry.md",
    "ocp_updates": "openshift4-updates.md",
    "ocp_upgrade_plan": "openshift4-preflight.md",
}
# These lookups take the options of another, whose page has the table.
BORROWED_OPTIONS = {"ocp_catalog": "ocp_registry", "ocp_upgrade_plan": "ocp_updates"}


def keywords(name):
    return {option: spec for option, spec in PLUGINS[name]["options"].items() if not option.startswith("_")}


def named_in_the_refusal(call):
    """A plugin that refuses a word lists the words that it knows, in its message's last sentence."""
    with pytest.raises(OcpError) as refusal:
        call()
    return re.findall(r"\w+", re.split("options are|one of:|Use", str(refusal.value))[-1])


def tables(page, *headings):
    """The rows of the page's tables whose first heading is one of these, by each name in a row's first cell."""
    found = re.findall(r"^\| `?(\w+)`? \|.*\n\|---.*\n((?:\|.*\n)+)", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    rows = [line.split("|")[1:] for heading, body in found if heading in headings for line in body.splitlines()]
    return {name: [cell.strip(" `") for cell in row] for row in rows for name in re.findall(r"`(\w+)`", row[0])}


@pytest.mark.parametrize("name", PLUGINS)
def test_every_option_has_a_type_and_a_version_only_if_it_came_later(name):
    plugin = PLUGINS[name]
    for option in plugin["options"].values():
        assert ("elements" in option) == (option["type"] == "list")
        assert "version_added" not in option or option["version_added"] > plugin["version_added"]


def test_every_filter_is_documented():
    assert set(FILTERS) == {name for name in vars(filters) if name.startswith("ocp_")}


@pytest.mark.parametrize("name", FILTERS)
def test_a_filters_options_are_its_arguments_and_the_manual_names_them(name):
    function = getattr(filters, name)
    arguments = list(inspect.signature(function).parameters)[1:]
    if arguments == ["arguments"]:
        arguments = named_in_the_refusal(lambda: function("3.9", unknown=1))
    assert set(keywords(name)) == set(arguments)
    page = (ROOT / "docs/filters.md").read_text()
    (signature,) = re.findall(rf"^\| `\w+ \\\| {name}\b(.*?)`", page, re.MULTILINE)
    in_signature = set(re.findall(r"(\w+)(?:=\w+)?", signature))
    assert in_signature <= set(arguments)
    assert all(argument in in_signature or ("…" in signature and f"`{argument}`" in page) for argument in arguments)


@pytest.mark.parametrize("name", PAGES)
def test_a_lookups_options_and_choices_are_the_codes(name):
    assert set(keywords(name)) == set(named_in_the_refusal(lambda: look_up(name, ["4.18"], {"unknown": 1})))
    for option, spec in keywords(name).items():
        if "choices" in spec:
            choices = named_in_the_refusal(lambda option=option: look_up(name, ["4.18"], {option: "unknown"}))
            assert (spec["choices"], spec["default"]) == (choices, choices[0])


@pytest.mark.parametrize("name", PAGES)
def test_the_manuals_tables_have_a_lookups_options_defaults_and_choices(name):
    options, page = keywords(name), PAGES[name]
    want = options.pop("want", {"choices": []})
    assert list(tables(page, "want")) == want["choices"]
    with_defaults = tables(PAGES[BORROWED_OPTIONS.get(name, name)], "option")
    assert {*tables(page, "keyword"), *with_defaults} == set(options)
    assert {option for option, spec in options.items() if "vars" in spec} == set(with_defaults)
    for option, spec in options.items():
        if "default" in spec:
            assert with_defaults[option][1] == str(spec["default"]).lower()
