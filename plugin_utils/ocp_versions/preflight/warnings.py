"""What blocks nothing, but an operator should know before the window."""

from typing import Iterator, List, Optional, Sequence

from ..errors import OcpError
from ..filters import ocp_is_precise
from ..rules.arguments import is_unset
from ..rules.constraints import read_hop_versions
from ..rules.decision import Decision
from ..rules.releases import dotted
from ..rules.version import Version
from .catalog import Catalog
from .hosts import HOPS, PACKAGE, RELEASE, TAG
from .scope import SCALE_UP, UPGRADE, Scope
from .stage import Leg, Stage


def plan_warnings(scope: Scope, stages: Sequence[Stage], catalog: Catalog, running: Optional[Version]) -> List[str]:
    """`running` is what the first master runs."""
    warnings: List[str] = []
    if scope.kind == SCALE_UP and running is None:
        warnings.append("What the first master runs is unknown, so new hosts are planned as for an install.")
    for stage in stages:
        warnings += _stage_warnings(stage, catalog, running if scope.kind == SCALE_UP else None)
    warnings += _unused_hop_pins([leg for stage in stages for leg in stage.legs])
    if scope.kind == UPGRADE and scope.cluster.new:
        warnings.append("new_masters and new_nodes are left out, since an upgrade does not touch them.")
    return list(dict.fromkeys(warnings))


def _stage_warnings(stage: Stage, catalog: Catalog, running: Optional[Version]) -> Iterator[str]:
    decided = [(leg, row, row.decision) for leg, row in zip(stage.legs, stage.rows) if row.decision]
    for leg, row, decision in decided:
        version = decision.version
        if row.floating_tag:
            yield from _tag_is_behind(row.floating_tag, version, catalog.versions(leg.host.peers, version.release))
        yield from _pin_is_floating(leg, decision)
        if leg.likely_hop() is None:
            yield f"Nothing names a release, and each installer has its own default. Set {RELEASE}."
        if running and not running.agrees_with(version):
            yield f"{row.decided_by} gives new hosts {version.bare}, which differs from the cluster's {running.bare}."
    versions = sorted({decision.version.numbers for _, _, decision in decided})
    if len(versions) > 1:
        yield (
            f"Hosts get different versions ({', '.join(map(dotted, versions))}). "
            "Unless it has pins, the installer gives them all the first master's."
        )


def _tag_is_behind(tag: str, version: Version, precise: List[Version]) -> Iterator[str]:
    newest = max((other.numbers for other in precise if version.pre or not other.pre), default=())
    if newest > version.numbers:
        yield f"{tag} points to {version.bare}, which is behind the newest precise tag, v{dotted(newest)}."


def _pin_is_floating(leg: Leg, decision: Decision) -> Iterator[str]:
    name = TAG if leg.host.containerized else PACKAGE
    pin = leg.host.peers.variable(name)
    if leg.is_last and decision.decided_by != "available" and not (is_unset(pin) or ocp_is_precise(pin)):
        yield (
            f"{name} is floating, and the installer uses it as it stands. "
            f"Pin it, or hosts may not get {decision.version.bare}."
        )


def _unused_hop_pins(legs: Sequence[Leg]) -> Iterator[str]:
    middle = {leg.hop for leg in legs if not leg.is_last}
    for leg in legs:
        try:
            pins = read_hop_versions(leg.host.peers.variable(HOPS), HOPS)
        except OcpError:
            continue  # its rows say so
        for release, pin in pins.items():
            if release not in middle:
                yield f"{HOPS} has {pin}, which pins nothing: {dotted(release)} is not a middle hop of this plan."
