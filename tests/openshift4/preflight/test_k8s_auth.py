"""The K8S_AUTH_* variables choose the cluster, while the kubeconfig's is another one."""

import json
import os
import subprocess

import pytest

from devtools.api_server import token_of
from devtools.playbooks import ROOT, messages
from ocp_versions.caller import Caller
from ocp_versions.errors import OcpError
from ocp_versions.openshift4.preflight.login import read_login

from ...support.ansible import Ansible
from ...support.programs import program
from ..runbook.reading import commands
from .conftest import GRAPH

HOST = {"K8S_AUTH_HOST": "https://api.example.com:6443"}
KEY = {"K8S_AUTH_API_KEY": "sha256~hunter2"}


@pytest.fixture
def login(tmp_path, monkeypatch):
    def read(environment, **variables):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        own = {"ansible_connection": "local", **variables}
        return read_login(Caller({"folder": str(tmp_path)}, lambda _, names: [{"value": own.get(*names)}], print))

    return read


@pytest.mark.parametrize(
    ("variables", "command"),
    [
        ({"ocp_context": "east"}, ["oc", "--context=east"]),
        ({"ocp_kubeconfig": "/east"}, ["oc", "--kubeconfig=/east"]),
        ({"ansible_connection": "ssh"}, ["oc"]),
    ],
)
def test_the_inventory_comes_first_and_a_remote_host_has_its_own_login(login, variables, command):
    assert login({**HOST, **KEY}, **variables).oc_command() == command


def test_a_kubeconfig_and_a_context(login):
    chosen = login({"K8S_AUTH_KUBECONFIG": "/east", "K8S_AUTH_CONTEXT": "admin"})
    assert chosen.oc_command() == chosen.for_pasting().oc_command() == ["oc", "--kubeconfig=/east", "--context=admin"]


@pytest.mark.parametrize("host", ["api.example.com:6443", " https://api.example.com:6443/\n"])
def test_a_client_certificate(login, tmp_path, monkeypatch, host):
    monkeypatch.chdir(tmp_path)
    files = {"K8S_AUTH_CERT_FILE": "a.crt", "K8S_AUTH_CLIENT_KEY": "/a.key"}
    login({"K8S_AUTH_HOST": host, "K8S_AUTH_VERIFY_SSL": "False", "K8S_AUTH_SSL_CA_CERT": "/ca", **files})
    config = json.loads((tmp_path / "kubeconfig").read_text())
    assert config["clusters"][0]["cluster"] == {"server": HOST["K8S_AUTH_HOST"], "insecure-skip-tls-verify": True}
    assert config["users"][0]["user"] == {"client-certificate": f"{tmp_path}/a.crt", "client-key": "/a.key"}


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        (HOST, "K8S_AUTH_HOST is set without a token"),
        ({**HOST, "K8S_AUTH_USERNAME": "me", "K8S_AUTH_PASSWORD": "hunter2"}, "is set without a token"),
        (KEY, "K8S_AUTH_HOST is not set"),
        ({**KEY, "K8S_AUTH_HOST": "https://me:hunter2@api.example.com"}, "without credentials"),
        ({**KEY, "K8S_AUTH_HOST": "http://api.example.com"}, "must be the https URL"),
        ({**HOST, "K8S_AUTH_API_KEY": "Bearer hunter2"}, "the token alone"),
        ({**HOST, "K8S_AUTH_CERT_FILE": "a", "K8S_AUTH_KEY_FILE": "-----BEGIN hunter2"}, "not its content"),
        ({"K8S_AUTH_KUBECONFIG": '{"token": "hunter2"}'}, "not the content of a file"),
    ],
)
def test_variables_that_could_mix_two_clusters_or_cannot_be_used(login, environment, words):
    with pytest.raises(OcpError, match=words) as refusal:
        login(environment)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.starts_ansible
def test_a_token_that_has_expired(live, ansible):
    credential = {"HOST": f"127.0.0.1:{live.port}", "API_KEY": token_of("expired"), "VERIFY_SSL": "False"}
    ansible.env.update({f"K8S_AUTH_{name}": value for name, value in credential.items()})
    output = ansible.playbook(ROOT / "playbooks/preflight4.yml", "-e", "ocp_upgrade_to=4.18", ok=False)
    assert "It may have expired: renew K8S_AUTH_API_KEY." in output


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["own", "2.9-py2", "newest"])
def test_the_credential_of_awx(live, registry, tmp_path, stack):
    """The registry stands for the kubeconfig's cluster, and notes any request. A wrapper notes oc's arguments."""
    ansible, token = Ansible(stack, tmp_path), token_of("admin")
    other = live.kubeconfig(tmp_path / "other", "reader")
    config = json.loads(other.read_text())
    own = config["clusters"][0].pop("cluster")
    config["clusters"][0]["cluster"] = {"server": f"http://{registry.host}"}
    other.write_text(json.dumps(config))
    credential = {
        "K8S_AUTH_HOST": own["server"] + "/",
        "K8S_AUTH_API_KEY": token + "\n",
        "K8S_AUTH_VERIFY_SSL": "True",
        "K8S_AUTH_SSL_CA_CERT": own["certificate-authority"],
    }
    ansible.env.update(credential, KUBECONFIG=str(other), HOME=str(tmp_path), TMPDIR=str(tmp_path))
    ansible.env["ANSIBLE_LOG_PATH"] = str(tmp_path / "log")
    ansible.write("oc", f'#!/bin/sh\necho "$@" >> {tmp_path}/arguments\nexec {program("oc")} "$@"').chmod(0o755)
    ansible.write("graph.json", json.dumps(GRAPH))
    who = {"command": {"argv": "{{ ocp_oc_command + ['auth', 'whoami', '-o=jsonpath={.status.userInfo.username}'] }}"}}
    tasks = [
        {**who, "register": "same"},
        {**who, "register": "moved", "environment": {"K8S_AUTH_HOST": "https://127.0.0.1:1"}, "failed_when": False},
        {"debug": {"msg": ["{{ same.stdout }}", "{{ moved.stderr }}", "{{ ocp_plan.cluster.id }}"]}},
    ]
    plays = [
        {"import_playbook": str(ROOT / "playbooks/preflight4.yml")},
        {"hosts": "localhost", "gather_facts": False, "tasks": tasks},
    ]
    settings = "ocp_upgrade_to=4.18 ocp_updates_graph=graph.json ocp_fail_on=error ocp_oc=./oc"
    outputs = "ocp_runbook=out ocp_save=out ocp_report=report.json"
    output = ansible.playbook(ansible.write("play.yml", plays), "-vvv", "-e", settings, "-e", outputs)

    user, refusal, cluster = messages(output)[-1]
    assert (user, "has changed in this task" in refusal, cluster) == ("admin", True, "0b6e8c3a")
    assert token not in output
    assert [path for path in tmp_path.rglob("*") if path.is_file() and token.encode() in path.read_bytes()] == []

    def paste(command):
        return subprocess.run(command, shell=True, env={**os.environ, **ansible.env}, capture_output=True, text=True)

    log_in, first, *_ = commands((tmp_path / "out/localhost.md").read_text())
    assert paste(first).returncode
    assert log_in in output
    assert not paste(f"{log_in} --token={token} --certificate-authority={own['certificate-authority']}").returncode
    assert paste(first).stdout.split() == ["ID", "0b6e8c3a"]
    assert registry.requests == []
