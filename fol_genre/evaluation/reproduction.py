"""The paper's experiments on another corpus, beside the published figures."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fol_genre.errors import Fault, InputError, Notify, ignore
from fol_genre.evaluation.cross_validation import Evaluation, cross_validated, fold_task
from fol_genre.evaluation.folds import Folds
from fol_genre.evaluation.notes import Listener, notes_on
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.fitting import fit_all
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge, load_knowledge
from fol_genre.logic.clauses import Clause, parse_clause
from fol_genre.logic.engine.matching import find_patterns
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern
from fol_genre.resources import DATA

PAPER = (
    'Anglade, Ramirez and Dixon, "First-order logic classification models of musical genres '
    'based on harmony", SMC 2009'
)
_PAPER_FOLDS = 5
#: The paper's Table 4 is for this MC.
CONFUSION_MC = 5


class Published(NamedTuple):
    """One column of the paper's Table 3, with its matrix from Table 4 if it has one."""

    accuracy: float
    stderr: float
    nodes: float
    literals: float
    baseline: float
    confusion: Mapping[str, Mapping[str, int]] | None


class Experiment(NamedTuple):
    """One task at one value of MC."""

    mc: int
    here: Evaluation
    published: Published

    @property
    def task(self) -> str:
        return "/".join(self.here.classes)


class PaperRule(NamedTuple):
    """A rule of the paper's section 4.5."""

    pattern: Pattern
    label: str
    #: The pieces of each class in which it holds.
    counts: tuple[int, ...]


class Reproduction(NamedTuple):
    classes: tuple[str, ...]
    #: The pieces of each class.
    counts: tuple[int, ...]
    #: Task by task, with MC rising.
    experiments: Sequence[Experiment]
    rules: Sequence[PaperRule]
    knowledge: Knowledge
    #: How the method differs from the paper's, such as `the preset harmony`.
    departures: Sequence[str] = ()

    @property
    def notes(self) -> Sequence[str]:
        return self.experiments[0].here.notes

    @property
    def warnings(self) -> list[str]:
        sentences = [
            "This corpus differs from the paper's, whose 856 pieces are not public, "
            "so the figures need not agree."
        ]
        if self.departures:
            sentences.append(f"This is not the paper's method: it uses {', '.join(self.departures)}.")
        if weak := [f"{each.task} at MC {each.mc}" for each in self.experiments if each.here.warnings]:
            sentences.append(
                "The lead over the largest class, or over a piece's length alone, is missing or "
                f"could well be chance: {', '.join(weak)}."
            )
        return sentences


def reproduce(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    folds: Folds | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
    notices: Iterable[Fault] = (),
) -> Reproduction:
    """Cross-validate the four tasks at MC 2, 5 and 10. A two-class task keeps the three-class folds."""
    notify = Listener(notify)
    settings, folds = settings or Settings("paper"), folds or Folds()
    folds.refuse_as_facts(settings.columns)
    paper = tomllib.loads((DATA / "paper.toml").read_text(encoding="utf-8"))
    genres = paper["task"][0]["classes"]
    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        pieces = list(pool.preparing_for(pieces))
        labels = {piece.label for piece in pieces} - {None}
        if labels and (missing := [genre for genre in genres if genre not in labels]):
            cause = (
                f"the paper's tasks need {', '.join(genres)}, and no piece is labelled {' or '.join(missing)}"
            )
            raise InputError.at(f"{cause}; `evaluate` takes any classes", origin(pieces))
        dataset = Dataset.of(pieces, genres, notify)
        knowledge = settings.suited(knowledge, dataset.pieces, notify)
        tests = folds.deal(dataset, settings.seed, notify)
        # The tasks differ only in which labels they know, so they all share one grounding.
        subsets = [replace(dataset, classes=tuple(task["classes"])) for task in paper["task"]]
        tasks = [
            fold_task(subset, replace(settings, mc=mc), test)
            for subset in subsets
            for mc in paper["mc"]
            for test in tests.values()
        ]
        fits = iter(fit_all(pool, knowledge, dataset, settings, tasks, notify))
        rules = list(_paper_rules(pool, dataset, [parse_clause(rule["clause"]) for rule in paper["rule"]]))
    experiments, notes = [], notes_on(dataset.pieces, notices, notify.heard)
    for subset, task in zip(subsets, paper["task"], strict=True):
        for column, mc in enumerate(paper["mc"]):
            own = {fold: next(fits) for fold in tests}
            here = cross_validated(
                subset, own, knowledge, replace(settings, mc=mc, classes=subset.classes), folds, notes
            )
            experiments.append(Experiment(mc, here, _published(task, column, mc)))
    departures = list(_departures(settings, knowledge, len(tests)))
    return Reproduction(dataset.classes, dataset.counts(), experiments, rules, knowledge, departures)


def _departures(settings: Settings, knowledge: Knowledge, folds: int) -> Iterator[str]:
    record, paper = settings.record(), Settings("paper")
    if settings.preset != paper.preset:
        yield f"the preset {record['preset']} instead of paper"
    else:
        bias = paper.knowledge().settings
        yield from (f"{name} = {value}" for name, value in knowledge.settings.items() if value != bias[name])
    for name, value in record.items():
        # The tasks set the classes and MC themselves, and the paper gives no seed.
        if name not in ("preset", "bias", "classes", "mc", "seed") and value != paper.record().get(name):
            yield f"{name.replace('_', ' ')} {' and '.join(value) if isinstance(value, list) else value}"
    if folds != _PAPER_FOLDS:
        yield f"{folds} folds instead of {_PAPER_FOLDS}"


def _paper_rules(pool: WorkerPool, dataset: Dataset, clauses: Sequence[Clause]) -> Iterator[PaperRule]:
    patterns = [clause.patterns[0] for clause in clauses]
    found = list(find_patterns(pool, load_knowledge("paper"), patterns, dataset.pieces))
    for (pattern,), label in clauses:
        holders = (row for row, each in enumerate(found) if pattern in each.matches)
        yield PaperRule(pattern, label or "", dataset.counts(holders))


def _published(task: Mapping[str, Any], column: int, mc: int) -> Published:
    classes = task["classes"]
    matrix = zip(classes, task["confusion"], strict=True)
    confusion = {truth: dict(zip(classes, row, strict=True)) for truth, row in matrix}
    accuracy, stderr, nodes, literals = (task[name][column] for name in Published._fields[:4])
    return Published(
        accuracy, stderr, nodes, literals, task["baseline"], confusion if mc == CONFUSION_MC else None
    )
