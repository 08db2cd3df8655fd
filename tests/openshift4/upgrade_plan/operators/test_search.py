"""The search against one that tries every sequence of channel changes."""

import cProfile
import pstats
import random

import pytest

from devtools import catalogs
from ocp_versions.openshift4.catalog.model import parse_package
from ocp_versions.openshift4.catalog.upgrades import Installed, head, upgrade_path
from ocp_versions.openshift4.operators.search import Offer, Position, best_route

CHANNELS = "abc"
VERSIONS = range(1, 8)
FIRST = 16  # the running release's minor version


def bundle(number):
    return Installed(name=f"op.v{number}.0.0", version=f"{number}.0.0")


def number_of(installed):
    return int(installed.version.partition(".")[0])


def made_up_case(seed):
    """A channel is a run of versions that moves up from release to release, and may be reached from earlier ones."""
    chance = random.Random(seed)
    limits = {number: chance.choice([None, FIRST + number // 2, FIRST + number // 3 + 1]) for number in VERSIONS}
    properties = {
        bundle(number).name: [{"type": "olm.maxOpenShiftVersion", "value": f"4.{limit}"}]
        for number, limit in limits.items()
        if limit
    }
    packages = []
    for stage in range(chance.randint(1, 4)):
        channels = {}
        for name in sorted(chance.sample(CHANNELS, chance.randint(1, 3))):
            lowest = min(1 + 2 * CHANNELS.index(name) + chance.randint(0, stage), 7)
            numbers = range(lowest, min(lowest + chance.randint(1, 2), 8))
            channels[name] = catalogs.chain("op", *(bundle(number).version for number in numbers))
            channels[name][0]["skipRange"] = f">={max(lowest - chance.randint(1, 4), 0)}.0.0 <{lowest}.0.0"
        packages.append(parse_package("op", catalogs.package("op", channels, properties)))
    return packages, limits


def followed(package, name, start):
    path = upgrade_path(package, package.channels[name], start) if name in package.channels else []
    return bundle(number_of(path[-1])) if path else start


def leads_on(package, name, start):
    channel = package.channels.get(name)
    return channel and (head(package, channel).name == start.name or upgrade_path(package, channel, start))


def every_plan(packages, limits, stage=0, installed=bundle(1), channel="a", changes=(), removed=0):  # noqa: B008
    """Those that pass every hop and end at a head, each as (hops onto a removed channel, changes, last version)."""
    package = packages[stage]

    removed += channel not in package.channels
    choices = [(followed(package, channel, installed), channel, changes)]
    for at, on, made in choices:  # it grows as it is read
        if sum(each == stage for each in made) < 3:
            for name in package.channels:
                if name != on and any(leads_on(each, name, at) for each in packages[stage : stage + 2]):
                    choices.append((followed(package, name, at), name, (*made, stage)))
    for at, on, made in set(choices):
        if stage == len(packages) - 1:
            if on in package.channels and head(package, package.channels[on]).name == at.name:
                yield removed, made, number_of(at)
        elif (limits[number_of(at)] or 99) > FIRST + stage:
            yield from every_plan(packages, limits, stage + 1, at, on, made, removed)


def route_through(packages, limit=None, channel="a"):
    releases = [(4, FIRST + stage) for stage in range(len(packages))]
    offers = [
        Offer(release=release, package=package, next_release=following)
        for release, package, following in zip(releases, packages, [*releases[1:], None])
    ]
    return best_route(Position(installed=bundle(1), limit=limit and (4, limit), channel=channel), offers)


@pytest.mark.parametrize("batch", range(4))
@pytest.mark.slow
def test_the_route_is_the_best_of_all_plans(batch):
    change_counts = set()
    for seed in range(100 * batch, 100 * batch + 100):
        packages, limits = made_up_case(seed)
        plans = list(every_plan(packages, limits))
        route = route_through(packages, limits[1])
        assert (route.is_stopped or route.is_stranded) == (not plans), seed
        if plans:
            best = min(plans, key=lambda plan: (plan[0], len(plan[1]), [-stage for stage in plan[1]], plan[2]))
            changes = tuple(move.stage for move in route.moves if move.changes_channel)
            assert (len(route.without_channel), changes, number_of(route.end.installed)) == best, seed
            change_counts.add(len(changes))
    assert change_counts >= {0, 1, 2}


def test_a_change_of_channel_never_downgrades():
    channels = {
        "old": [{"name": "op.v0.9.0", "skipRange": "<2.0.0"}],
        "new": [{"name": "op.v2.0.0", "skipRange": "<2.0.0"}],
    }
    route = route_through([parse_package("op", catalogs.package("op", channels))])
    assert (route.end.channel, route.end.installed) == ("new", bundle(2))


def test_a_subscription_with_no_channel_follows_the_default_first_and_then_the_others():
    channels = {
        "stable": catalogs.chain("op", "1.0.0", "2.0.0"),
        "alpha": catalogs.chain("op", "1.0.0", "1.5.0"),
        "fast": catalogs.chain("op", "2.0.0", "3.0.0"),
    }
    (move,) = route_through([parse_package("op", catalogs.package("op", channels))], channel="").moves
    assert ([each.version for each in move.installs], move.changes_channel) == (["2.0.0", "3.0.0"], False)


@pytest.mark.slow
def test_the_work_follows_the_size_of_the_catalog():
    """Work is counted in calls. Twice as many cumulative channels have four times as many entries."""
    calls = []
    for count in (15, 30):
        package = parse_package("op", catalogs.cumulative("op", count))
        with cProfile.Profile() as profile:
            route = route_through([package] * 3, channel="gone")
        assert route.end.channel == "stable-1.0"
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[1] < 5 * calls[0]
