"""An update that was requested and has not begun."""

import pytest

from devtools.clusters import admin_acks, admin_gates, cluster_version, condition, operator, pool

from .plans import finding_about, found

RUNNING, OTHER = (f"quay.example.com/ocp-release@sha256:{digit * 64}" for digit in "12")
REFUSED = condition("ReleaseAccepted", False, "PreconditionChecks", "An acknowledgment is missing.")
ACCEPTED = condition("ReleaseAccepted", True)
SUBJECTS = ("desiredUpdate", "ReleaseAccepted")


def requesting(accepted, **update):
    return cluster_version("4.18.50", image=RUNNING, spec={"desiredUpdate": update}, conditions=[accepted])


def of_the_cluster(plan):
    return {each["subject"]: each["blocks"] for each in plan["findings"] if each["subject"] in SUBJECTS}


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (requesting(REFUSED, version="", image=OTHER), {"desiredUpdate": True}),
        (requesting(REFUSED, version="4.19.9"), {"desiredUpdate": True}),
        (requesting(REFUSED), {"ReleaseAccepted": True}),
        (requesting(ACCEPTED, version="4.19.9"), {"desiredUpdate": False}),
        (requesting(ACCEPTED, image=OTHER), {"desiredUpdate": False}),
        (requesting(ACCEPTED, version="4.18.50", image=OTHER), {"desiredUpdate": False}),
        # The request of an update that has finished stays in the spec.
        (requesting(ACCEPTED, version="4.18.50"), {}),
        (requesting(ACCEPTED, version="", image=RUNNING), {}),
        (requesting(ACCEPTED, image=RUNNING.replace("quay", "mirror")), {}),
    ],
)
def test_a_request_warns_and_a_refusal_blocks(plan, version, expected):
    assert of_the_cluster(plan("4.18.50", "4.19", version)) == expected


def test_with_no_hop_left_a_refused_request_only_warns(plan):
    assert of_the_cluster(plan("4.18.50", "4.18.50", requesting(REFUSED, image=OTHER))) == {"desiredUpdate": False}


def test_a_request_that_waits_behind_a_running_update_is_mentioned(plan):
    updating = cluster_version("4.18.1", heading_for="4.18.50", spec={"desiredUpdate": {"version": "4.19.9"}})
    assert found(plan("4.18.1", "4.19", updating), blocks=False) == [("cluster", None, "desiredUpdate")]


@pytest.mark.parametrize("waive", ["acks:none", "cluster"])
def test_every_fix_says_that_it_may_start_the_requested_update(plan, waive):
    blockers = (admin_gates("ack-4.18-a"), admin_acks(), operator("a/b", "4.18"), pool("worker", paused=True))
    result = plan("4.18.50", "4.19", requesting(REFUSED, image=OTHER), *blockers, waive=waive)
    for subject in ("ack-4.18-a", "a/b", "worker"):
        assert finding_about(result, subject)["fix"].startswith("First cancel the update that is requested")
    request = finding_about(result, "desiredUpdate")
    assert request["message"].startswith(f"An update to {OTHER} is requested")
    assert request["message"].endswith("ReleaseAccepted=False. An acknowledgment is missing.")
    assert request["fix"].endswith("oc adm upgrade --clear")
    assert "First cancel" not in str(plan("4.18.50", "4.19", *blockers))


def test_a_request_that_argo_cd_made_is_cancelled_in_git(plan):
    version = cluster_version("4.16.20", spec={"desiredUpdate": {"version": "4.16.99"}})
    version["metadata"]["annotations"] = {"argocd.argoproj.io/tracking-id": "app:ClusterVersion:argocd/version"}
    first = plan("4.16.20", "4.17", version)["steps"][0]
    assert (first["kind"], first["command"]) == ("manual", None)
    assert "in Git, by removing the ClusterVersion's spec.desiredUpdate" in first["summary"]
