"""Whole replies of the core, kept for the run, so that the next worker need not load the core or start a child.

A reply is kept with a hash of each variable that was read for it, and serves only a host whose variables are the same.
It pays under Python 3 too, since Ansible forks a worker for each host and task, and each would import the core anew.
"""

from __future__ import absolute_import

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional

    Reply = Dict[str, Any]

# How long to wait for a worker that is making the same call. After that the core does the waiting, by `timeout`.
_PATIENCE = 1.0


class KeptReplies(object):
    """The kept replies to one request. `read` gives this worker's variables."""

    def __init__(self, cache, request, read, log):
        # type: (Any, Dict[str, Any], Any, Callable[[str], None]) -> None
        self._cache = cache
        self._request = request
        self._read = read
        self._log = log
        self._own_reply = None  # type: Optional[Reply]

    def reply(self, ask_the_core):
        # type: (Callable[[Any], Reply]) -> Reply
        """`ask_the_core` is given the function to read variables with."""
        key = self._request  # type: object
        while True:
            try:
                record = self._cache.once(key, lambda: self._new_record(ask_the_core), _PATIENCE)
            except EnvironmentError:  # the folder is full or gone, and this call does not depend on it
                record = None
            if self._own_reply is not None:
                return self._own_reply
            if not record:
                return ask_the_core(self._read)
            difference = self._first_difference(record["inputs"])
            if difference is None:
                if "lookup" in self._request:
                    self._log("using the answer that this run already has")
                return dict(record["reply"])
            # Hosts that differ in this same way share a record of their own.
            key = (key, difference)

    def _new_record(self, ask_the_core):
        # type: (Callable[[Any], Reply]) -> Dict[str, Any]
        """It is empty if the reply may not be used again, as one that rests on other hosts' variables may not."""
        inputs = []  # type: List[Any]

        def read_and_note(host, names):
            # type: (Optional[str], List[str]) -> Any
            values = self._read(host, names)
            inputs.append(None if host else (names, values))  # a whole fleet's values are too many to hold
            return values

        reply = self._own_reply = ask_the_core(read_and_note)
        # A filter always gives the same reply, unless the child that should have given it was lost.
        is_reusable = reply.get("reusable") if "lookup" in self._request else not reply.get("lost")
        if not is_reusable or None in inputs:
            return {}
        return {"reply": reply, "inputs": [(names, self._cache.hash(values)) for names, values in inputs]}

    def _first_difference(self, inputs):
        # type: (List[Any]) -> object
        """They are compared in the order that they were needed, so none is templated that this host would not need."""
        for names, kept_hash in inputs:
            own_hash = self._cache.hash(self._read(None, names))
            if own_hash != kept_hash:
                return names, own_hash
        return None
