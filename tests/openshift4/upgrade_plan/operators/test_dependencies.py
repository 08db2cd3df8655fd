"""The packages that an operator's step needs."""

import pytest

from devtools import catalogs, clusters

from ..plans import steps
from .made_up import hops_that_tell, simple, storage


def requires(package, version_range):
    return {"type": "olm.package.required", "value": {"packageName": package, "versionRange": version_range}}


def data_foundation(minor, without=()):
    """From 4.18 only odf-dependencies declares the parts."""
    parts = {"odf-operator": storage(minor, name="odf-operator")}
    if minor >= 18:
        parts["odf-dependencies"] = storage(minor, requires("recipe", ">=0.0.1"), name="odf-dependencies")
        parts["recipe"] = catalogs.package("recipe", {"alpha": catalogs.chain("recipe", "0.0.1")})
    return [each for name, objects in parts.items() if name not in without for each in objects]


DATA_FOUNDATION = clusters.subscribed("storage/odf-operator", "4.16.9", "stable-4.16", "4.17")


def test_data_foundation_needs_a_package_that_it_does_not_declare(planned):
    waits = [
        each
        for each in steps(planned(data_foundation, *DATA_FOUNDATION, target="4.19"), "wait")
        if "OLM to install" in each
    ]
    assert waits == [
        "Wait for OLM to install odf-operator.v4.17.9",
        "Wait for OLM to install odf-operator.v4.18.9, which needs odf-dependencies, recipe",
    ]


@pytest.mark.parametrize("package", ["odf-dependencies", "recipe"])
def test_a_catalog_that_lacks_it_or_what_it_needs_stops_the_steps(planned, package):
    plan = planned(lambda minor: data_foundation(minor, without=[package]), *DATA_FOUNDATION, target="4.19")
    assert hops_that_tell(plan, f"needs the package {package}") == ["4.18.50"]
    assert any(f"needs the package {package}" in each for each in steps(plan, "manual"))


@pytest.mark.parametrize(("namespace", "is_missing"), [("apps", False), ("other", True)])
def test_only_a_dependency_in_the_same_namespace_counts_as_installed(planned, namespace, is_missing):
    installed = clusters.subscribed("apps/op", "1.0.0", "stable")
    helper = clusters.subscribed(f"{namespace}/helper", "2.0.0", "stable")

    def catalog(_):
        wanting = simple("1.0.0", "1.1.0", properties={"op.v1.1.0": [requires("helper", "2.0.0")]})
        return wanting + catalogs.package("helper", {"stable": catalogs.chain("helper", "3.0.0")})

    assert bool(hops_that_tell(planned(catalog, *installed, *helper), "needs the package helper")) is is_missing
