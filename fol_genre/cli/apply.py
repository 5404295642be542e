"""`predict`, `explain`, `show` and `export`: using a model."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import Output, example, notify, width, write_document
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.model_labels import labelled_for
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
from fol_genre.errors import Fault
from fol_genre.exports import EXPORTS
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.columns import with_column_notices
from fol_genre.logic.parallel.resources import Resources
from fol_genre.reporting import VIEWS
lazy from fol_genre.learning.model import Model, Prediction
lazy from fol_genre.reporting.json import explanation_record, model_record, prediction_record
lazy from fol_genre.reporting.terminal.models import model_report
lazy from fol_genre.reporting.terminal.verdicts import explanation_report, prediction_report

_model_option = options.model_option("A model that `train -o` saved. [default: the one that ships]")
_model_argument = click.argument("model_path", required=False, type=click.Path(), metavar="[MODEL]")


def _pieces_and_model(reading: Reading, model_path: str | None) -> tuple[Iterator[Piece], Model]:
    model = options.open_model(model_path)
    pieces = labelled_for(model, reading).required()
    return with_column_notices(pieces, model.knowledge.columns, notify), model


def _with_notices(predictions: Iterable[Prediction]) -> Iterator[Prediction]:
    for each in predictions:
        if each.too_short:
            cause = (
                f"'{each.id}' is too short for any test: no rule could match, so it gets the default verdict"
            )
            notify(Fault(cause, each.piece.file, each.piece.line))
        yield each


@click.command(epilog=example('predict --chords "Dm7 G7 Cmaj7"', "predict songs/ --model model.json --json"))
@_model_option
@options.input_options
@options.resource_options
@options.output_options
def predict(model_path: str | None, reading: Reading, resources: Resources, output: Output) -> None:
    """The genre of each piece, and the confidence in it.

    INPUT is a file, a folder, or - for standard input.
    """
    pieces, model = _pieces_and_model(reading, model_path)
    with progress("Predicting"), closing(model.stream(pieces, resources)) as stream:
        predictions = _with_notices(stream)
        output.show(
            prediction_report(model, predictions, stream=not output.table),
            lambda: map(prediction_record, predictions),
        )


@click.command(epilog=example('explain --chords "Dm7 G7 | Cmaj7 A7"', "explain song.cho --model model.json"))
@_model_option
@options.input_options
@options.resource_options
@options.json_option
def explain(model_path: str | None, reading: Reading, resources: Resources, output: Output) -> None:
    """The rules that decided, and the chords that matched."""
    pieces, model = _pieces_and_model(reading, model_path)
    with progress("Explaining"), closing(model.stream(pieces, resources, explain=True)) as stream:
        predictions = _with_notices(stream)
        output.show(
            (part for each in predictions for part in explanation_report(model, each, width())),
            lambda: (explanation_record(model, each) for each in predictions),
        )


@click.command(epilog=example("show", "show model.json --as rules", "show forest.json --tree 3"))
@_model_argument
@click.option("--as", "view", type=click.Choice(VIEWS), help="How to show it. [default: a tree is drawn]")
@click.option("--tree", type=int, metavar="N", help="Show one tree of a forest, counting from 0.")
@options.output_options
def show(model_path: str | None, view: str | None, tree: int | None, output: Output) -> None:
    """A model as a tree or as ordered rules, with counts.

    Without MODEL, the one that ships with fol-genre.
    """
    model = options.open_model(model_path, examples=True)
    if tree is not None:
        model = replace(model, classifier=model.tree(tree))
    output.show(model_report(model, "table" if output.table else view), lambda: model_record(model))


@click.command(
    epilog=example(
        "export model.json --to html --with corpus.csv -o model.html", "export model.json --to prolog"
    )
)
@_model_argument
@click.option(
    "--to", required=True, type=click.Choice(list(EXPORTS), case_sensitive=False), help="The format."
)
@click.option("-o", "--output", "path", type=click.Path(), metavar="FILE", help="Write here, not to stdout.")
@force_option
@options.reading_options(
    click.option(
        "--with", "inputs", multiple=True, type=click.Path(), metavar="CORPUS", help="Include these pieces."
    )
)
@options.resource_options
def export(
    model_path: str | None, to: str, path: str | None, force: bool, reading: Reading, resources: Resources
) -> None:
    """A model as a program, a graph, a picture or a page.

    Without MODEL, the one that ships with fol-genre.
    """
    destination = checked_destination(path, "page" if to == "html" else to, force, model_path, *reading.files)
    with progress("Exporting"):
        model = options.open_model(model_path, examples=to in ("svg", "html"))
        pieces = with_column_notices(labelled_for(model, reading).pieces(), model.knowledge.columns, notify)
        text = fol_genre.export(model, to, pieces if reading.inputs else None, resources)
    if destination:
        destination.write(text)
    else:
        write_document(text)
