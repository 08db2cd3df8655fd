"""Planning many clusters in one lookup."""

import gc
import json
import re
import shlex
import threading

import pytest

from devtools import clusters, openshift_4
from devtools.playbooks import ROOT, messages
from ocp_versions.kubernetes.objects import Objects
from ocp_versions.openshift4.preflight import planning
from ocp_versions.openshift4.update_graph import source
from ocp_versions.openshift4.upgrade_plan import operator_survey
from ocp_versions.output.files import file_name

from ...support.ansible import Ansible
from ..runbook.reading import commands
from ..saved.runs import GRAPH
from ..upgrade_plan.operators.made_up import DEFAULT_SOURCE, installed_storage, save, storage

PLAYBOOK = ROOT / "playbooks/preflight4.yml"
STACKS = ["own", "2.9-py2", "2.9", "native", "newest"]
HEALTHY, BLOCKED = clusters.healthy("4.16.20"), clusters.healthy("4.17.55", clusters.operator("a/b", "4.17"))


def spy(monkeypatch, module, name, before):
    original = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: (before(*arguments), original(*arguments))[1])


def test_a_fault_of_the_pack_is_one_clusters_row(fleet, monkeypatch):
    spy(monkeypatch, planning, "make_plan", lambda _, caller: {"west": "", "hush": ""}[caller.host])
    result = fleet({"east-hush": HEALTHY, "west": HEALTHY})
    east, west = (each["plan"] for each in result["hosts"].values())
    assert (east["verdict"], west["verdict"]) == ("error", "ready")
    assert east["findings"][0]["message"].startswith("The pack failed on this cluster (KeyError). Report it")


def test_clusters_wait_together(fleet, monkeypatch):
    all_have_begun = threading.Barrier(8, timeout=60)
    spy(monkeypatch, planning, "make_plan", lambda *_: all_have_begun.wait())
    assert fleet(dict.fromkeys("abcdefgh", HEALTHY))["table"][0] == "8 clusters: 8 ready."


@pytest.mark.slow
def test_only_some_clusters_objects_are_in_memory_at_once(fleet, monkeypatch):
    def count():
        return sum(isinstance(each, Objects) for each in gc.get_objects())

    gc.collect()
    before, counts = count(), []
    spy(monkeypatch, planning, "read_saved", lambda _, caller, __: caller.host == "59" and counts.append(count()))
    fleet(dict.fromkeys(map(str, range(60)), HEALTHY))
    assert counts[0] - before <= 17


def test_like_clusters_share_the_parsing_and_the_search(fleet, monkeypatch, tmp_path):
    parsed, searched = [], []
    spy(monkeypatch, source, "parse_graph", parsed.append)
    spy(monkeypatch, operator_survey, "best_route", lambda start, _: searched.append(start))
    objects = clusters.healthy("4.16.20", DEFAULT_SOURCE, *installed_storage())
    other = save(tmp_path / "other", lambda _: storage(16))
    by_host = {"d": {"ocp_catalogs": str(other)}}
    result = fleet(dict.fromkeys("abcd", objects), by_host, ocp_catalogs=str(save(tmp_path / "catalogs", storage)))
    assert (len(parsed), len(searched)) == (2, 2)  # two channels, and two sets of catalogs
    a, _, c, d = (each["plan"]["operators"] for each in result["hosts"].values())
    assert a == c != d


def test_one_clusters_risk_does_not_reach_the_graph_of_another(fleet):
    warned = clusters.healthy("4.16.20")
    risk = {"release": {"version": "4.17.55"}, "risks": [{"name": "Own"}]}
    warned[0]["status"]["conditionalUpdates"] = [risk]
    result = fleet({"a": warned, **dict.fromkeys("bcd", HEALTHY)})
    assert [each["plan"]["verdict"] for each in result["hosts"].values()] == ["blocked", "ready", "ready", "ready"]


def with_clusters(stack, folder, **objects_by_host):
    """An Ansible whose variables name a saved cluster for each host."""
    ansible = Ansible(stack, folder, configured=False)
    for host, objects in objects_by_host.items():
        ansible.write(f"{host}.json", json.dumps(clusters.as_listed(objects)))
    shared = {
        "ocp_upgrade_to": "4.18",
        "ocp_cluster_file": f"{folder}/{{{{ inventory_hostname }}}}.json",
        "ocp_updates_graph": str(ansible.write("graph", json.dumps(GRAPH))),
    }
    return ansible, shared


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", STACKS)
def test_a_plays_variables_are_each_hosts_own_and_no_password_is_left(tmp_path, stack, registry):
    mirrored = clusters.healthy("4.16.20", openshift_4.mirror_rules(registry.host))
    ansible, shared = with_clusters(stack, tmp_path, east=mirrored, west=HEALTHY, north=HEALTHY)
    ansible.write("host_vars/east.yml", "goal: '4.18'\nsecret: !unsafe 'hush{{ 1 }}{%'")
    ansible.write("host_vars/west.yml", "goal: '4.17'\nsecret: hush")
    variables = {
        **shared,
        "ocp_upgrade_to": "{{ goal }}",
        "ocp_registry_username": "me",
        "ocp_registry_password": "{{ secret }}",
        "ocp_fail_on": [],
    }
    show = {"debug": {"msg": "{{ inventory_hostname }} {{ ocp_plan.target or '-' }} {{ ocp_preflight_host }}"}}
    imported = {"import_playbook": str(PLAYBOOK), "vars": variables}
    again = {**imported, "vars": {**variables, "ocp_upgrade_to": "4.17.55"}}
    after = {"hosts": "all", "gather_facts": False, "tasks": [show]}
    inventory = ansible.write("hosts", "east\nwest\nnorth")
    output = ansible.playbook(ansible.write("own.yml", [imported, after, again, after]), "-vvv", "-i", inventory)
    assert sorted(each for each in messages(output) if isinstance(each, str)) == [
        *("east 4.17.55 {}", "east 4.18.50 {}", "north - {}", "north - {}", "west 4.17.55 {}", "west 4.17.55 {}")
    ]
    assert "The variable ocp_upgrade_to cannot be evaluated" in output
    assert "hush" not in output


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["2.9-py2", "newest"])
def test_a_host_on_which_no_task_can_run_does_not_stop_the_others(tmp_path, stack):
    ansible, shared = with_clusters(stack, tmp_path, broken=HEALTHY, west=HEALTHY)
    hosts = {"broken": {"ansible_connection": "nonsense"}, "west": {}}
    inventory = ansible.write("hosts.yml", {"all": {"hosts": hosts, "vars": shared}})
    output = ansible.playbook(PLAYBOOK, "-i", inventory, ok=False)
    assert "nonsense" in output
    assert messages(output)[0][0] == "2 clusters: 1 not planned because of an error, 1 ready."


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["2.9-py2", "own", "newest"])
def test_every_cluster_whose_verdict_fails_is_in_the_recap_and_in_junit(tmp_path, stack):
    ansible, shared = with_clusters(stack, tmp_path, east=BLOCKED, fine=HEALTHY, west=BLOCKED)
    ansible.env.update(ANSIBLE_CALLBACKS_ENABLED="junit", JUNIT_OUTPUT_DIR=str(tmp_path / "junit"))
    later = {"hosts": "all", "gather_facts": False, "tasks": [{"debug": {"msg": "went on"}}]}
    own = ansible.write("own.yml", [{"import_playbook": str(PLAYBOOK), "vars": shared}, later])
    output = ansible.playbook(own, "-i", "east,fine,west", ok=False)
    assert re.findall(r"^(\w+) +: .* failed=(\d)", output, re.MULTILINE) == [
        ("east", "1"),
        ("fine", "0"),
        ("west", "1"),
    ]
    assert "went on" not in output
    if stack != "2.9-py2":  # its junit callback needs a library
        (results,) = (tmp_path / "junit").iterdir()
        assert len(re.findall("<(?:failure|error) ", results.read_text())) == 2


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["2.9-py2", "newest"])
def test_only_the_hosts_that_ocp_hosts_names_are_clusters(tmp_path, stack):
    ansible, shared = with_clusters(stack, tmp_path, east=HEALTHY, west=HEALTHY, localhost=HEALTHY)
    hosts = "bastion\n[clusters]\neast\nwest\n"
    plain, with_the_variable = ansible.write("a", hosts), ansible.write("b", hosts + "[all:vars]\nocp_hosts=clusters")
    own = ansible.write("own.yml", [{"import_playbook": str(PLAYBOOK), "vars": {"ocp_hosts": ["west", "~^e"]}}])

    def run(playbook, *arguments, ok=True):
        return ansible.playbook(playbook, "-e", json.dumps(shared), *arguments, ok=ok)

    for output in (run(own, "-i", plain), run(PLAYBOOK, "-i", with_the_variable)):
        assert messages(output)[0][0] == "2 clusters: 2 ready."
        assert "bastion" not in output
    for wrong in (["-e", "ocp_hosts=clsuters"], ["--limit", "bastion"]):
        assert "so no cluster was checked" in run(PLAYBOOK, "-i", with_the_variable, *wrong, ok=False)
    empty = ansible.write("empty", "")
    assert "set the extra variable ocp_hosts to localhost" in run(PLAYBOOK, "-i", empty, ok=False)
    assert messages(run(PLAYBOOK, "-i", empty, "-e", "ocp_hosts=localhost"))[0][0] == "The cluster is ready."
    assert "east" in run(PLAYBOOK, "-i", plain, "--list-hosts")


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["2.9-py2", "own"])
def test_a_runbooks_limit_selects_its_own_host_whatever_its_name(tmp_path, stack, fleet):
    names = ["default/api-east:6443/kube:admin", "!x", "x", "a,b", "a", "a*", "@a", "&a", "~a", "a b", "ö:1", "ö:12"]
    ansible = Ansible(stack, tmp_path)
    fleet(dict.fromkeys(names, HEALTHY), ocp_runbook=str(tmp_path / "runbooks"))
    hosts = ansible.write("hosts", f"#!/bin/sh\necho '{json.dumps({'all': names, '_meta': {'hostvars': {}}})}'")
    hosts.chmod(0o755)
    for name in names:
        command = commands((tmp_path / "runbooks" / file_name(f"{name}.md")).read_text())
        (limit,) = {word for each in command for word in shlex.split(each) if word.startswith("--limit=")}
        listed = ansible.command("ansible", "all", "-i", hosts, "--list-hosts", limit)
        assert listed.partition("hosts (1):")[2].strip() == name
