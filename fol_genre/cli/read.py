"""`chords`: what was read from the input."""

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import Output, example, width
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
lazy from fol_genre.formats.lab_writing import lab_text
lazy from fol_genre.formats.writing import table_text
lazy from fol_genre.reporting import json
lazy from fol_genre.reporting.terminal import corpora


@click.command(
    epilog=example(
        "chords song.mxl",
        "chords songs/ -o corpus.csv",
        "chords song.mp3 -o song.lab",
        "chords corpus.csv --summary",
    )
)
@click.option(
    "-o",
    "--output",
    "path",
    type=click.Path(),
    metavar="FILE",
    help="Write a CSV table, or one piece as .lab.",
)
@force_option
@click.option("--summary", is_flag=True, help="Count classes, lengths, qualities and duplicates.")
@options.input_options
@options.jobs_option
@options.output_options
def chords(
    path: str | None, force: bool, summary: bool, jobs: int | None, reading: Reading, output: Output
) -> None:
    """Show, summarise or convert what is read from files."""
    if path and path.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods", ".tsv")):
        raise click.UsageError(
            f"the table is written as CSV, so {path} would mislead; end its name with .csv"
        )
    as_lab = bool(path and path.lower().endswith(".lab"))
    destination = checked_destination(path, "lab" if as_lab else "table", force, *reading.files)
    with progress("Reading"):
        pieces = list(reading.required())
    if destination:
        destination.write(lab_text(pieces) if as_lab else table_text(pieces, reading.label))
        if destination.is_stdout:
            return
    if path or summary or output.table:
        found = fol_genre.summarise(pieces)
        output.show(corpora.summary_report(found), lambda: json.summary_record(found))
    else:
        output.show(corpora.pieces_report(pieces, width()), lambda: map(json.piece_record, pieces))
