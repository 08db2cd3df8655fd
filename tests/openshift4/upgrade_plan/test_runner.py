"""Whatever a check could not see is reported, and the verdict follows."""

import json
import re
from pathlib import Path

import pytest

from devtools import clusters
from ocp_versions.kubernetes import inputs, kinds
from ocp_versions.kubernetes.cluster import Cluster, NotSeen
from ocp_versions.kubernetes.objects import Objects
from ocp_versions.openshift4 import checks
from ocp_versions.openshift4.checks import runner
from ocp_versions.openshift4.findings import Effect, Finding
from ocp_versions.openshift4.releases import table
from ocp_versions.openshift4.releases.table import RELEASES
from ocp_versions.openshift4.upgrade_plan import plan

from .plans import found, gaps, hops, plan_of

CHAIN = ["4.16.20", "4.17.55", "4.18.50", "4.19.9", "4.20.9", "4.21.9", "4.22.9"]
EDGES = list(map(" ".join, zip(CHAIN, CHAIN[1:])))
# The ack about boot images is left out, so that the plan has to ask whether it applies.
ACKS = [ack.key for row in RELEASES.values() for ack in row.acks if "boot-image" not in ack.key]
ON_AWS = (
    clusters.make(
        kinds.INFRASTRUCTURE, status={"platformStatus": {"type": "AWS"}, "controlPlaneTopology": "HighlyAvailable"}
    ),
    clusters.make(kinds.MACHINE_CONFIGURATION, spec={"managedBootImages": {"machineManagers": []}}),
)
MONITORING = clusters.make(
    kinds.CONFIG_MAP, "openshift-monitoring/cluster-monitoring-config", data={"config.yaml": "enableUserWorkload: true"}
)
OBJECTS = clusters.healthy("4.16.20", clusters.admin_acks(*ACKS), MONITORING, *ON_AWS)
# A cluster with no mirror needs no signature ConfigMap, and only a runbook reads MachineHealthChecks.
NOT_NEEDED = (inputs.SIGNATURES, inputs.MACHINE_HEALTH_CHECKS)


def answered(line, objects=OBJECTS):
    """The registered result of `oc get LINE`."""
    command = {"cmd": ["oc", "get", *line.split(), "-o", "json"], "rc": 0}
    asked = Objects(command)
    everything = Objects(objects)
    covered = [each for each in inputs.GATHERED if not asked.missing(each)]
    items = [document for each in covered for document in everything.matching(each)]
    return {**command, "stdout": json.dumps({"apiVersion": "v1", "kind": "List", "items": items})}


def request_for(wanted):
    place = f"-n {wanted.namespace}" if wanted.namespace else "-A"
    return f"{wanted.kind.resource} {place} {wanted.name} {wanted.selector and '-l ' + wanted.selector}"


@pytest.mark.parametrize("trouble", ["forbidden", "failed", "omitted"])
@pytest.mark.parametrize("wanted", inputs.GATHERED[1:], ids=str)
@pytest.mark.slow
def test_objects_that_are_missing_never_pass_in_silence(tmp_path, wanted, trouble):
    results = [answered(request_for(each)) for each in inputs.GATHERED if each != wanted]
    errors = {
        "forbidden": f'User "me" cannot list resource "{wanted.kind.plural}" in API group "{wanted.kind.group}"',
        "failed": "Error from server (ServiceUnavailable): the server is currently unable to handle the request",
    }
    if trouble in errors:
        results.append({**answered(request_for(wanted)), "rc": 1, "stdout": "", "stderr": errors[trouble]})
    result = plan_of(tmp_path, results, "4.22", *EDGES, listed=False)
    if wanted in NOT_NEEDED:
        assert result["verdict"] == "ready"
    else:
        assert (result["verdict"], result["can_start"]) == ("incomplete", False)
        assert any(str(wanted) in each["why"] for each in result["not_checked"])


@pytest.mark.parametrize("target", ["4.16.20", "4.17"])
def test_objects_that_nobody_requested_are_not_checked(tmp_path, target):
    unrequested = (inputs.CLUSTER_OPERATORS, inputs.DISRUPTION_BUDGETS)
    results = [answered(request_for(each)) for each in inputs.GATHERED if each not in unrequested]
    result = plan_of(tmp_path, results, target, *EDGES, listed=False)
    assert (result["verdict"], result["can_start"]) == ("incomplete", False)
    assert gaps(result) >= {"health", "drains"}
    assert {each["check"] for each in result["skipped"]} == {"catalogs", "cluster"}


def test_what_depends_on_routes_is_a_warning_and_no_gap(tmp_path):
    objects = clusters.healthy("4.15.9", clusters.admin_acks(*(key for key in ACKS if "route" not in key)))
    results = [answered(request_for(each), objects) for each in inputs.GATHERED]
    results[0] = clusters.cluster_version("4.15.1", conditions=[clusters.condition("Available", True)])
    result = plan_of(tmp_path, results, "4.16", "4.15.1 4.15.9", "4.15.9 4.16.20", listed=False)
    assert result["verdict"] == "ready"
    assert found(result, blocks=False) == [("acks", "4.16.20", "ack-4.15-route-config-not-supported-in-4.16")]


def test_a_check_cannot_hide_what_it_lacked(tmp_path, monkeypatch):
    def careless(upgrade):
        try:
            upgrade.cluster.require(inputs.ROUTES)
        except NotSeen:
            yield from ()

    monkeypatch.setitem(checks.CHECKS, "careless", runner.Check(careless))
    results = [answered(request_for(each)) for each in inputs.GATHERED]
    assert gaps(plan_of(tmp_path, results, "4.18", *EDGES, listed=False)) == {"careless"}


def test_each_check_declares_what_it_reads(tmp_path, monkeypatch):
    readers, copy_with_own_notes = [], Cluster.copy_with_own_notes
    monkeypatch.setattr(
        Cluster, "copy_with_own_notes", lambda cluster: readers.append(copy_with_own_notes(cluster)) or readers[-1]
    )
    plan_of(
        tmp_path,
        clusters.healthy("4.12.9", *ON_AWS),
        "4.22",
        "4.12.9 4.13.9",
        "4.13.9 4.14.9",
        "4.14.9 4.15.9",
        "4.15.9 4.16.20",
        *EDGES,
    )
    assert len(readers) == len(checks.CHECKS)
    for (name, check), cluster in zip(checks.CHECKS.items(), readers):
        assert set(cluster.was_read) <= set(check.reads), name
    for path in (*Path(checks.__file__).parent.rglob("*.py"), Path(table.__file__)):
        assert not re.search(r"objects\.of\(", path.read_text()), path.name


@pytest.mark.parametrize(
    ("finding", "verdict", "passes"),
    [
        ({"hop": None}, "blocked", [False, False, False]),
        ({"hop": "4.17.55"}, "blocked", [False, True, True]),
        ({"hop": "4.17.55", "effect": Effect.BLOCKS_LATER_HOPS_TOO}, "blocked", [False, True, False]),
        ({"hop": "4.18.50"}, "blocked_later", [True, True, False]),
        ({"hop": None, "effect": Effect.WARNS}, "ready", [True, True, True]),
    ],
)
def test_which_hops_a_finding_stops(tmp_path, monkeypatch, finding, verdict, passes):
    """The second hop is a z-stream update."""
    only = Finding(subject="a", message="b", fix="c", **finding)
    monkeypatch.setattr(plan, "CHECKS", {"only": runner.Check(lambda _: iter([only]))})
    result = plan_of(tmp_path, OBJECTS, "4.18", "4.16.20 4.17.55", "4.17.55 4.17.56", "4.17.56 4.18.50")
    assert (result["verdict"], list(hops(result).values()), result["can_start"]) == (verdict, passes, passes[0])


def test_the_plan_says_which_cluster_it_is_and_keeps_the_lookups_warnings(tmp_path):
    status = {
        "platform": "None",
        "apiServerURL": "https://api.example.com:6443",
        "controlPlaneTopology": "SingleReplica",
    }
    changes = (
        clusters.cluster_version("4.16.20", spec={"clusterID": "0b6e"}),
        clusters.make(kinds.INFRASTRUCTURE, status=status),
    )
    result = plan_of(tmp_path, clusters.healthy("4.16.20", *changes), "4.17", *EDGES, accept_risks="Unheard")
    assert result["cluster"] == {
        "id": "0b6e",
        "api_url": "https://api.example.com:6443",
        "architecture": "amd64",
        "topology": "SingleReplica",
    }
    assert "Unheard" in result["warnings"][0]
