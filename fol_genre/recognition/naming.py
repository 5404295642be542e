"""From decoded frames to spelled chords with their basses, and to a piece."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from typing import Literal

import numpy as np

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.notes import Note
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import named
from fol_genre.recognition.frames import Floats, Frames, Integers, moving_average
from fol_genre.recognition.vocabulary import NO_CHORD, QUALITIES, Quality

#: How long each written note sounds from one frame to another, by its place on the line of fifths.
Spellings = Callable[[int, int], Mapping[int, float]]

# The middle of a chord's notes on the line of fifths, from its root.
_MIDDLES = np.array([np.mean(quality.tones) for quality in QUALITIES])
# The middle of the notes of a key without sharps or flats is D.
_NATURAL_MIDDLE = 2
# A signature that lies more fifths than this from the chords is not theirs.
_FURTHEST_FROM_SIGNATURE = 2
_LOCAL_KEY_CHORDS = 6
# The share of a chord's bass weight that another of its notes needs to make it an inversion.
# A bass that alternates between root and fifth makes none. In sound, the weights are less distinct.
_INVERSION_SHARES = {"notes": 0.65, "sound": 0.5}


def chord_starts(states: Integers) -> Integers:
    """The frames in which the state is new."""
    return np.flatnonzero(np.diff(states, prepend=-1))


def piece_of(
    frames: Frames,
    states: Integers,
    recognised_from: Literal["notes", "sound"],
    signature: int = 0,
    spellings: Spellings | None = None,
) -> Piece:
    """A piece with a chord for each of `chord_starts`, all of which may be no-chord marks.

    `signature` counts sharps, or flats if negative. It only chooses between keys such as F# and Gb.
    """
    starts = chord_starts(states)
    spans = list(pairwise([*starts.tolist(), len(states)]))
    basses = np.add.reduceat(frames.bass * np.diff(frames.edges)[:, None], starts)
    sounding = np.flatnonzero(states[starts] != NO_CHORD)
    qualities, pitch_classes = np.divmod(states[starts[sounding]], 12)
    roots = _spelled_roots(qualities, pitch_classes, signature) if len(sounding) else []
    chords = [Chord("N.C.", None, "none")] * len(starts)
    for place, index, root in zip(sounding, qualities, roots, strict=True):
        quality = QUALITIES[index]
        spelled = _as_written(root, quality, spellings(*spans[place])) if spellings else root
        bass_tone = _bass_tone(spelled, quality, basses[place], _INVERSION_SHARES[recognised_from])
        chords[place] = _chord(spelled, quality, bass_tone)
    edges = frames.edges.round(3).tolist()
    times = [(edges[start], edges[end]) for start, end in spans]
    return Piece("", chords, times=times, recognised_from=recognised_from)


def _spelled_roots(qualities: Integers, pitch_classes: Integers, signature: int) -> list[Note]:
    """Each root, spelled to bring its chord nearest to the chords around it on the line of fifths."""
    middles = 7.0 * pitch_classes + _MIDDLES[qualities]
    angles = middles * np.pi / 6
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    whole = points.mean(axis=0, keepdims=True)
    stated = _NATURAL_MIDDLE + signature
    home = _nearest(_fifths_at(whole), stated)
    if abs(home - stated) > _FURTHEST_FROM_SIGNATURE:
        home = _nearest(home, _NATURAL_MIDDLE)
    # A distant key is spelled on the side that needs fewer accidentals.
    local = _nearest(_fifths_at(moving_average(points, _LOCAL_KEY_CHORDS) + whole / 2), (home + 1) * 2 / 3)
    return [Note(round(fifths)) for fifths in _nearest(middles, local) - _MIDDLES[qualities]]


def _as_written(root: Note, quality: Quality, written: Mapping[int, float]) -> Note:
    """Of the chords with these pitch classes, the one that has most of the written notes. Only spelling
    tells the root of a diminished seventh or an augmented triad."""
    step = {"dim7": 3, "aug": 4}.get(quality.name, 12)
    roots = [root.transposed(shift) for shift in sorted(range(-12, 13, step), key=abs)]
    return max(roots, key=lambda rival: sum(written.get(rival.fifths + tone, 0) for tone in quality.tones))


def _fifths_at(points: Floats) -> Floats:
    """Where points lie on the circle of fifths."""
    fifths: Floats = np.arctan2(points[:, 1], points[:, 0]) * 6 / np.pi
    return fifths


def _nearest(fifths: Floats, target: Floats | float) -> Floats:
    """The enharmonic equivalents that lie nearest to the target."""
    return fifths + 12 * np.round((target - fifths) / 12)


def _bass_tone(root: Note, quality: Quality, weights: Floats, share: float) -> int:
    """The note of the chord that is in the bass, in fifths above its root."""
    of_tones = [weights[root.transposed(tone).pitch_class] for tone in quality.tones]
    strongest = max(of_tones)
    return quality.tones[of_tones.index(strongest)] if strongest > share * sum(of_tones) else 0


@cache
def _chord(root: Note, quality: Quality, bass_tone: int) -> Chord:
    bass = root.transposed(bass_tone) if bass_tone else None
    return named(quality.chord._replace(root=root, bass=bass))
