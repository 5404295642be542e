"""The rows of a CSV, TSV or .xlsx table as people save them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from unicodedata import normalize

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.chord_evidence import is_meant_as_chord, is_progression
from fol_genre.formats.common.limits import MAX_TABLE_BYTES
from fol_genre.formats.common.source import Source
lazy from fol_genre.formats.common.workbook import sheets

#: The line on which a row starts, and its cells.
Row = tuple[int, list[str]]

_SEPARATORS = ",;\t"
_ROWS_ABOVE_HEADER = 50
_MAY_LOOK_LIKE_CHORDS = ("id", "title", "key", "tonic")
# A spreadsheet runs a cell that starts with one of these. Text that starts with apostrophes and then
# one of them is guarded too, so that taking a guard off always gives the original back.
_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[-=+@＝＋－＠])")


def guard_cell(text: str) -> str:
    """The text as a CSV cell that no spreadsheet runs as a formula. Tables are read with guards taken off."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


@lru_cache(maxsize=1 << 12)
def fold(name: str) -> str:
    """A column name or a label, whatever its case and stray spaces."""
    return " ".join(normalize("NFKC", name).split()).lower()


def read_records(
    source: Source, wanted: Collection[str]
) -> Iterator[tuple[int, dict[str, str]] | InputError]:
    """Each row that is not empty, with its line, by lower-case column name.

    The header is the first row that holds one of the `wanted` names.
    """
    if source.suffix in (".xlsx", ".xlsm") or source.data.startswith(b"PK\3\4"):
        header, rows = _only_sheet(source, wanted)
        separator = ""
    else:
        # The limit belongs to the whole process and has no other setting, so it is only ever raised.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_BYTES))
        found = _headers(source, [_split(source, separator) for separator in _SEPARATORS], wanted)
        best = max(found, key=lambda index: len(found[index][0]))
        (header, rows), separator = found[best], _SEPARATORS[best]
    names = [fold(_unguarded(cell.strip())) for cell in header]
    twice = [name for name, count in Counter(names).items() if name and count > 1]
    if twice:
        raise source.fault(f"has more than one column named {twice[0]!r}")
    while not names[-1]:
        names.pop()
    width = len(names)
    main = next(place for place, name in enumerate(names) if name in wanted)
    for line, cells in rows:
        texts = [_unguarded(text) if "'" in text else text for text in map(str.strip, cells)]
        texts += [""] * (width - len(texts))
        is_header = texts[main].lower() == names[main] and list(map(fold, texts[:width])) == names
        if is_header or not any(texts):
            continue
        if cause := _fused(texts, main, separator) or _spilled(texts, names, main):
            yield source.fault(cause, line)
            continue
        record = dict(zip(names, texts, strict=False))
        record.pop("", None)
        yield line, record


def _fused(texts: list[str], main: int, separator: str) -> str | None:
    """Two stray quotes make one cell of the rows between them. Each of its lines is then a full row."""
    row = separator.join(texts)
    if separator and row.count("\n") > texts[main].count("\n"):
        lines = [line for line in row.split("\n") if line.strip()]
        if all(line.count(separator) >= len(texts) - 1 for line in lines):
            return (
                f"a stray quote joins {len(lines)} rows into one; quote the whole cell and double that quote"
            )
    return None


def _spilled(texts: list[str], names: list[str], main: int) -> str | None:
    """A separator in a cell without quotes pushes the rest of it into the next cells."""
    advice = "quote a cell that holds the separator"
    if any(texts[len(names) :]):
        return f"has {len(texts)} cells, but the header has {len(names)}; {advice}"
    if names[main] == "chords" and main + 1 < len(names) and (after := texts[main + 1]):
        column = names[main + 1]
        is_unnamed = not column or column.startswith("unnamed:")
        is_lone_chord = " " not in texts[main] and column not in _MAY_LOOK_LIKE_CHORDS
        if (is_unnamed or is_lone_chord) and (is_meant_as_chord(after) or is_progression(after)):
            return f"its chords spill into the next column, which holds {after[:30]!r}; {advice}"
    return None


def _only_sheet(source: Source, wanted: Collection[str]) -> tuple[list[str], Iterator[Row]]:
    first, *others = _headers(source, sheets(source), wanted).values()
    if others:
        raise source.fault(f"has {len(others) + 1} sheets with such a table: save the one you want by itself")
    return first


def _headers(
    source: Source, readings: Iterable[Iterator[Row]], wanted: Collection[str]
) -> dict[int, tuple[list[str], Iterator[Row]]]:
    """The header and the rows below it, by the index of each reading that shows a header."""
    headers = {}
    seen: list[str] = []
    open_quotes = []
    widest: Row = (1, [])
    for index, rows in enumerate(readings):
        try:
            for line, cells in islice((row for row in rows if any(row[1])), _ROWS_ABOVE_HEADER):
                if any(fold(cell) in wanted for cell in cells):
                    headers[index] = _below_title((line, cells), rows, wanted)
                    break
                seen += cells
                widest = max(widest, (line, cells), key=lambda row: len(row[1]))
        except InputError as error:
            open_quotes.append(error)
    if headers:
        return headers
    # Under one wrong separator quotes may well make no sense, but not under all.
    if len(open_quotes) == len(_SEPARATORS):
        raise open_quotes[0]
    present = ", ".join(cell.strip()[:30] for cell in widest[1][:12]) or "none"
    cause = f"has no column named {' or '.join(map(repr, wanted))} (columns: {present})"
    error_type = InputError if any(map(is_progression, seen)) else NoChordsError
    raise error_type.at(cause, source.name, widest[0])


def _below_title(first: Row, rows: Iterator[Row], wanted: Collection[str]) -> tuple[list[str], Iterator[Row]]:
    """A lone `Chords` is the table's title if the next row is a header too."""
    if sum(map(bool, first[1])) == 1:
        for row in rows:
            if any(fold(cell) in wanted for cell in row[1]):
                return row[1], rows
            if any(row[1]):
                return first[1], chain([row], rows)
    return first[1], rows


def _split(source: Source, separator: str) -> Iterator[Row]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from source.stream_lines()
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        # Only an open quote makes the reader look past the last line before it gives a row.
        if ended:
            raise source.fault("a quote opens here and never closes: is the file cut short?", line)
        yield line, cells
        line = reader.line_num + 1
