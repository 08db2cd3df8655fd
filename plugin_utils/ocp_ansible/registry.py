"""The registry client, fed from Ansible's options and a host's variables."""

from typing import Any, Dict, List, Mapping

from ansible import constants

from ocp_versions.arguments import is_unset
from ocp_versions.errors import OcpError, quote
from ocp_versions.images import parse_image
from ocp_versions.inventory import Variables
from ocp_versions.registry.answers import answer
from ocp_versions.registry.errors import Missing, RegistryError
from ocp_versions.registry.routes import find_routes
from ocp_versions.registry.settings import OPTIONS, WANTS, Settings, choice, read_settings
from ocp_versions.registry.sharing import Share

from .log import log
from .memo import Memo
from .values import plain


def look_up(lookup: Any, terms: object, keywords: Mapping[str, object], memo: Memo, host: object) -> List[Any]:
    """The lookup's results. Those that hold for the rest of the run go into `memo`."""
    for name in keywords:
        if name != "want" and name not in OPTIONS:
            raise OcpError(f"There is no option {quote(name)}. The options are want, {', '.join(OPTIONS)}.")
    want = choice("want", keywords.get("want"), WANTS)
    settings = settings_from(keywords, memo.variable, configured_options(lookup))
    share = run_share(settings, host)
    results: List[Any] = []
    for image in [parse_image(term) for term in _flat(terms)]:
        try:
            result = answer(find_routes(image, settings, memo.variable), want, settings, share, log)
        except RegistryError as error:
            if not (isinstance(error, Missing) and settings.ignore_missing and want != "tags"):
                raise OcpError(f"{image}: {error}") from None
            result = None
        results.extend(result if want == "tags" else [result])
    if settings.cache and None not in results:
        memo.keep(results)
    return results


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


def _flat(terms: object) -> List[object]:
    return [term for item in terms for term in _flat(item)] if isinstance(terms, list) else [terms]
