"""The lookup behind preflight.yml. Its first step gives the hosts to `contact`, and its second the `plan`."""

from contextlib import closing
from typing import Any, Dict, List, Mapping

from ..caller import Caller, Variables
from ..errors import OcpError
from ..net.shared_answers import SharedAnswers
from ..registry.client import RegistryClient
from ..registry.options import OPTIONS, Settings, read_settings
from ..rules.arguments import is_unset, read_path
from .catalog import Catalog
from .plan import make_plan
from .report import write_report
from .scope import find_scope, hosts_to_contact
from .table import summary, table


def look_up(terms: List[Any], _keywords: Mapping[str, object], caller: Caller) -> List[Dict[str, object]]:
    caller.fleeting = True
    try:
        return [_step(caller, *terms)]
    except OcpError as error:
        return [{"refusal": str(error)}]


def _step(caller: Caller, step: str, groups: Dict[str, List[str]], allowed: List[str]) -> Dict[str, object]:
    scope = find_scope(groups, allowed, caller.variables_of)
    if step == "contact":
        return {"hosts": hosts_to_contact(scope, caller.variables_of)}

    def settings_of(variable: Variables) -> Settings:
        return read_settings(caller.options("ocp_registry", OPTIONS, {}, variable))

    with closing(RegistryClient(SharedAnswers(caller.folder, None), caller.log)) as client:
        plan = make_plan(scope, caller.variables_of, Catalog(settings_of, client))
    result: Dict[str, object] = {"ok": plan.ok, "summary": summary(plan), "table": table(plan)}
    path = caller.variable("ocp_report", scope.hosts[0])
    if not is_unset(path):
        try:
            write_report(read_path(path), plan)
        except OSError as error:
            result["refusal"] = f"The report cannot be written to {path} ({error.strerror}). Check ocp_report."
    return result
