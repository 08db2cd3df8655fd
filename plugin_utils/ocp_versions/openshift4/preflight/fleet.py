"""The step that plans every cluster, writes all that the run leaves behind, and decides which hosts fail."""

import json
import os
from datetime import datetime, timezone
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError, inert
from ...net.threads import as_finished
from ...output.files import write_reports
from ...output.layout import first_names, replace_double_quotes, wrapped
from ...run_cache import RunCache
from ...yaml_text import NoYamlLibrary
from ..runbook.folder import RunbookFolder
from ..runbook.imageset import image_sets
from ..runbook.runbook import Runbook
from ..saved.save_folder import SaveFolder
from .console import console, verdict, why_it_fails
from .host import caller_for, printed_on, variables_to_keep
from .planning import Outcome, OutcomeByHost, Planning, outcome_of_a_failed_host
from .reports import json_report, text_report

_AT_ONCE = 16  # so many clusters wait for their servers together, and have their objects in memory
_MOST_HOSTS = 5  # in a warning


class _Written(NamedTuple):
    lines: List[str]  # for the console
    failures: List[Tuple[str, str]]  # each with the host that it fails


def plan_fleet(hosts: Sequence[str], running: Sequence[str], caller: Caller) -> Dict[str, object]:
    """`running` has those of the hosts on which no task has failed. The others run no further task."""
    save_folders: Dict[str, SaveFolder] = {}
    planned = {each.host: each.finish() for each in as_finished(_plannings(running, caller, save_folders), _AT_ONCE)}
    outcomes = {host: planned.get(host) or outcome_of_a_failed_host(host, caller) for host in hosts}
    same_cluster = _warnings_about_the_same_cluster(outcomes)
    outcomes = {host: outcome.with_warning(same_cluster.get(host, "")) for host, outcome in outcomes.items()}

    written = _write_outputs(outcomes, list(save_folders.values()), running[0], caller)
    failures = {host: why_it_fails(each) for host, each in outcomes.items() if each.fails_the_run}
    for host, message in written.failures:
        failures[host] = f"{failures.get(host, '')} {message}".lstrip()
    if failures and not failures.keys() & set(running):  # some task must still fail, to end the run for all
        failures[running[0]] = next(f"{host}: {why}" for host, why in failures.items())
    for host in running:
        _keep_result(host, outcomes[host], failures.get(host, ""), caller)
    table = replace_double_quotes([*console(outcomes), *written.lines])
    return {"table": table, "fails": bool(failures), "stats": _stats(outcomes, bool(failures))}


def _write_outputs(outcomes: OutcomeByHost, saves: List[SaveFolder], first_host: str, caller: Caller) -> _Written:
    """Each is written whatever became of the others, so that none is left as an earlier run wrote it."""
    now, failures = datetime.now(timezone.utc), []
    warnings: List[str] = []
    for save in saves:
        try:
            warnings += save.finish()
        except OcpError as error:
            failures.append((first_host, str(error)))
    try:
        write_reports(caller.variable, lambda: json_report(outcomes, now), lambda: text_report(outcomes, now))
    except OcpError as error:
        failures.append((first_host, str(error)))
    runbooks: Dict[str, List[Runbook]] = {}
    for outcome in outcomes.values():
        if outcome.runbook:
            runbooks.setdefault(outcome.runbook.folder, []).append(outcome.runbook._replace(plan=outcome.plan))
    try:  # a mirror registry's files cover all its clusters, wherever their runbooks go
        files = image_sets({host: outcome.plan.to_mirror for host, outcome in outcomes.items()}) if runbooks else []
    except NoYamlLibrary as error:
        files = []
        failures.append((first_host, f"No ImageSetConfiguration was written. {error}"))
    for path, own in runbooks.items():
        folder = RunbookFolder(path)
        folder.write(own, files, now)
        warnings += folder.notes
        failures += folder.failures.items()
    lines = [line for warning in warnings for line in wrapped("warning: ", warning)]
    return _Written(lines=[*lines, *(f"runbooks: {path}" for path in runbooks)], failures=failures)


def _plannings(
    hosts: Sequence[str], caller: Caller, save_folders: Dict[str, SaveFolder]
) -> Iterator[Callable[[], Planning]]:
    for host in hosts:
        own = caller_for(host, caller)
        if own:
            yield Planning(own, printed_on(host, caller), save_folders).plan


def _warnings_about_the_same_cluster(outcomes: OutcomeByHost) -> Dict[str, str]:
    """A warning for each host that reads another's cluster, as those with no kubeconfig or context may."""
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


def _stats(outcomes: OutcomeByHost, fails: bool) -> Dict[str, object]:
    plans = {host: outcome.plan for host, outcome in outcomes.items()}
    return {
        "ok": not fails and all(plan.ok for plan in plans.values()),
        "verdict": verdict(outcomes),
        "ready": [host for host, plan in plans.items() if plan.ok and not plan.gaps],
        "blocked": [host for host, plan in plans.items() if not plan.ok],
        "not_fully_checked": [host for host, plan in plans.items() if plan.gaps],
        "clusters": {
            host: {
                "verdict": plan.verdict,
                "can_start": plan.can_start,
                "next_version": plan.hops[0].version if plan.hops else None,
            }
            for host, plan in plans.items()
        },
    }


def _keep_result(host: str, outcome: Outcome, failure: str, caller: Caller) -> None:
    """It waits in the run's private folder. If all were in one fact, each host's task would walk through them all."""
    oc_command = outcome.login.oc_command() if outcome.login else []
    result = {"plan": outcome.as_result(), "oc_command": oc_command, "failure": inert(failure)}
    try:
        with open(_result_path(host, caller), "w") as file:
            file.write(json.dumps({**result, "variables": variables_to_keep(host, caller)}))
    except OSError as error:
        raise OcpError(f"The plans cannot be kept in local_tmp ({error.strerror}). Free some space.") from None


def result_for_the_host(caller: Caller) -> Any:
    with open(_result_path(str(caller.host), caller)) as file:
        return json.load(file)


def _result_path(host: str, caller: Caller) -> str:
    return os.path.join(caller.folder, "ocp-plan-" + RunCache(caller.folder).hash(host))
