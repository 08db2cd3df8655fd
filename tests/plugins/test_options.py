"""ansible-doc's options are the code's, and the manual shows every plugin at work."""

import inspect
import re
from pathlib import Path

import pytest

from devtools.playbooks import ROOT
from ocp_versions import filters
from ocp_versions.errors import OcpError

from ..support.core import look_up
from .documented import FILTERS, LOOKUPS

PLUGINS = {**FILTERS, **LOOKUPS}


def keywords(name):
    return {option: spec for option, spec in PLUGINS[name]["options"].items() if not option.startswith("_")}


def named_in_the_refusal(call):
    """A plugin that refuses a word lists the words that it knows, in its message's last sentence."""
    with pytest.raises(OcpError) as refusal:
        call()
    return re.findall(r"\w+", re.split("options are|one of:|Use", str(refusal.value))[-1])


@pytest.mark.parametrize("name", PLUGINS)
def test_every_option_has_a_type_and_a_version_only_if_it_came_later(name):
    plugin = PLUGINS[name]
    for option in plugin["options"].values():
        assert ("elements" in option) == (option["type"] == "list")
        assert "version_added" not in option or option["version_added"] > plugin["version_added"]


def test_every_filter_is_documented():
    assert set(FILTERS) == {name for name in vars(filters) if name.startswith("ocp_")}


@pytest.mark.parametrize("name", FILTERS)
def test_a_filters_options_are_its_arguments(name):
    function = getattr(filters, name)
    arguments = list(inspect.signature(function).parameters)[1:]
    if arguments == ["arguments"]:
        arguments = named_in_the_refusal(lambda: function("3.9", unknown=1))
    assert set(keywords(name)) == set(arguments)


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_lookups_options_and_choices_are_the_codes(name):
    assert set(keywords(name)) == set(named_in_the_refusal(lambda: look_up(name, ["4.18"], {"unknown": 1})))
    for option, spec in keywords(name).items():
        if "choices" in spec:
            choices = named_in_the_refusal(lambda option=option: look_up(name, ["4.18"], {option: "unknown"}))
            assert (spec["choices"], spec["default"]) == (choices, choices[0])


@pytest.mark.parametrize("name", PLUGINS)
def test_the_manual_has_an_example_of_each_plugin(name):
    examples = re.findall(
        r"```(?:yaml|jinja)\n(.*?)```", "".join(map(Path.read_text, ROOT.glob("docs/*.md"))), re.DOTALL
    )
    assert any(re.search(rf"\b{name}\b", example) and "# =>" in example for example in examples)
