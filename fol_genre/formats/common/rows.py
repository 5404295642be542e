"""The rows of a CSV, TSV or .xlsx table as people save them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from unicodedata import normalize

from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_FILE_BYTES
from fol_genre.formats.common.source import Source

#: The line on which a row starts, and its cells.
Row = tuple[int, list[str]]

_SEPARATORS = ",;\t"
_ROWS_ABOVE_HEADER = 50
# A spreadsheet runs a cell that starts with one of these. Text that starts with apostrophes and then
# one of them is guarded too, so that taking a guard off always gives the original back.
_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[-=+@＝＋－＠])")


def guard_cell(text: str) -> str:
    """The text as a CSV cell that no spreadsheet runs as a formula. Tables are read with guards taken off."""
    return f"'{text}" if _FORMULA.match(text) else text


def _cell_text(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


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
    else:
        # The limit belongs to the whole process and has no other setting, so it is only ever raised.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
        splittings = (_split(source, separator) for separator in _SEPARATORS)
        header, rows = max(_headers(source, splittings, wanted), key=lambda found: len(found[0]))
    names = [fold(_cell_text(cell)) for cell in header]
    twice = [name for name, count in Counter(names).items() if name and count > 1]
    if twice:
        raise source.fault(f"has more than one column named {twice[0]!r}")
    while not names[-1]:
        names.pop()
    width = len(names)
    for line, cells in rows:
        texts = [_cell_text(cell) for cell in cells]
        if not any(texts) or (fold(texts[0]) == names[0] and [fold(text) for text in texts] == names):
            continue
        if any(texts[width:]):
            cause = (
                f"has {len(cells)} cells, but the header has {width}; quote a cell that holds the separator"
            )
            yield source.fault(cause, line)
            continue
        texts += [""] * (width - len(texts))
        record = dict(zip(names, texts, strict=False))
        record.pop("", None)
        yield line, record


def _only_sheet(source: Source, wanted: Collection[str]) -> tuple[list[str], Iterator[Row]]:
    from fol_genre.formats.common.workbook import sheets

    first, *others = _headers(source, sheets(source), wanted)
    if others:
        raise source.fault(f"has {len(others) + 1} sheets with such a table: save the one you want by itself")
    return first


def _headers(
    source: Source, readings: Iterable[Iterator[Row]], wanted: Collection[str]
) -> list[tuple[list[str], Iterator[Row]]]:
    """The header and the rows below it, for each reading of the file that shows a header."""
    headers = []
    open_quotes = []
    widest: Row = (1, [])
    for rows in readings:
        try:
            for line, cells in islice((row for row in rows if any(row[1])), _ROWS_ABOVE_HEADER):
                if any(fold(cell) in wanted for cell in cells):
                    headers.append(_below_title((line, cells), rows, wanted))
                    break
                widest = max(widest, (line, cells), key=lambda row: len(row[1]))
        except InputError as error:
            open_quotes.append(error)
    if headers:
        return headers
    # Under one wrong separator quotes may well make no sense, but not under all.
    if len(open_quotes) == len(_SEPARATORS):
        raise open_quotes[0]
    present = ", ".join(cell.strip()[:30] for cell in widest[1][:12]) or "none"
    raise source.fault(
        f"has no column named {' or '.join(map(repr, wanted))} (columns: {present})", widest[0]
    )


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
        yield from source.open()
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        # Only an open quote makes the reader look past the last line before it gives a row.
        if ended:
            raise source.fault("a quote opens here and never closes: is the file cut short?", line)
        yield line, cells
        line = reader.line_num + 1
