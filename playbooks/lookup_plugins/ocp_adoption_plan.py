"""Private to adopt.yml: what `lookup('ocp_adoption_plan', DIRECTORY, STATE)` would change, or a refusal."""

from __future__ import absolute_import

import os
import sys

from ansible.plugins.lookup import LookupBase

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
# In a clone, or where a wheel has put it.
for _utils in (os.path.join(_ROOT, "plugin_utils"), os.path.join(_ROOT, "plugins", "plugin_utils")):
    if os.path.isdir(_utils) and _utils not in sys.path:
        sys.path.insert(0, _utils)

from ocp_ansible.calls import look_up
from ocp_ansible.places import plugin_folder

MYPY = False
if MYPY:
    from typing import Any


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        (plan,) = look_up(self, "ocp_adoption_plan", terms, variables, kwargs)
        folders = {kind + "_plugins": plugin_folder(kind) for kind in ("filter", "lookup")}
        return [dict(plan, python=sys.executable, **folders)]
