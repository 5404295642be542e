"""The processes in which clingo runs.

Grounding cannot be interrupted and clingo never frees a symbol, so it never happens in the caller's
process. A worker can be killed at any moment, and takes its memory with it.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from queue import SimpleQueue
from threading import Thread
from typing import Any, Self, TypeVar

from fol_genre.errors import FolGenreError
from fol_genre.logic.parallel.limits import Limits
from fol_genre.logic.parallel.resources import Resources

Result = TypeVar("Result")

#: A worker is replaced after this many jobs, so that a stream of them runs in level memory.
_JOBS_PER_LIFE = 8
# Threads of linear algebra would only compete with the other workers, and could reorder sums.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerDiedError(FolGenreError):
    """The engine's process was killed from outside."""


class Worker:
    """One process, for use in a `with` block. It answers jobs in the order in which they are sent."""

    def __init__(self, limits: Limits, modules: Sequence[str] = (), cores: int = 1) -> None:
        start = (
            f"import sys; sys.path[:] = {list(map(str, sys.path))!r}; "
            "from fol_genre.logic.parallel.process import Limits, serve; "
            f"serve({limits!r}, {list(modules)!r}, {int(cores)})"
        )
        self.jobs = 0
        # In a session of its own, so that Ctrl-C reaches only the parent, which then ends it.
        self._process = subprocess.Popen(
            [sys.executable, "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,
        )
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._postman = Thread(target=self._post, daemon=True)
        self._postman.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def send(self, function: Callable[..., object], arguments: Sequence[object]) -> None:
        """Ask for `function(watchdog, *arguments)`, without waiting for the worker to start or to listen."""
        self.jobs += 1
        self._outbox.put(pickle.dumps((function, arguments, False)))

    def settle(self, factory: Callable[..., object], arguments: Sequence[object]) -> None:
        """Build an object in the worker. Later jobs get it in place of the watchdog."""
        self._outbox.put(pickle.dumps((factory, arguments, True)))

    def receive(self) -> Any:
        assert self._process.stdout
        try:
            failed, value = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise WorkerDiedError(
                f"the engine's process ended unexpectedly (status {self._process.wait()}); "
                "it was killed, or the machine ran out of memory"
            ) from None
        if failed:
            raise value
        return value

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(None)
        self._postman.join()
        with suppress(OSError), self._process:
            pass

    def _post(self) -> None:
        assert self._process.stdin
        # If the worker is gone, `receive` says so.
        with suppress(OSError):
            while (job := self._outbox.get()) is not None:
                pickle.dump(job, self._process.stdin)
                self._process.stdin.flush()


class Workers:
    """Up to `count` workers, for use in a `with` block. Leaving it, by whatever way, kills them all."""

    def __init__(
        self, count: int, limits: Limits, modules: Sequence[str] = (), ready: int = 1, cores: int = 1
    ) -> None:
        """`ready` workers start at once and import `modules`; the others start when there is work.

        A search may spread over this many `cores` from each worker.
        """
        self.count = count
        self._start = partial(Worker, limits, modules, cores)
        self._workers = {slot: self._start() for slot in range(min(ready, count))}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._workers:
            self._workers.popitem()[1].kill()

    def map(self, function: Callable[..., Result], jobs: Iterable[Sequence[object]]) -> Iterator[Result]:
        """`function(watchdog, *job)` for each job, in order. Jobs are drawn only as they are needed."""
        busy: deque[Worker] = deque()
        for slot, job in zip(cycle(range(self.count)), jobs):
            finished = [busy.popleft().receive()] if len(busy) == self.count else []
            busy.append(self._worker(slot))
            busy[-1].send(function, job)
            yield from finished
        while busy:
            yield busy.popleft().receive()

    def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        (result,) = self.map(function, [arguments])
        return result

    def _worker(self, slot: int) -> Worker:
        if slot in self._workers and self._workers[slot].jobs >= _JOBS_PER_LIFE:
            self._workers.pop(slot).kill()
        if slot not in self._workers:
            self._workers[slot] = self._start()
        return self._workers[slot]


class WorkerPool(Workers):
    def __init__(self, resources: Resources | None = None, ready: int = 1) -> None:
        resources = resources or Resources()
        super().__init__(resources.cores, resources.limits, ["fol_genre.logic.engine.matching"], ready)
