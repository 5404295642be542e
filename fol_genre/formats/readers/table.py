"""Tables with one piece a row: a `chords` column of chart text, and any others."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, chain, islice

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.chart_text import PICKUP, Vocabulary, read_music, read_plain
from fol_genre.formats.common.numeral_chart import is_in_numerals, read_numerals
from fol_genre.formats.common.rows import read_records
from fol_genre.formats.common.source import Source
from fol_genre.formats.table_columns import with_cells
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_key

_NO_KEY = ("", "-", "?", "na", "n/a", "nan", "none", "null", "unknown")
_SECTION_TAG = re.compile(r"<([^<>]{0,60})>")
_CHORDONOMICON_COLUMN = re.compile("(?:main|rock)[_ ]genre|spotify[_ ](?:song|artist)[_ ]id")
_CHORDONOMICON_TEXT = re.compile(r"<[a-z]+_\d+>|\b[A-G](?:s(?!us)(?:min|maj|\d|\b)|no3d)")
_BYTES_OF_EVIDENCE = 2**16


def read(source: Source) -> Iterator[Piece | InputError]:
    """A piece's id is its `id` cell, or else its number among the rows."""
    records = read_records(source, ["chords"])
    first = list(islice(records, 1))
    is_chordonomicon = any(_is_chordonomicon(source, row[1]) for row in first if isinstance(row, tuple))
    vocabulary = Vocabulary(source.dialect or ("chordonomicon" if is_chordonomicon else None))
    vocabulary.ambiguities.look_ahead = partial(_read_every_symbol, source, vocabulary)
    key_of = cache(partial(parse_key, dialect=vocabulary.dialect))
    for number, record in enumerate(chain(first, records), 1):
        if isinstance(record, InputError):
            yield record
            continue
        line, columns = record
        faults, key = [], None
        if columns.get("key", "").lower() not in _NO_KEY:
            try:
                key = key_of(columns["key"])
            except SymbolError as error:
                faults.append(Fault(vocabulary.cause(error, "column key: "), source.name, line))
        try:
            piece = with_cells(source, _piece(source, line, columns, number, key, vocabulary))
        except InputError as error:
            faults += error.faults
        if any(fault.cause in vocabulary.foreign for fault in faults):
            # Skipping only this row would leave `B` or `Do` in the others with a wrong root.
            cause = "no row of this table is read, since its note names are in doubt"
            raise InputError([*faults, Fault(cause, source.name)])
        yield InputError(faults) if faults else piece


def _read_every_symbol(source: Source, vocabulary: Vocabulary) -> None:
    """A `Bb` in the last row shows that a `B` in the first is not German."""
    cells = (record[1]["chords"] for record in read_records(source, ["chords"]) if isinstance(record, tuple))
    for word in {word for cell in cells for word in re.split(r"[\s|,;]+", cell)}:
        vocabulary.knows(word)


def _is_chordonomicon(source: Source, columns: dict[str, str]) -> bool:
    """A table that `chords -o` made of it has the same columns, but also `key`, and lead-sheet spelling."""
    has_its_columns = "key" not in columns and any(map(_CHORDONOMICON_COLUMN.fullmatch, columns))
    start = f"{columns['chords']} {source.data[:_BYTES_OF_EVIDENCE]!r}"
    return has_its_columns and bool(_CHORDONOMICON_TEXT.search(start))


def _piece(
    source: Source, line: int, columns: dict[str, str], number: int, key: Key | None, vocabulary: Vocabulary
) -> Piece:
    cell = columns.pop("chords")
    parts = _SECTION_TAG.split(cell)
    passages, names = parts[::2], parts[1::2]
    text = " ".join(passages)
    chords: Sequence[Chord]
    bars: Sequence[int] | None
    beats = durations = sections = None
    if plain := read_plain(text, vocabulary):
        chords, bars = plain
    elif not text:
        raise source.fault("this row has no chords: its cell is empty or missing", line)
    else:
        try:
            music = read_music(source, _lines(line, text), vocabulary, line)
        except InputError:
            lines = _lines(line, _SECTION_TAG.sub(r"[\1]", cell))
            if not is_in_numerals(lines, vocabulary):
                raise
            music, names = read_numerals(source, lines, key, vocabulary.dialect, line), []
        chords, bars, beats, durations = music.chords, music.bars, music.beats, music.durations
        key, sections = key or music.key, music.sections
    if names:
        *starts, total = accumulate(map(_count_chords, passages))
        if not plain and not all(word in ("|", PICKUP) or vocabulary.knows(word) for word in text.split()):
            raise source.fault("a cell with section tags may hold only chords and spaced bar lines", line)
        named = zip(starts, names, strict=True)
        sections = tuple((start, sys.intern(name)) for start, name in named if start < total) or None
    id, title = columns.get("id"), columns.get("title") or None
    return Piece(
        id or str(number),
        chords,
        title=title,
        key=key,
        bars=bars,
        beats=beats,
        durations=durations,
        columns=columns,
        line=line,
        sections=sections,
        id_from_row=not id,
    )


def _lines(line: int, cell: str) -> list[tuple[int, str]]:
    return [(line, text) for text in cell.split("\n")]


def _count_chords(passage: str) -> int:
    words = passage.split()
    return len(words) - words.count("|") - words.count(PICKUP)
