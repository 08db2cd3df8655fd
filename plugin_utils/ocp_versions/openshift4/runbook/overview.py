"""The top of a runbook, which a change board reads, and its end: warnings, waivers and what was not checked."""

from datetime import datetime
from typing import List

from ...kubernetes.fields import excerpt
from ...output.layout import minute_in_words
from ..upgrade_plan.findings import Finding, told_once
from .markdown import bullets, table, text
from .operators import operator_table
from .rerun import waivers_of_gaps
from .runbook import Runbook
from .schedule import Schedule

_MEANINGS = {
    "error": "No plan could be made, so there is nothing to approve. The cluster itself may be fine.",
    "blocked": "Do not start or continue an update until what blocks it is resolved.",
    "blocked_later": "The first hop can start. A later one needs work first, which stands where it falls due.",
    "incomplete": "Nothing that was checked blocks, but some checks could not run. The last section lists them.",
    "nodes_pending": "The control plane is at the target, and some nodes are not.",
    "up_to_date": "The cluster needs no update.",
    "ready": "Nothing that was checked blocks any hop.",
}


def overview(runbook: Runbook, schedule: Schedule, made_at: datetime) -> List[str]:
    plan = runbook.plan
    path = f": {plan.current} to {plan.target}" if plan.hops else ""
    blocking = [finding for _, finding in told_once(plan.findings) if finding.blocks]
    blocks = [
        f"# Update runbook for {text(runbook.host + path)}",
        f"**Verdict: {plan.verdict}.** {_MEANINGS[plan.verdict]}",
        bullets([_with_its_hop(finding) for finding in (*schedule.request, *blocking)]),
        *_impact(runbook),
        _identity(runbook, made_at),
    ]
    if plan.hops:
        blocks += ["## Hops", _hops(runbook)]
    if plan.hops or plan.operators:
        blocks += ["## Operators", *operator_table(runbook)]
    return blocks


def cautions(runbook: Runbook, schedule: Schedule) -> List[str]:
    """Their commands are left out, since none of them is a step of the plan."""
    warnings = [
        *map(text, runbook.plan.warnings),
        *(f"{_with_its_hop(each)} {text(each.fix)}" for _, each in told_once(schedule.warnings)),
    ]
    waived = [text(f"{check}:{each.subject}. {each.message}") for check, each in told_once(schedule.waived)]
    blocks = ["## Warnings", bullets(warnings)] if warnings else []
    if waived:
        blocks += ["## Waived", "The plan does not deal with these, and the cluster may still refuse.", bullets(waived)]
    return blocks


def not_checked(runbook: Runbook) -> List[str]:
    if runbook.plan.current is None:
        return ["## What was not checked", "No check could run."]
    gaps = [f"**Could not be checked:** {text(f'{check}: {gap.why}')}" for check, gap in runbook.plan.gaps]
    skipped = [text(f"{check}: {each.why}") for check, each in runbook.plan.skipped]
    blocks = ["## What was not checked", bullets([*gaps, *skipped])]
    if gaps and runbook.plan.hops:
        waivers = ", ".join(f"`{waiver}`" for waiver in waivers_of_gaps(runbook.plan))
        blocks.append(
            f"**Approving this runbook accepts these gaps**, so its preflight commands waive {waivers}. "
            "They still run those checks where they can, and fail if any other check cannot run."
        )
    return blocks


def _with_its_hop(finding: Finding) -> str:
    return text(f"Hop to {finding.hop}: {finding.message}" if finding.hop else finding.message)


def _impact(runbook: Runbook) -> List[str]:
    plan, setup = runbook.plan, runbook.setup
    if not plan.hops:
        return []
    if plan.cluster.topology == "SingleReplica":
        impact = (
            "**This is a single-node cluster, so each hop is an outage.** "
            "The API and every workload on the node are down while it reboots."
        )
    elif plan.paused_pools:
        impact = (
            "This is a Control Plane Only (EUS-to-EUS) update. Control plane nodes reboot in each hop. "
            "Compute nodes are drained and rebooted once, at the end."
        )
    elif setup.is_hosted:
        impact = "The control plane is hosted. Nodes are replaced or rebooted only when their NodePool is updated."
    else:
        impact = (
            "In each hop, the nodes of every machine config pool that is not paused are drained and rebooted in turn."
        )
    return [f"{impact} An update cannot be rolled back."]


def _identity(runbook: Runbook, made_at: datetime) -> str:
    cluster = runbook.plan.cluster
    facts = [
        ("Cluster ID", cluster.id),
        ("API", cluster.api_url),
        ("Version", runbook.plan.current),
        ("Architecture", cluster.architecture),
        ("Control plane topology", cluster.topology),
        ("Made", minute_in_words(made_at)),
        *(("Update graph", str(graph)) for graph in runbook.plan.graphs),
    ]
    return table(["Cluster", runbook.host], [[name, value or "unknown"] for name, value in facts])


def _hops(runbook: Runbook) -> str:
    rows = [
        [
            str(number),
            hop.version,
            hop.channel,
            excerpt(", ".join(risk.name for risk in hop.risks)) or "none",
            hop.image,
        ]
        for number, hop in enumerate(runbook.plan.hops, 1)
    ]
    return table(["Hop", "To", "Channel", "Known risks", "Release image"], rows)
