"""Every filter and lookup through pytest-ansible, which runs Ansible inside this process."""

import pytest
from ansible import template

from devtools import catalogs, clusters, openshift_4

from .documented import FILTERS, LOOKUPS

pytestmark = pytest.mark.ansible(inventory="localhost,", connection="local")

RULES = {"kind": "ImageTagMirrorSet", "spec": {"imageTagMirrors": [{"source": "a.test/x", "mirrors": ["b.test/x"]}]}}
FILTER_CASES = {
    "ocp_available_versions": ("['v3.9', 'v3.9.27', 'v3.7.1'] | {}('3.9')", ["3.9.27"]),
    "ocp_hop_requires_rpm_check": ("'3.8' | {}('3.9', containerized=true)", False),
    "ocp_image_ref": ("'mirror.test/ose' | {}('3.9.27')", "mirror.test/ose:v3.9.27"),
    "ocp_image_tag": ("'-3.9.27' | {}", "v3.9.27"),
    "ocp_is_precise": ("'v3.5.5' | {}", False),
    "ocp_pkg_version": ("'v3.9' | {}", "-3.9.*"),
    "ocp_precise_version": ("'v3.7' | {}(rpms=['3.7.0', '3.9.14'])", "3.7.0"),
    "ocp_pull_sources": ("'a.test/x:1' | {}({rules})", ["b.test/x:1", "a.test/x:1"]),
    "ocp_release": ("'v3.10.45' | {}", "3.10"),
    "ocp_rpm_image_compatible": ("'3.7.0' | {}('v3.7')", True),
    "ocp_upgrade_path": ("'3.7.44' | {}('3.9')", ["3.8", "3.9"]),
    "ocp_version": ("'v3.9.27-3' | {}", "3.9.27"),
    "ocp_version_decision": ("('3.5' | {}(image_tag='v3.5.5.27')).decided_by", "image_tag"),
    "ocp_version_satisfies": ("'4.15.2' | {}('<4.16')", True),
}
LOOKUP_CASES = {
    "ocp_catalog": ("lookup('{}', 'example-operator', catalog='{catalog}').version", "2.1.0"),
    "ocp_registry": ("lookup('{}', '{ose}:v3.8', want='version')", "3.8.36"),
    "ocp_updates": ("lookup('{}', 'eus-4.18', current='4.16.20', graph='{graph}')", "4.18.50"),
    "ocp_upgrade_plan": ("lookup('{}', '4.18', cluster={cluster}, graph='{graph}').target", "4.18.50"),
}


def evaluate(ansible_module, expression):
    trusted = getattr(template, "trust_as_template", str)  # needed from 2.19
    return ansible_module.debug(msg=trusted("{{ " + expression + " }}"))["localhost"]


@pytest.mark.parametrize("name", FILTERS)
def test_a_filter_gives_its_result_and_refuses_nonsense(ansible_module, name):
    expression, expected = FILTER_CASES[name]
    assert evaluate(ansible_module, expression.format(name, rules=RULES))["msg"] == expected
    nonsense = expression.format(name, rules=RULES).replace("|", "| batch(1) | list |")  # lists in a list
    assert f"{name}: " in evaluate(ansible_module, nonsense)["msg"]


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_lookup_gives_its_result_and_refuses_an_unknown_keyword(ansible_module, registry, name):
    expression, expected = LOOKUP_CASES[name]
    cluster = clusters.healthy("4.16.20")
    expression = expression.format(
        name, ose=registry.ose, graph=openshift_4.stock(registry), cluster=cluster, catalog=catalogs.stock(registry)
    )
    assert evaluate(ansible_module, expression)["msg"] == expected
    before, _, after = expression.rpartition(")")
    assert "There is no option 'unknown'" in evaluate(ansible_module, f"{before}, unknown=1){after}")["msg"]
