"""The lookup behind preflight.yml. Its steps give the hosts to `contact`, one host's `probe`, and the `plan`."""

from contextlib import closing
from typing import Any, Dict, List, Mapping

from ...arguments import is_unset
from ...caller import Caller
from ...errors import OcpError
from ...net.shared_answers import SharedAnswers
from ...output.files import write_reports
from ...output.layout import replace_double_quotes
from ...registry.client import RegistryClient
from ..installer.tree import read_tree
from ..installer.variables import AdditionalRepositories, additional_repositories
from . import probe
from .mirror import Mirror
from .plan import make_plan
from .report import report, table, verdict
from .scope import Scope, consulted_hosts, find_scope, has_given_facts


def look_up(terms: List[Any], _keywords: Mapping[str, object], caller: Caller) -> List[object]:
    step, groups, allowed = terms
    if step == "probe":
        caller.allows_reuse = True
        return [probe.command(_repositories(caller))]
    try:
        scope = find_scope(groups, allowed, caller.variables_of)
        if step == "contact":
            unknown = [name for name in consulted_hosts(scope) if not has_given_facts(caller.variables_of(name))]
            return [{"hosts": unknown}]
        return [_plan(scope, caller)]
    except OcpError as error:
        return [{"refusal": str(error)}]


def _repositories(caller: Caller) -> AdditionalRepositories:
    try:
        return additional_repositories(caller.variable)
    except OcpError:
        return AdditionalRepositories([], 0)  # the host's row will say what is wrong with them


def _plan(scope: Scope, caller: Caller) -> Dict[str, object]:
    variable = caller.variables_of((scope.hosts or scope.etcd_hosts)[0])
    directory = variable("openshift_ansible_dir")
    tree = None if is_unset(directory) else read_tree(directory)
    with closing(RegistryClient(SharedAnswers(caller.folder, None), caller.log)) as client:
        plan = make_plan(scope, tree, Mirror(client, caller), caller)
    result: Dict[str, object] = {"table": replace_double_quotes(table(plan))}
    if not plan.ok:
        result.update(refusal=verdict(plan), fails_on=plan.blocked[0].names[:1])
    try:
        write_reports(variable, lambda: report(plan), lambda: table(plan, names_every_host=True))
    except OcpError as error:
        result["refusal"] = str(error)
    return result
