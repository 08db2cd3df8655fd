"""A step: one thing that is left to do, who or what does it, and where it stands among the others."""

from enum import IntEnum


class Due(IntEnum):
    """The order of a hop's steps. Those that follow the last hop have the same order."""

    FIRST = 1  # cancelling a requested update, which any other step could start
    MIRROR = 5
    FIX = 8
    CONSENT = 12  # these say that the cluster is ready for one hop, so they come last before it
