"""Warnings: what blocks nothing, but an operator should know before the window."""

from typing import Iterator, Optional, Sequence

from ..arguments import is_unset
from ..constraints import read_hop_versions
from ..errors import OcpError
from ..filters import ocp_is_precise
from ..releases import dotted
from ..version import Version
from .catalog import Catalog
from .stage import Leg, Row


def stage_warnings(
    legs: Sequence[Leg], rows: Sequence[Row], catalog: Catalog, cluster: Optional[Version]
) -> Iterator[str]:
    """`cluster` is what the first master runs, in a scale-up."""
    decided = [(leg, row, row.decision.version) for leg, row in zip(legs, rows) if row.decision]
    for leg, row, version in decided:
        if row.floating_tag:
            tags = catalog.versions(leg.host.peers, version.release)
            newer = [tag for tag in tags if tag.numbers > version.numbers and (version.pre or not tag.pre)]
            if newer:
                newest = max(newer, key=lambda tag: tag.numbers).bare
                yield f"{row.floating_tag} points to {version.bare}, which is behind the newest precise tag, v{newest}."
        own_pin = "openshift_image_tag" if leg.host.containerized else "openshift_pkg_version"
        value = leg.variable(own_pin, {})
        if (
            leg.is_last
            and row.decision
            and row.decision.decided_by != "available"
            and not (is_unset(value) or ocp_is_precise(value))
        ):
            yield (
                f"{own_pin} is floating, and the installer uses it as it stands. "
                f"Pin it, or hosts may not get {version.bare}."
            )
        if cluster and not cluster.agrees_with(version):
            yield (
                f"{row.decided_by} gives new hosts {version.bare}, which differs from the {cluster.bare} that "
                "the cluster runs."
            )
    versions = sorted({version.numbers for _, _, version in decided})
    if len(versions) > 1:
        yield (
            f"Hosts get different versions ({', '.join(map(dotted, versions))}). "
            "Unless it has pins, the installer gives them all the first master's."
        )


def unused_hop_pins(legs: Sequence[Leg]) -> Iterator[str]:
    middle = {leg.hop for leg in legs if not leg.is_last}
    for leg in legs:
        try:
            pins = read_hop_versions(leg.variable("ocp_hop_versions", {}))
        except OcpError:
            continue  # its rows say so
        for release, pin in pins.items():
            if release not in middle:
                yield (
                    f"ocp_hop_versions has {pin}, which pins nothing: {dotted(release)} is not a middle hop of "
                    "this plan."
                )
