"""One cluster, from its host's variables to its outcome. Whatever goes wrong with it is its own row."""

import os
import traceback
from contextlib import contextmanager, suppress
from typing import Dict, Iterator, List, Mapping, NamedTuple, Optional

from ...arguments import is_switched_off, is_unset, items
from ...caller import Caller, Variables
from ...errors import OcpError, quote
from ..runbook.folder import read_folder
from ..runbook.runbook import Runbook, read_rerun, read_setup
from ..saved.reading import read_saved
from ..saved.save_folder import SaveFolder, save_folder
from ..upgrade_plan.plan import VERDICTS, UpgradePlan, make_plan, plan_without_a_graph, unreadable_cluster
from ..upgrade_plan.request import KEYWORDS, PlanRequest, read_request
from . import gather
from .host import given_inventories
from .login import ClusterLogin, read_login

_FAIL_ON = ["error", "blocked", "blocked_later", "incomplete"]


class Outcome(NamedTuple):
    """All that is kept of a cluster. Its objects are not."""

    plan: UpgradePlan
    fails_the_run: bool
    login: Optional[ClusterLogin] = None  # None if a variable that chooses the cluster is wrong
    runbook: Optional[Runbook] = None  # None unless ocp_runbook is set

    @property
    def oc_command(self) -> List[str]:
        """The oc command as it is printed, for someone to paste."""
        return self.login.for_pasting().oc_command() if self.login else []

    def as_result(self) -> Dict[str, object]:
        return self.plan.as_result(self.oc_command)

    def with_warning(self, warning: str) -> "Outcome":
        return self._replace(plan=self.plan._replace(warnings=[*self.plan.warnings, warning])) if warning else self


OutcomeByHost = Mapping[str, Outcome]


class Planning:
    """Creating it reads the cluster, and `finish` saves it. Only `plan`, which may wait, is for another thread."""

    def __init__(self, caller: Caller, printed: Mapping[str, object], save_folders: Dict[str, SaveFolder]) -> None:
        """`printed` is the result of the host's command. `save_folders` has those of the run so far, by path."""
        self.host = str(caller.host)
        self._caller = caller
        self._fail_on, self._runbook_folder, self._context = _FAIL_ON, "", ""
        self._login: Optional[ClusterLogin] = None
        self._save_folder: Optional[SaveFolder] = None
        self._request: Optional[PlanRequest] = None
        self._plan: UpgradePlan
        with self._errors_as_its_row():
            self._runbook_folder = read_folder(caller.variable)
            _refuse_a_split_value(caller.variable)
            self._fail_on = _read_fail_on(caller.variable("ocp_fail_on"))
            self._login = gather.resolve_paths(read_login(caller), printed)
            self._save_folder = save_folder(caller.variable, save_folders)
            self._request = self._read_request(printed, uses_k8s_auth=bool(self._login.server))

    def plan(self) -> "Planning":
        if self._request:
            with self._errors_as_its_row():
                try:
                    self._plan = make_plan(self._request, self._caller)
                except OcpError as error:
                    self._plan = plan_without_a_graph(self._request, error, self._caller)
        return self

    def finish(self) -> Outcome:
        request, login, runbook = self._request, self._login, None
        if request and login:
            with self._errors_as_its_row():
                if self._save_folder:
                    self._save_folder.add(self.host, request.cluster.objects, self._plan)
                self._plan = self._plan._replace(catalogs=None)  # they are large, and only saving needs them
                runbook = self._whole_runbook(request, login) if self._runbook_folder else None
        plan = self._plan
        outcome = Outcome(
            plan=plan,
            fails_the_run=plan.verdict in self._fail_on or ("incomplete" in self._fail_on and bool(plan.gaps)),
            login=login,
            runbook=runbook or _runbook_of_an_error(self._runbook_folder, self.host, plan),
        )
        if self._save_folder and plan.current is None and os.path.exists(self._save_folder.snapshot_path(self.host)):
            outcome = outcome.with_warning("Nothing was saved. The snapshot in ocp_save is that of an earlier run.")
        return outcome.with_warning(login.how_to_log_in() if login and request else "")

    def _read_request(self, printed: Mapping[str, object], uses_k8s_auth: bool) -> PlanRequest:
        variable = self._caller.variable
        target, saved = variable("ocp_upgrade_to"), variable("ocp_cluster_file")
        if is_unset(target):
            raise OcpError("ocp_upgrade_to is not set. Name the target, as in -e ocp_upgrade_to=4.18.")
        if is_switched_off(saved):
            objects, self._context = gather.read_gathered(printed, variable, uses_k8s_auth)
        else:
            saved_to = self._save_folder.snapshot_path(self.host) if self._save_folder else ""
            objects = read_saved(saved, self._caller, saved_to)
        keywords = {name: variable("ocp_" + name) for name in KEYWORDS if name != "cluster"}
        return read_request(target, {**keywords, "cluster": objects}, self._caller)

    def _whole_runbook(self, request: PlanRequest, login: ClusterLogin) -> Runbook:
        """A runbook is pasted days later, when the current context may be another cluster's. So it names this one."""
        login = login._replace(context=login.context or self._context).for_pasting()
        inventories = given_inventories(self._caller.variable)
        plan, rerun = self._plan, None
        if plan.target and plan.steps:
            rerun = read_rerun(self._caller, plan, self._runbook_folder, inventories, login.as_variables())
        return Runbook(
            folder=self._runbook_folder,
            host=self.host,
            plan=plan,
            oc_command=login.oc_command(),
            server_to_log_in_to=login.server,
            setup=read_setup(request.cluster, plan),
            rerun=rerun,
        )

    @contextmanager
    def _errors_as_its_row(self) -> Iterator[None]:
        try:
            yield
        except OcpError as error:
            self._plan = unreadable_cluster(str(error))
        except Exception as error:  # its text may quote the objects, and so is not shown
            self._caller.log(f"{self.host}: " + "".join(traceback.format_tb(error.__traceback__)))
            self._plan = unreadable_cluster(
                f"The pack failed on this cluster ({type(error).__name__}). Report it, with the output of -vvv."
            )


def outcome_of_a_failed_host(host: str, caller: Caller) -> Outcome:
    plan = unreadable_cluster("A task failed for this host before it had a plan. See the output above.")
    folder = ""
    with suppress(OcpError):  # an earlier run's runbook must not pass for this one's
        folder = read_folder(caller.variables_of(host)) or read_folder(caller.variable)
    return Outcome(plan=plan, fails_the_run=True, runbook=_runbook_of_an_error(folder, host, plan))


def _runbook_of_an_error(folder: str, host: str, plan: UpgradePlan) -> Optional[Runbook]:
    return Runbook(folder=folder, host=host, plan=plan) if folder else None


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
