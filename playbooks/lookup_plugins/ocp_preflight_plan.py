"""Private to preflight.yml: `lookup('ocp_preflight_plan', STEP)` gives the hosts to `contact`, or the `plan`."""

from __future__ import absolute_import

import os
import sys

from ansible.plugins.lookup import LookupBase

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
# In a clone, or where a wheel has put it.
sys.path[:0] = filter(
    os.path.isdir, (os.path.join(_ROOT, "plugin_utils"), os.path.join(_ROOT, "plugins", "plugin_utils"))
)

from ocp_ansible.calls import look_up

MYPY = False
if MYPY:
    from typing import Any


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        arguments = [terms[0], variables["groups"], variables["ansible_play_hosts_all"]]
        return look_up(self, "ocp_preflight_plan", arguments, variables, kwargs, options="ocp_registry")
