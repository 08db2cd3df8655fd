"""What the ocp_installer lookup tells the adopted role."""

import pytest

from ...support.core import reply_of

INSTALLED, TAG, PACKAGE = "openshift.common.version", "openshift_image_tag", "openshift_pkg_version"
MASTER, NODE = ["oo_masters_to_config", "oo_nodes_to_config"], ["oo_nodes_to_config", "oo_nodes_to_upgrade"]
SETTLED = {"openshift_version": "3.7.23", PACKAGE: "-3.7.23", "openshift_service_type": "origin", "group_names": NODE}
UPGRADE, CONTAINERIZED = {"openshift_upgrade_target": "3.7"}, {"is_containerized": True}
UPGRADES = "byo/openshift-cluster/upgrades/v3_7/"


def ask(term, variables, playbook="site.yml", first_master=None):
    """The result and the warnings. By default the host is the first master itself."""
    variables = {**SETTLED, **variables}
    arguments = [[term], ["m1"], "/tree/playbooks/" + playbook]
    reply = reply_of("ocp_installer", arguments, variables=variables, hostvars={"m1": first_master or variables})
    return reply["result"][0], " ".join(reply.get("warnings", ()))


@pytest.mark.parametrize(
    ("playbook", "variables", "is_required"),
    [
        ("byo/config.yml", {}, True),
        ("deploy_cluster.yml", CONTAINERIZED, True),
        ("openshift-node/scaleup.yml", {}, True),
        ("openshift-node/scaleup.yml", {"group_names": ["oo_masters_to_config"]}, False),
        ("openshift-master/scaleup.yml", {"group_names": MASTER}, True),
        ("byo/openshift-etcd/config.yml", {}, False),
        ("byo/openshift-cluster/openshift-metrics.yml", {}, False),
        ("our-own-wrapper.yml", {}, False),
        (UPGRADES + "upgrade.yml", UPGRADE, True),
        (UPGRADES + "upgrade.yml", {**UPGRADE, **CONTAINERIZED}, False),
        (UPGRADES + "upgrade_nodes.yml", {**UPGRADE, "group_names": ["oo_nodes_to_config"]}, False),
        (UPGRADES + "upgrade_control_plane.yml", UPGRADE, False),
        (UPGRADES + "upgrade_control_plane.yml", {**UPGRADE, "group_names": MASTER}, True),
        ("byo/config.yml", {PACKAGE: "*"}, False),
        ("byo/config.yml", {PACKAGE: None}, False),
    ],
)
def test_a_package_is_required_only_where_the_playbook_installs_it(playbook, variables, is_required):
    assert ask("package", variables, playbook)[0]["required"] is is_required


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({}, "origin"),
        (CONTAINERIZED, "origin-excluder"),
        ({**CONTAINERIZED, "openshift_enable_openshift_excluder": False}, "origin-docker-excluder"),
        ({**CONTAINERIZED, "openshift_enable_excluders": False}, ""),
        ({"group_names": ["oo_etcd_to_config"]}, ""),
        ({"openshift_version": "atest"}, ""),  # what the installer's facts make of the tag `latest`
    ],
)
def test_the_package_that_a_host_gets(variables, name):
    assert ask("package", variables)[0]["name"] == name


@pytest.mark.parametrize(("playbook", "version"), [("byo/config.yml", "3.7*"), ("metrics.yml", "3.7.23")])
def test_the_pin_counts_only_where_yum_is_asked_for_it(playbook, version):
    assert ask("package", {PACKAGE: "-3.7*"}, playbook)[0]["version"] == version


def test_a_variable_that_cannot_be_read_skips_the_check_with_a_warning():
    found, warnings = ask("package", {**CONTAINERIZED, "enable_excluders": "ture"}, "byo/config.yml")
    assert (found["name"], found["required"]) == ("", False)
    assert "enable_excluders" in warnings


@pytest.mark.parametrize(
    ("reported", "tag"),
    [(None, "v3.7.23"), ("v3.7.23-rc.0", "v3.7.23-rc.0"), ("v3.7.23-2", "v3.7.23"), ("v3.7.72-rc.0", "v3.7.23")],
)
def test_only_a_pre_release_changes_the_tag(reported, tag):
    assert ask("image_tag", {}, first_master={"l_ocp_image": reported})[0] == tag


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({TAG: "v3.7", PACKAGE: "-3.7*", "openshift_release": "3.7"}, ""),
        ({TAG: "our-own-build"}, ""),
        ({TAG: "v3.7.9", INSTALLED: "3.7.23"}, "openshift_image_tag is 'v3.7.9', but the cluster runs 3.7.23"),
        ({PACKAGE: "-3.7.9", **UPGRADE}, "openshift_pkg_version is '-3.7.9', but this run uses 3.7.23"),
        ({INSTALLED: "3.7.44", **UPGRADE}, "older than the installed 3.7.44"),
        ({TAG: "v3.9.27", **UPGRADE, "l_double_upgrade_saved_release": "3.9"}, ""),
    ],
)
def test_warnings(variables, words):
    _, warnings = ask("warnings", variables)
    assert words in warnings if words else not warnings


def test_another_host_warns_only_of_its_own_pins():
    first = {**SETTLED, "inventory_hostname": "m1", TAG: "v3.7.9"}
    assert ask("warnings", {"inventory_hostname": "n1", TAG: "v3.7.9"}, first_master=first)[1] == ""
    assert "v3.7.14" in ask("warnings", {"inventory_hostname": "n1", TAG: "v3.7.14"}, first_master=first)[1]
