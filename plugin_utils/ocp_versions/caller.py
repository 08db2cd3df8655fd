"""What a lookup knows of the Ansible run that called it."""

import re
import threading
from typing import Any, Callable, Dict, List, Mapping, Optional, Sequence, TypeVar

from .arguments import is_unset
from .errors import OcpError, inert, quote

# The adapter's answer for each name is {"value": ...} or {"error": ...}. With no host, they are the task's variables.
ReadVariables = Callable[[Optional[str], List[str]], List[Dict[str, Any]]]

# A host's variable by name: templated, plain, and None when it is not defined.
Variables = Callable[[str], object]

T = TypeVar("T")

_MAY_BE_SECRET = ("password", "repos")


class Caller:
    def __init__(
        self,
        request: Mapping[str, Any],
        read: Optional[ReadVariables],
        log: Callable[[str], None],
        notify: Optional[Callable[[str], None]] = None,
    ) -> None:
        self.folder: str = request.get("folder", "")  # private to the run, and removed at its end
        self.host: Optional[str] = request.get("host")
        self.allows_reuse = False  # a lookup sets it if the run may keep its reply for the same call
        self.warnings: List[str] = []
        self._configured: Mapping[str, Mapping[str, object]] = request.get("configured", {})
        self._read = read or (lambda _, names: [{"value": None} for _ in names])
        self._answers: Dict[Optional[str], Dict[str, Dict[str, Any]]] = {}
        self._log = log
        self._notify = notify or log
        self._logging = threading.Lock()
        self._closed = False
        self._locks: Dict[object, threading.Lock] = {}
        self._results: Dict[object, Any] = {}

    def once(self, key: object, work: Callable[[], T]) -> T:
        """The result of `work`, which is done once in this call for each key. Any thread may ask."""
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._results:
                self._results[key] = work()
        result: T = self._results[key]
        return result

    def log(self, line: str) -> None:
        """Any thread may call this. The lines go out one at a time, and none after `close`."""
        with self._logging:
            if not self._closed:
                self._log(line)

    def notify(self, line: str) -> None:
        """Show a line at the default verbosity. It is for saying why a task takes long."""
        with self._logging:
            if not self._closed:
                self._notify(line)

    def close(self) -> None:
        """A call's threads can outlive it. A worker that left while one was writing could keep Ansible's log locked."""
        with self._logging:
            self._closed = True

    def for_host(self, host: str, answers: Mapping[str, Dict[str, Any]]) -> "Caller":
        """A Caller with one host's variables. It needs no adapter, and so any thread may use it."""
        request = {"folder": self.folder, "host": host, "configured": self._configured}
        caller = Caller(request, lambda _, names: [answers[name] for name in names], self.log, self.notify)
        caller._locks, caller._results = self._locks, self._results
        return caller

    def variable(self, name: str, host: Optional[str] = None, is_kept: bool = True) -> object:
        """A value that is not kept is read anew each time, and takes no memory in between."""
        (answer,) = self.answers([name], host) if is_kept else self._read(host, [name])
        if "error" in answer:
            raise OcpError(f"The variable {name} cannot be evaluated: {_cause(name, answer['error'])}")
        return answer["value"]

    def variables_of(self, host: str) -> Variables:
        return lambda name: self.variable(name, host)

    def answers(self, names: Sequence[str], host: Optional[str] = None) -> List[Dict[str, Any]]:
        """The adapter's own answers, asked for in one go."""
        known = self._answers.setdefault(host, {})
        new = [name for name in names if name not in known]
        if new:
            known.update(zip(new, self._read(host, new)))
        return [known[name] for name in names]

    def options(
        self, lookup: str, names: Sequence[str], keywords: Mapping[str, object], variable: Optional[Variables] = None
    ) -> Dict[str, object]:
        """Read a lookup's options in Ansible's own order: keyword, variable, environment, ansible.cfg."""
        options = {}
        for name in names:
            value = keywords.get(name)
            if is_unset(value):
                value = (variable or self.variable)(f"{lookup}_{name}")
            options[name] = self._configured.get(lookup, {}).get(name) if is_unset(value) else value
        return options


def check_keywords(keywords: Mapping[str, object], known: Sequence[str]) -> None:
    """Ansible would ignore a misspelt one."""
    for name in keywords:
        if name not in known:
            raise OcpError(f"There is no option {quote(name)}. The options are {', '.join(known)}.")


def _cause(name: str, message: str) -> str:
    """Ansible's message may quote the value, so for a secret only its kind is told."""
    if re.search("decrypt|vault (secret|password)", message, re.IGNORECASE):
        return (
            "it is vaulted, and this run has no vault secret that decrypts it. "
            "Pass --ask-vault-pass or --vault-password-file."
        )
    if not any(word in name for word in _MAY_BE_SECRET):
        return inert(message)
    if "is undefined" in message or "has no attribute" in message:
        return "it refers to an undefined variable. Define that, or mark the value !unsafe if its braces are literal."
    return "mark it !unsafe if its braces are literal."
