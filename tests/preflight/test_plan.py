"""The decisions, from given facts."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ocp_versions.errors import OcpError
from ocp_versions.net.errors import Missing, TimedOut
from ocp_versions.net.shared_answers import SharedAnswers
from ocp_versions.preflight.catalog import Catalog
from ocp_versions.preflight.plan import make_plan
from ocp_versions.preflight.report import report
from ocp_versions.preflight.scope import find_scope
from ocp_versions.preflight.table import table
from ocp_versions.registry.client import Question, RegistryClient
from ocp_versions.registry.options import read_settings

GROUPS = {"masters": "m", "nodes": "mn", "new_nodes": "x"}  # by a host's first letter
ALL_RPMS = ["3.5.5.27", "3.5.5.28", "3.7.44", "3.8.36", "3.8.37", "3.9.14", "3.9.27", "3.9.30", "3.10.1"]
BOXED = {"containerized": True}
FROM_3_7 = {"ocp_installed_version": "3.7.44", "ocp_upgrade_to": "3.9"}


def from_registry(routes, want, options):
    (answer,) = RegistryClient(SharedAnswers(None, None), lambda _: None).ask([Question(routes, want, "", options)])
    return answer


class Asking:
    def __init__(self, ask):
        self.ask = lambda questions: [ask(each.routes, each.want, each.timeout) for each in questions]


class Result:
    def __init__(self, hosts, shared, limit, ask):
        def variables_of(name):
            return {"ocp_available_rpms": ALL_RPMS, **shared, **hosts[name]}.get

        groups = {group: [name for name in hosts if name[0] in letters] for group, letters in GROUPS.items()}
        scope = find_scope(groups, limit or list(hosts), variables_of)
        plan = make_plan(scope, variables_of, Catalog(lambda _: read_settings({}), Asking(ask)))
        self.report = json.loads(report(plan))
        self.ok, self.settings, self.hosts = (self.report[key] for key in ("ok", "settings", "hosts"))
        self.table = table(plan)
        self.warnings = " ".join(plan.warnings)
        self.versions = {name: [row["version"] for row in rows] for name, rows in self.hosts.items()}


@pytest.fixture
def plan(registry):
    def plan(hosts, limit=None, ask=from_registry, **shared):
        shared.setdefault("ocp_image", registry.ose)
        result = Result(hosts, shared, limit, ask)
        result.pasted = lambda: Result(hosts, {**shared, **result.settings}, limit, ask)
        return result

    return plan


def test_the_hop_report_on_mixed_hosts(plan):
    result = plan({"m1": BOXED, "m2": {"openshift_is_atomic": "yes"}, "m3": {}, "n1": BOXED}, **FROM_3_7)
    assert {
        name: [(row["hop"], row["version"], row["rpm_check"]) for row in rows] for name, rows in result.hosts.items()
    } == {
        "m1": [("3.8", "3.8.36", False), ("3.9", "3.9.27", True)],
        "m2": [("3.8", "3.8.36", False), ("3.9", "3.9.27", False)],
        "m3": [("3.8", "3.8.37", True), ("3.9", "3.9.30", True)],
        "n1": [("3.9", "3.9.27", True)],
    }
    assert result.settings == {
        "ocp_hop_versions": ["v3.8.37"],
        "openshift_image_tag": "v3.9.27",
        "openshift_pkg_version": "-3.9.30",
    }
    assert "behind the newest precise tag, v3.8.37" in result.warnings
    assert "different versions" in result.warnings
    assert result.ok
    assert result.pasted().ok


def test_the_scaleup_report(plan):
    hosts = {"m1": {"ocp_installed_version": "v3.5"}, "x2": {"ocp_available_rpms": "3.5.5.27"}}
    result = plan(hosts, **BOXED)
    (row,) = result.hosts["x2"]
    assert (list(result.hosts), row["hop"], row["version"], row["ok"]) == (["x2"], "3.5", None, False)
    assert row["reason"].startswith("v3.5 points to 3.5.5.28, which x2 cannot install")
    assert row["reason"].endswith("set openshift_image_tag=v3.5.5.27, the newest that both have.")
    assert result.pasted().versions == {"x2": ["3.5.5.27"]}


def test_a_new_host_gets_what_the_first_master_runs_unless_pinned(plan):
    hosts = {
        "m1": {"ocp_installed_version": "3.9.14"},
        "m2": {"ocp_installed_version": "3.9.27"},
        "x1": BOXED,
        "x2": {},
    }
    assert plan(hosts, limit=["x1", "x2"]).versions == {"x1": ["3.9.14"], "x2": ["3.9.14"]}
    assert "3.9.27, which differs from the cluster's 3.9.14" in plan(hosts, openshift_image_tag="v3.9.27").warnings
    floating = plan(hosts, openshift_image_tag="v3.9")
    assert "openshift_image_tag is floating" in floating.warnings
    assert floating.settings["openshift_image_tag"] == "v3.9.14"


def test_with_the_first_master_unknown_a_new_host_is_planned_as_an_install(plan):
    result = plan({"m1": {"ocp_available_rpms": None}, "x1": {}}, limit=["x1"], openshift_release="3.9")
    assert (result.ok, result.versions) == (True, {"x1": ["3.9.30"]})
    assert "unknown" in result.warnings


def test_rpm_hosts_get_the_newest_that_all_can_get(plan, registry):
    result = plan(
        {"m1": {}, "n1": {"ocp_available_rpms": ["3.9.14", "3.9.27"]}, "n2": {"ocp_available_rpms": []}},
        openshift_release=3.9,
    )
    assert result.versions == {"m1": ["3.9.27"], "n1": ["3.9.27"], "n2": [None]}
    assert (result.settings, registry.requests) == ({}, [])


def test_each_hop_is_its_own_run_for_the_rpm_check(plan, registry):
    registry.push("openshift3/ose", dict.fromkeys(("v3.10", "v3.10.1"), registry.tags["openshift3/ose"]["v3.9.14"]))
    result = plan(
        {"m1": BOXED}, ocp_installed_version="3.6.1", ocp_upgrade_to="3.10", ocp_available_rpms="3.7.9,3.10.9"
    )
    assert [(row["rpm_check"], row["ok"]) for row in result.hosts["m1"]] == [
        (True, True),
        (False, True),
        (True, False),
        (True, True),
    ]


@pytest.mark.parametrize(
    ("variables", "checked"),
    [
        ({"enable_excluders": "False"}, False),
        ({"enable_excluders": False, "openshift_enable_excluders": "yes"}, True),
        ({"openshift_enable_excluders": 0, "enable_docker_excluder": "on"}, True),
        ({"openshift_enable_openshift_excluder": "no", "openshift_enable_docker_excluder": "no"}, False),
    ],
)
def test_excluders(plan, variables, checked):
    (row,) = plan({"m1": BOXED}, ocp_available_rpms="", **variables).hosts["m1"]
    assert (row["rpm_check"], row["ok"]) == (checked, not checked)


@pytest.mark.parametrize(
    ("variables", "image"),
    [
        ({"deployment_type": "origin"}, "docker.io/openshift/origin:v3.9"),
        ({"deployment_type": "origin", "openshift_release": "3.10"}, "docker.io/openshift/origin-node:v3.10"),
        ({"openshift_deployment_type": "openshift-enterprise"}, "registry.access.redhat.com/openshift3/ose:v3.9"),
        (
            {"deployment_type": "enterprise", "openshift_release": "3.11"},
            "registry.redhat.io/openshift3/ose-node:v3.11",
        ),
        ({"oreg_url": "a.io/ose-${component}:${version}"}, "a.io/ose:v3.9"),
        ({"oreg_url": "a.io/ose-${component}:${version}", "openshift_release": "3.10"}, "a.io/ose-node:v3.10"),
        ({"oreg_url": "a.io/ose", "osm_image": "b.io/ose:old"}, "b.io/ose:v3.9"),
    ],
)
def test_which_image_is_asked_about(plan, variables, image):
    asked = []

    def record(routes, *_):
        asked.append(str(routes[0].image))
        return Missing("absent")

    plan({"m1": {**BOXED, "openshift_release": "3.9", **variables}}, ask=record, ocp_image=None)
    assert asked[0] == image


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"openshift_release": 3.10}, "openshift_release: The number 3.1"),
        ({**FROM_3_7, "ocp_upgrade_to": 3.10}, "Quote"),
        ({**FROM_3_7, "openshift_release": "3.7"}, "openshift_release is 3.7, but ocp_upgrade_to is 3.9"),
        ({**FROM_3_7, "ocp_installed_version": None}, "No installed version"),
        ({**FROM_3_7, "ocp_installed_version": "soon"}, "'soon'"),
        ({**FROM_3_7, "ocp_installed_version": "3.10.1"}, "downgrade"),
        ({"openshift_release": "4.5", "ocp_available_rpms": "4.5.0"}, "up to 3.11"),
        ({"containerized": "ture"}, "'ture'"),
        ({"deployment_type": "orign"}, "'orign'"),
        ({**BOXED, "ocp_image": None}, "openshift_deployment_type"),
        ({**BOXED, "openshift_image_tag": "latest", "openshift_release": "3.7"}, "latest points to 3.9.27"),
        ({**BOXED, "openshift_image_tag": "v3.9.30"}, "404"),
        (
            {"openshift_release": "3.9", "openshift_image_tag": "v3.7.44"},
            "openshift_image_tag 3.7.44 conflicts with openshift_release 3.9",
        ),
    ],
)
def test_bad_input_is_a_blocked_row(plan, variables, words):
    result = plan({"m1": variables})
    assert not result.ok
    assert all(words in row["reason"] and row["version"] is None for row in result.hosts["m1"])


def test_an_outage_spares_rpm_hosts(plan):
    result = plan({"m1": BOXED, "m2": {}}, ask=lambda *_: TimedOut("timed out"), **FROM_3_7)
    assert result.versions == {"m1": [None, None], "m2": ["3.8.37", "3.9.30"]}


@pytest.mark.parametrize(("hosts", "limit"), [({"lb": {}}, None), ({"m1": {}, "x1": {}}, ["m1"])])
def test_no_hosts(plan, hosts, limit):
    with pytest.raises(OcpError, match="no hosts"):
        plan(hosts, limit)


def test_a_fix_that_leaves_the_clusters_version_says_so(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.14"}, "x1": {"ocp_available_rpms": "3.9.27"}})
    assert result.hosts["x1"][0]["reason"].endswith("though the cluster runs 3.9.14.")


def test_a_precise_target_is_named_as_what_decided(plan):
    result = plan({"m1": BOXED, "m2": {}}, ocp_installed_version="3.9.1", ocp_upgrade_to="3.9.14")
    assert result.table[3].split() == ["3.9", "m1,", "m2", "3.9.14", "ocp_upgrade_to", "ok"]


def test_a_plan_with_no_release_says_so(plan):
    assert "Nothing names a release" in plan({"m1": {}}).warnings
    assert plan({"m1": {}}, openshift_pkg_version="-3.9.27").warnings == ""


def test_a_hop_pin_for_the_last_hop_is_pointed_out(plan):
    assert "3.9.14, which pins nothing" in plan({"m1": {}}, ocp_hop_versions="3.9.14", **FROM_3_7).warnings


def test_like_hosts_fold_and_cost_no_more_requests(plan, registry):
    result = plan({f"m{number}": {**BOXED, "ocp_available_rpms": f"3.9.{number}"} for number in range(500)}, **FROM_3_7)
    assert result.table[2:6] == [
        "HOP  HOSTS                                VERSION  DECIDED BY  VERDICT",
        "3.8  m0, m1, m2, m3, m4, m5 and 494 more  3.8.36   tag v3.8    ok",
        "3.9  m0, m1, m2, m3, m4, m5 and 494 more  3.9.27   tag v3.9    ok",
        "",
    ]


def test_report_format_1(plan):
    row = {
        "hop": "3.9",
        "version": "3.9.14",
        "rpm_check": True,
        "ok": True,
        "reason": "openshift_pkg_version pins 3.9.14.",
    }
    expected = {"format": 1, "ok": True, "settings": {"openshift_pkg_version": "-3.9.14"}, "hosts": {"m1": [row]}}
    assert plan({"m1": {}}, openshift_pkg_version="-3.9.14").report == expected


VERSIONS = ["3.8.36", "3.8.37", "3.9.14", "3.9.27"]
hosts = st.fixed_dictionaries(
    {"containerized": st.booleans(), "ocp_available_rpms": st.lists(st.sampled_from(VERSIONS), min_size=2, unique=True)}
)
inventories = st.fixed_dictionaries(
    {},
    optional={
        "openshift_release": st.sampled_from(["3.9", "3.9.30", "3.9.14", "3.7"]),
        "openshift_image_tag": st.sampled_from(["v3.9", "v3.9.14", "v3.9.30", "v3.7.44", "latest", "junk"]),
        "openshift_pkg_version": st.sampled_from(["-3.9*", "-3.9.27", "-3.9.30", "-3.7.44"]),
        "ocp_hop_versions": st.sampled_from([["3.8.36"], ["3.8.1"], "3.8"]),
    },
)


@given(
    st.lists(hosts, min_size=1, max_size=3), inventories, st.sampled_from([FROM_3_7, {"ocp_installed_version": "3.9"}])
)
@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_settings_pass_wherever_any_pin_can(plan, facts, inventory, run):
    def ask(*question, known={}):  # noqa: B006
        if question not in known:
            known[question] = from_registry(*question)
        return known[question]

    cluster = {f"m{number}": host for number, host in enumerate(facts)}
    result = plan(cluster, ask=ask, **inventory, **run)
    pins = [
        {"openshift_image_tag": last, "openshift_pkg_version": package, "ocp_hop_versions": middle}
        for last in VERSIONS[2:]
        for package in (last, "3.9")
        for middle in (*VERSIONS[:2], None)
        if package == last or "ocp_upgrade_to" in run
    ]
    if result.ok or any(plan(cluster, ask=ask, **pin, **run).ok for pin in pins):
        assert result.settings
        assert result.pasted().ok, result.table
