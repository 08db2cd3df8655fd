"""Planning the tree that will run. The real trees' traits are in the lab's outcomes."""

from functools import partial

import pytest

from ocp_versions.openshift3.installer.builds import Build
from ocp_versions.openshift3.installer.tree import read_tree

from ..adoption.trees import RELEASED_PACKS, RELEASES, apply, make_released_tree, make_tree
from ..preflight.plans import CONTAINERIZED, FROM_3_7, Result


def tree_of(folder, release, make=make_tree):
    make(folder, release)
    for minor in ("3_4", release.replace(".", "_")):
        (folder / f"playbooks/byo/openshift-cluster/upgrades/v{minor}").mkdir(parents=True)
    return {"openshift_ansible_dir": str(folder)}


def test_a_stock_tree_that_would_stop_is_told_to_adopt(tmp_path, registry):
    world = {
        **tree_of(tmp_path, "3.9"),
        **FROM_3_7,
        **CONTAINERIZED,
        "ocp_image": registry.ose,
        "ocp_available_rpms": "3.8.37,3.9.27",
    }
    stock = Result({"m1": {}, "m2": {}}, **world, ocp_hop_versions="3.8.37")
    assert stock.versions == {"m1": ["3.8.36", "3.9.27"], "m2": [None, "3.9.27"]}
    assert stock.reasons.endswith(
        "with the newest RPM on m2, 3.8.37, and stops. To fix it, run adopt.yml on openshift_ansible_dir."
    )
    assert (stock.settings, "only an adopted installer reads it" in stock.warnings) == ({}, True)
    apply(tmp_path)
    adopted = Result({"m1": {}, "m2": {}}, **world)
    assert adopted.ok
    assert "assumed" not in adopted.not_checked


@pytest.mark.parametrize("release", RELEASES)
def test_adopting_changes_no_other_trait(tmp_path, release):
    tree_of(tmp_path, release)
    stock = read_tree(str(tmp_path))
    apply(tmp_path)
    assert read_tree(str(tmp_path)) == stock._replace(adopted=True)


@pytest.mark.parametrize("pack", RELEASED_PACKS)
def test_a_tree_that_an_earlier_release_adopted_is_blocked_if_it_stops_and_otherwise_not_checked(tmp_path, pack):
    tree = tree_of(tmp_path, "3.7", partial(make_released_tree, adopted_by=pack))
    result = Result({"m1": {"ocp_available_rpms": ["3.7.44"]}}, **tree)
    assert result.ok == (pack == "1.0.0")
    assert "un adopt.yml again" in (result.not_checked if result.ok else result.reasons)


@pytest.mark.parametrize("asked", [{"openshift_release": "3.9"}, FROM_3_7, {"openshift_pkg_version": "-3.9.27"}])
def test_a_tree_of_another_release_blocks(tmp_path, asked):
    assert (
        "holds the installer for 3.7, but this plan is for 3.9"
        in Result({"m1": asked}, **tree_of(tmp_path, "3.7")).reasons
    )


def test_a_tree_serves_the_earlier_upgrades_that_it_ships_and_no_earlier_install(tmp_path):
    tree = tree_of(tmp_path, "3.7")
    (tmp_path / "playbooks/byo/openshift-cluster/upgrades/v3_6").mkdir()
    facts = {"ocp_available_rpms": "3.5.5.31,3.6.173.0.96", "ocp_installed_version": "3.5.5.31", **tree}
    result = Result({"m1": {}}, ocp_upgrade_to="3.6", **facts)
    assert (result.versions, "assumed" in result.not_checked) == ({"m1": ["3.6.173.0.96"]}, False)
    assert "no playbook for this upgrade" in Result({"m1": {}}, ocp_upgrade_to="3.5", **facts).reasons
    assert "no playbook for this install" in Result({"m1": {}}, openshift_release="3.6", **facts).reasons


def test_with_nothing_asked_the_tree_names_the_release(tmp_path):
    world = {**tree_of(tmp_path, "3.5"), "deployment_type": "origin", "ocp_skip_images": "*"}
    assert Result({"m1": {}}, ocp_available_rpms="1.4.1,1.5.1", **world).versions == {"m1": ["1.5.1"]}
    assert "That is not in 1.5" in Result({"m1": {}}, ocp_available_rpms="1.5.1,3.6.1", **world).reasons


def test_a_folder_that_is_no_installer(tmp_path):
    assert "which is not openshift-ansible" in Result({"m1": {}}, openshift_ansible_dir=str(tmp_path)).refusal


MAIN = "roles/openshift_version/tasks/main.yml"
SANITY = "roles/lib_utils/action_plugins/sanity_checks.py"
FACTS = "roles/openshift_facts/defaults/main.yml"
CHECK = "roles/openshift_version/tasks/masters_and_nodes.yml"
COMMON = "playbooks/common/openshift-cluster/"
SCALE_UP = "playbooks/byo/openshift-node/scaleup.yml"
IMAGE_CHECK = "roles/openshift_health_checker/openshift_checks/docker_image_availability.py"
COMPARES = "when: rpm != openshift_version"


@pytest.mark.parametrize(
    ("files", "traits"),
    [
        ({MAIN: "l_ocp_tag"}, {"adopted": True}),
        ({MAIN: "l_ocp_given"}, {"adopted": True, "has_first_edits": True}),
        ({MAIN: "l_ocp: lookup('ocp_installer')"}, {"adopted": True, "has_outdated_edits": True}),
        ({MAIN: "x.split('-')[0:2][1:]"}, {"misreads_origin": True}),
        (
            {MAIN: "openshift_image_tag|match('a\\\\d')\nopenshift_image_tag | match('b')"},
            {"origin_tags": "a\\d", "enterprise_tags": "b"},
        ),
        ({SANITY: "A_TAG_REGEX = {'re': 'a',\n"}, {"origin_tags": "a"}),
        ({SANITY: "def check_pkg_version_format"}, {"checks_formats": True}),
        ({SANITY: "def check_for_oreg_password"}, {"needs_login": True}),
        (
            {SANITY: "#\nREMOVED_VARIABLES = (\n    ('a', 'b'),\n    ('c', 'd'),\n)\n('e', 'f')"},
            {"removed_variables": (("a", "b"), ("c", "d"))},
        ),
        ({IMAGE_CHECK: "openshift_health_check_required_images"}, {"has_last_image_check": True}),
        ({IMAGE_CHECK: "add_var_or_default_img"}, {}),
        ({COMMON + "upgrades/pre/config.yml": "- docker_image_availability"}, {"upgrade_checks_images": True}),
        ({SCALE_UP: "- include: common/openshift-node/scaleup.yml"}, {"new_hosts_decide": True}),
        ({SCALE_UP: "- include: std_include.yml\n- include: common/openshift-node/scaleup.yml"}, {}),
        ({MAIN: "when: openshift_use_crio_only"}, {"crio_switch": "openshift_use_crio_only"}),
        ({MAIN: "x.strip('*')"}, {"strips_wildcard": True}),
        ({MAIN: "openshift_current_version | regex_search"}, {"cuts_installed": True}),
        ({FACTS: "osm_image"}, {"reads_osm_image": True}),
        ({COMMON + "initialize_facts.yml": "osm_image"}, {"reads_osm_image": True}),
        ({MAIN: "l_image_tag"}, {"default_tag": "v3.5"}),
        ({MAIN: "when: openshift_upgrade_target is not defined"}, {"floats_upgrades": True}),
        ({MAIN: COMPARES}, {"compares_containerized": True}),
        ({CHECK: COMPARES}, {"compares_rpm_hosts": True}),
        (
            {CHECK: COMPARES + " and not openshift_is_atomic"},
            {"compares_rpm_hosts": True, "compares_containerized": True},
        ),
        ({CHECK: "when: not openshift_is_atomic"}, {}),
        (
            {COMMON + "initialize_openshift_version.yml": "openshift_pkg_version: x"},
            {"compares_first_master_only": True},
        ),
        ({"roles/openshift_version/tasks/check_available_rpms.yml": "openshift_version"}, {"queries_version": True}),
        (
            {"roles/openshift_excluder/tasks/verify_excluder.yml": "{{ excluder }}{{ x }}"},
            {"excluders_by_release": True},
        ),
        ({"roles/etcd/defaults/main.yaml": 'r_etcd_default_version: "3.2.26"'}, {"etcd_version": "3.2.26"}),
        ({FACTS: "quay.io/openshift/origin-node"}, {"origin_registry": "quay.io"}),
        ({"roles/cockpit-ui/defaults/main.yml": "openshift3/registry-console"}, {"origin_has_own_console": False}),
    ],
)
def test_each_trait_is_read_from_its_own_mark(tmp_path, files, traits):
    (tmp_path / "playbooks/byo/openshift-cluster/upgrades/v3_10").mkdir(parents=True)
    for name, text in {MAIN: "", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"# caf\u00e9\n{text}", encoding="latin-1")
    unmarked = ("reads_osm_image", "excluders_by_release", "has_last_image_check", "upgrade_checks_images")
    assert read_tree(tmp_path) == Build((3, 10), True, **dict.fromkeys(unmarked, False))._replace(**traits)
