"""The ocp_updates lookup inside Ansible."""

import json

from devtools import clusters, openshift_4
from devtools.playbooks import ROOT, messages

from ..support.ansible import Failure

TEMPLATE = "{{ 'tem' ~ 'plated' }}"


def test_results_errors_and_options(each_ansible, registry):
    document = openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50 Drain")
    each_ansible.env["OCP_UPDATES_GRAPH"] = openshift_4.serve(registry, document)
    each_ansible.write("ansible.cfg", "[ocp_updates]\narch = aarch64\n")
    each_ansible.write("saved.json", json.dumps(openshift_4.graph("4.18.1 4.18.2")))
    variables = {
        "ocp_updates_accept_risks": "{{ ['Drain'] }}",
        "cluster": {"resources": [{"status": {"history": [{"state": "Completed", "version": "4.16.20"}]}}]},
    }
    version, path, there, saved, blocked = each_ansible.evaluate(
        [
            "lookup('ocp_updates', 'eus-4.18', current=cluster, target=omit)",
            "query('ocp_updates', 'eus-4.18', current=cluster, want='path')",
            "query('ocp_updates', 'eus-4.18', current='4.18.50', want='path')",
            "lookup('ocp_updates', 'eus-4.18', graph='saved.json')",
            "lookup('ocp_updates', 'eus-4.18', current=cluster, accept_risks=[])",
        ],
        variables=variables,
    )
    assert (version, there, saved) == ("4.18.50", [], "4.18.2")
    assert [(hop["version"], hop["risks"]) for hop in path] == [
        ("4.17.55", []),
        ("4.18.50", [openshift_4.risk("Drain")]),
    ]
    assert isinstance(blocked, Failure)
    assert "add Drain to accept_risks" in blocked
    assert [request.query["arch"] for request in registry.requests] == [["arm64"]]


def test_a_risks_text_is_never_templated(each_ansible, registry):
    document = openshift_4.graph("4.18.1 4.18.2 Drain")
    document["conditionalEdges"][0]["risks"][0]["message"] = TEMPLATE
    each_ansible.env["OCP_UPDATES_GRAPH"] = openshift_4.serve(registry, document)
    moves = "{{ " + each_ansible.spelled("query('ocp_updates', 'eus-4.18', current='4.18.1', want='next')") + " }}"
    tasks = [
        {"set_fact": {"kept": moves}},
        {"debug": {"msg": "{{ kept[0].risks[0].message }}"}},
        {"debug": {"msg": "{{ (moves | first).risks[0].message }}"}},
        {"debug": {"msg": "{{ item.risks[0].message }}"}, "with_items": moves},
        {"debug": {"var": "moves"}},
        {"debug": {"var": "hostvars.localhost.kept"}},
    ]
    output = each_ansible.play(tasks, variables={"moves": moves})
    assert "templated" not in output
    assert ["'tem' ~ 'plated'" in task for task in output.split("\nTASK [")[2:]] == [True] * 5


def test_the_example_stops_at_the_missing_component_and_asks_for_one_graph(ansible, registry):
    ansible.env["OCP_UPDATES_GRAPH"] = openshift_4.stock(registry)
    arguments = (ROOT / "playbooks/examples/eus.yml", "-e", f"registry={registry.host}")
    assert messages(ansible.playbook(*arguments, ok=False), "failed") == ["The mirror lacks etcd of 4.17.55."]
    assert sum(request.path == openshift_4.GRAPH_PATH for request in registry.requests) == 1
    registry.push("openshift/release", openshift_4.components("4.17.55"))
    assert messages(ansible.playbook(*arguments))[0][2] == "  the pack: 4.17.55, then 4.18.50"


def test_a_graph_that_a_play_saves_again_is_read_again(ansible):
    ask = {"debug": {"msg": "{{ lookup('ocp_updates', 'stable-4.18', graph='saved.json') }}"}}
    ansible.write("saved.json", json.dumps(openshift_4.graph("4.18.1 4.18.2")))
    newer = ansible.write("newer.json", json.dumps(openshift_4.graph("4.18.1 4.18.3")))
    assert messages(ansible.play([ask, {"raw": f"cp {newer} {ansible.folder}/saved.json"}, ask])) == [
        "4.18.2",
        "4.18.3",
    ]


def test_a_plan_guards_a_task_and_a_clusters_text_is_never_templated(each_ansible, registry):
    each_ansible.env["OCP_UPDATES_GRAPH"] = openshift_4.stock(registry)
    complaining = clusters.cluster_version(
        "4.16.20", conditions=[clusters.condition("Upgradeable", False, "A", TEMPLATE)]
    )
    saved = each_ansible.write("objects.json", json.dumps([complaining, clusters.operator("a/b", "4.18")]))
    tasks = [
        {"raw": f"cat {saved}", "register": "objects"},
        {"set_fact": {"plan": "{{ lookup('ocp_upgrade_plan', '4.18', cluster=objects) }}"}},
        {"debug": {"msg": "Upgrade."}, "when": "plan.hops[0].ok"},
        {"debug": {"msg": "{{ plan.hops[-1].version }}"}, "when": "not plan.ok"},
        {"debug": {"msg": "{{ plan.findings[0].message }}"}},
    ]
    output = each_ansible.play(tasks)
    version, complaint = messages(output)
    assert version == "4.18.50"
    assert complaint.startswith("The cluster is not Upgradeable: {")
    assert "'tem' ~ 'plated'" in complaint
