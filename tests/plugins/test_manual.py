"""The manual's examples run, and give what they say that they give."""

import json
import re

import pytest
import yaml

from devtools import catalogs, openshift_4
from devtools.edits_page import page
from devtools.playbooks import ROOT, messages
from ocp_versions.openshift3.adoption.edits import MAIN, edits_for

from ..support.ansible import Ansible
from .documented import FILTERS, LOOKUPS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RESULT = re.compile(r"^ *# => (.*)$", re.MULTILINE)


def documentation(ansible, kind, *names):
    output = ansible.command("ansible-doc", "--type", kind, "--json", *names)
    return json.loads(output[output.index("{\n") :])  # Python may print warnings first


def check_examples(ansible, registry, texts):
    ansible.env["OCP_UPDATES_GRAPH"] = openshift_4.stock(registry)
    catalogs.stock(registry)
    text = "\n".join(texts).replace("registry.example.com", registry.host)
    tasks = yaml.safe_load(text.replace("ansible.builtin.", ""))
    stated = [json.loads(result) for result in RESULT.findall(text)]
    assert len(tasks) == len(stated) > 0
    assert messages(ansible.play(tasks)) == stated


def test_ansible_doc_shows_every_plugin_of_a_clone(ansible):
    listed = [name for name in documentation(ansible, "filter", "--list", "ansible.legacy") if "ocp_" in name]
    assert sorted(name.rpartition(".")[2] for name in listed) == list(FILTERS)
    assert set(documentation(ansible, "lookup", *LOOKUPS)) == set(LOOKUPS)


@pytest.mark.starts_ansible
def test_ansible_docs_examples_hold_with_only_the_collection_installed(collection, tmp_path, registry):
    ansible = Ansible("own", tmp_path, configured=False)
    ansible.env["ANSIBLE_COLLECTIONS_PATH"] = str(tmp_path / "collections")
    pages = {
        **documentation(ansible, "filter", *(f"ocp.versions.{name}" for name in FILTERS)),
        **documentation(ansible, "lookup", *(f"ocp.versions.{name}" for name in LOOKUPS)),
    }
    assert len(pages) == len(FILTERS) + len(LOOKUPS)
    assert all(each["return"] for each in pages.values())
    check_examples(ansible, registry, [each["examples"] for each in pages.values()])


def test_the_examples_in_the_pages(outer_ansible, registry):
    blocks = [block for path in PAGES for block in re.findall(r"```yaml\n(.*?)```", path.read_text(), re.DOTALL)]
    check_examples(outer_ansible, registry, filter(RESULT.search, blocks))


def test_the_tables_of_expressions(each_ansible):
    blocks = [block for path in PAGES for block in re.findall(r"```jinja\n(.*?)```", path.read_text(), re.DOTALL)]
    expressions, stated = zip(*(line.split("# =>") for block in blocks for line in block.splitlines()))
    assert each_ansible.evaluate(expressions) == list(map(json.loads, stated))


def test_the_page_of_edits_is_current():
    assert (ROOT / "docs/openshift3-edits.md").read_text() == page(), "run `make docs`"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
        headings = re.findall(r"^#+ (.*)", (path.parent / name if name else path).read_text(), re.MULTILINE)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)]


def test_the_version_is_the_same_everywhere():
    version = yaml.safe_load((ROOT / "galaxy.yml").read_text())["version"]
    assert f"\nversion = {version}\n" in (ROOT / "setup.cfg").read_text()
    assert re.search(r"^v(\S+)$", (ROOT / "CHANGELOG.rst").read_text(), re.MULTILINE).group(1) == version


def test_the_readmes_edit_is_one_that_adoption_makes():
    (diff,) = re.findall(r"```diff\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    before, after = ("".join(re.findall(rf"(?m)^[ {sign}](.*\n)", diff)) for sign in "-+")
    assert yaml.safe_load(edits_for({MAIN: before})[0].apply(before)) == yaml.safe_load(after)
