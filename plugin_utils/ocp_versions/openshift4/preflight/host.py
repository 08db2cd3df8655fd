"""What only a host's own task can tell: its variables, and what oc printed there. The fleet's task reads both."""

import os
import re
from typing import Any, Dict, List, Mapping, Optional

from ...arguments import flattened, is_switched_off, is_unset
from ...caller import Caller, Variables
from ...errors import OcpError
from ...registry.routes import VARIABLES
from ..runbook.runbook import OUTPUTS, SETTINGS, may_be_secret
from . import gather
from .login import read_login

# Where the playbook keeps the results of a host's tasks.
_FACT, _REACHED, _GATHERED = "ocp_preflight_host", "ocp_reached", "ocp_gathered"
# A plan can read no other variable.
_VARIABLES = (
    *SETTINGS,
    *OUTPUTS,
    *VARIABLES,
    *("ocp_upgrade_to", "ocp_cluster_file", "ocp_fail_on", "ocp_oc", "ocp_kubeconfig", "ocp_context"),
    *("ansible_connection", "ansible_inventory_sources", "playbook_dir", "_raw_params"),
)
_UNSET = {"value": None}

_DEFAULT = "/etc/ansible/hosts"  # some systems put a prefix before it


def read_host(caller: Caller) -> Dict[str, object]:
    answers = zip(_VARIABLES, caller.answers(_VARIABLES))
    return {"variables": {name: answer for name, answer in answers if answer != _UNSET}, "command": command_of(caller)}


def command_of(caller: Caller) -> str:
    """Empty if the host is not to be contacted. The plan will say what is wrong with a variable."""
    try:
        is_live = is_switched_off(caller.variable("ocp_cluster_file"))
        is_wanted = is_live and not is_unset(caller.variable("ocp_upgrade_to"))
        return gather.command(read_login(caller), caller.variable) if is_wanted else ""
    except OcpError:
        return ""


def has_a_command(host: str, caller: Caller) -> bool:
    return bool(caller.variable(f"{_FACT}.command", host))


def caller_for(host: str, caller: Caller) -> Optional[Caller]:
    """A Caller with the variables that the host's own task read, or None if that task did not run."""
    answers = caller.variable(f"{_FACT}.variables", host)
    if not isinstance(answers, dict):
        return None
    return caller.for_host(host, {name: answers.get(name, _UNSET) for name in _VARIABLES})


def printed_on(host: str, caller: Caller) -> Mapping[str, Any]:
    """The task that gathers hides its errors too, so the one before it says why a host could not be reached."""
    if not has_a_command(host, caller):
        return {}
    gathered = caller.variable(_GATHERED, host, is_kept=False)
    result = caller.variable(_REACHED, host) if is_unset(gathered) else gathered
    return result if isinstance(result, Mapping) else {}


def variables_to_keep(host: str, caller: Caller) -> Dict[str, object]:
    """The variables for planning again later in the run. They go into a file, so one that may be secret is None."""
    answers = caller.variable(f"{_FACT}.variables", host)
    return {
        name: None if "error" in answer or may_be_secret(name, answer["value"]) else answer
        for name, answer in (answers.items() if isinstance(answers, dict) else ())
        if name not in OUTPUTS
    }


def caller_again(kept: Mapping[str, Any], caller: Caller) -> Caller:
    """A Caller with the preflight's variables. A later play lacks those under import_playbook."""
    answers = {name: kept.get(name, _UNSET) or caller.answers([name])[0] for name in _VARIABLES}
    lost = [name for name in kept if answers[name] == _UNSET]
    if lost:
        raise OcpError(f"{lost[0]} may be secret, so the preflight did not keep it. Set it for this play too.")
    return caller.for_host(str(caller.host), answers)


def printed_again(caller: Caller) -> Any:
    return caller.variable(_GATHERED, is_kept=False)


def given_inventories(variable: Variables) -> List[str]:
    return [source for source in map(str, flattened(variable("ansible_inventory_sources") or [])) if _is_given(source)]


def _is_given(source: str) -> bool:
    """Ansible names its default file whether or not it is there, and packages install one that has only comments."""
    if not source.endswith(_DEFAULT):
        return True
    try:
        with open(source, encoding="utf-8", errors="replace") as file:
            return bool(re.search(r"^\s*[^\s#;]", file.read(), re.MULTILINE))
    except OSError:
        return os.path.exists(source)
