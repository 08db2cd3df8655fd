"""What a check gives back."""

from enum import Enum
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple, Union

from ...kubernetes.queries import Missing
from ...output.layout import first_names
from .commands import Command
from .steps import Due

_MOST_SUBJECTS = 5  # in one sentence


class Effect(Enum):
    BLOCKS_THE_PLAN = "blocks, and cannot be waived"
    BLOCKS_LATER_HOPS_TOO = "blocks its hop, and every later minor version update"
    BLOCKS = "blocks its hop"
    NODES_PENDING = "is about nodes that have not yet reached the control plane's version"
    WARNS = "warns"
    WAIVED = "is waived"


def blocks_if(condition: object) -> Effect:
    return Effect.BLOCKS if condition else Effect.WARNS


class Finding(NamedTuple):
    subject: str
    message: str
    fix: str
    hop: Optional[str] = None  # the version of the first hop that it stops; None stops the whole plan
    effect: Effect = Effect.BLOCKS
    due: Due = Due.FIX
    command: Optional[Command] = None  # it carries out the fix, or shows the cause
    reasons: Tuple[str, ...] = ()  # what the cluster's Upgradeable condition calls this same cause
    repeats: Tuple[str, ...] = ()  # the reasons of that condition, if this finding only passes it on
    is_resolved_by_steps: bool = False  # the fix only repeats steps of the plan's operators

    @property
    def blocks(self) -> bool:
        return self.effect in (Effect.BLOCKS_THE_PLAN, Effect.BLOCKS_LATER_HOPS_TOO, Effect.BLOCKS)


class Gap(NamedTuple):
    """Something that a check could not look at. The runner adds one for all objects that it read and lacked."""

    why: str
    missing: Optional[Missing] = None  # from a NotSeen: this gap then stands in place of the runner's own


class Skipped(NamedTuple):
    """Something that nobody asked to have checked, or that does not apply. It does not make a plan incomplete."""

    why: str


CheckResults = Iterator[Union[Finding, Gap, Skipped]]


def with_images_as_one(findings: Sequence[Tuple[str, Finding]]) -> List[Tuple[str, Finding]]:
    """One finding for the images that a mirror lacks of each hop. The caller lists their commands apart."""
    groups: Dict[object, List[Tuple[str, Finding]]] = {}
    for position, (check, finding) in enumerate(findings):
        key = (finding.hop, finding.effect) if finding.due is Due.MIRROR else position
        groups.setdefault(key, []).append((check, finding))
    return [(group[0][0], _as_one([finding for _, finding in group])) for group in groups.values()]


def _as_one(findings: List[Finding]) -> Finding:
    first = findings[0]
    if first.due is not Due.MIRROR:
        return first
    names = first_names([finding.subject for finding in findings], _MOST_SUBJECTS)
    message = f"The mirror lacks {names} of {first.hop}." if findings[1:] else first.message
    fix = next((each.fix for each in findings if each.command is None), "Run the commands to mirror, below.")
    return first._replace(subject=names, message=message, fix=fix, command=None)
