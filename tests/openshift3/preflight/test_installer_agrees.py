"""Preflight, verified against what the real installer was seen to do. `make lab` records that."""

import pytest

from devtools.lab import proof
from devtools.lab.checked_worlds import chosen_worlds
from devtools.lab.generate import generate
from devtools.lab.records import as_build, load_records
from ocp_versions.openshift3.installer.builds import LAST_BUILDS

OUTCOMES = load_records(proof.OUTCOMES)
BUILDS = load_records(proof.BUILDS)


def test_every_generated_world_is_recorded():
    recorded = {name: outcome["world"] for name, outcome in OUTCOMES.items()}
    assert recorded == {**generate(), **chosen_worlds()}, "run `make lab ARGS=--keep`"
    assert len(OUTCOMES) >= 60


@pytest.mark.parametrize("name", OUTCOMES)
@pytest.mark.slow
def test_it_agrees_and_its_settings_work(name):
    outcome = OUTCOMES[name]
    world, build = outcome["world"], BUILDS[outcome["world"]["tree"]]
    said = proof.preflight(world, build)
    assert proof.disagreements(world, build, said, outcome["seen"]) == []
    pinned = proof.with_settings(world, said["settings"])
    assert pinned == proof.with_settings(world, outcome.get("settings", {})), "run `make lab ARGS=--keep`"
    if said["settings"]:
        again = proof.preflight(pinned, build)
        assert again["ok"]
        assert proof.disagreements(pinned, build, again, outcome.get("seen_with_settings", outcome["seen"])) == []


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("3.7-install-1", {"failures": {"m1": "Package atomic-openshift-excluder not found"}}, "m1 stops with"),
        ("3.7-install-1", {"failures": {"m1": "a failure that nobody knows"}}, "m1 stops with"),
        ("checked-3.9-origin", {"installs": {"n1": ["origin-unheard-of-3.9.27"]}}, "takes origin-unheard-of"),
        ("checked-3.9-origin", {"skopeo": {"n1": ["docker.io/openshift/unheard-of:v1"]}}, "asks for openshift/unheard"),
    ],
)
@pytest.mark.slow
def test_the_proof_notices_another_cause_rpm_or_image(name, change, words):
    world, seen = OUTCOMES[name]["world"], {**OUTCOMES[name]["seen"], **change}
    build = BUILDS[world["tree"]]
    (disagreement,) = proof.disagreements(world, build, proof.preflight(world, build), seen)
    assert words in disagreement


@pytest.mark.parametrize("release", LAST_BUILDS)
def test_the_assumed_build_is_the_tip_of_its_branch(release):
    branch = "release-1.5" if release == (3, 5) else f"release-3.{release[1]}"
    tip = as_build(BUILDS[branch])._asdict()
    assumed = LAST_BUILDS[release]._asdict()
    assert set(dict(assumed.pop("removed_variables"))) == set(dict(tip["removed_variables"]))
    traits = set(assumed) - {"shown", "adopted", "release", "misreads_origin", "stated_defaults", "earlier_upgrades"}
    assert {trait: assumed[trait] for trait in traits} == {trait: tip[trait] for trait in traits}
