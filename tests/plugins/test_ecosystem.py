"""The built collection, as Ansible's own tools judge it."""

import re
import sysconfig

import pytest
import yaml

from devtools.playbooks import ROOT

from .documented import FILTERS

# Eight others download tools of their own, and shellcheck and pslint need programs that CI does not install.
SANITY_CHECKS = """
action-plugin-docs compile empty-init ignores line-endings no-assert no-get-exception no-illegal-filenames
no-smart-quotes replace-urlopen shebang symlinks use-argspec-type-path use-compat-six
"""


def test_antsibull_docs_accepts_the_documentation(ansible, collection):
    lint = ("antsibull-docs", "lint-collection-docs", "--plugin-docs", "--skip-rstcheck", collection)
    ansible.env["PATH"] = f"{ansible.bin}:/usr/bin:/bin"
    ansible.command(*lint)
    page = collection / "plugins/filter/ocp_release.yml"
    page.write_text(page.read_text().replace("type: raw", "type: unheard-of"))
    assert "ocp_release" in ansible.command(*lint, ok=False)


def test_ansible_tests_offline_sanity_checks_pass(ansible, collection):
    ansible.folder = collection
    checks = [f"--test={check}" for check in SANITY_CHECKS.split()]
    output = ansible.command("ansible-test", "sanity", "--python", sysconfig.get_python_version(), *checks)
    assert re.findall(r'Running sanity test "(.*?)"', output) == SANITY_CHECKS.split()


@pytest.mark.starts_ansible
def test_an_execution_environment_is_told_of_every_library_that_the_pack_may_import(collection):
    metadata = yaml.safe_load((collection / "meta/execution-environment.yml").read_text())
    assert (collection / metadata["dependencies"]["python"]).read_text().split() == ["packaging", "PyYAML"]
    assert (ROOT / metadata["dependencies"]["python"]).exists()


def test_automation_hub_finds_every_page_and_no_phantom_plugin():
    """Its importer takes only docs/*.md, and makes a plugin of each Python file."""
    assert set(ROOT.glob("docs/**/*.md")) == set(ROOT.glob("docs/*.md"))
    assert {path.stem for path in ROOT.glob("filter_plugins/*.py")} <= set(FILTERS)
