"""Take the first step, let the cluster react, and plan again, over many made-up clusters."""

import os
from random import Random

import pytest

from ..upgrade_plan.plans import plan_of
from . import quick_oc, world
from .controllers import Controllers

SEEDS = range(int(os.environ.get("OCP_TEST_SEEDS", "16")))
MOST_ROUNDS = 300


def wait(cluster, command):
    for _ in range(MOST_ROUNDS):
        if quick_oc.is_there(cluster, command):
            return
        cluster.react()
    pytest.fail(f"{command} does not end")


def assert_that_its_views_agree(plan):
    steps, hops = plan["steps"], [hop["version"] for hop in plan["hops"]]
    starts = [position for position, step in enumerate(steps) if step["summary"].startswith("Start the update")]
    before = steps[: starts[0]] if starts else steps
    is_routine = all(
        step["summary"].startswith(("Set the channel to", "Pause the MachineHealthCheck")) for step in before
    )
    assert plan["can_start"] is bool(starts and is_routine)
    if plan["verdict"] == "blocked":
        assert any(step["kind"] != "run" for step in before)
    assert [step["hop"] for step in steps if step["hop"] in hops] == sorted(
        step["hop"] for step in steps if step["hop"] in hops
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_first_step_leads_to_the_target(seed, tmp_path, registry):
    random = Random(seed)
    habits = world.random_habits(random)
    objects, graph, keywords = world.build(habits, tmp_path, registry)
    cluster = Controllers(objects, graph, habits, random, notices_late=random.random() < 0.5)
    for _ in range(MOST_ROUNDS):
        plan = plan_of(tmp_path, cluster.objects, "4.18", **keywords)
        if not plan["steps"]:
            break
        assert_that_its_views_agree(plan)
        step = plan["steps"][0]
        if step["kind"] == "wait":
            assert not quick_oc.is_there(cluster, step["command"]), f"{step} makes no progress"
            if random.random() < 0.7:  # otherwise it is interrupted, and the plan meets a state in between
                wait(cluster, step["command"])
        elif "ResolutionFailed" in step["summary"]:  # OLM has not seen the new catalog yet, so a person plans again
            cluster.react()
        elif "--clear" in step["command"]:  # OLM has begun an install of its own since the request
            assert any("still installing" in finding["message"] for finding in plan["findings"]), step
            del cluster.version["spec"]["desiredUpdate"]
        else:
            needs_a_person = any(
                words in step["summary"] for words in ("Approve", "acknowledgment", "whoever paused it")
            )
            assert step["kind"] == ("manual" if needs_a_person else "run"), step
            assert needs_a_person or not (habits.has_anybodys_pauses and {"infra", "own"} & set(step["command"]))
            quick_oc.change(cluster, step["command"])
        for _ in range(random.choice((0, 1, 1, 4))):
            cluster.react()
    assert (plan["verdict"], plan["steps"]) == ("up_to_date", []), habits
    cluster.assert_that_it_has_arrived()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_first_plans_steps_lead_there_too(seed, tmp_path, registry):
    """As in a runbook. A wait that ended too early would let the next step do harm."""
    random = Random(seed)
    habits = world.random_habits(random)._replace(manual_namespaces=(), needs_an_ack=False)
    objects, graph, keywords = world.build(habits, tmp_path, registry)
    cluster = Controllers(objects, graph, habits, random)
    for step in plan_of(tmp_path, cluster.objects, "4.18", **keywords)["steps"]:
        if "--to" in step["command"]:
            offered = f"--for=jsonpath={{.status.availableUpdates[0].version}}={step['hop']}"
            wait(cluster, ["wait", "clusterversion/version", offered, "--timeout=1m"])
        cluster.remove_replaced_csvs()  # a runbook's preflight fails until OLM has done that
        (wait if step["kind"] == "wait" else quick_oc.change)(cluster, step["command"])
    cluster.assert_that_it_has_arrived()
