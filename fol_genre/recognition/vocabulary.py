"""The chords that can be recognised. A state is `12 * quality + root`, or `NO_CHORD`."""

from typing import NamedTuple

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import chord_from_degrees, split_degree
from fol_genre.harmony.harte_degrees import SHORTHANDS
from fol_genre.harmony.notes import Note


class Quality(NamedTuple):
    #: Its name in Harte's syntax.
    name: str
    #: Its notes, in fifths above the root.
    tones: tuple[int, ...]
    #: The chord on C.
    chord: Chord


def _quality(name: str) -> Quality:
    root, degrees = Note.of("C"), SHORTHANDS[name].split()
    tones = (root.degree(*split_degree(degree)).fifths for degree in degrees)
    return Quality(name, (0, *tones), chord_from_degrees(name, root, degrees))


#: The fitted parameters depend on this order.
_NAMES = ("maj", "min", "dim", "aug", "sus4", "sus2", "maj6", "min6", "7", "maj7", "min7", "hdim7", "dim7")
QUALITIES = tuple(map(_quality, _NAMES))
NO_CHORD = 12 * len(QUALITIES)
STATES = NO_CHORD + 1


def state_of(chord: Chord) -> int | None:
    """The state of a written chord, without its bass and tensions, if the vocabulary has one."""
    if chord.root is None:
        return NO_CHORD
    seventh = "none" if chord.triad in ("sus", "aug") else chord.seventh
    fitting = [
        index
        for index, (_, _, plain) in enumerate(QUALITIES)
        if (plain.triad, plain.seventh) == (chord.triad, seventh)
        and set(plain.extensions) <= set(chord.extensions)
    ]
    # A sixth chord comes after the triad that it contains.
    return 12 * fitting[-1] + chord.root.pitch_class if fitting else None
