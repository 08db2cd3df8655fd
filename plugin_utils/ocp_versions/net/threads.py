"""Calls that can be walked away from."""

import threading
from typing import Callable, Generic, List, TypeVar

from .deadline import Deadline

T = TypeVar("T")


class Background(Generic[T]):
    """Runs in a daemon thread. An executor's threads would hold up the worker's exit."""

    def __init__(self, function: Callable[[], T]) -> None:
        self._results: List[T] = []
        self._errors: List[Exception] = []
        self._thread = threading.Thread(target=self._run, args=(function,), daemon=True)
        self._thread.start()

    def _run(self, function: Callable[[], T]) -> None:
        try:
            self._results.append(function())
        except Exception as error:  # raised again by result()
            self._errors.append(error)

    def finishes_by(self, deadline: Deadline) -> bool:
        self._thread.join(deadline.left)
        return not self._thread.is_alive()

    def result(self) -> T:
        self._thread.join()
        if self._errors:
            raise self._errors[0]
        return self._results[0]
