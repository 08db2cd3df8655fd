"""The mirror and signatures checks, and the path through a mirror."""

import json

import pytest

from devtools import clusters, openshift_4
from devtools.images import image
from devtools.openshift_4 import PARTS, RELEASES
from devtools.registry import error
from ocp_versions.kubernetes import kinds
from ocp_versions.net import shared_answers

from ...support.core import look_up
from .plans import commands, found, gaps, hops, plan_of

VERSIONS = ("4.16.20", "4.17.55", "4.17.56", "4.18.50", "4.18.52", "4.20.9", "4.21.9", "4.22.9")
IMAGES = {version: openshift_4.release(version) for version in VERSIONS}
EDGES = ("4.16.20 4.17.55", "4.16.20 4.17.56", "4.17.55 4.18.50", "4.17.56 4.18.52", "4.20.9 4.21.9", "4.21.9 4.22.9")
SIGNED = clusters.signatures(*(each.digest for each in IMAGES.values()))


@pytest.fixture
def mirror(serve, tmp_path):
    server = serve()
    (tmp_path / "graph.json").write_text(json.dumps(openshift_4.graph(*EDGES, releases=IMAGES)))

    def fill(*versions, without=()):
        server.push("openshift/release-images", {version: IMAGES[version] for version in versions})
        names = [name for name in openshift_4.COMPONENTS if name not in without]
        for version in versions:
            server.push("openshift/release", openshift_4.components(version, names))

    def plan(*changes, current="4.16.20", target="4.18", **keywords):
        objects = clusters.healthy(current, openshift_4.mirror_rules(server.host), SIGNED, *changes)
        return plan_of(tmp_path, objects, target, graph=str(tmp_path / "graph.json"), **keywords)

    server.fill, server.plan = fill, plan
    return server


def retrieving(has_retrieved=True, **spec):
    conditions = [clusters.condition("RetrievedUpdates", has_retrieved)]
    return clusters.cluster_version("4.16.20", spec=spec, conditions=conditions)


def sign(server, repository, *signed):
    server.push(repository, {each.digest.replace(":", "-") + ".sig": image("signature") for each in signed})


def test_a_whole_mirror_costs_one_request_for_each_image(mirror):
    mirror.fill("4.17.56", "4.18.52")
    plan = mirror.plan()
    assert (hops(plan), plan["findings"], plan["not_checked"]) == ({"4.17.56": True, "4.18.52": True}, [], [])
    assert len(mirror.requests) == 2 * (2 + len(openshift_4.COMPONENTS))


def test_the_path_keeps_to_the_releases_that_the_mirror_has(mirror):
    mirror.fill("4.17.55", "4.17.56", "4.18.50")
    plan = mirror.plan()
    assert (hops(plan), found(plan, False)) == ({"4.17.55": True, "4.18.50": True}, [("path", None, "4.18.52")])
    connected = mirror.plan(disconnected="no")
    assert (hops(connected), found(connected, False)) == (
        {"4.17.56": True, "4.18.52": True},
        [("mirror", "4.18.52", "release")],
    )


@pytest.mark.parametrize(
    ("catalog", "state", "reason", "verdict"),
    [
        ("registry.redhat.io/redhat/index:v4.16", "READY", "NoChannel", "ready"),
        ("registry.redhat.io/redhat/index:v4.16", "READY", "RemoteFailed", "blocked"),
        ("registry.redhat.io/redhat/index:v4.16", "TRANSIENT_FAILURE", "NoChannel", "blocked"),
        ("registry.redhat.io/mirrored/index:v4.16", "READY", "NoChannel", "blocked"),
        ("registry.example.com/redhat/index:v4.16", "READY", "NoChannel", "blocked"),
    ],
)
def test_a_catalog_from_the_internet_makes_a_missing_signature_a_warning(mirror, catalog, state, reason, verdict):
    mirror.fill("4.17.56", "4.18.52")
    source = {**clusters.catalog_source(catalog), "status": {"connectionState": {"lastObservedState": state}}}
    version = clusters.cluster_version("4.16.20", conditions=[clusters.condition("RetrievedUpdates", False, reason)])
    rule = clusters.mirror_set({"registry.redhat.io/mirrored": [mirror.host]}, kinds.TAG_MIRROR_SET)
    plan = mirror.plan(source, version, rule, clusters.signatures())
    assert plan["verdict"] == verdict
    assert ("signatures", "4.17.56", "4.17.56") in found(plan, blocks=verdict == "blocked")
    assert ("--to-image" in json.dumps(plan["steps"])) is (verdict == "blocked")


def test_if_they_give_no_path_it_says_what_to_mirror(mirror):
    mirror.fill("4.17.56", without=["etcd"])
    plan = mirror.plan()
    assert found(plan) == [("mirror", "4.17.56", "etcd"), ("mirror", "4.18.52", "release")]
    etcd = openshift_4.components("4.17.56")["etcd"].digest
    assert commands(plan) == [
        f"oc image mirror --keep-manifest-list {PARTS}@{etcd}={mirror.host}/openshift/release:4.17.56-x86_64-etcd",
        f"oc adm release mirror --keep-manifest-list --from={RELEASES}@{IMAGES['4.18.52'].digest} "
        f"--to={mirror.host}/openshift/release "
        f"--to-release-image={mirror.host}/openshift/release-images:4.18.52-x86_64 "
        "--release-image-signature-to-dir=signatures",
    ]


@pytest.mark.parametrize(
    ("mirrored", "path"),
    [(["4.17.55"], ["4.17.55", "4.18.50"]), (["4.18.50"], ["4.17.55", "4.18.50"]), ([], ["4.17.56", "4.18.52"])],
)
def test_the_path_needs_the_fewest_new_releases(mirror, mirrored, path):
    mirror.fill(*mirrored)
    plan = mirror.plan()
    assert list(hops(plan)) == path
    assert found(plan) == [("mirror", version, "release") for version in path if version not in mirrored]


def test_a_mirror_that_lacks_another_architectures_images_does_not_make_the_cluster_up_to_date(mirror, tmp_path):
    (tmp_path / "graph.json").write_text(json.dumps(openshift_4.graph("4.16.20 4.16.41")))
    plan = mirror.plan(clusters.cluster_version("4.16.20", image="a.test/b@sha256:0123"), target="4.16")
    assert found(plan) == [("path", None, "image")]


def test_a_hosted_control_plane_needs_no_signature(mirror):
    mirror.fill("4.21.9")
    hosted = clusters.make(kinds.INFRASTRUCTURE, status={"controlPlaneTopology": "External"})
    plan = mirror.plan(hosted, clusters.signatures(), current="4.20.9", target="4.21")
    assert [each for each in found(plan) if each[0] == "signatures"] == []


def test_a_cluster_that_reaches_red_hat_needs_no_config_map_and_falls_back_to_the_source(mirror):
    mirror.fill("4.17.56", without=["etcd"])
    plan = mirror.plan(clusters.signatures(), retrieving())
    assert (found(plan), gaps(plan)) == ([], set())
    assert found(plan, False) == [("mirror", "4.17.56", "etcd"), ("mirror", "4.18.52", "release")]
    assert "signature" not in commands(plan)[1]
    assert mirror.plan(clusters.signatures(), retrieving(upstream="https://api.openshift.com/graph"))["ok"]


@pytest.mark.parametrize(
    ("version", "keywords"),
    [
        ({"upstream": "https://osus.example.com/api.openshift.com"}, {}),
        ({"has_retrieved": False}, {}),
        ({}, {"disconnected": True}),
    ],
)
def test_what_does_not_make_a_cluster_connected(mirror, version, keywords):
    mirror.fill("4.17.56")
    plan = mirror.plan(clusters.signatures(), retrieving(**version), target="4.17", **keywords)
    assert found(plan) == [("signatures", "4.17.56", "4.17.56")]


def test_never_contact_source_binds_a_connected_cluster(mirror):
    mirror.fill("4.17.55", "4.18.50", without=["etcd"])
    places = {RELEASES: [mirror.host + "/openshift/release-images"], PARTS: [mirror.host + "/openshift/release"]}
    plan = mirror.plan(clusters.signatures(), retrieving(), clusters.mirror_set(places, policy="NeverContactSource"))
    assert found(plan) == [("mirror", "4.17.55", "etcd"), ("mirror", "4.18.50", "etcd")]


def test_components_that_only_a_mirror_may_serve_are_not_passed_unseen(mirror):
    places = {"quay.io/openshift-release-dev/ocp-v4.0-art-dev": [mirror.host + "/openshift/release"]}
    plan = mirror.plan(retrieving(), clusters.mirror_set(places, policy="NeverContactSource"))
    assert (found(plan), gaps(plan), mirror.requests) == ([], {"mirror"}, [])


@pytest.mark.parametrize(
    ("source", "image"),
    [("quay.io/okd/scos-release", ""), ("okd.example.com/okd", "okd.example.com/okd@sha256:{:064}")],
)
def test_okds_rules_may_miss_the_repository_that_its_graph_names(mirror, tmp_path, source, image):
    old, new = "4.19.0-okd-scos.15", "4.19.0-okd-scos.16"
    graph = openshift_4.graph(f"{old} {new}")
    graph["nodes"][0]["payload"] = f"{RELEASES}@sha256:{0:064}"
    (tmp_path / "graph.json").write_text(json.dumps(graph))
    changes = (
        clusters.mirror_set({source: [mirror.host + "/okd"]}),
        clusters.cluster_version(old, image=image.format(0)),
    )
    plan = mirror.plan(*changes, current=old, target=new)
    assert (("mirror", new, RELEASES) in found(plan), mirror.requests) == (True, [])


def test_a_mirror_that_cannot_be_reached_is_not_checked(mirror):
    plan = mirror.plan(openshift_4.mirror_rules("127.0.0.1:1"))
    assert (plan["ok"], plan["target"], gaps(plan)) == (True, "4.18.52", {"mirror"})


def test_what_no_rule_covers_is_never_asked_for_and_blocks(mirror):
    mirror.fill("4.17.56")
    only_releases = clusters.mirror_set({RELEASES: [mirror.host + "/openshift/release-images"]})
    assert found(mirror.plan(only_releases, target="4.17")) == [("mirror", "4.17.56", PARTS)]
    assert mirror.plan(only_releases, target="4.17", disconnected=False)["findings"] == []
    none = clusters.mirror_set({})
    assert mirror.plan(none, target="4.17")["findings"] == []
    assert found(mirror.plan(none, target="4.17", disconnected=True)) == [("mirror", "4.17.56", RELEASES)]


def test_an_update_services_graph_names_the_mirror_itself(mirror, tmp_path):
    mirror.fill("4.17.56", without=["cli"])
    saved = tmp_path / "graph.json"
    saved.write_text(saved.read_text().replace(RELEASES, mirror.host + "/openshift/release-images"))
    assert found(mirror.plan(target="4.17")) == [("mirror", "4.17.56", "cli")]


@pytest.mark.parametrize(
    ("repository", "source"),
    [("openshift/release-images", RELEASES), ("own", "quay.io/openshift-release-dev/ocp-release")],
)
def test_a_release_that_an_update_service_names_is_copied_from_its_source(mirror, tmp_path, repository, source):
    saved = tmp_path / "graph.json"
    saved.write_text(saved.read_text().replace(RELEASES, f"{mirror.host}/{repository}"))
    plan = mirror.plan(target="4.17", disconnected=False)
    assert found(plan) == [("mirror", "4.17.56", "release")]
    assert f"--from={source}@{IMAGES['4.17.56'].digest} " in commands(plan)[0]
    assert f"--to-release-image={mirror.host}/{repository}:" in commands(plan)[0]


def test_rules_that_the_cluster_would_reject_stop_the_plan(mirror):
    assert found(mirror.plan(clusters.mirror_set({RELEASES: ["<mirror>"]}))) == [("mirror", None, "rules")]


def test_each_hop_needs_its_signature(mirror):
    mirror.fill("4.17.56", "4.18.52")
    only_the_last = clusters.signatures(IMAGES["4.18.52"].digest)
    assert found(mirror.plan(only_the_last)) == [("signatures", "4.17.56", "4.17.56")]
    assert mirror.plan(only_the_last, disconnected=False)["findings"] == []
    with_stores = clusters.cluster_version("4.16.20", spec={"signatureStores": [{"url": "https://a.test"}]})
    assert found(mirror.plan(only_the_last, with_stores), False) == [("signatures", "4.17.56", "4.17.56")]
    unlabelled = {**SIGNED, "metadata": {**SIGNED["metadata"], "labels": {}}}
    assert len(found(mirror.plan(unlabelled))) == 2
    unasked = mirror.plan(unlabelled, listed=False)
    assert (unasked["ok"], "signatures" in gaps(unasked)) == (True, True)


def test_from_4_21_the_mirror_needs_sigstore_signatures(mirror):
    def unsigned():
        plan = mirror.plan(current="4.20.9", target="4.22")
        return {each["hop"]: each["message"].rpartition("for: ")[2] for each in plan["findings"]}

    mirror.fill("4.21.9", "4.22.9")
    assert unsigned() == {"4.21.9": "release.", "4.22.9": "release, cli, etcd, installer."}
    sign(mirror, "openshift/release-images", IMAGES["4.21.9"], IMAGES["4.22.9"])
    sign(mirror, "openshift/release", *openshift_4.components("4.22.9", ["cli", "etcd"]).values())
    assert unsigned() == {"4.22.9": "installer."}


def test_only_the_mirror_that_serves_an_image_counts_for_its_signature(mirror, serve):
    second = serve()
    second.push("releases", {"4.21.9": IMAGES["4.21.9"]})
    sign(second, "releases", IMAGES["4.21.9"])
    first, components = mirror.host + "/openshift/release-images", [mirror.host + "/openshift/release"]

    def plan(*places, **keywords):
        rules = clusters.mirror_set({RELEASES: places, PARTS: components})
        return mirror.plan(rules, current="4.20.9", target="4.21", **keywords)

    mirror.push("openshift/release", openshift_4.components("4.21.9"))
    assert plan(first, second.host + "/releases")["findings"] == []
    mirror.fill("4.21.9")
    for disconnected in (True, False):
        unsigned = plan(first, second.host + "/releases", disconnected=disconnected)
        assert found(unsigned) == [("signatures", "4.21.9", "sigstore-4.21.9")]
        assert f"missing from {first}," in unsigned["findings"][0]["message"]
    assert plan(RELEASES, first, disconnected=False)["findings"] == []
    mirror.script = lambda request: error(403, "DENIED", "no") if "release-images" in request.path else None
    assert gaps(plan(first, second.host + "/releases")) == {"mirror", "signatures"}


def test_from_4_21_only_oc_mirror_is_advised(mirror):
    mirror.fill("4.22.9", without=["etcd"])
    plan = mirror.plan(current="4.20.9", target="4.22")
    advice = {each["subject"]: each["fix"] for each in plan["findings"] if each["check"] == "mirror"}
    assert (sorted(advice), commands(plan)) == (["etcd", "release"], [])
    assert "oc-mirror v2 and --remove-signatures=false" in advice["release"]
    assert "ImageSetConfiguration must cover 4.22.9" in advice["etcd"]


class TestManifestLists:
    """A multi-architecture 4.22.9, whose images all need a signature."""

    ETCD = openshift_4.for_each_architecture(lambda name: image("etcd", architecture=name))

    @pytest.fixture
    def plan(self, mirror, tmp_path):
        self.release = openshift_4.for_each_architecture(
            lambda name: openshift_4.release_of("4.22.9", {"etcd": self.ETCD}, architecture=name)
        )
        graph = openshift_4.graph("4.21.9 4.22.9", releases={**IMAGES, "4.22.9": self.release})
        (tmp_path / "graph.json").write_text(json.dumps(graph))

        def plan(mirrored, nodes, signed=(0, 1)):
            """The children are given by their positions."""
            for repository, each in (("openshift/release-images", self.release), ("openshift/release", self.ETCD)):
                mirror.push(repository, {"list": each._replace(children=tuple(each.children[n] for n in mirrored))})
                sign(mirror, repository, each, *(each.children[n] for n in signed))
            names = ("master-0", "worker-0", "worker-1")
            changes = [clusters.node(name, 34, name[:-2], architecture=each) for name, each in zip(names, nodes)]
            signature = clusters.signatures(self.release.digest)
            return mirror.plan(signature, *changes, current="4.21.9", target="4.22", arch="multi")

        return plan

    def test_each_node_needs_its_child(self, plan):
        result = plan(mirrored=[0], nodes=["amd64", "amd64", "arm64"])
        assert found(result) == [("mirror", "4.22.9", "release"), ("mirror", "4.22.9", "etcd")]
        assert "but not its image for arm64" in result["findings"][1]["message"]

    def test_a_child_that_no_node_needs_may_be_absent(self, plan):
        result = plan(mirrored=[1], nodes=["arm64"] * 3, signed=[1])
        assert (result["findings"], result["not_checked"]) == ([], [])

    def test_with_no_nodes_to_go_by_an_absent_child_is_not_checked(self, plan):
        result = plan(mirrored=[1], nodes=[""] * 3)
        assert (found(result), "mirror" in gaps(result)) == ([], True)

    def test_the_signature_is_the_childs(self, plan):
        result = plan(mirrored=[0, 1], nodes=["amd64", "amd64", "arm64"], signed=[0])
        assert found(result) == [("signatures", "4.22.9", "sigstore-4.22.9")]


def test_a_fleet_asks_once_and_a_host_that_asks_again_sees_the_mirror_mended(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(shared_answers, "FAILURE_SECONDS", 0)
    mirror.fill("4.17.55", "4.18.50", without=["etcd"])
    objects = clusters.healthy("4.16.20", openshift_4.mirror_rules(mirror.host), SIGNED)
    keywords = {"cluster": objects, "graph": str(tmp_path / "graph.json")}

    def is_ok(host):
        return look_up("ocp_upgrade_plan", ["4.18"], keywords, folder=str(tmp_path), host=host)[0]["ok"]

    assert not is_ok("first")
    of_one = len(mirror.requests)
    assert not any(is_ok(f"cluster-{number}") for number in range(5))
    assert len(mirror.requests) == of_one
    mirror.fill("4.17.55", "4.18.50")
    assert is_ok("first")
