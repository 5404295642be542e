"""The columns of a table that hold what a piece has beside its chart: its analysis, times and origin.

Tables may have columns of their own under these names, so a cell that does not fit its piece stays text.
A piece that has both text and a value under one name gets the value under that name and an underscore.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.numerals.analysis_text import analysis_words, keyed_words, opens_with_key, parse_word
from fol_genre.harmony.numerals.scales import root_of
from fol_genre.harmony.pieces import Piece
from fol_genre.text import counted

_SECONDS = r"\d{1,9}(?:\.\d{1,9})?"
_SPAN = re.compile(rf"({_SECONDS})-({_SECONDS})")


def cells_of(piece: Piece, taken: Mapping[str, str]) -> dict[str, str]:
    """The cells that `with_cells` reads back, under names that hold nothing in `taken`."""
    analyses = [chord.analysis for chord in piece.chords]
    cells = {
        "part_of": piece.part_of,
        "first_bar": str(first_bar(piece)) if first_bar(piece) > 1 else "",
        "recognised_from": piece.recognised_from,
        "seconds": " ".join(f"{_rounded(start)}-{_rounded(end)}" for start, end in piece.times or ()),
        "analysis": " ".join(analysis_words(analyses)) if any(analyses) else "",
    }
    return {f"{name}_" if taken.get(name) else name: text for name, text in cells.items() if text}


def first_bar(piece: Piece) -> int:
    """The number of the first bar that a chart shows. That of a part leaves out the bars before it."""
    return max(piece.bars[0], 1) if piece.part_of and piece.bars else 1


def _rounded(seconds: float) -> str:
    return f"{max(seconds, 0):.3f}".rstrip("0").rstrip(".")


def with_cells(source: Source, piece: Piece) -> Piece:
    """The piece with those of its columns that `cells_of` writes turned into its fields."""
    if piece.columns.keys().isdisjoint(_READERS):
        return piece
    columns = dict(piece.columns)
    fields: dict[str, Any] = {}
    for name, read in _READERS.items():
        column = f"{name}_" if columns.get(f"{name}_") and columns.get(name) else name
        try:
            if columns.get(column) and (found := read(piece, columns[column])):
                fields |= found
                del columns[column]
        except ValueError as error:
            source.notice(f"column {column} is kept as text only: {error}", piece.line)
    return replace(piece, columns=columns, **fields) if fields else piece


def _whole(piece: Piece, text: str) -> dict[str, Any]:
    return {"part_of": text} if piece.id.startswith(f"{text}:") else {}


def _bars(piece: Piece, text: str) -> dict[str, Any]:
    if not piece.bars or piece.columns.keys().isdisjoint(("part_of", "part_of_", "part of")):
        return {}
    # A spreadsheet may save 17 as 17.0.
    if not (first := float(text)).is_integer() or not 0 < first <= MAX_CHORDS:
        raise ValueError(f"{text[:20]!r} is no bar number")
    return {"bars": tuple(bar + int(first) - 1 for bar in piece.bars)}


def _origin(piece: Piece, text: str) -> dict[str, Any]:
    return {"recognised_from": text} if text in ("notes", "sound") else {}


def _times(piece: Piece, text: str) -> dict[str, Any]:
    spans = list(map(_SPAN.fullmatch, text.split()))
    if not all(spans) or len(spans) == 1 < len(piece.chords):
        return {}
    _check_length(spans, piece, "time")
    return {"times": [(float(span[1]), float(span[2])) for span in spans if span]}


def _analysis(piece: Piece, text: str) -> dict[str, Any]:
    if not opens_with_key(text):
        return {}
    keys, words = keyed_words(text)
    _check_length(words, piece, "label")
    return {"chords": tuple(map(_with_analysis, piece.chords, keys, words, strict=True))}


def _check_length(items: Sequence[object], piece: Piece, noun: str) -> None:
    if len(items) != len(piece.chords):
        raise ValueError(f"it has {counted(len(items), noun)} for {counted(len(piece.chords), 'chord')}")


@lru_cache(maxsize=1 << 16)
def _with_analysis(chord: Chord, key: str, word: str) -> Chord:
    analysis = parse_word(key, word)
    # Analysts disagree on the roots of the special chords.
    if analysis and analysis.key and (numeral := analysis.numeral) and not numeral.special:
        root = root_of(numeral, analysis.key)
        if chord.root is None or chord.root.pitch_class != root.pitch_class:
            raise ValueError(f"{numeral} in {analysis.key} is on {root}, but its chord is {chord.symbol}")
    return chord._replace(analysis=analysis)


_READERS: dict[str, Callable[[Piece, str], dict[str, Any]]] = {
    "part_of": _whole,
    "part of": _whole,
    "first_bar": _bars,
    "first bar": _bars,
    "recognised_from": _origin,
    "seconds": _times,
    "analysis": _analysis,
}
