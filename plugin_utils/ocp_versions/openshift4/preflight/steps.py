"""The lookup behind preflight4.yml. Its first term names a step of the playbook.

Ansible's main process asks for the plays' hosts, and so imports the planning code once for all of its workers.
"""

import os
from typing import Any, List, Mapping, Sequence

from ...arguments import flattened, is_unset
from ...caller import Caller, Variables
from ...errors import inert, quote
from .fleet import plan_fleet, result_for_the_host
from .host import caller_again, command_of, given_inventories, has_a_command, printed_again, read_host
from .planning import Planning


def look_up(terms: List[Any], keywords: Mapping[str, Any], caller: Caller) -> List[object]:
    step, hosts = terms
    if step == "inventory":
        return [inventory_refusal(caller.variable, keywords["pattern"], hosts)]
    if step == "hosts":
        return [host_pattern(caller, hosts)]
    if step == "host":
        return [read_host(caller)]
    if step == "contact":
        return [any(has_a_command(host, caller) for host in keywords["running"])]
    if step == "fleet":
        return [plan_fleet(hosts, keywords["running"], caller)]
    result = result_for_the_host(caller)
    if step == "command_again":
        return [command_of(caller_again(result["variables"], caller)) or "true"]
    if step == "plan_again":
        planning = Planning(caller_again(result["variables"], caller), printed_again(caller), save_folders={})
        return [planning.plan().finish().as_result()]
    return [result[step]]


def host_pattern(caller: Caller, first_hosts: Sequence[str]) -> str:
    """A play's `hosts` cannot see the inventory's variables, so those of its first host, if any, are asked for too."""
    for value in (caller.variable("ocp_hosts", host) for host in (None, *first_hosts)):
        if not is_unset(value):
            return ",".join(str(each).strip() for each in flattened(value)) or "!all"
    return "all" if caller.variable("groups.all") else "localhost"


def inventory_refusal(variable: Variables, pattern: str, matches: Sequence[str]) -> str:
    """Empty if the run may go on. `matches` has the hosts that the pattern and --limit leave."""
    given = given_inventories(variable)
    absent = [source for source in given if "," not in source and not os.path.exists(source)]
    if absent:
        return inert(f"The inventory {absent[0]} does not exist. Correct its path.")
    if given and not variable("groups.all") and variable("ocp_hosts") != "localhost":
        return inert(
            f"The inventory {given[0]} could not be parsed, or has no hosts. See Ansible's warnings above. "
            "To check the one cluster that oc is logged in to, or that the job's credential names, set the extra "
            "variable ocp_hosts to localhost."
        )
    if not matches:
        return (
            f"The pattern {quote(pattern)} matches no host that this run is limited to, so no cluster was checked. "
            "Check ocp_hosts and --limit."
        )
    return ""
