"""The options that several commands share. Each group reaches its command as one value."""

import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from fol_genre.cli.console import Output, notify
from fol_genre.errors import InputError, Notify
from fol_genre.formats.common.rows import fold
from fol_genre.formats.detection import FORMATS
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import DIALECTS
from fol_genre.learning.kinds import KINDS
from fol_genre.learning.settings import DEFAULT_PRESET, Settings
from fol_genre.logic.parallel.resources import Resources
from fol_genre.reporting import TABLE_STYLES
from fol_genre.resources import STARTER_CORPUS, names_in
lazy from fol_genre import api
lazy from fol_genre.evaluation.folds import Folds
lazy from fol_genre.formats.corpus import piece_from_text, stream_pieces
lazy from fol_genre.formats.parts import split_pieces
lazy from fol_genre.learning.model import Model

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def _group(name: str, build: Callable[..., object], **options: dict[str, Any] | Decorator) -> Decorator:
    """Add the options to a command, and pass it `build(**their values)` as `name`.

    An option is given by its attributes or, if its flag is not its name, as click's decorator.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**values: Any) -> None:
            own = {key: values.pop(key) for key in options}
            command(**{name: build(**own)}, **values)

        decorated: Command = call
        for key, option in reversed(options.items()):
            add = option if callable(option) else click.option(_flag(key), key, **option)
            decorated = add(decorated)
        return decorated

    return decorate


def _flag(name: str) -> str:
    return "--" + name.removeprefix("as_").replace("_", "-")


def _choice(values: Sequence[str]) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def given(*names: str) -> list[str]:
    """Those of these options that the user typed."""
    context = click.get_current_context()
    typed = (name for name in names if context.get_parameter_source(name) == ParameterSource.COMMANDLINE)
    return [_flag(name) for name in typed]


def refuse_with(option: str, *names: str) -> None:
    if clashing := given(*names):
        raise click.UsageError(f"{' and '.join(clashing)} cannot go with {option}")


class Reading(NamedTuple):
    """Where the pieces are, and how to read them."""

    inputs: Sequence[str]
    label: str
    labels: str | None
    dialect: str | None
    format: str | None
    encoding: str | None
    skip_bad: bool
    split: str | None
    recognise: bool
    jobs: int | None
    chords: Sequence[str] = ()

    @property
    def files(self) -> list[str | None]:
        return [*self.inputs, self.labels]

    def pieces(self, notify: Notify = notify) -> Iterator[Piece]:
        """Nothing is read until the first piece is wanted, so that workers can start meanwhile."""
        options = self._asdict()
        inputs, typed = options.pop("inputs"), options.pop("chords")
        pieces = (
            piece_from_text(text, self.dialect, "typed" if len(typed) == 1 else f"typed-{number}", notify)
            for number, text in enumerate(typed, 1)
        )
        yield from pieces if self.split is None else split_pieces(pieces, self.split, self.label, notify)
        if inputs:
            yield from stream_pieces(inputs, **options, notify=notify)

    def corpus(self, listener: Notify = notify) -> Iterator[Piece]:
        if self.inputs:
            return self.pieces(listener)
        notify(
            "no corpus was given, so this uses the starter corpus: 120 progressions, written by a language "
            "model, that illustrate the method and are no measure of accuracy. "
            "`fol-genre corpus fetch` builds a real one."
        )
        return self._replace(inputs=[str(STARTER_CORPUS)]).pieces(listener)

    def required(self) -> Iterator[Piece]:
        if not self.inputs and not self.chords:
            raise click.UsageError('give a file, a folder, - for standard input, or --chords "Dm7 G7 C"')
        for name in self.inputs:
            if re.fullmatch(r"[A-G][^\s.]*(?: [A-G|][^\s.]*)+", name) and not os.path.lexists(name):
                raise InputError.at("no such file or folder; to type chords, put --chords before them", name)
        return self.pieces()


def _pairs(option: str, texts: Sequence[str]) -> dict[str, str]:
    parts = [part.rpartition("=") for text in texts for part in text.split(",") if part.strip()]
    if not all(name.strip() for name, _, _ in parts):
        raise click.BadParameter("write it as NAME=VALUE", param_hint=option)
    return {name.strip(): value for name, _, value in parts}


def _weights(option: str, text: str, example: str) -> dict[str, float]:
    try:
        return {name: float(value) for name, value in _pairs(option, [text]).items()}
    except ValueError:
        raise click.BadParameter(f"write {example}", param_hint=option) from None


def _settings(
    bias: Sequence[str],
    column: Sequence[str],
    criterion: str | None = None,
    classes: str = "",
    class_weights: str = "",
    source_weights: str = "",
    **plain: Any,
) -> Settings:
    for name, kind in KINDS.items():
        if kind.size and given(kind.size) and KINDS[plain["kind"]].size != kind.size:
            notify(f"--{kind.size} has no effect without --kind {name}")
    label = click.get_current_context().params.get("label")
    if label and fold(label) in map(fold, column):
        raise click.UsageError(f"--column cannot be '{label}': it holds the labels, which no rule may see")
    for flag in given("exact_pool", "exact_effort") if plain.get("exact") is None else ():
        notify(f"{flag} has no effect without --exact")
    if given("penalty") and plain["kind"] != "rules":
        notify("--penalty has no effect without --kind rules")
    weights: Any = class_weights.strip().lower() or None
    if weights not in (None, "balanced"):
        weights = _weights("--class-weights", class_weights, "balanced, or jazz=1,popular=2.5")
    return Settings(
        bias=_pairs("--bias", bias) | ({"criterion": criterion} if criterion else {}),
        classes=[name.strip() for name in classes.split(",") if name.strip()],
        class_weights=weights,
        columns=column,
        source_weights=_weights("--source-weights", source_weights, "it as nottingham=0.1,billboard=2"),
        **plain,
    )


def _reading(**values: Any) -> Reading:
    return Reading(**values, jobs=click.get_current_context().params.get("jobs"))


def _folds(folds: int, fold_column: str | None, group_column: str | None) -> Folds:
    if fold_column:
        refuse_with("--fold-column", "folds")
    return Folds(folds, fold_column, group_column)


def _output(as_json: bool, table: str | None = None) -> Output:
    if as_json:
        refuse_with("--json", "table")
    return Output(as_json, table)


def _number(default: int | float, text: str) -> dict[str, Any]:
    return {"default": default, "show_default": True, "metavar": "N", "help": text}


_DEFAULTS = Settings()
_LEARNING: dict[str, dict[str, Any]] = {
    "preset": {
        "type": lambda name: name.lower() if name.lower() in names_in("presets") else name,
        "metavar": f"{'|'.join(names_in('presets'))}|FILE.lp",
        "default": DEFAULT_PRESET,
        "show_default": True,
        "help": "The vocabulary and language bias to start from.",
    },
    "background": {
        "multiple": True,
        "metavar": "NAME|FILE.lp",
        "help": f"Add a file, or a vocabulary: {', '.join(names_in('vocabularies'))}. Repeatable.",
    },
    "bias": {
        "multiple": True,
        "metavar": "NAME=VALUE",
        "help": "Change a setting of `fol-genre bias`. Repeatable.",
    },
    "column": {
        "multiple": True,
        "metavar": "NAME",
        "help": "Give background knowledge this column, as column(Piece, name, Value). Repeatable.",
    },
    "criterion": {
        "type": _choice(["gain-ratio", "gain"]),
        "help": "What a test maximises. [default: the preset's]",
    },
    "mc": _number(_DEFAULTS.mc, "The fewest pieces in a leaf."),
    "classes": {"default": "", "metavar": "A,B", "help": "Keep only these classes."},
    "class_weights": {"default": "", "metavar": "balanced|A=N,B=N", "help": "Weigh the classes' pieces."},
    "kind": {
        "type": _choice(list(KINDS)),
        "default": _DEFAULTS.kind,
        "show_default": True,
        "help": "The kind of model.",
    },
    "rules": _number(_DEFAULTS.rules, "The most rules in a scorecard."),
    "penalty": _number(_DEFAULTS.penalty, "The penalty on a scorecard's points; more makes it less sure."),
    "trees": _number(_DEFAULTS.trees, "The trees in a forest."),
    "exact": {
        "type": int,
        "metavar": "N",
        "help": "Have clingo find the tree of at most N tests with the fewest errors.",
    },
    "exact_pool": _number(_DEFAULTS.exact_pool, "The tests among which --exact looks."),
    "exact_effort": _number(_DEFAULTS.exact_effort, "--exact gives up after N thousand conflicts."),
    "renotations": _number(
        _DEFAULTS.renotations, "Also learn from N copies of each piece, as others might write it."
    ),
    "source_weights": {"default": "", "metavar": "A=N,B=N", "help": "Weigh pieces by their column `source`."},
    "seed": _number(_DEFAULTS.seed, "Seeds the folds, the forest and the copies."),
}
KNOWLEDGE = ("preset", "background", "bias", "column")
SPLITTING = (*KNOWLEDGE, "criterion", "mc", "classes", "class_weights")
LEARNING = tuple(_LEARNING)


def settings_options(*names: str, preset: str = DEFAULT_PRESET) -> Decorator:
    options = _LEARNING | {"preset": _LEARNING["preset"] | {"default": preset}}
    return _group("settings", _settings, **{name: options[name] for name in names})


def reading_options(inputs: Decorator, **more: dict[str, Any]) -> Decorator:
    return _group("reading", _reading, inputs=inputs, **more, **_READING)


_READING: dict[str, dict[str, Any]] = {
    "label": {"default": "genre", "show_default": True, "metavar": "COLUMN", "help": "The column of labels."},
    "labels": {"type": click.Path(), "metavar": "TABLE", "help": "A table of file names and their labels."},
    "dialect": {
        "type": _choice(DIALECTS),
        "help": "How tables, song sheets and typed chords spell their symbols.",
    },
    "format": {"type": _choice(FORMATS), "metavar": "NAME", "help": f"Read as one of {', '.join(FORMATS)}."},
    "encoding": {
        "metavar": "NAME",
        "help": "The encoding of text files, such as cp1251. [default: detected]",
    },
    "skip_bad": {"is_flag": True, "help": "Skip and count the pieces that cannot be read."},
    "split": {
        "metavar": "sections|phrases|N",
        "help": "Make a piece of each section, phrase, or window of N chord changes.",
    },
    "recognise": {
        "is_flag": True,
        "help": "In folders with written chords, also read the recordings, MIDI and scores that have none.",
    },
}
corpus_options = reading_options(click.argument("inputs", nargs=-1, type=click.Path(), metavar="[CORPUS]..."))
input_options = reading_options(
    click.argument("inputs", nargs=-1, type=click.Path(), metavar="INPUT..."),
    chords={"multiple": True, "metavar": "TEXT", "help": 'Typed chords: "Dm7 G7 | C".'},
)
_RESOURCES: dict[str, dict[str, Any]] = {
    "jobs": {"type": int, "metavar": "N", "help": "The most workers. [default: one a core, memory allowing]"},
    "time_limit": _number(float(Resources().time_limit), "Stop a grounding after this many seconds."),
    "memory_limit": _number(Resources().memory_limit, "Stop a grounding that takes this many MB."),
}
#: For a command that only reads. `Reading` finds the value by itself.
jobs_option = click.option("--jobs", **_RESOURCES["jobs"])
resource_options = _group("resources", Resources, **_RESOURCES)
cluster_options = _group(
    "resources",
    Resources,
    **_RESOURCES,
    scheduler={"metavar": "ADDRESS", "help": "Share the pieces among the workers of this Dask scheduler."},
)
fold_options = _group(
    "folds",
    _folds,
    folds=_number(5, "Stratified folds; duplicates stay together."),
    fold_column={
        "metavar": "COLUMN",
        "help": "Leave out one value of this column at a time: a fold, a source.",
    },
    group_column={"metavar": "COLUMN", "help": "Keep pieces with one value of this column in one fold."},
)
group_option = click.option(
    "--group-column",
    metavar="COLUMN",
    help="Count the pieces with one value of this column as one: an artist.",
)
_JSON = {"is_flag": True, "help": "Report in JSON."}
json_option = _group("output", _output, as_json=_JSON)
output_options = _group(
    "output", _output, as_json=_JSON, table={"type": _choice(TABLE_STYLES), "help": "Print just the tables."}
)


def model_option(text: str) -> Decorator:
    return click.option("--model", "model_path", type=click.Path(), metavar="MODEL", help=text)


def open_model(path: str | None, examples: bool = False) -> Model:
    """The default model holds no chords of its corpus, so its examples come from the starter corpus."""
    if path is not None and (path != "default" or Path(path).exists()):
        return api.load_model(path)
    return api.default_model().with_examples(api.starter_corpus()) if examples else api.default_model()
