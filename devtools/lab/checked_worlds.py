"""Worlds in which the installer goes through its own checks too: the two health checks, and those of docker.

Each is a plain world that runs further, with twists. A world only gets a twist that its run goes far enough to meet.
"""

import itertools
import random
from typing import Callable, Dict, NamedTuple, Optional, Sequence, Tuple

from .generate import ALL_CONTAINERIZED, ALL_RPM, FLEETS, ORIGIN, RELEASES, plain_world, release_of, shuffled
from .records import Json
from .world import CHECKS_THAT_CANNOT_RUN, REGISTRY

Twist = Callable[[Json], None]

_EARLY_3_7 = "openshift-ansible-3.7.14-1"
_END_OF_AN_INSTALL = "Configure etcd|etcd Install Checkpoint Start|Node Bootstrap Preparation Checkpoint Start"
_END_OF_AN_UPGRADES_CHECKS = (
    "specific upgrade checks|Flag pre-upgrade checks complete for hosts without errors$|Cleanup unused Docker images"
    "|Confirm upgrade will not make critical changes|Change SDN/OVS DaemonSets|Mark node unschedulable"
)


def _with(**keys: object) -> Twist:
    return lambda world: world.update(keys)


def _variables(**variables: object) -> Twist:
    return lambda world: world["vars"].update(variables)


def _absent(component: str, tag: str = "*") -> Twist:
    return _with(absent=[f"*{component}:{tag}"])


def _origin(world: Json) -> None:
    world["vars"].update(ORIGIN, oreg_url=REGISTRY + "/openshift/origin-${component}:${version}")
    world["images"] = [*world["images"], "v3.2.22", "v3.2.32"]  # Origin's etcd


def _etcd_host(**own: object) -> Twist:
    def twist(world: Json) -> None:
        world["groups"]["etcd"] = ["e1"]
        world["hosts"]["e1"] = {"installed": "", **own}

    return twist


def _second_window(world: Json) -> None:
    """The master was upgraded to the older build, and the repository has a newer one by now."""
    release = release_of(world["tree"])
    world["playbook"] = f"playbooks/byo/openshift-cluster/upgrades/v{release.name.replace('.', '_')}/upgrade_nodes.yml"
    world["groups"] = {"masters": ["m1"], "etcd": ["m1"], "nodes": ["m1", "n1"]}
    world["hosts"] = {"m1": world["hosts"]["m1"], "n1": {**world["hosts"]["m2"], "installed": release.before}}
    world["installed"] = release.old
    world["preflight"]["ocp_upgrade_part"] = "nodes"


def _earlier_upgrade(world: Json) -> None:
    """This upgrade, by the next release's tree."""
    later = RELEASES[RELEASES.index(release_of(world["tree"])) + 1]
    world["tree"], world["ansible"] = later.trees[-1]


class _Chosen(NamedTuple):
    tree: str
    kind: str
    fleet: str
    twists: Sequence[Twist] = ()


_CHOSEN = {
    # Upgrades in two windows, and in a later tree.
    "3.7-nodes": _Chosen("release-3.7", "upgrade", ALL_RPM, [_second_window]),
    "3.9-nodes": _Chosen("release-3.9", "upgrade", ALL_RPM, [_second_window]),
    "3.10-nodes": _Chosen("release-3.10", "upgrade", ALL_RPM, [_second_window]),
    "3.11-nodes": _Chosen("release-3.11", "upgrade", ALL_RPM, [_second_window]),
    "3.6-in-the-3.7-tree": _Chosen("release-3.6", "upgrade", ALL_RPM, [_earlier_upgrade]),
    # Docker and etcd.
    "3.7-docker-above-its-pin": _Chosen(
        "release-3.7", "install", ALL_CONTAINERIZED, [_variables(docker_version="1.10.3")]
    ),
    "3.9-docker-pin-not-on-offer": _Chosen(
        "release-3.9", "install", ALL_RPM, [_variables(docker_version="1.12.6"), _with(has={"docker": None})]
    ),
    "3.10-old-docker": _Chosen("release-3.10", "install", ALL_RPM, [_with(has={"docker": "1.12.6"})]),
    "3.10-old-docker-on-offer": _Chosen("release-3.10", "upgrade", ALL_RPM, [_with(offers={"docker": ["1.12.6"]})]),
    "3.7-old-docker-on-atomic": _Chosen("release-3.7", "install", "atomic atomic", [_with(docker="1.10.3")]),
    "3.7-etcd-host-lacks-its-rpm": _Chosen(
        "release-3.7",
        "install",
        ALL_RPM,
        [_etcd_host(has={"etcd": None}, offers={"etcd": []}), _with(until="Master Install Checkpoint Start")],
    ),
    # package_version.
    "3.6-openvswitch-too-new": _Chosen(
        "release-3.6", "install", ALL_RPM, [_with(offers={"openvswitch": ["2.9.0", "2.10.0"]})]
    ),
    "3.7-early-openvswitch-2.9": _Chosen(_EARLY_3_7, "install", ALL_RPM),
    "3.7-early-docker-1.13": _Chosen(
        _EARLY_3_7,
        "install",
        ALL_RPM,
        [_with(has={"openvswitch": None}, offers={"openvswitch": ["2.7.3"], "docker": ["1.12.6", "1.13.1"]})],
    ),
    "3.9-latest": _Chosen("release-3.9", "install", ALL_RPM, [_variables(openshift_image_tag="latest")]),
    "3.10-next-release": _Chosen("release-3.10", "install", ALL_RPM, [_with(rpms=["3.10.45", "3.11.43"])]),
    # docker_image_availability.
    "3.7-containerized": _Chosen("release-3.7", "install", ALL_CONTAINERIZED),
    "3.9-containerized-without-latest": _Chosen(
        "release-3.9", "install", ALL_CONTAINERIZED, [_absent("/node", "latest")]
    ),
    "3.7-upgrade-without-latest": _Chosen("release-3.7", "upgrade", ALL_RPM, [_absent("-pod", "latest")]),
    "3.11-without-the-floating-tag": _Chosen("release-3.11", "install", ALL_RPM, [_absent("-deployer", "v3.11")]),
    "3.9-origin": _Chosen("release-3.9", "install", "rpm containerized", [_origin]),
    "3.11-origin": _Chosen("release-3.11", "install", ALL_RPM, [_origin]),
    # Advice that must not part the RPMs from the pods.
    "3.11-half-a-pin": _Chosen("release-3.11", "upgrade", ALL_RPM, [_variables(openshift_image_tag="v3.11.43")]),
}

_PINS: Sequence[Json] = (
    {},
    {},
    {"openshift_image_tag": "v{old}"},
    {"openshift_pkg_version": "-{old}"},
    {"openshift_image_tag": "v{new}", "openshift_pkg_version": "-{new}"},
    {"openshift_image_tag": "v{name}"},
)
_SUPPLIES = ("whole", "whole", "whole", "tag-behind", "next-release")
_FOR_ANY_RUN = (_origin, _absent("-deployer"), _absent("-pod", "latest"), _with(docker="1.12.6"))
_TWISTS: Dict[str, Sequence[Optional[Twist]]] = {
    "install": (
        *_FOR_ANY_RUN,
        None,
        _with(offers={"openvswitch": ["2.5.0"]}),
        _with(has={"docker": None}),
        _variables(docker_version="1.13.1"),
        _etcd_host(),
    ),
    "upgrade": (
        *_FOR_ANY_RUN,
        _second_window,
        _second_window,
        _with(offers={"docker": []}),
        _variables(docker_upgrade=False),
    ),
}


def chosen_worlds() -> Dict[str, Json]:
    return {
        "checked-" + name: _checked(plain_world(tree, kind, fleet, {}), kind, twists)
        for name, (tree, kind, fleet, twists) in _CHOSEN.items()
    }


def seeded_worlds(seed: int) -> Dict[str, Json]:
    """Twenty, over the releases from 3.7, in which both installs and upgrades run the health checks."""
    chance = random.Random(seed)
    fleets, pins, supplies = shuffled(chance, FLEETS), shuffled(chance, _PINS), shuffled(chance, _SUPPLIES)
    twists = {kind: shuffled(chance, choices) for kind, choices in _TWISTS.items()}
    runs: Sequence[Tuple[int, str]] = ((1, "install"), (2, "install"), (3, "install"), (1, "upgrade"), (2, "upgrade"))
    worlds = {}
    for (number, kind), release in itertools.product(runs, RELEASES[2:]):
        tree, _ = chance.choice(release.trees)
        world = plain_world(tree, kind, next(fleets), next(pins), next(supplies))
        if (release.name, kind) == ("3.9", "upgrade"):
            world["installed"] = release.old  # from 3.7 the run would end within the 3.8 hop
        if release.name in ("3.7", "3.9") and chance.random() < 0.5:
            world["adopt"] = True
        twist = next(twists[kind])
        worlds[f"checked-{release.name}-{kind}-{number}"] = _checked(world, kind, [twist] if twist else [])
    return worlds


def _checked(world: Json, kind: str, twists: Sequence[Twist]) -> Json:
    world["vars"]["openshift_disable_check"] = CHECKS_THAT_CANNOT_RUN
    world["until"] = _END_OF_AN_INSTALL if kind == "install" else _END_OF_AN_UPGRADES_CHECKS
    if world["playbook"].endswith("deploy_cluster.yml"):
        world["first"] = "playbooks/prerequisites.yml"
    for twist in twists:
        twist(world)
    return world
