"""What was read from files, for reading."""

from collections.abc import Iterable

from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.summary import Summary
from fol_genre.reporting.terminal.charts import analysed_chart
from fol_genre.reporting.terminal.layout import Report, Table, Text, percent
from fol_genre.text import counted
from fol_genre.workbench.class_sizes import UNLABELLED

_QUALITIES_SHOWN = 5
_DUPLICATES_SHOWN = 10


def pieces_report(pieces: Iterable[Piece], width: int) -> Report:
    for piece in pieces:
        details = [
            piece.title,
            piece.label,
            piece.key and f"key {piece.key}",
            counted(len(piece.chords), "chord")
            + (f" recognised from {piece.recognised_from}" if piece.recognised_from else ""),
        ]
        yield Text(f"{piece.id}: {', '.join(filter(None, details))}", "heading")
        yield from analysed_chart(piece, width)
        yield Text()


def summary_report(summary: Summary) -> Report:
    groups = {
        **{label or UNLABELLED: group for label, group in summary.classes.items()},
        "(all)": summary.whole,
    }
    rows = []
    for label, (pieces, (shortest, median, longest, total), qualities) in groups.items():
        commonest = list(qualities.items())[:_QUALITIES_SHOWN]
        shares = ", ".join(f"{name} {percent(count / total)}" for name, count in commonest)
        rows.append([label, str(pieces), str(shortest), f"{median:g}", str(longest), shares])
    header = ["class", "pieces", "shortest", "median", "longest", "commonest qualities"]
    yield Table("Pieces, and their lengths in chord changes", header, rows, "<>>>><")
    yield Text()
    sets = summary.duplicates
    yield Text(f"{counted(len(sets), 'set')} of duplicates, up to transposition{':' if sets else '.'}")
    yield from (Text(" = ".join(ids), indent=2) for ids in sets[:_DUPLICATES_SHOWN])
    if len(sets) > _DUPLICATES_SHOWN:
        yield Text("… --summary --json lists them all.", "faint", 2)
