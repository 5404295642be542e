"""The one rule for outputs: a file is replaced only by one of its own kind, unless that is forced."""

import csv
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from fol_genre.errors import InputError
from fol_genre.formats.common.chart_text import PICKUP
from fol_genre.formats.common.limits import MAX_FILE_BYTES
from fol_genre.formats.own_files import own_kind
from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord
from fol_genre.saving import check_writable, is_stream, write_atomically

#: What a message calls each kind of output.
_KINDS = {
    "model": "a model",
    "page": "a page",
    "table": "a table",
    "program": "a program of facts",
    "prolog": "a Prolog export",
    "asp": "an ASP export",
    "dot": "a DOT graph",
    "graphml": "a GraphML graph",
    "svg": "an SVG figure",
    "task": "a file of a task",
}
_HEADLINE = rb"[^\n]*, learned from [\d,]+ piece[^\n]*\n"
#: How the kinds that do not name fol-genre begin, in every release.
_OPENINGS = {
    "program": rb"#defined piece/1\.[^\n]*\n#defined explained/1\.\n\n% === anchors ===\n",
    "prolog": rb"% " + _HEADLINE + rb"%\n% +\?- genre\(",
    "asp": rb"% " + _HEADLINE + rb"% `python -m clingo FILE`",
    "dot": rb"// " + _HEADLINE + rb"digraph model \{",
    "graphml": rb"<\?xml[^\n]*\n<graphml [^\n]*\n(?: *<key [^\n]*\n)*"
    rb' *<key id="d1" for="node" attr.name="kind"[^\n]*\n *<key id="d0" for="graph" attr.name="description"',
    "svg": rb'<svg xmlns="[^"]*" role="img"[^\n]*\n<title>' + _HEADLINE,
}
_OPENING_BYTES = 2**20
_SECTION_TAG = re.compile(r"<[^<>]*> ")
#: The column of labels comes second, unless it is one of the three others.
_TABLE_HEADER = re.compile(rb'id,(?:(?:[^,\n]*,|"[^\n]*",)?title,key|key,title),(?:[^\n]*,)?chords\n')


def save_output(path: str | os.PathLike[str], text: str, kind: str, force: bool = False) -> None:
    check_output(path, kind, force)
    write_atomically(path, text)


def save_outputs(texts: Mapping[Path, str], kind: str, force: bool = False) -> None:
    """Several files, and any folders that they need. One refusal stops them all."""
    for path in texts:
        if path.parent.is_dir():
            check_output(path, kind, force)
    for folder in sorted({path.parent for path in texts}):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError.at(f"cannot be made a folder: {error.strerror}", str(folder)) from None
    for path, text in texts.items():
        save_output(path, text, kind, force)


def check_output(path: str | os.PathLike[str], kind: str, force: bool = False) -> None:
    """Refuse a path that cannot be written or, unless forced, that holds anything but this kind of output."""
    check_writable(path)
    file = Path(path)
    loses_something = not is_stream(file) and file.exists() and file.stat().st_size > 0
    if loses_something and not force and kind_of(file) != kind:
        # A corrected annotation looks just like a fresh one, so `kind_of` knows none.
        reason = "may hold corrections" if kind == "lab" else f"is not {_KINDS[kind]} as fol-genre writes it"
        raise InputError.at(
            f"exists, and {reason}; choose another name, or replace it with --force", os.fspath(path)
        )


def kind_of(file: Path) -> str | None:
    """The kind of output that a file is, if it is one."""
    try:
        with file.open("rb") as stream:
            head = stream.read(_OPENING_BYTES)
        if _TABLE_HEADER.match(head):
            return "table" if _is_written_table(file) else None
    except OSError:
        return None
    return own_kind(head) or next((kind for kind, start in _OPENINGS.items() if re.match(start, head)), None)


def _is_written_table(file: Path) -> bool:
    """A table bears no mark, so it counts only if its quoting, line ends and spelling are all ours.

    One that was typed, or saved by a spreadsheet, differs in some of these.
    """
    rewritten = io.StringIO()
    writer = csv.writer(rewritten, lineterminator="\n")
    try:
        text = file.read_bytes().decode()
        csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
        header, *rows = csv.reader(io.StringIO(text, newline=""))
        writer.writerows([header, *rows])
        if rewritten.getvalue() != text or not all(len(row) == len(header) and row[0] for row in rows):
            return False
        charts = [row[-1] for row in rows if row[-1]]
        symbols = {symbol for chart in charts for symbol in _SECTION_TAG.sub("", chart).split(" ")} - {
            "|",
            PICKUP,
        }
        return all(chart.endswith("|") for chart in charts if "|" in chart) and all(
            symbol == lead_symbol(parse_chord(symbol)) for symbol in symbols
        )
    except UnicodeError, csv.Error, SymbolError:
        return False
