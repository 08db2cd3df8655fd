"""Private to preflight.yml: `lookup('ocp_preflight_plan', STEP)`, where STEP is `contact`, `probe` or `plan`."""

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

MYPY = False
if MYPY:
    from typing import Any


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        # The probe needs only its own host's variables, and so like hosts can share its answer.
        hosts = [{}, []] if terms[0] == "probe" else [variables["groups"], variables["ansible_play_hosts_all"]]
        arguments = [terms[0]] + hosts
        return calls.look_up(self, "ocp_preflight_plan", arguments, variables, kwargs, options=["ocp_registry"])
