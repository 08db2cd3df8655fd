"""Timing whole runs."""

import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import tempfile
import time
import timeit
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, Callable, Iterator, List, Mapping, Optional, Sequence, Tuple

from devtools.playbooks import ansible_playbook, messages
from devtools.registry import Registry
from ocp_versions.entrance import enter

Figures = Iterator[Tuple[str, str]]

DELAY = 0.05  # added to each request and each connection
ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cpu_seconds(work: Callable[[], object]) -> float:
    """Of this process, and of all that it starts."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def rounds(
    *works: Callable[[], object], count: int = ROUNDS, cost: Callable[[Callable[[], object]], float] = seconds
) -> List[List[float]]:
    """Each work's times. They take turns, so that a busy spell slows them alike."""
    return [list(times) for times in zip(*([cost(work) for work in works] for _ in range(count)))]


def best(calls: Sequence[Callable[[], object]], counts: Sequence[int]) -> List[float]:
    """Seconds for one call: the best of 9 turns, with the garbage collector on.

    The counts make the turns about equally long, or a short one would dodge the noise that a long one cannot.
    """
    turns = [
        [timeit.timeit(call, "import gc; gc.enable()", number=count) / count for call, count in zip(calls, counts)]
        for _ in range(9)
    ]
    return [min(times) for times in zip(*turns)]


def ratio(times: List[float], base: List[float]) -> str:
    """The median of the pairs."""
    pairs = [one / other for one, other in zip(times, base)]
    medians = f"{statistics.median(times):.2f} s against {statistics.median(base):.2f} s"
    return f"{statistics.median(pairs):.2f}x ({min(pairs):.2f}-{max(pairs):.2f}; {medians})"


def play(path: Path, *tasks: Mapping[str, object]) -> Path:
    path.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "tasks": tasks}]))
    return path


def run(
    playbook: Path, inventory: Path, program: str = "ansible-playbook", env: Optional[Mapping[str, str]] = None
) -> None:
    result = ansible_playbook(playbook, "--inventory", inventory, "--forks=20", env=env or {}, program=program)
    if result.returncode or not messages(result.stdout):
        raise SystemExit(result.stdout[-2000:])


def run_for_its_peak(playbook: Path, inventory: Path) -> float:
    """The MiB that the largest of the run's processes held. A new process starts it, so that no other run counts."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_peak_of_a_run, playbook, inventory).result()


def _peak_of_a_run(playbook: Path, inventory: Path) -> float:
    run(playbook, inventory)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def look_up(name: str, terms: object, **keywords: object) -> Any:
    """In this process, as the first worker of a run would."""
    with tempfile.TemporaryDirectory() as folder:
        reply = enter(
            {"lookup": name, "arguments": terms, "keywords": keywords, "folder": folder}, None, lambda _: None
        )
    if "refusal" in reply:
        raise SystemExit(reply["refusal"])
    return reply["result"]


def requests_of(registry: Registry, work: Callable[[], object]) -> int:
    registry.requests.clear()
    work()
    return len(registry.requests)


def peak_mib(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def cranes(references: List[str]) -> None:
    """`xargs -P16 crane digest`."""
    command = ["xargs", "-n1", "-P16", "crane", "digest"]
    subprocess.run(command, input="\n".join(references).encode(), stdout=subprocess.DEVNULL, check=True)
