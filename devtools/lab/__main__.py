"""Runs worlds, and says of each whether the installer did what the world's `then` expects."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Dict

from ..playbooks import ROOT
from .world import load

LOGS = ROOT / "build" / "lab"

_UNSHARE = ("unshare", "--mount", "--net", "--pid", "--uts", "--ipc", "--fork", "--kill-child", "--mount-proc")


def run(name: str, description: Dict[str, Any], upstream: str, preflight: bool = False) -> Dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch, open(LOGS / f"{name}.log", "w") as log:
        order = {"description": description, "upstream": upstream, "scratch": scratch, "preflight": preflight}
        command = [*_UNSHARE, sys.executable, "-m", "devtools.lab.experiment"]
        done = subprocess.run(command, input=json.dumps(order).encode(), stdout=subprocess.PIPE, stderr=log, cwd=ROOT)
    if done.returncode:
        raise SystemExit(f"The world {name} could not be set up. See {log.name}.")
    (LOGS / f"{name}.json").write_bytes(done.stdout)
    return dict(json.loads(done.stdout))


def is_as_expected(seen: Dict[str, Any], world: Dict[str, Any]) -> bool:
    """`then` is words of the failure, or hosts with their version and image tag."""
    expected, pinned = world["then"], world.get("vars", {}).get("openshift_image_tag")
    if isinstance(expected, str):
        return any(expected in failure for failure in seen["failures"].values())
    facts = {
        name: [own.get("openshift_version"), own.get("openshift_image_tag", pinned)]
        for name, own in seen["facts"].items()
    }
    return seen["reached"] and not seen["failures"] and all(facts.get(name) == pair for name, pair in expected.items())


def main() -> bool:
    parser = argparse.ArgumentParser(prog="make lab", description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="globs of the worlds to run; all by default")
    parser.add_argument("--upstream", required=True, help="a clone of openshift-ansible")
    parser.add_argument("--worlds", type=Path, default=Path(__file__).with_name("worlds.yml"))
    options = parser.parse_args()
    if not options.upstream or not os.path.isdir(options.upstream):
        parser.error("name a clone of openshift-ansible: make lab UPSTREAM=path")
    if os.geteuid():
        parser.error("the lab mounts file systems in namespaces of its own, and so needs root")
    LOGS.mkdir(parents=True, exist_ok=True)
    worlds = {
        name: world
        for name, world in load(options.worlds).items()
        if any(fnmatch(name, glob) for glob in options.names)
    }

    def check(name: str) -> bool:
        seen = run(name, worlds[name], os.path.abspath(options.upstream))["installer"]
        right = is_as_expected(seen, worlds[name])
        print(f"{'ok   ' if right else 'WRONG'} {name}: {json.dumps(seen['failures'] or seen['facts'])}", flush=True)
        return right

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, worlds))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main())
