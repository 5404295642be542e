"""Where the bars of a MIDI file lie. Its time signatures may be defaults, and it has no upbeats."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fol_genre.recognition.frames import Floats
from fol_genre.recognition.notes.events import Notes, novelty, piano_roll
from fol_genre.recognition.notes.grid import Measure

#: What a file without a time signature has, and what sequencers write unless told otherwise.
COMMON_TIME = Measure(4, 1, 4)
_RIVALS = (Measure(3, 1, 3), Measure(3, 1.5, 2))
# Accents are placed to the nearest thirty-second note.
_STEPS = 8
# How much better the accents must fit other downbeats, beats or another metre, to overrule the file.
_BETTER_DOWNBEATS, _BETTER_BEATS, _BETTER_METRE = 1.1, 1.1, 1.03
_FEWEST_BARS = 4


def follows_grid(notes: Notes) -> bool:
    """Whether the onsets gather at quarter, eighth or sixteenth notes, more than they would by chance."""
    weights = np.minimum(notes.ends - notes.starts, 2)
    turns = np.exp(2j * np.pi * np.outer((1, 2, 4), notes.starts))
    onsets = len(np.unique(np.round(notes.starts * 4)))
    return bool(np.abs(turns @ weights).max() / weights.sum() > min(0.15 + 2 / np.sqrt(onsets), 0.9))


def measures_of(notes: Notes, signatures: Sequence[tuple[float, Measure]]) -> list[Measure]:
    """The bars under each time signature, which is given as its time and a full bar."""
    end = float(notes.ends.max())
    accents = _accents(notes, end)
    stated = {0.0: COMMON_TIME} | {time: full for time, full in signatures if time < end}
    measures = []
    for start, stop in pairwise([*sorted(stated), end]):
        full, upbeat = stated[start], 0.0
        if stop - start >= _FEWEST_BARS * full.length:
            is_default = set(stated.values()) == {COMMON_TIME}
            section = accents[round(start * _STEPS) : round(stop * _STEPS)]
            full, upbeat = _best_barring(section, [full, *(_RIVALS if is_default else ())])
        count, rest = divmod(stop - start - upbeat, full.length)
        # The last bar is whole, though its notes may stop early.
        lengths = [upbeat, *[full.length] * int(count), full.length if rest > 1e-6 and stop == end else rest]
        measures += [full._replace(length=length) for length in lengths if length > 1e-6]
    return measures


def _accents(notes: Notes, end: float) -> Floats:
    """How much each step is like a downbeat: long, low notes start, and the pitch classes change."""
    count = round(end * _STEPS) + 1
    starts, ends = np.round(notes.starts * _STEPS), np.round(notes.ends * _STEPS)
    weights = np.sqrt(np.minimum(notes.ends - notes.starts, 4)) * 2 ** (-notes.pitches / 12)
    classes = piano_roll(starts, np.maximum(ends, starts + 1), notes.pitches % 12, (count, 12))
    struck = np.bincount(starts.astype(int), weights, count)
    return np.sqrt(struck) * novelty(classes, 2 * _STEPS)


def _best_barring(accents: Floats, metres: Sequence[Measure]) -> tuple[Measure, float]:
    """The metre that fits best, with the length of its upbeat. The first is the file's own."""
    found: list[tuple[float, Measure, float]] = []
    for full in metres:
        steps = np.arange(max(round(full.length * _STEPS), 1))
        places = np.arange(len(accents)) % len(steps)
        means = np.bincount(places, accents) / np.bincount(places)
        # A downbeat is also a beat and an eighth note, so those bear witness too.
        pulses = ((steps % (unit * _STEPS) == 0) for unit in (full.length, full.beat, 0.5))
        pattern = np.sum([pulse / pulse.sum() for pulse in pulses], axis=0)
        fits = means[(steps[:, None] + steps) % len(steps)] @ pattern
        fits[steps % (full.beat * _STEPS) == 0] *= _BETTER_BEATS
        fits[0] *= _BETTER_DOWNBEATS
        found.append((fits.max() * (1 if found else _BETTER_METRE), full, float(fits.argmax() / _STEPS)))
    return max(found, key=lambda barring: barring[0])[1:]
