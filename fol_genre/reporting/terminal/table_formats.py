"""The tables of a report as Markdown, LaTeX or CSV. Cells stay text in each."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from fol_genre.formats.writing import guard_cell
from fol_genre.reporting.terminal.layout import Compound, Report, Table, aligned, harmless

_NUMBER = re.compile(r"[-+]?[\d.,]*%?")
#: In characters: the longest cell that LaTeX is not asked to wrap, and the longest row in full-sized type.
_LONGEST_CELL, _LONGEST_ROW = 30, 70
_LATEX = str.maketrans(
    {each: f"\\{each}" for each in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"…": r"\ldots{}", "±": r"$\pm$", "♭": r"$\flat$", "♯": r"$\sharp$"}
)


def tables_text(report: Report, style: str) -> str:
    """Only the tables, with an empty line between them."""
    write = {"markdown": _markdown, "latex": _latex, "csv": _csv}[style]
    return "\n\n".join("\n".join(write(part)) for part in report if isinstance(part, Table)) + "\n"


def _markdown(table: Table) -> Iterator[str]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", harmless(text))

    if table.caption:
        yield f"**{escaped(table.caption)}**\n"
    rule = ["---" if align == "<" else "--:" for align in table.aligns]
    header, *rows = (list(map(escaped, row)) for row in (table.header, *table.rows))
    for cells in aligned([header, rule, *rows], table.aligns):
        yield f"| {' | '.join(cells)} |"


def _latex(table: Table) -> Iterator[str]:
    rows = [[harmless(cell).translate(_LATEX) for cell in row] for row in (table.header, *table.rows)]
    header, *body = (f"    {' & '.join(cells)} \\\\" for cells in aligned(rows, table.aligns))
    columns = "".join(map(_latex_column, table.aligns, zip(*rows, strict=True), strict=True))
    yield "\\begin{table}\n  \\centering"
    if any(len("  ".join(row)) > _LONGEST_ROW for row in (table.header, *table.rows)):
        yield "  \\footnotesize\\setlength{\\tabcolsep}{3pt}"
    yield from (
        f"  \\begin{{tabular}}{{{columns}}}",
        "    \\hline",
        header,
        "    \\hline",
        *body,
        "    \\hline",
    )
    yield "  \\end{tabular}"
    if table.caption:
        yield f"  \\caption{{{harmless(table.caption).translate(_LATEX)}}}"
    yield "\\end{table}"


def _latex_column(align: str, cells: Sequence[str]) -> str:
    """LaTeX breaks no line in an `l` column, so sentences would run off the page."""
    if align == ">":
        return "r"
    return r"p{0.25\linewidth}" if any(len(cell) > _LONGEST_CELL and " " in cell for cell in cells) else "l"


def _csv(table: Table) -> Iterator[str]:
    widths, text = [len(_parts(heading)) for heading in table.header], io.StringIO()
    rows = (
        [part for cell, width in zip(row, widths, strict=True) for part in _parts(cell, width)]
        for row in (table.header, *table.rows)
    )
    csv.writer(text, lineterminator="\n").writerows(
        [cell if _NUMBER.fullmatch(cell) else guard_cell(harmless(cell)) for cell in row] for row in rows
    )
    yield text.getvalue().removesuffix("\n")


def _parts(cell: str, width: int = 1) -> Sequence[str]:
    """A plain cell under a compound heading, such as a dash, fills all of its columns."""
    return cell.parts if isinstance(cell, Compound) else [cell] * width
