"""Which files there are, and the releases that oc-mirror would copy with them."""

from itertools import combinations

import pytest

from devtools import clusters, openshift_4
from ocp_versions.openshift4.imageset.configuration import file_names, image_sets
from ocp_versions.openshift4.upgrade_plan.to_mirror import ToMirror, WantedRelease

from . import oc_mirror
from .conftest import header

VERSIONS = [f"4.{minor}.{patch}" for minor in range(16, 21) for patch in (1, 5, 7, 9)]
EDGES = [
    f"{one} {other}"
    for one, other in combinations(VERSIONS, 2)
    if oc_mirror.order(other)[1] - oc_mirror.order(one)[1] <= 1
]
MIRROR = "mirror.invalid:8443/ocp/openshift/release-images"


def path(*versions, channel="", **fields):
    """The hops of a cluster, which are in eus channels unless another is named."""
    releases = []
    for before, version in zip(["", *versions], versions):
        minor = oc_mirror.order(version)[1]
        usual = {"mirror": MIRROR, "arch": "amd64", "follows": before, "needs_graph_image": False}
        name = channel or f"eus-4.{minor + minor % 2}"
        releases.append(WantedRelease(version=version, channel=name, **{**usual, **fields}))
    return ToMirror(releases=tuple(releases))


def only_file(*plans):
    (text,) = image_sets({f"cluster-{number}": plan for number, plan in enumerate(plans)}).values()
    return oc_mirror.load(text), header(text)


@pytest.mark.parametrize("plans", [[["4.16.5"]], [["4.17.5", "4.18.5"]], [["4.18.5"], ["4.17.5", "4.18.5"]]])
def test_one_release_or_one_update_between_two_is_exact(plans):
    mirror, words = only_file(*(path(*each) for each in plans))
    assert oc_mirror.releases(mirror, EDGES) == plans[-1]
    assert "may copy more" not in words


@pytest.mark.slow
def test_every_planned_release_is_copied_and_any_other_is_announced():
    for planned in (each for count in (2, 3) for each in combinations(VERSIONS[1::2], count)):
        mirror, words = only_file(*(path(version) for version in planned))
        copied = oc_mirror.releases(mirror, EDGES)
        named = {channel[key] for channel in mirror["platform"]["channels"] for key in ("minVersion", "maxVersion")}
        assert named == set(planned) <= set(copied)
        assert copied == list(planned) or "may copy more" in words


def test_the_newest_releases_of_two_eus_steps_get_no_others():
    planned = ["4.16.9", "4.17.9", "4.18.9", "4.19.9", "4.20.5"]
    assert oc_mirror.releases(only_file(path(*planned))[0], EDGES) == planned


def test_a_third_release_of_one_minor_version_goes_into_a_wider_channel():
    planned = ["4.18.1", "4.18.7", "4.18.9"]
    mirror, _ = only_file(*map(path, planned))
    assert [channel["name"] for channel in mirror["platform"]["channels"]] == ["stable-4.18", "fast-4.18"]
    assert oc_mirror.releases(mirror, EDGES) == planned


def test_okd_has_its_type_and_one_channel_which_gives_a_range():
    versions = [f"4.19.0-okd-scos.{number}" for number in (2, 5, 9, 10)]
    planned = [versions[0], *versions[2:]]
    mirror, words = only_file(path(*planned, channel="stable-scos-4", needs_graph_image=True))
    assert [each["type"] for each in mirror["platform"]["channels"]] == ["okd"]
    assert "graph" not in mirror["platform"]
    assert oc_mirror.releases(mirror, map(" ".join, zip(versions, versions[1:]))) == versions
    assert "stable-scos-4 gives every release from" in words
    assert "OCP_SIGNATURE_URL" in words


def test_architectures_apply_to_every_release():
    mirror, words = only_file(path("4.17.5", "4.18.5"), path("4.18.5", arch="multi"))
    assert mirror["platform"]["architectures"] == ["amd64", "multi"]
    assert "every release for every architecture" in words


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        (path("4.18.5"), "Merge this into the ImageSetConfiguration that fills the registry"),
        (path("4.18.5"), "from disk to docker://mirror.invalid:8443/ocp."),
        (path("4.18.5"), "The operators of cluster-0 are not included"),
        (path("4.21.5"), "--remove-signatures=false"),
        (path("4.22.5", "4.23.1", "5.0.1", channel="stable-5.0"), "once for the channels of each major version"),
        (path("4.18.5", mirror="mirror.invalid/ocp4"), "puts them in mirror.invalid/openshift/release-images"),
    ],
)
def test_the_header_says_how_to_use_it(plan, words):
    assert words in only_file(plan)[1]


def test_a_hosts_name_cannot_leave_its_comment():
    (text,) = image_sets({"a\nkind: b\u2028c: d\x85e: f": path("4.18.5")}).values()
    assert list(oc_mirror.load(text)) == ["platform"]


def test_each_mirror_registry_has_one_file_for_its_clusters(needs, serve):
    first, second = serve(), serve()
    edges = ["4.16.1 4.17.5", "4.17.1 4.18.5", "4.17.5 4.18.5"]

    def cluster(version, server, **spec):
        own = clusters.cluster_version(version, spec={"channel": "eus-4.16", **spec})
        rules = [openshift_4.mirror_rules(server.host)] if server else []
        return needs(clusters.healthy(version, own, *rules), "4.18", edges)

    plans = {
        "a": cluster("4.16.1", first),
        "b": cluster("4.17.1", first),
        "c": cluster("4.17.1", second, upstream=f"http://{second.host}/graph"),
        "connected": cluster("4.16.1", None),
        "done": cluster("4.18.5", second),
    }
    names = [f"imageset-{server.host.replace(':', '_')}.yaml" for server in (first, second)]
    assert list(map(file_names, plans.values())) == [names[:1], names[:1], names[1:], [], []]
    files = image_sets(plans)
    mirrors = [oc_mirror.load(files[name]) for name in names]
    assert [oc_mirror.releases(mirror, edges) for mirror in mirrors] == [["4.17.5", "4.18.5"], ["4.18.5"]]
    assert ["graph" in mirror["platform"] for mirror in mirrors] == [False, True]
    assert "serves a, b." in header(files[names[0]])


def test_the_file_is_written_beside_the_runbooks_that_link_to_it(fleet, registry, tmp_path):
    rules = openshift_4.mirror_rules(registry.host)
    objects = {"east": clusters.healthy("4.16.20", rules), "west": clusters.healthy("4.16.20")}
    fleet(objects, ocp_runbook=str(tmp_path / "runbooks"))
    name = f"imageset-{registry.host.replace(':', '_')}.yaml"
    files = {each.name: each.read_text() for each in (tmp_path / "runbooks").iterdir()}
    assert sorted(each for each in files if not each.endswith("-vars.yml")) == ["east.md", name, "west.md"]
    assert (f"]({name})" in files["east.md"], "imageset" in files["west.md"]) == (True, False)
    assert oc_mirror.load(files[name])["platform"]["channels"][0]["minVersion"] == "4.17.55"
