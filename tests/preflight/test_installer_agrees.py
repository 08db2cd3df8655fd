"""Preflight, held to what the real installer was seen to do. `make lab` records that."""

import pytest

from devtools.lab import proof
from devtools.lab.generate import generate
from devtools.lab.image_names import IMAGE_NAMES
from devtools.lab.records import as_build, load_records
from ocp_versions.installer.builds import LAST_BUILDS

OUTCOMES = load_records(proof.OUTCOMES)


def test_every_generated_world_is_recorded():
    assert {name: outcome["world"] for name, outcome in OUTCOMES.items()} == generate(), "run `make lab ARGS=--keep`"
    assert len(OUTCOMES) >= 60


@pytest.mark.parametrize("name", OUTCOMES)
def test_it_agrees_and_its_settings_work(name):
    outcome = OUTCOMES[name]
    world, build = outcome["world"], outcome["build"]
    said = proof.preflight(world, build)
    assert proof.disagreements(world, said, outcome["seen"]) == []
    pinned = proof.with_settings(world, said["settings"])
    assert pinned == proof.with_settings(world, outcome.get("settings", {})), "run `make lab ARGS=--keep`"
    if said["settings"]:
        again = proof.preflight(pinned, build)
        assert again["ok"]
        assert proof.disagreements(pinned, again, outcome.get("seen_with_settings", outcome["seen"])) == []


@pytest.mark.parametrize("release", LAST_BUILDS)
def test_the_assumed_build_is_the_tip_of_its_branch(release):
    branch = "release-1.5" if release == (3, 5) else f"release-3.{release[1]}"
    tip = as_build(load_records(IMAGE_NAMES)[branch]["build"])._asdict()
    assumed = LAST_BUILDS[release]._asdict()
    assert set(dict(assumed.pop("removed_variables"))) == set(dict(tip["removed_variables"]))
    stock_ways = ("shown", "adopted", "release", "crio_switch", "strips_wildcard", "queries_version", "compares_")
    traits = [trait for trait in assumed if not trait.startswith((*stock_ways, "stated_defaults", "earlier_upgrades"))]
    assert {trait: assumed[trait] for trait in traits} == {trait: tip[trait] for trait in traits}
