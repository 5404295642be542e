"""Spelled notes and the intervals between them.

A note is its place on the line of fifths (F = -1, C = 0, G = 1, F# = 6, Gb = -6), so that spelling
survives, and transposing is adding. An interval is a distance on that line, named upwards.
"""

from functools import cache
from typing import NamedTuple

_LETTERS = "FCGDAEB"
_NUMBERS = ("uni", "sec", "third", "fourth", "fifth", "sixth", "sev")
# The distance in fifths of the major or perfect interval of each number.
_PLAIN = (0, 2, 4, -1, 1, 3, 5)


class Note(NamedTuple):
    """A note name without octave."""

    fifths: int

    @classmethod
    def of(cls, letter: str, sharps: int = 0) -> Note:
        """The note with a letter from A to G and a number of sharps; flats are negative."""
        return cls(_LETTERS.index(letter) - 1 + 7 * sharps)

    @classmethod
    def named(cls, name: str) -> Note:
        """The inverse of `str`: `C`, `F#`, `Bbb`."""
        return cls.of(name[0], name.count("#") - name.count("b"))

    @property
    def letter(self) -> str:
        return _LETTERS[(self.fifths + 1) % 7]

    @property
    def sharps(self) -> int:
        return (self.fifths + 1) // 7

    @property
    def pitch_class(self) -> int:
        """Semitones above C, from 0 to 11."""
        return 7 * self.fifths % 12

    def transposed(self, fifths: int) -> Note:
        return Note(self.fifths + fifths)

    def degree(self, number: int, sharps: int = 0) -> Note:
        """The note on a degree of this note's major scale (1 is the note itself), raised or lowered."""
        return self.transposed(_PLAIN[(number - 1) % 7] + 7 * sharps)

    def __str__(self) -> str:
        return self.letter + accidentals(self.sharps)


def accidentals(sharps: int) -> str:
    return "#" * sharps + "b" * -sharps


@cache
def interval_name(fifths: int) -> str:
    """The paper's name for the upward interval that spans this many fifths: -1 is `perf_fourth`."""
    number = 4 * fifths % 7
    sharps = (fifths - _PLAIN[number]) // 7
    if sharps > 0:
        quality = "aug" * sharps
    elif _NUMBERS[number] in ("uni", "fourth", "fifth"):
        quality = "dim" * -sharps if sharps else "perf"
    else:
        quality = ("maj", "min")[-sharps] if sharps > -2 else "dim" * (-sharps - 1)
    # Nothing lies below a unison, so C to Cb is a diminished octave.
    return f"{quality}_{'oct' if number == 0 and sharps < 0 else _NUMBERS[number]}"
