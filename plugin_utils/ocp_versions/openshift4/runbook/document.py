"""A whole runbook: its top, which a change board reads, the checklist, and what was not checked."""

from datetime import datetime
from typing import List

from ...kubernetes.fields import excerpt
from ...output.layout import minute_in_words
from ..findings import Due, Effect, Finding, told_once
from ..operators.records import OperatorPlan
from .checklist import checklist
from .markdown import bullets, table, text
from .runbook import Runbook, shorten_path, waivers_of_gaps

_MEANINGS = {
    "error": "No plan could be made, so there is nothing to approve. The cluster itself may be fine.",
    "blocked": "Do not start or continue an update until what blocks it is resolved.",
    "updating": "A hop is under way. Let it finish.",
    "blocked_later": "The first hop can start. A later one needs work first, which stands before that hop.",
    "incomplete": "Nothing that was checked blocks, but some checks could not run. The last section lists them.",
    "nodes_pending": "The control plane is at the target, and some nodes are not.",
    "up_to_date": "The cluster needs no update.",
    "ready": "Nothing that was checked blocks any hop.",
}


def document(runbook: Runbook, made_at: datetime) -> str:
    blocks = [*_overview(runbook, made_at), *_cautions(runbook), *checklist(runbook), *_gaps_section(runbook)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _overview(runbook: Runbook, made_at: datetime) -> List[str]:
    plan = runbook.plan
    path = f": {plan.current} to {plan.target}" if plan.hops else ""
    causes = told_once([each for each in plan.findings if each[1].blocks or each[1].due is Due.FIRST])
    blocks = [
        f"# Update runbook for {text(runbook.host + path)}",
        f"**Verdict: {plan.verdict}.** {_MEANINGS[plan.state]}",
        bullets([_finding_line(finding) for _, finding in causes]),
        *_impact(runbook),
        _identity(runbook, made_at),
    ]
    if plan.hops:
        blocks += ["## Hops", _hops(runbook)]
    if plan.hops or plan.operators:
        blocks += ["## Operators", *_operator_table(runbook)]
    return blocks


def _cautions(runbook: Runbook) -> List[str]:
    """Their commands are left out, since none of them is a step of the plan."""
    warnings, waived = list(map(text, runbook.plan.warnings)), []
    for check, finding in told_once(runbook.plan.findings_without_steps):
        if finding.effect is Effect.WAIVED:
            waived.append(text(f"{check}:{finding.subject}. {finding.message}"))
        else:
            warnings.append(f"{_finding_line(finding)} {text(finding.fix)}")
    blocks = ["## Warnings", bullets(warnings)] if warnings else []
    if waived:
        blocks += ["## Waived", "The plan does not deal with these, and the cluster may still refuse.", bullets(waived)]
    return blocks


def _gaps_section(runbook: Runbook) -> List[str]:
    if runbook.plan.current is None:
        return ["## What was not checked", "No check could run."]
    gaps = [f"**Could not be checked:** {text(f'{check}: {gap.why}')}" for check, gap in runbook.plan.gaps]
    skipped = [text(f"{check}: {each.why}") for check, each in runbook.plan.skipped]
    blocks = ["## What was not checked", bullets([*gaps, *skipped])]
    if gaps and runbook.rerun:
        waivers = ", ".join(f"`{waiver}`" for waiver in waivers_of_gaps(runbook.plan))
        blocks.append(
            f"**Approving this runbook accepts these gaps**, so its preflight commands waive {waivers}. "
            "They still run those checks where they can, and fail if any other check cannot run."
        )
    return blocks


def _finding_line(finding: Finding) -> str:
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
    elif setup.is_hosted:
        impact = "The control plane is hosted. Nodes are replaced or rebooted only when their NodePool is updated."
    elif setup.rebooting is None:
        impact = "In each hop, the nodes of every machine config pool that is not paused reboot in turn."
    else:
        impact = f"Nodes that are drained and rebooted in each hop: {setup.rebooting}."
        if setup.paused:
            impact += f" Nodes that are paused until after the last hop, and then reboot once: {setup.paused}."
    if plan.paused_pools:
        impact = f"This is a Control Plane Only (EUS-to-EUS) update. {impact}"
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
        *(("Update graph", str(graph._replace(source=shorten_path(graph.source)))) for graph in runbook.plan.graphs),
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


def _operator_table(runbook: Runbook) -> List[str]:
    operators = runbook.plan.operators
    if not operators:
        why = "no Subscription was found" if runbook.plan.to_mirror.has_operators else "`ocp_catalogs` is not set"
        return [f"There are no operator steps, since {why}."]
    releases = list(dict.fromkeys(catalog.release for operator in operators for catalog in operator.catalogs))
    rows = [
        [
            operator.subject,
            _version_cell(operator.installed_version, operator.channel),
            *(_release_cell(release, operator) for release in releases),
        ]
        for operator in operators
    ]
    return [
        "Each cell has the version and channel that the operator moves to while the cluster runs that release.",
        table(["Operator", "Now", *releases], rows),
    ]


def _release_cell(release: str, operator: OperatorPlan) -> str:
    if release not in (catalog.release for catalog in operator.catalogs if catalog.default_channel):
        return "no plan"
    steps = [step for step in operator.steps if step.catalog.release == release]
    if not steps:
        return "no change"
    versions = [install.version for step in steps for install in step.installs]
    return _version_cell(versions[-1] if versions else "same version", steps[-1].channel)


def _version_cell(version: str, channel: str) -> str:
    return excerpt(f"{version or 'not installed'} ({channel or 'default channel'})")
