"""Operators in the plan of a connected cluster, from a folder of saved catalogs."""

import json

import pytest

from devtools import catalogs, clusters, openshift_4
from ocp_versions.errors import OcpError
from ocp_versions.kubernetes import kinds

from ....support.core import look_up
from ..plans import EDGES, commands, finding_about, found, gaps, hops
from .made_up import DEFAULT_SOURCE, INDEX, hops_that_tell, installed_storage, save, simple, steps, storage, told

OTHER = catalogs.package("other", {"stable": catalogs.chain("other", "1.0.0")})
INSTALLED = clusters.subscribed("tools/op", "1.0.0", "stable")


@pytest.mark.parametrize("value", [None, False, "no", ""])
def test_catalogs_are_skipped_unless_they_are_requested(plan, value):
    result = plan("4.16.20", "4.18", DEFAULT_SOURCE, *INSTALLED, catalogs=value)
    assert (result["verdict"], result["operators"]) == ("ready", [])
    assert "catalogs" in [each["check"] for each in result["skipped"]]


@pytest.mark.parametrize("value", ["/no/such/folder", "ture", ["a"]])
def test_catalogs_must_be_a_flag_or_a_folder(plan, value):
    with pytest.raises(OcpError, match="is not a folder on the controller"):
        plan("4.16.20", "4.18", catalogs=value)


def test_a_relative_folder_may_be_beside_the_playbook(tmp_path):
    save(tmp_path / "catalogs", storage)
    (tmp_path / "graph.json").write_text(json.dumps(openshift_4.graph(*EDGES)))
    objects = clusters.healthy("4.16.20", DEFAULT_SOURCE, *installed_storage())
    keywords = {"cluster": objects, "graph": "graph.json", "catalogs": "catalogs"}
    (result,) = look_up("ocp_upgrade_plan", ["4.18"], keywords, variables={"playbook_dir": str(tmp_path)})
    assert steps(result) == [("4.17", "stable-4.17", "odf.v4.17.9")]


def test_each_channel_is_changed_as_late_as_the_limits_allow(planned):
    result = planned(storage, *installed_storage(patch=3), target="4.20")
    assert result["operators"] == [
        {
            "namespace": "storage",
            "package": "odf",
            "installed": "odf.v4.16.3",
            "channel": "stable-4.16",
            "steps": [
                {"release": f"4.{minor}", "channel": f"stable-4.{minor}", "installs": [f"odf.v4.{minor}.9"]}
                for minor in (16, 17, 18, 19)
            ],
        }
    ]
    assert (result["verdict"], found(result)) == (
        "blocked_later",
        [
            ("operators", "4.18.50", "storage/odf.v4.16.3"),
            *(("catalogs", hop, "storage/odf") for hop in ("4.18.50", "4.19.9", "4.20.9")),
        ],
    )
    fix = finding_about(result, "storage/odf.v4.16.3")["fix"]
    assert fix.endswith(
        "4.17, change the Subscription's channel to stable-4.17, and wait for OLM to install odf.v4.17.9."
    )
    assert hops_that_tell(result, "must move to the channel") == ["4.18.50", "4.19.9", "4.20.9"]
    assert hops_that_tell(result, "repointed") == []
    assert any("vendor supports the move" in each["why"] for each in result["skipped"])


def test_a_change_that_is_due_now_comes_with_its_command(planned):
    source = clusters.catalog_source(f"{INDEX}:v4.17")
    result = planned(storage, source, *installed_storage(), current="4.17.55")
    assert finding_about(result, "storage/odf.v4.16.9")["fix"].endswith(
        "Run: oc patch subscriptions.operators.coreos.com odf -n storage --type=merge -p 'spec: {channel: stable-4.17}'"
    )


def test_a_channel_that_looks_like_a_number_stays_text(planned):
    result = planned(lambda _: catalogs.package("op", {"3.20": catalogs.chain("op", "1.0.0", "3.20.0")}), *INSTALLED)
    assert commands(result)[0].endswith("-p 'spec: {channel: !!str 3.20}'")


def test_a_channel_that_cannot_be_left_in_time_is_changed_after_the_hop(planned):
    def objects_of(minor):
        return (
            simple("1.0.0") if minor == 16 else catalogs.package("op", {"v2": catalogs.chain("op", "1.0.0", "2.0.0")})
        )

    result = planned(objects_of, *INSTALLED)
    assert (result["verdict"], steps(result)) == ("blocked_later", [("4.17", "v2", "op.v2.0.0")])
    assert hops_that_tell(result, "has no channel stable, which tools/op is subscribed to") == ["4.17.55"]


@pytest.mark.parametrize(
    ("lacking", "passes"),
    [((18, 19), [True, False, False]), ((18,), [True, False, True]), ((16,), [True] * 3), (range(21), [False] * 3)],
)
def test_a_package_that_a_hops_catalog_lacks_blocks(planned, lacking, passes):
    result = planned(lambda minor: OTHER if minor in lacking else simple("1.0.0"), *INSTALLED, target="4.19")
    assert list(hops(result).values()) == passes
    assert len(hops_that_tell(result, "has no package op")) == 1


def test_no_catalog_stops_a_z_stream_update(planned):
    assert planned(lambda _: OTHER, *INSTALLED, current="4.16.1", target="4.16")["verdict"] == "ready"


def test_an_operator_with_no_edge_only_warns(planned):
    result = planned(lambda minor: simple(f"{minor}.0.0"), *INSTALLED)
    assert (result["verdict"], steps(result), hops_that_tell(result, "no upgrade edge")) == ("ready", [], ["4.18.50"])


def test_a_limit_that_no_channel_leads_past(planned):
    result = planned(lambda _: storage(16), *installed_storage())
    ((hop, text),) = told(result, "operators")
    assert (hop, "No channel in the catalog of 4.17 leads to a version that allows 4.18" in text) == ("4.18.50", True)


@pytest.mark.parametrize(("approval", "verdict"), [("Automatic", "blocked_later"), ("Manual", "ready")])
def test_the_limit_of_a_version_that_olm_installs_on_the_way(planned, approval, verdict):
    limit = {"op.v2.0.0": [{"type": "olm.maxOpenShiftVersion", "value": 4.17}]}
    subscription = clusters.subscribed("tools/op", "1.0.0", "stable", installPlanApproval=approval)
    result = planned(lambda _: simple("1.0.0", "2.0.0", properties=limit), *subscription)
    assert (result["verdict"], finding_about(result, "tools/op.v2.0.0")["hop"]) == (verdict, "4.18.50")


@pytest.mark.parametrize(("namespace", "expected"), [("tools", ["4.17.55"]), ("elsewhere", [])])
def test_one_manual_subscription_makes_its_whole_namespace_manual(planned, namespace, expected):
    neighbor = clusters.subscribed(f"{namespace}/other", "1.0.0", "stable", installPlanApproval="Manual")
    result = planned(lambda minor: OTHER + simple(*["1.0.0", "2.0.0"][: minor - 15]), *INSTALLED, *neighbor)
    assert hops_that_tell(result, "an InstallPlan needs approval for op.v2.0.0") == expected


def test_a_subscription_that_something_manages_gets_no_command(planned):
    subscription, csv = installed_storage()
    subscription["metadata"]["ownerReferences"] = [{"kind": "Subscription", "name": "parent"}]
    result = planned(storage, subscription, csv)
    assert (commands(result), hops_that_tell(result, "update the Subscription parent")) == ([], ["4.18.50"])


def test_a_catalog_source_of_ones_own_must_be_repointed(planned):
    own = clusters.catalog_source("registry.invalid/redhat-operator-index:v4.16", "cs-redhat-operator-index-v4-16")
    ready = clusters.catalog_source("registry.invalid/redhat-operator-index:v4.17", "next")
    subscription = clusters.subscribed("tools/op", "1.0.0", "stable", source="cs-redhat-operator-index-v4-16")
    assert commands(planned(lambda _: simple("1.0.0"), own, ready, *subscription)) == [
        "oc patch subscriptions.operators.coreos.com op -n tools --type=merge -p 'spec: {source: next}'",
        "oc patch catalogsources.operators.coreos.com next -n openshift-marketplace --type=merge "
        "-p 'spec: {image: registry.invalid/redhat-operator-index:v4.18}'",
    ]
    alone = planned(lambda _: simple("1.0.0"), own, *subscription)
    assert hops_that_tell(alone, "oc-mirror's CatalogSource cs-redhat-operator-index-v4-18") == ["4.18.50"]


def test_a_catalog_that_is_two_releases_behind_is_taken_for_a_pin(planned):
    result = planned(lambda minor: simple("1.0.0", f"{minor}.0.0"), *INSTALLED, current="4.18.50", target="4.19")
    assert steps(result) == [("4.18", "stable", "op.v16.0.0")]
    assert hops_that_tell(result, "has the catalog of 4.16, but the cluster runs 4.18") == [None]


def test_between_a_hop_and_the_repointing_the_new_catalog_counts(planned):
    own = clusters.catalog_source("registry.invalid/redhat-operator-index:v4.16", "own")
    result = planned(storage, own, *installed_storage(source="own"), current="4.17.55")
    assert steps(result) == [("4.17", "stable-4.17", "odf.v4.17.9")]
    assert hops_that_tell(result, "must be repointed") == [None, "4.18.50"]
    assert "remove" not in str(result["findings"])


@pytest.mark.parametrize(("newer", "is_repointed"), [(simple("1.0.0"), True), (OTHER, False)])
def test_at_the_target_an_older_catalog_is_kept_if_only_it_has_the_package(planned, newer, is_repointed):
    own = clusters.catalog_source("registry.invalid/redhat-operator-index:v4.17", "own")
    subscription = clusters.subscribed("tools/op", "1.0.0", "stable", source="own")
    result = planned(lambda minor: newer if minor == 18 else simple("1.0.0"), own, *subscription, current="4.18.50")
    assert (result["verdict"], bool(commands(result))) == ("up_to_date", is_repointed)


@pytest.mark.parametrize(
    ("tag", "verdict"), [("v4.{kube_minor_version}", "ready"), ("{kube_patch_version}", "incomplete")]
)
def test_an_image_template_switches_the_catalog_by_itself(planned, tmp_path, tag, verdict):
    save(tmp_path / "catalogs", lambda minor: simple("1.0.0", "2.0.0"), minors=[30, 31])
    source = clusters.catalog_source(f"{INDEX}:v4.16", annotations={"olm.catalogImageTemplate": f"{INDEX}:{tag}"})
    result = planned(lambda _: simple("1.0.0"), source, *INSTALLED)
    assert (result["verdict"], told(result)) == (verdict, [])
    assert steps(result) == ([("4.17", "stable", "op.v2.0.0")] if verdict == "ready" else [])


@pytest.mark.parametrize(("offered", "warns"), [("1.0.0", False), ("0.1.0", True), (None, True)])
def test_a_dependency_is_sought_in_the_clusters_other_catalogs(planned, tmp_path, offered, warns):
    if offered:
        other = catalogs.package("other", {"stable": catalogs.chain("other", offered)})
        save(tmp_path / "catalogs", lambda _: other, "certified")
    needs = {"type": "olm.package.required", "value": {"packageName": "other", "versionRange": ">=1.0.0"}}
    source = clusters.catalog_source("registry.invalid/certified:v4.16", "certified")
    result = planned(lambda minor: storage(minor, needs), source, *installed_storage(), waive="operators")
    assert (bool(gaps(result)), bool(hops_that_tell(result, "needs the package other"))) == (not offered, warns)
    assert any("needs the package other" in step["summary"] for step in result["steps"]) is warns


def test_a_deprecation_warns_once(planned):
    entry = {"reference": {"schema": "olm.channel", "name": "stable"}, "message": "Use {{ fast }}."}
    notice = [{"schema": "olm.deprecations", "package": "op", "entries": [entry]}]
    result = planned(lambda minor: simple("1.0.0") + (notice if minor > 16 else []), *INSTALLED)
    assert (result["verdict"], hops_that_tell(result, "Use { { fast }}.")) == ("ready", ["4.17.55"])


@pytest.mark.parametrize("minor", [16, 17, 18])
@pytest.mark.parametrize("content", [None, b"{", catalogs.as_json(simple("1.0.0")[:2])])
def test_a_catalog_that_cannot_be_read_is_a_gap_and_nothing_else(plan, tmp_path, minor, content):
    folder = save(tmp_path / "catalogs", lambda _: simple("1.0.0"))
    path = tmp_path / "catalogs" / f"redhat-operator-index-v4.{minor}.json"
    path.unlink()
    if content:
        path.write_bytes(content)
    result = plan("4.16.20", "4.18", DEFAULT_SOURCE, *INSTALLED, catalogs=folder)
    assert (result["verdict"], gaps(result), result["findings"]) == ("incomplete", {"catalogs"}, [])


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        (clusters.subscribed("tools/op", "1.0.0", "stable", source="gone"), "is not among the cluster's objects"),
        ([*INSTALLED, clusters.catalog_source("")], "has no spec.image"),
        (INSTALLED[:1], "no ClusterServiceVersion op.v1.0.0"),
    ],
)
def test_objects_that_do_not_lead_to_a_plan_are_a_gap(planned, objects, words):
    result = planned(lambda _: simple("1.0.0"), *objects)
    (gap,) = result["not_checked"]
    assert (result["verdict"], words in gap["why"], steps(result)) == ("incomplete", True, [])


def test_catalogs_need_the_subscriptions(planned):
    assert "catalogs" in gaps(planned(storage, without=["Subscription"]))


def test_a_subscription_that_has_installed_nothing(planned):
    subscription = clusters.make(kinds.SUBSCRIPTION, "tools/op", spec=INSTALLED[0]["spec"])
    result = planned(lambda _: simple("1.0.0"), subscription)
    assert (result["operators"][0]["installed"], hops_that_tell(result, "installed nothing yet")) == (None, [None])
