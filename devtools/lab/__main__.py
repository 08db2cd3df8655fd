"""Runs the real installer in each world.

A world of worlds.yml must end as its `then` says. A generated one must end as preflight says, as it stands and with
preflight's settings, and what happened is recorded in outcomes.json.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import List

from ocp_versions.installer.tree import read_tree

from ..playbooks import ROOT
from ..registry import Registry
from . import proof
from .generate import generate
from .machines import check_out
from .proof import Json
from .world import load

LOGS = ROOT / "build" / "lab"

_UNSHARE = ("unshare", "--mount", "--net", "--pid", "--uts", "--ipc", "--fork", "--kill-child", "--mount-proc")


class Lab:
    def __init__(self, upstream: str, keep: bool) -> None:
        self._upstream = upstream
        self._keep = keep
        self._outcomes = proof.load_outcomes()
        self._lock = threading.Lock()

    def check(self, name: str, world: Json) -> bool:
        faults = self._expect(name, world) if "then" in world else self._prove(name, world)
        print(f"{'WRONG' if faults else 'ok   '} {name}", *faults, sep="\n      ", flush=True)
        return not faults

    def _expect(self, name: str, world: Json) -> List[str]:
        """`then` is words of the failure, or hosts with their version and image tag."""
        seen, expected = self._run(name, world), world["then"]
        if isinstance(expected, str):
            is_right = any(expected in failure for failure in seen["failures"].values())
        else:
            facts = {host: {**world.get("vars", {}), **seen["facts"].get(host, {})} for host in expected}
            got = {host: [own.get("openshift_version"), own.get("openshift_image_tag")] for host, own in facts.items()}
            is_right = seen["reached"] and not seen["failures"] and got == expected
        return [] if is_right else [json.dumps(seen)]

    def _prove(self, name: str, world: Json) -> List[str]:
        old = self._outcomes.get(name, {})
        old = old if self._keep and old.get("world") == world else {}
        with tempfile.TemporaryDirectory() as folder:
            check_out(self._upstream, world["tree"], Path(folder))
            build = read_tree(folder)._asdict()
        said = proof.preflight(world, build)
        new = {"world": world, "build": build, "seen": old.get("seen") or self._run(name, world)}
        faults = proof.disagreements(world, said, new["seen"])
        pinned = proof.with_settings(world, said["settings"])
        if pinned != world:
            is_known = old.get("settings") == said["settings"]
            new["settings"] = said["settings"]
            new["seen_with_settings"] = old["seen_with_settings"] if is_known else self._run(name + "-pinned", pinned)
            faults += proof.disagreements(pinned, proof.preflight(pinned, build), new["seen_with_settings"])
        with self._lock:
            self._outcomes[name] = new
            proof.save_outcomes(self._outcomes)
        return faults

    def _run(self, name: str, world: Json) -> Json:
        with tempfile.TemporaryDirectory() as scratch, open(LOGS / f"{name}.log", "w") as log:
            order = json.dumps({"description": world, "upstream": self._upstream, "scratch": scratch}).encode()
            command = [*_UNSHARE, sys.executable, "-m", "devtools.lab.experiment"]
            done = subprocess.run(command, input=order, stdout=subprocess.PIPE, stderr=log, cwd=ROOT)
        if done.returncode:
            raise SystemExit(f"The world {name} could not be set up. See {log.name}.")
        seen = json.loads(done.stdout)
        seen["failures"] = {host: re.split(r"\n\n", words)[0][:300] for host, words in seen["failures"].items()}
        return dict(seen)


def main() -> bool:
    parser = argparse.ArgumentParser(prog="make lab", description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="globs of the worlds to run; all by default")
    parser.add_argument("--upstream", required=True, help="a clone of openshift-ansible")
    parser.add_argument("--worlds", type=Path, default=Path(__file__).with_name("worlds.yml"))
    parser.add_argument("--keep", action="store_true", help="run only what outcomes.json does not have yet")
    options = parser.parse_args()
    if not os.path.isdir(options.upstream):
        parser.error("name a clone of openshift-ansible: make lab UPSTREAM=path")
    if os.geteuid():
        parser.error("the lab mounts file systems in namespaces of its own, and so needs root")
    LOGS.mkdir(parents=True, exist_ok=True)
    worlds = {**load(options.worlds), **generate()}
    names = list(dict.fromkeys(name for glob in options.names for name in worlds if fnmatch(name, glob)))
    lab = Lab(os.path.abspath(options.upstream), options.keep)
    with Registry() as dead_end, ThreadPoolExecutor(os.cpu_count()) as pool:
        # Preflight asks about the installer's default images too, and must not reach their public registries.
        os.environ.update(dict.fromkeys(("http_proxy", "https_proxy"), "http://" + dead_end.host), no_proxy="127.0.0.1")
        results = list(pool.map(lab.check, names, map(worlds.get, names)))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main())
