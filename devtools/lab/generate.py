"""Seeded worlds across 3.5 to 3.11, for verifying preflight against the real installer."""

import itertools
import random
from typing import Any, Dict, Iterator, List, NamedTuple, Sequence, Tuple, TypeVar

from .world import REGISTRY

T = TypeVar("T")

SEED = 1
ROUNDS = 3


class Release(NamedTuple):
    name: str
    trees: Sequence[Tuple[str, str]]  # each with its Ansible
    old: str
    new: str
    before: str  # what a cluster runs ahead of an upgrade to this release


RELEASES = (
    Release("3.5", (("openshift-ansible-3.5.83-1", "2.2"), ("release-1.5", "2.2")), "3.5.5.27", "3.5.5.31", "3.4.1.44"),
    Release("3.6", (("release-3.6", "2.3"),), "3.6.173.0.96", "3.6.173.0.117", "3.5.5.31"),
    Release(
        "3.7", (("openshift-ansible-3.7.14-1", "2.4"), ("release-3.7", "2.4")), "3.7.23", "3.7.44", "3.6.173.0.117"
    ),
    Release("3.9", (("openshift-ansible-3.9.27-1", "2.4"), ("release-3.9", "2.6")), "3.9.14", "3.9.27", "3.7.44"),
    Release("3.10", (("release-3.10", "2.6"),), "3.10.14", "3.10.45", "3.9.27"),
    Release("3.11", (("openshift-ansible-3.11.88-1", "2.6"), ("release-3.11", "2.9")), "3.11.43", "3.11.88", "3.10.45"),
)
KINDS = ("install", "scale-up", "upgrade")
# What the first master and the other host are.
FLEETS = (
    "rpm rpm",
    "containerized containerized",
    "atomic atomic",
    "rpm containerized",
    "containerized rpm",
    "rpm rpm",
)
HOST_KINDS: Dict[str, Dict[str, Any]] = {
    "rpm": {},
    "containerized": {"vars": {"containerized": True}},
    "atomic": {"atomic": True},
}
PINS: Sequence[Dict[str, str]] = (
    {},
    {},
    {},
    {"openshift_image_tag": "v{old}"},
    {"openshift_pkg_version": "-{old}"},
    {"openshift_image_tag": "v{old}", "openshift_pkg_version": "-{old}"},
    {"openshift_image_tag": "v{new}", "openshift_pkg_version": "-{new}"},
    {"openshift_image_tag": "v{name}"},
    {"openshift_image_tag": "latest"},
    {"openshift_pkg_version": "-{name}*"},
    {"openshift_image_tag": "{new}"},
    {"openshift_pkg_version": "{new}"},
    {"openshift_version": "{old}"},
    {"openshift_release": "v{old}"},
    {"openshift_release": ""},
)
SUPPLIES = ("whole", "whole", "whole", "tag-behind", "tag-behind", "host-behind", "next-release")

ALL_RPM, ALL_CONTAINERIZED = "rpm rpm", "containerized containerized"
ORIGIN = {"openshift_deployment_type": "origin"}
_ORIGIN_3_6 = {**ORIGIN, "openshift_pkg_version": "-3.6*"}
_OWN_IMAGE = {"osm_image": REGISTRY + "/own/ose"}
_NO_OWN_IMAGE = {"absent": ["own/ose:*"]}
_CRIO = {"openshift_use_crio_only": "true"}  # the switch that the role reads
_ADOPTED = {"adopt": True}
_EARLY_3_9 = "openshift-ansible-3.9.27-1"
# What chance seldom reaches: the tree, the kind of run, the fleet, more variables, and changes to the world.
_SPECIALS: Dict[str, Tuple[str, str, str, Dict[str, Any], Dict[str, Any]]] = {
    "3.5-containerized-scale-up": ("release-1.5", "scale-up", "rpm containerized", {}, {}),
    "3.5-release-as-a-number": ("release-1.5", "install", ALL_RPM, {}, {"vars": {"openshift_release": 3.5}}),
    "3.5-tag-as-a-number": ("release-1.5", "install", ALL_CONTAINERIZED, {}, {"vars": {"openshift_image_tag": 3.5}}),
    "3.6-release-as-a-number": ("release-3.6", "upgrade", ALL_RPM, {}, {"vars": {"openshift_release": 3.6}}),
    "3.6-origin-floating-pin": ("release-3.6", "install", ALL_RPM, _ORIGIN_3_6, {}),
    "3.6-origin-floating-scale-up": (
        "release-3.6",
        "scale-up",
        ALL_RPM,
        _ORIGIN_3_6,
        {"until": "Install Node package"},
    ),
    "3.6-origin-floating-upgrade": ("release-3.6", "upgrade", ALL_RPM, _ORIGIN_3_6, {}),
    "3.6-unpinned-scale-up": ("release-3.6", "scale-up", ALL_RPM, {}, {}),
    "3.6-adopted-scale-up": ("release-3.6", "scale-up", ALL_CONTAINERIZED, {}, {"adopt": True}),
    "3.7-osm-image-absent": ("release-3.7", "install", ALL_CONTAINERIZED, _OWN_IMAGE, _NO_OWN_IMAGE),
    "3.9-osm-image-absent": ("release-3.9", "install", ALL_CONTAINERIZED, _OWN_IMAGE, {**_NO_OWN_IMAGE, "adopt": True}),
    "3.9-origin": ("release-3.9", "install", ALL_RPM, ORIGIN, {}),
    "3.9-origin-floating-tag": ("release-3.9", "install", ALL_RPM, {**ORIGIN, "openshift_image_tag": "v3.9"}, {}),
    "3.9-install-of-3.8": ("release-3.9", "install", ALL_RPM, {"openshift_release": "v3.8"}, {"rpms": ["3.8.37"]}),
    "3.9-older-pin-compared": (_EARLY_3_9, "install", ALL_RPM, {"openshift_pkg_version": "-{old}"}, {}),
    "3.9-older-pin-adopted": (_EARLY_3_9, "install", ALL_RPM, {"openshift_pkg_version": "-{old}"}, _ADOPTED),
    "3.9-glob-adopted": (_EARLY_3_9, "install", ALL_RPM, {"openshift_pkg_version": "-3.9.1*"}, _ADOPTED),
    "3.9-crio-without-its-rpm": (_EARLY_3_9, "install", ALL_CONTAINERIZED, _CRIO, {**_ADOPTED, "rpms": ["3.9.14"]}),
    "3.9-crio-double-upgrade": (_EARLY_3_9, "upgrade", ALL_CONTAINERIZED, _CRIO, _ADOPTED),
    "3.9-installed-rpm-is-gone": ("release-3.9", "install", ALL_RPM, {}, {**_ADOPTED, "installed": "3.9.3"}),
    "3.7-crio": ("release-3.7", "install", ALL_CONTAINERIZED, _CRIO, _ADOPTED),
    "3.7-crio-without-its-rpm": ("release-3.7", "install", ALL_CONTAINERIZED, _CRIO, {**_ADOPTED, "rpms": ["3.7.23"]}),
    "3.7-origin-containerized": ("release-3.7", "install", ALL_CONTAINERIZED, ORIGIN, {}),
    "3.7-origin-containerized-adopted": ("release-3.7", "install", ALL_CONTAINERIZED, ORIGIN, _ADOPTED),
    "3.7-later-release-adopted": ("release-3.7", "install", ALL_RPM, {}, {**_ADOPTED, "rpms": ["3.7.44", "3.9.27"]}),
    "3.7-only-the-excluders": (
        "release-3.7",
        "install",
        ALL_CONTAINERIZED,
        {"openshift_image_tag": "v{new}"},
        {**_ADOPTED, "missing": ["atomic-openshift-3*"]},
    ),
    "3.9-older-pin-at-the-tip": ("release-3.9", "install", ALL_RPM, {"openshift_pkg_version": "-{old}"}, {}),
    "3.9-double-upgrade": ("release-3.9", "upgrade", ALL_RPM, {}, {}),
    "3.9-double-upgrade-without-3.8": ("release-3.9", "upgrade", ALL_RPM, {}, {"rpms": ["3.7.44", "3.9.27"]}),
    "3.7-pinned-upgrade": ("release-3.7", "upgrade", ALL_RPM, {"openshift_image_tag": "v{old}"}, {"adopt": True}),
    "3.10-upgrade-lacks-excluder": ("release-3.10", "upgrade", ALL_RPM, {}, {"missing": ["*-docker-excluder-3.10*"]}),
    "3.10-precise-release-upgrade": ("release-3.10", "upgrade", ALL_RPM, {"openshift_release": "v{old}"}, {}),
    "3.11-oreg-url-master": ("release-3.11", "install", ALL_RPM, {"oreg_url_master": "a/b-${{component}}"}, {}),
    "3.11-unpinned-scale-up": ("release-3.11", "scale-up", ALL_RPM, {}, {}),
    "3.11-early-unpinned-scale-up": ("openshift-ansible-3.11.88-1", "scale-up", ALL_RPM, {}, {}),
}

_EARLY = ("3.5", "3.6", "3.7")
_END_OF_AN_INSTALL = {
    **dict.fromkeys(("3.5", "3.6"), "Configure etcd"),
    "3.7": "etcd Install Checkpoint Start",
    **dict.fromkeys(("3.9", "3.10"), "Health Check Checkpoint Start"),
    "3.11": "Health Check Checkpoint Start|Verify Node Prerequisites",
}
_END_OF_A_SCALE_UP = {
    **dict.fromkeys(("3.5", "3.6"), "Gather and set facts for node hosts"),
    **dict.fromkeys(("3.7", "3.9"), "Ensure master facts are set|Create OpenShift certificates for node hosts"),
    **dict.fromkeys(("3.10", "3.11"), "Verify Node Prerequisites|Configure nodes"),
}
_STORAGE = "kubernetesMasterConfig: {apiServerArguments: {storage-backend: [etcd3]}}\n"
_NETWORK = "networkConfig: {serviceNetworkCIDR: 172.30.0.0/16}\n"
_NETWORK_FROM_3_9 = """\
networkConfig:
  serviceNetworkCIDR: 172.30.0.0/16
  clusterNetworkCIDR: 10.128.0.0/14
  hostSubnetLength: 9
  clusterNetworks: [{cidr: 10.128.0.0/14, hostSubnetLength: 9}]
"""
# The tags of etcd and the other images whose versions are not OpenShift's.
_OTHER_TAGS = ["3.2.22", "3.2.26", "3.2.28", "3.2.32", "3.5"]


def generate(seed: int = SEED, rounds: int = ROUNDS) -> Dict[str, Dict[str, Any]]:
    chance = random.Random(seed)
    fleets, pins, supplies = shuffled(chance, FLEETS), shuffled(chance, PINS), shuffled(chance, SUPPLIES)
    adoptions = shuffled(chance, (True, False))
    worlds = {}
    for number, kind, release in itertools.product(range(1, rounds + 1), KINDS, RELEASES):
        tree, _ = chance.choice(release.trees)
        is_adopted = release.name not in ("3.10", "3.11") and next(adoptions)
        world = plain_world(tree, kind, next(fleets), next(pins), next(supplies))
        if is_adopted:
            world["adopt"] = True
        # From 3.7 the run ends within the 3.8 hop, before the installer has looked at the pins for 3.9.
        if (release.name, kind) == ("3.9", "upgrade") and number != 2:
            world.update(installed=release.old, until="Flag pre-upgrade checks complete for hosts without errors$")
        worlds[f"{release.name}-{kind}-{number}"] = world
    return {**worlds, **{name: _special(*case) for name, case in _SPECIALS.items()}}


def _special(tree: str, kind: str, fleet: str, pins: Dict[str, Any], changes: Dict[str, Any]) -> Dict[str, Any]:
    return {**plain_world(tree, kind, fleet, pins), **changes}


def release_of(tree: str) -> Release:
    return next(release for release in RELEASES if tree in dict(release.trees))


def plain_world(tree: str, kind: str, fleet: str, pins: Dict[str, Any], supply: str = "whole") -> Dict[str, Any]:
    release = release_of(tree)
    world = {"tree": tree, "ansible": dict(release.trees)[tree], **_run(release, kind)}
    world.update(_cluster(release, kind, fleet.split(), pins))
    _supply(world, release, kind, supply)
    return world


def shuffled(chance: random.Random, choices: Sequence[T]) -> Iterator[T]:
    """Without end, and every choice once before any comes again."""
    while True:
        yield from chance.sample(choices, len(choices))


def _run(release: Release, kind: str) -> Dict[str, str]:
    """The playbook, and how far it can go without a cluster."""
    byo = "byo/" if release.name in _EARLY else ""
    if kind == "install":
        playbook, until = "byo/config.yml" if byo else "deploy_cluster.yml", _END_OF_AN_INSTALL[release.name]
    elif kind == "scale-up":
        playbook, until = byo + "openshift-node/scaleup.yml", _END_OF_A_SCALE_UP[release.name]
    else:
        playbook = f"byo/openshift-cluster/upgrades/v{release.name.replace('.', '_')}/upgrade_control_plane.yml"
        if release.name == "3.11":  # its first part restarts the nodes
            playbook = "common/openshift-cluster/upgrades/v3_11/upgrade_control_plane_part2.yml"
        until = "Verify docker upgrade targets"
    return {"playbook": "playbooks/" + playbook, "until": until}


def _cluster(release: Release, kind: str, fleet: List[str], pins: Dict[str, str]) -> Dict[str, Any]:
    other = "m2" if kind == "upgrade" else "n1"
    groups = {"masters": ["m1"], "etcd": ["m1"], "nodes": ["m1"]}
    for group in {"install": ["nodes"], "scale-up": ["new_nodes"], "upgrade": ["masters", "nodes"]}[kind]:
        groups[group] = [*groups.get(group, []), other]
    asked = {"openshift_release": "v" + release.name, **pins}
    variables = {name: value.format(**release._asdict()) for name, value in asked.items() if value}
    if release.name in ("3.10", "3.11"):
        variables["oreg_url"] = REGISTRY + "/openshift3/ose-${component}:${version}"
    cluster: Dict[str, Any] = {
        "groups": groups,
        "vars": variables,
        "docker": "1.12.6" if release.name in _EARLY else "1.13.1",
    }
    cluster["hosts"] = {name: dict(HOST_KINDS[nature]) for name, nature in zip(("m1", other), fleet)}
    if kind != "install":
        cluster["installed"] = release.old if kind == "scale-up" else release.before
        cluster["files"] = files_of_a_cluster(release)
    if kind == "upgrade":
        cluster["preflight"] = {"ocp_upgrade_to": release.name}
    return cluster


def files_of_a_cluster(release: Release) -> Dict[str, str]:
    """The configuration that the installer reads on a host that is already installed."""
    network = _NETWORK if release.name in _EARLY else _NETWORK_FROM_3_9
    files = {"/etc/origin/master/master-config.yaml": _STORAGE + network}
    if release.name == "3.10":
        files["/etc/origin/node/node-config.yaml"] = "kind: NodeConfig\n"
    return files


def _supply(world: Dict[str, Any], release: Release, kind: str, supply: str) -> None:
    hop = release.name == "3.9" and kind == "upgrade"
    earlier = ([release.before] if kind == "upgrade" else []) + (["3.8.37"] if hop else [])
    world["rpms"] = [*earlier, release.old, release.new]
    floated, other = (release.old, release.new) if supply == "tag-behind" else (release.new, release.old)
    world["images"] = [f"v{floated}=v{release.name}=latest", f"v{other}", *_OTHER_TAGS]
    if hop:
        world["images"] += ["v3.8.36=v3.8", "v3.8.37"] if supply == "tag-behind" else ["v3.8.37=v3.8"]
    if supply == "host-behind":
        world["hosts"]["m2" if kind == "upgrade" else "n1"]["rpms"] = [*earlier, release.old]
    following = RELEASES[RELEASES.index(release) + 1 :]
    if supply == "next-release" and following:
        world["rpms"].append(following[0].old)
