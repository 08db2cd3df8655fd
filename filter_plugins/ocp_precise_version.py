"""All the ocp_* filters. Each is documented in the .yml file of its name, beside this one.

Automation Hub takes a file's name for a plugin's, so this file is named after one of them.
"""

from __future__ import absolute_import

import os
import sys
from importlib import import_module
from types import ModuleType

_UTILS = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "plugin_utils")
# Each copy of the pack is imported under a name of its own, so that a clone and a collection never share a core.
_COPY = "ocp_copy_{0}".format(abs(hash(_UTILS)))
vars(sys.modules.setdefault(_COPY, ModuleType(_COPY))).update(__path__=[_UTILS])
calls = import_module(_COPY + ".ocp_ansible.calls")

MYPY = False
if MYPY:
    from typing import Callable, Dict

FILTERS = (
    "ocp_available_versions",
    "ocp_hop_requires_rpm_check",
    "ocp_image_ref",
    "ocp_image_tag",
    "ocp_is_precise",
    "ocp_pkg_version",
    "ocp_precise_version",
    "ocp_pull_sources",
    "ocp_release",
    "ocp_rpm_image_compatible",
    "ocp_upgrade_path",
    "ocp_version",
    "ocp_version_decision",
    "ocp_version_satisfies",
)


class FilterModule(object):
    def filters(self):
        # type: () -> Dict[str, Callable[..., object]]
        return {name: calls.as_filter(name) for name in FILTERS}
