import sys

import pytest

from ocp_versions import filters
from ocp_versions.errors import OcpError
from ocp_versions.versions.hops import end_of_run

OREG = "reg.example.com:443/ose-${component}:${version}"
PINNED = "reg.example.com/ose@sha256:" + "a" * 64


@pytest.mark.parametrize(
    ("rpms", "image", "level", "expected"),
    [
        ("3.7.0", "3.7", None, True),
        ("3.7", "v3.7.0", "", True),
        (["3.7"], "v3.7.0", "version", False),
        ("3.10.14", "v3.1", "version", False),
        ("3.8.37", "v3.8.36", "version", False),
        ("3.8.37", "v3.8.36", "release", True),
        ("3.8.37", "v3.9.27", "release", False),
        ("3.9.27-1", "v3.9.27-3", "version", True),
        ("3.7.0-0.114.0.git.0.el7", "v3.7.0-0.114.0.0", "version", True),
        ("3.7.0-0.126.6.git.0.el7", "v3.7.0-0.126.4", "version", False),
        ("3.7.0-0.126.6.git.0.el7", "v3.7.0", "version", True),
        ("4.5.0", "4.5.7", "version", True),
        ("4.5.0", "4.6.0", "version", False),
        ([], "3.7", "version", False),
    ],
)
def test_compatible(rpms, image, level, expected):
    assert filters.ocp_rpm_image_compatible(rpms, image, level) is expected


@pytest.mark.parametrize(
    ("hop", "target", "flags", "expected"),
    [
        ("3.8", "3.9", {}, True),
        ("3.8", "3.9", {"containerized": "On"}, False),
        ("3.9.27", "v3.9", {"containerized": 1}, True),
        ("3.9", None, {"containerized": True, "excluders": ""}, True),
        ("3.9", "", {"containerized": True, "excluders": "f"}, False),
        ("3.11", "3.11", {"containerized": True, "excluders": False}, True),
        ("3.10", None, {"containerized": True, "excluders": False}, True),
        ("3.10", "3.11", {"containerized": True}, True),
        ("3.11", None, {"atomic": "yes"}, False),
    ],
)
def test_rpm_check(hop, target, flags, expected):
    assert filters.ocp_hop_requires_rpm_check(hop, target, **flags) is expected


@pytest.mark.parametrize(
    ("current", "target", "workers", "path"),
    [
        ("3.5.5.27", "3.11", False, "3.6 3.7 3.8 3.9 3.10 3.11"),
        ("1.4.1", "3.9", True, "1.5 3.6 3.7 3.9"),
        ("3.7", "3.8", True, "3.8"),
        ("3.0", "3.2", False, "3.1 3.2"),
        ("1.0", "1.1", False, "1.1"),
        ("1.5", "3.11", True, "3.6 3.7 3.9 3.10 3.11"),
        ("4.98", "4.99", False, "4.99"),
        ("3.9.27", "3.9", False, "3.9"),
        ("4.8", "4.10", False, "4.9 4.10"),
    ],
)
def test_upgrade_path(current, target, workers, path):
    assert filters.ocp_upgrade_path(current, target, workers=workers) == path.split()


def test_only_3_8_lies_inside_a_later_releases_run():
    hops = [((3, 8), (3, 11)), ((3, 8), (3, 8)), ((3, 7), (3, 11))]
    assert [end_of_run(hop, target) for hop, target in hops] == [(3, 9), (3, 8), (3, 7)]


@pytest.mark.parametrize(
    ("arguments", "reference"),
    [
        ((OREG, "3.11", "node"), "reg.example.com:443/ose-node:v3.11"),
        ((OREG, "latest", ""), "reg.example.com:443/ose:latest"),
        ((" reg.example.com:443/ose ", "3.9.27"), "reg.example.com:443/ose:v3.9.27"),
        (("ose-${component}:fixed", "3.9", "pod"), "ose-pod:fixed"),
        ((PINNED, "3.9"), PINNED),
    ],
)
def test_image_ref(arguments, reference):
    assert filters.ocp_image_ref(*arguments) == reference


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [("3.5", ">=3.5.0", True), ("v3.9.0-0.34.0.0", " >= 3.7 , <3.10,", True), ("4.13.1-x86_64", "==4.12.*", False)],
)
def test_satisfies(value, spec, expected):
    assert filters.ocp_version_satisfies(value, spec) is expected


def test_without_packaging_the_install_command_is_given(monkeypatch):
    for name in ("packaging.specifiers", "pkg_resources.extern.packaging.specifiers"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(OcpError, match="needs the Python library") as caught:
        filters.ocp_version_satisfies("3.9", ">=3.7")
    assert f"{sys.executable} -m pip install packaging" in str(caught.value)


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("ocp_rpm_image_compatible", ("3.7.0", "latest"), "ocp_registry"),
        ("ocp_rpm_image_compatible", ("latest", "3.7.0"), "ocp_registry"),
        ("ocp_rpm_image_compatible", ("3.7.0", "3.7", "minor"), "minor"),
        ("ocp_rpm_image_compatible", (None, "3.7"), "None"),
        ("ocp_hop_requires_rpm_check", ("3.10", "3.9"), "later than the target"),
        ("ocp_upgrade_path", ("3.9.27", "3.9.14"), "downgrade"),
        ("ocp_upgrade_path", ("3.6", "1.5"), "downgrade"),
        ("ocp_upgrade_path", ("3.11", "3.12"), "no OpenShift 3.12"),
        *(("ocp_upgrade_path", (none, "4.1"), "no OpenShift " + none) for none in ("4.0", "1.6", "4.100")),
        ("ocp_upgrade_path", ("3.7.0-0.126.6", "3.7.0-0.126.4"), "downgrade"),
        ("ocp_upgrade_path", ("1.5", "3.12"), "no OpenShift 3.12"),
        ("ocp_version_satisfies", ("3.9", " ,"), "specifier"),
        ("ocp_upgrade_path", ("2.0", "3.6"), "no OpenShift 2.0"),
        ("ocp_upgrade_path", ("4.1", "4.999999999"), "no OpenShift"),
        ("ocp_upgrade_path", ("1.4", "3.5"), "1.5 to 3.6"),
        ("ocp_upgrade_path", ("3.11", "4.6"), "migration"),
        ("ocp_upgrade_path", ("4.22", "5.1"), "No path is known"),
        ("ocp_image_ref", ("ose/${component}", "3.9"), "component"),
        ("ocp_image_ref", ("ose-${componnet}", "3.9", "node"), "componnet"),
        ("ocp_image_ref", (OREG, "3.9", "a b"), "'a b'"),
        ("ocp_version_satisfies", ("3.9", "3.9"), "specifier"),
        ("ocp_version_satisfies", ("3.9", ""), "specifier"),
        ("ocp_version_satisfies", ("3.9", 3.9), "specifier"),
    ],
)
def test_refusals(name, arguments, words):
    with pytest.raises(OcpError, match=words):
        getattr(filters, name)(*arguments)


@pytest.mark.parametrize("rpm", ["3.5.5-1.git.0.el7", "3.5.5", "atomic-openshift-3.5.5-1.git.0.el7.x86_64"])
@pytest.mark.parametrize("shaped", [str, lambda rpm: [rpm], lambda rpm: rpm + "\n", lambda rpm: {"stdout": rpm}])
def test_an_rpm_with_three_numbers_is_one_build_in_any_shape(rpm, shaped):
    goes_with = {tag: filters.ocp_rpm_image_compatible(shaped(rpm), tag) for tag in ("v3.5", "v3.5.5", "v3.5.5.27")}
    assert goes_with == {"v3.5": True, "v3.5.5": True, "v3.5.5.27": False}
    assert filters.ocp_version_decision("3.5", rpms=shaped(rpm))["pkg_version"] == "-3.5.5"


@pytest.mark.parametrize(("asked", "version"), [("3.5.5", "3.5.5"), ("3.5.5*", "3.5.5.27"), ("3.5", "3.5.5.27")])
def test_an_rpm_with_three_numbers_is_chosen_as_yum_would(asked, version):
    assert filters.ocp_precise_version(asked, rpms=["3.5.5-1.el7", "3.5.5.27-1.el7"]) == version
