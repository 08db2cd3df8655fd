"""A step: one thing that is left to do, who or what does it, and where it stands among the others."""

from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Dict, NamedTuple, Optional, Tuple

from ..commands import Command

if TYPE_CHECKING:
    from .findings import Finding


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
