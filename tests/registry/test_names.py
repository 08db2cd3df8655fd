"""Names, options, and which registry gets which login. No request is made."""

import pytest

from ocp_versions.errors import OcpError
from ocp_versions.registry.options import read_settings
from ocp_versions.registry.references import parse_image
from ocp_versions.registry.routes import InventoryRegistries, find_routes

from ..support.client import LOGIN

ENTERPRISE = {"openshift_deployment_type": "openshift-enterprise"}
OREG = {"oreg_auth_user": "me", "oreg_auth_password": "pw"}


def routes(term, variables, **options):
    return find_routes(parse_image(term), read_settings(options), InventoryRegistries(variables.get))


@pytest.mark.parametrize(
    ("term", "variables", "expected"),
    [
        ("busybox", {}, "docker.io/library/busybox:latest"),
        ("index.docker.io/busybox:1", {}, "docker.io/library/busybox:1"),
        ("name.with.dots:5000", {}, "docker.io/library/name.with.dots:5000"),
        ("localhost/ose", {}, "localhost/ose:latest"),
        (" docker://Reg.Example.com:5000/a/b:V3\n", {}, "reg.example.com:5000/a/b:V3"),
        ("[::1]:5000/ose:v3", {}, "[::1]:5000/ose:v3"),
        ("http://mirror/ose:v3", {}, "mirror/ose:v3"),
        ("o/ose:1", ENTERPRISE, "registry.access.redhat.com/o/ose:1"),
        ("o/ose:1", {"deployment_type": "enterprise", "openshift_docker_ent_reg": "e.io"}, "e.io/o/ose:1"),
        (
            "o/ose:1",
            {"openshift_docker_additional_registries": "a.io, b.io/ns"},
            "a.io/o/ose:1 b.io/ns/o/ose:1 docker.io/o/ose:1",
        ),
        (
            "o/ose:1",
            {**ENTERPRISE, "openshift_docker_additional_registries": ["a.io"], "openshift_docker_ent_reg": ""},
            "a.io/o/ose:1",
        ),
        (
            "o/ose:1",
            {"openshift_docker_additional_registries": "a.io,b.io", "openshift_docker_blocked_registries": "all,b.io"},
            "a.io/o/ose:1",
        ),
    ],
)
def test_where_a_name_leads(term, variables, expected):
    assert [str(route.image) for route in routes(term, variables)] == expected.split()


@pytest.mark.parametrize(
    "term",
    [
        *("", "a.io/../b", "a.io/b c", "a.io/b\nHost: x", "a.io/b:1?x", "a.io/B", "a.io//b", "a.io/b:", "a.io:99999/b"),
        *(
            "a..io/b",
            "ftp://a/b",
            "a.io/b@sha256:12",
            "me:hunter2@a.io/b",
            "https://me:hunter2@a.io/b",
            "b" * 256,
            None,
            3.9,
        ),
    ],
)
def test_bad_names(term):
    with pytest.raises(OcpError, match=r"is not (an image reference|a registry)") as caught:
        parse_image(term)
    assert "hunter2" not in str(caught.value)


def test_every_registry_blocked():
    with pytest.raises(OcpError, match="search_registries"):
        routes("o/ose", {"openshift_docker_blocked_registries": "all"})


@pytest.mark.parametrize(
    ("term", "oreg_url", "gets_it"),
    [
        ("a.io:5000/ose", "a.io:5000/ose-${component}:${version}", True),
        ("a.io/ose", "a.io:5000/ose-${component}:${version}", False),
        ("registry.redhat.io/ose", None, True),
        ("registry.redhat.io/ose", "openshift3/ose-${component}:${version}", False),
        ("a.io/ose", None, False),
    ],
)
def test_oreg_login_goes_to_its_own_host(term, oreg_url, gets_it):
    (route,) = routes(term, {**OREG, "oreg_url": oreg_url})
    assert bool(route.access.login) is gets_it


def test_a_login_does_not_follow_a_404_to_a_default_registry():
    own, hub = routes("o/ose", {"openshift_docker_additional_registries": "a.io"}, **LOGIN)
    assert (own.access.login.username, hub.access.login) == (LOGIN["username"], None)
    assert LOGIN["password"] not in repr(own)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"validate_certs": "ture"}, "ture"),
        ({"timeout": "soon"}, "soon"),
        ({"timeout": 0}, "timeout"),
        ({"timeout": "nan"}, "timeout"),
        ({"on_missing": "skip"}, "skip"),
        ({"platform": "arm64"}, "linux/arm64"),
        ({"password": "hunter2"}, "Set both"),
        ({"username": "me", "password": ["hunter2"]}, "quotes"),
        ({"client_key": "k.pem"}, "client_cert"),
        ({"client_cert": "-----BEGIN\nhunter2"}, "path"),
        ({"insecure_registries": "a.io,b?"}, "insecure_registries"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(OcpError, match=words) as caught:
        read_settings(options)
    assert "hunter2" not in str(caught.value)
