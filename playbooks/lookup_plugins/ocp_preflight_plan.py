"""Private to preflight.yml: `lookup('ocp_preflight_plan', STEP)`, where STEP is `contact`, `probe` or `plan`."""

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

MYPY = False
if MYPY:
    from typing import Any


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        # The probe needs only its own host's variables, and so like hosts can share its answer.
        hosts = [{}, []] if terms[0] == "probe" else [variables["groups"], variables["ansible_play_hosts_all"]]
        arguments = [terms[0]] + hosts
        return look_up(self, "ocp_preflight_plan", arguments, variables, kwargs, options="ocp_registry")
