"""Limits on one grounding. clingo cannot be interrupted, so a worker that passes one ends itself."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

lazy import psutil

from fol_genre.errors import InputError
from fol_genre.logic.parallel.resources import Resources

#: The limits allow for this many chords. A piece is never divided, so a longer one raises them in proportion.
CHORDS_PER_LIMIT = 200_000

#: Makes the error from the limit that was passed, such as `30 s`, and the option that sets it.
Complaint = Callable[[str, str], InputError]


@dataclass
class _Grounding:
    complaint: Complaint
    scale: float
    timed: bool
    started: float
    memory: int | None = None


_under_way: list[_Grounding] = []


@contextmanager
def limited(complaint: Complaint, chords: int = 0, timed: bool = True) -> Iterator[None]:
    """Mark a grounding of this many chords for `passed_limit`."""
    _under_way.append(_Grounding(complaint, max(1, chords / CHORDS_PER_LIMIT), timed, time.monotonic()))
    try:
        yield
    finally:
        _under_way.pop()


def passed_limit(resources: Resources) -> InputError | None:
    """The error to stop with, if this process's grounding has gone too far. Another thread calls this."""
    for grounding in _under_way.copy():
        seconds, megabytes = resources.time_limit * grounding.scale, resources.memory_limit * grounding.scale
        elapsed = time.monotonic() - grounding.started
        if grounding.timed and elapsed > seconds:
            return grounding.complaint(f"{seconds:g} s", "--time-limit")
        # Most groundings are over before it is worth importing psutil for them.
        if elapsed > 0.5:
            memory = resident_bytes()
            grounding.memory = grounding.memory or memory
            if memory - grounding.memory > megabytes * 2**20:
                return grounding.complaint(f"{megabytes:.0f} MB", "--memory-limit")
    return None


def resident_bytes() -> int:
    """The memory of this process."""
    return psutil.Process().memory_info().rss
