"""The registry client, fed from Ansible's options and a host's variables."""

import sys
from typing import Any, Callable, Dict, Mapping

from ansible import constants
from ansible.errors import AnsibleError
from ansible.utils.display import Display
from jinja2 import UndefinedError

from ocp_versions.arguments import is_unset
from ocp_versions.errors import OcpError
from ocp_versions.inventory import Variables
from ocp_versions.registry.settings import OPTIONS, Settings, read_settings
from ocp_versions.registry.sharing import Share

from .values import plain


def host_variables(variables: Mapping[str, object], template: Callable[[object], object]) -> Variables:
    """Variables are templated one by one, when needed, so that an unrelated broken one does no harm."""

    def variable(name: str) -> object:
        if name not in variables:
            return None
        try:
            return plain(template(variables[name]))
        except (AnsibleError, UndefinedError) as error:
            # Ansible's message may quote the value.
            cause = "mark it !unsafe if its braces are literal" if "password" in name else str(error)
        raise OcpError(f"The variable {name} cannot be evaluated: {cause}")

    return variable


def configured_options(lookup: Any) -> Dict[str, object]:
    """What the environment and ansible.cfg say, by the lookup's documentation."""
    lookup.set_options(direct={})
    return {name: plain(lookup.get_option(name)) for name in OPTIONS}


def settings_from(keywords: Mapping[str, object], variable: Variables, configured: Mapping[str, object]) -> Settings:
    """Ansible's own order: keyword, variable, environment, ansible.cfg.

    Ansible would not template the variables, and 2.7 would let `option=none` hide one.
    """
    options = {}
    for name in OPTIONS:
        value = keywords.get(name)
        if is_unset(value):
            value = variable("ocp_registry_" + name)
        options[name] = configured[name] if is_unset(value) else value
    return read_settings(options)


def run_share(settings: Settings, host: object) -> Share:
    return Share(constants.DEFAULT_LOCAL_TMP if settings.cache else None, str(host), log)


def log(message: str) -> None:
    # On 2.7 only the main script's Display knows the verbosity.
    display = getattr(sys.modules["__main__"], "display", None) or Display()
    display.vvv("ocp_registry: " + message)
