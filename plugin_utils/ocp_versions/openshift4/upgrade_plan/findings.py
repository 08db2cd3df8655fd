"""What a check gives back."""

from enum import Enum
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple, Union

from ...kubernetes.queries import MissingObjects
from ...output.layout import first_names
from ..commands import Command
from .steps import Action, Due, Step

_MOST_TOLD_APART = 2
_MOST_SUBJECTS = 5  # in one sentence


class Effect(Enum):
    BLOCKS_THE_PLAN = "blocks, and cannot be waived"
    BLOCKS_LATER_HOPS_TOO = "blocks its hop, and every later minor version update"
    BLOCKS = "blocks its hop"
    NODES_PENDING = "is about nodes that have not yet reached the control plane's version"
    WARNS = "warns"
    ONLY_HAS_STEPS = "is not reported, since nothing is wrong"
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
    remedy: Tuple[Step, ...] = ()  # the steps that resolve it; with none, a person has to if it is no mere warning
    reasons: Tuple[str, ...] = ()  # what the cluster's Upgradeable condition calls this same cause
    repeats: Tuple[str, ...] = ()  # the reasons of that condition, if this finding only passes it on

    @property
    def blocks(self) -> bool:
        return self.effect in (Effect.BLOCKS_THE_PLAN, Effect.BLOCKS_LATER_HOPS_TOO, Effect.BLOCKS)


def manual_step(finding: Finding, hop: Optional[str]) -> Step:
    """A finding's fix, as a manual step before that hop."""
    return Step(hop, finding.due, Action.MANUAL, f"{finding.message} Fix: {finding.fix}", finding.command)


class Gap(NamedTuple):
    """Something that a check could not look at. The runner adds one for all objects that it read and lacked."""

    why: str
    missing: Optional[MissingObjects] = None  # from a NotSeen: this gap then stands in place of the runner's own


class Skipped(NamedTuple):
    """Something that nobody asked to have checked, or that does not apply. It does not make a plan incomplete."""

    why: str


CheckResults = Iterator[Union[Finding, Gap, Skipped]]


def told_once(findings: Sequence[Tuple[str, Finding]]) -> List[Tuple[str, Finding]]:
    """Many like warnings, or the images that a mirror lacks of one hop, as the first of them and a count."""
    groups: Dict[object, List[Tuple[str, Finding]]] = {}
    for position, (check, finding) in enumerate(findings):
        stands_alone = finding.blocks and finding.due is not Due.MIRROR
        key = position if stands_alone else (check, finding.hop, finding.effect, finding.fix)
        groups.setdefault(key, []).append((check, finding))
    told = []
    for (check, first), *others in groups.values():
        if len(others) < _MOST_TOLD_APART:
            told += [(check, first), *others]
        else:
            subjects = first_names([finding.subject for _, finding in others], _MOST_SUBJECTS)
            message = f"{first.message} There are {len(others)} more like it: {subjects}."
            told.append((check, first._replace(message=message)))
    return told
