"""What a runbook says, and in which order, for each kind of cluster."""

import json
import re
import shlex

import pytest
import yaml

from devtools import catalogs, clusters, openshift_4
from ocp_versions.kubernetes import kinds
from ocp_versions.openshift4.runbook.markdown import code, table, text

from ..upgrade_plan.operators.made_up import INDEX, installed_storage, save, storage
from ..upgrade_plan.plans import PAUSE, UNPAUSE
from .reading import PARSER, changes, commands

BACKUP = "debug --as-root node/master-0 -- chroot /host /usr/local/bin/cluster-backup.sh /home/core/assets/backup"
CHANNEL = "adm upgrade channel eus-4.18"
RETRIEVED = clusters.condition("RetrievedUpdates", True)
UNREACHABLE = clusters.condition("RetrievedUpdates", False, "RemoteFailed", "no route to host")


def version(*conditions, current="4.16.20", status=None, **spec):
    conditions = [clusters.condition("Available", True), *conditions]
    return clusters.cluster_version(
        current, spec={"channel": "eus-4.16", **spec}, conditions=conditions, **(status or {})
    )


def infrastructure(topology="HighlyAvailable", **status):
    return clusters.make(kinds.INFRASTRUCTURE, status={"platform": "AWS", "controlPlaneTopology": topology, **status})


def preflights(written):
    return [each for each in commands(written) if each.startswith("ansible-playbook ")]


@pytest.fixture
def variables(tmp_path):
    return lambda: yaml.safe_load((tmp_path / "runbooks/east.preflight-vars.yml").read_text())


def updates(written):
    return [each for each in changes(written) if each.startswith("adm upgrade --to")]


def test_each_step_stands_where_it_falls_due(runbook):
    objects = clusters.healthy(
        "4.16.20",
        version(RETRIEVED, desiredUpdate={"version": "4.17.56"}),
        clusters.admin_gates("ack-4.16-a"),
        infrastructure(),
        clusters.make(kinds.CLOUD_CREDENTIAL, spec={"credentialsMode": "Manual"}),
    )
    annotate = "annotate --overwrite cloudcredential cluster cloudcredential.openshift.io/upgradeable-to="
    assert changes(runbook(objects)) == [
        "adm upgrade --clear",
        *("preflight", "set data configmap/admin-acks -n openshift-config ack-4.16-a=true", annotate + "4.17"),
        *("preflight", BACKUP, CHANNEL, "adm upgrade --to 4.17.55"),
        *("preflight", annotate + "4.18", "preflight", BACKUP, "adm upgrade --to 4.18.50"),
        *("preflight", BACKUP),
    ]


def test_pools_are_paused_right_before_the_first_update_and_unpaused_after_a_check(runbook):
    written = runbook(clusters.healthy("4.16.20"), control_plane_only=True)
    assert [each for each in changes(written) if each != BACKUP] == [
        *("preflight", PAUSE, CHANNEL, "adm upgrade --to 4.17.55"),
        *("preflight", "adm upgrade --to 4.18.50"),
        *("preflight", UNPAUSE, "preflight"),
    ]
    before_the_unpause, last = (each.split("=")[-1].split(",") for each in preflights(written)[-2:])
    assert set(before_the_unpause) == {"error", "blocked", "incomplete", "blocked_later", "ready"}
    assert set(last) == {*before_the_unpause, "nodes_pending"}
    assert (
        "rebooted in each hop: 1. Nodes that are paused until after the last hop, and then reboot once: 2." in written
    )


def test_each_backup_is_taken_on_an_available_node_and_named_for_its_version(runbook):
    down = {**clusters.node("master-0", 29, "master"), "spec": {"unschedulable": True}}
    written = runbook(clusters.healthy("4.16.20", down, clusters.node("master-1", 29, "master")))
    assert re.findall(r"restores only (\S+)\.\s.*?node/(\S+)", written, re.DOTALL) == [
        (each, "master-1") for each in ("4.16.20", "4.17.55", "4.18.50")
    ]
    assert "node/NAME" in runbook(clusters.healthy("4.16.20", down))


def test_a_second_hops_fix_is_not_made_before_the_first(runbook):
    stopped = runbook(clusters.healthy("4.16.20", clusters.operator("storage/odf.v4.16.9", "4.17")))
    assert ["Upgrade it before this hop" in each for each in stopped.split(". Hop ")] == [False, False, True]


def test_no_change_is_pasted_together_with_a_wait_that_may_fail(runbook):
    written = runbook(clusters.healthy("4.16.20", clusters.health_check("workers")), control_plane_only=True)
    for block in (token.content for token in PARSER.parse(written) if token.type == "fence"):
        # oc itself refuses an update that the cluster does not offer.
        verbs = [line.split()[2] for line in block.splitlines() if "availableUpdates" not in line]
        assert "wait" not in verbs or set(verbs[verbs.index("wait") :]) == {"wait"}


def test_machine_health_checks_are_paused_whenever_nodes_reboot_and_no_longer(runbook):
    objects = clusters.healthy("4.16.20", clusters.health_check("workers"))
    written = runbook(objects, control_plane_only=True)
    assert [
        each.split("paused")[-1] for each in changes(written) if each.startswith(("annotate", "adm upgrade --to"))
    ] == [
        *("=ansible-ocp-versions/4.17.55", "adm upgrade --to 4.17.55", "-"),
        *("=ansible-ocp-versions/4.18.50", "adm upgrade --to 4.18.50", "-"),
        *("=ansible-ocp-versions/pools", "-"),
    ]


@pytest.mark.parametrize(
    "others",
    [
        [clusters.health_check("own", watches="Terminating")],
        [clusters.health_check("own", namespace="elsewhere")],
        [clusters.health_check("own"), infrastructure("External")],
        [clusters.health_check("own", annotations={"cluster.x-k8s.io/paused": ""})],
    ],
    ids=["for spot instances", "in another namespace", "hosted", "paused"],
)
def test_other_machine_health_checks_are_left_alone(runbook, others):
    assert "machinehealthchecks" not in runbook(clusters.healthy("4.16.20", *others))


def test_machine_health_checks_that_were_not_read_are_not_taken_for_none(runbook, tmp_path):
    objects = clusters.healthy("4.16.20")
    (tmp_path / "plain.json").write_text(json.dumps(objects))
    assert "MachineHealthChecks were not read" in runbook(objects, cluster_file=str(tmp_path / "plain.json"))
    assert "MachineHealthCheck" not in runbook(objects)


def test_an_operator_moves_only_once_its_catalog_is_in_use(runbook, tmp_path):
    source = clusters.catalog_source("registry.invalid/own-index:v4.16", name="own")
    objects = clusters.healthy("4.16.20", source, *installed_storage(source="own"))
    written = runbook(objects, catalogs=save(tmp_path / "catalogs", storage, name="own-index"))
    assert "| storage/odf | 4.16.9 (stable-4.16) | no change | 4.17.9 (stable-4.17) | no change |" in written
    assert [each.split()[-1] for each in changes(written) if each.startswith(("patch", "adm upgrade --to"))] == [
        *("4.17.55", "registry.invalid/own-index:v4.17}'", "stable-4.17}'"),
        *("4.18.50", "registry.invalid/own-index:v4.18}'"),
    ]


def test_nothing_is_repointed_to_a_catalog_that_may_not_exist(runbook, registry):
    index = registry.push("own-index", {"v4.16": catalogs.image(storage(16))})
    source = clusters.catalog_source(f"{index}:v4.16", name="own")
    written = runbook(clusters.healthy("4.16.20", source, *installed_storage(source="own")), catalogs=True)
    assert not [each for each in changes(written) if each.startswith("patch")]
    assert "once that catalog is known to be there" in written


@pytest.mark.parametrize(
    ("image", "minors", "is_whole"),
    [(f"{INDEX}:v4.16", (16, 17, 18), True), (f"{INDEX}:v4.16", (16, 17), False), ("", (16, 17, 18), False)],
)
def test_missing_operator_steps_are_told_before_the_window(runbook, tmp_path, image, minors, is_whole):
    objects = clusters.healthy("4.16.20", clusters.catalog_source(image), *installed_storage())
    written = runbook(objects, catalogs=save(tmp_path / "catalogs", storage, minors=minors))
    assert ("may lack steps for storage/odf" in written.partition("Hop 1:")[0]) is not is_whole


@pytest.mark.parametrize(("is_set", "why"), [(True, "no Subscription was found"), (False, "`ocp_catalogs` is not set")])
def test_it_says_why_there_are_no_operator_steps(runbook, is_set, why):
    assert why in runbook(clusters.healthy("4.16.20"), catalogs=is_set)


def test_the_cancellation_of_a_pending_update_cannot_be_waived_away(runbook):
    objects = clusters.healthy("4.16.20", version(desiredUpdate={"version": "4.17.56"}))
    written = runbook(objects, waive="cluster")
    assert changes(written)[0] == "adm upgrade --clear"
    assert "An update to 4.17.56 is requested" in written.partition("\n## ")[0]


def test_no_later_hop_asks_to_cancel_an_update(runbook):
    pending = version(desiredUpdate={"version": "4.17.56"})
    written = runbook(clusters.healthy("4.16.20", pending, clusters.operator("storage/odf.v4.16.9", "4.17")))
    assert "cancel" not in written.partition("Hop 2:")[2]


def test_a_host_whose_task_failed_does_not_keep_an_older_runbook(fleet, runbook, tmp_path):
    runbook(clusters.healthy("4.16.20"))
    result = fleet({"east": [], "west": []}, failed=["east"], ocp_runbook=str(tmp_path / "runbooks"), ocp_fail_on=[])
    assert "east: The cluster is not planned because of an error. A task failed" in result["hosts"]["west"]["failure"]
    assert (tmp_path / "runbooks/east.md").read_text().endswith("No check could run.\n")


def test_neither_a_warning_nor_a_waived_finding_has_a_command(runbook):
    objects = clusters.healthy("4.16.20", clusters.pool("infra", paused=True), clusters.admin_gates("ack-4.16-a"))
    written = runbook(objects, waive="acks")
    assert "infra is paused" in written
    assert "acks:ack-4.16-a" in written.partition("## Waived")[2]
    assert not [each for each in changes(written) if each.startswith(("patch", "set"))]


@pytest.mark.parametrize(
    ("cluster_version", "has_a_list"),
    [
        (version(UNREACHABLE), False),
        (version(RETRIEVED), True),
        (version(UNREACHABLE, upstream="https://osus.example.com/graph"), True),
        (version(status={"availableUpdates": [{"version": "4.17.55"}]}), True),
    ],
)
def test_only_a_cluster_without_a_list_is_updated_by_image(runbook, registry, cluster_version, has_a_list):
    written = runbook(clusters.healthy("4.16.20", cluster_version, openshift_4.mirror_rules(registry.host)))
    image = f"{openshift_4.RELEASES}@{openshift_4.release('4.17.55').digest}"
    expected = "--to 4.17.55" if has_a_list else f"--to-image {image} --allow-explicit-upgrade"
    assert updates(written)[0] == f"adm upgrade {expected}"
    assert "--force" not in written


def test_a_connected_cluster_whose_service_is_down_does_not_bypass_it(runbook):
    written = runbook(clusters.healthy("4.16.20", version(UNREACHABLE, status={"availableUpdates": None})))
    assert updates(written) == ["adm upgrade --to 4.17.55", "adm upgrade --to 4.18.50"]
    assert "RetrievedUpdates=False (no route to host)" in written


@pytest.mark.parametrize(("is_cleared", "option"), [(False, " --allow-not-recommended"), (True, "")])
def test_only_an_accepted_risk_allows_what_is_not_recommended(runbook, is_cleared, option):
    update = {"release": {"version": "4.18.50"}, "conditions": [clusters.condition("Recommended", is_cleared)]}
    objects = clusters.healthy("4.17.56", version(current="4.17.56", status={"conditionalUpdates": [update]}))
    written = runbook(objects, updates_accept_risks="SlowDrain")
    assert updates(written) == ["adm upgrade --to 4.18.50" + option]
    assert ("SlowDrain may happen" in written) is not is_cleared


def test_a_single_node_cluster_has_an_outage(runbook):
    assert "each hop is an outage" in runbook(clusters.healthy("4.16.20", infrastructure("SingleReplica"), workers=0))
    assert "outage" not in runbook(clusters.healthy("4.16.20"))


@pytest.mark.parametrize(
    "conditions", [[], [clusters.condition(name, name == "Failing") for name in ("Failing", "Upgradeable")]]
)
def test_a_hosted_cluster_is_updated_from_its_hosted_cluster(runbook, conditions):
    pending = version(*conditions, desiredUpdate={"version": "4.17.56"})
    written = runbook(clusters.healthy("4.16.20", infrastructure("External"), pending))
    assert "adm upgrade" not in written
    assert set(changes(written)) == {"preflight"}
    assert "HostedCluster to eus-4.18" in written
    assert "multicluster engine Operator must support that version" in written
    assert "machineconfigpools" not in written


def test_a_managed_cluster_is_updated_by_its_service(runbook):
    rosa = infrastructure(apiServerURL="https://api.a.p1.openshiftapps.com:6443")
    manual = clusters.make(kinds.CLOUD_CREDENTIAL, spec={"credentialsMode": "Manual"})
    written = runbook(clusters.healthy("4.16.20", rosa, manual, clusters.admin_gates("ack-4.16-a")))
    assert "without a failure" not in written, "it cannot pass until the update is scheduled"
    assert set(changes(written)) == {"preflight"}
    assert "Start the update to 4.17.55 in OpenShift Cluster Manager" in written


@pytest.mark.parametrize(
    ("objects", "target", "verdict", "expected"),
    [
        ([], "4.18", "error", []),
        (clusters.healthy("4.16.20"), "4.19", "blocked", []),
        (clusters.healthy("4.16.20", clusters.cluster_version("4.16.20", "4.17.55")), "4.18", "blocked", []),
        (clusters.healthy("4.18.50"), "4.18", "up_to_date", []),
        (
            clusters.healthy("4.18.50", clusters.pool("worker", paused=True), clusters.node("worker-0", 29)),
            "4.18",
            "nodes_pending",
            ["preflight", UNPAUSE, "preflight"],
        ),
    ],
)
def test_without_a_hop_nothing_starts_an_update_and_an_older_runbook_is_replaced(
    runbook, objects, target, verdict, expected
):
    runbook(clusters.healthy("4.16.20"))
    written = runbook(objects, upgrade_to=target)
    assert f"**Verdict: {verdict}.**" in written
    assert changes(written) == expected


def test_during_a_hop_it_says_to_let_that_finish(runbook):
    written = runbook(clusters.healthy("4.16.20", clusters.cluster_version("4.16.20", "4.17.55")))
    assert "Let it finish." in written.partition("\n## ")[0]
    assert "{.status.history[0].state}=Completed" in written


def test_the_preflight_command_pins_the_plan_and_has_no_secret(runbook, registry, variables):
    written = runbook(
        clusters.healthy("4.16.20"),
        waive=["acks", "drains:my shop/*"],
        disconnected=False,
        updates_graph=f"http://{registry.host}{openshift_4.GRAPH_PATH}?key=hush",
        registry_username="robot",
        registry_password="hush",
    )
    assert all("--limit=east" in each for each in preflights(written))
    assert variables() == {
        "ocp_upgrade_to": "4.18.50",
        "ocp_among": ["4.17.55", "4.18.50"],
        "ocp_context": "east",
        "ocp_disconnected": False,
        "ocp_waive": ["acks", "drains:my shop/*"],
        "ocp_fail_on": ["error", "blocked", "incomplete"],
        **dict.fromkeys(("ocp_cluster_file", "ocp_save", "ocp_report", "ocp_report_text", "ocp_runbook"), ""),
    }
    assert "hush" not in written
    assert "leave out `ocp_updates_graph`, `ocp_registry_username`, `ocp_registry_password`" in written


def test_the_preflight_command_accepts_only_the_gaps_that_the_runbook_lists(runbook, variables):
    written = runbook(clusters.healthy("4.16.20", clusters.make(kinds.CLUSTER_EXTENSION)), waive="acks: a")
    assert variables()["ocp_waive"] == ["acks:a", "operators:not-checked"]
    assert "accepts these gaps**, so its preflight commands waive `operators:not-checked`." in written


def test_paths_in_and_beside_the_working_folder_are_relative(runbook, variables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "graph.json").write_text(json.dumps(openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50")))
    paths = {"updates_graph": str(tmp_path / "graph.json"), "registry_auth_file": str(tmp_path.parent / "auth.json")}
    (tmp_path.parent / "auth.json").write_text("{}")
    written = runbook(clusters.healthy("4.16.20"), **paths)
    assert [variables()[f"ocp_{name}"] for name in paths] == ["./graph.json", "../auth.json"]
    assert preflights(written)[0].endswith(" -e @runbooks/east.preflight-vars.yml")
    assert str(tmp_path) not in written


def test_a_folder_with_a_runbook_and_its_variables_still_serves_as_saved_objects(fleet, tmp_path):
    saved = tmp_path / "saved"
    saved.mkdir()
    (saved / "objects.json").write_text(json.dumps(clusters.as_listed(clusters.healthy("4.16.20"))))
    for _ in range(2):
        assert fleet({"east": []}, ocp_cluster_file=str(saved), ocp_runbook=str(saved))["refusal"] == ""


@pytest.mark.parametrize("url", ["me:hush@example.com/g", "example.com/g?arch=amd64&key=hush", "example.com/g?hush="])
def test_no_key_in_a_url_that_the_cluster_quotes_gets_out(fleet, tmp_path, url):
    said = f'Get "https://{url}": EOF'
    states = [
        clusters.condition("RetrievedUpdates", False, "RemoteFailed", said),
        clusters.condition("Failing", True, "", said),
    ]
    objects = clusters.healthy(
        "4.16.20",
        clusters.cluster_version("4.16.20", conditions=states),
        clusters.make(kinds.CATALOG_SOURCE, "a/b", status={"reason": "Failed", "message": said}),
        {**clusters.admin_gates(), "data": {"ack-4.16-a": said}},
    )
    outputs = dict.fromkeys(("ocp_runbook", "ocp_save", "ocp_report", "ocp_report_text"), str(tmp_path))
    result = fleet({"east": objects}, **outputs)
    texts = [(tmp_path / name).read_text() for name in ("east.md", "clusters/east.json", "report.json", "report.txt")]
    assert all("example.com/g" in text and "hush" not in text for text in (*texts, str(result)))


MARKUP = [
    "# a #",
    "1. a",
    "- a",
    "> a",
    "---",
    "a | b",
    "*a* _b_ __c__ ~~d~~",
    "`a` ```",
    "[a](b) ![c](d)",
    "<b>&lt;\\",
]


@pytest.mark.parametrize("plain", MARKUP)
def test_text_stays_text(plain):
    for block in (text(plain), f"# {text(plain)}", f"- {text(plain)}", table(["a"], [[plain]])):
        *_, last = (token for token in PARSER.parse(block) if token.type == "inline")
        assert [(child.type, child.content) for child in last.children] == [("text", plain)]
    assert [token.content for token in PARSER.parse(code([plain, "```"]))] == [f"{plain}\n```\n"]


def test_a_clusters_message_adds_no_markup(runbook):
    message = "\n\n```sh\noc delete nodes\n```\n<img src=x> [a](b)"
    written = runbook(
        clusters.healthy("4.16.20", version(clusters.condition("Failing", True, message=message), clusterID=message))
    )
    assert not any("delete" in each for each in commands(written))
    assert not any(markup in PARSER.render(written) for markup in ("<img", 'href="b"'))


def test_a_fix_stands_apart_from_the_clusters_own_words(runbook):
    objects = clusters.healthy("4.16.20", version(clusters.condition("Upgradeable", False, "Own", "no period")))
    assert "no period Fix: Resolve" in runbook(objects)


def test_a_hosts_name_leads_nowhere_else(fleet, tmp_path):
    folder = tmp_path / "new/runbooks"
    result = fleet(
        dict.fromkeys(["../up", f"{tmp_path}/top", "a"], clusters.healthy("4.18.50")), ocp_runbook=str(folder)
    )
    assert [path.parent for path in tmp_path.rglob("*.md")] == [folder] * 3
    assert result["table"][-1] == f"runbooks: {folder}"


@pytest.mark.parametrize(
    ("folder", "words"), [("/dev/null/runbooks", "Check ocp_runbook."), (True, "but it takes a path")]
)
def test_a_wrong_folder_fails_the_run(fleet, folder, words):
    assert words in fleet({"a": clusters.healthy("4.18.50")}, ocp_runbook=folder)["refusal"]


def test_the_same_warning_is_told_once_with_a_count(fleet, tmp_path):
    owned = {"ownerReferences": [{"kind": "VirtualMachineInstance", "name": "vm"}]}
    machines = [clusters.budget(f"vms/vm-{number}", 1, 1, 0, metadata=owned) for number in range(40)]
    stuck = [clusters.budget(f"shop/db-{number}", 1, 1, 0) for number in range(3)]
    result = fleet({"east": clusters.healthy("4.16.20", *machines, *stuck)}, ocp_runbook=str(tmp_path))
    for written in (" ".join(" ".join(result["table"]).split()), (tmp_path / "east.md").read_text()):
        assert written.count("belongs to a virtual machine") == 1
        assert "There are 39 more like it: vms/vm-1, vms/vm-2," in written
        assert written.count("describe poddisruptionbudgets") == 3, "each one that blocks needs its own fix"
    assert len(result["hosts"]["east"]["plan"]["findings"]) == 43


def test_virtual_machines_are_not_updated_while_the_pools_are_paused(runbook):
    objects = clusters.healthy(
        "4.16.20", *clusters.subscribed("openshift-cnv/kubevirt-hyperconverged", "4.16.3", "stable")
    )
    lines = commands(runbook(objects, control_plane_only=True))
    watched = [line.split()[2:4] for line in lines if "hyperconvergeds" in line or "spec: {paused" in line]
    assert [f"{verb} {kind.partition('.')[0]}" for verb, kind in watched] == [
        *("get hyperconvergeds", "patch hyperconvergeds", "patch machineconfigpool"),
        *("edit hyperconvergeds", "patch machineconfigpool"),
    ]
    (emptying,) = [shlex.split(line)[-1] for line in lines if "patch hyperconvergeds" in line]
    assert yaml.safe_load(emptying) == {"spec": {"workloadUpdateStrategy": {"workloadUpdateMethods": []}}}
    assert "hyperconvergeds" not in runbook(objects)
