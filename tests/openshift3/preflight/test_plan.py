"""The rows, the settings and the warnings, from given facts."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from devtools.registry import Reply, error

from ...support.client import AUTH, PASSWORD, USER, needs_basic
from .plans import CONTAINERIZED, FROM_3_7, Result, probed, rpms_up_to


@pytest.fixture
def plan(registry):
    return lambda hosts, limit=None, **shared: Result(hosts, limit, **{"ocp_image": registry.ose, **shared})


def test_the_first_master_decides_for_mixed_hosts(plan):
    result = plan(
        {"m1": CONTAINERIZED, "m2": {"openshift_is_atomic": "yes"}, "m3": {}, "n1": CONTAINERIZED}, **FROM_3_7
    )
    assert {
        name: [(row["hop"], row["version"], row["rpm_check"]) for row in rows] for name, rows in result.hosts.items()
    } == {
        "m1": [("3.8", "3.8.36", False), ("3.9", "3.9.27", True)],
        "m2": [("3.8", "3.8.36", False), ("3.9", "3.9.27", False)],
        "m3": [("3.8", "3.8.36", True), ("3.9", "3.9.27", True)],
        "n1": [("3.9", "3.9.27", True)],
    }
    pins = {"ocp_hop_versions": ["v3.8.36"], "openshift_image_tag": "v3.9.27", "openshift_pkg_version": "-3.9.27"}
    assert result.settings == pins
    assert "behind the newest precise tag, v3.8.37" in result.warnings
    assert result.pasted().versions == result.versions


def test_the_scaleup_report(plan):
    hosts = {"m1": {}, "x2": {"ocp_available_rpms": "3.5.5.27"}}
    result = plan(hosts, **CONTAINERIZED, ocp_installed_version="v3.5")
    (row,) = result.hosts["x2"]
    assert (list(result.hosts), row["hop"], row["version"], row["ok"]) == (["x2"], "3.5", None, False)
    assert row["reason"].startswith("v3.5 points to 3.5.5.28. x2 cannot install atomic-openshift-excluder-3.5.5.28")
    assert row["reason"].endswith("set openshift_image_tag=v3.5.5.27, the newest that every host can get.")
    assert result.pasted().versions == {"x2": ["3.5.5.27"]}


def test_a_new_host_gets_what_the_first_master_runs_unless_pinned(plan):
    hosts = {
        "m1": {"ocp_installed_version": "3.9.14"},
        "m2": {"ocp_installed_version": "3.9.27"},
        "x1": CONTAINERIZED,
        "x2": {},
    }
    assert plan(hosts, limit=["x1", "x2"]).versions == {"x1": ["3.9.14"], "x2": ["3.9.14"]}
    assert plan(hosts, openshift_protect_installed_version="no", openshift_release="3.9").versions["x2"] == ["3.9.30"]
    for tag in ("v3.9.27", "v3.9"):
        drifting = plan(hosts, openshift_image_tag=tag)
        assert (drifting.ok, drifting.versions) == (True, {"x1": ["3.9.27"], "x2": ["3.9.14"]})
        assert "which differs from the cluster's 3.9.14" in drifting.warnings
        assert drifting.pasted().versions == {"x1": ["3.9.14"], "x2": ["3.9.14"]}


def test_on_3_9_the_role_stops_an_rpm_host_whose_installed_version_is_no_longer_available(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.14"}}, ocp_available_rpms=["3.9.30"])
    assert "m1 cannot install atomic-openshift-3.9.14*" in result.reasons


def test_installing_containers_again_needs_no_rpm_on_offer_but_a_new_host_does(plan):
    cluster = {"ocp_installed_version": "3.9.14"}
    thin = {"ocp_available_rpms": ["3.9.30"], "openshift_release": "v3.9", "containerized": True}
    again = plan({"m1": cluster, "n1": cluster}, **thin)
    assert (again.ok, again.versions) == (True, {"m1": ["3.9.14"], "n1": ["3.9.14"]})
    assert "x1 cannot install atomic-openshift-excluder-3.9.14" in plan({"m1": cluster, "x1": {}}, **thin).reasons


@pytest.mark.parametrize("running", ["3.9.27", "3.10.1"])
def test_a_new_hosts_reason_names_the_first_master_as_the_one_that_runs_the_version(plan, running):
    result = plan({"m1": {"ocp_installed_version": running}, "x1": {"ocp_available_rpms": []}})
    assert result.reasons.startswith(f"The first master runs {running}. x1 cannot install")


def test_a_stale_pin_gets_a_warning_and_settings_that_replace_it(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.27"}}, openshift_image_tag="v3.9.14")
    assert (result.versions, result.hosts["m1"][0]["image_tag"]) == ({"m1": ["3.9.27"]}, "v3.9.14")
    assert "openshift_image_tag is 'v3.9.14', but the cluster runs 3.9.27" in result.warnings
    assert result.settings == {"openshift_image_tag": "v3.9.27", "openshift_pkg_version": "-3.9.27"}


def test_a_stale_pin_of_the_other_kind_does_not_hold_a_z_stream_upgrade_back(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.14"}}, openshift_image_tag="v3.9.14", ocp_upgrade_to="3.9")
    assert result.versions == {"m1": ["3.9.30"]}
    assert "openshift_image_tag is 'v3.9.14', but this run uses 3.9.30" in result.warnings


def test_another_hosts_own_pin_counts_only_up_to_3_7(plan):
    for release, old, gets in (("3.5", "3.5.5.27", "3.5.5.27"), ("3.9", "3.9.14", "3.9.30")):
        hosts = {"m1": {}, "n1": {"openshift_pkg_version": "-" + old}}
        result = plan(hosts, openshift_release=release, ocp_available_rpms=rpms_up_to(release))
        assert result.versions["n1"] == [gets]


def test_with_the_first_master_unknown_another_host_stands_in(plan):
    result = plan({"m1": {"ocp_available_rpms": None}, "x1": {}}, limit=["x1"], openshift_release="3.9")
    assert (result.ok, result.versions) == (True, {"x1": ["3.9.30"]})
    assert "x1 is used in its place" in result.warnings


def test_a_node_that_lacks_the_first_masters_rpm_is_blocked(plan, registry):
    hosts = {"m1": {}, "n1": {"ocp_available_rpms": ["3.9.14", "3.9.27"]}, "n2": {"ocp_available_rpms": None}}
    result = plan(hosts, openshift_release=3.9)
    assert result.versions == {"m1": ["3.9.30"], "n1": [None], "n2": [None]}
    assert (result.settings, registry.requests) == ({"openshift_pkg_version": "-3.9.27"}, [])
    assert result.refusal.startswith("This install is blocked on 2 of 3 hosts. First, n2: The host was not contacted.")
    assert plan({**hosts, "n2": {"ocp_available_rpms": []}}, openshift_release=3.9).settings == {}


def test_a_long_upgrade_is_several_runs_with_the_pins_for_the_last(plan):
    facts = {"ocp_installed_version": "3.6.1", "ocp_available_rpms": "3.7.9,3.7.44,3.8.37,3.9.14,3.9.27,3.10.1,3.10.9"}
    result = plan(
        {"m1": {}, "n1": {}},
        ocp_upgrade_to="3.10",
        openshift_pkg_version="-3.10.1",
        enable_excluders=False,
        ocp_hop_versions="v3.7.9",
        **facts,
    )
    assert result.versions == {"m1": ["3.7.9", "3.8.37", "3.9.27", "3.10.1"], "n1": ["3.7.9", "3.9.27", "3.10.1"]}
    assert result.settings["ocp_hop_versions"] == ["v3.7.9", "v3.8.37", "v3.9.27"]
    assert "the last build of 3.7 (adopted), 3.9 (adopted), 3.10;" in result.not_checked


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
    (row,) = plan({"m1": CONTAINERIZED}, ocp_available_rpms="", openshift_release="3.9", **variables).hosts["m1"]
    assert (row["rpm_check"], row["ok"]) == (checked, not checked)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"openshift_release": 3.10}, "openshift_release: The number 3.1"),
        ({**FROM_3_7, "ocp_upgrade_to": 3.10}, "Quote"),
        ({**FROM_3_7, "openshift_release": "3.7"}, "this upgrade playbook accepts only 3.9"),
        ({**FROM_3_7, "ocp_upgrade_to": "3.8"}, "only a hop"),
        ({**FROM_3_7, "ocp_installed_version": None}, "No installed version"),
        ({**FROM_3_7, "ocp_installed_version": "soon"}, "'soon'"),
        ({**FROM_3_7, "ocp_installed_version": "3.10.1"}, "downgrade"),
        ({"ocp_installed_version": "3.10.9", "ocp_upgrade_to": "3.10"}, "downgrades are not supported"),
        ({"openshift_release": "4.5", "ocp_available_rpms": "4.5.0"}, "up to 3.11"),
        ({"containerized": "ture"}, "'ture'"),
        ({"deployment_type": "orign"}, "'orign'"),
        ({"openshift_is_atomic": True}, "No variable names a release"),
        ({**CONTAINERIZED, "openshift_release": "3.9", "ocp_image": None}, "openshift_deployment_type"),
        ({**CONTAINERIZED, "openshift_image_tag": "latest", "openshift_release": "3.7"}, "latest points to 3.9.27"),
        ({**CONTAINERIZED, "openshift_image_tag": "v3.9.30"}, "404"),
        ({"openshift_release": "3.9", "openshift_version": "3.7.44"}, "That is not in 3.9"),
        (
            {"openshift_release": "3.10.1", "openshift_image_tag": "v3.10"},
            "unless it contains openshift_release, 3.10.1",
        ),
        ({"openshift_release": "3.10", "openshift_pkg_version": "-3.9.27"}, "openshift_pkg_version will be -3.9.27"),
        ({"openshift_release": "3.10", "openshift_prometheus_image_version": "v1"}, "openshift_prometheus_image."),
        ({"openshift_release": "3.9", "oreg_url": "registry.example.com"}, "not the name of a set of images"),
        ({"openshift_release": "3.9", "oreg_url": "mirror:5000"}, "not the name of a set of images"),
        (
            {"openshift_release": "3.9", "oreg_auth_password": KeyError("'x' is undefined")},
            "oreg_auth_password cannot be",
        ),
        (
            {"openshift_release": "3.9", "ocp_registry_password": KeyError("'x' is undefined")},
            "ocp_registry_password cannot",
        ),
        ({"openshift_release": "3.11", "deployment_type": "openshift-enterprise"}, "Set oreg_auth_user"),
        ({**CONTAINERIZED, "deployment_type": "origin", "ocp_available_rpms": "3.9.0"}, "will not guess"),
        ({"openshift_release": "3.9", "openshift_additional_repos": "mine"}, "list of dictionaries"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_a_blocked_row(plan, variables, words):
    result = plan({"m1": variables})
    assert not result.ok
    assert all(words in row["reason"] and row["version"] is None for row in result.hosts["m1"]), result.reasons


@pytest.mark.parametrize(
    ("release", "name", "typed", "right"),
    [
        ("3.5", "image_tag", "3.5.5.27", None),
        ("3.5", "pkg_version", "3.5.5.27", None),
        ("3.5", "pkg_version", "", "-3.5.*"),
        ("3.5", "release", "3.5.5.28", None),
        ("3.7", "image_tag", "3.7.44", "v3.7.44"),
        ("3.7", "pkg_version", "v3.7.44", None),
        ("3.9", "image_tag", "V3.9.27", "v3.9.27"),
        ("3.9", "image_tag", "v3.9.27 ", "v3.9.27"),
        ("3.9", "image_tag", "", "v3.9"),
        ("3.9", "pkg_version", "-3.9.27 ", "-3.9.27"),
        ("3.9", "pkg_version", -3.9, "-3.9.*"),
        ("3.9", "release", "3.9.27", None),
        ("3.9", "release", "3.9.27.1", "v3.9"),
        ("3.9", "release", "stable-3.9", "v3.9"),
        ("3.10", "image_tag", "", "v3.10"),
        ("3.10", "pkg_version", "", "-3.10.*"),
    ],
)
@pytest.mark.slow
def test_a_spelling_is_refused_with_the_right_one(plan, release, name, typed, right):
    host = {"ocp_available_rpms": rpms_up_to(release)}
    result = plan({"m1": host}, **{"openshift_release": release, "openshift_" + name: typed})
    assert result.ok if right is None else f"Write openshift_{name}={right}." in result.reasons, result.reasons
    assert result.pasted().ok


def test_a_package_pin_with_no_dash_is_blocked_in_3_7(plan):
    result = plan({"m1": {}}, openshift_release="3.7", openshift_pkg_version="3.7.44")
    assert "would read the version '.7.44'" in result.reasons
    assert result.settings == {"openshift_pkg_version": "-3.7.44"}


def test_an_outage_blocks_only_where_the_registry_decides_the_version(plan, registry):
    registry.script = lambda _: Reply(403, {})
    assert plan({"m1": CONTAINERIZED, "m2": {}}, **FROM_3_7).versions == dict.fromkeys(("m1", "m2"), [None, None])  # noqa: RUF024
    result = plan({"m1": {}, "m2": CONTAINERIZED}, **FROM_3_7)
    assert (result.ok, len(result.images("unknown"))) == (True, 2)
    assert "2 images whose status is unknown" in result.not_checked
    assert "answered 403" in result.warnings


@pytest.mark.parametrize(("hosts", "limit"), [({"lb": {}}, None), ({"m1": {}, "x1": {}}, ["m1"])])
def test_no_hosts(plan, hosts, limit):
    assert "no hosts" in plan(hosts, limit).refusal


def test_a_fix_that_leaves_the_clusters_version_says_so(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.14"}, "x1": {"ocp_available_rpms": "3.9.27"}})
    assert result.reasons.endswith("though the cluster runs 3.9.14.")


def test_a_precise_target_needs_pins_since_the_installer_does_not_read_it(plan):
    result = plan({"m1": CONTAINERIZED, "m2": {}}, ocp_installed_version="3.9.1", ocp_upgrade_to="3.9.14")
    assert "ocp_upgrade_to is 3.9.14" in result.reasons
    assert result.pasted().versions == {"m1": ["3.9.14"], "m2": ["3.9.14"]}


def test_other_warnings_and_gaps(plan):
    assert "No variable names a release" in plan({"m1": {}}).warnings
    assert plan({"m1": {}}, openshift_pkg_version="-3.9.27").warnings == ""
    assert "3.9.14, which pins nothing" in plan({"m1": {}}, ocp_hop_versions="3.9.14", **FROM_3_7).warnings
    assert "hosts outside masters and nodes (e1)" in plan({"m1": {}, "e1": {}}).not_checked
    secret = [{"baseurl": "https://me:hunter2@repo.example.com", "enabled": 1}]
    assert "may hold a secret" in plan({"m1": {}}, openshift_additional_repos=secret).not_checked


def test_the_table_comes_before_what_was_not_checked_and_the_settings_come_last(plan):
    verdict, rows, gaps, pins = "\n".join(plan({"m1": {}}, openshift_release="3.9").table).split("\n\n")
    assert verdict.startswith("This install is ready on 1 host. What was not checked is listed below.")
    assert (rows[:3], gaps[:12], pins[:9]) == ("HOP", "not checked:", "To pin it")


@pytest.mark.slow
def test_like_hosts_fold_and_cost_no_more_requests(plan, registry):
    plan({"m1": CONTAINERIZED, "m2": CONTAINERIZED}, **FROM_3_7)
    for_two = len(registry.requests)
    result = plan(
        {f"m{number}": {**CONTAINERIZED, "ocp_available_rpms": f"3.9.{number}"} for number in range(200)}, **FROM_3_7
    )
    assert len(registry.requests) == 2 * for_two
    assert result.table[result.table.index("") + 1 :][:4] == [
        "HOP  HOSTS                                RUNS NOW  VERSION  DECIDED BY  VERDICT",
        "3.8  m0, m1, m2, m3, m4, m5 and 194 more  3.7.44    3.8.36   tag v3.8    ok",
        "3.9  m0, m1, m2, m3, m4, m5 and 194 more  3.7.44    3.9.27   tag v3.9    ok",
        "",
    ]


def test_the_table_shows_a_tag_that_is_not_the_versions_own_and_names_two_hosts_as_two(plan):
    nodes = {f"node-{number}.subdomain.example.com": {"ocp_installed_version": "3.9.14"} for number in (1, 2)}
    result = plan({"m1": {}, **nodes}, openshift_version="3.9.27", openshift_image_tag="v3.9.14")
    assert [" ".join(line.split()) for line in result.table[result.table.index("") + 1 :][:3]] == [
        "HOP HOSTS RUNS NOW VERSION IMAGE TAG DECIDED BY VERDICT",
        "3.9 m1 - 3.9.27 v3.9.14 openshift_version ok",
        f"3.9 {', '.join(nodes)} 3.9.14 3.9.27 v3.9.14 openshift_version ok",
    ]


def test_the_text_report_names_every_host_and_ends_in_the_settings(plan, tmp_path):
    hosts = {f"m{number}": {} for number in range(50)}
    plan(hosts, **FROM_3_7, ocp_report_text=str(tmp_path))
    text = (tmp_path / "report.txt").read_text()
    assert set(hosts) <= set(text.replace(",", " ").split())
    assert text.endswith("ocp_hop_versions=['v3.8.37']\nopenshift_pkg_version=-3.9.30\n")


@pytest.mark.slow
def test_insecure_networks_that_do_not_hold_the_registry_cost_no_more_requests(plan, registry):
    plan({"m1": CONTAINERIZED}, **FROM_3_7)
    for_one = len(registry.requests)
    hosts = {f"m{number}": {"openshift_docker_insecure_registries": f"10.{number}.0.0/16"} for number in range(30)}
    assert plan(hosts, **CONTAINERIZED, **FROM_3_7).ok
    assert len(registry.requests) == 2 * for_one


@pytest.mark.slow
def test_hosts_part_on_any_variable_that_is_read(plan, registry):
    hosts = {
        "m1": {},
        "n1": CONTAINERIZED,
        "n2": {**CONTAINERIZED, "osn_image": registry.host + "/absent"},
        "n3": CONTAINERIZED,
    }
    result = plan(hosts, deployment_type="origin", openshift_release="3.9.27")
    assert [name for name, versions in result.versions.items() if versions == [None]] == ["n2"]


@pytest.mark.slow
def test_a_master_that_is_no_etcd_host_does_not_stand_for_one_that_is(plan, registry):
    hosts = {"m1": {}, "m2": {}, "m3": {}}
    variables = {"deployment_type": "origin", "openshift_release": "3.10", "etcd_image": registry.host + "/absent:1"}
    for etcd in ("m2", "m3"):
        result = plan(hosts, groups={"etcd": [etcd]}, **variables)
        assert [name for name, versions in result.versions.items() if versions == [None]] == [etcd]


def test_a_fix_does_not_put_a_new_node_ahead_of_its_masters_where_an_older_build_will_do(plan):
    result = plan({"m1": {"ocp_installed_version": "3.9.27"}, "x1": {"ocp_available_rpms": "3.9.14,3.9.30"}})
    assert result.settings["openshift_pkg_version"] == "-3.9.14"


@pytest.mark.slow
def test_an_image_that_one_hosts_login_cannot_find_is_reported_missing(plan, registry):
    logged_in = {"ocp_registry_username": USER, "ocp_registry_password": PASSWORD}
    registry.script = lambda request: (
        needs_basic(request)
        if request.headers["Authorization"] in (None, "Basic " + AUTH)
        else error(404, "NAME_UNKNOWN", "there is no such repository for this login")
    )
    hosts = {"m1": logged_in, "n1": {**logged_in, "ocp_registry_username": "other"}, "n2": logged_in}
    result = plan(hosts, **CONTAINERIZED, openshift_image_tag="v3.9.27")
    assert result.versions == {"m1": ["3.9.27"], "n1": [None], "n2": ["3.9.27"]}
    assert result.images() == result.images("missing") == {registry.ose + ":v3.9.27"}


def test_report_format_1_keeps_its_keys(plan):
    report = plan({"m1": {}}, openshift_pkg_version="-3.9.14").report
    row = {
        "hop": "3.9",
        "version": "3.9.14",
        "rpm_check": True,
        "ok": True,
        "reason": "openshift_pkg_version pins 3.9.14.",
    }
    assert report["not_checked"][0] == "Preflight did not check docker's version, disks and memory."
    assert {**report, "not_checked": None} == {
        "format": 1,
        "playbooks": ["playbooks/deploy_cluster.yml"],
        "ok": True,
        "settings": {"openshift_pkg_version": "-3.9.14"},
        "hosts": {"m1": [{**row, "image_tag": "v3.9.14"}]},
        "images": [],
        "warnings": [],
        "not_checked": None,
    }


def test_a_report_that_cannot_be_written_fails_after_the_table(plan):
    result = plan({"m1": {}}, ocp_report="/nowhere/report.json")
    assert result.table
    assert "cannot be written to /nowhere/report.json" in result.refusal


@pytest.mark.parametrize(
    ("lines", "running"),
    [
        (["image origin-master v3.6.1", "image origin-node v3.9.14"], "3.9.14"),
        (["image origin-master v3.9.14", "image origin-node v3.6.1"], "3.9.14"),
        (
            ["image origin-master v3.6.1", "image origin-master-controllers v3.9.14", "image origin-node v3.9.27"],
            "3.9.14",
        ),
        (["installed origin 3.9.27-1.el7", "image origin-node v3.9.14"], "3.9.27"),
    ],
)
def test_the_installed_version(plan, lines, running):
    master = probed(*lines, "available origin 3.9.14-1", "available origin 3.9.27-1")
    assert plan({"m1": master, "x1": {}}).versions == {"x1": [running]}


VERSIONS = ["3.8.36", "3.8.37", "3.9.14", "3.9.27"]
hosts = st.fixed_dictionaries(
    {"containerized": st.booleans(), "ocp_available_rpms": st.lists(st.sampled_from(VERSIONS), min_size=2, unique=True)}
)
inventories = st.fixed_dictionaries(
    {"openshift_release": st.sampled_from(["3.9", "3.9.30", "3.9.14"])},
    optional={
        "openshift_image_tag": st.sampled_from(["v3.9", "v3.9.14", "v3.9.30", "v3.7.44", "latest", "junk"]),
        "openshift_pkg_version": st.sampled_from(["-3.9*", "-3.9.27", "-3.9.30", "-3.7.44"]),
        "ocp_hop_versions": st.sampled_from([["3.8.36"], ["3.8.1"], "3.8"]),
    },
)


@given(st.lists(hosts, min_size=1, max_size=3), inventories, st.sampled_from([FROM_3_7, {}]))
@settings(max_examples=settings().max_examples // 12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@pytest.mark.slow
def test_the_settings_pass_wherever_one_version_for_each_hop_can(plan, facts, inventory, run):
    cluster = {f"m{number}": host for number, host in enumerate(facts)}
    result = plan(cluster, **inventory, **run)
    pins = (
        {"openshift_image_tag": "v" + last, "openshift_pkg_version": "-" + last, "ocp_hop_versions": middle}
        for last in VERSIONS[2:]
        for middle in VERSIONS[:2]
    )
    if result.ok or any(plan(cluster, **pin, **run).ok for pin in pins):
        assert result.settings, result.table
    assert not result.settings or result.pasted().ok, result.table
