"""DCML harmony tables: the expanded `.tsv` files of the Digital and Cognitive Musicology Lab."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.annotations import metre_of
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.rows import read_records
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import CADENCES, Chord, analysed
from fol_genre.harmony.keys import Key
from fol_genre.harmony.numerals.numeral import (
    CHANGE,
    INVERSIONS,
    SEVENTH_FIGURES,
    SPECIAL_CHORDS,
    Numeral,
    NumeralError,
)
from fol_genre.harmony.numerals.parsing import SHORT_FIGURES, special_chord, with_changes
from fol_genre.harmony.numerals.realisation import chord_of, triad_of
from fol_genre.harmony.numerals.scales import chain_target, numeral_key, numeral_on, tonicised_key
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import parse_chord

_Row = tuple[int, dict[str, str]]

_NEEDED = ("globalkey", "localkey", "numeral")
_CHORD_COLUMNS = (*_NEEDED, "form", "figbass", "changes", "relativeroot", "special")
_KEY = re.compile(r"[A-Ga-g](?:#{0,2}|b{0,2})")
# A label may give only keys, a cadence, or the end of a phrase or pedal point.
_NOT_A_CHORD = re.compile(r"[\w#/]*+\.|\|[\w.]++|[\\{}\]]")
_CHANGES = re.compile(rf"(?:{CHANGE.pattern}){{0,12}}+")
_LOWERED_TONES = {"It": "b3", "Ger": "b3", "Fr": "b5"}
_FRACTION = re.compile(r"(\d{1,9}(?:\.\d{1,20})?)(?:/([1-9]\d{0,8}))?")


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
        if _has_chord(row[1]):
            empty = False
            yield row
        elif _marks(row[1]):
            yield row
    if empty:
        raise NoChordsError.at("has no chords", source.name)


def _has_chord(row: dict[str, str]) -> bool:
    return bool(row["numeral"] or row.get("chord") or _NOT_A_CHORD.sub("", row.get("label", "")))


def _marks(row: dict[str, str]) -> dict[str, object]:
    r"""The row's cadence and phrase end, as fields of an analysis. Older tables end a phrase with `\\`."""
    marks: dict[str, object] = {}
    # A subtype may follow, as in `HC.SIM`.
    if (cadence := row.get("cadence", "").partition(".")[0]) in CADENCES:
        marks["cadence"] = cadence
    if row.get("phraseend", "").startswith(("}", "\\")):
        marks["ends_phrase"] = True
    return marks


def _piece(source: Source, name: str, rows: list[_Row]) -> Piece:
    bars: list[Bar] = []
    placed: list[tuple[float, Chord]] = []
    previous = key = None
    for line, row in _last_endings(source, rows):
        marks = _marks(row)
        if not _has_chord(row):
            # A mark without a chord belongs to the chord that still sounds.
            if placed:
                placed[-1] = (placed[-1][0], analysed(placed[-1][1], **marks))
            continue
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
        placed.append((min(offset, metre.beats), analysed(chord, **marks) if marks else chord))
    first_line, first = next((row for row in rows if _has_chord(row[1])), rows[0])
    if first.get("mn") == "0" and bars:
        bars[0] = bars[0].as_pickup()
    return piece_from_bars(source, bars, id=name, key=key, line=first_line if name else None)


def _last_endings(source: Source, rows: list[_Row]) -> Iterator[_Row]:
    """The tables hold endings but no repeat signs, so the piece is played straight through."""
    left_out = []
    for _, group in groupby(rows, key=lambda row: bool(row[1].get("volta"))):
        run = list(group)
        # A first ending is left out even if the second has no label.
        last = max("2", *(row.get("volta", "")[:1] for _, row in run))
        for line, row in run:
            if "0" < row.get("volta", "")[:1] < last:
                left_out += [line] if _has_chord(row) else []
            else:
                yield line, row
    if left_out:
        cause = f"{len(left_out)} chords of first endings are left out, as the table has no repeat signs"
        source.notice(cause, left_out[0])


def _position(row: dict[str, str], otherwise: int) -> tuple[int, Metre, float]:
    """The bar's number and metre, and the beats before the chord."""
    if not (metre := metre_of(row.get("timesig") or "4/4")):
        raise ValueError(f"{row['timesig'][:20]!r} is no time signature")
    number = int(_number(row["mn"])) if row.get("mn") else otherwise
    return number, metre, _number(row.get("mn_onset") or "0") * metre.beats_per_whole_note


@lru_cache(maxsize=4096)
def _number(text: str) -> float:
    if not (found := _FRACTION.fullmatch(text)):
        raise ValueError(f"{text[:20]!r} is no bar number or fraction of a bar")
    return float(found[1]) / int(found[2] or 1)


def _global_key(text: str) -> Key:
    if not _KEY.fullmatch(text):
        raise NumeralError(f"{text[:20]!r} is no key")
    return Key.named(text)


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
    home = _global_key(globalkey)
    key = tonicised_key(home, chain_target(home, localkey))
    if numeral == "@none":
        return analysed(parse_chord("N.C."), key=key)
    # Data frames save a column of numbers with gaps as floats.
    figbass, changes = figbass.removesuffix(".0"), changes.removesuffix(".0")
    if not _CHANGES.fullmatch(changes):
        raise NumeralError(f"{changes[:20]!r} is no list of changed tones")
    if special in _LOWERED_TONES:
        # The table has rewritten an augmented sixth as a chord of the dominant key, with a lowered tone.
        numeral, chain = special, chain.partition("/")[2]
        changes = changes.replace(_LOWERED_TONES[special], "", 1)
    target = chain_target(key, chain)
    if numeral in _LOWERED_TONES:
        sixth = special_chord(numeral, figbass) or SPECIAL_CHORDS[numeral]
        return chord_of(sixth._replace(changes=changes, applied_to=target), key)
    return chord_of(with_changes(_numeral(numeral, form, figbass, key, target), changes), key)


def _numeral(name: str, form: str, figbass: str, key: Key, target: Numeral | None) -> Numeral:
    """DCML counts every degree of a minor key on the natural scale."""
    figures = SHORT_FIGURES.get(figbass, figbass)
    if figures not in INVERSIONS or form not in ("", "o", "%", "+", "M", "+M"):
        raise NumeralError(f"{(name + form + figbass)[:20]!r} is no DCML chord")
    local = tonicised_key(key, target)
    if name == "#vii" and local.mode == "major":
        name = "vii"  # The leading note is meant, as the tables' own `root` column shows.
    root, mode = numeral_key(local, name)
    numeral = numeral_on(root, triad_of(mode == "minor", form[:1].replace("%", "ø")), key, target)
    if figures in SEVENTH_FIGURES:
        numeral = numeral._replace(seventh="maj7" if "M" in form else "dim7" if form == "o" else "min7")
    return numeral._replace(inversion=INVERSIONS[figures])
