import json

import pytest
import yaml

from ocp_versions import filters
from ocp_versions.errors import OcpError

HEADER = "NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS\n"
STRUCT = 'version.Info{{Major:"4", Minor:"1+", GitVersion:"{}", GitCommit:"b4261e0", Platform:"linux/amd64"}}'.format
SOURCE_BUILD = {"clientVersion": {"gitVersion": "v4.2.0-alpha.0-1394-g45460a5", "major": ""}}
KUBERNETES = {"serverVersion": {"gitVersion": "v1.23.3+e419edf", "major": "1"}}
TRAP = "It was said:\nhistory:\n- state: Completed\n  version: 4.1.1\n" + "version: 4.1.2 and so on " * 9


def cluster(*history):
    entries = [{"image": "a@b", "state": state, "version": version} for state, version in history]
    status = {
        "conditions": [{"message": TRAP}],
        "desired": {"channels": ["a"], "version": "4.14.1"},
        "history": entries,
    }
    return {"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "status": status}


RELEASE_INFO = """Name:           4.18.7
Digest:         sha256:9103
OS/Arch:        linux/amd64

Pull From: quay.example.com/ocp-release@sha256:9103

Release Metadata:
  Version:  4.18.7
  Upgrades: 4.17.11, 4.18.6

Component Versions:
  kubernetes 1.31.6

Images:
  NAME    DIGEST
  oc      sha256:eb8f
"""
STREAM = {"kind": "ImageStream", "apiVersion": "image.openshift.io/v1", "metadata": {"name": "4.18.7"}}
METADATA = {"kind": "cincinnati-metadata-v0", "version": "4.18.7", "previous": ["4.18.6"]}
UPGRADING = cluster(("Partial", "4.14.1"), ("Completed", "4.13.9"), ("Completed", "4.13.10"))


def as_text(value):
    """A document as itself and as oc prints it; text as itself, as lines, and as Windows has it."""
    if isinstance(value, str):
        return [value, value.splitlines(), value.replace("\n", "\r\n") + "\r\n", {"rc": 0, "stdout": value}]
    if isinstance(value, list):
        return [value]
    texts = (json.dumps(value, separators=(",", ":")), json.dumps(value, indent=2), yaml.safe_dump(value))
    return [value, *(form for text in texts for form in as_text(text))]


@pytest.mark.parametrize(
    ("output", "version"),
    [
        ("oc v1.5.1+7b451fc\nkubernetes v1.5.2+43a9be4", "1.5.1"),
        ("oc v1.5.1\n\nServer https://m1:8443\nopenshift v1.4.1\nkubernetes v1.4.0", "1.4.1"),
        ("Client Version: " + STRUCT("v4.1.3+b4261e0"), "4.1.3"),
        ("Client Version: openshift-clients-4.2.2-201910250432-12-g72076900", "4.2.2"),
        ("Client Version: 4.4.0-202005231254-4a4cd75", "4.4.0"),
        (
            "Client Version: 4.14.0-202311021650.p0.g9b1e0d2.assembly.stream-9b1e0d2\nKustomize Version: v5.0.1",
            "4.14.0",
        ),
        ("Client Version: v4.2.0\nServer Version: v1.14.0+5fd6d4a\nOpenShift Version: 4.2.1", "4.2.1"),
        ("Client Version: v4.2.0\nOpenShift Server Version: 4.2.1\nKubernetes Server Version: v1.14.0", "4.2.1"),
        ("Client Version: v4.2.0-alpha.0-657-g51011e4\nServer Version: 4.6.8\nKubernetes Version: v1.19.0", "4.6.8"),
        ("./openshift-install v4.1.0-201905212232-dirty\nbuilt from commit 71d8978", "4.1.0"),
        ("/opt/openshift-baremetal-install 4.14.1\nrelease image a.example.com/release:4.12\n", "4.14.1"),
        ("openshift-install-fips 4.16.3\nrelease architecture amd64", "4.16.3"),
        (HEADER + "version   4.2.7     True        False         9m      Cluster version is 4.2.7", "4.2.7"),
        ("version   4.13.9   True   True   6m   Working towards 4.14.1: 111 of 904 done", "4.13.9"),
        ("version   4.13.9   True   True   6m   Working towards 4.13.9: 111 of 904 done", "4.13.9"),
        ("clusterversion.config.openshift.io/version   4.13.9   False   True   1h   Unable to apply 4.14.1", "4.13.9"),
        ("Cluster version is 4.13.9\n\nChannel: stable-4.13", "4.13.9"),
        ({**SOURCE_BUILD, **KUBERNETES, "releaseClientVersion": "4.10.0", "openshiftVersion": "4.10.3"}, "4.10.3"),
        ({**SOURCE_BUILD, "releaseClientVersion": "4.10.0"}, "4.10.0"),
        ({"clientVersion": {"gitVersion": "4.4.0-202005231254-4a4cd75"}}, "4.4.0"),
        (RELEASE_INFO, "4.18.7"),
        (RELEASE_INFO.partition("Release Metadata")[0], "4.18.7"),
        (RELEASE_INFO.replace("4.18.7", "our-build", 1), "4.18.7"),
        ("Tools for OpenShift\n---\nopenshift-install installs this release:\n\n---\n\n" + RELEASE_INFO, "4.18.7"),
        ({"digest": "sha256:9103", "metadata": METADATA, "references": STREAM}, "4.18.7"),
        ({"digest": "sha256:9103", "metadata": None, "references": STREAM}, "4.18.7"),
        (METADATA, "4.18.7"),
        (UPGRADING, "4.13.9"),
        ([UPGRADING], "4.13.9"),
        ({"changed": False, "failed": False, "api_found": True, "resources": [UPGRADING], "kind": "x"}, "4.13.9"),
        ({"apiVersion": "v1", "items": [UPGRADING], "kind": "List"}, "4.13.9"),
        ({"changed": False, "result": UPGRADING, "kind": "x"}, "4.13.9"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_tools_print(output, version):
    for form in as_text(output):
        assert filters.ocp_version(form) == version
        assert filters.ocp_image_tag(form).lstrip("v") == version
        assert filters.ocp_available_versions(form) == [version]


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("Client Version: 4.5.0\nKubernetes Version: v1.19.2", "server gave no OpenShift version"),
        ("Client Version: 4.5.0\nerror: You must be logged in to the server", "server gave no OpenShift version"),
        ("oc v3.11.0\n\nServer https://m1:8443\nkubernetes v1.11.0", "server gave no OpenShift version"),
        (f"Client Version: {STRUCT('v4.1.0')}\nServer Version: {STRUCT('v1.13.4')}", "server gave no OpenShift"),
        ("Server Version: v1.26.3", "server gave no OpenShift version"),
        ({**KUBERNETES, "releaseClientVersion": "4.10.0", "openshiftVersion": ""}, "server gave no OpenShift version"),
        ("Client Version: v1.28.2\nKustomize Version: v5.0.4", "a version of Kubernetes"),
        (SOURCE_BUILD, "build from source"),
        (
            HEADER + "version             False   True   5m   Working towards 4.14.1: 3 of 9",
            "desired version is '4.14.1'",
        ),
        (HEADER + "version   4.1.0     False   True   5m   Working towards 4.1.0", "desired version is '4.1.0'"),
        (HEADER + "version             False   True   5m   Error while reconciling", "no Completed version"),
        (cluster(("Partial", "4.14.1")), "no Completed version yet. Its desired version is '4.14.1'"),
        (cluster(), "desired version is '4.14.1'"),
        ({"kind": "ClusterVersion"}, "desired version is not set"),
        (cluster(("Completed", ""), ("Completed", "4.13.9")), "only an image"),
        ({"apiVersion": "v1", "items": []}, "no ClusterVersion was found"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_names_no_version(output, words):
    for form in as_text(output):
        for read in (filters.ocp_version, filters.ocp_available_versions):
            with pytest.raises(OcpError, match=words):
                read(form)


@pytest.mark.parametrize(
    "value",
    [[UPGRADING, UPGRADING], {"resources": [{"kind": "Node"}]}, {"items": UPGRADING}, "openshift-install unreleased-7"],
)
def test_other_things_are_refused(value):
    with pytest.raises(OcpError, match=r"2 ClusterVersions|is not a"):
        filters.ocp_version(value)


@pytest.mark.parametrize(
    ("text", "version"),
    [("4.21_openshift", "4.21"), ("4.15.18_1544_openshift*", "4.15.18"), ("4.20.3_openshift (default)", "4.20.3")],
)
def test_ibm_clouds_spelling(text, version):
    assert filters.ocp_version(text) == filters.ocp_image_tag(text) == version


def test_a_cluster_version_among_other_objects():
    loop = {"results": [{"resources": [{"kind": "Node"}]}, {"rc": 0, "stdout": json.dumps(UPGRADING)}]}
    assert filters.ocp_version(loop) == filters.ocp_version([loop, {"kind": "Node"}]) == "4.13.9"
