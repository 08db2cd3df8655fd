"""The ocp_* filters. Each is documented in the .yml file of its name, beside this one."""

from __future__ import absolute_import

import os
import sys

_UTILS = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "plugin_utils")
if _UTILS not in sys.path:
    sys.path.insert(0, _UTILS)

from ocp_ansible.calls import as_filter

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
        return {name: as_filter(name) for name in FILTERS}
