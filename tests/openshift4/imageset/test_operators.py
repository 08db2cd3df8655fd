"""The catalogs that oc-mirror would make from the file must serve the plans that it was made from."""

import pytest

from devtools import catalogs, clusters, openshift_4
from ocp_versions.openshift4.runbook.imageset import image_sets

from ..upgrade_plan.operators.made_up import INDEX, installed_storage, save, steps, storage
from ..upgrade_plan.plans import plan_of
from . import oc_mirror
from .conftest import header

EDGES = ["4.16.20 4.17.55", "4.17.55 4.18.50"]
INSTALLED = clusters.subscribed("tools/op", "1.0.0", "stable")


def requires(name, version_range):
    return {"type": "olm.package.required", "value": {"packageName": name, "versionRange": version_range}}


def chained(name, *versions, **properties):
    return catalogs.package(name, {"stable": catalogs.chain(name, *versions)}, **properties)


def packages(mirror, minor):
    (entry,) = [each for each in mirror["operators"] if each["catalog"] == f"{INDEX}:v4.{minor}"]
    return {each["name"]: {key: each[key] for key in each if key != "name"} for each in entry["packages"]}


@pytest.fixture
def site(registry, needs, tmp_path):
    """Gives the file for clusters with these operators, whose catalogs are in a folder and in no mirror yet."""

    def cluster(operators, image="redhat/redhat-operator-index:v4.16"):
        source = clusters.catalog_source(f"{registry.host}/{image}")
        return clusters.healthy("4.16.20", openshift_4.mirror_rules(registry.host), source, *operators)

    def ask(objects_of, *fleet, **source):
        folder = save(tmp_path / "full", objects_of) if objects_of else True
        plans = {
            f"cluster-{number}": needs(cluster(operators, **source), "4.18", openshift_4.graph(*EDGES), catalogs=folder)
            for number, operators in enumerate(fleet)
        }
        (file,) = image_sets(plans)
        return oc_mirror.load(file.text), header(file.text)

    def steps_before_and_after(mirror, objects_of, operators):
        entries = {entry["catalog"]: entry for entry in mirror["operators"]}
        save(
            tmp_path / "filtered",
            lambda minor: oc_mirror.filtered(entries[f"{INDEX}:v4.{minor}"], objects_of(minor)),
            minors=(16, 17, 18),
        )
        folders = (str(tmp_path / name) for name in ("full", "filtered"))
        return [steps(plan_of(tmp_path, cluster(operators), "4.18", *EDGES, catalogs=each)) for each in folders]

    ask.steps_before_and_after = steps_before_and_after
    return ask


def test_a_channel_that_is_left_is_kept_beside_the_new_one(site):
    mirror, _ = site(storage, installed_storage())
    channels = [{"name": f"stable-4.{minor}", "minVersion": f"4.{minor}.9"} for minor in (16, 17)]
    assert packages(mirror, 17) == {"odf": {"defaultChannel": "stable-4.17", "channels": channels}}
    assert packages(mirror, 18) == {"odf": {"defaultChannel": "stable-4.17", "channels": channels[1:]}}


@pytest.mark.parametrize(
    ("versions", "lowest"),
    [
        (["1.1.0", "1.2.0", "1.10.0"], "1.1.0"),
        (["1.1.0-rhodf", "1.2.0-rhodf", "1.10.0-rhodf"], "1.1.0-rhodf"),
        (["1.1.0+0.17", "1.2.0", "1.10.0-3"], "1.1.0-0"),
    ],
)
@pytest.mark.slow
def test_each_clusters_whole_way_survives_the_filter(site, versions, lowest):
    def objects_of(minor):
        return chained("op", "0.9.0", "1.0.0", *(versions if minor > 16 else []))

    fleet = [clusters.subscribed("tools/op", "0.9.0", "stable"), INSTALLED]
    mirror, _ = site(objects_of, *fleet)
    for operators in fleet:
        before, after = site.steps_before_and_after(mirror, objects_of, operators)
        assert before == after
        assert before[-1][-1] == f"op.v{versions[-1]}"
    assert packages(mirror, 17)["op"]["channels"] == [{"name": "stable", "minVersion": lowest}]


def test_dependencies_and_their_own_are_listed(site):
    def objects_of(_):
        return [
            *chained(
                "op", "1.0.0", "1.1.0", properties={"op.v1.1.0": [requires("db", "<2.0.0"), requires("x", "1.x")]}
            ),
            *catalogs.package(
                "db",
                {"new": catalogs.chain("db", "2.0.0"), "old": catalogs.chain("db", "1.0.0", "1.5.0")},
                {"db.v1.5.0": [requires("disk", "3.0.0"), requires("op", ">=1.0.0")]},
            ),
            *chained("disk", "2.0.0", "3.0.0", "4.0.0"),
        ]

    mirror, words = site(objects_of, INSTALLED)
    listed = packages(mirror, 16)
    assert list(listed) == ["db", "disk", "op"]
    assert listed["db"] == {"defaultChannel": "old", "channels": [{"name": "old", "minVersion": "1.5.0"}]}
    assert listed["disk"]["channels"] == [{"name": "stable", "minVersion": "3.0.0"}]
    assert "The catalog lacks x, in a version that op requires" in words


def test_a_required_api_is_mentioned(site):
    api = {"type": "olm.gvk.required", "value": {"group": "a", "version": "v1", "kind": "B"}}
    assert "op requires APIs" in site(lambda _: chained("op", "1.0.0", properties={"op.v1.0.0": [api]}), INSTALLED)[1]


def test_a_catalog_with_none_of_the_packages_is_not_copied_whole(site):
    mirror, words = site(lambda minor: chained("op" if minor < 18 else "other", "1.0.0"), INSTALLED)
    assert [entry["catalog"][-5:] for entry in mirror["operators"]] == ["v4.16", "v4.17"]
    assert "v4.18: The catalog lacks op" in words


def test_a_stranded_operator_keeps_every_channel_and_the_default_is_not_emptied(site):
    def objects_of(minor):
        return chained("op", "1.0.0") if minor == 16 else catalogs.package("op", {"old": catalogs.chain("op", "0.5.0")})

    mirror, words = site(objects_of, INSTALLED)
    assert packages(mirror, 17) == {"op": {"minVersion": "0.0.0-0"}}
    assert "The channel stable of op is gone" in words


def test_what_a_mirror_lacks_is_listed_whole_so_that_no_default_channel_is_emptied(site, registry):
    contents = {"v4.16": chained("op", "1.0.0"), "v4.17": chained("other", "1.0.0")}
    registry.push("redhat/redhat-operator-index", {tag: catalogs.image(each) for tag, each in contents.items()})
    mirror, words = site(None, INSTALLED)
    assert len(mirror["operators"]) == 2, "the running release's catalog does not change"
    assert packages(mirror, 17) == packages(mirror, 18) == {"op": {"minVersion": "0.0.0-0"}}
    channels = {"fast": catalogs.chain("op", "1.0.0", "1.1.0-rhodf"), "stable": catalogs.chain("op", "0.5.0")}
    published = [{**each, "defaultChannel": "stable"} for each in catalogs.package("op", channels)]
    kept = [each["name"] for each in oc_mirror.filtered(mirror["operators"][-1], published)]
    assert {"op.v0.5.0", "op.v1.0.0", "op.v1.1.0-rhodf"} <= set(kept)
    assert "v4.17: The mirrored catalog lacks op" in words
    assert "v4.18: The steps of op are not known" in words


@pytest.mark.parametrize("limit", [16, 17])
def test_a_channel_that_was_never_mirrored_may_lead_past_a_limit(site, registry, limit):
    stays = {"op.v1.0.0": [{"type": "olm.maxOpenShiftVersion", "value": f"4.{limit}"}]}
    image = catalogs.image(chained("op", "1.0.0", properties=stays))
    registry.push("redhat/redhat-operator-index", dict.fromkeys(("v4.16", "v4.17", "v4.18"), image))
    mirror, words = site(None, clusters.subscribed("tools/op", "1.0.0", "stable", f"4.{limit}"))
    assert [list(packages(mirror, minor)["op"]) for minor in (limit, 18)] == [["minVersion"]] * 2
    assert f"v4.{limit}: The steps of op are not known" in words


def test_a_catalog_that_changes_for_one_cluster_keeps_the_others_packages(site, registry):
    objects = [*chained("op", "1.0.0"), *chained("late", "1.0.0", "1.1.0")]
    registry.push("redhat/redhat-operator-index", {"v4.16": catalogs.image(objects)})
    mirror, _ = site(lambda _: objects, INSTALLED, clusters.subscribed("tools/late", "1.0.0", "stable"))
    assert list(packages(mirror, 16)) == ["late", "op"]


def test_a_catalog_lands_where_its_catalog_source_looks(site):
    mirror, _ = site(storage, installed_storage(), image="olm/redhat-operator-index:v4.16")
    assert {entry["targetCatalog"] for entry in mirror["operators"]} == {"olm/redhat-operator-index"}


def test_a_catalog_of_unknown_origin_is_announced(site):
    assert "It is not known where" in site(None, INSTALLED, image="olm/own:v4.16")[1]


@pytest.mark.parametrize("name", ["4.10", "no", "a: b #c", '"\\\n- x', "{{ y }}", "\u2028\x85\U0001f600\x7f"])
@pytest.mark.slow
def test_a_channels_name_stays_text(site, name):
    objects = catalogs.package("op", {name: catalogs.chain("op", "1.0.0", "1.1.0")})
    mirror, _ = site(lambda _: objects, clusters.subscribed("tools/op", "1.0.0", ""))
    assert packages(mirror, 16)["op"] == {"defaultChannel": name, "channels": [{"name": name, "minVersion": "1.1.0"}]}


def test_a_package_that_an_operator_subscribes_to_by_itself_is_listed(site):
    def catalog(minor):
        return [*storage(minor, name="odf-operator"), *storage(minor, name="odf-dependencies")]

    mirror, _ = site(catalog, clusters.subscribed("storage/odf-operator", "4.17.9", "stable-4.18", "4.18"))
    assert sorted(packages(mirror, 18)) == ["odf-dependencies", "odf-operator"]
