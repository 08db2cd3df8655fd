"""Planning the tree that will run. The real trees' traits are in the lab's outcomes."""

import pytest

from ocp_versions.installer.tree import read_tree

from ..adoption.trees import apply, make_released_tree, make_tree
from ..preflight.plans import BOXED, FROM_3_7, Result


def tree_of(folder, release, make=make_tree):
    make(folder, release)
    for minor in ("3_4", release.replace(".", "_")):
        (folder / f"playbooks/byo/openshift-cluster/upgrades/v{minor}").mkdir(parents=True)
    return {"openshift_ansible_dir": str(folder)}


def test_a_stock_tree_that_would_stop_is_told_to_adopt(tmp_path, registry):
    world = {
        **tree_of(tmp_path, "3.9"),
        **FROM_3_7,
        **BOXED,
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


def test_a_tree_that_release_1_0_adopted_counts_as_adopted(tmp_path):
    assert read_tree(tree_of(tmp_path, "3.7", make_released_tree)["openshift_ansible_dir"]).adopted


@pytest.mark.parametrize("asked", [{"openshift_release": "3.9"}, FROM_3_7, {"openshift_pkg_version": "-3.9.27"}])
def test_a_tree_of_another_release_blocks(tmp_path, asked):
    assert (
        "holds the installer for 3.7, but this plan is for 3.9"
        in Result({"m1": asked}, **tree_of(tmp_path, "3.7")).reasons
    )


def test_with_nothing_asked_the_tree_names_the_release(tmp_path):
    world = {**tree_of(tmp_path, "3.5"), "deployment_type": "origin", "ocp_skip_images": "*"}
    assert Result({"m1": {}}, ocp_available_rpms="1.4.1,1.5.1", **world).versions == {"m1": ["1.5.1"]}
    assert "That is not in 1.5" in Result({"m1": {}}, ocp_available_rpms="1.5.1,3.6.1", **world).reasons


def test_a_folder_that_is_no_installer(tmp_path):
    assert "which is not openshift-ansible" in Result({"m1": {}}, openshift_ansible_dir=str(tmp_path)).refusal
