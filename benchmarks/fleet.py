"""preflight4.yml on saved clusters, by the CPU time of all its processes, against a play with one set_fact."""

import json
import tempfile
from functools import partial
from pathlib import Path

from devtools import catalogs, clusters, openshift_4
from devtools.fleets import plan_fleet
from devtools.playbooks import ROOT

from .timing import Figures, cpu_seconds, play, ratio, rounds, run, run_for_its_peak

_PLAYBOOK = ROOT / "playbooks/preflight4.yml"
_INDEX = "redhat-operator-index"


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _clusters(folder)
        yield from _channels(folder)


def _graph(folder: Path) -> Path:
    """About as large as a real channel: 180 versions, each with an edge to every later one of the next release."""
    versions = {minor: [f"4.{minor}.{patch}" for patch in range(60)] for minor in (16, 17, 18)}
    pairs = [(start, end) for minor in (16, 17) for start in versions[minor] for end in versions[minor + 1]]
    pairs += [(start, end) for own in versions.values() for place, start in enumerate(own) for end in own[place + 1 :]]
    (folder / "graph").write_text(json.dumps(openshift_4.graph(*map(" ".join, pairs))))
    return folder / "graph"


def _clusters(folder: Path) -> Figures:
    """Each host has a snapshot of its own, in one folder of ocp_save."""
    (folder / "objects").write_text(json.dumps(clusters.as_listed(clusters.healthy("4.16.20", workers=6))))
    graph = _graph(folder)
    one_task = play(folder / "one.yml", {"set_fact": {"a": 1}}, {"debug": {"msg": "done"}, "run_once": True})
    peaks = []
    for count, turns in ((100, 5), (1000, 3)):
        saved, inventory = folder / f"saved-{count}", folder / f"hosts-{count}"
        hosts = [f"cluster-{number}" for number in range(count)]
        first = {"ocp_upgrade_to": "v4.18", "ocp_cluster_file": f"{folder}/objects", "ocp_updates_graph": str(graph)}
        plan_fleet({host: {**first, "ocp_save": str(saved)} for host in hosts})
        replay = {**first, "ocp_cluster_file": str(saved), "ocp_updates_graph": f"{saved}/graphs"}
        inventory.write_text("\n".join([*hosts, "[all:vars]", *map("=".join, replay.items())]))
        plans_alone = partial(plan_fleet, dict.fromkeys(hosts, replay))
        works = (partial(run, _PLAYBOOK, inventory), partial(run, one_task, inventory), plans_alone)
        ours, base, plans = rounds(*works, count=turns, cost=cpu_seconds)
        yield f"{count:,} saved clusters: CPU time against one set_fact for each host", ratio(ours, base)
        yield "  of which the pack's own work", ratio(plans, base)
        peaks.append(run_for_its_peak(_PLAYBOOK, inventory))
    yield "peak memory of the largest process", f"{peaks[0]:.0f} MiB for 100, and {peaks[1]:.0f} MiB for 1,000"


def _channels(folder: Path) -> Figures:
    source = clusters.catalog_source(f"registry.invalid/{_INDEX}:v4.16")
    operator = clusters.subscribed("apps/op", "1.0.0", "stable-1.0")
    (folder / "operator").write_text(json.dumps(clusters.as_listed(clusters.healthy("4.16.20", source, *operator))))
    runs = []
    for count in (20, 2):
        own = folder / f"channels-{count}"
        own.mkdir()
        for minor in (16, 17, 18):
            (own / f"{_INDEX}-v4.{minor}.json").write_text("\n".join(map(json.dumps, catalogs.cumulative("op", count))))
        settings = f"ocp_cluster_file={folder}/operator ocp_updates_graph={folder}/graph ocp_catalogs={own}"
        (own / "hosts").write_text(f"east ocp_upgrade_to=v4.18 {settings}")
        runs.append(partial(run, _PLAYBOOK, own / "hosts"))
    yield "a Subscription with 20 cumulative channels: CPU time against 2", ratio(*rounds(*runs, cost=cpu_seconds))
