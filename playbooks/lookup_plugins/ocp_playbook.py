"""Private to the playbooks: `lookup('ocp_playbook', PLAYBOOK, ...)` runs one step of that playbook in the core."""

from __future__ import absolute_import

import os
import sys
from importlib import import_module
from types import ModuleType

from ansible.plugins.lookup import LookupBase

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
_UTILS = os.path.join(_ROOT, "plugin_utils")
if not os.path.isdir(_UTILS):  # a wheel has put it elsewhere
    _UTILS = os.path.join(_ROOT, "plugins", "plugin_utils")
# Each copy of the pack is imported under a name of its own, so that a clone and a collection never share a core.
_COPY = "ocp_copy_{0}".format(abs(hash(_UTILS)))
vars(sys.modules.setdefault(_COPY, ModuleType(_COPY))).update(__path__=[_UTILS])
calls = import_module(_COPY + ".ocp_ansible.calls")
places = import_module(_COPY + ".ocp_ansible.places")

MYPY = False
if MYPY:
    from typing import Any

_ABOUT_ALL_HOSTS = ("contact", "plan")  # steps of preflight.yml


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        playbook, arguments = terms[0], list(terms[1:])
        if playbook == "adopt":
            (plan,) = calls.look_up(self, "adopt.yml", arguments, variables, kwargs)
            folders = {kind + "_plugins": places.plugin_folder(kind) for kind in ("filter", "lookup")}
            return [dict(plan, python=sys.executable, **folders)]
        if playbook == "preflight4":
            return self._step_of_preflight4(arguments[0], variables)
        # A step that needs only its own host's variables is given no hosts, so that like hosts can share its answer.
        needs_hosts = arguments[0] in _ABOUT_ALL_HOSTS
        arguments += [variables["groups"], variables["ansible_play_hosts_all"]] if needs_hosts else [{}, []]
        return calls.look_up(self, "preflight.yml", arguments, variables, kwargs, options=["ocp_registry"])

    def _step_of_preflight4(self, step, variables):
        # type: (str, Any) -> Any
        hosts, keywords = [], {}  # type: (Any, Any)
        if step == "hosts" and "hostvars" in variables:  # which --list-hosts does not have
            hosts = variables["groups"]["all"][:1]
        elif step == "inventory":
            (keywords["pattern"],) = self._step_of_preflight4("hosts", variables)
            # The lookup inventory_hostnames knows neither --limit nor, in Ansible 2.9, most patterns.
            hosts = [host.name for host in variables["hostvars"]._inventory.get_hosts(keywords["pattern"])]
        elif step in ("contact", "fleet"):
            hosts, keywords["running"] = variables["ansible_play_hosts_all"], variables["ansible_play_hosts"]
        options = ["ocp_updates", "ocp_registry"]
        return calls.look_up(self, "preflight4.yml", [step, hosts], variables, keywords, options=options)
