"""Limits on one grounding. clingo cannot be interrupted, so a worker that passes one ends itself."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fol_genre.errors import InputError
from fol_genre.logic.parallel.resources import Resources


@dataclass
class _Grounding:
    files: str | None
    timed: bool
    started: float
    memory: int | None = None


_under_way: list[_Grounding] = []


@contextmanager
def limited(files: str | None, timed: bool = True) -> Iterator[None]:
    """Mark a grounding for `passed_limit`. `files` are those to blame if it does not end."""
    _under_way.append(_Grounding(files, timed, time.monotonic()))
    try:
        yield
    finally:
        _under_way.pop()


def passed_limit(resources: Resources) -> InputError | None:
    """The error to stop with, if this process's grounding has gone too far. Another thread calls this."""
    for grounding in _under_way.copy():
        elapsed = time.monotonic() - grounding.started
        if grounding.timed and elapsed > resources.time_limit:
            return _stopped(grounding, f"{resources.time_limit:g} s", "--time-limit")
        # Most groundings are over before it is worth importing psutil for them.
        if elapsed > 0.5:
            import psutil

            memory = psutil.Process().memory_info().rss
            grounding.memory = grounding.memory or memory
            if memory - grounding.memory > resources.memory_limit * 2**20:
                return _stopped(grounding, f"{resources.memory_limit} MB", "--memory-limit")
    return None


def _stopped(grounding: _Grounding, limit: str, option: str) -> InputError:
    return InputError.at(
        f"grounding was stopped at the limit of {limit}. A recursive rule may never end (bound it with "
        f"position/2), or the bias may allow too many blocks; if it is only large, raise {option}",
        grounding.files,
    )
