"""Symbols that the default dialect reads, but that mean another chord in another dialect."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import semitones
from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord


class _Rival(NamedTuple):
    """Another dialect that a file may be in."""

    #: The symbols that it reads differently, and those that its writers do not use.
    differs: str
    rules_out: str
    #: The default reading is doubted if it leaves this many more notes out of key, and twice as many.
    margin: int


_RIVALS = {
    "german": _Rival(r"(?:^|[/(])B(?![b♭#♯:])", r"B[b♭]|A[#♯]", 2),
    # Bm has only one note outside F major, the commonest key with B flat.
    "music21": _Rival(r"^\(?[A-G]-", r"[A-G][b♭]|[AD][#♯]|[A-G][#♯]-|[CF]-|[Δ△^ø]", 1),
    "brazilian": _Rival(r"7\+(?!\d)", r"(?i:maj)7|[MΔ△^]7", 2),
}
#: Fewer chords than this show no key.
_FEWEST_CHORDS = 3

_SCALES = [{(tonic + step) % 12 for step in (0, 2, 4, 5, 7, 9, 11)} for tonic in range(12)]


class Doubt(NamedTuple):
    """A symbol that is probably in another dialect, and what to tell the user."""

    symbol: str
    cause: str


class Ambiguities:
    """The ambiguous symbols of one file, for as long as its other symbols leave them so."""

    def __init__(self) -> None:
        self._other_readings: dict[str, dict[str, Chord]] = {dialect: {} for dialect in _RIVALS}
        #: Adds the symbols of the rest of the file. It is called once, before the first doubt is raised.
        self.look_ahead: Callable[[], None] | None = None

    def add(self, symbol: str) -> None:
        """Take note of a symbol that was read in the default dialect."""
        for dialect in list(self._other_readings):
            differs, rules_out, _ = _RIVALS[dialect]
            if re.search(rules_out, symbol):
                del self._other_readings[dialect]
            elif re.search(differs, symbol):
                with suppress(SymbolError):
                    self._other_readings[dialect][symbol] = parse_chord(symbol, dialect)

    def doubt(self, chords: Sequence[Chord]) -> Doubt | None:
        """Whether a piece fits one key far better in another dialect. One far worse rules that out."""
        for dialect, readings in list(self._other_readings.items()):
            first = next((chord for chord in chords if chord.symbol in readings), None) if readings else None
            if not first or len(set(chords)) < _FEWEST_CHORDS:
                continue
            others = [readings.get(chord.symbol, chord) for chord in chords]
            misfit, other_misfit = _notes_out_of_key(chords), _notes_out_of_key(others)
            best, worst = sorted([misfit, other_misfit])
            if worst < max(best + _RIVALS[dialect].margin, 2 * best):
                continue
            if misfit == best:
                del self._other_readings[dialect]
            elif look_ahead := self.look_ahead:
                self.look_ahead = None
                look_ahead()
                return self.doubt(chords)
            else:
                return Doubt(
                    first.symbol,
                    f"{first.symbol!r} may mean {lead_symbol(readings[first.symbol])}, which fits the other "
                    f"chords far better: say --dialect {dialect}, or --dialect lead for {lead_symbol(first)}",
                )
        return None


def _notes_out_of_key(chords: Sequence[Chord]) -> int:
    """The notes of the distinct chords outside the scale that fits best. Applied dominants fit any.

    Two major triads a tritone apart, such as F and B, fit no key together, and count as one more.
    """
    moves = set(pairwise(chords))
    dominants = {chord for chord, after in moves if _resolves(chord, after)}
    has_tritone = any(_is_tritone(*move) for move in moves)
    notes = [note for chord in set(chords) - dominants for note in _pitch_classes(chord)]
    return has_tritone + min(sum(note not in scale for note in notes) for scale in _SCALES)


def _resolves(chord: Chord, after: Chord) -> bool:
    if chord.root is None or after.root is None or chord.seventh == "maj7":
        return False
    return chord.triad in ("maj", "aug") and (chord.root.fifths - after.root.fifths) % 12 == 1


def _is_tritone(chord: Chord, after: Chord) -> bool:
    if not (
        chord.root
        and after.root
        and all(each.triad == "maj" and each.seventh == "none" for each in (chord, after))
    ):
        return False
    return (chord.root.fifths - after.root.fifths) % 12 == 6


def _pitch_classes(chord: Chord) -> set[int]:
    if chord.root is None:
        return set()
    steps = semitones(chord.triad, chord.seventh)
    return {(chord.root.pitch_class + step) % 12 for step in steps} | {(chord.bass or chord.root).pitch_class}
