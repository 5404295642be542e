"""`contrast`."""

from pathlib import Path

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import Output, example, notify
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.learn import command_line
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
from fol_genre.evaluation.contrast import MOST_PIECES
from fol_genre.evaluation.notes import Listener
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.resources import Resources
lazy from fol_genre.reporting.json import contrast_record
lazy from fol_genre.reporting.page.contrasts import contrast_page
lazy from fol_genre.reporting.svg.contrasts import contrast_figure
lazy from fol_genre.reporting.terminal import contrasts
lazy from fol_genre.reporting.view.contrasts import ContrastView

_TOP = 5


@click.command(
    epilog=example(
        "contrast corpus.csv --group-column artist -o contrast.html",
        "contrast corpus.csv --label year --table latex --svg trends.svg",
    )
)
@options.group_option
@click.option(
    "--fdr", default=0.05, show_default=True, metavar="Q", help="The false discovery rate: the greatest q."
)
@click.option(
    "--trend/--no-trend",
    default=None,
    help="Take labels as numbers. [default: if they are numbers, of three values or more]",
)
@click.option(
    "--sample", default=MOST_PIECES, show_default=True, metavar="N", help="Draw N pieces of a larger corpus."
)
@options.settings_options(*options.KNOWLEDGE, "classes", "seed")
@click.option(
    "--top",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many patterns to show for each class. [default: {_TOP}; all in CSV]",
)
@options.corpus_options
@options.cluster_options
@options.output_options
@click.option(
    "-o",
    "--output",
    "--html",
    "html",
    type=click.Path(),
    metavar="FILE",
    help="Also write a page with a plot.",
)
@click.option("--svg", type=click.Path(), metavar="FILE", help="Also write the plot alone.")
@force_option
def contrast(
    group_column: str | None,
    fdr: float,
    trend: bool | None,
    sample: int,
    settings: Settings,
    top: int | None,
    reading: Reading,
    resources: Resources,
    output: Output,
    html: str | None,
    svg: str | None,
    force: bool,
) -> None:
    """The patterns that set each class apart, and how sure that is.

    Each comes with its rate in every class, an effect size with its interval, a q-value that allows for the
    whole search, and examples. Labels that are numbers, such as years, give trends.
    """
    if html and (suffix := Path(html).suffix.lower()) in (".svg", ".csv", ".tex", ".json"):
        raise click.UsageError(f"-o writes a page, not {suffix}; see --svg, --table and --json")
    if html and svg and Path(html).resolve() == Path(svg).resolve():
        raise click.UsageError("-o and --svg name the same file")
    page = checked_destination(html, "page", force, *reading.files, settings=settings)
    figure = checked_destination(svg, "svg", force, *reading.files, settings=settings)
    listener = Listener(notify)
    with progress("Contrasting"):
        pieces = reading.corpus(listener)
        result = fol_genre.contrast(
            pieces, settings, group_column, fdr, trend, resources, sample, listener.heard
        )
    view, shown = ContrastView(result), _TOP if top is None else top
    if page:
        page.write(contrast_page(view, shown, command_line()))
    if figure:
        figure.write(contrast_figure(view, shown))
    if any(each and each.is_stdout for each in (page, figure)):
        return
    if output.table == "csv":
        report = contrasts.data_table(view, top)
    else:
        report = (contrasts.paper_tables if output.table else contrasts.contrast_report)(view, shown)
    output.show(report, lambda: contrast_record(view))
    for note in view.notes if output.table or output.as_json else ():
        notify(note)
