"""Plans from a must-gather, with and without copied CSVs. Each is a new Python process, measured by its CPU time."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import List, NamedTuple

from devtools import clusters, must_gathers, openshift_4
from devtools.playbooks import ROOT
from ocp_versions.kubernetes import kinds

from .timing import Figures

_PLAN = """
import json, sys
from devtools.fleets import plan_fleet
print(plan_fleet({"east": json.loads(sys.argv[1])}))
with open("/proc/self/status") as status:
    print(next(line.split()[1] for line in status if line.startswith("VmHWM")))
"""
_ROUNDS = 3
_OPERATORS = 10


class _Cost(NamedTuple):
    seconds: float
    mib: float


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "graph").write_text(json.dumps(openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50")))
        plain, copied = folder / "plain", folder / "copied"
        must_gathers.write(plain, _cluster())
        shutil.copytree(plain, copied)
        for megabytes in (100, 1000):
            _copy_csvs(copied / must_gathers.IMAGE, megabytes)
            yield from _compare(f"a must-gather with {megabytes:,} MB of copied CSVs against none", copied, plain)
            tarballs = map(_packed, (copied, plain))
            yield from _compare("  as a .tar.gz", *tarballs)
        (folder / "large.yaml").write_text("items:\n" + "- kind: Pod\n" * 4000000)
        refusal = _cost(folder / "large.yaml", expected="There is too much YAML")
        yield "refusing 48 MB of YAML", f"{refusal.seconds:.2f} s, {refusal.mib:.0f} MiB"


def _cluster() -> List[clusters.Object]:
    """20 workers, 10 operators of 100 kB each, and 200 APIs with a day's counts: about 3 MB that the checks read."""
    users = [{"username": f"system:user-{number}", "requestCount": number} for number in range(5)]
    counts = json.dumps({"last24h": [{"byNode": [{"byUser": users}]}] * 24})
    apis = [
        clusters.make(kinds.API_REQUEST_COUNT, f"api-{number}.v1", status=json.loads(counts)) for number in range(200)
    ]
    fields = [{"path": f"field{number}", "description": f"What field {number} is for. " * 3} for number in range(900)]
    operators = [
        {**clusters.operator(f"operators/operator-{number}.v1", "4.18"), "spec": {"descriptors": fields}}
        for number in range(_OPERATORS)
    ]
    return clusters.healthy("4.16.20", *apis, *operators, workers=20)


def _copy_csvs(root: Path, megabytes: int) -> None:
    csvs = f"{kinds.CSV.group}/{kinds.CSV.plural}"
    for original in (root / "namespaces/operators" / csvs).iterdir():
        text = original.read_text().replace("\nmetadata:\n", "\nmetadata:\n  labels:\n    olm.copiedFrom: operators\n")
        for number in range(megabytes * 10**6 // _OPERATORS // len(text) + 1):
            path = root / f"namespaces/project-{number}" / csvs / original.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace("namespace: operators", f"namespace: project-{number}"))


def _packed(folder: Path) -> Path:
    path = folder.with_suffix(".tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        archive.add(folder, folder.name)
    return path


def _compare(work: str, source: Path, base: Path) -> Figures:
    pairs = [(_cost(source), _cost(base)) for _ in range(_ROUNDS)]
    own, other = (statistics.median(cost.seconds for cost in costs) for costs in zip(*pairs))
    peak = max(cost.mib for cost, _ in pairs)
    yield work, f"{own / other:.2f}x ({own:.2f} s against {other:.2f} s), {peak:.0f} MiB"


def _cost(source: Path, expected: str = "4.18.50") -> _Cost:
    variables = {
        "ocp_cluster_file": str(source),
        "ocp_upgrade_to": "4.18",
        "ocp_updates_graph": str(source.with_name("graph")),
    }
    env = {**os.environ, "PYTHONPATH": f"{ROOT}:{ROOT}/plugin_utils"}
    before = os.times()
    output = subprocess.check_output([sys.executable, "-c", _PLAN, json.dumps(variables)], env=env, text=True)
    after = os.times()
    assert expected in output, output
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return _Cost(seconds=seconds, mib=int(output.split()[-1]) / 1024)
