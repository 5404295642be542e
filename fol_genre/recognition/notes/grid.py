"""Cutting notes into frames: eighth notes where there are bars, and from onset to onset where not."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from fol_genre.recognition.frames import Floats, Integers

_SLACK = 1e-4
# How many quarter notes the last tempo holds for.
_ENDLESS = 2.0**30
# The shortest and longest frames of music without bars.
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.17, 0.4
# The notes of one played chord start within this time of one another.
_SPREAD_SECONDS = 0.05


class Measure(NamedTuple):
    """One bar, in quarter notes. Each starts where the last one ended, and the first at zero."""

    length: float
    #: The length of a beat.
    beat: float
    #: The beats in a full bar.
    beats: float


class Tempo(NamedTuple):
    """Corresponding times, between which the tempo is steady."""

    quarters: Floats
    seconds: Floats

    @classmethod
    def of(cls, changes: Sequence[tuple[float, float]]) -> Tempo:
        """From each change's time and quarter notes a minute. Before the first, the tempo is 120."""
        quarters, speeds = np.array([(0, 120), *sorted(changes, key=lambda change: change[0])]).T
        quarters = np.append(quarters, quarters[-1] + _ENDLESS)
        return cls(quarters, np.append(0, np.cumsum(np.diff(quarters) * 60 / speeds)))

    def to_seconds(self, quarters: Floats) -> Floats:
        return np.interp(quarters, self.quarters, self.seconds)

    def to_quarters(self, seconds: Floats) -> Floats:
        return np.interp(seconds, self.seconds, self.quarters)


class Grid(NamedTuple):
    #: When each frame starts, and when the last one ends, in quarter notes.
    edges: Floats
    #: (frames, 4): whether each frame starts a bar, a half bar, a beat and a quarter note.
    levels: Floats
    #: Each frame's place in its bar, counted in frames. None without bars.
    places: Integers | None = None


def barred_grid(measures: Sequence[Measure]) -> Grid:
    """A short bar is an upbeat if it is the first, or follows another short bar."""
    rows = []
    time, may_be_upbeat = 0.0, True
    for length, beat, beats in measures:
        full, step = beat * beats, 0.25 if beat % 0.5 else 0.5
        is_short = length < full - _SLACK
        missing = full - length if is_short and may_be_upbeat else 0
        for place in range(int(missing / step + _SLACK), ceil((missing + length) / step - _SLACK)):
            at = max(place * step, missing)
            rows.append((time + at - missing, at, place, full, full if beats % 2 else full / 2, beat, 1))
        time, may_be_upbeat = time + length, is_short and not missing
    table = np.array(rows)
    levels = (table[:, 1:2] + _SLACK) % table[:, 3:] < 2 * _SLACK
    return Grid(np.append(table[:, 0], time), levels.astype(float), table[:, 2].astype(int))


def free_grid(starts: Floats, end: float, tempo: Tempo) -> Grid:
    """Frames of about a quarter of a second. The onsets at which most notes start become edges first."""
    onsets = np.sort(tempo.to_seconds(starts))
    sizes = np.searchsorted(onsets, onsets + _SPREAD_SECONDS) - np.arange(len(onsets))
    last = float(tempo.to_seconds(np.array(end)))
    # Counted in hundredths of a second.
    is_free, reach = np.ones(round(100 * last) + 1, bool), round(100 * _SHORTEST_SECONDS)
    chosen = []
    for onset in [onsets[0], *onsets[np.argsort(-sizes, kind="stable")].tolist()]:
        if is_free[at := round(100 * onset)]:
            chosen.append(onset)
            is_free[max(at - reach, 0) : at + reach] = False
    marks = np.append(np.sort(chosen), max(last, max(chosen) + _SPREAD_SECONDS))
    counts = np.append(0, np.cumsum(np.ceil(np.diff(marks) / _LONGEST_SECONDS)))
    edges = tempo.to_quarters(np.interp(np.arange(counts[-1] + 1), counts, marks))
    return Grid(edges, np.zeros((len(edges) - 1, 4)))
