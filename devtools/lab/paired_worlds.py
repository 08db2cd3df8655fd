"""Seeded worlds for running the stock and the adopted role side by side, across the playbooks of 3.5 to 3.9."""

import random
from itertools import cycle, islice
from pathlib import Path
from typing import Callable, Dict, Iterator, List, NamedTuple, Sequence

import yaml

from .generate import FLEETS, HOST_KINDS, RELEASES, Release, files_of_a_cluster, shuffled
from .records import Json

PLAYBOOKS = Path(__file__).with_name("playbooks.yml")
SEED = 1
COUNT = 60
VARIED_COUNT = 42

# Each release's branch, and the version that came out after the one that its cluster runs.
BRANCHES = {"3.5": "release-1.5", "3.6": "release-3.6", "3.7": "release-3.7", "3.9": "release-3.9"}
_NEWEST = {"3.5": "3.5.5.48", "3.6": "3.6.173.0.130", "3.7": "3.7.72", "3.9": "3.9.60"}

_KINDS = (
    *("maintenance",) * 3,
    *("install", "install again"),
    *("scale-up",) * 4,
    *("upgrade",) * 2,
    *("upgrade_control_plane",) * 2,
    *("upgrade_nodes",) * 2,
)
_PINS: Sequence[Dict[str, str]] = (
    *({},) * 4,
    {"openshift_image_tag": "v{wanted}"},
    {"openshift_pkg_version": "-{wanted}"},
    {"openshift_image_tag": "v{wanted}", "openshift_pkg_version": "-{wanted}"},
    {"openshift_image_tag": "v{stale}"},
    {"openshift_pkg_version": "-{stale}"},
    {"openshift_image_tag": "v{stale}", "openshift_pkg_version": "-{stale}"},
    {"openshift_image_tag": "v{earlier_release}"},
    {"openshift_image_tag": "v{release}"},
    {"openshift_pkg_version": "-{release}*"},
    {"openshift_image_tag": "v{wanted}", "openshift_pkg_version": "-{release}*"},
)
_REPOSITORIES = (
    "whole",
    "whole",
    "newest only",
    "other host behind",
    "only the excluders",
    "other host lacks OpenShift",
)
_HISTORIES = ("plain", "plain", "floating tag on the hosts", "after a failed run")
# All of OpenShift's packages but the excluders.
_OPENSHIFT_ITSELF = ["atomic-openshift-3*", "*-node-*", "*-master-*", "*-clients-*", "*-sdn-ovs-*", "*-hyperkube-*"]

_CLOUDS = {"aws", "azure", "cluster-operator", "gce", "gcp", "libvirt", "openstack", "vagrant.yml"}
# These stop before they come to the role, for want of a live cluster or of hosts that the lab's worlds do not have.
_BEYOND_THE_LAB = ("etcd/scaleup",)


class _Choices(NamedTuple):
    release: Release
    kind: str
    playbook: str
    fleet: str
    pins: Dict[str, str]
    repositories: str
    history: str
    is_z_stream: bool  # if it is an upgrade


def generate_pairs(seed: int = SEED, count: int = COUNT, varied_count: int = VARIED_COUNT) -> Dict[str, Json]:
    """Plain worlds on each release's branch, and then worlds with one of the variations, on earlier builds too."""
    worlds = {}
    for number, choices in enumerate(islice(_choices(random.Random(seed)), count)):
        worlds[f"pair-{choices.release.name}-{number // len(BRANCHES) + 1}"] = _world(choices)
    chance = random.Random(-seed - 1)
    offered = _choices(chance)
    for number, (name, suits, vary) in enumerate(islice(cycle(_VARIATIONS), varied_count)):
        choices = next(filter(suits, offered))
        world = _world(choices)
        if choices.kind != "maintenance":  # those playbooks moved from build to build
            world["tree"], world["ansible"] = chance.choice(choices.release.trees)
        vary(world, choices, chance)
        worlds[f"pair-{name}-{number // len(_VARIATIONS) + 1}"] = world
    return worlds


def _choices(chance: random.Random) -> Iterator[_Choices]:
    fleets, pins, z_streams = shuffled(chance, FLEETS), shuffled(chance, _PINS), shuffled(chance, (True, False))
    repositories, histories = shuffled(chance, _REPOSITORIES), shuffled(chance, _HISTORIES)
    releases = [release for release in RELEASES if release.name in BRANCHES]
    kinds = {release.name: shuffled(chance, _KINDS) for release in releases}
    playbooks = {release.name: _playbooks_by_kind(chance, release) for release in releases}
    for release in cycle(releases):
        kind = next(kinds[release.name])
        yield _Choices(
            release=release,
            kind=kind,
            playbook=next(playbooks[release.name]["install" if kind == "install again" else kind]),
            fleet=next(fleets),
            pins=next(pins),
            repositories=next(repositories),
            history=next(histories),
            is_z_stream=next(z_streams),
        )


def _playbooks_by_kind(chance: random.Random, release: Release) -> Dict[str, Iterator[str]]:
    by_kind: Dict[str, List[str]] = {kind: [] for kind in _KINDS}
    for playbook in yaml.safe_load(PLAYBOOKS.read_text())[BRANCHES[release.name]]:
        if _CLOUDS.intersection(playbook.split("/")) or any(words in playbook for words in _BEYOND_THE_LAB):
            continue
        if "/upgrades/v" in playbook:
            if f"/v{release.name.replace('.', '_')}/" in playbook and Path(playbook).stem in by_kind:
                by_kind[Path(playbook).stem].append(playbook)
        elif playbook.endswith("scaleup.yml"):
            by_kind["scale-up"].append(playbook)
        elif playbook.endswith(("byo/config.yml", "openshift-cluster/config.yml", "deploy_cluster.yml")):
            by_kind["install"].append(playbook)
        else:
            by_kind["maintenance"].append(playbook)
    return {kind: shuffled(chance, names) for kind, names in by_kind.items()}


def _world(choices: _Choices) -> Json:
    release, newest = choices.release, _NEWEST[choices.release.name]
    groups = {"masters": ["m1"], "etcd": ["m1"], "nodes": ["m1", "n1"]}
    if choices.kind == "scale-up":
        groups.update(nodes=["m1"], new_nodes=["n1"])
    if choices.playbook.endswith("master/scaleup.yml"):
        groups.update(new_masters=["n1"])
    versions = {"wanted": release.new, "stale": release.old, "earlier_release": release.before}
    asked = {"openshift_release": "v{release}", **choices.pins}
    world: Json = {
        "tree": BRANCHES[release.name],
        "ansible": dict(release.trees)[BRANCHES[release.name]],
        "playbook": choices.playbook,
        "groups": groups,
        "vars": {name: value.format(release=release.name, **versions) for name, value in asked.items()},
        "hosts": {name: dict(HOST_KINDS[kind]) for name, kind in zip(("m1", "n1"), choices.fleet.split())},
        "docker": "1.13.1" if release.name == "3.9" else "1.12.6",
        "rpms": [release.before, *(["3.8.37"] if release.name == "3.9" else []), release.old, release.new, newest],
        "images": [*(f"v{each}" for each in versions.values()), "v3.8.37=v3.8", f"v{newest}=v{release.name}=latest"],
    }
    _install(world, choices)
    _thin_out_the_repositories(world, choices)
    _give_it_a_history(world, choices)
    return world


def _install(world: Json, choices: _Choices) -> None:
    release = choices.release
    before_the_upgrade = release.old if choices.is_z_stream else release.before
    if choices.kind == "install":
        return
    world.update(installed=release.new, files=files_of_a_cluster(release))
    if choices.kind == "upgrade_nodes":
        # This is the second maintenance window. In the first, the masters were upgraded and pulled the floating tag.
        world["hosts"]["n1"]["installed"] = before_the_upgrade
        world["pulled"] = {f"v{release.name}": f"v{release.new}"}
    elif choices.kind.startswith("upgrade"):
        world["installed"] = before_the_upgrade


def _thin_out_the_repositories(world: Json, choices: _Choices) -> None:
    other_host = world["hosts"]["n1"]
    if choices.repositories == "newest only":
        world["rpms"] = [rpm for rpm in world["rpms"] if rpm not in (choices.release.old, choices.release.new)]
    elif choices.repositories == "other host behind":
        other_host["rpms"] = [choices.release.before if choices.kind.startswith("upgrade") else choices.release.new]
    elif choices.repositories == "other host lacks OpenShift":
        other_host["missing"] = _OPENSHIFT_ITSELF
    elif choices.repositories == "only the excluders":
        for host in world["hosts"].values():
            if "vars" in host:  # only a containerized host has any
                host["missing"] = _OPENSHIFT_ITSELF


def _give_it_a_history(world: Json, choices: _Choices) -> None:
    release, first_master, other_host = choices.release, world["hosts"]["m1"], world["hosts"]["n1"]
    is_upgrade = choices.kind.startswith("upgrade")
    if choices.history == "floating tag on the hosts":
        world["pulled"] = {f"v{release.name}": f"v{release.new}"}
        for host in (first_master, other_host):
            runs_images = "vars" in host or "atomic" in host
            if runs_images and not is_upgrade and choices.kind != "install":
                host["installed"] = release.name
    elif choices.history == "after a failed run":
        if is_upgrade or choices.kind == "install":
            first_master["installed"] = release.new  # the run failed after the first master
        elif choices.kind == "scale-up":
            other_host["has"] = {f"atomic-openshift{part}-excluder": release.new for part in ("", "-docker")}
        else:
            other_host["installed"] = ""  # its scale-up failed, but it was moved into `nodes`


def _with_tags(world: Json, _choices: _Choices, chance: random.Random) -> None:
    world["args"] = [
        chance.choice(("--tags", "--tags", "--skip-tags")),
        chance.choice(("loadbalancer", "etcd", "node")),
    ]


def _in_a_wrapper(world: Json, _choices: _Choices, _chance: random.Random) -> None:
    world["wrapped"] = True


def _with_a_glob(world: Json, choices: _Choices, chance: random.Random) -> None:
    version = choices.release.new
    world["vars"]["openshift_pkg_version"] = f"-{chance.choice((version, version[:-1], choices.release.name))}*"


def _on_one_host(world: Json, _choices: _Choices, _chance: random.Random) -> None:
    world["groups"]["nodes"] = ["m1"]
    del world["hosts"]["n1"]


def _with_crio(world: Json, _choices: _Choices, _chance: random.Random) -> None:
    world["vars"].update(openshift_use_crio=True, openshift_use_crio_only=True)


def _with_a_pinned_hop(world: Json, _choices: _Choices, _chance: random.Random) -> None:
    world["vars"]["ocp_hop_versions"] = ["v3.8.36"]
    world["rpms"].insert(1, "3.8.36")
    world["images"].append("v3.8.36")
    world["groups"]["masters"] = ["m1", "n1"]


def _chooses_a_version(choices: _Choices) -> bool:
    """In any other run the first master keeps the version that it has."""
    return choices.kind in ("install", "upgrade", "upgrade_control_plane") and choices.history != "after a failed run"


def _may_use_crio(choices: _Choices) -> bool:
    """Only a containerized first master with no precise tag would have asked Docker."""
    is_pinned = choices.pins.get("openshift_image_tag", "v{release}") != "v{release}"
    is_containerized = not choices.fleet.startswith("rpm")
    return _chooses_a_version(choices) and choices.release.name in ("3.7", "3.9") and is_containerized and not is_pinned


def _passes_through_3_8(choices: _Choices) -> bool:
    is_minor_upgrade = _chooses_a_version(choices) and choices.kind != "install" and not choices.is_z_stream
    return choices.release.name == "3.9" and is_minor_upgrade and choices.repositories == "whole"


class _Variation(NamedTuple):
    name: str
    suits: Callable[[_Choices], bool]
    vary: Callable[[Json, _Choices, random.Random], None]


_VARIATIONS = (
    _Variation("tags", lambda choices: choices.kind.startswith("install"), _with_tags),
    _Variation("wrapper", lambda choices: choices.kind != "maintenance", _in_a_wrapper),
    _Variation("glob", _chooses_a_version, _with_a_glob),
    _Variation("one-host", lambda choices: choices.kind not in ("scale-up", "upgrade_nodes"), _on_one_host),
    _Variation("crio", _may_use_crio, _with_crio),
    _Variation("hop", _passes_through_3_8, _with_a_pinned_hop),
)
