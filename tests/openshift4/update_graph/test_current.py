"""What ocp_updates takes from a cluster, and what it refuses or warns of."""

import json

import pytest
import yaml

from devtools import openshift_4
from devtools.clusters import cluster_version, node
from ocp_versions.inputs.version_input import report_in

from ...support.core import reply_of

GRAPH = openshift_4.graph("4.16.20 4.16.67", "4.16.20 4.17.9 Drain")
IMAGE = GRAPH["nodes"][0]["payload"]
HALFWAY = cluster_version("4.16.20", heading_for="4.17.9")
LOADED = [{"type": "ReleaseAccepted", "message": 'Payload loaded version="4.16.20" image="a" architecture="arm64"'}]
ARM = node("a", 29, architecture="arm64")


@pytest.fixture
def ask(registry):
    url = openshift_4.serve(registry, GRAPH)
    return lambda current, **more: reply_of("ocp_updates", ["stable-4.16"], {"graph": url, "current": current, **more})


@pytest.mark.parametrize(
    "current",
    [
        HALFWAY,
        {"resources": [HALFWAY]},
        {"results": [{"resources": [HALFWAY]}]},
        {"rc": 0, "stdout": json.dumps(HALFWAY)},
        yaml.safe_dump(HALFWAY),
        {"status": {"history": HALFWAY["status"]["history"]}},
        "version   4.16.20   True   True   6m   Working towards 4.17.9: 111 of 904 done",
        "version   4.16.20   True   True   2h   Unable to apply 4.17.9: etcd is degraded",
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("want", ["version", "next"])
def test_a_cluster_with_an_update_in_progress_is_refused(ask, current, want):
    assert "an update from 4.16.20 to '4.17.9' is in progress" in ask(current, want=want)["refusal"]


@pytest.mark.parametrize(
    "current",
    [
        "Client Version: 4.16.20\nKustomize Version: v5.0.4",
        {"rc": 0, "stdout": "Client Version: 4.16.20"},
        ["Client Version: 4.16.20"],
        '{"releaseClientVersion": "4.16.20"}',
        "releaseClientVersion: 4.16.20",
    ],
)
def test_a_client_alone_is_refused(ask, current):
    assert "only the version of the oc client" in ask(current)["refusal"]


@pytest.mark.parametrize("current", ["Client Version: 4.18.1\nServer Version: 4.16.20", "openshift-install 4.16.20"])
def test_a_servers_version_and_an_installers_are_taken(ask, current):
    assert ask(current)["result"] == ["4.16.67"]


@pytest.mark.parametrize(
    ("cluster", "given", "arch"),
    [
        (cluster_version("4.16.20"), None, "amd64"),
        (cluster_version("4.16.20", desired={"version": "4.16.20", "architecture": "Multi"}), None, "multi"),
        (cluster_version("4.16.20", spec={"desiredUpdate": {"architecture": "Multi"}}), "", "multi"),
        (cluster_version("4.16.20", conditions=LOADED), None, "arm64"),
        (cluster_version("4.16.20", conditions=LOADED), "s390x", "s390x"),
        ([cluster_version("4.16.20"), ARM], None, "arm64"),
        ([cluster_version("4.16.20", desired={"image": "a.test/release:4.16.20-multi"}), ARM], None, "multi"),
        (cluster_version("4.16.20", desired={"image": "a.test/release:4.16.20-aarch64"}), None, "arm64"),
        (yaml.safe_dump({"kind": "List", "items": [cluster_version("4.16.20"), ARM]}), None, "arm64"),
        ([cluster_version("4.16.20"), ARM, node("b", 29, architecture="amd64")], None, "multi"),
        ([cluster_version("4.16.20", spec={"desiredUpdate": {"architecture": "Multi"}}), ARM], None, "multi"),
        ([cluster_version("4.16.20", spec={"desiredUpdate": {"architecture": "a; reboot"}}), ARM], None, "arm64"),
    ],
)
def test_the_graph_is_for_the_clusters_architecture(ask, registry, cluster, given, arch):
    assert ask(cluster, arch=given)["result"] == ["4.16.67"]
    assert registry.requests[0].query["arch"] == [arch]


def test_another_image_than_the_graphs_gets_a_warning(ask):
    assert ask(cluster_version("4.16.20", image=IMAGE.replace("quay", "mirror")))["warnings"] == []
    (warning,) = ask(cluster_version("4.16.20", image="a.test/b@sha256:0123"))["warnings"]
    assert "runs 4.16.20 as 'sha256:0123', but the graph has" in warning


@pytest.mark.parametrize(
    "message",
    [
        'Payload loaded image="a"\n  architecture="arm64"',
        """'Payload loaded: image="a"\n  note: b\n\n  architecture="arm64"\'""",
        '"Payload loaded image=\\"a\\"\\\n  \\ architecture=\\"arm64\\""',
        '>-\n  Payload loaded image="a"\n  architecture="arm64"',
    ],
)
def test_the_architecture_is_read_however_yaml_folds_the_message(ask, registry, message):
    text = yaml.safe_dump(cluster_version("4.16.20", conditions=[{"type": "ReleaseAccepted", "message": "HERE"}]))
    folded = text.replace("HERE", message.replace("\n", "\n    "))
    assert yaml.safe_load(folded)["status"]["conditions"][0]["message"].endswith('architecture="arm64"')
    assert report_in(folded).architecture == "arm64"
    ask(folded)
    assert registry.requests[0].query["arch"] == ["arm64"]


@pytest.mark.parametrize("want", ["details", "path", "next"])
def test_images_that_may_be_of_another_architecture_are_refused(ask, tmp_path, want):
    other = cluster_version("4.16.20", image="a.test/b@sha256:0123")
    assert "so is the image of every hop" in ask(other, want=want)["refusal"]
    (tmp_path / "graph.json").write_text(json.dumps(GRAPH))
    assert "Set `arch`" in ask([other, ARM], want=want, graph=str(tmp_path / "graph.json"))["refusal"]
    own_build = ask([other, ARM], want=want)
    assert (bool(own_build["result"]), len(own_build["warnings"])) == (True, 1)


def test_a_build_of_its_own_passes_with_the_architecture_or_a_waiver(ask, tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps(GRAPH))
    own = cluster_version("4.16.20", image="a.test/b@sha256:0123")
    for graph in ({}, {"graph": str(tmp_path / "graph.json")}):
        for keywords in ({"arch": "amd64"}, {"waive": "path:image"}, {"waive": ["path:image"]}):
            reply = ask(own, want="path", **graph, **keywords)
            assert (bool(reply["result"]), len(reply["warnings"])) == (True, 1)
        assert "waive path:image" in ask([own, ARM], want="path", arch="amd64", **graph)["refusal"]
    assert "path:image" in ask(own, want="path", waive="drains")["refusal"]


def test_an_architecture_that_nothing_shows_gets_a_warning(ask):
    (warning,) = ask(cluster_version("4.16.20"), want="path")["warnings"]
    assert "amd64 is assumed" in warning
    assert ask(cluster_version("4.16.20"), want="path", arch="amd64")["warnings"] == []
    assert ask(cluster_version("4.16.20", image=IMAGE), want="path")["warnings"] == []


def test_an_architecture_in_the_url_must_be_a_plain_word(ask):
    assert "asks for the arch 'a;b'" in ask("4.16.20", graph="http://127.0.0.1:1/graph?arch=a%3Bb")["refusal"]


@pytest.mark.parametrize(("want", "result"), [("version", ["4.16.20"]), ("path", []), ("next", [])])
def test_newer_versions_that_no_edge_leads_to_get_a_warning(ask, registry, want, result):
    openshift_4.serve(registry, openshift_4.graph("4.16.19 4.16.20", "4.16.19 4.16.41"))
    reply = ask("4.16.20", want=want)
    (warning,) = reply["warnings"]
    assert (reply["result"], "up to 4.16.41, but no recommended update" in warning) == (result, True)
    assert ask("4.16.41", want=want)["warnings"] == ask("4.16.20", want=want, among=["4.16.20"])["warnings"] == []


def test_a_risks_text_loses_its_control_characters(ask, registry):
    graph = openshift_4.graph("4.16.20 4.16.41 Drain\x1b[2J\x9b")
    graph["conditionalEdges"][0]["risks"][0]["message"] = "One.\n\x1b]0;Two\x07"
    openshift_4.serve(registry, graph)
    assert "add Drain [2J to accept_risks" in ask("4.16.20")["warnings"][0]
    (hop,) = ask("4.16.20", want="path", accept_risks=["Drain [2J"])["result"]
    assert hop["risks"] == [
        {"name": "Drain [2J", "url": "https://issues.example.com/Drain [2J", "message": "One.\n ]0;Two "}
    ]


def test_a_risk_that_the_graph_lacks_and_an_empty_among_get_a_warning(ask):
    (warning,) = ask("4.16.20", accept_risks="Drain, Drian")["warnings"]
    assert "accept_risks has 'Drian'" in warning
    assert "among is empty text" in ask("4.16.20", among="")["warnings"][0]
