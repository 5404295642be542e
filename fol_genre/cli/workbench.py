"""`check`, `facts`, `query`, `candidates` and `bias`: working on background knowledge."""

from difflib import get_close_matches

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import Output, example, notify, write_document
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.model_labels import labelled_for
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
from fol_genre.errors import InputError
from fol_genre.learning.settings import Settings
from fol_genre.logic.columns import checked_columns, with_column_notices
from fol_genre.logic.parallel.resources import Resources
lazy from fol_genre.learning.model import Model
lazy from fol_genre.reporting import json
lazy from fol_genre.reporting.terminal import workbench
lazy from fol_genre.reporting.terminal.workbench import bias_report, facts_report
lazy from fol_genre.workbench.knowledge import knowledge_for

_top_option = click.option(
    "--top", type=click.IntRange(0), default=20, show_default=True, metavar="N", help="How many rows to list."
)
_model_option = options.model_option("Use this model's background knowledge.")


def _source(model_path: str | None, settings: Settings, *excluded: str) -> Model | Settings:
    if model_path is None:
        return settings
    options.refuse_with("--model", *excluded)
    return options.open_model(model_path)


@click.command(epilog=example("check fifths.lp corpus.csv", "check idioms"))
@click.argument("file", type=click.Path(), metavar="FILE.lp")
@options.settings_options(*options.KNOWLEDGE, "mc")
@_top_option
@options.corpus_options
@options.resource_options
@options.output_options
def check(
    file: str, settings: Settings, top: int, reading: Reading, resources: Resources, output: Output
) -> None:
    """Validate background knowledge, and count where its literals hold."""
    with progress("Checking"):
        result = fol_genre.check(file, reading.corpus(), settings, resources)
    output.show(workbench.check_report(result, file, top), lambda: json.check_record(result))
    for warning in result.warnings:
        notify(warning, "warning")


@click.command(
    epilog=example(
        'facts --chords "Dm7 G7 C" --background degree',
        "facts corpus.csv --program -o all.lp && python -m clingo all.lp",
    )
)
@click.option("--id", "wanted", metavar="ID", help="The piece to show. [default: the first]")
@click.option("--program", is_flag=True, help="Write the background and all the facts, for plain clingo.")
@click.option("-o", "--output", "path", type=click.Path(), metavar="FILE", help="Write the program here.")
@force_option
@_model_option
@options.settings_options(*options.KNOWLEDGE)
@options.input_options
@options.resource_options
@options.json_option
def facts(
    wanted: str | None,
    program: bool,
    path: str | None,
    force: bool,
    model_path: str | None,
    settings: Settings,
    reading: Reading,
    resources: Resources,
    output: Output,
) -> None:
    """One piece's given and derived facts, or the whole program."""
    destination = checked_destination(path, "program", force, *reading.files, model_path, settings=settings)
    source = _source(model_path, settings, *options.KNOWLEDGE)
    pieces = list(reading.required())
    chosen = [piece for piece in pieces if wanted in (None, piece.id)]
    if not chosen:
        guesses = get_close_matches(wanted or "", [piece.id for piece in pieces], 1)
        raise InputError.at(
            f"no piece has the id '{wanted}'" + "".join(f"; did you mean '{g}'?" for g in guesses)
        )
    columns = checked_columns(source.columns) if isinstance(source, Settings) else source.knowledge.columns
    shown = list(with_column_notices(chosen if program or path else chosen[:1], columns, notify))
    if program or path:
        options.refuse_with("--program", "as_json")
        write = destination.write if destination else write_document
        write(fol_genre.program(shown, source))
        return
    if len(chosen) > 1:
        notify(f"showing the first of {len(chosen):,} pieces; choose another with --id")
    with progress("Grounding"):
        result = fol_genre.facts(shown[0], source, resources)
    output.show(facts_report(result), result._asdict)


@click.command(
    epilog=example(
        'query "Dm7 G7 Cmaj7" corpus.csv',
        'query "cadence(A,B) :- gap(A,C), degree(5,C,D), degree(1,D,E), gap(E,B)."',
    )
)
@click.argument("rule")
@options.group_option
@_model_option
@options.settings_options(*options.KNOWLEDGE)
@_top_option
@options.corpus_options
@options.resource_options
@options.output_options
def query(
    rule: str,
    group_column: str | None,
    model_path: str | None,
    settings: Settings,
    top: int,
    reading: Reading,
    resources: Resources,
    output: Output,
) -> None:
    """Score a rule: its coverage, its rate in each class, and its matches.

    RULE is a clause as fol-genre prints it, Roman numerals such as "ii6 V7 I", or chords that are looked
    for in any key. Between numerals or chords, ... is a gap.
    """
    is_chosen = model_path or options.given(*options.KNOWLEDGE)
    source = _source(model_path, settings, *options.KNOWLEDGE) if is_chosen else None
    reading = labelled_for(source, reading)
    with progress("Matching"):
        result = fol_genre.query(rule, reading.corpus(), source, resources, reading.dialect, group_column)
    output.show(workbench.query_report(result, top), lambda: json.query_record(result))
    for warning in result.warnings:
        notify(warning, "warning")


@click.command(
    epilog=example("candidates corpus.csv --preset paper", "candidates corpus.csv --model m.json --node 4")
)
@options.model_option("Rank the tests at a node of this model.")
@click.option("--node", default=0, metavar="N", help="The node, as `show` numbers it. [default: the root]")
@click.option("--tree", default=0, metavar="N", help="The tree of a forest. [default: 0]")
@options.settings_options(*options.SPLITTING)
@_top_option
@options.corpus_options
@options.resource_options
@options.output_options
def candidates(
    model_path: str | None,
    node: int,
    tree: int,
    settings: Settings,
    top: int,
    reading: Reading,
    resources: Resources,
    output: Output,
) -> None:
    """Rank the tests at a node, with ties and those that MC refuses."""
    source = _source(model_path, settings, *options.SPLITTING)
    reading = labelled_for(source, reading)
    if not model_path and (node or tree):
        raise click.UsageError("--node and --tree need --model")
    with progress("Searching"):
        result = fol_genre.candidates(reading.corpus(), source, node, tree, resources, notify)
    output.show(workbench.ranking_report(result, top), lambda: json.ranking_record(result))


@click.command(epilog=example("bias --preset paper", "bias --bias lookahead=2"))
@_model_option
@options.settings_options(*options.KNOWLEDGE)
@options.output_options
def bias(model_path: str | None, settings: Settings, output: Output) -> None:
    """The language bias: which tests the learner may try."""
    chosen = knowledge_for(_source(model_path, settings, *options.KNOWLEDGE))
    output.show(bias_report(chosen), lambda: chosen.settings)
