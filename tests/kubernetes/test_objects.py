import json
import sys

import pytest
import yaml

from devtools.clusters import cluster_version, mirror_set, typed_list
from ocp_versions.errors import OcpError
from ocp_versions.kubernetes import inputs, objects, text
from ocp_versions.kubernetes.kinds import CLUSTER_VERSION, DIGEST_MIRROR_SET, KINDS, TAG_MIRROR_SET
from ocp_versions.kubernetes.objects import Objects

VERSION, RULES = cluster_version("4.16.20"), mirror_set({"a.example.com": ["b.example.com"]})
OTHER = {"apiVersion": "example.com/v1", "kind": "ClusterVersion"}
LIST = {"apiVersion": "v1", "items": [VERSION, OTHER, RULES], "kind": "List", "metadata": {"resourceVersion": ""}}
EMPTY = json.dumps({**LIST, "items": []})


def bare(item):
    return {key: value for key, value in item.items() if key not in ("kind", "apiVersion")}


@pytest.mark.parametrize(
    "value",
    [
        [VERSION, RULES],
        LIST,
        [typed_list(CLUSTER_VERSION, bare(VERSION)), [typed_list(DIGEST_MIRROR_SET, bare(RULES)), None]],
        json.dumps(LIST, indent=2),
        json.dumps([VERSION, RULES]),
        "\ufeff" + json.dumps(LIST, indent=2).replace("\n", "\r\n"),
        json.dumps(VERSION) + "\n" + json.dumps(RULES),
        [json.dumps(VERSION), json.dumps(RULES)],
        json.dumps(LIST, indent=2).splitlines(),
        yaml.safe_dump(LIST),
        yaml.safe_dump(LIST).splitlines(),
        "# Saved by hand\n---\n" + yaml.safe_dump_all([VERSION, None, RULES]),
        [yaml.safe_dump(VERSION), RULES, ""],
        {"rc": 0, "stdout": json.dumps(LIST), "changed": False},
        {"resources": [VERSION, RULES], "api_found": True, "failed": False},
        [{"changed": False, "result": VERSION}, RULES],
        {"results": [{"resources": [VERSION]}, {"skipped": True}, {"stdout": yaml.safe_dump(RULES)}], "skipped": False},
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_form_gives_the_same_objects(value):
    read = Objects(value)
    assert (read.of(CLUSTER_VERSION), read.of(DIGEST_MIRROR_SET), read.failures) == ([VERSION], [RULES], [])
    assert not read.missing(inputs.DIGEST_MIRROR_SETS)
    assert not read.missing(inputs.TAG_MIRROR_SETS).has_failed


def oc(line, stdout=EMPTY, **more):
    return {"cmd": line.split(), "rc": 0, "stdout": stdout, **more}


NO_SUCH_KIND = {"rc": 1, "stderr": 'error: the server doesn\'t have a resource type "itms"'}
NO_SUCH_API = 'Failed to find API for resource with apiVersion "config.openshift.io/v1" and kind "ImageTagMirrorSet"'
FORBIDDEN = 'Error from server (Forbidden): User "me" cannot list resource "{}" in API group "{}"'
ARGUMENTS = {"kind": "ImageTagMirrorSet", "api_version": "config.openshift.io/v1"}


@pytest.mark.parametrize(
    ("value", "shows_that_there_are_none"),
    [
        (typed_list(TAG_MIRROR_SET), True),
        (oc("oc get itms -o json"), True),
        (oc("kubectl --context get get idms,imagetagmirrorsets.v1.config.openshift.io -ojson"), True),
        (oc("oc get -o json --ignore-not-found ImageTagMirrorSet", ""), True),
        ({**oc(""), "cmd": "oc get 'itms' -o yaml"}, True),
        (oc("oc get itms -o json", "", **NO_SUCH_KIND), True),
        ({"resources": [], "api_found": False, "msg": NO_SUCH_API}, True),
        ({"results": [{"resources": [], "invocation": {"module_args": ARGUMENTS}}]}, True),
        ({"results": [{"resources": [], "item": ARGUMENTS}]}, True),
        ({"results": [{"resources": [], "ansible_loop_var": "it", "it": "ImageTagMirrorSet"}]}, True),
        (oc("oc get itms,nodes -o json", rc=1, stderr=FORBIDDEN.format("nodes", "")), True),
        (
            oc("oc get itms,nodes -o json", rc=1, stderr=FORBIDDEN.format("imagetagmirrorsets", "config.openshift.io")),
            False,
        ),
        (EMPTY, False),
        ({"resources": []}, False),
        (oc("oc get idms -o json"), False),
        (oc("oc get itms mine -o json --ignore-not-found", ""), False),
        (oc("oc get itms -l team=a -o json"), False),
        (oc("oc get itms,idms -o json", rc=1, stderr="Error from server (Forbidden): no"), False),
        ({**oc(""), "cmd": "oc get itms -o json || true"}, False),
        ({"results": [{"resources": [], "item": {**ARGUMENTS, "name": "mine"}}]}, False),
    ],
)
def test_none_is_told_from_not_asked(value, shows_that_there_are_none):
    assert (Objects(value).missing(inputs.TAG_MIRROR_SETS) is None) is shows_that_there_are_none


def test_a_failed_task_gives_what_it_printed_and_its_error_without_a_token():
    errors = "E0101 00:00:00.0 1 memcache.go:265] noise\nerror: token sha256~abcdefgh12345 has expired\n"
    read = Objects(oc("oc get clusterversion,itms -o json", json.dumps(LIST), rc=1, stderr=errors))
    assert (read.of(CLUSTER_VERSION), read.failures[0].cause) == ([VERSION], "'error: token *** has expired'")
    assert Objects(oc("oc get itms", "", **NO_SUCH_KIND)).failures == []
    assert len(Objects(oc("oc get itms,idms", "", **NO_SUCH_KIND)).failures) == 1
    assert Objects({"kind": "Status", "message": "Unauthorized"}).failures[0].cause == "'Unauthorized'"


@pytest.mark.parametrize(("group", "is_missing"), [("config.openshift.io", True), ("metrics.k8s.io", False)])
def test_a_kind_that_oc_does_not_find_may_be_in_an_api_group_that_is_down(group, is_missing):
    log = f"E0101 00:00:00.0 1 memcache.go:287] couldn't get resource list for {group}/v1: the server is unavailable"
    read = Objects(oc("oc get itms -o json", "", rc=1, stderr=f"{log}\n{NO_SUCH_KIND['stderr']}"))
    missing = read.missing(inputs.TAG_MIRROR_SETS)
    assert bool(missing and missing.has_failed) is is_missing


NOT_FOUND = 'Error from server (NotFound): configmaps "cluster-monitoring-config" not found'


@pytest.mark.parametrize(
    ("result", "has_failed"),
    [
        (oc("oc get cm -A -o json"), None),
        (oc("oc get cm -n openshift-monitoring cluster-monitoring-config --ignore-not-found -o json", ""), None),
        (oc("oc get cm/cluster-monitoring-config -n openshift-monitoring -o json", "", rc=1, stderr=NOT_FOUND), None),
        (oc("oc get cm -n openshift-monitoring other -o json"), False),
        (oc("oc get cm -o json"), False),
        (oc("oc get cm -n openshift-config -o json", "", rc=1, stderr=FORBIDDEN.format("configmaps", "")), False),
        (oc("oc get cm -n openshift-monitoring -o json", "", rc=1, stderr=FORBIDDEN.format("configmaps", "")), True),
        (oc("oc get cm -A -o json", "", rc=1, stderr="timed out"), True),
        ({"failed": True, "msg": "timed out"}, True),
    ],
)
def test_an_object_that_is_absent_is_told_from_one_not_requested_and_from_a_failure(result, has_failed):
    missing = Objects(result).missing(inputs.CLUSTER_MONITORING)
    assert (missing and missing.has_failed) is has_failed


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (json.dumps(LIST, indent=1)[:-40], "JSON is truncated or damaged at line"),
        (yaml.safe_dump(LIST).rpartition("kind: List")[0], "A list of objects is truncated"),
        ({**LIST, "metadata": {"continue": "abc"}}, "A list of objects is truncated"),
        ("token: hunter2\n\t- b: [", "YAML is truncated or damaged at line 2"),
        ("NAME   AGE\nhunter2   5d", "The text holds no Kubernetes objects"),
        ({"token": "hunter2"}, "holds no Kubernetes objects"),
        (7, "7 holds no Kubernetes objects"),
        ("&a [*a]", "truncated or damaged"),
    ],
)
def test_what_is_refused(value, words):
    with pytest.raises(OcpError, match=words) as caught:
        Objects(value)
    assert "hunter2" not in str(caught.value)


def test_limits(monkeypatch):
    monkeypatch.setattr(text, "MAX_CHARACTERS", 100)
    monkeypatch.setattr(objects, "MAX_OBJECTS", 10)
    for value in (json.dumps(LIST), [OTHER] * 11):
        with pytest.raises(OcpError, match=r"longer than 100 characters|more than 10 objects"):
            Objects(value)


def test_only_yaml_needs_pyyaml(monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    assert Objects([json.dumps(VERSION), " \n"]).of(CLUSTER_VERSION) == [VERSION]
    with pytest.raises(OcpError, match="needs the Python library 'PyYAML'"):
        Objects("kind: ClusterVersion")


@pytest.mark.parametrize(
    ("kind", "api_version"),
    [
        ("ImageDigestMirrorSet", "operator.openshift.io/v1alpha1"),
        ("ImageDigestMirrorSet", "config.openshift.io"),
        ("ImageDigestMirrorSetList", "config.openshift.com/v1"),
        ("imageDigestMirrorSet", "config.openshift.io/v1"),
        ("PodDisruptionBudget", "v1"),
        ("Subscription", "operator.openshift.io/v1"),
    ],
)
def test_a_kind_in_the_wrong_api_group_is_refused(kind, api_version):
    with pytest.raises(OcpError, match="which no cluster accepts"):
        Objects({"apiVersion": api_version, "kind": kind, **({"items": []} if kind.endswith("List") else {})})


def test_another_projects_kind_of_the_same_name_is_left_out():
    others = [("Subscription", "apps.open-cluster-management.io/v1"), ("Node", "longhorn.io/v1beta2")]
    objects = Objects([{"apiVersion": api_version, "kind": kind} for kind, api_version in others])
    assert not any(map(objects.of, KINDS))
