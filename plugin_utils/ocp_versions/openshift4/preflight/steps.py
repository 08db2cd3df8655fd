"""The lookup behind preflight4.yml. Its first term names a step of the playbook.

Ansible's main process asks for the plays' hosts, and so imports the planning code once for all of its workers.
"""

from typing import Any, List, Mapping

from ...caller import Caller
from .fleet import plan_fleet, result_for_the_host
from .host import caller_again, command_of, has_a_command, printed_again, read_host
from .inventory import host_pattern, inventory_refusal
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
