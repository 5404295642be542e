"""Chords as charts number them: Nashville's `6m7` and `5/7`, and numerals with a lead sheet's quality."""

import re
from functools import lru_cache

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.note_names import sharps_in
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import LETTERS, NUMERALS, NumeralError
from fol_genre.harmony.numerals.parsing import parse_numeral
from fol_genre.harmony.numerals.realisation import chord_of, with_numeral
from fol_genre.harmony.numerals.scales import tonicised_key
from fol_genre.harmony.spelling import named
from fol_genre.harmony.symbols import MAX_SYMBOL_LENGTH, SymbolError, parse_chord

_DEGREE = rf"([#b♯♭]?)([1-7]|{LETTERS})"
_NUMBERED = re.compile(rf"{_DEGREE}([^/]*+|.*6/9)(?:/{_DEGREE})?")
_APPLIED = re.compile(r"(.*?)((?:/[#b♯♭]?[IViv]+)*)")


def numbered_chord(symbol: str, tonic: Note) -> Chord | None:
    """The chord whose root and bass are these degrees of the tonic's major scale, if the symbol is one."""
    if not (found := _NUMBERED.fullmatch(symbol)):
        return None
    is_minor = found[2].islower() and not re.match("m(?!aj)|[-o0°øh]|dim", found[3])
    try:
        chord = parse_chord(f"C{'m' if is_minor else 'M' if found[3][:1] in ('b', '#') else ''}{found[3]}")
    except SymbolError:
        return None
    root = _note(tonic, found[1], found[2])
    return named(chord._replace(root=root, bass=_note(tonic, found[4], found[5]) if found[5] else None))


def _note(tonic: Note, sign: str, number: str) -> Note:
    return tonic.degree(
        int(number) if number.isdigit() else NUMERALS.index(number.upper()) + 1, sharps_in(sign)
    )


@lru_cache(maxsize=1 << 13)
def chart_chord(symbol: str, key: Key) -> Chord | None:
    """The chord of a chart's numeral or number, with its analysis, or None if the symbol is neither."""
    try:
        return chord_of(parse_numeral(symbol, key.mode), key)
    except NumeralError:
        pass
    if len(symbol) > MAX_SYMBOL_LENGTH or not (found := _APPLIED.fullmatch(symbol)):
        return None
    try:
        target = parse_numeral(f"I{found[2]}", key.mode).applied_to
    except NumeralError:
        return None
    local = tonicised_key(key, target)
    chord = numbered_chord(_with_minor_flats(found[1], local), local.tonic)
    return chord and with_numeral(chord, key, target)


def _with_minor_flats(symbol: str, key: Key) -> str:
    """A minor key's `b3`, `b6` and `b7` may lack their flat under a major chord, or in the bass of `1m/3`."""
    if key.mode != "minor" or not (chord := numbered_chord(symbol, key.tonic)) or not chord.root:
        return symbol
    root, is_small = chord.root, chord.triad in ("min", "dim")
    # `iii` is the natural scale's too, whatever follows it.
    if root in map(key.tonic.degree, (3, 6, 7)) and (not is_small or symbol.startswith(("iii", "III"))):
        symbol, root = f"b{symbol}", root.transposed(-7)
    if chord.bass and chord.bass.transposed(-7) in (root.degree(3, -1 if is_small else 0), root.degree(5)):
        symbol = re.sub("/(?=[367]$)", "/b", symbol)
    return symbol
