"""Tables with one piece a row: a `chords` column of chart text, and any others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.chart_text import Vocabulary, read_music, read_plain
from fol_genre.formats.common.rows import read_records
from fol_genre.formats.common.source import Source
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_key

_NO_KEY = ("", "-", "?", "na", "n/a", "nan", "none", "null", "unknown")


def read(source: Source) -> Iterator[Piece | InputError]:
    """A piece's id is its `id` cell, or else its number among the rows."""
    vocabulary = Vocabulary(source.dialect)
    key_of = cache(partial(parse_key, dialect=vocabulary.dialect))
    for number, record in enumerate(read_records(source, ["chords"]), 1):
        if isinstance(record, InputError):
            yield record
            continue
        line, columns = record
        text = columns.pop("chords")
        id, title, faults, key = columns.get("id") or str(number), columns.get("title") or None, [], None
        if columns.get("key", "").lower() not in _NO_KEY:
            try:
                key = key_of(columns["key"])
            except SymbolError as error:
                faults.append(Fault(vocabulary.cause(error, "column key: "), source.name, line))
        if plain := read_plain(text, vocabulary):
            piece = Piece(id, plain[0], None, title, key, plain[1], None, None, columns, source.name, line)
        elif not text:
            faults.append(Fault("this row has no chords: its cell is empty or missing", source.name, line))
        else:
            try:
                music = read_music(source, ((line, part) for part in text.split("\n")), vocabulary, line)
                piece = replace(music, id=id, title=title, key=key, columns=columns)
            except InputError as error:
                faults += error.faults
        if any(fault.cause in vocabulary.foreign for fault in faults):
            # Skipping only this row would leave `B` or `Do` in the others with a wrong root.
            cause = "no row of this table is read, since its note names are in doubt"
            raise InputError([*faults, Fault(cause, source.name)])
        yield InputError(faults) if faults else piece
