"""What a check gives back, and the steps that resolve a finding: who or what takes each, and in which order."""

from enum import Enum, IntEnum, auto
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple, Union

from ..kubernetes.queries import MissingObjects
from ..output.layout import first_names
from .commands import Command

_MOST_TOLD_APART = 2
_MOST_SUBJECTS = 5  # in one sentence


NOT_CHECKED = "not-checked"


class Action(Enum):
    RUN = "run"  # it changes the cluster, and is safe to run unattended once it is first
    WAIT = "wait"  # it changes nothing, and succeeds once the cluster has got there
    MANUAL = "manual"  # it needs a person


class Due(IntEnum):
    """The order of a hop's steps. Those that follow the last hop have the same order."""

    FIRST = auto()  # cancelling a requested update, which any other step could start
    LIVE = auto()  # planning from the cluster itself, in place of saved objects
    GAP = auto()  # what could not be checked
    STALL = auto()  # what would keep the next waits from ever ending, even if it is only a warning
    RUNNING = auto()  # waiting for an update of the control plane that was started before this plan
    SETTLE = auto()  # waiting for whatever else is under way, which may end many a fault
    RESUME = auto()  # the MachineHealthChecks that were paused for that
    MIRROR = auto()
    FIX = auto()
    CATALOG = auto()  # repointing it
    SUBSCRIPTION = auto()  # the changes of channel that wait for nothing; one operator's update may need another's
    INSTALL = auto()
    CONSENT = auto()  # these say that the cluster is ready for one hop, so they follow all that makes it so
    POOLS = auto()  # pausing them
    CHANNEL = auto()
    OFFER = auto()  # the cluster must list the update
    PAUSE = auto()  # the MachineHealthChecks
    UPDATE = auto()  # starting the hop or unpausing a pool, and waiting for that
    AFTER = auto()  # resuming the MachineHealthChecks
    LAST = auto()  # the nodes that only a person updates


class Step(NamedTuple):
    hop: Optional[str]  # the version of the hop that it leads up to or finishes; None after the last one
    due: Due
    action: Action
    summary: str
    command: Optional[Command] = None
    rank: int = 0  # among the steps that are due together
    note: str = ""  # sentences for the reader of a runbook
    by_hand: Tuple[Command, ...] = ()  # what a runbook has in place of the command, since it cannot plan again
    cause: Optional[Tuple[str, "Finding"]] = None  # the finding that it resolves, with the name of its check

    @property
    def blocks(self) -> bool:
        return self.cause is not None and self.cause[1].blocks

    @property
    def sentence(self) -> str:
        return self.summary if self.summary.endswith(".") else f"{self.summary}."

    def as_result(self) -> Dict[str, object]:
        command = self.command.arguments if self.command else None
        return {"hop": self.hop, "kind": self.action.value, "summary": self.summary, "command": command}


def change(hop: Optional[str], due: Due, summary: str, command: Command, in_git: str = "") -> Step:
    """`in_git` is the setting to make there instead, if Argo CD manages the object and would undo the command."""
    if in_git:
        return Step(hop, due, Action.MANUAL, f"{summary} in Git, for Argo CD to apply: {in_git}")
    return Step(hop, due, Action.RUN, summary, command) if command.is_exact else Step(hop, due, Action.MANUAL, summary)


def wait(hop: Optional[str], due: Due, what: str, command: Command) -> Step:
    return Step(hop, due, Action.WAIT, f"Wait for {what}", command)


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
