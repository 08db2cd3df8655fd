"""The stock role beside the adopted one in the same world. Adopting may remove a failure, but never add one."""

from pathlib import Path
from typing import Dict, List, Optional, Set

from ocp_versions.openshift3.installer.variables import GIVEN, version_or_none

from .records import Json
from .world import World

PAIRS = Path(__file__).with_name("pairs.json")

SAME, BOTH_FAIL, FAILURE_REMOVED, WORSE = "the same", "both fail", "a failure is removed", "worse"
LAB_FAULT = "a run ended with no failure of a task, so it shows nothing"
# The ways in which the versions may differ. docs/openshift3-adopting.md lists each in these words.
MADE_PRECISE = "A floating version becomes a precise one"
PIN_REPLACES_FLOATING = "A precise `openshift_image_tag` replaces the floating tag that a host runs"
HOP_IS_PINNED = "`ocp_hop_versions=['v3.8.36']` pins the 3.8 hop of a 3.7 to 3.9 upgrade"
DOCUMENTED = (MADE_PRECISE, PIN_REPLACES_FLOATING, HOP_IS_PINNED)

FACTS = ("openshift_version", "openshift_image_tag", "openshift_pkg_version")


def has_failed(seen: Json) -> bool:
    return bool(seen["failures"]) or not seen["reached"]


def compare(description: Json, stock: Json, adopted: Json) -> str:
    """One of the outcomes above, or the documented difference."""
    if any(has_failed(seen) and not seen["failures"] for seen in (stock, adopted)):
        return LAB_FAULT
    if has_failed(adopted):
        return BOTH_FAIL if has_failed(stock) else WORSE
    world = World(description)
    if has_failed(stock):
        return FAILURE_REMOVED if _keeps_a_running_version(world, adopted) else WORSE
    if (_given_to_hosts(world, stock), stock["installs"]) == (_given_to_hosts(world, adopted), adopted["installs"]):
        return SAME
    if not all(map(_is_precise, _versions(stock))) and all(map(_is_precise, _versions(adopted))):
        return MADE_PRECISE
    hop_pins = {pin.lstrip("v") for pin in world.variables.get("ocp_hop_versions", ())}
    if hop_pins.intersection(adopted["versions"].get("m1", ())) and _versions(stock) == _versions(adopted):
        return HOP_IS_PINNED
    runs_a_floating_tag = any(host.running and not _is_precise(host.running) for host in world.hosts)
    pinned = world.variables.get("openshift_image_tag", "").lstrip("v")
    return PIN_REPLACES_FLOATING if runs_a_floating_tag and pinned in _versions(adopted) else WORSE


def _given_to_hosts(world: World, seen: Json) -> Dict[str, List[Optional[str]]]:
    """The version, image tag and package pin of each host that got a version."""
    return {
        host.name: [{**host.variables, **seen["facts"][host.name]}.get(name) for name in FACTS]
        for host in world.hosts
        if GIVEN in seen["facts"].get(host.name, {})
    }


def _versions(seen: Json) -> Set[str]:
    return {facts[GIVEN] for facts in seen["facts"].values() if GIVEN in facts}


def _is_precise(text: str) -> bool:
    version = version_or_none(GIVEN, text)
    return version is not None and version.precise


def _keeps_a_running_version(world: World, seen: Json) -> bool:
    """Outside an upgrade, getting through is no improvement if it gives the first master another version."""
    first_master = world.hosts[0]
    if "/upgrades/v" in world.description["playbook"] or not _is_precise(first_master.running):
        return True
    return bool(seen["facts"].get(first_master.name, {}).get(GIVEN, first_master.running) == first_master.running)
