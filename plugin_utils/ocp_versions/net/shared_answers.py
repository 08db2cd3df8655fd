"""A server's answers in the run's cache: an answer holds for the whole run, and a failure for a few seconds."""

import math
from typing import Any, Callable, Dict, Optional

from ..errors import OcpError
from ..run_cache import RunCache
from .deadline import Deadline
from .errors import Missing, RemoteError, TimedOut, Unverified

FAILURE_SECONDS = 4.0  # long enough to spare the other hosts the same failure, and short enough for `until`
FLEET_SECONDS = 300.0

# The base class comes last, so that a failure is recorded as the most exact kind.
_FAILURES = {kind.__name__: kind for kind in (Missing, TimedOut, Unverified, RemoteError)}


class SharedAnswers:
    """`folder` is the run's own, and None turns sharing off. `asker` is the inventory host."""

    def __init__(self, folder: Optional[str], asker: Optional[str]) -> None:
        self._cache = RunCache(folder) if folder else None
        self._asker = asker

    def once(self, key: object, ask: Callable[[], Any], deadline: Deadline, is_a_download: bool = False) -> Any:
        """The run's answer for `key`. Both the key and the answer must be JSON.

        A download has no time limit while it makes progress, so neither has the wait for another worker's.
        """
        if self._cache is None:
            return ask()

        def is_stale(record: Dict[str, Any], age: float) -> bool:
            would_wait_longer = record.get("failure") == TimedOut.__name__ and deadline.seconds > record["timeout"]
            return would_wait_longer or ("failure" in record and age > FAILURE_SECONDS)

        patience = math.inf if is_a_download else deadline.left
        try:
            record = self._cache.once(key, lambda: _record(ask, deadline), patience, is_stale)
            if record and record.get("failure") == TimedOut.__name__:
                # Each host extends a cached time-out once, so the fleet waits only once. A host that asks again, as
                # under `until`, extends nothing, and so the server is soon asked anew.
                self._cache.renew(key, self._asker)
        except OSError as error:  # it is the disk's, since the network's errors have become RemoteError by now
            raise OcpError(
                f"Cannot share the answer between workers ({error}). Free some space, or pass cache=false."
            ) from None
        if record is None:
            raise TimedOut(
                f"timed out after {deadline.seconds:g} s, waiting for the worker that is asking the same. "
                "Check that the server is up, or raise `timeout`."
            )
        if "failure" not in record:
            return record["answer"]
        failure = _FAILURES[record["failure"]](record["message"])
        failure.is_shared = True
        raise failure

    def once_for_a_fleet(self, key: object, ask: Callable[[], Dict[str, Any]], timeout: float) -> Dict[str, Any]:
        """The run's answer to a question that takes many requests. It may change unless its `is_final` is true.

        Hosts come to a task over a long time, so each may hear such an answer once. One that asks again gets a new one.
        """
        cache = self._cache
        if cache is None:
            return ask()

        def is_stale(record: Dict[str, Any], age: float) -> bool:
            has_heard = age > FAILURE_SECONDS and cache.is_marked(key, self._asker)
            return not record.get("is_final") and (has_heard or age > FLEET_SECONDS)

        try:
            # Twice the time-out, because the worker that is asking may need all of one to find that nobody answers.
            record = cache.once(key, ask, 2 * timeout, is_stale)
            if record and not record.get("is_final"):
                cache.mark(key, self._asker)
        except OSError:  # the folder is full or gone, and the answer does not depend on it
            record = None
        return record or ask()


def _record(ask: Callable[[], Any], deadline: Deadline) -> Dict[str, Any]:
    try:
        return {"answer": ask()}
    except RemoteError as error:
        if error.is_shared:
            raise  # it came out of the cache, and storing it again would make it last twice as long
        kind = next(name for name, failure in _FAILURES.items() if isinstance(error, failure))
        return {"failure": kind, "message": str(error), "timeout": deadline.seconds}
