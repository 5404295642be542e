"""The pool of workers in which clingo runs.

Grounding cannot be interrupted and clingo never frees a symbol, so it belongs in a process that can be
killed. A worker holds nothing that the caller cannot send again, so it can be replaced at any moment.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import count
from threading import Lock
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

from fol_genre.errors import InputError
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.parallel.cluster import Cluster, ClusterProcess
from fol_genre.logic.parallel.limits import resident_bytes
from fol_genre.logic.parallel.process import WorkerProcess
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.parallel.shards import SHARD_SIZE, piece_size

#: Pieces of less than this total size are ground sooner than a worker starts.
SMALL_INPUT = 1000
#: A worker is replaced, which frees clingo's symbols, once jobs that any could do have grown it so much.
_MOST_GROWTH = 60 * 2**20
# On Windows, Ctrl-C does not interrupt a wait.
_WAIT_SECONDS = 0.1


class Remote:
    """An object that a worker builds when a job first names it, and keeps as long as this handle lives."""

    _keys = count()

    def __init__(self, build: Callable[..., object], *arguments: object) -> None:
        self.key = next(self._keys)
        self.build = partial(build, *arguments)


class Job(NamedTuple):
    """A call of `function`, with its `arguments` and then the objects of its `remotes`."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    remotes: tuple[Remote, ...] = ()
    #: Jobs with one number go to one worker. Those with none are dealt out in turn.
    worker: int | None = None


class WorkerPool:
    """For use in a `with` block; leaving it, by whatever way, ends every worker.

    A worker starts when there is work for it, so a small job takes few of them.
    """

    def __init__(self, resources: Resources | None = None, ready: int = 0) -> None:
        """`ready` workers start at once, and load their libraries while the caller reads its input."""
        self._resources = resources = resources or Resources()
        self._cluster = Cluster(resources) if resources.scheduler else None
        self._workers: dict[int, _Worker] = {}
        self._ready = ready
        self.size = self.machines = 1

    def __enter__(self) -> Self:
        try:
            if self._cluster:
                addresses = self._cluster.addresses()
                self.size, self.machines = (
                    len(addresses),
                    len({each.rpartition(":")[0] for each in addresses}),
                )
            else:
                self.size = self._resources.most_workers()
            for number in range(self._ready):
                self._worker(number)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self._cluster:
            self._cluster.client.close()
        self.restart()

    def restart(self) -> None:
        """End the workers, and with them all their memory. Later jobs get new ones."""
        while self._workers:
            self._workers.popitem()[1].close()

    def preparing_for(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The same pieces. While they are read, as many workers start as they will keep busy."""
        size, started = 0, 0
        for piece in pieces:
            size += piece_size(piece)
            if started < self.size and size >= SMALL_INPUT + started * SHARD_SIZE // 4:
                self._worker(started)
                started += 1
            yield piece

    def run(self, jobs: Iterable[Job]) -> Iterator[Any]:
        """The result of each job, in order. Jobs are drawn only a little before they are needed."""
        running: deque[Future[Any]] = deque()
        for turn, job in enumerate(jobs):
            running.append(self.submit(job, turn))
            if len(running) == 2 * self.size:
                yield _first_result(running)
        while running:
            yield _first_result(running)

    def submit(self, job: Job, turn: int) -> Future[Any]:
        """Start one job. `turn` chooses the worker, if the job does not."""
        return self._worker(turn if job.worker is None else job.worker).submit(job)

    def _worker(self, number: int) -> _Worker:
        if (number := number % self.size) not in self._workers:
            self._workers[number] = _Worker(
                partial(ClusterProcess, self._cluster, number)
                if self._cluster
                else partial(WorkerProcess, self._resources)
            )
        return self._workers[number]


def _first_result(running: deque[Future[Any]]) -> Any:
    """Take the first job's result. Bad input is reported in its turn, but a lost worker at once."""
    while not running[0].done():
        if not all(isinstance(error, InputError) for error in _errors(running)):
            # A worker that has passed a limit says so, and then fails its next job too.
            raise next(_errors(running))
        wait([future for future in running if not future.done()], _WAIT_SECONDS, FIRST_COMPLETED)
    return running.popleft().result()


def _errors(futures: Iterable[Future[Any]]) -> Iterator[BaseException]:
    return (error for future in futures if future.done() and (error := future.exception()))


class _Worker:
    """A process, and the thread in the caller that hands it one job after another."""

    def __init__(self, start: Callable[[], WorkerProcess | ClusterProcess]) -> None:
        self._start = start
        self._process = start()
        self._thread = ThreadPoolExecutor(1)
        self._built: WeakValueDictionary[int, Remote] = WeakValueDictionary()
        self._growth = 0
        self._is_closed = False
        self._replacing = Lock()

    def submit(self, job: Job) -> Future[Any]:
        return self._thread.submit(self._run, job)

    def close(self) -> None:
        with self._replacing:
            self._is_closed = True
            self._process.kill()
        self._thread.shutdown(cancel_futures=True)

    def _run(self, job: Job) -> Any:
        if job.worker is None and self._growth > _MOST_GROWTH:
            self._replace()
        while (reply := self._process.call(self._request(job))) is None:
            self._replace()
        if isinstance(outcome := pickle.loads(reply), Exception):
            raise outcome
        result, growth = outcome
        self._growth += growth
        return result

    def _request(self, job: Job) -> bytes:
        new = {each.key: each.build for each in job.remotes if each.key not in self._built}
        self._built.update({each.key: each for each in job.remotes})
        keys = [each.key for each in job.remotes]
        run = _run_job if job.worker is not None else _run_measured_job
        return pickle.dumps((run, (job.function, job.arguments, keys, new, set(self._built))))

    def _replace(self) -> None:
        with self._replacing:
            if not self._is_closed:
                self._process.kill()
                self._process, self._growth = self._start(), 0
                self._built.clear()


#: In a worker process: the object of each `Remote`, by its key.
_objects: dict[int, object] = {}
_measured_jobs = count()


def _run_job(
    function: Callable[..., object],
    arguments: tuple[object, ...],
    keys: list[int],
    new: dict[int, Callable[[], object]],
    alive: set[int],
) -> tuple[object, int]:
    """The result, and no growth: what such a job builds is meant to stay."""
    for key in _objects.keys() - alive:
        del _objects[key]
    _objects.update((key, build()) for key, build in new.items())
    return function(*arguments, *map(_objects.__getitem__, keys)), 0


def _run_measured_job(*job: Any) -> tuple[object, int]:
    """The result, and the bytes by which the process grew. A first job only claims its working memory."""
    if next(_measured_jobs) == 0:
        return _run_job(*job)
    before = resident_bytes()
    result, _ = _run_job(*job)
    return result, resident_bytes() - before
