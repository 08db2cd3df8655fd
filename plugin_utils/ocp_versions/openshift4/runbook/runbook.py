"""What a runbook is made from, with the ansible-playbook command that checks the cluster against its plan again."""

import json
import os
import re
import shlex
from typing import Any, Dict, List, NamedTuple, Optional, Sequence, Tuple

from ...arguments import is_unset, path_text
from ...caller import Caller
from ...errors import OcpError, inert
from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.vendors import Precaution
from ...output.files import file_name
from ...registry import options as registry_options
from ..commands import Command
from ..findings import NOT_CHECKED
from ..steps.control_plane_only import precautions
from ..steps.update_requests import is_managed_by_red_hat
from ..update_graph import options as graph_options
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.request import KEYWORDS, read_waivers
from .imageset import ImageSet

_OF_THE_PLAYBOOK = ("ocp_hosts", "ocp_oc_timeout", *(f"ocp_{name}" for name in KEYWORDS if name != "cluster"))
_OF_THE_LOOKUPS = {"ocp_updates": graph_options.OPTIONS, "ocp_registry": registry_options.OPTIONS}
SETTINGS = (*_OF_THE_PLAYBOOK, *(f"{lookup}_{name}" for lookup, names in _OF_THE_LOOKUPS.items() for name in names))
OUTPUTS = ("ocp_save", "ocp_report", "ocp_report_text", "ocp_runbook")

# The inventory may set these too. The command must not read old objects, or overwrite what was approved.
_CLEARED = ("ocp_cluster_file", *OUTPUTS)
_LOGIN = ("user", "username", "password")  # the ends of variables' names
# A URL's login or query may be a secret, and so may a file's content that was given in place of its path.
_MAY_HOLD_A_SECRET = r"://[^/]*@|://.*\?|\n|^\s*\{"
_FAIL_ON = ("error", "blocked", "incomplete")


class Setup(NamedTuple):
    """What it must know of the cluster beyond the plan."""

    is_hosted: bool = False
    is_managed: bool = False  # by Red Hat, as ROSA and OpenShift Dedicated are
    backup_node: str = ""  # an available control plane node, if one is known
    rebooting: Optional[int] = None  # how many nodes reboot in each hop; None if that is not known
    paused: int = 0  # how many are in pools that are paused meanwhile
    precautions: Sequence[Tuple[Precaution, str]] = ()  # of a Control Plane Only update, each with its namespace

    @property
    def is_updated_with_oc(self) -> bool:
        return not (self.is_hosted or self.is_managed)


class Item(NamedTuple):
    """One numbered step."""

    paragraph: str
    lines: Sequence[str] = ()  # for a shell


class Rerun(NamedTuple):
    words: Tuple[str, ...]  # of the command
    variables: str  # the text of the file that it names
    withheld: Tuple[str, ...]  # the variables that shaped the plan and are not in that

    def command(self, also_fails_on: Sequence[str]) -> str:
        verdicts = ["-e", "ocp_fail_on=" + ",".join([*_FAIL_ON, *also_fails_on])] if also_fails_on else []
        return " ".join(map(shlex.quote, [*self.words, *verdicts]))


class Runbook(NamedTuple):
    folder: str
    host: str
    plan: UpgradePlan
    oc_command: Sequence[str] = ()
    server_to_log_in_to: str = ""  # empty if the host's own kubeconfig serves
    setup: Setup = Setup()
    rerun: Optional[Rerun] = None  # None if the plan has no target to check the cluster against
    image_sets: Sequence[ImageSet] = ()  # those beside it that have what its plan needs

    def item(self, paragraph: str, *commands: Command) -> Item:
        return Item(paragraph, [command.rendered(self.oc_command) for command in dict.fromkeys(commands)])


def read_setup(cluster: Cluster, plan: UpgradePlan) -> Setup:
    pools = cluster.pools()
    nodes = cluster.nodes(pools)
    held = {each.name for each in plan.paused_pools}
    paused = [pool for pool in pools if (pool.is_paused or pool.name in held) and not pool.is_required_for_upgrade]
    are_known = not (cluster.objects.missing(inputs.NODES) or cluster.objects.missing(inputs.POOLS))
    return Setup(
        is_hosted=cluster.is_hosted,
        is_managed=is_managed_by_red_hat(cluster),
        backup_node=min((node.name for node in nodes if node.is_control_plane and not node.problems), default=""),
        rebooting=sum(node.pool is not None and node.pool not in paused for node in nodes) if are_known else None,
        paused=sum(node.pool in paused for node in nodes),
        precautions=list(precautions(cluster)) if held else (),
    )


def name_of_the_variables(host: str) -> str:
    return file_name(f"{host}.preflight-vars.yml")


def read_rerun(
    caller: Caller, plan: UpgradePlan, folder: str, inventories: Sequence[str], login: Dict[str, str]
) -> Rerun:
    """`folder` is the runbook's, and `login` has the variables that choose the cluster."""
    host, is_local = str(caller.host), _value(caller, "ansible_connection") == "local"
    given = {name: shorten_path(value) for name, value in _given_settings(caller).items()}
    given.update((name, shorten_path(value) if is_local else value) for name, value in login.items())
    if plan.gaps:
        given["ocp_waive"] = [*map(str, read_waivers(given["ocp_waive"])), *waivers_of_gaps(plan)]
    given = {name: value for name, value in given.items() if not is_unset(value)}
    withheld = [name for name, value in given.items() if may_be_secret(name, value)]
    variables = {
        "ocp_upgrade_to": plan.target,
        "ocp_among": [hop.version for hop in plan.hops] or "",
        **{name: value for name, value in given.items() if name not in withheld},
        "ocp_fail_on": _FAIL_ON,
        **dict.fromkeys(_CLEARED, ""),
    }
    lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in variables.items()]

    playbook = os.path.join(str(caller.variable("playbook_dir") or "playbooks"), "preflight4.yml")
    words = ["ansible-playbook", shorten_path(playbook)]
    words += [word for source in inventories for word in ("-i", shorten_path(source))]
    words += [f"--limit={_pattern_for(host)}", *(["-c", "local"] if is_local else [])]
    words += ["-e", "@" + shorten_path(os.path.join(folder, path_text(name_of_the_variables(host))))]
    return Rerun(
        words=tuple(words),
        variables="".join(["# The runbook's preflight checks the cluster against this plan.\n", *lines]),
        withheld=tuple(withheld),
    )


def shorten_path(value: Any) -> Any:
    """A path in or beside the working folder becomes relative, so that it serves in another checkout too."""
    if not (isinstance(value, str) and re.fullmatch("/[^:,]*", value)):
        return value
    here = path_text(os.getcwd())
    if os.path.commonpath([here, value]) not in {here, os.path.dirname(here)} - {"/"}:
        return value
    relative = os.path.relpath(value, here)
    return relative if re.match(r"[\w.][^/]*/", relative) else f"./{relative}"


def _pattern_for(host: str) -> str:
    """Ansible splits a pattern at commas, colons and spaces even in a regular expression, hence the codes."""
    if re.fullmatch(r"[\w.-]+", host):
        return host
    return "~" + re.sub(r"(?a)[^\w/\x80-\U0010ffff-]", lambda match: f"\\x{ord(match.group()):02x}", host) + "$"


def waivers_of_gaps(plan: UpgradePlan) -> List[str]:
    """Whoever approves the runbook accepts these gaps, and no others."""
    return [f"{check}:{NOT_CHECKED}" for check in dict(plan.gaps)]


def _given_settings(caller: Caller) -> Dict[str, object]:
    """The variables that shaped the plan, and the options from the environment or ansible.cfg."""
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


def may_be_secret(name: str, value: object) -> bool:
    """One with a template counts too, since Ansible would evaluate that in an extra variable."""
    if isinstance(value, list):
        return any(may_be_secret(name, each) for each in value)
    text = str(value)
    return name.endswith(_LOGIN) or bool(re.search(_MAY_HOLD_A_SECRET, text.strip())) or inert(text) != text
