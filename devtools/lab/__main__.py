"""Runs the real installer in each world.

A world of worlds.yml must end as its `then` says. A generated one must end as preflight says, as it stands and with
preflight's settings, and what happened is recorded in outcomes.json. A paired world must fare no worse adopted than
stock, and both runs are recorded in pairs.json.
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
from typing import Dict, List

import yaml

from ocp_versions.openshift3.installer.tree import read_tree

from ..playbooks import ROOT
from ..registry import Registry
from . import pairs, proof
from .checked_worlds import chosen_worlds, seeded_worlds
from .generate import generate
from .image_names import record_image_names
from .machines import check_out
from .paired_worlds import BRANCHES, PLAYBOOKS, generate_pairs
from .reach import playbooks_that_reach_the_role
from .records import Json, load_records, save_records
from .world import load

LOGS = ROOT / "build" / "lab"

FRESH_PAIRS = 12  # plain, and as many varied

_UNSHARE = ("unshare", "--mount", "--net", "--pid", "--uts", "--ipc", "--fork", "--kill-child", "--mount-proc")
_AT_ONCE = (os.cpu_count() or 1) + 1  # a run spends part of its time waiting


class Lab:
    def __init__(self, upstream: str, keep: bool, folder: Path) -> None:
        """The records go into `folder`. With `keep`, a run that is recorded there already is not made again."""
        self._upstream = upstream
        self._keep = keep
        self._folder = folder
        self._lock = threading.Lock()
        self._builds: Dict[str, Json] = {}

    def check(self, name: str, world: Json) -> bool:
        if "then" in world:
            faults = self._expect(name, world)
        elif "until" in world:
            faults = self._prove(name, world)
        else:
            faults = self._compare(name, world)
        print(f"{'WRONG' if faults else 'ok   '} {name}", *faults, sep="\n      ", flush=True)
        return not faults

    def list_playbooks(self) -> None:
        listed = {}
        for branch in BRANCHES.values():
            with tempfile.TemporaryDirectory() as folder:
                check_out(self._upstream, branch, Path(folder))
                listed[branch] = playbooks_that_reach_the_role(Path(folder))
        heading = "# The playbooks that reach the openshift_version role. `make lab ARGS=--list` writes this file.\n"
        PLAYBOOKS.write_text(heading + yaml.safe_dump(listed, explicit_start=True))

    def _compare(self, name: str, world: Json) -> List[str]:
        old = self._recorded(pairs.PAIRS, name, world)
        stock = old.get("stock") or self._run(name + "-stock", world)
        adopted = old.get("adopted") or self._run(name + "-adopted", {**world, "adopt": True})
        self._record(pairs.PAIRS, name, {"world": world, "stock": stock, "adopted": adopted})
        outcome = pairs.compare(world, stock, adopted)
        if outcome not in (pairs.WORSE, pairs.LAB_FAULT):
            return []
        return [outcome, f"stock:   {json.dumps(stock)}", f"adopted: {json.dumps(adopted)}"]

    def _expect(self, name: str, world: Json) -> List[str]:
        """`then` is words of the failure, or hosts with their version, image tag and perhaps package pin."""
        seen, expected = self._run(name, world), world["then"]
        if isinstance(expected, str):
            is_right = any(expected in failure for failure in seen["failures"].values())
        else:
            facts = {host: {**world.get("vars", {}), **seen["facts"].get(host, {})} for host in expected}
            got = {host: [own.get(name) for name in pairs.FACTS][: len(expected[host])] for host, own in facts.items()}
            is_right = seen["reached"] and not seen["failures"] and got == expected
        return [] if is_right else [json.dumps(seen)]

    def _prove(self, name: str, world: Json) -> List[str]:
        old = self._recorded(proof.OUTCOMES, name, world)
        build = self._build(world["tree"])
        said = proof.preflight(world, build)
        new = {"world": world, "seen": old.get("seen") or self._run(name, world)}
        faults = proof.disagreements(world, build, said, new["seen"])
        pinned = proof.with_settings(world, said["settings"])
        if pinned != world:
            is_known = old.get("settings") == said["settings"]
            new["settings"] = said["settings"]
            new["seen_with_settings"] = old["seen_with_settings"] if is_known else self._run(name + "-pinned", pinned)
            faults += proof.disagreements(pinned, build, proof.preflight(pinned, build), new["seen_with_settings"])
        self._record(proof.OUTCOMES, name, new)
        return faults

    def _build(self, tree: str) -> Json:
        if tree not in self._builds:
            with tempfile.TemporaryDirectory() as folder:
                check_out(self._upstream, tree, Path(folder))
                self._builds[tree] = read_tree(folder)._asdict()
            self._record(proof.BUILDS, tree, self._builds[tree])
        return self._builds[tree]

    def _recorded(self, file: Path, name: str, world: Json) -> Json:
        with self._lock:
            record = load_records(self._folder / file.name).get(name, {})
        return record if self._keep and record.get("world") == world else {}

    def _record(self, file: Path, name: str, record: Json) -> None:
        with self._lock:
            save_records(self._folder / file.name, {**load_records(self._folder / file.name), name: record})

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
    parser.add_argument("--keep", action="store_true", help="run only what is not recorded yet")
    parser.add_argument("--seed", type=int, help="generate other worlds, and record them under build/lab only")
    parser.add_argument("--list", action="store_true", help="only rewrite playbooks.yml")
    parser.add_argument("--images", action="store_true", help="only rewrite image_names.json")
    options = parser.parse_args()
    if not os.path.isdir(options.upstream):
        parser.error("name a clone of openshift-ansible: make lab UPSTREAM=path")
    if os.geteuid():
        parser.error("the lab mounts file systems in namespaces of its own, and so needs root")
    LOGS.mkdir(parents=True, exist_ok=True)
    is_fresh = options.seed is not None
    lab = Lab(os.path.abspath(options.upstream), options.keep, LOGS if is_fresh else Path(__file__).parent)
    if options.list:
        lab.list_playbooks()
        return True
    if options.images:
        record_image_names(os.path.abspath(options.upstream))
        return True
    if is_fresh:
        fresh_pairs = generate_pairs(options.seed, FRESH_PAIRS, FRESH_PAIRS)
        worlds = {**generate(options.seed), **seeded_worlds(options.seed), **fresh_pairs}
    else:
        worlds = {**load(options.worlds), **generate(), **chosen_worlds(), **generate_pairs()}
    names = list(dict.fromkeys(name for glob in options.names for name in worlds if fnmatch(name, glob)))
    with Registry() as dead_end, ThreadPoolExecutor(_AT_ONCE) as pool:
        # Preflight asks about the installer's default images too, and must not reach their public registries.
        os.environ.update(dict.fromkeys(("http_proxy", "https_proxy"), "http://" + dead_end.host), no_proxy="127.0.0.1")
        results = list(pool.map(lab.check, names, map(worlds.get, names)))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main())
