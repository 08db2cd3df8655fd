"""A filter's or a lookup's call to the core, and its reply as a result or as Ansible's error."""

from __future__ import absolute_import

import multiprocessing
import sys
from importlib import import_module

from ansible import constants
from ansible.errors import AnsibleFilterError, AnsibleLookupError
from ansible.utils.display import Display

from .values import plain

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Sequence, Type

# The plugins import this package and the core under a name that is this copy's own.
_CORE = __name__.replace("ocp_ansible.calls", "ocp_versions")

IN_PROCESS = sys.version_info[0] > 2
if IN_PROCESS:
    enter = import_module(_CORE + ".entrance").enter
else:
    from .child import enter
RunCache = import_module(_CORE + ".run_cache").RunCache

# How long to wait for a worker that is making the same call. After that the core does the waiting, by `timeout`.
_PATIENCE = 1.0


def in_worker():
    # type: () -> bool
    return multiprocessing.current_process().name != "MainProcess"


def as_filter(name):
    # type: (str) -> Callable[..., object]
    # A filter takes microseconds in this process, but starting a child takes as long as several tasks.
    answer = enter if IN_PROCESS else _remembered  # type: Callable[..., Dict[str, Any]]

    def call(*arguments, **keywords):
        # type: (*object, **object) -> object
        request = {"filter": name, "arguments": list(map(plain, arguments)), "keywords": keywords and plain(keywords)}
        reply = answer(request, None, _log)
        return reply["result"] if len(reply) == 1 and "result" in reply else _result(name, reply, AnsibleFilterError)

    return call


def look_up(lookup, name, terms, variables, keywords, options=()):
    # type: (Any, str, object, Any, Dict[str, object], Sequence[str]) -> Any
    """`options` names the lookups whose environment variables and ansible.cfg sections apply."""
    from .options import configured
    from .variables import Variables

    request = {
        "lookup": name,
        "arguments": plain(terms),
        "keywords": plain(keywords),
        "configured": {section: configured(section) for section in options},
    }
    variables = variables or {}
    read = Variables(lookup, variables).read
    reply = _remembered(request, read, lambda text: _log(name + ": " + text), variables.get("inventory_hostname"))
    return _result(name, reply, AnsibleLookupError)


def _remembered(request, read, log, host=None):
    # type: (Dict[str, Any], Any, Callable[[str], None], object) -> Dict[str, Any]
    """The core's reply, which the run keeps with the variables that it was worked out from."""
    cache = RunCache(constants.DEFAULT_LOCAL_TMP)
    inputs = []  # type: List[Any]
    replies = []  # type: List[Dict[str, Any]]

    def noting(whose, names):
        # type: (Optional[str], List[str]) -> Any
        values = read(whose, names)
        inputs.append((whose, names, values))
        return values

    def ask():
        # type: () -> Dict[str, Any]
        replies.append(enter(dict(request, folder=plain(cache.folder), host=plain(host)), noting, log))
        if replies[0].get("lost") or replies[0].get("fleeting"):
            return {}
        return {"reply": replies[0], "inputs": [(whose, names, cache.hash(values)) for whose, names, values in inputs]}

    key = request  # type: object
    while True:
        try:
            record = cache.once(key, ask, _PATIENCE)
        except EnvironmentError:  # the folder is full or gone, and this call does not depend on it
            record = None
        if not replies and not record:
            ask()
        if replies or not record:
            return replies[0]
        # In the order that they were needed, so that none is templated unless this host needs it too.
        hashes = ((whose, names, cache.hash(read(whose, names)), kept) for whose, names, kept in record["inputs"])
        difference = next(((whose, names, own) for whose, names, own, kept in hashes if own != kept), None)
        if difference is None:
            if "lookup" in request:
                log("using the answer that this run already has")
            return dict(record["reply"])
        key = (key, difference)


def _result(name, reply, error):
    # type: (str, Dict[str, Any], Type[Exception]) -> Any
    for warning in reply.get("warnings", ()):
        _display().warning(name + ": " + warning)
    if "refusal" in reply:
        message = name + ": " + reply["refusal"]
        raise error(message if IN_PROCESS else message.encode("utf-8"))
    return reply["result"]


def _log(message):
    # type: (str) -> None
    _display().vvv(message)


def _display():
    # type: () -> Any
    # Up to Ansible 2.7 only the main script's Display knows the verbosity.
    return getattr(sys.modules["__main__"], "display", None) or Display()
