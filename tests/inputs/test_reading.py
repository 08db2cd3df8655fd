import pytest

from ocp_versions import filters
from ocp_versions.arguments import items, path_text, read_path
from ocp_versions.errors import OcpError

OC_3 = (
    "oc v3.9.27\nkubernetes v1.9.1+a0ce1bc657\nfeatures: Basic-Auth\n\nServer https://m1:8443\n"
    "openshift v3.9.14\nkubernetes v1.9.1"
)
OC_4 = (
    "Client Version: 4.12.0-202303010941.p0.g846602e\nKustomize Version: v4.5.7\nServer Version: 4.13.1\n"
    "Kubernetes Version: v1.26.3"
)


@pytest.mark.parametrize(
    ("value", "version", "tag", "package"),
    [
        ("3.7", "3.7", "v3.7", "-3.7.*"),
        (" V3.10\n", "3.10", "v3.10", "-3.10.*"),
        ("\u00a0v3.9.27\r\n", "3.9.27", "v3.9.27", "-3.9.27"),
        (3.9, "3.9", "v3.9", "-3.9.*"),
        (3.11, "3.11", "v3.11", "-3.11.*"),
        (-3.9, "3.9", "v3.9", "-3.9.*"),
        ("v3.5.5", "3.5.5", "v3.5.5", "-3.5.5.*"),
        ("3.9.27-1", "3.9.27", "v3.9.27-1", "-3.9.27"),
        ("v3.11.272-1.1600000000", "3.11.272", "v3.11.272-1.1600000000", "-3.11.272"),
        ("-3.9.27-1", "3.9.27", "v3.9.27", "-3.9.27"),
        ("-3.9.27-1*", "3.9.27", "v3.9.27", "-3.9.27"),
        ("-3.6*", "3.6", "v3.6", "-3.6.*"),
        ("3.6.*", "3.6", "v3.6", "-3.6.*"),
        ("-3.7.0-0.126.6*", "3.7.0", "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ("-3.7.0-0.126.6.*", "3.7.0", "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ("3.7.0-0.126.6.git.0.a60fe67.el7", "3.7.0", "v3.7.0-0.126.6", "-3.7.0-0.126.6*"),
        ("v3.7.2+cd74924-1", "3.7.2", "v3.7.2", "-3.7.2"),
        ("v3.6.0-alpha.1+46942ad", "3.6.0", "v3.6.0-alpha.1", "-3.6.0"),
        ("v1.3.0-alpha.1-321-gb095e3a", "1.3.0", "v1.3.0-alpha.1", "-1.3.0"),
        ("v3.1.1.6-64-g80b61da-dirty", "3.1.1.6", "v3.1.1.6", "-3.1.1.6"),
        ("origin-3.9.0-0.alpha.3.el7.git.0.78ddc10", "3.9.0", "v3.9.0-alpha.3", "-3.9.0"),
        ("origin-3.10.0-0.el7.git.0.0c4577e.x86_64", "3.10.0", "v3.10.0", "-3.10.0"),
        ("atomic-openshift-3.9.27", "3.9.27", "v3.9.27", "-3.9.27"),
        ("atomic-openshift-node-3.9.27-1.el7.x86_64.rpm", "3.9.27", "v3.9.27", "-3.9.27"),
        ("0:origin-3.6.1-1.0.008f2d5.x86_64", "3.6.1", "v3.6.1", "-3.6.1"),
        ("0:3.6.1-1", "3.6.1", "v3.6.1", "-3.6.1"),
        ("atomic-openshift.x86_64 0:3.9.27-1.el7", "3.9.27", "v3.9.27", "-3.9.27"),
        ("atomic-openshift.x86_64   3.9.27-1.el7   @rhel-7-ose", "3.9.27", "v3.9.27", "-3.9.27"),
        ("[::1]:5000/ose:v3.8.36-2@sha256:" + "a" * 64, "3.8.36", "v3.8.36-2", "-3.8.36"),
        ("3.9.27-1.x86_64", "3.9.27", "v3.9.27", "-3.9.27"),
        ("3.9.27-1*", "3.9.27", "v3.9.27", "-3.9.27"),
        ("3.7.0-0.114.0.1.el7", "3.7.0", "v3.7.0-0.114.0.1", "-3.7.0-0.114.0.1*"),
        ("release-3.9.27-1", "3.9.27", "v3.9.27-1", "-3.9.27"),
        ("stable-v4.5", "4.5", "4.5", "-4.5.*"),
        ("oc\tv3.9.27", "3.9.27", "v3.9.27", "-3.9.27"),
        ("Server Version: v4.5.1", "4.5.1", "v4.5.1", "-4.5.*"),
        (' {"openshiftVersion": "4.5.1"}', "4.5.1", "4.5.1", "-4.5.*"),
        ("3.9.27".ljust(1024), "3.9.27", "v3.9.27", "-3.9.27"),
        ("origin:v3.6.1", "3.6.1", "v3.6.1", "-3.6.1"),
        ("eus-4.14", "4.14", "4.14", "-4.14.*"),
        ("v4.5", "4.5", "v4.5", "-4.5.*"),
        ("quay.io/ocp-release:4.21.16-multi", "4.21.16", "4.21.16-multi", "-4.21.*"),
        ("prerelease-4.1", "4.1", "4.1", "-4.1.*"),
        ("candidate-5.0", "5.0", "5.0", "-5.0.*"),
        ("4.2.9+amd64", "4.2.9", "4.2.9", "-4.2.*"),
        ("openshift-hyperkube-4.15.0-202404151834.p0.g2e995a9.el8.x86_64", "4.15.0", "4.15.0", "-4.15.*"),
        ("openshift-ansible-3.9.40-1.el7.noarch", "3.9.40", "v3.9.40", "-3.9.40"),
        ("4.16.0-ec.1-x86_64", "4.16.0", "4.16.0-ec.1-x86_64", "-4.16.*"),
        ("4.15.0-0.okd-2024-03-10-010116", "4.15.0", "4.15.0-0.okd-2024-03-10-010116", "-4.15.*"),
        ("4.15.0-0.nightly-arm64-2024-01-01-0101", "4.15.0", "4.15.0-0.nightly-arm64-2024-01-01-0101", "-4.15.*"),
        (OC_3, "3.9.14", "v3.9.14", "-3.9.14"),
        (OC_3.replace("\n", "\r\n"), "3.9.14", "v3.9.14", "-3.9.14"),
        ("v3.7.0-0.114.0.0", "3.7.0", "v3.7.0-0.114.0.0", "-3.7.0-0.114.0*"),
        (OC_3.splitlines(), "3.9.14", "v3.9.14", "-3.9.14"),
        ("oc v3.9.27\nkubernetes v1.9.1", "3.9.27", "v3.9.27", "-3.9.27"),
        ({"rc": 0, "stdout": OC_4}, "4.13.1", "4.13.1", "-4.13.*"),
    ],
)
def test_spellings(value, version, tag, package):
    assert filters.ocp_version(value) == version
    assert filters.ocp_image_tag(value) == tag
    assert filters.ocp_pkg_version(value) == package


@pytest.mark.parametrize(
    "tag",
    [
        "4.4.0-0.okd-2020-05-23-055148-beta5",
        "4.5.0-0.okd-2020-07-14-153706-ga",
        "4.12.0-0.okd-scos-2022-12-02-083740",
        "4.20.0-okd-scos.ec.14",
        "4.18.0-okd-scos.9-x86_64",
        "4.5.0-0.hotfix-2020-08-24-185832",
        "4.19.0-0.konflux-nightly-2025-02-14-215306",
        "4.10.5-assembly.art3171-x86_64",
        "v4.15.0-202404151834.p0.g2e995a9.assembly.stream.el8",
        "v4.6.0-202010061132.p0",
    ],
)
def test_a_tag_from_4_up_stays_as_given(tag):
    assert filters.ocp_version(tag) == tag.lstrip("v").partition("-")[0]
    assert filters.ocp_image_tag(tag) == filters.ocp_version_decision(None, images=[tag])["image_tag"] == tag


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (3.10, "Quote"),
        (-3.10, "Quote"),
        (4.20, "Quote"),
        (4, "4 is not a version"),
        (True, "True is not a version"),
        (float("nan"), "'nan'"),
        (None, "is None"),
        ("", "is ''"),
        ("3", "'3'"),
        ("0.0", "'0.0'"),
        ("3.09", "'3.09'"),
        ("stable-scos-4", "spans all of OpenShift 4"),
        ("4.18.0-okd-scos.9-x86_64-etcd", "not an OpenShift version"),
        ("3,9", "'3,9'"),
        ("3.9.x", "'3.9.x'"),
        ("\uff13.\uff19", "not an OpenShift version"),
        ("v3.9.27-source", "'v3.9.27-source'"),
        ("v3.9-" + "0" * 200, "not an OpenShift version"),
        ("docker-1.13.1-53.el7.x86_64", "docker-1.13.1"),
        ("10.1.2.3:5000/ose", "10.1.2.3:5000/ose"),
        ("3.9\n3.10", "not an OpenShift version"),
        ("latest", "ocp_registry"),
        ("openshift3/ose:latest", "ocp_registry"),
        ("kubernetes v1.9.1\netcd 3.2.16", "not an OpenShift version"),
        ("Client Version: v1.28.2\nServer Version: v1.26.3", "Kubernetes"),
        ("oc v3.9.27\nopenshift unknown", "'unknown'"),
        ("openshift v3.9.27\nopenshift v3.9.14", "several"),
        (["3.9.14", "3.9.27"], "one version"),
        ([], "one version"),
        ({"skipped": True}, "the result of a skipped task"),
        ({"failed": True}, "failed ('no message')"),
        ({"unreachable": True, "stdout": "3.9.27"}, "failed ('3.9.27')"),
        ({"rc": 2, "stdout": ""}, "failed with rc 2"),
        ("stable-banana", "'stable-banana'"),
        ({"colour": "3.9"}, "colour"),
        ('{"colour": "3.9"}', "not an OpenShift version"),
        ({"rc": 1, "failed": False, "stdout": "oc v3.9.27", "stderr": "refused"}, "refused"),
        ("3" * 10**6, "longer than"),
        ("3 " * 10**5, "longer than 1024"),
        ("3 " * 10**7, "longer than 4000000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(value, words):
    with pytest.raises(OcpError) as caught:
        filters.ocp_version(value)
    assert words in str(caught.value)
    assert len(str(caught.value)) < 600


@pytest.mark.parametrize("value", ["1.5.1", "3.5.5.27", "3.6.1", "3.6.173.0.117", "v3.7.0-0.104.0", "4.15.3"])
def test_precise(value):
    assert filters.ocp_is_precise(value) is True


@pytest.mark.parametrize(
    "value", ["3.9", "3.0.2", "3.5.5", "3.6.173.0", "LATEST", "stable-4", "4-stable", "", None, {"skipped": True}]
)
def test_floating(value):
    assert filters.ocp_is_precise(value) is False


@pytest.mark.parametrize("value", ["https://me:hunter2@host/ose:v3.9", {"password": "hunter2"}, "{{ hunter1 }}"])
def test_an_error_holds_no_secret_and_no_template(value):
    with pytest.raises(OcpError) as caught:
        filters.ocp_version(value)
    assert "hunter2" not in str(caught.value)
    assert "{{" not in str(caught.value)


def package(name, version):
    return {"name": name, "version": version, "release": "1.el7", "arch": "x86_64", "epoch": None}


LISTED = [package("origin", "3.9.3"), package("origin", "3.9.27"), package("docker", "1.13.1")]
FACTS = {"origin": LISTED[:2], "origin-excluder": [package("origin-excluder", "3.10.0")], "docker": LISTED[2:]}
FOUND = {"package_found": True, "versions": {"available_versions": ["3.9.3", "3.9.27"]}}
YUM_LIST = """Loaded plugins: product-id
origin                         | 2.9 kB  00:00
Available Packages
atomic-openshift.x86_64        3.9.27-1.git.0.964617d.el7     ose
atomic-openshift.x86_64
                               3.9.3-1.el7                    ose
atomic-openshift-docker-excluder.noarch
                               3.9.40-1.el7                   ose
python3.x86_64                 3.9.18-1.el9                   base
"""


@pytest.mark.parametrize(
    "source",
    [
        ["v3.9.27", "v3.9", "latest", None, 3.9, "v3.9.3-2", "3.9.3", "sha256-ab.sig"],
        "3.9.27\r\n\r\n3.9.3\r\n",
        "3.9.27, 3.9.3",
        "['3.9.27', '3.9.3']",
        "origin 3.9.27\norigin 3.9.3",
        {"rc": 0, "stdout": YUM_LIST},
        "atomic-openshift 3.9.27\natomic-openshift 3.9.3\natomic-openshift-node 3.9.40",
        "origin-3.9.3-1, origin-3.9.27-1, origin-node-3.9.40-1",
        ["origin-node-3.9.3-1", "tuned-profiles-origin-node-3.9.27-1", "atomic-openshift-utils-3.9.40-1"],
        ["3.9.3", "origin-3.9.27-1", "python-openshift-0.8.8-1", "openshift-install.x86_64 4.1.0-1"],
        LISTED,
        {"changed": False, "results": LISTED},
        FACTS,
        {"packages": FACTS, "hostname": "m1"},
        {"changed": False, "ansible_facts": {"packages": FACTS}},
        *({key: FOUND} for key in ("results", "module_results", "ansible_module_results")),
    ],
)
def test_sources(source):
    assert filters.ocp_available_versions(source) == ["3.9.3", "3.9.27"]


@pytest.mark.parametrize(
    "source",
    [
        *([], "", 3.9, [None] * 250000, "v3.9", "latest", "openshift-ansible-3.9.40-1.el7.noarch"),
        {"rc": 0, "stdout": ""},
        {"results": {"package_found": False}},
        {"changed": False, "results": []},
        package("release", "3.9.27"),
    ],
)
@pytest.mark.slow
def test_sources_that_offer_nothing(source):
    assert filters.ocp_available_versions(source) == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ({"rc": 1, "stdout": "3.9.27", "stderr": "no more mirrors"}, "no more mirrors"),
        ({"failed": True, "msg": {"returncode": 1, "stderr": "no more mirrors"}}, "no more mirrors"),
        ({"results": {"package_found": False, "returncode": 1, "stderr": "no more mirrors"}}, "no more mirrors"),
        ({"skipped": True}, "list the versions was skipped"),
        ({"results": [{"stdout": "3.9.27"}, {"changed": False}]}, "lists no versions"),
        ({"results": [{"stdout": "3.9.27"}, {"rc": 1, "stderr": "no more mirrors"}]}, "no more mirrors"),
        ([{"colour": "red"}], "colour"),
        ([["3.9.27"]], "lists no versions"),
        ([True], "lists no versions"),
        ({}, "lists no versions"),
        ({"changed": False, "rc": 0, "results": ["origin-3.9.0 is already installed"]}, "lists no versions"),
        ({"ansible_facts": {"hostname": "m1"}}, "lists no versions"),
        ('{"versions": "3.9.27"', "not an OpenShift version"),
        ("3.9.27, 3.9.x", "3.9.x"),
        (["3.9.27"] * 250001, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unusable_sources(source, words):
    with pytest.raises(OcpError, match=words):
        filters.ocp_available_versions(source)


@pytest.mark.parametrize(
    ("text", "words"),
    [("[::1]", ["[::1]"]), ("[fe80::A]", ["[fe80::A]"]), ("[a:1]", ["a:1"]), ("[a:1, b:2]", ["a:1", "b:2"])],
)
def test_an_ipv6_host_is_not_taken_for_a_list(text, words):
    assert items("list", text) == words


def test_a_path_that_is_not_utf_8_comes_back_as_it_was():
    assert path_text(read_path("/caf\udce9")) == "/caf\udce9"


def test_within_goes_number_by_number():
    assert filters.ocp_available_versions(["3.1.1.6", "3.10.4"], "v3.1") == ["3.1.1.6"]
