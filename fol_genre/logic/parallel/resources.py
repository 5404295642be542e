"""How much of the machine a job may take."""

import math
import os
from dataclasses import dataclass
from numbers import Real

lazy import psutil

from fol_genre.errors import SettingError, check_range

#: About what a worker takes while it grounds a shard.
_WORKER_BYTES = 400 * 2**20


@dataclass(frozen=True)
class Resources:
    """Where the work runs and what it may take. None of this changes a result."""

    #: The most worker processes; by default one for each core, as far as the free memory goes.
    jobs: int | None = None
    #: The limits on grounding one shard of pieces, in seconds and megabytes.
    time_limit: float = 30
    memory_limit: int = 2000
    #: The address of a Dask scheduler, whose workers then share the pieces.
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None:
            object.__setattr__(
                self, "jobs", -1 if self.jobs == -1 else check_range("jobs", self.jobs, 1, 1024)
            )
        for name, plain in (("time_limit", float), ("memory_limit", math.ceil)):
            if not (isinstance(limit := getattr(self, name), Real) and 0 < float(limit) <= 1e9):
                raise SettingError("the limits on time and memory must be above zero, and at most a billion")
            object.__setattr__(self, name, plain(float(limit)))

    def most_workers(self) -> int:
        if self.jobs is not None and self.jobs > 0:
            return self.jobs
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if cores <= 2:
            return cores
        return max(1, min(cores, psutil.virtual_memory().available // _WORKER_BYTES))
