"""What the gathering command printed, when parts of it failed."""

import base64
import gzip
import json

import pytest

from devtools import objects_page
from devtools.playbooks import ROOT
from ocp_versions.errors import OcpError
from ocp_versions.kubernetes import inputs
from ocp_versions.openshift4.preflight.gather import read_gathered, resolve_paths
from ocp_versions.openshift4.preflight.login import ClusterLogin

EMPTY = json.dumps({"apiVersion": "v1", "kind": "List", "items": []})
OLM, GATEWAY = "operators.coreos.com/v1alpha1", "gateway.networking.k8s.io/v1"
OF_OLM = {inputs.CSVS, inputs.SUBSCRIPTIONS, inputs.CATALOG_SOURCES}
KINDS = "\n".join(each.kind.resource for each in inputs.GATHERED if each not in OF_OLM)
NOISE = "E0101 00:00:00.0 1 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1\n"
NAMED = {each for each in inputs.GATHERED if each.name}
WHOLE = {each for each in inputs.GATHERED if each == inputs.Input(each.kind)} - OF_OLM


def registered(*versions):
    return (0, json.dumps({"groups": [{"versions": [{"groupVersion": each} for each in versions]}]}), "")


def missing(**changes):
    """Each answer is its exit status, output and errors. The cluster has no OLM."""
    answers = {
        "kinds": (0, KINDS, ""),
        "registered": registered(),
        "served": (0, "v1", ""),
        "whole": (0, EMPTY, ""),
        "named": (0, "", ""),
        "2": (0, EMPTY, ""),
        **changes,
    }
    lines = [
        " ".join(
            [
                "ocp-gather answer",
                name,
                str(status),
                *(base64.b64encode(gzip.compress(each.encode())).decode() for each in texts),
            ]
        )
        for name, (status, *texts) in answers.items()
    ]
    objects = read_gathered({"stdout": "\n".join([*lines, "ocp-gather end"])}, {}.get).objects
    found = list(filter(None, map(objects.missing, inputs.GATHERED)))
    assert all(each.has_failed for each in found)
    return {each.wanted for each in found}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, set()),
        ({"registered": registered("metrics.k8s.io/v1beta1")}, set()),
        ({"registered": registered(OLM), "served": (0, OLM, "")}, set()),
        ({"registered": registered(OLM)}, OF_OLM),
        ({"registered": registered(OLM), "served": (0, OLM, ""), "kinds": (1, KINDS, f"error: {OLM}: stale")}, OF_OLM),
        ({"registered": registered(GATEWAY)}, {inputs.GATEWAY_CRDS}),
        ({"registered": (137, "", "")}, {*OF_OLM, inputs.GATEWAY_CRDS}),
        ({"kinds": (0, KINDS + "\ngateways.gateway.networking.k8s.io", "")}, {inputs.GATEWAY_CRDS}),
        ({"named": (1, "", 'Error from server: configmaps "admin-acks" is forbidden')}, NAMED),
        ({"whole": (1, EMPTY, NOISE + 'cannot list resource "nodes" in API group ""')}, {inputs.NODES}),
        ({"whole": (1, "", 'cannot list resource "nodes" in API group ""')}, WHOLE),
        ({"whole": (137, "{", 'cannot list resource "nodes" in API group ""')}, WHOLE),
        ({"named": (1, "", "Unable to connect to the server")}, NAMED),
        ({"named": (1, "", "")}, NAMED),
        ({"named": (137, "{", "")}, NAMED),
        ({"2": (137, "{", "")}, {inputs.SIGNATURES}),
    ],
)
def test_a_failure_is_never_taken_for_having_no_objects(changes, expected):
    assert missing(**changes) == expected


def test_a_cluster_whose_own_api_group_is_down_is_still_openshift():
    with pytest.raises(OcpError, match=r"config\.openshift\.io/v1 is unavailable"):
        missing(kinds=(0, "nodes", ""), registered=registered("config.openshift.io/v1"))


def test_the_oc_command_has_the_paths_that_were_read():
    printed = {"stdout": "Welcome\r\nocp-gather home=/home/a b\r\nocp-gather folder=/srv\r\n"}
    login = resolve_paths(ClusterLogin(program="~/bin/oc", kubeconfig="east/config", context=""), printed)
    assert login.oc_command() == ["/home/a b/bin/oc", "--kubeconfig=/srv/east/config"]


def test_the_page_of_objects_is_current():
    assert (ROOT / "docs/openshift4-objects.md").read_text() == objects_page.page(), "run `make docs`"


@pytest.mark.parametrize(
    "errors",
    [
        "error: Missing or incomplete configuration info.\n\nTo view or setup config directly use ...",
        NOISE + "The connection to the server localhost:8080 was refused - did you specify the right host or port?",
    ],
)
def test_a_host_without_a_kubeconfig_is_told_so(errors):
    with pytest.raises(OcpError, match=r"oc found no kubeconfig.*set ocp_kubeconfig"):
        missing(kinds=(1, "", errors))
