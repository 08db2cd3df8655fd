"""`docker images`, skopeo's JSON and a loop's results as sources."""

import json
import subprocess

import pytest

from ocp_versions.filters import ocp_available_versions, ocp_precise_version

from ..support.programs import program

TABLE = """\
REPOSITORY                                 TAG        IMAGE ID       CREATED        SIZE
registry.example.com:5000/openshift3/ose   v3.8       0123456789ab   2 weeks ago    1.2 GB
registry.example.com:5000/openshift3/ose   v3.8.36    0123456789ab   2 weeks ago    1.2 GB
openshift3/ose                             v3.9.27    ba9876543210   3 days ago     1.23 GB
openshift3/ose                             <none>     aaaaaaaaaaaa   5 months ago   1.1 GB
openshift3/node                            v3.7.44    bbbbbbbbbbbb   5 months ago   1.2 GB
registry.example.com/rhel7/etcd            3.2.15     cccccccccccc   5 months ago   250 MB
docker.io/node                             10.15.3    dddddddddddd   5 months ago   900 MB
"""
TAGS = {"Repository": "registry.example.com/openshift3/ose", "Tags": ["latest", "v3.8", "v3.8.36", "v3.9.27"]}
SHAPES = [str, str.splitlines, lambda text: {"rc": 0, "stdout": text.strip()}]


@pytest.mark.parametrize("shaped", SHAPES)
@pytest.mark.parametrize(
    "output",
    [
        TABLE,
        TABLE.split("\n", 1)[1],
        TABLE.replace("   0123456789ab", f"   sha256:{'e' * 64}   0123456789ab").replace("  ba98", "  <none>  ba98"),
        "IMAGE  ID  DISK USAGE\nopenshift3/ose:v3.8.36  0123456789ab  1GB\nopenshift3/ose:v3.9.27  ba9876543210  1GB",
        "openshift3/ose v3.8.36 0123456789ab\nopenshift3/ose v3.9.27 ba9876543210",
        "openshift3/ose   v3.8.36   0123456789ab   2 weeks ago   1.2 GB\nv3.9.27",
        json.dumps(TAGS),
        json.dumps(TAGS, indent=4),
        json.dumps({"Name": "ose", "RepoTags": TAGS["Tags"], "Labels": {"version": "v3.7.44"}}, indent=4),
    ],
)
def test_a_listing_offers_openshifts_tags(output, shaped):
    assert ocp_available_versions(shaped(output)) == ["3.8.36", "3.9.27"]
    assert ocp_precise_version("3.8", images=shaped(output)) == "3.8.36"


@pytest.mark.parametrize(("word", "versions"), [("node", ["3.7.44"]), ("etcd", []), ("v3.8.36", ["3.8.36"])])
def test_the_rows_that_grep_leaves(word, versions):
    assert ocp_available_versions("\n".join(row for row in TABLE.splitlines() if word in row)) == versions


@pytest.mark.parametrize("document", [TAGS, {"name": "openshift3/ose", "tags": TAGS["Tags"]}])
def test_parsed_json(document):
    assert ocp_available_versions(document) == ["3.8.36", "3.9.27"]


@pytest.mark.slow
def test_what_skopeo_really_prints(registry):
    command = [program("skopeo"), "list-tags", "--tls-verify=false", "docker://" + registry.ose]
    assert ocp_available_versions(subprocess.check_output(command, text=True), "3.8") == ["3.8.36", "3.8.37"]


@pytest.mark.parametrize("whole", [True, False], ids=["result", "its results"])
@pytest.mark.parametrize(
    ("items", "versions"),
    [
        ([{"stdout": "3.8.36"}, {"skipped": True}, {"stdout": "3.9.27"}], ["3.8.36", "3.9.27"]),
        ([{"stdout": json.dumps(TAGS)}, {"stdout": '{"Tags": ["v3.7.44"]}'}], ["3.7.44", "3.8.36", "3.9.27"]),
        ([{"stdout": "origin-3.9.14-1.el7"}, {"stdout": "origin-node-3.9.27-1.el7"}], ["3.9.14"]),
        ([{"results": {"versions": {"available_versions": ["3.9.14"]}}}, {"results": []}], ["3.9.14"]),
        ([{"results": [{"name": "origin", "version": "3.9.14", "release": "1"}]}], ["3.9.14"]),
        ([{"results": {"package_found": False}}], []),
    ],
)
def test_a_loop_offers_what_its_items_do(items, versions, whole):
    assert ocp_available_versions({"changed": False, "results": items} if whole else items) == versions
