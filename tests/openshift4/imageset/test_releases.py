"""Which files there are, and the releases that oc-mirror would copy with them."""

from itertools import combinations

import pytest

from devtools import clusters, openshift_4
from ocp_versions.openshift4.runbook.imageset import image_sets

from . import oc_mirror
from .conftest import header

# As in Red Hat's channels, the newest releases of 4.16 are in eus channels only, and 4.18.9 has not reached 4.19's.
CHANNELS = {
    "stable-4.16": ["4.16.1", "4.16.5", "4.16.7"],
    "eus-4.16": ["4.16.1", "4.16.5", "4.16.7", "4.16.9"],
    "stable-4.17": ["4.16.1", "4.16.5", "4.16.7", "4.17.5", "4.17.7"],
    "stable-4.18": ["4.16.1", "4.16.5", "4.16.7", "4.17.5", "4.17.7", "4.18.5", "4.18.7", "4.18.9"],
    "eus-4.18": ["4.16.1", "4.16.5", "4.16.7", "4.16.9", "4.17.5", "4.17.7", "4.18.5", "4.18.7", "4.18.9"],
    "stable-4.19": ["4.18.5", "4.18.7", "4.19.5"],
    "eus-4.20": ["4.18.5", "4.18.7", "4.19.5", "4.20.5"],
}
EDGES = [
    *("4.16.1 4.16.5", "4.16.1 4.16.7", "4.16.1 4.16.9", "4.16.5 4.16.7", "4.16.5 4.16.9", "4.16.7 4.16.9 SlowDrain"),
    *("4.16.5 4.17.5", "4.16.7 4.17.7", "4.16.9 4.17.7", "4.17.5 4.17.7", "4.17.5 4.18.5", "4.17.7 4.18.7"),
    *("4.17.7 4.18.9 SlowDrain", "4.18.5 4.18.7", "4.18.5 4.18.9", "4.18.7 4.19.5", "4.19.5 4.20.5"),
]
GRAPH = openshift_4.in_channels(openshift_4.graph(*EDGES), CHANNELS)


@pytest.fixture
def cluster(needs, registry):
    """What a disconnected cluster needs for its update."""

    def plan(version, target, channel="eus-4.18", server=registry, graph=GRAPH, spec=(), status=(), **variables):
        own = clusters.cluster_version(version, spec={"channel": channel, **dict(spec)}, **dict(status))
        rules = [openshift_4.mirror_rules(server.host)] if server else []
        return needs(clusters.healthy(version, own, *rules), target, graph, **variables)

    return plan


def files_of(*plans):
    return image_sets({f"cluster-{number}": plan for number, plan in enumerate(plans)})


def copied(files, graph=GRAPH):
    return [oc_mirror.releases(oc_mirror.load(each.text), graph) for each in files]


def fewest_files(versions):
    """By trying every way."""
    if not versions:
        return 0
    first, *others = versions
    partners = [other for other in others if f"{first} {other}" in EDGES]
    return 1 + min(fewest_files([each for each in others if each != partner]) for partner in (None, *partners))


def test_a_release_that_only_an_eus_channel_has_is_taken_from_that(cluster):
    (file,) = files_of(cluster("4.16.1", "4.16.9", "eus-4.16"))
    assert oc_mirror.load(file.text)["platform"]["channels"][0]["name"] == "eus-4.16"
    assert copied([file]) == [["4.16.9"]]


def test_two_eus_updates_take_two_files(cluster, registry):
    files = files_of(cluster("4.16.9", "4.20"))
    stem = f"imageset-{registry.host.replace(':', '_')}"
    assert [each.name for each in files] == [f"{stem}.yaml", f"{stem}-2.yaml"]
    assert copied(files) == [["4.17.7", "4.18.7"], ["4.19.5", "4.20.5"]]


def test_releases_that_a_risky_update_joins_do_not_share_a_file(cluster):
    plan = cluster("4.16.9", "4.18.9", among="4.17.7,4.18.9", updates_accept_risks="SlowDrain")
    assert copied(files_of(plan)) == [["4.17.7"], ["4.18.9"]]


def test_a_risk_that_only_a_cluster_knows_of_counts_too(cluster):
    update = {"release": {"version": "4.18.7"}, "risks": [openshift_4.risk("New")]}
    knowing = cluster("4.17.7", "4.18.7", status={"conditionalUpdates": [update]}, updates_accept_risks="New")
    assert copied(files_of(cluster("4.16.9", "4.17.7"), knowing)) == [["4.17.7"], ["4.18.7"]]


@pytest.mark.slow
def test_any_fleet_gets_exactly_its_releases_in_the_fewest_files(cluster):
    starts = {edge.split()[1]: edge.split()[0] for edge in EDGES if "SlowDrain" not in edge}
    plans = {}
    for end in sorted(starts, key=oc_mirror.order):
        channel = "eus-4.20" if oc_mirror.order(end)[1] > 18 else "eus-4.18"
        plans[end] = cluster(starts[end], end, channel)
    for planned in (each for count in range(1, len(plans) + 1) for each in combinations(plans, count)):
        files = files_of(*map(plans.get, planned))
        assert sorted((version for each in copied(files) for version in each), key=oc_mirror.order) == list(planned)
        assert len(files) == fewest_files(planned), planned


def test_a_cluster_is_given_only_the_files_that_have_its_releases(cluster):
    files = files_of(cluster("4.16.9", "4.20"), cluster("4.19.5", "4.20", "eus-4.20"))
    assert [each.hosts for each in files] == [["cluster-0"], ["cluster-0", "cluster-1"]]


def test_okd_has_its_type_and_no_graph_image(cluster):
    versions = [f"4.19.0-okd-scos.{number}" for number in (1, 2, 9, 10)]
    graph = openshift_4.graph(*map(" ".join, zip(versions, versions[1:])))
    graph = openshift_4.in_channels(graph, {"stable-scos-4": versions})
    own_service = {"upstream": "http://127.0.0.1:9/graph"}
    files = files_of(cluster(versions[0], versions[-1], "stable-scos-4", graph=graph, spec=own_service))
    assert copied(files, graph) == [versions[1:3], versions[3:]]
    platform = oc_mirror.load(files[0].text)["platform"]
    assert (platform["channels"][0]["type"], "graph" in platform) == ("okd", False)


def test_architectures_share_a_file_only_where_they_need_the_same_releases(cluster):
    files = files_of(cluster("4.16.9", "4.20"), cluster("4.16.9", "4.19", updates_arch="multi"))
    architectures = [oc_mirror.load(each.text)["platform"]["architectures"] for each in files]
    assert list(zip(copied(files), architectures)) == [
        (["4.17.7", "4.18.7"], ["amd64", "multi"]),
        (["4.19.5", "4.20.5"], ["amd64"]),
        (["4.19.5"], ["multi"]),
    ]


def test_an_update_service_gets_the_graph_image_and_the_running_release(cluster):
    own_service = cluster("4.19.5", "4.20", "eus-4.20", spec={"upstream": "http://127.0.0.1:9/graph"})
    files = files_of(cluster("4.16.1", "4.16.9", "eus-4.16"), own_service)
    assert copied(files) == [["4.16.9"], ["4.19.5", "4.20.5"]]
    assert ["graph" in oc_mirror.load(each.text)["platform"] for each in files] == [True, False]
    assert "cluster-1" in files[0].hosts


def test_a_hosts_name_cannot_leave_its_comment(cluster):
    (file,) = image_sets({"a\nkind: b\u2028c: d\x85e: f": cluster("4.17.5", "4.18.5")})
    assert list(oc_mirror.load(file.text)) == ["platform"]


def test_a_number_is_left_out_if_another_registry_has_that_name(cluster):
    def moved_to(registry, plan):
        return plan._replace(releases=tuple(each._replace(mirror=f"{registry}/ocp4") for each in plan.releases))

    files = files_of(
        moved_to("a.mirror", cluster("4.16.9", "4.20")), moved_to("a.mirror-2", cluster("4.17.5", "4.18.5"))
    )
    assert [each.name[len("imageset-a.") :] for each in files] == ["mirror.yaml", "mirror-3.yaml", "mirror-2.yaml"]
    assert [each.destinations for each in files] == [["a.mirror"], ["a.mirror"], ["a.mirror-2"]]


def test_each_mirror_registry_has_files_for_its_own_clusters(cluster, serve):
    first, second = sorted([serve(), serve()], key=lambda server: server.host)
    plans = {
        "a": cluster("4.16.5", "4.18.5", server=first),
        "b": cluster("4.17.5", "4.18.5", server=first),
        "c": cluster("4.17.5", "4.18.5", server=second),
        "connected": cluster("4.16.5", "4.18.5", server=None),
        "done": cluster("4.18.5", "4.18.5", server=second),
    }
    files = image_sets(plans)
    assert [(each.destinations, each.hosts) for each in files] == [([first.host], ["a", "b"]), ([second.host], ["c"])]
    assert copied(files) == [["4.17.5", "4.18.5"], ["4.18.5"]]
    assert "No file has the operators of a, b." in header(files[0].text)


def test_the_file_is_written_beside_the_runbooks_that_link_to_it(fleet, registry, tmp_path):
    rules = openshift_4.mirror_rules(registry.host)
    objects = {"east": clusters.healthy("4.16.20", rules), "west": clusters.healthy("4.16.20")}
    fleet(objects, ocp_runbook=str(tmp_path / "runbooks"))
    name = f"imageset-{registry.host.replace(':', '_')}.yaml"
    files = {each.name: each.read_text() for each in (tmp_path / "runbooks").iterdir()}
    assert sorted(each for each in files if not each.endswith("-vars.yml")) == ["east.md", name, "west.md"]
    assert (f"]({name})" in files["east.md"], "imageset" in files["west.md"]) == (True, False)
    assert oc_mirror.load(files[name])["platform"]["channels"][0]["minVersion"] == "4.17.55"
