"""The runbooks of a run. Each host gathers what its own needs, and one step then writes them all."""

from datetime import datetime
from typing import Dict, List, Optional

from ...caller import Caller
from ..imageset.configuration import image_sets
from ..runbook.folder import write_runbooks
from ..runbook.rerun import read_rerun
from ..runbook.runbook import Runbook, RunbookInput
from ..runbook.setup import Setup, read_setup
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.request import PlanRequest
from .inventory import given_inventories
from .login import Login
from .outcome import OutcomeByHost


def runbook_input(
    folder: str, plan: UpgradePlan, request: Optional[PlanRequest], login: Optional[Login], caller: Caller
) -> RunbookInput:
    """There is no request or login if a variable is wrong or the cluster could not be read."""
    return RunbookInput(
        folder=folder,
        oc_command=login.oc_command() if login else [],
        server_to_log_in_to=login.server if login else "",
        setup=read_setup(request, plan) if request else Setup(),
        rerun=read_rerun(caller, plan, given_inventories(caller.variable), login.as_variables() if login else {}),
    )


def write_all(outcomes: OutcomeByHost, made_at: datetime) -> List[str]:
    """It returns the folders, since each host may have its own."""
    by_folder: Dict[str, List[Runbook]] = {}
    for host, outcome in outcomes.items():
        own = outcome.runbook
        if own:
            runbook = Runbook(
                host=host,
                plan=outcome.plan,
                graphs=outcome.graphs,
                oc_command=own.oc_command,
                server_to_log_in_to=own.server_to_log_in_to,
                setup=own.setup,
                rerun=own.rerun,
            )
            by_folder.setdefault(own.folder, []).append(runbook)
    # A mirror registry's file covers all its clusters, wherever their runbooks go.
    files = image_sets({host: outcome.plan.to_mirror for host, outcome in outcomes.items()}) if by_folder else {}
    for folder, runbooks in by_folder.items():
        write_runbooks(folder, runbooks, files, made_at)
    return list(by_folder)
