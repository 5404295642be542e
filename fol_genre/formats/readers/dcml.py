"""DCML harmony tables: the expanded `.tsv` files of the Digital and Cognitive Musicology Lab."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common import numerals
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.numerals import NumeralError
from fol_genre.formats.common.rows import read_records
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import parse_chord

_Row = tuple[int, dict[str, str]]

_NEEDED = ("globalkey", "localkey", "numeral")
_CHORD_COLUMNS = (*_NEEDED, "form", "figbass", "changes", "relativeroot", "special")
_KEY = re.compile(r"([A-Ga-g])(#{0,2}|b{0,2})")
# A label may give only keys, a cadence, or the end of a phrase or pedal point.
_NOT_A_CHORD = re.compile(r"[\w#/]*+\.|\|[\w.]++|[\\{}\]]")
_CHANGE = re.compile(r"([-+^v]*)([#b]{0,3})(1[0-4]|\d)")
_CHANGES = re.compile(rf"(?:{_CHANGE.pattern}){{0,12}}+")
_FRACTION = re.compile(r"(\d{1,9}(?:\.\d{1,20})?)(?:/([1-9]\d{0,8}))?")
_METRE = re.compile(r"([1-9]\d{0,2})/([1-9]\d{0,2})")


def read(source: Source) -> Iterator[Piece | InputError]:
    # Tables of a whole corpus name the piece in every row.
    for name, rows in groupby(_rows(source), key=lambda row: row[1].get("piece", "")):
        try:
            yield _piece(source, name, list(rows))
        except InputError as error:
            yield error


def _rows(source: Source) -> Iterator[_Row]:
    empty = True
    for row in read_records(source, ["globalkey"]):
        if isinstance(row, InputError):
            raise row
        if "mn onset" in row[1]:
            row[1]["mn_onset"] = row[1]["mn onset"]
        if missing := [name for name in _NEEDED if name not in row[1]]:
            raise source.fault(f"has no column {missing[0]!r}: only expanded DCML tables are read")
        if row[1]["numeral"] or row[1].get("chord") or _NOT_A_CHORD.sub("", row[1].get("label", "")):
            empty = False
            yield row
    if empty:
        raise NoChordsError.at("has no chords", source.name)


def _piece(source: Source, name: str, rows: list[_Row]) -> Piece:
    bars: list[Bar] = []
    placed: list[tuple[float, Chord]] = []
    previous = key = None
    for line, row in _last_endings(source, rows):
        if not row["numeral"]:
            raise source.fault(f"the label {(row.get('chord') or row['label'])[:20]!r} has no numeral", line)
        try:
            chord = _chord(*[row.get(column, "") for column in _CHORD_COLUMNS])
            key = key or _global_key(row["globalkey"])
            number, metre, offset = _position(row, len(bars) + 1)
        except ValueError as error:
            raise source.fault(str(error), line) from None
        if number != previous or offset < placed[-1][0]:
            silent = number - (previous or 0) - 1
            if len(bars) + silent > MAX_CHORDS:
                raise source.fault(f"has more than {MAX_CHORDS:,} bars", line)
            bars += [Bar((), bars[-1].length if bars else metre.beats)] * silent
            placed, previous = [], number
            bars.append(Bar(placed, metre.beats))
        placed.append((min(offset, metre.beats), chord))
    if rows[0][1].get("mn") == "0" and bars:
        bars[0] = bars[0].as_pickup()
    return piece_from_bars(source, bars, id=name, key=key, line=rows[0][0] if name else None)


def _last_endings(source: Source, rows: list[_Row]) -> Iterator[_Row]:
    """The tables hold endings but no repeat signs, so the piece is played straight through."""
    left_out = []
    for _, group in groupby(rows, key=lambda row: bool(row[1].get("volta"))):
        run = list(group)
        last = max("2", *(row.get("volta", "")[:1] for _, row in run))
        for line, row in run:
            if "0" < row.get("volta", "")[:1] < last:
                left_out.append(line)
            else:
                yield line, row
    if left_out:
        cause = f"{len(left_out)} chords of first endings are left out, as the table has no repeat signs"
        source.notice(cause, left_out[0])


def _position(row: dict[str, str], otherwise: int) -> tuple[int, Metre, float]:
    """The bar's number and metre, and the beats before the chord."""
    signature = _METRE.fullmatch(row.get("timesig") or "4/4")
    if not signature:
        raise ValueError(f"{row['timesig'][:20]!r} is no time signature")
    metre = Metre(int(signature[1]), int(signature[2]))
    number = int(_number(row["mn"])) if row.get("mn") else otherwise
    return number, metre, _number(row.get("mn_onset") or "0") * metre.beats_per_whole_note


@lru_cache(maxsize=4096)
def _number(text: str) -> float:
    if not (found := _FRACTION.fullmatch(text)):
        raise ValueError(f"{text[:20]!r} is no bar number or fraction of a bar")
    return float(found[1]) / int(found[2] or 1)


def _global_key(text: str) -> Key:
    if not (found := _KEY.fullmatch(text)):
        raise NumeralError(f"{text[:20]!r} is no key")
    return Key(Note.named(found[1].upper() + found[2]), "minor" if found[1].islower() else "major")


@lru_cache(maxsize=1 << 14)
def _chord(
    globalkey: str,
    localkey: str,
    numeral: str,
    form: str,
    figbass: str,
    changes: str,
    chain: str,
    special: str,
) -> Chord:
    key = numerals.applied_key(_global_key(globalkey), localkey)
    if numeral == "@none":
        return parse_chord("N.C.")
    if special in numerals.AUGMENTED_SIXTHS:
        # The table has rewritten it as a chord of the dominant key.
        return numerals.augmented_sixth(numerals.applied_key(key, chain.partition("/")[2]), special)
    key = numerals.applied_key(key, chain)
    if numeral in numerals.AUGMENTED_SIXTHS:
        return numerals.augmented_sixth(key, numeral)
    # Data frames save a column of numbers with gaps as floats.
    figbass, changes = figbass.removesuffix(".0"), changes.removesuffix(".0")
    if figbass not in numerals.INVERSIONS or form not in ("", "o", "%", "+", "M", "+M"):
        raise NumeralError(f"{(numeral + form + figbass)[:20]!r} is no DCML chord")
    if not _CHANGES.fullmatch(changes):
        raise NumeralError(f"{changes[:20]!r} is no list of changed tones")
    if (numeral, form, figbass) == ("V", "", "") and changes in ("64", "b64", "#64", "864"):
        mode = {"b": "minor", "#": "major"}.get(changes[0], key.mode)
        return numerals.cadential_six_four(Key(key.tonic, "minor" if mode == "minor" else "major"))
    if numeral == "#vii" and key.mode == "major":
        numeral = "vii"  # The leading note is meant, as the tables' own `root` column shows.
    root, mode = numerals.numeral_key(key, numeral)
    degrees = numerals.triad(mode == "minor", form[:1].replace("%", "ø"))
    if figbass in ("7", "65", "43", "2"):
        degrees.append("7" if "M" in form else "bb7" if form == "o" else "b7")
    return numerals.realise(
        root, degrees, numerals.INVERSIONS[figbass], _changed(degrees, changes, key, root)
    )


def _changed(degrees: list[str], changes: str, key: Key, root: Note) -> list[str]:
    """Apply added, missing and altered tones: `(+9)`, `(-5)`, `(b5)`.

    A suspension, as in `V(4)` or `I(94)`, is left out: the chord is the one that it resolves to.
    """
    has_seventh = len(degrees) > 2
    for action, signs, digits in _CHANGE.findall(changes):
        number = int(digits)
        is_altered = number in (3, 5) and "+" not in action
        # DCML has no figure for a ninth chord, and writes it as `V7(9)`.
        is_added = "+" in action or (has_seventh and number in (9, 11, 13))
        if "-" in action or is_altered:
            degrees = [degree for degree in degrees if split_degree(degree)[0] != number]
        # The octave and most tones above it double chord tones.
        if "-" not in action and (is_altered or is_added) and number not in (0, 1, 8, 10, 12, 14):
            degrees = [*degrees, numerals.diatonic(key, root, number, signs.count("#") - signs.count("b"))]
    return degrees
