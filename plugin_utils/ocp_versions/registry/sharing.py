"""One answer a run: the first worker to need something asks, and the rest read its file."""

import fcntl
import json
import os
import time
from typing import IO, Any, Callable, Dict, Optional

from ..records import fingerprint, write_record
from .deadline import Deadline
from .errors import Log, Missing, RegistryError, TimedOut

FAILURE_SECONDS = 4.0

_POLL_SECONDS = 0.01
_FAILURES = {kind.__name__: kind for kind in (Missing, TimedOut, RegistryError)}  # their base class last


class Share:
    """`folder` is private to the run, and None turns sharing off. `asker` is the inventory host."""

    def __init__(self, folder: Optional[str], asker: str, log: Log) -> None:
        self._folder = folder
        self._asker = asker
        self._log = log

    def once(self, key: object, ask: Callable[[], Any], deadline: Deadline) -> Any:
        """The run's answer for `key`. Both the key and the answer must be JSON."""
        if self._folder is None:
            return ask()
        path = os.path.join(self._folder, "ocp_registry-" + fingerprint(self._folder, json.dumps(key)))
        record = self._read(path, deadline)
        if record is None:
            with open(path + ".lock", "wb") as lock:
                record = self._wait_for_turn(lock, path, deadline)
                if record is None:
                    return _ask_and_record(ask, path, deadline)
        self._log("using the answer that this run already has")
        if "failure" not in record:
            return record["answer"]
        if record["failure"] == TimedOut.__name__:
            self._renew(path)
        error = _FAILURES[record["failure"]](record["message"])
        error.recorded = True
        raise error

    def _wait_for_turn(self, lock: IO[bytes], path: str, deadline: Deadline) -> Optional[Dict[str, Any]]:
        """Another worker's record, or None with the lock held. The kernel frees a killed worker's lock."""
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                record = self._read(path, deadline)
                if record is not None:
                    return record
                if not deadline.left:
                    raise TimedOut(
                        f"timed out after {deadline.seconds:g} s, waiting for the worker that is asking the registry. "
                        "Check that the registry is up, or raise `timeout`."
                    ) from None
                time.sleep(_POLL_SECONDS)
            else:
                return self._read(path, deadline)

    def _read(self, path: str, deadline: Deadline) -> Optional[Dict[str, Any]]:
        try:
            with open(path, encoding="utf-8") as file:
                age = time.time() - os.fstat(file.fileno()).st_mtime
                record: Dict[str, Any] = json.load(file)
        except FileNotFoundError:
            return None
        more_patient = record.get("failure") == TimedOut.__name__ and deadline.seconds > record["timeout"]
        return None if more_patient or ("failure" in record and age > FAILURE_SECONDS) else record

    def _renew(self, path: str) -> None:
        """Each host renews a time-out once. So a fleet of any size waits once, and `until` still gets to ask again."""
        try:
            with open(f"{path}.heard-{fingerprint(path, json.dumps(self._asker))}", "xb"):
                os.utime(path)
        except FileExistsError:
            pass


def _ask_and_record(ask: Callable[[], Any], path: str, deadline: Deadline) -> Any:
    try:
        answer = ask()
    except RegistryError as error:
        # Recording a failure again under an outer key would make it last twice as long.
        if not error.recorded:
            kind = next(name for name, failure in _FAILURES.items() if isinstance(error, failure))
            write_record(path, {"failure": kind, "message": str(error), "timeout": deadline.seconds})
            error.recorded = True
        raise
    write_record(path, {"answer": answer})
    return answer
