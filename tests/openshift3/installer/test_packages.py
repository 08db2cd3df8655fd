import pytest

from ..preflight.plans import Result, probed

PARTS = ("", "-node", "-master", "-clients", "-sdn-ovs", "-hyperkube", "-excluder", "-docker-excluder")
NAMES = [*("atomic-openshift" + part for part in PARTS), "tuned-profiles-atomic-openshift-node"]
PINNED = {"openshift_pkg_version": "-3.7.44"}
ENTERPRISE = {
    "deployment_type": "openshift-enterprise",
    "ocp_skip_images": "*",
    "oreg_auth_user": "me",
    "oreg_auth_password": "pw",
}


USUAL_SYSTEM = ("available docker 1.13.1-63.el7", "available etcd 3.2.22-1.el7", "available openvswitch 2.9.0-1.el7")


def offering(*versions, without=None, system=USUAL_SYSTEM):
    rpms = (f"available {name} {full}-1.el7" for name in NAMES if name != without for full in versions)
    return probed(*rpms, *system)


@pytest.mark.parametrize(
    ("version", "host", "needs"),
    [
        ("3.5.5.27", {"m1": {}}, "- node master clients sdn-ovs excluder docker-excluder tuned"),
        ("3.6.1", {"n1": {"openshift_use_openshift_sdn": False}}, "- node clients excluder docker-excluder tuned"),
        ("3.7.44", {"m1": {"openshift_enable_docker_excluder": False}}, "- node master clients sdn-ovs excluder"),
        ("3.9.27", {"m1": {}}, "- node master clients sdn-ovs excluder docker-excluder"),
        ("3.9.27", {"m1": {"containerized": True}}, "excluder docker-excluder"),
        ("3.10.45", {"m1": {"containerized": True}}, "- node clients hyperkube excluder docker-excluder"),
        ("3.11.88", {"m1": {}}, "- node clients hyperkube excluder docker-excluder"),
        ("3.11.88", {"m1": {"openshift_is_atomic": True}}, ""),
    ],
)
@pytest.mark.slow
def test_each_package_that_a_host_needs_is_named_when_it_is_missing(version, host, needs):
    ((name, own),) = host.items()
    pins = {"openshift_image_tag": "v" + version, "openshift_pkg_version": "-" + version}
    results = {
        lacking: Result({name: {**own, **offering(version, without=lacking)}}, **pins, **ENTERPRISE)
        for lacking in NAMES
    }
    blocked = {lacking for lacking, result in results.items() if not result.ok}
    spelled = {"-": NAMES[0], "tuned": NAMES[-1]}
    assert blocked == {spelled.get(part, "atomic-openshift-" + part) for part in needs.split()}
    assert all(f"cannot install {lacking}-{version}" in results[lacking].reasons for lacking in blocked)


@pytest.mark.parametrize(
    ("pin", "gets"),
    [
        ("-3.11*", "3.11.100"),
        ("-3.11.1*", "3.11.100"),
        ("-3.11.16-1.el7", "3.11.16"),
        ("-3.11.16-1", None),
        ("-3.11", None),
    ],
)
def test_a_pin_is_matched_as_yum_matches_it(pin, gets):
    result = Result({"m1": offering("3.11.16", "3.11.100", "3.11.88")}, openshift_pkg_version=pin, **ENTERPRISE)
    assert result.versions == {"m1": [gets]}


def test_given_facts_match_any_rpm_release():
    assert Result({"m1": {}}, openshift_pkg_version="-3.9.27-1.git.0.el7").versions == {"m1": ["3.9.27"]}


@pytest.mark.parametrize(
    ("rpms", "variables", "words"),
    [
        ("3.7.44 3.9.27", PINNED, "atomic-openshift is available at 3.9.27, which is higher than 3.7"),
        ("3.7.23 3.7.44", {"openshift_release": "3.7.23", "openshift_pkg_version": "-3.7.23"}, "higher than 3.7.23"),
        ("3.6.1 3.7.44", {}, "in several releases (3.6, 3.7)"),
        ("3.6.1 3.7.44", {"openshift_release": None, "openshift_pkg_version": "-3.7.44"}, "in several releases"),
        ("3.6.1 3.7.44", {"deployment_type": "origin"}, None),
        ("3.7.23 3.7.44", {"openshift_pkg_version": "-3.7.23"}, None),
        ("3.7.44 3.9.27", {**PINNED, "openshift_disable_check": "disk_availability, package_version"}, None),
        ("3.7.44 3.9.27", {**PINNED, "openshift_disable_check": "*"}, None),
        ("3.7.44 3.9.27", {"containerized": True, "openshift_image_tag": "v3.7.44"}, None),
        ("3.5.5.27 3.7.44", {"openshift_release": "3.5", "openshift_pkg_version": "-3.5.5.27"}, None),
        ("3.6.1 3.7.44", {"ocp_installed_version": "3.6.1", "ocp_upgrade_to": "3.7"}, None),
    ],
)
def test_the_package_version_check(rpms, variables, words):
    usual = {**ENTERPRISE, "openshift_release": "3.7", "openshift_disable_check": None, "ocp_available_rpms": rpms}
    result = Result({"m1": {}}, **{**usual, **variables})
    assert words in result.reasons if words else result.ok


def test_the_check_wants_the_master_package_even_where_nothing_installs_it():
    host = offering("3.11.88", without="atomic-openshift-master")
    result = Result({"m1": host}, openshift_release="3.11", openshift_disable_check="", **ENTERPRISE)
    assert "atomic-openshift-master is not available at 3.11" in result.reasons


@pytest.mark.parametrize(("release", "package"), [("3.9", "origin39"), ("1.5", "origin15"), ("3.10", "origin310")])
def test_a_fresh_origin_host_is_told_of_the_installers_own_repository(release, package):
    reasons = Result({"m1": offering()}, deployment_type="origin", openshift_release=release).reasons
    assert f"yum install centos-release-openshift-{package}`" in reasons
    assert "Add the RPM" not in reasons
