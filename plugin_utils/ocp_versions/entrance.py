"""The one way into the core: plain data in, plain data out.

A request is `{"filter" or "lookup": NAME, "arguments": [...], "keywords": {...}}`. A lookup's also has the fields
that `Caller` reads. A reply has `result` or `refusal`. It may have `warnings`, and `reusable` if the adapter
may keep a lookup's reply for the rest of the run.
"""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Callable, Dict, Optional

from .errors import OcpError

if TYPE_CHECKING:
    from .caller import ReadVariables

Say = Callable[[str], None]

# Each module has `look_up(terms, keywords, caller)`. A worker imports only the one that it needs.
_LOOKUPS = {
    "ocp_registry": "lookups.ocp_registry",
    "ocp_updates": "lookups.ocp_updates",
    "ocp_upgrade_plan": "lookups.ocp_upgrade_plan",
    "ocp_catalog": "lookups.ocp_catalog",
    "adopt.yml": "openshift3.adoption.steps",
    "preflight.yml": "openshift3.preflight.steps",
    "preflight4.yml": "openshift4.preflight.steps",
}


def enter(
    request: Dict[str, Any], read: "Optional[ReadVariables]", log: Say, notify: Optional[Say] = None
) -> Dict[str, Any]:
    """`log` shows a line under -vvv, and `notify` at any verbosity."""
    if "lookup" in request:
        return _look_up(request, read, log, notify)
    name, keywords, filters = request["filter"], request["keywords"], _filters()
    try:
        reply = {"result": getattr(filters, name)(*request["arguments"], **keywords)}
    except OcpError as error:
        reply = {"refusal": str(error)}
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise  # from inside the filter, so not a wrong call
        return {"refusal": f"{error}. See `ansible-doc -t filter {name}` for its arguments."}
    warnings = name in filters.WARNINGS and filters.WARNINGS[name](*request["arguments"], **keywords)
    return {**reply, "warnings": warnings} if warnings else reply


@lru_cache(maxsize=None)
def _filters() -> Any:
    return import_module(".filters", __package__)


def _look_up(
    request: Dict[str, Any], read: "Optional[ReadVariables]", log: Say, notify: Optional[Say]
) -> Dict[str, Any]:
    from .caller import Caller

    caller = Caller(request, read, log, notify)
    module = import_module("." + _LOOKUPS[request["lookup"]], __package__)
    try:
        result = module.look_up(request["arguments"], request["keywords"], caller)
    except OcpError as error:
        return {"refusal": str(error)}
    finally:
        caller.close()
    return {"result": result, "reusable": caller.allows_reuse, "warnings": caller.warnings}
