"""What is kept of a catalog, and writing it back."""

import io
import json

from devtools import catalogs
from ocp_versions.openshift4.catalog.contents import Catalog, slim_file
from ocp_versions.openshift4.catalog.model import Api, Bundle, RequiredPackage

PROPERTIES = [
    {"type": "olm.bundle.object", "value": {"data": "bWFuaWZlc3Q="}},
    {"type": "olm.csv.metadata", "value": {"description": "A long text."}},
    {"type": "olm.maxOpenShiftVersion", "value": "4.17"},
    {"type": "olm.package.required", "value": {"packageName": "q", "versionRange": ">=2.0.0"}},
    {"type": "olm.gvk.required", "value": {"group": "q.example.com", "version": "v1", "kind": "Queue"}},
    {"type": "olm.gvk", "value": {"group": "p.example.com", "version": "v1", "kind": "Printer"}},
]
DEPRECATIONS = {
    "schema": "olm.deprecations",
    "package": "p",
    "entries": [
        {"reference": {"schema": "olm.package"}, "message": "Use q.\n"},
        {"reference": {"schema": "olm.channel", "name": "stable"}, "message": "Use fast."},
        {"reference": {"schema": "olm.bundle", "name": "p.v1.1.0"}, "message": "Use 1.2."},
    ],
}
TEXT = catalogs.as_json(
    [
        *catalogs.package("p", {"stable": catalogs.chain("p", "1.0.0", "1.1.0")}, {"p.v1.1.0": PROPERTIES}),
        DEPRECATIONS,
        {"schema": "example.com/notes", "package": "unknown"},
    ]
)


def read(text):
    return Catalog(slim_file("catalog.json", io.BytesIO(text).read))


def test_a_package_has_what_planning_needs():
    catalog = read(TEXT)
    package = catalog.package("p")
    assert (catalog.package_names, catalog.package("q")) == (["p"], None)
    assert (package.deprecation, package.channels["stable"].deprecation) == ("Use q.", "Use fast.")
    assert package.bundles["p.v1.1.0"] == Bundle(
        name="p.v1.1.0",
        version="1.1.0",
        image="registry.invalid/p-bundle:1.1.0",
        related_images=("registry.invalid/p-bundle:1.1.0", "registry.invalid/p:1.1.0"),
        max_openshift="4.17",
        required_packages=(RequiredPackage(name="q", version_range=">=2.0.0"),),
        required_apis=(Api(group="q.example.com", version="v1", kind="Queue"),),
        provided_apis=(Api(group="p.example.com", version="v1", kind="Printer"),),
        has_constraints=False,
        is_forbidden=False,
        deprecation="Use 1.2.",
    )


def test_a_slimmed_catalog_gives_the_same_package_without_the_manifests():
    written = read(TEXT).as_json()
    assert read(written.encode()).package("p") == read(TEXT).package("p")
    assert all("schema" in json.loads(line) for line in written.splitlines())
    assert "olm.bundle.object" not in written
    assert "olm.csv.metadata" not in written


def test_a_bare_maximum_version_keeps_its_last_zero():
    catalog = read(TEXT.replace(b'"4.17"', b"4.20"))
    assert catalog.package("p").bundles["p.v1.1.0"].max_openshift == "4.20"
