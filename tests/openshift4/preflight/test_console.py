"""The fleet's console and reports, from saved objects and without Ansible."""

import hashlib
import json
from datetime import datetime, timezone

import pytest
import yaml

from devtools import clusters, openshift_4
from ocp_versions.kubernetes import kinds

from ...support.core import look_up

ODF = clusters.operator("storage/odf.v4.16.9", "4.17")


def failing(result):
    return [host for host, own in result["hosts"].items() if own["failure"]]


def test_a_line_for_each_cluster_and_then_what_to_do(fleet):
    stuck = clusters.budget("shop/db", healthy=1, expected=1, allowed=0)
    objects = {
        "done": clusters.healthy("4.18.50"),
        "fine": clusters.healthy("4.16.20"),
        "east": clusters.healthy("4.16.20", ODF),
        "west": clusters.healthy("4.16.20", ODF),
        "now": clusters.healthy("4.17.55", ODF),
        "typo": clusters.healthy("4.16.20", stuck),
    }
    result = fleet(objects, {"typo": {"ocp_upgrade_to": None}})
    assert [" ".join(line.split()) for line in result["table"]] == [
        "6 clusters: 1 not planned because of an error, 1 blocked, 2 blocked at a later hop, 1 up to date, 1 ready.",
        "",
        "CLUSTER FROM VIA TO VERDICT FIRST CAUSE",
        "typo ? - ? error ocp_upgrade_to is not set. Name the target, as in -e...",
        "now 4.17.55 - 4.18.50 blocked storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
        "east 4.16.20 4.17.55 4.18.50 blocked_later storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
        "west 4.16.20 4.17.55 4.18.50 blocked_later storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
        "done 4.18.50 - 4.18.50 up_to_date -",
        "fine 4.16.20 4.17.55 4.18.50 ready -",
        "",
        "typo: version unknown",
        "No plan could be made:",
        "cluster: ocp_upgrade_to is not set. Name the target, as in -e ocp_upgrade_to=4.18.",
        "fix: Correct what the message names, and run the playbook again.",
        "",
        "now: 4.17.55 -> 4.18.50 (eus-4.18)",
        "Cannot start:",
        "operators: storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
        "fix: Upgrade it before this hop, to a version that allows 4.18.",
        "",
        "east, west: 4.16.20 -> 4.17.55 -> 4.18.50 (eus-4.18)",
        "Before the later hop to 4.18.50:",
        "operators: storage/odf.v4.16.9 allows OpenShift 4.17 at most.",
        "fix: Upgrade it before this hop, to a version that allows 4.18.",
        "",
        "warning: The objects are from saved files. The cluster may have changed since, so can_start is",
        "false. (done, fine, east, west, now)",
        "skipped: catalogs: Operator catalogs were not requested. Set catalogs or ocp_catalogs to true.",
        "(done, fine, east, west, now)",
        "skipped: cluster: Alerts, etcd's health, admission webhooks and whether a later hop's risks apply",
        "are never checked.",
    ]
    assert (failing(result), result["stats"]["ready"]) == (["east", "west", "now", "typo"], ["done", "fine"])
    assert result["refusal"].startswith("The cluster is blocked at a later hop. storage/odf.v4.16.9 allows")
    assert [list(result["stats"]["clusters"][host].items()) for host in ("done", "east")] == [
        [("verdict", "up_to_date"), ("can_start", False), ("next_version", None)],
        [("verdict", "blocked_later"), ("can_start", False), ("next_version", "4.17.55")],
    ]


def test_a_requested_update_comes_before_the_fixes_that_would_start_it(fleet):
    requested = clusters.cluster_version("4.16.20", spec={"desiredUpdate": {"version": "4.17.55"}})
    table = fleet({"a": clusters.healthy("4.16.20", requested, clusters.admin_gates("ack-4.16-a"))})["table"]
    assert [line.split()[1:3] for line in table if line.strip().startswith("oc ")] == [
        ["adm", "upgrade"],
        ["set", "data"],
    ]


def test_a_running_update_is_shown_with_its_target(fleet):
    running = clusters.cluster_version("4.16.20", heading_for="4.17.55")
    stalled = clusters.healthy("4.16.20", running, clusters.pool("master", paused=True))
    result = fleet({"a": clusters.healthy("4.16.20", running), "b": stalled})
    assert [" ".join(line.split()) for line in result["table"][:5]] == [
        "2 clusters: 1 updating, 1 blocked.",
        "",
        "CLUSTER FROM VIA TO VERDICT FIRST CAUSE",
        "a 4.16.20 - 4.17.55 updating An update from 4.16.20 to 4.17.55 is in progress.",
        "b 4.16.20 - 4.17.55 blocked The machine config pool master is paused, and no update can finish...",
    ]
    assert (failing(result), result["hosts"]["a"]["plan"]["verdict"]) == (["a", "b"], "blocked")


def test_a_step_that_keeps_a_ready_cluster_from_starting_is_shown(fleet):
    table = fleet({"a": clusters.healthy("4.16.20")}, ocp_control_plane_only=True)["table"]
    heading, step, command = map(str.strip, table[6:9])
    assert (heading, step) == (
        "Before the next hop:",
        "run: Pause the machine config pool worker until the cluster runs 4.18.",
    )
    assert command.startswith("oc patch machineconfigpool worker")


def test_a_section_of_the_text_report_stands_alone(fleet, registry, tmp_path):
    objects = clusters.healthy("4.16.20", ODF, openshift_4.mirror_rules(registry.host))
    fleet({"east": objects, "west": objects}, ocp_report_text=str(tmp_path))
    _, east, west = (tmp_path / "report.txt").read_text().split("=" * 100)
    assert east.replace("east", "west").strip() == west.strip()
    for words in ("made: 20", f"eus-4.18 for amd64, from http://{registry.host}/", "oc image mirror", "skipped: "):
        assert words in west


def test_the_reports_say_when_and_from_which_graph_but_not_its_token(fleet, registry, tmp_path):
    graph = f"http://{registry.host}{openshift_4.GRAPH_PATH}"
    folders = dict.fromkeys(("ocp_report", "ocp_report_text", "ocp_save"), str(tmp_path))
    start = datetime.now(timezone.utc).replace(microsecond=0)
    fleet({"a": clusters.healthy("4.16.20"), "empty": []}, ocp_updates_graph=graph + "?key=hush", **folders)
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["format"], report["ok"]) == (1, False)
    assert report["clusters"]["empty"].keys() == report["clusters"]["a"].keys()
    assert start <= datetime.strptime(report["made_at"], "%Y-%m-%dT%H:%M:%S%z") <= datetime.now(timezone.utc)
    digest = hashlib.sha256((tmp_path / "graphs/amd64-eus-4.18.json").read_bytes()).hexdigest()
    read = {"source": graph, "channel": "eus-4.18", "arch": "amd64", "sha256": digest}
    assert report["graphs"] == {"a": [{**read, "channel": "eus-4.16"}, read], "empty": []}
    assert "hush" not in (tmp_path / "report.txt").read_text()


@pytest.mark.slow
def test_what_to_mirror_is_listed_once_for_the_fleet(fleet, registry):
    rules = openshift_4.mirror_rules(registry.host)
    table = fleet({"a": clusters.healthy("4.16.20", rules), "b": clusters.healthy("4.16.20", rules, ODF)})["table"]
    (command,) = [line for line in table if line.startswith("oc ")]
    assert command.endswith(f"={registry.host}/openshift/release:4.17.55-x86_64-etcd")


def test_a_cluster_that_is_not_fully_checked_is_not_called_ready(fleet, tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/version.yaml").write_text("\ufeff" + yaml.safe_dump(clusters.healthy("4.16.20")[0]))
    (tmp_path / "saved/notes.txt").write_text("Not objects")
    result = fleet({"a": []}, ocp_cluster_file=[str(tmp_path / "saved")])
    assert result["table"][0].startswith("The cluster is not fully checked. Not checked: cluster, health, drains")
    assert result["refusal"].endswith("To go on without this check, add cluster:not-checked to ocp_waive.")
    assert [result["stats"][key] for key in ("ok", "ready", "not_fully_checked")] == [False, [], ["a"]]
    waived = fleet({"a": []}, ocp_cluster_file=[str(tmp_path / "saved")], ocp_waive="*:not-checked")
    assert (waived["refusal"], waived["stats"]["ready"]) == ("", ["a"])


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"ocp_upgrade_to": None}, "ocp_upgrade_to is not set"),
        ({"ocp_cluster_file": "/nowhere"}, "Check ocp_cluster_file"),
        ({"ocp_cluster_file": {"kind": "List"}}, "not its content"),
        ({"ocp_fail_on": "blokced"}, "ocp_fail_on has 'blokced', which is not a verdict"),
        ({"ocp_fail_on": "error,"}, "which looks truncated"),
        ({"ocp_kubeconfig": {"clusters": []}, "ocp_fail_on": "error"}, "ocp_kubeconfig must be a name or a path"),
        ({"ocp_report": "yes"}, "ocp_report is 'yes', but it takes a path"),
        ({"ocp_report": "/nowhere/report"}, "Check ocp_report."),
    ],
)
def test_a_wrong_variable_is_named(fleet, variables, words):
    assert words in fleet({"a": clusters.healthy("4.16.20")}, **variables)["refusal"]


@pytest.mark.parametrize("off", [False, "false", "No", "None"])
def test_false_is_no_name_of_a_file_or_folder(fleet, tmp_path, monkeypatch, off):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    outputs = dict.fromkeys(("ocp_runbook", "ocp_save", "ocp_report", "ocp_report_text"), off)
    assert fleet({"a": clusters.healthy("4.16.20")}, **outputs)["refusal"] == ""
    assert list((tmp_path / "here").iterdir()) == []
    live = {"ocp_cluster_file": off, "ocp_upgrade_to": "4.18"}
    assert look_up("preflight4.yml", ["host", []], variables=live)[0]["command"].startswith("sh -c ")


def test_a_waived_image_is_not_among_those_to_mirror(fleet, registry):
    objects = clusters.healthy("4.16.20", openshift_4.mirror_rules(registry.host))
    table = "\n".join(fleet({"a": objects}, ocp_waive="mirror:etcd")["table"])
    assert "  Waived:\n    mirror (4.17.55): " in table
    assert "oc image mirror" not in table


LOGINS = {
    "east": ({"ocp_kubeconfig": "/my clusters/east"}, "oc '--kubeconfig=/my clusters/east'"),
    "west": ({"ocp_context": "west", "ocp_oc": "/opt/oc"}, "/opt/oc --context=west"),
    "home": ({"ocp_kubeconfig": "~/my config"}, "oc --kubeconfig ~/'my config'"),
    "both": ({"ocp_kubeconfig": "/a:/b", "ocp_context": "b"}, "env KUBECONFIG=/a:/b oc --context=b"),
}


def test_every_command_names_its_cluster(fleet, tmp_path):
    """Three clusters share their details, and the fourth has the same finding on another path."""
    stuck = clusters.budget("shop/db", healthy=1, expected=1, allowed=0)
    objects = {host: clusters.healthy("4.17.55" if host == "both" else "4.16.20", stuck) for host in LOGINS}
    result = fleet(objects, {host: own for host, (own, _) in LOGINS.items()}, ocp_report=str(tmp_path))
    report = json.loads((tmp_path / "report.json").read_text())
    expected = [f"{oc} describe poddisruptionbudgets.policy db -n shop" for _, oc in LOGINS.values()]
    assert [line.strip() for line in result["table"] if " describe " in line] == expected
    assert [plan["findings"][0]["fix"].partition("Run: ")[2] for plan in report["clusters"].values()] == expected
    assert {host: facts["plan"] for host, facts in result["hosts"].items()} == report["clusters"]
    assert result["hosts"]["west"]["oc_command"] == ["/opt/oc", "--context=west"]


def test_the_commands_of_many_like_clusters_are_all_in_the_text_report(fleet, tmp_path):
    hosts = {f"c{number}": {"ocp_context": f"c{number}"} for number in range(8)}
    objects = clusters.healthy("4.16.20", clusters.admin_gates("ack-4.16-a"))
    table = fleet(dict.fromkeys(hosts, objects), hosts, ocp_report_text=str(tmp_path))["table"]
    assert "# and 3 more, which ocp_report_text lists" in map(str.strip, table)
    assert (tmp_path / "report.txt").read_text().count("oc --context=") == 8


@pytest.mark.parametrize(
    ("fail_on", "first"),
    [
        (None, "later"),
        ("blocked", ""),
        ([], ""),
        ("[]", ""),
        ("error, Incomplete", "later"),
        (["up_to_date"], "done"),
    ],
)
def test_the_verdicts_that_fail_the_run(fleet, fail_on, first):
    extension = clusters.make(kinds.CLUSTER_EXTENSION)  # whose limits are not checked
    objects = {"done": clusters.healthy("4.18.50"), "later": clusters.healthy("4.16.20", ODF, extension)}
    result = fleet(objects, ocp_fail_on=fail_on)
    assert (failing(result), result["fails"], result["stats"]["ok"]) == (first.split(), bool(first), False)


def test_the_first_line_tells_ready_from_up_to_date(fleet):
    result = fleet({"a": clusters.healthy("4.16.20"), "b": clusters.healthy("4.18.50")})
    assert result["table"][0] == "2 clusters: 1 up to date, 1 ready."


def test_hosts_that_read_the_same_cluster_get_a_warning(fleet):
    def with_id(text):
        objects = clusters.healthy("4.16.20")
        objects[0]["spec"]["clusterID"] = text
        return objects

    result = fleet({"a": with_id("one"), "b": with_id("two"), "c": with_id("one"), "d": with_id(""), "e": with_id("")})
    assert [host for host, facts in result["hosts"].items() if facts["plan"]["warnings"][1:]] == ["a", "c"]
    assert any(line.startswith("warning: The hosts a, c read the same cluster, one.") for line in result["table"])


@pytest.mark.parametrize(
    ("variables", "verdict"), [({"ocp_updates_graph": "/nowhere"}, "error"), ({"ocp_upgrade_to": "4.19"}, "blocked")]
)
def test_with_no_graph_or_no_path_the_version_and_the_health_are_still_shown(fleet, variables, verdict):
    degraded = clusters.make(
        kinds.CLUSTER_OPERATOR, "dns", status={"conditions": [clusters.condition("Degraded", True)]}
    )
    result = fleet({"a": clusters.healthy("4.16.20", degraded)}, **variables)
    plan = result["hosts"]["a"]["plan"]
    assert (plan["verdict"], plan["can_start"], plan["current"], plan["target"]) == (verdict, False, "4.16.20", None)
    assert [finding["check"] for finding in plan["findings"]] == ["path", "health"]
    assert "path" in [each["check"] for each in plan["skipped"]]
    assert failing(result) == ["a"]
