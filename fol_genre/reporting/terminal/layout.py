"""What a report is made of, and how it looks in a terminal."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Self

lazy from fol_genre.reporting.terminal.folding import folded

Style = Literal["plain", "heading", "strong", "faint", "mark"]
#: Gives text a style, or leaves it as it is.
Paint = Callable[[str, Style], str]


class Text(NamedTuple):
    text: str = ""
    style: Style = "plain"
    indent: int = 0
    #: Prose is wrapped to the terminal; drawings and clauses are not.
    wraps: bool = True


class Compound(str):
    """A cell such as `5 of 40`, or the heading of such cells. In CSV, each of its parts has a column."""

    parts: tuple[str, ...]

    def __new__(cls, text: str, *parts: object) -> Self:
        cell = super().__new__(cls, text)
        cell.parts = tuple(map(str, parts))
        return cell


class Table(NamedTuple):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: One character for each column: `<` aligns it left and `>` right.
    aligns: str


Report = Iterable[Text | Table]


def harmless(text: str) -> str:
    """Users' text stays text: control characters are spelled out, so a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def width_of(text: str) -> int:
    """The columns that text takes: none for a combining mark, two for a wide character."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )


def aligned(rows: Sequence[Sequence[str]], aligns: str) -> Iterator[list[str]]:
    """The cells padded to the widths of their columns."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)]
        yield [
            cell + pad if align == "<" else pad + cell
            for cell, pad, align in zip(row, pads, aligns, strict=True)
        ]


def _unpainted(text: str, style: Style) -> str:
    return text


def terminal_lines(
    report: Report, width: int = 100, paint: Paint = _unpainted, table_width: int | None = None
) -> Iterator[str]:
    """Prose is wrapped to `width`. Tables are folded only if there is a `table_width`."""
    for part in report:
        if isinstance(part, Text):
            yield from _text_lines(part, width, paint)
            continue
        if part.caption:
            yield from _text_lines(Text(part.caption, "heading"), width, paint)
        for number, line in enumerate(_table_lines(part, table_width)):
            yield paint(line, "faint" if part.header and not number else "plain")


def _text_lines(part: Text, width: int, paint: Paint) -> Iterator[str]:
    text, margin, room = harmless(part.text), " " * part.indent, width - part.indent
    lines = [text]
    if part.wraps and len(text) > room:
        lines = textwrap.wrap(text, max(30, room), break_long_words=False, subsequent_indent=margin[:4])
    return (margin + paint(line, part.style) if line else "" for line in lines)


def _table_lines(table: Table, width: int | None) -> list[str]:
    rows = [list(map(harmless, row)) for row in filter(None, [table.header, *table.rows])]
    lines = ["  ".join(cells).rstrip() for cells in aligned(rows, table.aligns)]
    if width is None or all(width_of(line) <= width for line in lines):
        return lines
    return folded(rows, table.aligns, width) or lines


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
