"""Slowing down for a server that limits its rate. No server says what its limit is, so the pace is found by trial."""

import threading
import time
from typing import NamedTuple

from .deadline import Deadline

_LONGEST_GAP = 2.0
# What the gap between requests is multiplied by.
_AFTER_A_REFUSAL = 1.15
_AFTER_REFUSALS_IN_A_ROW = 2.0
_AFTER_AN_ANSWER = 0.998
_AFTER_AN_ANSWER_BEFORE_ANY_REFUSAL = 0.8


class RateClass(NamedTuple):
    """Requests that a server is likely to count together. The times are seconds between one request and the next."""

    name: str
    gap_at_first: float
    gap_once_refused: float


# Quay allows 50 manifests a second after a burst of 10. That is the first guess for any server that answers 429.
USUAL = RateClass("usual", gap_at_first=0.0, gap_once_refused=0.0205)


class Pacer:
    """The pace of one class of requests to one host. Many threads may use it."""

    def __init__(self, rate_class: RateClass, closed: threading.Event) -> None:
        self.has_been_refused = False
        self._class = rate_class
        self._closed = closed
        self._gap = rate_class.gap_at_first
        self._last_turn = self._slowed_at = 0.0
        self._answered_at = time.monotonic()
        self._turn = threading.Lock()

    def wait_for_a_turn(self, deadline: Deadline) -> float:
        """Returns the time of the turn. If the deadline is near, the request goes out of turn and may be refused."""
        latest = time.monotonic() + deadline.left / 2
        if self._gap and self._turn.acquire(timeout=deadline.left / 2):
            try:
                # A refusal may put the turn off while this thread waits for it.
                while time.monotonic() < min(self._last_turn + self._gap, latest) and not self._closed.is_set():
                    self._closed.wait(min(self._last_turn + self._gap, latest) - time.monotonic())
                # Counting from when the turn was due keeps a slow wake-up from slowing the pace.
                self._last_turn = max(min(self._last_turn + self._gap, latest), time.monotonic() - self._gap / 2)
            finally:
                self._turn.release()
        return time.monotonic()

    def note_answer(self) -> None:
        self._answered_at = time.monotonic()
        self._gap *= _AFTER_AN_ANSWER if self.has_been_refused else _AFTER_AN_ANSWER_BEFORE_ANY_REFUSAL

    def note_refusal(self, sent_at: float) -> None:
        if sent_at < self._slowed_at:
            return  # it went out at a pace that has been given up already
        if not self.has_been_refused:
            self._gap = self._class.gap_once_refused
        else:
            factor = _AFTER_A_REFUSAL if self._answered_at > self._slowed_at else _AFTER_REFUSALS_IN_A_ROW
            self._gap = min(self._gap * factor, _LONGEST_GAP)
        self.has_been_refused = True
        self._slowed_at = self._last_turn = time.monotonic()

    def has_refused_for(self, seconds: float) -> bool:
        """Whether the server has refused for so long that a quota must be spent, and waiting will not help."""
        return self.has_been_refused and time.monotonic() - self._answered_at > seconds
