"""Results on stdout; notices and errors on stderr."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import click

from fol_genre.cli.progress_bar import bar_hidden
from fol_genre.errors import Fault, FolGenreError, InputError
from fol_genre.reporting.terminal.layout import Report, Style, harmless, terminal_lines
lazy from fol_genre.reporting.terminal.table_formats import tables_text

_ASCII = str.maketrans({"├": "+", "└": "`", "│": "|", "─": "-", "→": "->", "…": "..."})
_PIPE_WIDTH = 110


def example(*calls: str) -> str:
    """The end of a `--help`."""
    return "\b\nExample:\n" + "\n".join(f"  fol-genre {call}" for call in calls)


def width() -> int:
    return min(shutil.get_terminal_size().columns - 1, _PIPE_WIDTH) if sys.stdout.isatty() else _PIPE_WIDTH


def _paint(text: str, style: Style) -> str:
    if style == "plain" or os.environ.get("NO_COLOR") or not sys.stdout.isatty():
        return text
    return click.style(
        text, fg="cyan" if style == "mark" else None, bold=style != "faint", dim=style == "faint"
    )


def notify(notice: Fault | str, kind: str = "note") -> None:
    with bar_hidden():
        click.echo(f"{kind}: {harmless(str(notice))}", err=True)


def complain(error: FolGenreError) -> None:
    for fault in error.faults if isinstance(error, InputError) else [str(error)]:
        notify(fault, "error")


def write(lines: Iterable[str]) -> None:
    """Print lines as they come, a few hundred at a time."""
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    remaining = iter(lines)
    while some := list(islice(remaining, 500)):
        text = "\n".join(some) + "\n"
        _print(text if is_unicode else text.translate(_ASCII))


def write_document(text: str) -> None:
    """A program, a page or a table is UTF-8 wherever it goes."""
    _print(text.encode())


def _print(result: str | bytes) -> None:
    try:
        with bar_hidden():
            click.echo(result, nl=False)
    except OSError as error:
        error.filename = "stdout"
        raise


def _json_list(records: Iterable[object]) -> Iterator[str]:
    """One record a line, so that a long list streams."""
    line = None
    for record in records:
        yield "[" if line is None else f"{line},"
        line = json.dumps(record)
    yield from ["[]"] if line is None else [line, "]"]


class Output(NamedTuple):
    """The form in which the user wants the result."""

    as_json: bool = False
    table: str | None = None

    def show(self, report: Report, record: Callable[[], object]) -> None:
        """Only one of the two is worked out: a report is a generator."""
        if self.as_json:
            value = record()
            write(_json_list(value) if isinstance(value, Iterator) else [json.dumps(value, indent=1)])
        elif self.table:
            write_document(tables_text(report, self.table))
        else:
            columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
            write(terminal_lines(report, width(), _paint, columns))
