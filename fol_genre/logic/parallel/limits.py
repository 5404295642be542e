"""Limits on one grounding. clingo cannot be interrupted, so a breach ends the whole worker process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fol_genre.errors import InputError

if TYPE_CHECKING:
    from fol_genre.logic.background.knowledge import Knowledge


class Limits(NamedTuple):
    """What one grounding, of at most a few hundred pieces, may take."""

    seconds: float = 30
    megabytes: int = 2000


@dataclass
class _Grounding:
    knowledge: "Knowledge"
    started: float
    timed: bool
    memory: int | None = None


class Watchdog:
    """Knows when a grounding is under way; another thread asks it whether that has gone too far."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._under_way: _Grounding | None = None

    @contextmanager
    def watching(self, knowledge: "Knowledge", timed: bool = True) -> Iterator[None]:
        self._under_way = _Grounding(knowledge, time.monotonic(), timed)
        try:
            yield
        finally:
            self._under_way = None

    def breach(self) -> InputError | None:
        if (grounding := self._under_way) is None:
            return None
        elapsed = time.monotonic() - grounding.started
        if grounding.timed and elapsed > self.limits.seconds:
            return _stopped(grounding, f"{self.limits.seconds:g} s", "--time-limit")
        # Most groundings are over before it is worth importing psutil for them.
        if elapsed > 0.5:
            import psutil

            memory = psutil.Process().memory_info().rss
            grounding.memory = grounding.memory or memory
            if memory - grounding.memory > self.limits.megabytes * 2**20:
                return _stopped(grounding, f"{self.limits.megabytes} MB", "--memory-limit")
        return None


def _stopped(grounding: _Grounding, limit: str, option: str) -> InputError:
    added = [file.name for file in grounding.knowledge.files if not file.preset]
    own = [name for name in added if not name.startswith("vocabularies/")]
    return InputError.at(
        f"grounding was stopped at the limit of {limit}. A recursive rule may never end (bound it with "
        f"position/2), or the bias may allow too many blocks; if it is only large, raise {option}",
        ", ".join(own or added) or None,
    )
