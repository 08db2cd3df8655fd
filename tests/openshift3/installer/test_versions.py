"""The model of the openshift_version role, in the corners that the lab's worlds do not reach."""

from contextlib import nullcontext

import pytest

from ocp_versions.errors import OcpError
from ocp_versions.inputs.inventory import deployment_type
from ocp_versions.inputs.offers import offered
from ocp_versions.inputs.version_input import read, read_optional
from ocp_versions.openshift3.installer import packages, spellings
from ocp_versions.openshift3.installer.builds import Build
from ocp_versions.openshift3.installer.pulls import Tags, cluster_pulls, host_pulls, version_image
from ocp_versions.openshift3.installer.run import INSTALL, SCALE_UP, UPGRADE, Host, Run
from ocp_versions.openshift3.installer.version_role import RoleFacts, check_host, deciders_facts, other_hosts_facts

BEHIND = {"latest": "v3.7.44", "v3.7": "v3.7.23-2", "v3.5": "v3.5.5.27"}
CRIO = {"crio_switch": "crio"}
ADOPTED_3_7 = {"adopted": True, "compares_containerized": True, **CRIO}
ADOPTED_3_9 = {"adopted": True, "compares_rpm_hosts": True, "queries_version": True}


def host_with(rpms="3.7.23, 3.7.44", containerized=False, enterprise=True, installed=None, **variables):
    variables = {"openshift_" + name: value for name, value in variables.items()} | variables
    offers = dict.fromkeys(packages.NAMES, offered(rpms, rpm=True))
    return Host(
        variables.get,
        True,
        False,
        containerized,
        False,
        enterprise,
        ("-excluder",),
        read_optional("", installed),
        offers,
    )


def run_of(release=(3, 7), kind=INSTALL, **traits):
    return Run(kind, Build(release, **traits), release, release)


def settle(run, host, is_first=True):
    typed = spellings.accepted(spellings.read_pins(host.variable), run, host)
    facts = deciders_facts(run, host, typed, lambda tag: read(BEHIND[tag]))
    check_host(run, host, typed, facts, is_first)
    return facts


def boxed(**settings):
    return host_with(containerized=True, **settings)


@pytest.mark.parametrize(
    ("run", "host", "expected"),
    [
        (run_of(), boxed(), ("3.7.44", "v3.7.44", "tag latest", "latest points to 3.7.44.")),
        (run_of(default_tag="v3.7"), boxed(), ("3.7.23", "v3.7.23", "tag v3.7", "v3.7 points to 3.7.23.")),
        (run_of(default_tag="v3.7"), boxed(enterprise=None), ("3.7.44", "v3.7.44", "tag latest")),
        (run_of(adopted=True), boxed(release="3.7"), ("3.7.23", "v3.7.23", "tag v3.7")),
        (run_of(adopted=True), boxed(installed="3.7", image_tag="v3.7.9"), ("3.7.9", "v3.7.9", "openshift_image_tag")),
        (run_of(adopted=True), host_with(image_tag="v3.7.23"), ("3.7.44", "v3.7.23", "newest RPM")),
        (run_of(adopted=True), host_with(pkg_version="-3.7*"), ("3.7.44", "v3.7.44", "newest RPM")),
        (run_of(adopted=True), host_with(pkg_version="-3.7.2*"), ("3.7.23", "v3.7.23", "newest RPM")),
        (run_of(adopted=True), host_with("3.7.44", version="3.7"), ("3.7.44", "v3.7.44", "newest RPM")),
        (run_of(adopted=True), host_with("3.5.5.27", installed="3.5.5"), ("3.5.5", "v3.5.5", "installed")),
        (run_of(adopted=True), boxed(installed="3.7", image_tag="v3.6.1"), ("3.7.23", "v3.6.1", "tag v3.7")),
        (run_of(adopted=True), boxed(installed="3.7.0", image_tag="latest"), ("3.7.0", "latest", "installed")),
        (run_of(kind=UPGRADE, **ADOPTED_3_7), boxed(installed="3.7", crio=True), ("3.7", "v3.7", "openshift_release")),
        (run_of(adopted=True), boxed(image_tag="latest"), ("3.7.44", "latest", "tag latest")),
        (run_of(adopted=True), boxed(rpms="3.7.23", image_tag="latest"), ("latest", "latest", "openshift_image_tag")),
        (run_of(adopted=True, **CRIO), boxed(release="3.7", crio=True), ("3.7", "v3.7", "openshift_release")),
        (run_of(), boxed(image_tag="v3.7.23-2"), ("3.7.23", "v3.7.23-2", "openshift_image_tag")),
        (run_of(), boxed(image_tag="latest"), ("latest", "latest", "openshift_image_tag")),
        (
            run_of(**CRIO),
            boxed(release="3.7", crio=True),
            ("3.7", "v3.7", "openshift_release", "openshift_release gives 3.7."),
        ),
        (run_of(**CRIO), boxed(release="3.7"), ("3.7.23", "v3.7.23", "tag v3.7")),
        (run_of(), host_with(installed="3.7.23"), ("3.7.23", "v3.7.23", "installed", "The first master runs 3.7.23.")),
        (run_of(), host_with(pkg_version="-3.7*"), ("3.7*", "v3.7*", "openshift_pkg_version")),
        (run_of(strips_wildcard=True), host_with(pkg_version="-3.7*"), ("3.7", "v3.7", "openshift_pkg_version")),
        (run_of((3, 9)), host_with("3.9.14, 3.9.27", release="3.9.14"), ("3.9.14", "v3.9.14", "newest RPM")),
        (
            run_of((3, 10)),
            host_with(installed="3.10.14"),
            ("3.10.14", "v3.10.14", "installed", "The first master runs 3.10.14."),
        ),
        (run_of((3, 10)), host_with(), ("3.10", "v3.10", "openshift_release", "openshift_release gives 3.10.")),
        (
            run_of(kind=SCALE_UP, new_hosts_decide=True),
            host_with(),
            ("3.7.44", "v3.7.44", "newest RPM", "3.7.44 is the host's own newest RPM."),
        ),
    ],
)
def test_what_the_role_settles_on(run, host, expected):
    facts = settle(run, host)
    assert (facts.version, facts.tag, facts.decided_by, facts.reason)[: len(expected)] == expected


@pytest.mark.parametrize(
    ("run", "host", "words"),
    [
        (run_of(**CRIO), boxed(crio="yes"), "With crio the installer cannot ask Docker"),
        (run_of(), boxed(enterprise=False), "will not guess"),
        (run_of(), host_with(pkg_version="3.7.23"), "would read the version '.7.23'"),
        (run_of(compares_containerized=True), boxed(release="3.7"), "compares that as a string"),
        (run_of(misreads_origin=True), boxed(enterprise=False, release="3.7"), "misreads the version of Origin's v3.7"),
        (run_of(adopted=True), host_with("3.6.1", release="3.7"), "But openshift_release is 3.7"),
        (run_of(**ADOPTED_3_7), boxed(release="3.7"), "compares that with the newest RPM on <this host>, 3.7.44"),
        (run_of(**ADOPTED_3_7), boxed(rpms="3.7.44", crio=True), "cannot ask Docker"),
        (run_of(**ADOPTED_3_7), boxed(rpms="3.7.9", release="3.7", crio=True), "The registry says that it is 3.7.23"),
        (run_of(**ADOPTED_3_7), boxed(installed="3.6.1"), "compares that with the newest RPM"),
        (run_of(**ADOPTED_3_7), boxed(rpms=[], image_tag="v3.7.23"), "cannot install atomic-openshift: "),
        (run_of((3, 9), **ADOPTED_3_9), host_with("3.9.27", installed="3.9.14"), r"install atomic-openshift-3.9.14\*"),
    ],
)
def test_where_it_stops(run, host, words):
    with pytest.raises(OcpError, match=words):
        settle(run, host)


@pytest.mark.parametrize(
    ("traits", "pins", "is_first"),
    [
        ({}, {"pkg_version": "-3.7.23"}, True),
        ({}, {"image_tag": "v3.7.23"}, True),
        ({"compares_first_master_only": True}, {}, False),
    ],
)
def test_whom_the_string_comparison_spares_up_to_3_7(traits, pins, is_first):
    run = run_of(compares_containerized=True, **traits)
    assert settle(run, boxed(release="3.7", **pins), is_first).version == "3.7.23"


@pytest.mark.parametrize(
    ("release", "variables", "name"),
    [
        ((3, 11), {}, "registry.redhat.io/openshift3/ose-node"),
        ((3, 10), {}, "registry.access.redhat.com/openshift3/ose-node"),
        ((3, 11), {"osn_image": "a.example.com/own", "oreg_url": "b/${component}"}, "a.example.com/own"),
    ],
)
def test_the_image_that_gives_the_version_from_3_10(release, variables, name):
    assert version_image(run_of(release), host_with(**variables)).name == name


@pytest.mark.parametrize(
    ("oreg_url", "host"),
    [("a.example.com/b/c/openshift3", "a.example.com/b/c"), ("mirror/openshift3", "registry.redhat.io")],
)
def test_etcd_moves_to_all_of_oreg_url_before_its_last_two_parts(oreg_url, host):
    master = host_with(oreg_url=oreg_url + "/ose-${component}:${version}")._replace(etcd=True)
    pulls = host_pulls(run_of((3, 11)), master, Tags("v3.11", "v3.11.88"))
    assert host + "/rhel7/etcd" in [pull.image.name for pull in pulls]


@pytest.mark.parametrize(
    ("run", "typed", "taken"),
    [
        (run_of((3, 5)), "3.5.5.27", "-3.5.5.27"),
        (run_of((3, 5), UPGRADE), "3.5.5.27", None),
        (run_of((3, 5)), "", None),
        (run_of((3, 6)), "", ""),
        (run_of((3, 6), UPGRADE), "", None),
        (run_of((3, 10)), "", None),
    ],
)
def test_a_package_pin_with_no_dash(run, typed, taken):
    host = host_with(pkg_version=typed)
    with pytest.raises(OcpError, match="cannot use") if taken is None else nullcontext():
        assert spellings.accepted(spellings.read_pins(host.variable), run, host).package == taken


@pytest.mark.parametrize(("origin", "enterprise"), [("v3", "none"), ("none", "v3")])
def test_with_no_deployment_type_either_ones_tag_passes(origin, enterprise):
    host = boxed(enterprise=None, image_tag="v3.7.23")
    assert settle(run_of(origin_tags=origin, enterprise_tags=enterprise), host).tag == "v3.7.23"


@pytest.mark.parametrize(("own", "tag"), [(None, "v3.7.23"), ("v3.7.44", "v3.7.44")])
def test_the_other_hosts_tag_up_to_3_7(own, tag):
    facts = RoleFacts("3.7.23", "v3.7", "-3.7.23", "", "")
    typed = spellings.InventoryPins(None, None, own, None, None)
    assert other_hosts_facts(run_of(), typed, facts).tag == tag


@pytest.mark.parametrize(
    ("run", "host"),
    [
        (run_of(**ADOPTED_3_7), boxed(installed="3.7.23")),
        (run_of(**ADOPTED_3_7), boxed(release="3.7", enable_excluders=False)),
        (run_of(kind=UPGRADE, **ADOPTED_3_7), boxed()),
        (run_of((3, 9), adopted=True, compares_rpm_hosts=True), host_with("3.9.14, 3.9.27", pkg_version="-3.9.14")),
        (run_of((3, 9), adopted=True, compares_rpm_hosts=True), host_with("3.9.27", installed="3.9.14")),
    ],
)
def test_whom_only_the_adopted_comparison_passes(run, host):
    assert settle(run, host, is_first=False).version in ("3.7.23", "3.9.14")
    with pytest.raises(OcpError, match="compares that as a string"):
        settle(run._replace(build=run.build._replace(adopted=False)), host, is_first=False)


def test_the_first_master_of_3_9_meets_no_check_of_the_release():
    host = host_with("3.9.14, 3.9.60", installed="3.9.60", release="3.9.14")
    assert settle(run_of((3, 9), **ADOPTED_3_9), host).version == "3.9.60"
    with pytest.raises(OcpError, match=r"But openshift_release is 3\.9\.14"):
        settle(run_of((3, 9), **ADOPTED_3_9), host, is_first=False)


def test_yum_takes_the_newest_build_and_a_tag_for_a_pin():
    host = host_with("3.7.0-0.9.0, 3.7.0-1, 3.7.0-0.10.0")
    assert packages.install_packages(run_of(), host, "v3.7.0-3", "").rpm_release == "1"


@pytest.mark.parametrize(
    ("enterprise", "variables", "is_a_guess"),
    [
        (False, {}, True),
        (True, {}, False),
        (False, {"oreg_url": "a.example.com/b/origin-${component}:${version}"}, False),
        (False, {"osn_image": "a.example.com/b/origin-node:${version}"}, False),
    ],
)
def test_origins_default_registry_is_a_guess_without_the_tree(enterprise, variables, is_a_guess):
    pulls = host_pulls(run_of((3, 11)), host_with(enterprise=enterprise, **variables), Tags("v3.11", "v1"))
    assert {(image.tag, guess) for image, guess in pulls if image.name.endswith("-node")} == {("v3.11", is_a_guess)}


@pytest.mark.parametrize(("has_own", "name"), [(True, "cockpit/kubernetes"), (False, "openshift3/registry-console")])
def test_origins_registry_console_depends_on_the_build(has_own, name):
    run, host = run_of((3, 11), origin_has_own_console=has_own), host_with(enterprise=False)
    pulls = cluster_pulls(run, host, Tags("v3.11", "v3.11.0"))
    consoles = [pull for pull in pulls if pull.image.name.endswith(("/kubernetes", "/registry-console"))]
    assert [(image.name.partition("/")[2], guess) for image, guess in consoles] == [(name, True)]


@pytest.mark.parametrize(
    ("run", "release", "is_fine"),
    [
        (run_of((3, 5)), "v3.5.5.27.1", True),
        (run_of((3, 7)), "3.7.0.1", True),
        (run_of((3, 7)), "3.7.0.1.2", False),
        (run_of((3, 9), checks_formats=True), "3.9.0.1", False),
        (run_of((3, 10), UPGRADE, checks_formats=True), "3.10.0.1", True),
    ],
)
def test_how_many_numbers_a_release_may_have(run, release, is_fine):
    host = host_with(release=release)
    with nullcontext() if is_fine else pytest.raises(OcpError, match="cannot use openshift_release"):
        assert spellings.accepted(spellings.read_pins(host.variable), run, host).release


@pytest.mark.parametrize("name", ["release", "image_tag"])
@pytest.mark.parametrize("number", [3.5, 1.5])
def test_3_5_takes_text_but_no_number(name, number):
    text, unquoted = host_with(**{name: str(number)}), host_with(**{name: number})
    assert spellings.accepted(spellings.read_pins(text.variable), run_of((3, 5)), text)
    with pytest.raises(OcpError, match=f"Write openshift_{name}=v{number}"):
        spellings.accepted(spellings.read_pins(unquoted.variable), run_of((3, 5)), unquoted)


def test_only_red_hats_registry_needs_a_login():
    run = run_of((3, 11), needs_login=True)
    spellings.check_other_variables(run, host_with(enterprise=False))
    with pytest.raises(OcpError, match="needs a login"):
        spellings.check_other_variables(run, host_with())


def test_a_late_3_7_upgrade_leaves_an_unpinned_rpm_floating():
    run = run_of(kind=UPGRADE, floats_upgrades=True, adopted=True)
    assert [settle(run, host).package for host in (host_with(), host_with(pkg_version="-3.7.23"))] == ["", "-3.7.23"]


def test_the_newer_name_of_the_deployment_type_wins():
    assert deployment_type({"openshift_deployment_type": "origin", "deployment_type": "enterprise"}.get) == "origin"


@pytest.mark.parametrize(
    ("traits", "enterprise", "refused"),
    [({}, True, r"v3\.6\*"), ({"strips_wildcard": True}, False, r"v3\.6 "), ({"strips_wildcard": True}, True, None)],
)
def test_3_6_checks_the_tag_that_it_made(traits, enterprise, refused):
    patterns = {"origin_tags": r"v\d+\.\d+\.\d+$", "enterprise_tags": r"v[\d.]+$"}
    host = host_with("3.6.1", enterprise=enterprise, pkg_version="-3.6*")
    with pytest.raises(OcpError, match="would derive the tag " + refused) if refused else nullcontext():
        assert settle(run_of((3, 6), **traits, **patterns), host).tag == "v3.6"
    assert settle(run_of((3, 6), adopted=True, **traits, **patterns), host).tag == "v3.6.1"
