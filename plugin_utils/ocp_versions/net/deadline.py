"""The time that one question may take."""

import time


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0.0)

    def for_socket(self) -> float:
        """The time left, never zero: that would make a socket non-blocking."""
        return max(self.left, 1e-6)
