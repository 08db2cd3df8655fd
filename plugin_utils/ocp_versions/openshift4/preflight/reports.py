"""The two reports: JSON for programs, and text in which each cluster's section can be cut out for its ticket."""

import json
from datetime import datetime
from typing import List

from ...output.layout import minute_in_words, wrapped
from .console import path_in_words, plan_notes, summary, what_to_do, what_to_mirror, worst_first
from .planning import Outcome, OutcomeByHost

REPORT_FORMAT = 1

_RULE = "=" * 100


def json_report(outcomes: OutcomeByHost, made_at: datetime) -> str:
    document = {
        "format": REPORT_FORMAT,
        "ok": all(outcome.plan.ok for outcome in outcomes.values()),
        "made_at": f"{made_at:%Y-%m-%dT%H:%M:%SZ}",
        "graphs": {host: [graph.as_result() for graph in outcome.plan.graphs] for host, outcome in outcomes.items()},
        "clusters": {host: outcome.as_result() for host, outcome in outcomes.items()},
    }
    return json.dumps(document, indent=2) + "\n"


def text_report(outcomes: OutcomeByHost, made_at: datetime) -> List[str]:
    sections = [_section(host, outcomes[host], made_at) for host in worst_first(outcomes)]
    return [*summary(outcomes), *(line for section in sections for line in ("", _RULE, *section))]


def _section(host: str, outcome: Outcome, made_at: datetime) -> List[str]:
    """It refers to nothing outside itself."""
    plan = outcome.plan
    facts = [
        ("verdict", plan.verdict),
        ("cluster ID", plan.cluster.id or ""),
        ("API", plan.cluster.api_url or ""),
        ("made", minute_in_words(made_at)),
        *(("graph", str(graph)) for graph in outcome.plan.graphs or ["none was read"]),
    ]
    return [
        f"{host}: {path_in_words(plan)}",
        *(line for label, text in facts for line in wrapped(f"  {label}: ", text)),
        *what_to_do(plan, [outcome.oc_command], most_commands=1, explains_warnings=True),
        *what_to_mirror([plan]),
        "",
        *(line for label, text in plan_notes(plan) for line in wrapped(f"{label}: ", text)),
    ]
