"""Running jobs through joblib on a Dask cluster. Each job still grounds in a worker process of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Any

from fol_genre.errors import FolGenreError, SettingError
from fol_genre.learning.tasks import Learned, run_tasks
from fol_genre.logic.parallel.limits import Limits
from fol_genre.logic.parallel.pool import Workers

#: How long to wait for a scheduler to answer, and for a cluster with no worker to get one.
PATIENCE_SECONDS = 15.0


class ClusterError(FolGenreError):
    """The cluster could not be reached, or lost the work."""


def run_on_cluster(
    address: str, limits: Limits, jobs: Callable[[int], Sequence[Sequence[object]]]
) -> list[list[Learned]]:
    """`jobs` cuts the work up for a number of cores. Dask gives a lost job to another of its workers."""
    try:
        from distributed import Client
        from joblib import Parallel, delayed, parallel_config
    except ImportError:
        raise SettingError("a scheduler needs the extra: pip install 'fol-genre[dask]'") from None
    outcome: Future[list[list[Learned]]] = Future()

    def run(client: Any) -> None:
        try:
            calls = [delayed(_run_alone)(limits, job) for job in jobs(max(1, _threads(client)))]
            with parallel_config("dask", client=client, wait_for_workers_timeout=PATIENCE_SECONDS):
                outcome.set_result(list(Parallel(n_jobs=-1, batch_size=1)(calls)))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        with Client(address, timeout=PATIENCE_SECONDS, set_as_default=False) as client:  # type: ignore[no-untyped-call]
            threading.Thread(target=run, args=(client,), daemon=True).start()
            # Dask itself would wait for ever for a worker to come back.
            last_seen = time.monotonic()
            while not wait([outcome], timeout=0.5).done:
                if _threads(client):
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > PATIENCE_SECONDS:
                    raise ClusterError(
                        f"the cluster at {address} has had no worker for {PATIENCE_SECONDS:g} s"
                    )
            return outcome.result()
    except FolGenreError:
        raise
    except Exception as error:
        raise ClusterError(f"the cluster at {address} failed: {str(error) or type(error).__name__}") from None


def _threads(client: Any) -> int:
    return int(sum(client.nthreads().values()))


def _run_alone(limits: Limits, job: Sequence[object]) -> list[Learned]:
    with Workers(1, limits) as workers:
        return workers.run(run_tasks, *job)
