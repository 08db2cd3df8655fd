"""The step that puts all hosts' plans together, writes the reports and runbooks, and decides whether the run fails."""

from contextlib import suppress
from datetime import datetime, timezone
from typing import Dict, List

from ...caller import Caller
from ...errors import OcpError, inert
from ...output.files import write_reports
from ...output.layout import first_names, for_the_callback
from ..runbook.folder import read_folder
from ..upgrade_plan.plan import unreadable_cluster
from . import runbooks
from .console import console, verdict, why_it_fails
from .facts import OUTCOME
from .outcome import Outcome, OutcomeByHost, read_outcome
from .reports import json_report, text_report

_MOST_HOSTS = 5  # in a warning


def sum_up(hosts: List[str], caller: Caller) -> Dict[str, object]:
    outcomes = {host: _outcome_of(host, caller) for host in hosts}
    same_cluster = _warnings_about_the_same_cluster(outcomes)
    outcomes = {host: outcome.with_warning(same_cluster.get(host, "")) for host, outcome in outcomes.items()}
    blocked = [host for host, outcome in outcomes.items() if not outcome.plan.ok]
    failing = [host for host, outcome in outcomes.items() if outcome.fails_the_run]
    refusal = f"{verdict(outcomes)} First, {failing[0]}: {why_it_fails(outcomes[failing[0]])}" if failing else ""
    now, lines = datetime.now(timezone.utc), console(outcomes)
    try:
        write_reports(caller.variable, lambda: json_report(outcomes, now), lambda: text_report(outcomes, now))
        lines += [f"runbooks: {folder}" for folder in runbooks.write_all(outcomes, now)]
    except OcpError as error:
        refusal = str(error)
    # A host on which a task has failed runs no further task, so it cannot be the one to end the run.
    still_running = [host for host in (*failing, *hosts) if isinstance(caller.variable(OUTCOME, host), str)]
    return {
        "table": for_the_callback(lines),
        "refusal": inert(refusal),
        "refusing_host": next(iter(still_running), "") if refusal else "",
        "same_cluster": same_cluster,
        "stats": {
            "ok": not refusal and not blocked,
            "verdict": verdict(outcomes),
            "ready": [host for host, outcome in outcomes.items() if outcome.plan.ok and not outcome.plan.gaps],
            "blocked": blocked,
            "not_fully_checked": [host for host, outcome in outcomes.items() if outcome.plan.gaps],
        },
    }


def _warnings_about_the_same_cluster(outcomes: OutcomeByHost) -> Dict[str, str]:
    """By host. A host with no kubeconfig or context of its own reads whichever cluster oc is logged in to."""
    readers: Dict[str, List[str]] = {}
    for host, outcome in outcomes.items():
        identity = outcome.plan.cluster.id or outcome.plan.cluster.api_url
        if identity:
            readers.setdefault(identity, []).append(host)
    return {
        host: f"The hosts {first_names(hosts, _MOST_HOSTS)} read the same cluster, {identity}. "
        "Check their ocp_kubeconfig, ocp_context and ocp_cluster_file."
        for identity, hosts in readers.items()
        if len(hosts) > 1
        for host in hosts
    }


def _outcome_of(host: str, caller: Caller) -> Outcome:
    text = caller.variable(OUTCOME, host)
    if isinstance(text, str):
        return read_outcome(text)
    plan = unreadable_cluster("A task failed for this host before it had a plan. See the output above.")
    outcome = Outcome(plan=plan, oc_command=[], oc_command_for_tasks=[], fails_the_run=True)
    with suppress(OcpError):  # an earlier run's runbook must not pass for this one's
        folder = read_folder(caller.variables_of(host)) or read_folder(caller.variable)
        if folder:
            return outcome._replace(runbook=runbooks.runbook_input(folder, plan, None, None, caller))
    return outcome
