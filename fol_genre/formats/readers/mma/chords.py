"""What MMA's chord names take from the rest of their file: Roman numerals, scale degrees, own types."""

import re
from collections.abc import Mapping

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import chord_from_degrees
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import LETTERS, NUMERALS
from fol_genre.harmony.numerals.scales import scale_note
from fol_genre.harmony.symbols import SymbolError, parse_chord

_DEGREES = "1 b9 9 b3 3 4 b5 5 #5 6 b7 7".split()  # noqa: SIM905
# Octave marks, root, type, bass, and then inversion, barre and the upper half of a polychord.
_NAME = re.compile(
    rf"[-+]*+(?:(?P<numeral>{LETTERS})|(?P<letter>[A-G]))(?P<sign>[#b]?)(?P<type>[^/>:|]*+)"
    rf"(?:/(?:(?P<degree>{LETTERS}|[1-7])|(?P<bass>[^>:|]++)))?(?:>[-+]?\d)?(?::[-+]?\d+)?(?:\|.+)?"
)
_DIMINISHED = re.compile(r"m(?:(?P<half>ø|-[0oO])7|[°0oO](?P<seventh>7)?)")


def read_chord(name: str, key: Key, own_types: Mapping[str, list[int]], dialect: str) -> Chord:
    """The chord for a name in a key. `own_types` holds the semitones of each type that `DefChord` made."""
    parts = _NAME.fullmatch(name.replace("&", "b"))
    if dialect != "mma" or not parts:
        return parse_chord(name, dialect)
    sharps = {"#": 1, "b": -1, "": 0}[parts["sign"]]
    kind = parts["type"]
    if numeral := parts["numeral"]:
        root = scale_note(key, NUMERALS.index(numeral.upper()) + 1).transposed(7 * sharps)
        kind = _numeral_type(kind, minor=numeral.islower())
    else:
        root = Note.of(parts["letter"], sharps)
    bass = f"/{parts['bass']}" if parts["bass"] else ""
    if kind in own_types:
        chord = chord_from_degrees(name, root, [_DEGREES[step % 12] for step in own_types[kind]])
        chord = chord._replace(bass=parse_chord(f"C{bass}", dialect).bass)
    elif not numeral and not parts["degree"]:
        return parse_chord(f"{root}{kind}{bass}", dialect)._replace(symbol=name)
    else:
        try:
            # On C, with a type that cannot be taken for an accidental.
            chord = parse_chord(f"C{'M' if kind[:1] in ('b', '#') else ''}{kind}{bass}", dialect)
        except SymbolError:
            raise SymbolError(f"unknown chord {name!r}: {kind + bass!r} is not a chord type") from None
        chord = chord._replace(symbol=name, root=root)
    if degree_name := parts["degree"]:
        degree = int(degree_name) if degree_name.isdigit() else NUMERALS.index(degree_name.upper()) + 1
        chord = chord._replace(bass=root.degree(degree, _alteration(chord, degree)))
    return chord


def _numeral_type(kind: str, minor: bool) -> str:
    if minor and not kind.startswith("m"):
        kind = f"m{kind}"
    if diminished := _DIMINISHED.fullmatch(kind):
        return "m7b5" if diminished["half"] else "dim7" if diminished["seventh"] else "dim3"
    return kind


def _alteration(chord: Chord, degree: int) -> int:
    """How the chord's own scale raises or lowers a degree of the major scale."""
    minor = chord.triad in ("min", "dim")
    if degree == 3:
        return -minor
    if degree == 5:
        return (chord.triad == "aug") - (chord.triad == "dim" or "b5" in chord.extensions)
    if degree == 6:
        return -(minor and "6" not in chord.extensions)
    if degree == 7:
        return {"maj7": 0, "min7": -1, "dim7": -2, "none": -minor}[chord.seventh]
    return 0
