"""Whether the update graph leads to the target at all, and in the way that was asked for."""

from ...errors import inert, listing
from ...versions.releases import dotted
from ..findings import CheckResults, Effect, Finding, blocks_if
from ..releases.table import FIRST_TO_REFUSE_A_SKIP
from ..steps.control_plane_only import SUBJECT, refusal
from ..update_graph.explanation import what_brings_it_in_reach, what_helps, what_is_out_of_reach, what_stops
from ..update_graph.options import MISMATCH_REMEDY
from ..update_graph.planner import ClosedHop
from ..upgrade import Hop, Upgrade
from .runner import Check


def check(upgrade: Upgrade) -> CheckResults:
    yield from _why_there_is_no_path(upgrade)
    yield from _check_control_plane_only(upgrade)
    unknown, closed_hop = upgrade.unknown_among, upgrade.closed_hop
    mistyped = [version for version in unknown.versions if not (closed_hop and closed_hop.end == version)]
    if mistyped:
        yield Finding(
            subject="unknown-among",
            message=f"`among` has {listing(mistyped)}, which the channels of the update graph do not have.",
            fix="Correct the list if it is mistyped. A version that is not in the graph cannot be a hop.",
            effect=blocks_if(unknown.are_meant_as_hops),
        )
    elif upgrade.is_off_the_approved_path:
        yield Finding(
            subject="not-among",
            message="The cluster runs a version that is not on the approved path in `among`. The hops lead back to it.",
            fix="Find out who updated the cluster, and whether the approval still holds.",
            effect=Effect.WARNS,
        )
    if upgrade.image_mismatch:
        # A mirror lacks every image of another architecture, which must not make the cluster look up to date.
        has_hops = bool(upgrade.hops or upgrade.newer_unmirrored)
        yield Finding(subject="image", message=upgrade.image_mismatch, fix=MISMATCH_REMEDY, effect=blocks_if(has_hops))
    out_of_reach = upgrade.out_of_reach
    if out_of_reach:
        message, fix = what_is_out_of_reach(out_of_reach), what_brings_it_in_reach(out_of_reach)
        yield Finding(subject=out_of_reach.newest, message=message, fix=fix, effect=Effect.WARNS)
    if upgrade.newer_unmirrored:
        message = f"{upgrade.newer_unmirrored} is newer, but the mirrors lack a release on the way to it."
        yield Finding(
            subject=upgrade.newer_unmirrored,
            message=message,
            fix="Name it as the target to see what to mirror.",
            effect=Effect.WARNS,
        )
    for hop in filter(_skips_a_release, upgrade.hops):
        yield _skipped_release(hop)


def _why_there_is_no_path(upgrade: Upgrade) -> CheckResults:
    """A plan without hops must not pass for ready, so those findings cannot be waived."""
    no_path = upgrade.no_path
    if upgrade.closed_hop:
        yield _closed_hop(upgrade.closed_hop, has_another_path=bool(upgrade.hops))
    elif no_path:
        message = what_stops(no_path)
        yield Finding(
            subject=str(no_path.target),
            message=message[0].upper() + message[1:],
            fix=what_helps(no_path),
            effect=Effect.BLOCKS_THE_PLAN,
        )
    elif upgrade.not_in_graph:
        fix = "Choose another target or channel, or use a newer update graph."
        yield Finding(subject="graph", message=upgrade.not_in_graph, fix=fix, effect=Effect.BLOCKS_THE_PLAN)


def _closed_hop(hop: ClosedHop, has_another_path: bool) -> Finding:
    fix = "Plan again without `among` (in preflight4.yml, ocp_among), and have the new path approved."
    if hop.risks:
        names = inert(", ".join(hop.risks))
        cause = f"it is a conditional update with the known risks {names}"
        fix = f"To take it, add {names} to accept_risks. Otherwise: {fix}"
    elif hop.is_in_graph:
        cause = "the update graph does not offer that update"
    else:
        cause = f"{hop.end} is not in the channels of the update graph"
    if has_another_path:
        fix += " The hops shown use only some of the approved versions. To take them, waive path:among."
    return Finding(
        subject="among",
        message=f"The approved hop from {hop.start} to {hop.end} is not possible: {cause}.",
        fix=fix,
        effect=Effect.BLOCKS if has_another_path else Effect.BLOCKS_THE_PLAN,
    )


def _check_control_plane_only(upgrade: Upgrade) -> CheckResults:
    refused = refusal(upgrade)
    early = [hop for hop in upgrade.minor_updates if hop.channel.startswith(("fast-", "candidate-"))]
    if refused:
        yield refused
    elif upgrade.control_plane_only and early:
        yield Finding(
            subject=SUBJECT,
            message=(
                "Control Plane Only updates are offered once they are in the stable channels, "
                f"and the update to {early[0].version} is from {early[0].channel}."
            ),
            fix=f"Set `channel` (in preflight4.yml, ocp_channel) to eus-{dotted(upgrade.hops[-1].enters)}.",
            effect=Effect.WARNS,
        )


def _skipped_release(hop: Hop) -> Finding:
    is_refused = hop.leaves >= FIRST_TO_REFUSE_A_SKIP
    message = f"The update from {dotted(hop.leaves)} to {hop.version} skips a minor version."
    if is_refused:
        message += " The Cluster Version Operator rejects such an update."
    fix = "Update to the minor version in between first."
    return Finding(subject=hop.version, message=message, fix=fix, hop=hop.version, effect=blocks_if(is_refused))


def _skips_a_release(hop: Hop) -> bool:
    """The cluster lets any release of 4 go to 5.0, and leaves it to the graph to say from which."""
    if hop.enters[0] == hop.leaves[0]:
        return hop.enters[1] > hop.leaves[1] + 1
    return hop.enters != (hop.leaves[0] + 1, 0)


CHECK = Check(check)
