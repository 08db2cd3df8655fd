"""Which hosts are clusters. If Ansible cannot read an inventory, or a pattern matches nothing, it only warns."""

import os
import re
from typing import List, Sequence

from ...arguments import flattened, is_unset
from ...caller import Caller, Variables
from ...errors import inert, quote

_DEFAULT = "/etc/ansible/hosts"  # some systems put a prefix before it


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
