"""Private to adopt.yml: what `lookup('ocp_adoption_plan', DIRECTORY, STATE)` would change, or a refusal."""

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


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        (plan,) = calls.look_up(self, "ocp_adoption_plan", terms, variables, kwargs)
        folders = {kind + "_plugins": places.plugin_folder(kind) for kind in ("filter", "lookup")}
        return [dict(plan, python=sys.executable, **folders)]
