"""One answer a run: the first worker to need something asks, and the rest read its file."""

import fcntl
import hashlib
import json
import os
import time
from typing import IO, Any, Callable, Dict, Optional

from .deadline import Deadline
from .errors import Log, Missing, RegistryError, TimedOut

FAILURE_SECONDS = 4.0

_POLL_SECONDS = 0.01
_FAILURES = {kind.__name__: kind for kind in (RegistryError, Missing, TimedOut)}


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
        # The key holds the login, so only its hash reaches the disk, salted with the folder's random name.
        path = os.path.join(self._folder, "ocp_registry-" + _hash([self._folder, key]))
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
            with open(f"{path}.heard-{_hash(self._asker)}", "xb"):
                os.utime(path)
        except FileExistsError:
            pass


def _ask_and_record(ask: Callable[[], Any], path: str, deadline: Deadline) -> Any:
    try:
        answer = ask()
    except RegistryError as error:
        # Recording a failure again under an outer key would make it last twice as long.
        if not error.recorded:
            kind = next(name for name in ("Missing", "TimedOut", "RegistryError") if isinstance(error, _FAILURES[name]))
            _write(path, {"failure": kind, "message": str(error), "timeout": deadline.seconds})
            error.recorded = True
        raise
    _write(path, {"answer": answer})
    return answer


def _write(path: str, record: Dict[str, Any]) -> None:
    with open(path + ".part", "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(record, file)
    os.replace(path + ".part", path)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
