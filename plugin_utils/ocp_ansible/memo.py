"""A lookup call's results, kept for the run with the variables that they were worked out from.

Ansible forks a worker for each host, and each one imports afresh. Where a host makes the same call with the same
variables, this spares it even the modules that read options and image names.
"""

import contextlib
import json
import os
from typing import Any, Callable, Dict, List, Optional

from ansible import constants

from ocp_versions.records import fingerprint, write_record


class Memo:
    def __init__(self, call: object, variable: Callable[[str], object]) -> None:
        self._folder = constants.DEFAULT_LOCAL_TMP
        self._path = os.path.join(self._folder, "ocp_registry-call-" + self._hash(call))
        self._variable = variable
        self._values: Dict[str, object] = {}

    def variable(self, name: str) -> object:
        """The host's variable, noted as one that the results depend on."""
        if name not in self._values:
            self._values[name] = self._variable(name)
        return self._values[name]

    def recall(self) -> Optional[List[Any]]:
        try:
            with open(self._path, encoding="utf-8") as file:
                variables, results = json.load(file)
        except FileNotFoundError:
            return None
        # In the order that they were needed, so that none is templated unless this host needs it too.
        same = all(self._hash(self.variable(name)) == value for name, value in variables)
        return results if same else None

    def keep(self, results: List[Any]) -> None:
        variables = [(name, self._hash(value)) for name, value in self._values.items()]
        with contextlib.suppress(OSError):  # the next host then works them out again
            write_record(self._path, [variables, results])

    def _hash(self, value: object) -> str:
        return fingerprint(self._folder, repr(value))
