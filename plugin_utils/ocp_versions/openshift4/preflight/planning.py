"""The steps that each host takes alone: the command that reads its cluster, and its plan."""

from typing import List, Mapping, Tuple

from ...caller import Caller, Variables
from ...errors import OcpError, quote
from ...inputs.arguments import is_switched_off, is_unset, items
from ..runbook.folder import read_folder
from ..saved.reading import read_saved
from ..saved.save_folder import GRAPHS, save_folder
from ..upgrade_plan.plan import VERDICTS, UpgradePlan, make_plan, plan_without_a_graph, unreadable_cluster
from ..upgrade_plan.request import KEYWORDS, PlanRequest, read_request
from . import gather, runbooks
from .login import Login, read_login
from .outcome import Outcome

_FAIL_ON = ["error", "blocked", "blocked_later", "incomplete"]
_REACHED, _GATHERED = "ocp_reached", "ocp_gathered"  # where the playbook registers its two commands


def command_for(caller: Caller) -> str:
    """Empty if the host is not to be contacted. The plan will say what is wrong with a variable."""
    try:
        is_live = is_switched_off(caller.variable("ocp_cluster_file"))
        is_wanted = is_live and not is_unset(caller.variable("ocp_upgrade_to"))
        return gather.command(read_login(caller), caller.variable) if is_wanted else ""
    except OcpError:
        return ""


def outcome_for(caller: Caller) -> Outcome:
    """Whatever goes wrong with one cluster is its row, so that the others are still planned."""
    variable = caller.variable
    fail_on, folder = _FAIL_ON, ""
    login, request, context = None, None, ""
    try:
        folder = read_folder(variable)
        _refuse_a_split_value(variable)
        fail_on = _read_fail_on(variable("ocp_fail_on"))
        login = gather.with_absolute_paths(read_login(caller), _printed(variable))
        request, context = _request(caller, login)
        plan = _plan(request, caller)
    except OcpError as error:
        plan = unreadable_cluster(str(error))
    pinned = login._replace(context=login.context or context) if login and folder else None
    pinned = pinned.for_pasting() if pinned else None
    caller.warnings = []  # the console shows them, once for all the clusters that have them
    fails_the_run = plan.verdict in fail_on or ("incomplete" in fail_on and bool(plan.gaps))
    outcome = Outcome(
        plan=plan._replace(graphs=(), catalogs=None),
        oc_command=login.for_pasting().oc_command() if login else [],
        oc_command_for_tasks=login.oc_command() if login else [],
        fails_the_run=fails_the_run,
        graphs=tuple(graph._replace(text="") for graph in plan.graphs),
        runbook=runbooks.runbook_input(folder, plan, request, pinned, caller) if folder else None,
    )
    return outcome.with_warning(login.how_to_log_in() if login and request else "")


def _refuse_a_split_value(variable: Variables) -> None:
    """Ansible ends a value of -e at a space, and keeps the rest here. It is not quoted, as it may be a password's."""
    if not is_unset(variable("_raw_params")):
        raise OcpError(
            "An option -e has a value with a space in it, and Ansible has dropped what follows the space. "
            "Leave out the space, or put the value in quotes of its own within the option."
        )


def _read_fail_on(value: object) -> List[str]:
    """An empty list is a choice: no verdict fails the run."""
    if is_unset(value):
        return _FAIL_ON
    if str(value).strip().endswith(","):
        raise OcpError(f"ocp_fail_on is {quote(value)}, which looks truncated. Write the whole list, without spaces.")
    verdicts = [str(each).strip().lower() for each in items("ocp_fail_on", value)]
    for each in verdicts:
        if each not in VERDICTS:
            raise OcpError(f"ocp_fail_on has {quote(each)}, which is not a verdict. Use {', '.join(VERDICTS)}.")
    return verdicts


def _request(caller: Caller, login: Login) -> Tuple[PlanRequest, str]:
    variable = caller.variable
    target, saved = variable("ocp_upgrade_to"), variable("ocp_cluster_file")
    if is_unset(target):
        raise OcpError("ocp_upgrade_to is not set. Name the target, as in -e ocp_upgrade_to=4.18.")
    if is_switched_off(saved):
        objects, context = gather.read_gathered(_printed(variable), variable, uses_k8s_auth=bool(login.server))
    else:
        folder, context = save_folder(caller), ""
        objects = read_saved(saved, str(caller.host), saved_to=folder.own_snapshot if folder else "")
    keywords = {name: variable("ocp_" + name) for name in KEYWORDS if name != "cluster"}
    request = read_request(target, {**keywords, "cluster": objects}, caller)
    return request, context


def _plan(request: PlanRequest, caller: Caller) -> UpgradePlan:
    folder = save_folder(caller)
    if folder is None:
        return _plan_for(request, caller)
    plan = _plan_for(request, caller)
    for graph in plan.graphs:
        folder.write(GRAPHS, graph.file_name, graph.text)
    if plan.catalogs is not None:
        folder.write_catalogs(plan.catalogs)
    folder.write_cluster(request.cluster.objects)  # last, since a snapshot marks the folder as one of ocp_save
    return plan._replace(warnings=list(dict.fromkeys([*plan.warnings, *caller.warnings])))


def _plan_for(request: PlanRequest, caller: Caller) -> UpgradePlan:
    try:
        return make_plan(request, caller)
    except OcpError as error:
        return plan_without_a_graph(request, error, caller)


def _printed(variable: Variables) -> Mapping[str, object]:
    """The task that gathers hides its errors too, so the one before it says why a host could not be reached."""
    gathered = variable(_GATHERED)
    result = variable(_REACHED) if is_unset(gathered) else gathered
    return result if isinstance(result, Mapping) else {}
