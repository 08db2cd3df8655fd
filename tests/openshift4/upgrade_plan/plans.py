"""The ocp_upgrade_plan lookup without Ansible."""

import json

from devtools import clusters, openshift_4

from ...support import errors_page
from ...support.core import look_up

CHAIN = ["4.12.9", "4.13.9", "4.14.9", "4.15.9", "4.16.20", "4.17.55", "4.18.50", "4.19.9", "4.20.9", "4.21.9"]
CHAIN += ["4.22.9", "5.0.2", "5.1.1"]
EDGES = ["4.18.1 4.18.50", "4.16.1 4.16.20", *map(" ".join, zip(CHAIN, CHAIN[1:]))]
POOL_PATCH = (
    "patch machineconfigpool worker --type=merge -p '!!map {spec: {paused: %s}, metadata: {annotations: {%s}}}'"
)
PAUSE = POOL_PATCH % ("true", "ansible-ocp-versions/paused-until: v4.18")
UNPAUSE = POOL_PATCH % ("false", "ansible-ocp-versions/paused-until: null")


def plan_of(folder, objects, target, *edges, listed=True, **keywords):
    """With `listed`, the objects show that every kind was asked for."""
    if edges:
        (folder / "graph.json").write_text(json.dumps(openshift_4.graph(*edges)))
        keywords["graph"] = str(folder / "graph.json")
    (plan,) = look_up(
        "ocp_upgrade_plan", [target], {"cluster": clusters.as_listed(objects) if listed else objects, **keywords}
    )
    errors_page.note(json.dumps(plan))
    return plan


def found(plan, blocks=True):
    return [(each["check"], each["hop"], each["subject"]) for each in plan["findings"] if each["blocks"] is blocks]


def hops(plan):
    return {hop["version"]: hop["ok"] for hop in plan["hops"]}


def gaps(plan):
    return {gap["check"] for gap in plan["not_checked"]}


def commands(plan):
    return [each["fix"].partition("Run: ")[2] for each in plan["findings"] if "Run: " in each["fix"]]


def finding_about(plan, subject):
    (finding,) = [each for each in plan["findings"] if each["subject"] == subject]
    return finding


def steps(plan, *kinds):
    """Each one's kind and summary, or only the summaries of these kinds."""
    if kinds:
        return [step["summary"] for step in plan["steps"] if step["kind"] in kinds]
    return [f"{step['kind']}: {step['summary']}" for step in plan["steps"]]
