"""`train`, `evaluate` and `reproduce`."""

import shlex
import sys
from pathlib import Path

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import Output, example, notify
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.model_labels import labelled_for
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
from fol_genre.evaluation.notes import Listener, without_folders
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.resources import Resources
from fol_genre.saving import check_folder
from fol_genre.text import counted
lazy from fol_genre.evaluation.fold_models import MODEL_FILES
lazy from fol_genre.evaluation.folds import Folds
lazy from fol_genre.learning.model_file import model_text
lazy from fol_genre.reporting import json
lazy from fol_genre.reporting.json import model_record
lazy from fol_genre.reporting.page.results import comparison_page, evaluation_page, reproduction_page
lazy from fol_genre.reporting.terminal import results
lazy from fol_genre.reporting.terminal.models import model_report

_html_option = click.option(
    "--html", type=click.Path(), metavar="FILE", help="Also write the results as a page."
)


def command_line() -> str:
    """For a page, which gets passed around: so without the folders of the user's machine."""
    words = ["fol-genre"]
    for word in sys.argv[1:]:
        flag, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
        words.append(flag + equals + without_folders(value))
    return shlex.join(words)


def _check_models_folder(folder: str, force: bool, reading: Reading, settings: Settings) -> None:
    """The folds have no names yet, so any file that one of them might replace is checked."""
    check_folder(folder)
    for path in sorted(Path(folder).glob(MODEL_FILES)):
        checked_destination(str(path), "model", force, *reading.files, settings=settings)


@click.command(
    epilog=example("train", "train corpus.csv --kind rules -o model.json", "train --preset paper --mc 10")
)
@click.option("-o", "--output", "path", type=click.Path(), metavar="MODEL", help="Save the model here.")
@force_option
@options.settings_options(*options.LEARNING)
@options.corpus_options
@options.cluster_options
@options.output_options
def train(
    path: str | None, force: bool, settings: Settings, reading: Reading, resources: Resources, output: Output
) -> None:
    """Learn a model and print its rules.

    CORPUS is a table, a file of chords, or a folder whose subfolders are the labels.
    """
    destination = checked_destination(path, "model", force, *reading.files, settings=settings)
    with progress("Learning"):
        model = fol_genre.train(reading.corpus(), settings, resources, notify)
    if destination:
        destination.write(model_text(model))
        if destination.is_stdout:
            return
    output.show(model_report(model, "table" if output.table else "rules"), lambda: model_record(model))


@click.command(
    epilog=example(
        "evaluate corpus.csv --group-column work",
        "evaluate corpus.csv --background idioms --compare",
        "evaluate other.csv --model model.json",
    )
)
@options.model_option("Score this model instead of cross-validating.")
@click.option(
    "--compare", is_flag=True, help="Compare with and without the last --background, on the same folds."
)
@options.fold_options
@options.settings_options(*options.LEARNING)
@options.corpus_options
@options.cluster_options
@options.output_options
@_html_option
@click.option(
    "--save-models", type=click.Path(), metavar="DIR", help="Save each fold's model here, as fold-NAME.json."
)
@force_option
def evaluate(
    model_path: str | None,
    compare: bool,
    folds: Folds,
    settings: Settings,
    reading: Reading,
    resources: Resources,
    output: Output,
    html: str | None,
    save_models: str | None,
    force: bool,
) -> None:
    """Cross-validate, or score a saved model."""
    destination = checked_destination(html, "page", force, *reading.files, model_path, settings=settings)
    if model_path:
        learning = (name for name in options.LEARNING if name != "classes")
        folding = ("compare", "save_models", "folds", "fold_column", "group_column")
        options.refuse_with("--model", *folding, *learning)
    if save_models is not None:
        _check_models_folder(save_models, force, reading, settings)
    listener = Listener(notify)
    model = options.open_model(model_path) if model_path else None
    pieces = labelled_for(model, reading).corpus(listener)
    with progress("Evaluating"):
        if model:
            result = fol_genre.score(model, pieces, settings.classes, resources, notify, listener.heard)
        elif compare:
            comparison = fol_genre.compare(pieces, settings, folds, resources, notify, listener.heard)
        else:
            result = fol_genre.evaluate(pieces, settings, folds, resources, notify, listener.heard)
    if save_models is not None:
        with progress("Saving the models"):
            judged = comparison if compare else result
            files = fol_genre.save_models(judged, save_models, resources, force=force, notify=notify)
        notify(f"wrote {counted(len(files), 'model')} in {save_models}")
    if destination:
        with progress("Explaining the verdicts"):
            run = command_line(), resources
            page = comparison_page(comparison, *run) if compare else evaluation_page(result, *run)
        destination.write(page)
        if destination.is_stdout:
            return
    if compare:
        output.show(results.comparison_report(comparison), lambda: json.comparison_record(comparison))
    else:
        output.show(results.evaluation_report(result), lambda: json.evaluation_record(result))


@click.command(epilog=example("reproduce corpus.csv", "reproduce corpus.csv --table latex"))
@options.fold_options
@options.settings_options(*options.KNOWLEDGE, "criterion", "seed", preset="paper")
@options.reading_options(
    click.argument("inputs", nargs=-1, required=True, type=click.Path(), metavar="CORPUS...")
)
@options.cluster_options
@options.output_options
@_html_option
@force_option
def reproduce(
    folds: Folds,
    settings: Settings,
    reading: Reading,
    resources: Resources,
    output: Output,
    html: str | None,
    force: bool,
) -> None:
    """The paper's Tables 3 and 4, beside its published figures.

    The labels must include academic, jazz and popular.
    """
    destination = checked_destination(html, "page", force, *reading.files, settings=settings)
    listener = Listener(notify)
    with progress("Growing the paper's trees"):
        result = fol_genre.reproduce(
            reading.pieces(listener), settings, folds, resources, notify, listener.heard
        )
    if destination:
        with progress("Explaining the verdicts"):
            page = reproduction_page(result, command_line(), resources)
        destination.write(page)
        if destination.is_stdout:
            return
    output.show(results.reproduction_report(result), lambda: json.reproduction_record(result))
