"""Seeded worlds whose cluster already runs, across the playbooks that reach the version role in 3.5 to 3.9."""

import random
from pathlib import Path
from typing import Dict, Iterator, List, Sequence

import yaml

from .generate import FLEETS, HOST_KINDS, RELEASES, Release, files_of_a_cluster, shuffled
from .records import Json

PLAYBOOKS = Path(__file__).with_name("playbooks.yml")
SEED = 1
COUNT = 48

# Each release's branch, and the version that came out after the one that its cluster runs.
BRANCHES = {"3.5": "release-1.5", "3.6": "release-3.6", "3.7": "release-3.7", "3.9": "release-3.9"}
_NEWEST = {"3.5": "3.5.5.48", "3.6": "3.6.173.0.130", "3.7": "3.7.72", "3.9": "3.9.60"}

_KINDS = ("maintenance",) * 6 + ("install again",) * 2 + ("scale-up",) * 3 + ("upgrade",)
_PINS: Sequence[Dict[str, str]] = (
    {},
    {},
    {"openshift_image_tag": "v{running}"},
    {"openshift_pkg_version": "-{running}"},
    {"openshift_image_tag": "v{running}", "openshift_pkg_version": "-{running}"},
    {"openshift_image_tag": "v{stale}"},
    {"openshift_pkg_version": "-{stale}"},
    {"openshift_image_tag": "v{stale}", "openshift_pkg_version": "-{stale}"},
    {"openshift_image_tag": "v{earlier_release}"},
    {"openshift_pkg_version": "-{earlier_release}"},
    {"openshift_image_tag": "v{release}"},
)
_CLOUDS = {"aws", "azure", "cluster-operator", "gce", "gcp", "libvirt", "openstack", "vagrant.yml"}
# These stop before they come to the role, for want of a live cluster or of hosts that the lab's worlds do not have.
_BEYOND_THE_LAB: Sequence[str] = ("etcd/scaleup",)


def generate_running(seed: int = SEED, count: int = COUNT) -> Dict[str, Json]:
    chance = random.Random(seed)
    fleets, pins = shuffled(chance, FLEETS), shuffled(chance, _PINS)
    keeps_only_newest, has_a_lagging_node = shuffled(chance, (True, False)), shuffled(chance, (True, *[False] * 4))
    releases = [release for release in RELEASES if release.name in BRANCHES]
    kinds = {release.name: shuffled(chance, _KINDS) for release in releases}
    playbooks = {release.name: _playbooks_by_kind(chance, release) for release in releases}
    worlds = {}
    for number in range(count):
        release = releases[number % len(releases)]
        kind = next(kinds[release.name])
        world = _world(release, next(playbooks[release.name][kind]), next(fleets).split(), next(pins))
        _supply(world, release, next(keeps_only_newest))
        if kind == "upgrade":
            _leave_to_upgrade(world, release)
        elif kind != "scale-up" and next(has_a_lagging_node):
            world["hosts"]["n1"]["installed"] = release.old
        worlds[f"running-{release.name}-{number // len(releases) + 1}"] = world
    return worlds


def _playbooks_by_kind(chance: random.Random, release: Release) -> Dict[str, Iterator[str]]:
    by_kind: Dict[str, List[str]] = {kind: [] for kind in _KINDS}
    for playbook in yaml.safe_load(PLAYBOOKS.read_text())[BRANCHES[release.name]]:
        if _CLOUDS.intersection(playbook.split("/")) or any(words in playbook for words in _BEYOND_THE_LAB):
            continue
        if "/upgrades/v" in playbook:
            by_kind["upgrade"] += [playbook] if f"/v{release.name.replace('.', '_')}/" in playbook else []
        elif playbook.endswith("scaleup.yml"):
            by_kind["scale-up"].append(playbook)
        elif playbook.endswith(("byo/config.yml", "openshift-cluster/config.yml", "deploy_cluster.yml")):
            by_kind["install again"].append(playbook)
        else:
            by_kind["maintenance"].append(playbook)
    return {kind: shuffled(chance, names) for kind, names in by_kind.items()}


def _world(release: Release, playbook: str, fleet: List[str], pins: Dict[str, str]) -> Json:
    groups = {"masters": ["m1"], "etcd": ["m1"], "nodes": ["m1", "n1"]}
    if playbook.endswith("scaleup.yml"):
        groups.update(nodes=["m1"], new_nodes=["n1"], **({"new_masters": ["n1"]} if "master/" in playbook else {}))
    versions = {"running": release.new, "stale": release.old, "earlier_release": release.before}
    asked = {"openshift_release": "v{release}", **pins}
    return {
        "tree": BRANCHES[release.name],
        "ansible": dict(release.trees)[BRANCHES[release.name]],
        "playbook": playbook,
        "groups": groups,
        "vars": {name: value.format(release=release.name, **versions) for name, value in asked.items()},
        "hosts": {name: dict(HOST_KINDS[kind]) for name, kind in zip(("m1", "n1"), fleet)},
        "installed": release.new,
        "docker": "1.13.1" if release.name == "3.9" else "1.12.6",
        "files": files_of_a_cluster(release),
    }


def _supply(world: Json, release: Release, keeps_only_newest: bool) -> None:
    newest = _NEWEST[release.name]
    world["rpms"] = [newest] if keeps_only_newest else [release.old, release.new, newest]
    world["images"] = [f"v{release.before}", f"v{release.old}", f"v{release.new}", f"v{newest}=v{release.name}=latest"]


def _leave_to_upgrade(world: Json, release: Release) -> None:
    """The nodes' own playbook finds the masters upgraded already. The others upgrade within the release."""
    if world["playbook"].endswith("upgrade_nodes.yml"):
        world["hosts"]["n1"]["installed"] = release.before
    else:
        world["installed"] = release.old
