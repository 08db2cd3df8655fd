"""The manual's examples run, and give what they say that they give."""

import ast
import json
import re

import pytest
import yaml

from devtools.edits_page import page
from devtools.playbooks import ROOT, messages
from ocp_versions import filters
from ocp_versions.registry.options import OPTIONS

FILTERS = sorted(name for name in vars(filters) if name.startswith("ocp_"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RESULT = re.compile(r"^ *# => (.*)$", re.MULTILINE)


def documentation(ansible, kind, *names):
    output = ansible.command("ansible-doc", "--type", kind, "--json", *names)
    return json.loads(output[output.index("{\n") :])  # Python may print warnings first


def check_examples(ansible, real_registry, texts):
    text = "\n".join(texts).replace("registry.example.com", real_registry)
    tasks = yaml.safe_load(text.replace("ansible.builtin.", ""))
    stated = [json.loads(result) for result in RESULT.findall(text)]
    assert len(tasks) == len(stated) > 0
    assert messages(ansible.play(tasks)) == stated


def test_ansible_doc_shows_every_plugin_and_its_examples_hold(ansible, real_registry):
    listed = [name for name in documentation(ansible, "filter", "--list", "ansible.legacy") if "ocp_" in name]
    assert sorted(name.rpartition(".")[2] for name in listed) == FILTERS
    pages = {
        **documentation(ansible, "filter", *FILTERS),
        **documentation(ansible, "lookup", "ocp_registry", "ocp_installer"),
    }
    assert len(pages) == 15
    assert all(each["doc"]["options"] and each["return"] for each in pages.values())
    assert set(pages["ocp_registry"]["doc"]["options"]) == {"_terms", "want", *OPTIONS}
    check_examples(ansible, real_registry, [each["examples"] for each in pages.values()])


def test_the_examples_in_the_pages(ansible, real_registry):
    blocks = [block for path in PAGES for block in re.findall(r"```yaml\n(.*?)```", path.read_text(), re.DOTALL)]
    check_examples(ansible, real_registry, filter(RESULT.search, blocks))


def test_the_tables_of_expressions(each_ansible):
    blocks = [block for path in PAGES for block in re.findall(r"```jinja\n(.*?)```", path.read_text(), re.DOTALL)]
    expressions, stated = zip(*(line.split("# =>") for block in blocks for line in block.splitlines()))
    assert each_ansible.evaluate(expressions) == list(map(json.loads, stated))


def test_the_page_of_errors_quotes_real_messages():
    nodes = [node for path in (ROOT / "plugin_utils").rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    source = "\n".join(texts)
    cells = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/errors.md").read_text(), re.MULTILINE)
    phrases = re.findall(r"`(.*?)`", " ".join(cells))
    assert phrases
    assert [phrase for phrase in phrases if phrase not in source] == []


def test_the_page_of_edits_is_current():
    assert (ROOT / "docs/edits.md").read_text() == page(), "run `make docs`"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text())
    assert [target for target in targets if not (path.parent / target).exists()] == []
