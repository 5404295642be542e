"""Worker processes on a Dask cluster: one beside each thread of its workers, so that it can be killed."""

import time
from contextlib import suppress
from typing import Any

from fol_genre.errors import FolGenreError, SettingError
from fol_genre.logic.parallel.process import WorkerProcess
from fol_genre.logic.parallel.resources import Resources

#: How long to wait for a scheduler to answer, and for a cluster with no worker to get one.
PATIENCE_SECONDS = 15.0
_CHECK_SECONDS = 0.5


class ClusterError(FolGenreError):
    """The cluster could not be reached, or lost all its workers."""


class Cluster:
    def __init__(self, resources: Resources) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise SettingError("a scheduler needs the extra: pip install 'fol-genre[dask]'") from None
        self.resources = resources
        try:
            self.client: Any = Client(resources.scheduler, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise self.failure(error) from None

    def failure(self, cause: object) -> ClusterError:
        return ClusterError(f"the cluster at {self.resources.scheduler} failed: {str(cause) or repr(cause)}")

    def addresses(self) -> list[str]:
        """The address of each Dask worker, once for each of its threads."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (threads := self.client.nthreads()):
            if time.monotonic() > deadline:
                raise self.failure(f"it has had no worker for {PATIENCE_SECONDS:g} s")
            time.sleep(_CHECK_SECONDS)
        return [at for turn in range(max(threads.values())) for at in sorted(threads) if turn < threads[at]]


class ClusterProcess:
    """A `WorkerProcess` that Dask keeps as the result of a task, and drops when the client goes."""

    def __init__(self, cluster: Cluster, number: int) -> None:
        addresses = cluster.addresses()
        self._cluster, self._address = cluster, addresses[number % len(addresses)]
        self._process = self._submit(WorkerProcess, cluster.resources)

    def call(self, request: bytes) -> bytes | None:
        """The reply, or None if the Dask worker was lost."""
        try:
            reply = self._submit(WorkerProcess.call, self._process, request)
            while True:
                with suppress(TimeoutError):
                    return bytes(reply.result(timeout=_CHECK_SECONDS))
                # Dask would wait for ever for this address to come back.
                if self._address not in self._cluster.addresses():
                    return None
        except FolGenreError:
            raise
        except Exception as error:
            raise self._cluster.failure(error) from None

    def kill(self) -> None:
        self._process.release()

    def _submit(self, *call: object) -> Any:
        return self._cluster.client.submit(*call, workers=[self._address], pure=False)
