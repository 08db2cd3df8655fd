"""preflight4.yml with real oc, a real API server and a real registry."""

import json
import os
import socket
import subprocess

import pytest

from devtools import clusters
from devtools.api_server import token_of
from devtools.playbooks import ROOT, messages
from ocp_versions.caller import Caller
from ocp_versions.kubernetes import inputs, kinds
from ocp_versions.openshift4.checks import CHECKS
from ocp_versions.openshift4.preflight import gather
from ocp_versions.openshift4.preflight.login import ClusterLogin
from ocp_versions.openshift4.saved.reading import read_saved

from ...support.ansible import Ansible
from ...support.programs import program, unavailable
from ..upgrade_plan.plans import found, plan_of
from .conftest import GRAPH, binding

pytestmark = pytest.mark.starts_ansible

PLAYBOOK = ROOT / "playbooks/preflight4.yml"
BLOCKERS = [("operators", "4.18.50", "storage/odf.v4.16.9"), ("mirror", "4.18.50", "etcd")]


def run(ansible, *arguments, ok=False):
    """The output and the report."""
    ansible.write("graph.json", json.dumps(GRAPH))
    settings = {"ocp_upgrade_to": "4.18", "ocp_updates_graph": f"{ansible.folder}/graph.json"}
    output = ansible.playbook(
        PLAYBOOK, "-e", json.dumps({**settings, "ocp_report": f"{ansible.folder}/r.json"}), *arguments, ok=ok
    )
    return output, json.loads((ansible.folder / "r.json").read_text())


@pytest.mark.parametrize("stack", ["own", "2.9-py2", "2.9", "newest"])
def test_the_cluster_that_oc_is_logged_in_to(live, tmp_path, stack):
    ansible = Ansible(stack, tmp_path, configured=False)
    ansible.env.update(KUBECONFIG=str(live.kubeconfig(tmp_path / "config", "reader")), ANSIBLE_SHOW_CUSTOM_STATS="1")
    log = live.folder / "audit.log"
    of_other_tests = len(log.read_text().splitlines())
    output, report = run(ansible, "--check", "-vvv")
    plan = report["clusters"]["localhost"]
    assert (report["format"], report["ok"], plan["not_checked"]) == (1, False, [])
    assert [(hop["version"], hop["ok"]) for hop in plan["hops"]] == [("4.17.55", True), ("4.18.50", False)]
    assert found(plan) == BLOCKERS
    assert "'tem' ~ 'plated'" in output
    assert not any(text in output + json.dumps(report) for text in ("templated", token_of("reader")))
    assert "The cluster is blocked at a later hop." in output.partition("CUSTOM STATS")[2]

    events = [json.loads(line) for line in log.read_text().splitlines()[of_other_tests:]]
    assert {event["verb"] for event in events} == {"get", "list"}
    assert not any("secrets" in event["requestURI"] for event in events)
    of_csvs = [event["requestURI"] for event in events if "clusterserviceversions" in event["requestURI"]]
    assert of_csvs
    assert all("labelSelector=%21olm.copiedFrom" in uri for uri in of_csvs)


@pytest.mark.parametrize("stack", ["2.9-py2", "newest"])
def test_relative_paths_are_found_from_where_ansible_is_run(live, tmp_path, stack):
    ansible = Ansible(stack, tmp_path)
    live.kubeconfig(tmp_path / "config", "reader")
    (tmp_path / "my-oc").symlink_to(program("oc"))
    ansible.env["KUBECONFIG"] = "config"
    inventory = ansible.write("hosts", "inherited\nown ocp_kubeconfig=./config ocp_oc=./my-oc")
    _, report = run(ansible, "-i", inventory, "-c", "local")
    assert [found(plan) for plan in report["clusters"].values()] == [BLOCKERS, BLOCKERS]


def test_a_fleet_in_which_each_cluster_has_its_own_trouble(live, ansible, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configs = {
            user: live.kubeconfig(tmp_path / f"{user}'s config", user) for user in ("reader", "limited", "expired")
        }
        hosts = {
            **{user: {"ocp_kubeconfig": str(path)} for user, path in configs.items()},
            "waived": {
                "ocp_kubeconfig": f"{configs['limited']}:{configs['reader']}",
                "ocp_context": "reader",
                "ocp_waive": "operators, mirror:etcd",
            },
            "silent": {
                "ocp_kubeconfig": str(live.kubeconfig(tmp_path / "silent", "reader", silent.getsockname()[1])),
                "ocp_oc_timeout": 2,
            },
            "refusing": {"ocp_kubeconfig": str(live.kubeconfig(tmp_path / "refusing", "reader", 1))},
            "no-config": {"ocp_kubeconfig": f"{tmp_path}/$(touch injected)"},
            "pasted": {"ocp_kubeconfig": configs["reader"].read_text()},
            "no-oc": {"ocp_oc": "/nowhere/oc"},
            "unreachable": {"ansible_connection": "ssh", "ansible_ssh_executable": str(tmp_path / "ssh")},
        }
        ansible.write("ssh", "#!/bin/sh\necho No route to host >&2; exit 255").chmod(0o755)
        inventory = ansible.write("hosts.yml", {"all": {"hosts": hosts, "vars": {"ansible_connection": "local"}}})
        output, report = run(ansible, "-i", inventory, "-e", f"ocp_report_text={tmp_path}/table")
    plans = report["clusters"]
    assert (found(plans.pop("reader")), plans.pop("waived")["ok"]) == (BLOCKERS, True)
    limited = plans.pop("limited")
    assert limited["ok"]
    assert (limited["verdict"], limited["can_start"]) == ("incomplete", False)
    # It has one master, so no drain matters, and catalogs were not requested.
    assert {gap["check"] for gap in limited["not_checked"]} == set(CHECKS) - {"path", "drains", "catalogs"}
    assert all("Forbidden: this user cannot" in gap["why"] for gap in limited["not_checked"])
    causes = {
        "expired": "The cluster refused the login",
        "silent": "did not answer within 2 s",
        "refusing": "oc could not read the cluster",
        "no-config": "no such file",
        "pasted": "not the content of a file",
        "no-oc": "The host has no program '/nowhere/oc'",
        "unreachable": "No route to host",
    }
    assert plans.keys() == causes.keys()
    for host, words in causes.items():
        assert words in plans[host]["findings"][0]["message"]
    (table,) = messages(output)
    assert table[0].startswith("10 clusters: 7 not planned because of an error, 1 blocked at a later hop, 1 not fully")
    assert (tmp_path / "table").read_text().splitlines()[0] == table[0]
    assert "the-token" not in output + json.dumps(report)
    assert not (tmp_path / "injected").exists()


def test_k8s_infos_results_as_input(live, tmp_path):
    ansible = Ansible("own", tmp_path)
    collections = ROOT / ".venvs/collections"
    if not collections.exists():
        unavailable("kubernetes.core is not installed; `make matrix` installs it")
    ansible.env.update(ANSIBLE_COLLECTIONS_PATH=str(collections), PYTHONPATH=str(collections))
    ansible.write("graph.json", json.dumps(GRAPH))
    asked = [
        {"kind": "ClusterVersion", "api_version": "config.openshift.io/v1"},
        {"kind": "ClusterServiceVersion", "api_version": "operators.coreos.com/v1"},
        {"kind": "ImageDigestMirrorSet", "api_version": "config.openshift.io/v1"},
        {"kind": "CloudCredential", "api_version": "operator.openshift.io/v1"},
        {"kind": "ClusterExtension", "api_version": "olm.operatorframework.io/v1"},
    ]
    login = {"kubeconfig": str(live.kubeconfig(tmp_path / "config", "reader"))}
    tasks = [
        {
            "kubernetes.core.k8s_info": {"kind": "{{ item.kind }}", "api_version": "{{ item.api_version }}", **login},
            "loop": asked,
            "register": "objects",
        },
        {"debug": {"msg": "{{ lookup('ocp_upgrade_plan', '4.18', cluster=objects, graph='graph.json') }}"}},
    ]
    plan = messages(ansible.play(tasks))[-1]
    assert found(plan) == BLOCKERS
    assert {gap["check"] for gap in plan["not_checked"]} == set(CHECKS) - {"path", "operators"}


def oc(live, folder, *arguments, document=None):
    words = ["oc", f"--kubeconfig={live.kubeconfig(folder / 'admin', 'admin')}", f"--cache-dir={folder}/cache"]
    return subprocess.check_output([*words, *arguments], input=json.dumps(document), text=True)


@pytest.mark.parametrize("stack", ["own", "2.9-py2", "newest"])
def test_a_gate_starts_the_next_hop_of_the_cluster_that_it_checked(live, tmp_path, stack):
    """The current context leads to a port that nothing listens on, so a bare oc would fail."""
    ansible = Ansible(stack, tmp_path, configured=False)
    ansible.env.update(KUBECONFIG=str(live.kubeconfig(tmp_path / "default", "admin", 1)))
    ansible.write("graph.json", json.dumps(GRAPH))
    hosts = {
        user: {"ocp_kubeconfig": str(live.kubeconfig(tmp_path / f"{user} config", user)), "ocp_context": user}
        for user in ("admin", "limited")
    }
    shared = {
        "ansible_connection": "local",
        "ansible_python_interpreter": "{{ ansible_playbook_python }}",
        "ocp_upgrade_to": "4.18",
        "ocp_updates_graph": f"{tmp_path}/graph.json",
    }
    inventory = ansible.write("hosts.yml", {"clusters": {"hosts": hosts, "vars": shared}})
    start = {
        "name": "Start the next hop",
        "command": {"argv": "{{ ocp_oc_command + ['adm', 'upgrade', '--to', ocp_plan.hops[0].version] }}"},
        "when": "ocp_plan.can_start",
    }
    preflight = {"import_playbook": str(PLAYBOOK), "vars": {"ocp_hosts": "clusters", "ocp_fail_on": ["error"]}}
    gate = ansible.write("gate.yml", [preflight, {"hosts": "clusters", "gather_facts": False, "tasks": [start]}])
    try:
        output = ansible.playbook(gate, "-i", inventory)
        assert (
            oc(live, tmp_path, "get", "clusterversion", "version", "-o=jsonpath={.spec.desiredUpdate.version}")
            == "4.17.55"
        )
    finally:
        oc(live, tmp_path, "adm", "upgrade", "--clear")
    started = output.partition("TASK [Start the next hop]")[2]
    assert "changed: [admin]" in started
    assert "skipping: [limited]" in started
    assert "The hosts admin, limited read the same cluster, 0b6e8c3a." in output


def test_an_inventory_that_cannot_be_parsed_does_not_fall_back_to_localhost(ansible):
    inventory = ansible.write("hosts.ini", "[clusters\neast")
    output = ansible.playbook(PLAYBOOK, "-i", inventory, "-e", "ocp_upgrade_to=4.18 ocp_oc=/nowhere/oc", ok=False)
    assert "could not be parsed, or has no hosts" in output
    assert "Reach the host" not in output


@pytest.mark.parametrize("stack", ["2.9-py2", "newest"])
@pytest.mark.parametrize("option", ["ocp_fail_on=error, blocked", "ocp_fail_on=ready blocked"])
def test_a_value_that_ansible_cuts_at_a_space_fails_the_run(tmp_path, stack, option):
    output, _ = run(Ansible(stack, tmp_path), "-e", option, "-e", "ocp_oc=/nowhere/oc")
    assert "An option -e has a value with a space in it" in output


def gathered(live, folder, user):
    """Through the playbook's command, without Ansible."""
    login = ClusterLogin(
        program="oc", kubeconfig=f"~/nothing:~/{live.kubeconfig(folder / user, user).name}", context=""
    )
    variables = {}.get
    env = {**os.environ, "HOME": str(folder)}
    printed = subprocess.check_output(gather.command(login, variables), shell=True, env=env, text=True)
    return gather.read_gathered({"stdout": printed}, variables).objects


def test_the_manuals_role_reads_everything_and_a_lesser_one_is_told_what_it_lacks(live, tmp_path):
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    names = {"kind": "Gateway", "plural": "gateways"}
    definition = clusters.make(
        kinds.CRD,
        "gateways.gateway.networking.k8s.io",
        {"annotations": {"api-approved.kubernetes.io": "unapproved"}},
        spec={"group": "gateway.networking.k8s.io", "scope": "Cluster", "names": names, "versions": [version]},
    )
    live.create(definition)
    try:
        live.wait_for("/apis/gateway.networking.k8s.io/v1/gateways")
        whole, limited = (gathered(live, tmp_path, user) for user in ("reader", "limited"))
    finally:
        oc(live, tmp_path, "delete", "-f", "-", document=definition)
    assert list(filter(None, map(whole.missing, inputs.GATHERED))) == []
    assert [each["spec"]["names"]["kind"] for each in whole.matching(inputs.GATEWAY_CRDS)] == ["Gateway"]
    assert whole.matching(inputs.ADMIN_ACKS)
    allowed = {
        inputs.CLUSTER_VERSION,
        inputs.NODES,
        inputs.NODE_CONFIG,
        inputs.IMAGE_POLICIES,
        inputs.CLUSTER_EXTENSIONS,
    }
    assert {each for each in inputs.GATHERED if not limited.missing(each)} == allowed
    assert all(limited.missing(each).why.startswith("Forbidden") for each in set(inputs.GATHERED) - allowed)


def test_one_forbidden_config_map_does_not_hide_the_others(live, tmp_path):
    rules = [{"apiGroups": [""], "resources": ["configmaps"], "resourceNames": ["admin-acks"], "verbs": ["get"]}]
    metadata = {"name": "acks", "namespace": "openshift-config"}
    live.create({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": metadata, "rules": rules})
    permission = binding("Role", "limited", "acks", namespace="openshift-config")
    live.create(permission)
    try:
        objects = gathered(live, tmp_path, "limited")
    finally:
        oc(live, tmp_path, "delete", "-f", "-", document=permission)
    assert objects.matching(inputs.ADMIN_ACKS)
    assert objects.missing(inputs.CLUSTER_MONITORING).why.startswith("Forbidden")


def test_an_api_group_that_is_down_is_not_taken_for_one_with_no_objects(live, tmp_path):
    """Its APIService names a Service that does not exist."""
    group = kinds.CLUSTER_EXTENSION.group
    service = {"namespace": "default", "name": "gone"}
    down = {
        "apiVersion": "apiregistration.k8s.io/v1",
        "kind": "APIService",
        "metadata": {"name": f"v1.{group}"},
        "spec": {"group": group, "version": "v1", "service": service, "groupPriorityMinimum": 9, "versionPriority": 9},
    }
    live.create(down)
    try:
        oc(live, tmp_path, "wait", f"apiservice/v1.{group}", "--for=condition=Available=False")
        objects = gathered(live, tmp_path, "reader")
    finally:
        oc(live, tmp_path, "delete", "-f", "-", document=down)
    (missing,) = filter(None, map(objects.missing, inputs.GATHERED))
    assert (missing.wanted, missing.has_failed) == (inputs.CLUSTER_EXTENSIONS, True)
    assert f"the API {group}/v1 is unavailable" in missing.why


def test_the_commands_of_the_fixes_do_what_they_say(live, tmp_path):
    """Each as a dry run on the server."""
    config = live.kubeconfig(tmp_path / "config", "admin")
    changes = [
        clusters.cluster_version("4.18.50", spec={"overrides": [{"unmanaged": True}]}),
        clusters.pool("master", paused=True),
        clusters.admin_gates("ack-4.18-a"),
        clusters.make(kinds.NODE_CONFIG, spec={"cgroupMode": "v1"}),
    ]
    plan = plan_of(tmp_path, clusters.healthy("4.18.50", *changes), "4.19", "4.18.50 4.19.9")
    results = {}
    for finding in plan["findings"]:
        command = f"{finding['fix'].partition('Run: ')[2]} --kubeconfig={config} --dry-run=server -o json"
        results[finding["check"]] = json.loads(subprocess.check_output(command, shell=True))
    assert "overrides" not in results["cluster"]["spec"]
    assert results["acks"]["data"] == {"ack-4.18-a": "true"}
    assert (results["kubelets"]["spec"]["paused"], results["features"]["spec"]) == (False, {"cgroupMode": "v2"})


def test_what_oc_adm_inspect_writes(live, tmp_path):
    folder = tmp_path / "inspected"
    oc(live, tmp_path, "adm", "inspect", f"--dest-dir={folder}", "clusterversion,nodes", "--all-namespaces")
    objects = read_saved(str(folder), Caller({"host": "east"}, None, print))
    assert objects.snapshots[0].taken_at
    assert len(objects.of(kinds.NODE)) == 3
    assert objects.missing(inputs.NODES).has_failed
    assert not objects.missing(inputs.CLUSTER_VERSION)
    assert not objects.missing(inputs.CLUSTER_EXTENSIONS)  # the cluster does not define them


@pytest.mark.parametrize("repeats_the_password", [True, False])
def test_planning_again_uses_the_preflights_variables_but_keeps_no_secret(live, ansible, repeats_the_password):
    password = {"ocp_registry_username": "robot", "ocp_registry_password": "hush-hush"}
    variables = {
        "ocp_upgrade_to": "4.18",
        "ocp_updates_graph": str(ansible.write("graph.json", json.dumps(GRAPH))),
        "ocp_kubeconfig": str(live.kubeconfig(ansible.folder / "config", "reader")),
        "ocp_control_plane_only": True,
        "ocp_fail_on": [],
    }
    ansible.env["ANSIBLE_LOCAL_TEMP"] = str(ansible.folder / "local")
    tasks = [
        {"set_fact": {"before": "{{ ocp_plan }}", "ocp_plan": {}}},
        {"include_tasks": "{{ ocp_plan_again }}"},
        {"assert": {"that": ["ocp_plan == before", "ocp_plan.paused_pools | length == 1"]}},
        {"raw": f"cd {ansible.folder}/local && grep -q ocp_upgrade_to */ocp-plan-* && ! grep -r hush.hush ."},
    ]
    again = {
        "hosts": "localhost",
        "gather_facts": False,
        "vars": password if repeats_the_password else {},
        "tasks": tasks,
    }
    play = ansible.write("again.yml", [{"import_playbook": str(PLAYBOOK), "vars": {**variables, **password}}, again])
    output = ansible.playbook(play, ok=repeats_the_password)
    assert ("may be secret, so the preflight did not keep it" in output) is not repeats_the_password
