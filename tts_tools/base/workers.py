"""Spreads work over the cores. This process works too, so one core needs no other process."""

import atexit
import gc
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from tts_tools.base.problems import ProblemError, error
from tts_tools.base.progress import Progress, no_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

# Starting a worker costs about as much as drawing this many cards.
_CARDS_A_WORKER = 45
_MOST_PROCESSES = 16
_LARGE_BLOCK = 16 * 2**20
_SECONDS_TO_FINISH = 1
"""After Ctrl-C or a failure, for a thread's task in hand."""


def process_count(jobs: int | None, cards: int) -> int:
    """How many processes pay for themselves on this many cards, within the user's limit."""
    return max(1, min(core_count(jobs), cards // _CARDS_A_WORKER))


def core_count(jobs: int | None) -> int:
    """How many cores to keep busy, within the user's limit."""
    if jobs is None:
        affinity = getattr(os, "sched_getaffinity", None)
        jobs = len(affinity(0)) if affinity else os.cpu_count() or 1
    return max(1, min(jobs, _MOST_PROCESSES))


def run_in_threads(function: Callable[[Task], object], tasks: Sequence[Task], threads: int) -> None:
    """For work that is mostly outside Python, as drawing is. Threads cost nothing to start."""
    queue: _Queue[Task, object] = _Queue(tasks, no_progress)
    failures: list[BaseException] = []

    def work() -> None:
        try:
            queue.drain(function)
        except BaseException as failure:
            failures.append(failure)

    others = [threading.Thread(target=work, daemon=True) for _ in tasks[1:threads]]
    # Threads that each hush warnings for a while would restore one another's settings.
    with warnings.catch_warnings(action="ignore" if others else None):
        try:
            for thread in others:
                thread.start()
            queue.drain(function)
            for thread in others:
                thread.join()
        finally:
            for thread in filter(threading.Thread.is_alive, others):
                thread.join(_SECONDS_TO_FINISH)
    if failures:
        raise failures[0]


def run_all(
    function: Callable[[Task], Result],
    tasks: Sequence[Task],
    processes: int,
    progress: Progress = no_progress,
) -> list[Result]:
    """The result of each task, in order. `function` and the tasks must be picklable."""
    with Crew(function) as crew:
        return crew.run(tasks, processes, progress)


class Crew(Generic[Task, Result]):
    """Processes that run one function. Hired early, they start up while the tasks are planned."""

    def __init__(self, function: Callable[[Task], Result]) -> None:
        self._function = function
        self._workers: list[tuple[Executor, Future[int]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._dismiss()

    def hire(self, processes: int) -> None:
        """Start workers until there are this many processes, this one included."""
        while len(self._workers) < processes - 1:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            worker = ProcessPoolExecutor(1, get_context("spawn"), _follow_parent)
            with _unheard_ctrl_c():
                self._workers.append((worker, worker.submit(_load, self._function)))

    def run(self, tasks: Sequence[Task], processes: int, progress: Progress) -> list[Result]:
        queue: _Queue[Task, Result] = _Queue(tasks, progress)
        self.hire(min(processes, len(tasks)))
        if self._workers:
            self._share(queue)
        else:
            queue.drain(self._function)
        self._dismiss()
        return [queue.results[index] for index in range(len(tasks))]

    def _share(self, queue: "_Queue[Task, Result]") -> None:
        from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

        def feed(worker: "Executor", ready: "Future[int]") -> None:
            ready.result()
            queue.drain(lambda task: worker.submit(self._function, task).result())

        with ThreadPoolExecutor(len(self._workers)) as threads:
            feeders = [threads.submit(feed, *worker) for worker in self._workers]
            try:
                queue.drain(self._function)
                for feeder in feeders:
                    feeder.result()
            except BrokenExecutor:
                message = "A worker process was stopped, perhaps for lack of memory. Try --jobs 1."
                raise ProblemError(error("worker-died", message)) from None
            except BaseException:
                self._stop_now()
                raise

    def _stop_now(self) -> None:
        """After Ctrl-C or a failure, nobody wants to wait for the tasks in hand."""
        for _, ready in self._workers:
            if ready.done() and not ready.exception():
                with suppress(OSError):
                    os.kill(ready.result(), signal.SIGTERM)

    def _dismiss(self) -> None:
        while self._workers:
            self._workers.pop()[0].shutdown(wait=False)


@cache
def tune_memory() -> None:
    """For a process that is ours alone."""
    # Drawing makes many small objects and few cycles, so the usual pace only costs time.
    gc.set_threshold(400_000, 20, 20)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc reuses the memory of smaller ones. Otherwise it
    # gets each picture's from the system anew, which is a sixth of a build's time.
    bytes(_LARGE_BLOCK)


class _Queue(Generic[Task, Result]):
    """Hands out one task at a time, so that no process waits while another has a backlog."""

    def __init__(self, tasks: Sequence[Task], progress: Progress) -> None:
        self.results: dict[int, Result] = {}
        self._waiting = deque(enumerate(tasks))
        self._total = len(tasks)
        self._progress = progress

    def drain(self, function: Callable[[Task], Result]) -> None:
        try:
            while True:
                try:
                    index, task = self._waiting.popleft()
                except IndexError:
                    return
                self.results[index] = function(task)
                self._progress(len(self.results), self._total)
        finally:
            self._waiting.clear()


@contextmanager
def _unheard_ctrl_c() -> Iterator[None]:
    """A process started in this block is deaf to Ctrl-C at once, and so prints no traceback."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _load(function: object) -> int:
    """Unpickling the function imports its module, before the worker is trusted with a task."""
    return os.getpid()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    tune_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
