"""One answer a run, failures included."""

from typing import Any, Callable, Dict, Optional

from ..run_cache import RunCache
from .deadline import Deadline
from .errors import Log, Missing, RegistryError, TimedOut

FAILURE_SECONDS = 4.0

_FAILURES = {kind.__name__: kind for kind in (Missing, TimedOut, RegistryError)}  # their base class last


class Share:
    """`folder` is private to the run, and None turns sharing off. `asker` is the inventory host."""

    def __init__(self, folder: Optional[str], asker: str, log: Log) -> None:
        self._cache = RunCache(folder) if folder else None
        self._asker = asker

    def once(self, key: object, ask: Callable[[], Any], deadline: Deadline) -> Any:
        if self._cache is None:
            return ask()

        def work() -> Dict[str, Any]:
            try:
                return {"answer": ask()}
            except RegistryError as error:
                if error.recorded:
                    raise
                kind = next(name for name, failure in _FAILURES.items() if isinstance(error, failure))
                return {"failure": kind, "message": str(error), "timeout": deadline.seconds}

        def is_stale(record: Dict[str, Any], age: float) -> bool:
            more_patient = record.get("failure") == TimedOut.__name__ and deadline.seconds > record["timeout"]
            return more_patient or ("failure" in record and age > FAILURE_SECONDS)

        record = self._cache.once(key, work, deadline.left, is_stale)
        if record is None:
            raise TimedOut(
                f"timed out after {deadline.seconds:g} s, waiting for the worker that is asking the registry. "
                "Check that the registry is up, or raise `timeout`."
            )
        if "failure" not in record:
            return record["answer"]
        if record["failure"] == TimedOut.__name__:
            self._cache.renew(key, self._asker)
        error = _FAILURES[record["failure"]](record["message"])
        error.recorded = True
        raise error
