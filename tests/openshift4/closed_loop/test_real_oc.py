"""The closed loop with real oc and a real API server, while the current context is another cluster's."""

import copy
import json
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

from devtools.api_server import OPENSHIFT_KINDS, api_server
from devtools.playbooks import ROOT
from ocp_versions.kubernetes import kinds

from ...support.ansible import Ansible
from ...support.programs import program
from ..runbook.reading import commands
from . import world
from .controllers import INSTALL_PLAN, Controllers

pytestmark = [pytest.mark.starts_ansible, pytest.mark.slow]

CHANGING = (kinds.CLUSTER_VERSION, kinds.NODE, kinds.POOL, kinds.CONFIG_MAP, kinds.MACHINE_HEALTH_CHECK)
CHANGING += (kinds.CATALOG_SOURCE, kinds.CSV, kinds.SUBSCRIPTION, INSTALL_PLAN)
MANUAL = re.findall(r"```yaml\n# (\S+)\n(.*?)```", (ROOT / "docs/openshift4-steps.md").read_text(), re.DOTALL)


def difference(old, new):
    """As a merge patch."""
    patch = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if old.get(key) != value:
            patch[key] = (
                difference(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
            )
    return patch


def react_in(server, cluster, stop):
    while not stop.wait(0.05):
        cluster.objects = [each for kind in CHANGING for each in server.items(kind)]
        before = {each["metadata"]["uid"]: copy.deepcopy(each) for each in cluster.objects}
        cluster.react()
        # As a controller does, it makes an object before it refers to it.
        for document in sorted(cluster.objects, key=lambda each: "uid" in each["metadata"]):
            old = before.pop(document["metadata"].get("uid"), None)
            if old is None:
                server.create(document)
            elif difference(old, document):
                server.patch(document, difference(old, document))
        for document in before.values():
            server.delete(document)


@contextmanager
def running(habits, ansible, registry):
    """The cluster east. Its controllers' verdict is had at the end."""
    for each in ("oc", "etcd", "kube-apiserver"):
        program(each)
    folder = ansible.folder
    objects, graph, keywords = world.build(habits, folder, registry)
    cluster, stop = Controllers(objects, graph, habits, Random(0)), threading.Event()
    variables = {"ocp_upgrade_to": "4.18", "ocp_updates_graph": keywords.pop("graph")}
    variables.update({f"ocp_{key}": value for key, value in keywords.items()})
    (folder / "server").mkdir()
    with api_server(folder / "server") as server, ThreadPoolExecutor() as pool:
        server.define([*OPENSHIFT_KINDS, INSTALL_PLAN])
        for document in objects:
            server.create(document)
        config = json.loads(server.kubeconfig(folder / "config", "admin").read_text())
        config["clusters"].append({"name": "nowhere", "cluster": {"server": "https://127.0.0.1:1"}})
        config["contexts"].append({"name": "other", "context": {"cluster": "nowhere", "user": "admin"}})
        ansible.env["KUBECONFIG"] = str(ansible.write("config", json.dumps(config)))
        ansible.env["ANSIBLE_SSH_EXECUTABLE"] = "false"  # in case a command loses its `-c local`
        reacting = pool.submit(react_in, server, cluster, stop)
        try:
            yield variables
        finally:
            stop.set()
            reacting.result()
        cluster.objects = [each for kind in CHANGING for each in server.items(kind)]
        cluster.assert_that_it_has_arrived()


def shell(ansible, command, may_fail=False):
    env = {**os.environ, **ansible.env, "PATH": f"{ansible.bin}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(
        command, shell=True, cwd=ansible.folder, env=env, text=True, timeout=200, check=False, **pipes
    )
    assert may_fail or not result.returncode, (command, result.stdout)
    return result


@pytest.mark.parametrize(
    ("stack", "habits"),
    [
        (
            "newest",
            world.Habits(
                control_plane_only=True, has_own_catalog=True, needs_an_ack=True, operators=tuple(world.INSTALLED)[:2]
            ),
        ),
        ("2.9-py2", world.Habits(has_one_node=True, needs_an_ack=True, operators=())),
    ],
)
def test_the_manuals_playbook_takes_every_step_but_a_persons(stack, habits, tmp_path, registry):
    ansible = Ansible(stack, tmp_path, configured=False)
    for file, text in MANUAL:
        ansible.write(file, text.replace("/path/to/ansible-ocp-versions", str(ROOT)))
    with running(habits, ansible, registry) as variables:
        shell(ansible, "oc config use-context other")
        local = {"ansible_connection": "local", "ansible_python_interpreter": "{{ ansible_playbook_python }}"}
        host = {**variables, **local, "ocp_context": "admin"}
        arguments = ("update.yml", "-i", ansible.write("hosts.yml", {"clusters": {"hosts": {"east": host}}}))
        assert "changed=0" in ansible.playbook(*arguments, "--check")
        stopped = ansible.playbook(*arguments, ok=False).rpartition("TASK [")[2]
        assert stopped.startswith("Stop at a step that needs a person")
        assert f"{world.ACK}=true" in stopped
        shell(ansible, f"oc --context=admin set data configmap/admin-acks -n openshift-config {world.ACK}=true")
        assert "TASK [Start the update to 4.18.50]" in ansible.playbook(*arguments)
        assert "changed=0" in ansible.playbook(*arguments)


def test_a_runbook_can_be_pasted_from_top_to_bottom(ansible, registry):
    habits = world.Habits(
        is_disconnected=True,
        control_plane_only=True,
        manual_namespaces=("network",),
        operators=tuple(world.INSTALLED)[:5],
    )
    with running(habits, ansible, registry) as variables:
        inventory = ansible.write("my hosts", "east ocp_runbook=runbooks")
        settings = json.dumps({**variables, "ocp_fail_on": "error"})
        ansible.playbook(ROOT / "playbooks/preflight4.yml", "-i", inventory, "-c", "local", "-e", settings)
        shell(ansible, "oc config use-context other")
        approved = (ansible.folder / "runbooks/east.md").read_text()
        skipped = approved[approved.index("Skip this section") : approved.index("Hop 1")]  # nothing has to be mirrored
        pasted, preflights, waiting = commands(approved.replace(skipped, "")), [], ""
        for command in pasted:
            if " debug " in command:  # no pod would ever start
                pod = json.loads(shell(ansible, command.replace(" -- ", " -o json -- ") + " 2>/dev/null").stdout)[
                    "spec"
                ]
                assert (pod["nodeName"], pod["containers"][0]["command"][0]) == ("master-0", "chroot")
            elif " get installplans" in command:
                shell(
                    ansible, "oc --context=admin wait subscription link -n network --for=condition=InstallPlanPending"
                )
                waiting = shell(ansible, f"{command} -o name").stdout.split("/")[-1].strip()
            elif command.startswith("ansible-playbook "):
                preflights.append(shell(ansible, command, may_fail=True).returncode == 0)
            else:
                if " machineconfigpool worker " in command and "false" in command:
                    last_check = next(each for each in pasted if "nodes_pending" in each)
                    assert shell(ansible, last_check, may_fail=True).returncode
                shell(ansible, command.replace(" NAME ", f" {waiting} "))
        # The first preflight of each hop fails on what the steps after it resolve.
        assert preflights == [False, True, False, True, True, True]
        assert (ansible.folder / "runbooks/east.md").read_text() == approved
