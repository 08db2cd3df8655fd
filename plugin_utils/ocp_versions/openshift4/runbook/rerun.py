"""The ansible-playbook command that checks the live cluster against the approved plan, and writes nothing."""

import json
import os
import re
import shlex
from typing import Dict, List, NamedTuple, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError, inert
from ...inputs.arguments import is_unset, path_text
from ...registry import options as registry_options
from ..update_graph import options as graph_options
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.request import KEYWORDS
from ..upgrade_plan.waivers import NOT_CHECKED, read_waivers

_OF_THE_PLAYBOOK = ("ocp_hosts", "ocp_oc_timeout", *(f"ocp_{name}" for name in KEYWORDS if name != "cluster"))
_OF_THE_LOOKUPS = {"ocp_updates": graph_options.OPTIONS, "ocp_registry": registry_options.OPTIONS}
SETTINGS = (*_OF_THE_PLAYBOOK, *(f"{lookup}_{name}" for lookup, names in _OF_THE_LOOKUPS.items() for name in names))
OUTPUTS = ("ocp_save", "ocp_report", "ocp_report_text", "ocp_runbook")

# The inventory may set these too. The command must not read old objects, or overwrite what was approved.
_CLEARED = ("ocp_cluster_file", *OUTPUTS)
_LOGIN = ("ocp_registry_username", "ocp_registry_password")
# A URL's login or query may be a secret, and so may a file's content that was given in place of its path.
_MAY_HOLD_A_SECRET = r"://[^/]*@|://.*\?|\n|^\s*\{"
_WORD = r"[\w./:@+*~-]*"


class Rerun(NamedTuple):
    """Only a plan with hops has a use for it."""

    lines: Tuple[str, ...] = ()  # of one shell command
    withheld: Tuple[str, ...] = ()  # the variables that shaped the plan and are not in it


def read_rerun(caller: Caller, plan: UpgradePlan, inventories: Sequence[str], login: Dict[str, str]) -> Rerun:
    """`login` has the variables that choose the cluster. Relative paths hold, as it starts in the same folder."""
    given = {**_given(caller), **login}
    if plan.gaps:
        given["ocp_waive"] = [*map(str, read_waivers(given["ocp_waive"])), *waivers_of_gaps(plan)]
    given = {name: value for name, value in given.items() if not is_unset(value)}
    withheld = [name for name, value in given.items() if name in _LOGIN or not _can_be_shown(value)]
    variables: Dict[str, object] = {"ocp_upgrade_to": plan.target, "ocp_among": [hop.version for hop in plan.hops]}
    variables.update((name, value) for name, value in given.items() if name not in withheld)
    variables["ocp_fail_on"] = ["error", "blocked", "incomplete"]
    cleared = [name for name in _CLEARED if not is_unset(_value(caller, name))]

    playbook = os.path.join(str(caller.variable("playbook_dir") or "playbooks"), "preflight4.yml")
    hosts = [word for source in inventories for word in ("-i", source)] + [f"--limit={_pattern_for(str(caller.host))}"]
    if _value(caller, "ansible_connection") == "local":
        hosts += ["-c", "local"]
    lines = [
        f"cd {shlex.quote(path_text(os.getcwd()))} &&",
        f"ansible-playbook {shlex.quote(playbook)}",
        "  " + " ".join(map(shlex.quote, hosts)),
        *(f"  -e {shlex.quote(_assignment(name, value))}" for name, value in variables.items()),
        "  " + " ".join(f"-e {name}=" for name in cleared),
    ]
    continued = [lines[0], *(line + " \\" for line in lines[1:-1]), lines[-1]]
    return Rerun(lines=tuple(continued), withheld=tuple(withheld))


def _pattern_for(host: str) -> str:
    """Ansible splits a pattern at commas, colons and spaces even in a regular expression, hence the codes."""
    if re.fullmatch(r"[\w.-]+", host):
        return host
    return "~" + re.sub(r"(?a)[^\w/\x80-\U0010ffff-]", lambda match: f"\\x{ord(match.group()):02x}", host) + "$"


def waivers_of_gaps(plan: UpgradePlan) -> List[str]:
    """Whoever approves the runbook accepts these gaps, and no others."""
    return [f"{check}:{NOT_CHECKED}" for check in dict(plan.gaps)]


def _given(caller: Caller) -> Dict[str, object]:
    """Also the options that came from the environment or ansible.cfg."""
    given = {name: _value(caller, name) for name in _OF_THE_PLAYBOOK if name != "ocp_among"}
    for lookup, names in _OF_THE_LOOKUPS.items():
        options = caller.options(lookup, names, {}, lambda name: _value(caller, name))
        given.update({f"{lookup}_{name}": value for name, value in options.items()})
    return given


def _value(caller: Caller, name: str) -> object:
    """The plan has already said so if a variable that it needs cannot be evaluated."""
    try:
        return caller.variable(name)
    except OcpError:
        return None


def _can_be_shown(value: object) -> bool:
    """Ansible would evaluate a template in an extra variable."""
    if isinstance(value, list):
        return all(map(_can_be_shown, value))
    return not re.search(_MAY_HOLD_A_SECRET, str(value).strip()) and inert(str(value)) == str(value)


def _assignment(name: str, value: object) -> str:
    """Every option takes its value as text, with commas between a list's items. JSON is for the rest."""
    words: List[object] = value if isinstance(value, list) else [value]
    texts = [json.dumps(word) if isinstance(word, bool) else str(word) for word in words]
    if texts and all(re.fullmatch(_WORD, each, re.ASCII) for each in texts):
        return f"{name}={','.join(texts)}"
    return json.dumps({name: value})
