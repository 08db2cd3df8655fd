import json

import pytest

from devtools.clusters import mirror_set
from devtools.playbooks import ROOT
from ocp_versions.errors import OcpError
from ocp_versions.filters import ocp_pull_sources
from ocp_versions.kubernetes.kinds import CONTENT_SOURCE_POLICY, TAG_MIRROR_SET

ANSWERS = json.loads((ROOT / "tests/answers/mirrors.json").read_text())
AT = "@sha256:" + "a" * 64
NEVER = "NeverContactSource"


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["name"])
def test_it_answers_as_openshift_does(case):
    if case["pulls_from"] is None:
        with pytest.raises(OcpError, match=f"ocp-release': one rule has {NEVER}"):
            ocp_pull_sources(case["image"], case["objects"])
    else:
        assert ocp_pull_sources(case["image"], case["objects"]) == case["pulls_from"]


@pytest.mark.parametrize(
    ("image", "rules", "places"),
    [
        ("a.test/x", [mirror_set({"a.test": ["a.test/copy", "b.test"]}, policy=NEVER)], ["b.test/x"]),
        ("a.test/x", [mirror_set({"a.test": []}, policy=NEVER)], ["a.test/x"]),
        ("a.test/x/y", [mirror_set({"a.test": ["b.test"], "a.test/x": ["a.test/x"]})], ["b.test/x/y", "a.test/x/y"]),
        ("a.test:5000/x", [mirror_set({"a.test": ["b.test"]})], ["b.test:5000/x", "a.test:5000/x"]),
        ("a.test/x", [mirror_set({"a.test": ["c.test"], "*.test": ["b.test"]})], ["b.test/x", "a.test/x"]),
        ("b.c/a.test/x", [mirror_set({"*.test": ["b.test"]})], ["b.c/a.test/x"]),
        ("A.test/x", [mirror_set({"A.test": ["B.test"]})], ["B.test/x", "A.test/x"]),
        (" docker://docker.io/x", [mirror_set({"docker.io/library": ["b.test"]})], ["b.test/x", "docker.io/library/x"]),
        ("a.test/x:1", [mirror_set({"a.test/x": ["b.test/y"]})], ["b.test/y:1", "a.test/x:1"]),
        ("a.test/x", None, ["a.test/x"]),
    ],
)
def test_corners(image, rules, places):
    assert ocp_pull_sources(image + AT, rules) == [place + AT for place in places]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (mirror_set({"https://a.test": ["b.test"]}), "would reject the mirror rules for 'https://a.test': a source"),
        (mirror_set({"*.test/x": ["b.test"]}, CONTENT_SOURCE_POLICY), "a source must be"),
        (mirror_set({"z.test": ["<your.mirror>/x"]}), "'z.test': the mirror '<your.mirror>/x' must be"),
        (mirror_set({"a.test": ["b.test/x:1"]}, TAG_MIRROR_SET), "the mirror 'b.test/x:1'"),
        (mirror_set({"a.test": ["b.test"]}, policy="Never"), "mirrorSourcePolicy is 'Never'"),
        (mirror_set({"a.test": ["b.test", "a.test"]}, policy=NEVER), f"{NEVER}, but is listed among its own"),
        (
            [mirror_set({"a.test": ["b.test"]}, policy=NEVER), mirror_set({"a.test": []}, CONTENT_SOURCE_POLICY)],
            f"one rule has {NEVER}",
        ),
        (mirror_set({"a.test/x": ["b.test"]}), "which no node can pull"),
        ({"rc": 1, "stderr": "Forbidden", "stdout": ""}, "should list the mirror rules failed .'Forbidden'"),
    ],
)
def test_refusals(rules, words):
    with pytest.raises(OcpError, match=words):
        ocp_pull_sources("a.test/x" + AT, rules)


def test_a_name_needs_its_host():
    with pytest.raises(OcpError, match="names no registry"):
        ocp_pull_sources("ubi9/ubi:1", [])
