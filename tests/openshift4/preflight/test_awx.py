"""The manual's playbooks for AWX, under ansible-runner, with the collection built and installed as the page says."""

import json
import re
import sys
from pathlib import Path

import ansible_runner
import pytest
import yaml

from devtools.api_server import token_of
from devtools.playbooks import ROOT

from .conftest import GRAPH

pytestmark = pytest.mark.starts_ansible

FILES = dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", (ROOT / "docs/openshift4-awx.md").read_text(), re.DOTALL))


@pytest.fixture
def job(ansible, live, tmp_path, monkeypatch):
    """It runs a playbook with an empty inventory and the credential, and gives its status and its artifacts."""
    (built,) = yaml.safe_load(FILES["execution-environment.yml"])["dependencies"]["galaxy"]["collections"]
    ansible.command("ansible-galaxy", "collection", "build", ROOT, "--output-path", tmp_path / "files")
    ansible.command("ansible-galaxy", "collection", "install", built["name"], "-p", tmp_path / "collections")
    cluster = json.loads(live.kubeconfig(tmp_path / "config", "admin").read_text())["clusters"][0]["cluster"]
    environment = {
        "K8S_AUTH_HOST": cluster["server"],
        "K8S_AUTH_API_KEY": token_of("reader"),
        "K8S_AUTH_VERIFY_SSL": "True",
        "K8S_AUTH_SSL_CA_CERT": cluster["certificate-authority"],
        "ANSIBLE_COLLECTIONS_PATH": str(tmp_path / "collections"),
        "OCP_UPDATES_GRAPH": str(ansible.write("graph.json", json.dumps(GRAPH))),
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")

    def run(playbook, **variables):
        folder = tmp_path / f"job-{len(list(tmp_path.glob('job-*')))}"
        text = FILES[playbook].replace("/tmp/runbooks", f"{folder}/runbooks")
        (folder / "project").mkdir(parents=True)
        (folder / "project" / playbook).write_text(text)
        result = ansible_runner.run(
            private_data_dir=str(folder), playbook=playbook, inventory={"all": {}}, extravars=variables, quiet=True
        )
        assert token_of("reader") not in json.dumps(list(result.events))
        (stats,) = (event for event in result.events if event["event"] == "playbook_on_stats")
        return result.status, stats["event_data"].get("artifact_data", {})

    return run


def test_a_workflow_from_the_preflight_to_its_gate(job, tmp_path):
    status, artifacts = job("preflight.yml", ocp_upgrade_to="4.18")
    assert status == "successful"
    assert artifacts["ocp_preflight"]["clusters"]["localhost"]["verdict"] == "blocked_later"
    written = {path.name: path.read_text() for path in (tmp_path / "job-0/runbooks").iterdir()}
    assert artifacts["ocp_runbook_files"] == written
    assert {"localhost.md", "localhost.preflight-vars.yml"} < set(written)
    assert job("gate.yml", ocp_preflight=artifacts["ocp_preflight"])[0] == "failed"

    # The runbook's variables check the approved plan again, here with what blocks it waived.
    approved = yaml.safe_load(written["localhost.preflight-vars.yml"])
    del approved["ocp_kubeconfig"]
    status, artifacts = job("preflight.yml", **{**approved, "ocp_waive": "operators,mirror"})
    assert (status, artifacts["ocp_preflight"]["ready"]) == ("successful", ["localhost"])
    assert job("gate.yml", ocp_preflight=artifacts["ocp_preflight"])[0] == "successful"
