"""ocp_version_satisfies, where a range may not say what was meant."""

import pytest

from ocp_versions.entrance import enter


def reply(value, spec):
    return enter({"filter": "ocp_version_satisfies", "arguments": [value, spec], "keywords": {}}, None, print)


@pytest.mark.parametrize(
    ("value", "spec", "result", "instead"),
    [
        ("4.15.2", "<=4.15", False, "<4.16"),
        ("4.15.2", "== 4.15", False, "==4.15.*"),
        ("4.15.2", "!=4.15", True, "!=4.15.*"),
        ("4.15.2", ">4.15", True, ">=4.16"),
        ("4.15.2", "<=4", False, "<5"),
        ("v3.9.27", ">=3.7, <=v3.9", False, ">=3.7,<3.10"),
        ("3.5.5.27", "<=3.5.5", False, "<3.5.6"),
    ],
)
def test_a_short_bound_keeps_its_result_and_says_what_to_write(value, spec, result, instead):
    said = reply(value, spec)
    assert said["result"] is result
    assert f"write '{instead}'" in said["warnings"][0]
    assert reply(value, instead) == {"result": not result}


@pytest.mark.parametrize(
    ("value", "spec", "result"),
    [
        ("4.15.0", "<=4.15", True),
        ("4.15", "==4.15", True),
        ("4.16.2", "<=4.15", False),
        ("4.15.2", "<=4.15.0", False),
        ("4.15.2", ">=4.15,<4.16", True),
        ("4.15.2", "<=4.15,>=4.17", False),
        ("4.15.2", "~=4.15", True),
        ("1.13.1", ">=1.12", True),
        ("1.13.1", ">=1.12,<4", True),
        ("1.13.1", "<17.03", True),
        ("v1.29.8", ">=1.29", True),
        ("1.5.1", ">=3.6", False),
        ("3.6.1", ">=1.5", True),
    ],
)
def test_no_warning_where_there_is_no_doubt(value, spec, result):
    assert reply(value, spec) == {"result": result}


@pytest.mark.parametrize("spec", [">=4.16", "<4", ">=3.11,<5.0", "==4.16.*"])
@pytest.mark.parametrize("value", ["v1.29.8", "v1.29.8+632b078", "1.11"])
def test_kubernetes_against_openshift_is_refused(value, spec):
    assert "a range of OpenShift's" in reply(value, spec)["refusal"]


def test_openshift_against_kubernetes_gets_a_warning():
    assert "looks like a range of Kubernetes" in reply("4.16.3", ">=1.29")["warnings"][0]


@pytest.mark.parametrize(
    ("value", "spec"),
    [
        *(("v3.9", spec) for spec in ("<3.9.14", ">=3.9.14", "==3.9.14", "!=3.9.14", ">3.9.0", "<=3.9.0", "~=3.9.14")),
        *(("v3.9", spec) for spec in (">3.9.14,<3.9.15", "==3.9.14.*", ">=3.7,<3.9.14")),
        ("v3.5.5", ">=3.5.5.9"),
        ("stable-4.15", "<4.15.3"),
        ("-3.9*", "<3.9.14"),
        ("-3.9.4*", "<3.9.14"),
        ("-3.9.4*", "==3.9.4"),
    ],
)
def test_a_floating_version_on_both_sides_of_a_bound_is_refused(value, spec):
    assert "only some of its builds satisfy" in reply(value, spec)["refusal"]


@pytest.mark.parametrize(
    ("value", "spec", "result"),
    [
        ("v3.9", ">=3.9.0", True),
        ("v3.9", "<3.9.0", False),
        ("v3.9", ">3.7.44,<3.10.14", True),
        ("v3.9", "<=3.9", True),
        ("v3.9", "==3.9.*", True),
        ("v3.9", "<3.9.14,>=3.10", False),
        ("-3.9.4*", ">=3.9.4,<3.10", True),
    ],
)
def test_a_floating_version_on_one_side_of_every_bound_is_answered(value, spec, result):
    assert reply(value, spec) == {"result": result}
