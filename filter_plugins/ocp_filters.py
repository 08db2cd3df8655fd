"""The ocp_* filters. Each is documented in the .yml file of its name, beside this one."""

import os
import sys
from typing import Callable, Dict

from ansible.errors import AnsibleFilterError

_UTILS = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "plugin_utils")
if _UTILS not in sys.path:
    sys.path.insert(0, _UTILS)

from ocp_ansible.values import plain
from ocp_versions import filters
from ocp_versions.errors import OcpError

Filter = Callable[..., object]


def _adapt(function: Filter) -> Filter:
    def adapter(*args: object, **kwargs: object) -> object:
        if kwargs:
            kwargs = {name: plain(value) for name, value in kwargs.items()}
        try:
            return function(*map(plain, args), **kwargs)
        except OcpError as error:
            message = str(error)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise  # from inside the filter, so not a wrong call
            message = f"{error}. See `ansible-doc -t filter {function.__name__}` for its arguments."
        # Raised out here, or Ansible would print the message twice.
        raise AnsibleFilterError(f"{function.__name__}: {message}")

    return adapter


class FilterModule:
    def filters(self) -> Dict[str, Filter]:
        return {
            function.__name__: _adapt(function)
            for function in (
                filters.ocp_available_versions,
                filters.ocp_hop_requires_rpm_check,
                filters.ocp_image_ref,
                filters.ocp_image_tag,
                filters.ocp_is_precise,
                filters.ocp_pkg_version,
                filters.ocp_precise_version,
                filters.ocp_release,
                filters.ocp_rpm_image_compatible,
                filters.ocp_upgrade_path,
                filters.ocp_version,
                filters.ocp_version_decision,
                filters.ocp_version_satisfies,
            )
        }
