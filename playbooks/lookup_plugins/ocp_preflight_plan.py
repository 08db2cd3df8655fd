"""Private to preflight.yml: `lookup('ocp_preflight_plan', STEP)` gives the hosts to `contact`, or the `plan`."""

import os
import sys
from functools import lru_cache
from typing import Any, Dict, List

from ansible.plugins.loader import lookup_loader
from ansible.plugins.lookup import LookupBase

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
# In a clone, or where a wheel has put it.
sys.path[:0] = filter(
    os.path.isdir, (os.path.join(_ROOT, "plugin_utils"), os.path.join(_ROOT, "plugins", "plugin_utils"))
)

from ocp_ansible.log import log
from ocp_ansible.places import plugin_folder
from ocp_ansible.registry import configured_options, run_share, settings_from
from ocp_ansible.staging import staged
from ocp_ansible.values import host_variables
from ocp_versions.arguments import is_unset
from ocp_versions.errors import OcpError
from ocp_versions.inventory import Variables
from ocp_versions.preflight.catalog import Catalog
from ocp_versions.preflight.plan import make_plan
from ocp_versions.preflight.report import report
from ocp_versions.preflight.scope import find_scope, hosts_to_contact
from ocp_versions.preflight.table import summary, table
from ocp_versions.registry.answers import answer


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms: List[object], variables: Dict[str, Any]) -> List[Dict[str, object]]:
        try:
            return [self._step(terms[0], variables)]
        except OcpError as error:
            return [{"refusal": str(error)}]

    def _step(self, step: object, variables: Dict[str, Any]) -> Dict[str, object]:
        @lru_cache(maxsize=None)
        def variables_of(name: str) -> Variables:
            # hostvars does its own templating.
            return lru_cache(maxsize=None)(host_variables(variables["hostvars"][name], lambda value: value))

        scope = find_scope(variables["groups"], variables["ansible_play_hosts_all"], variables_of)
        if step == "contact":
            return {"hosts": hosts_to_contact(scope, variables_of)}
        plan = make_plan(scope, variables_of, self._catalog())
        result: Dict[str, object] = {"ok": plan.ok, "summary": summary(plan), "table": table(plan)}
        path = variables_of(scope.hosts[0])("ocp_report")
        if not is_unset(path):
            path = os.path.abspath(os.path.expanduser(str(path).strip()))
            result["report"] = {"path": path, "staged": staged("report.json", report(plan))}
        return result

    def _catalog(self) -> Catalog:
        lookup_loader.add_directory(plugin_folder("lookup"))
        configured = configured_options(lookup_loader.get("ocp_registry", loader=self._loader, templar=self._templar))
        return Catalog(
            lru_cache(maxsize=None)(lambda variable: settings_from({}, variable, configured)),
            lambda routes, want, settings: answer(routes, want, settings, run_share(settings, None), log),
        )
