"""How much of the machine a job may take."""

import os
from dataclasses import dataclass

from fol_genre.errors import SettingError, check_range
from fol_genre.logic.parallel.limits import Limits


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Resources:
    """Where the work runs and what it may take. None of this changes a result."""

    #: How many cores to use; all of them by default.
    jobs: int | None = None
    #: The limits on one grounding of at most a few hundred pieces.
    time_limit: float = Limits().seconds
    memory_limit: int = Limits().megabytes
    #: The address of a Dask scheduler that is to take the folds and the forest's trees.
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs not in (None, -1):
            check_range("jobs", self.jobs, 1, 1024)
        if not (0 < self.time_limit <= 1e9 and 0 < self.memory_limit <= 1e9):
            raise SettingError("the limits on time and memory must be above zero, and at most a billion")

    @property
    def cores(self) -> int:
        return available_cores() if self.jobs is None or self.jobs == -1 else self.jobs

    @property
    def limits(self) -> Limits:
        return Limits(float(self.time_limit), int(self.memory_limit))
