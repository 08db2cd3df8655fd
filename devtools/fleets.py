"""preflight4.yml's steps in this process, called as the playbook calls them."""

import tempfile
from typing import Any, Dict, List, Mapping, Optional

from ocp_versions.entrance import enter

Variables = Mapping[str, Any]


def plan_fleet(variables_by_host: Mapping[str, Variables], failed: Optional[List[str]] = None) -> Dict[str, Any]:
    """The fleet's result, with each host's `plan`, `oc_command` and `failure` under `hosts`.

    A task has failed on the hosts in `failed`. What a host's command printed is its variable ocp_gathered.
    """
    hostvars = {host: dict(variables) for host, variables in variables_by_host.items()}
    running = [host for host in hostvars if host not in (failed or [])]
    with tempfile.TemporaryDirectory() as folder:

        def step(name: str, host: str) -> Any:
            def read(other: Optional[str], names: List[str]) -> List[Dict[str, Any]]:
                return [{"value": _value(hostvars[other or host], name)} for name in names]

            call = {"lookup": "preflight4.yml", "arguments": [name, list(hostvars)], "keywords": {"running": running}}
            return enter({**call, "host": host, "folder": folder}, read, lambda _: None)["result"][0]

        for host in running:
            hostvars[host]["ocp_preflight_host"] = step("host", host)
        result = step("fleet", running[0])
        hosts = {host: {name: step(name, host) for name in ("plan", "oc_command", "failure")} for host in running}
    return {**result, "hosts": hosts}


def _value(value: Any, name: str) -> Any:
    for key in name.split("."):
        value = (value or {}).get(key)
    return value
