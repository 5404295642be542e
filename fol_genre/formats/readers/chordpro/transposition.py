"""`{transpose}`: moving chords by semitones, to ordinary spellings."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.notes import Note
from fol_genre.harmony.spelling import named

# The lowest of the twelve notes, on the line of fifths, that are spelled with sharps (F) or flats (Gb).
_LOWEST = {"s": -1, "f": -6}
# The roots of a song in C major lie between C and G.
_CENTRE = 0.25


class Transposition(NamedTuple):
    semitones: int = 0
    #: `s` or `f` if the directive asks for sharps or flats.
    signs: str = ""

    def note(self, note: Note, centre: float) -> Note:
        """The notes of a song, which lie around `centre`, all move by the interval with fewest signs."""
        if not self.semitones % 12:
            return note
        fifths = 7 * self.semitones
        if self.signs:
            return Note((note.fifths + fifths - _LOWEST[self.signs]) % 12 + _LOWEST[self.signs])
        return note.transposed(fifths - 12 * round((centre + fifths - _CENTRE) / 12))

    def chord(self, chord: Chord, centre: float) -> Chord:
        if not self.semitones % 12:
            return chord
        root, bass = (note and self.note(note, centre) for note in (chord.root, chord.bass))
        return named(chord._replace(root=root, bass=bass))


def centre_of(chords: Sequence[Chord]) -> float:
    """The mean of the roots on the line of fifths. A minor chord counts as its relative major."""
    return fmean([c.root.fifths - (3 if c.triad == "min" else 0) for c in chords if c.root] or [0])
