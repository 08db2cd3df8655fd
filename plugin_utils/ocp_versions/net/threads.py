"""Doing many things at once, on a bounded number of threads. The caller may leave without waiting for them."""

import resource
import threading
from collections import deque
from functools import partial
from queue import Queue
from typing import Any, Callable, Deque, Generic, Iterable, Iterator, List, TypeVar

from .deadline import Deadline

T = TypeVar("T")

# The usual 8 MiB for each would use up an address space that `ulimit -v` has made small.
_STACK_BYTES = 1024 * 1024
_WHOLE_STACK_BYTES = 8 * 1024 * 1024
_THREADS_OF_A_CALL = 32  # about as many as one call of as_finished may start
# glibc reserves 64 MiB of address space for each thread's allocations, and twice that while it does so. A thread that
# runs out while it starts never reports back, and Python waits for it for ever. So there must be room for each.
_ADDRESS_SPACE_PER_THREAD = 128 * 1024 * 1024


class Task(Generic[T]):
    """A call that is made once, by whichever thread gets to it first."""

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self._claim = threading.Lock()
        self._unfinished = threading.Lock()
        self._unfinished.acquire()
        self._results: List[T] = []
        self._errors: List[Exception] = []

    def run(self) -> None:
        if self._claim.acquire(blocking=False):
            try:
                self._results.append(self._function())
            except Exception as error:  # result() raises it again
                self._errors.append(error)
            finally:
                self._unfinished.release()

    def cancel(self) -> None:
        """If it has not begun, it never will. Nobody may wait for it after this."""
        self._claim.acquire(blocking=False)

    def finishes_by(self, deadline: Deadline) -> bool:
        finished = self._unfinished.acquire(timeout=deadline.left)
        if finished:
            self._unfinished.release()
        return finished

    def result(self) -> T:
        """If no thread has begun the task, the calling thread runs it. So waiting for a task can never deadlock."""
        self.run()
        with self._unfinished:
            if self._errors:
                raise self._errors[0]
            return self._results[0]


class Workers:
    """Up to `limit` threads, counting the one that waits for the results."""

    def __init__(self, limit: int) -> None:
        self._spare = _threads_that_fit(limit) - 1
        self._waiting: Deque[Task[Any]] = deque()
        self._urgent: Deque[Task[Any]] = deque()
        self._lock = threading.Lock()

    def start(self, function: Callable[[], T], urgent: bool = False) -> Task[T]:
        """An urgent task is one that a running task waits for."""
        task = Task(function)
        with self._lock:
            (self._urgent if urgent else self._waiting).append(task)
            has_a_spare_thread = self._spare > 0
            if has_a_spare_thread:
                self._spare -= 1
        if has_a_spare_thread:
            _start_thread(self._work)  # if there is none to be had, the work goes on with fewer
        return task

    def drop_waiting(self) -> None:
        with self._lock:
            self._waiting.clear()
            self._urgent.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                queue = self._urgent or self._waiting
                if not queue:
                    self._spare += 1
                    return
                task = queue.popleft()
            task.run()


def _threads_that_fit(wanted: int) -> int:
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    if address_space == resource.RLIM_INFINITY:
        return wanted
    return max(min(wanted, address_space // _ADDRESS_SPACE_PER_THREAD), 1)


def start_task(function: Callable[[], T]) -> Task[T]:
    """Start a call that takes no time-out. With no thread to be had, it is made here and now."""
    task = Task(function)
    if not _start_thread(task.run):
        task.run()
    return task


def as_finished(calls: Iterable[Callable[[], T]], limit: int) -> Iterator[T]:
    """The results of calls that may each do much, and start threads of their own.

    A call is taken only when fewer than `limit` are unfinished, so a generator of calls needs memory for that many.
    """
    limit = _threads_that_fit(limit * _THREADS_OF_A_CALL) // _THREADS_OF_A_CALL
    finished: Queue[Task[T]] = Queue()
    unfinished = 0

    def run(task: Task[T]) -> None:
        task.run()
        finished.put(task)

    for task in map(Task, calls):
        if limit < 2 or not _start_thread(partial(run, task), _WHOLE_STACK_BYTES):
            run(task)
        unfinished += 1
        while unfinished and (unfinished >= limit or not finished.empty()):
            unfinished -= 1
            yield finished.get().result()
    for _ in range(unfinished):
        yield finished.get().result()


_starting = threading.Lock()


def _start_thread(function: Callable[[], None], stack_bytes: int = _STACK_BYTES) -> bool:
    """A daemon thread: those of an executor would hold up the worker's exit."""
    with _starting:
        usual = threading.stack_size(stack_bytes)
        try:
            threading.Thread(target=function, daemon=True).start()
        except (RuntimeError, MemoryError):
            return False
        finally:
            threading.stack_size(usual)
    return True
