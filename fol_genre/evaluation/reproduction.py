"""The paper's experiments on another corpus, beside the published figures."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fol_genre.errors import InputError, Notify, ignore
from fol_genre.evaluation.cross_validation import Evaluation, cross_validated, fold_task
from fol_genre.evaluation.folds import Folds
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.dispatch import Fit, fit_all, start_workers
from fol_genre.learning.settings import Settings
from fol_genre.learning.tasks import Task
from fol_genre.learning.training import knowledge_for
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.clauses import parse_clause
from fol_genre.logic.engine.matching import find_patterns
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern
from fol_genre.resources import DATA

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


def reproduce(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    folds: Folds | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Reproduction:
    """Cross-validate the four tasks at MC 2, 5 and 10. A two-class task keeps the three-class folds."""
    settings, folds, resources = settings or Settings("paper"), folds or Folds(), resources or Resources()
    paper = tomllib.loads((DATA / "paper.toml").read_text(encoding="utf-8"))
    genres = paper["task"][0]["classes"]
    with start_workers(
        resources, settings, models=folds.count * len(paper["task"]) * len(paper["mc"])
    ) as workers:
        knowledge = knowledge_for(settings)
        pieces = list(pieces)
        labels = {piece.label for piece in pieces} - {None}
        if labels and (missing := [genre for genre in genres if genre not in labels]):
            cause = (
                f"the paper's tasks need {', '.join(genres)}, and no piece is labelled {' or '.join(missing)}"
            )
            raise InputError.at(f"{cause}; `evaluate` takes any classes", origin(pieces))
        dataset = Dataset.of(pieces, genres, notify)
        tests = folds.deal(dataset, settings.seed, notify)
        subsets = [_Subset(dataset, task["classes"]) for task in paper["task"]]
        # Fold by fold, so that the trees in one worker share as many of their patterns as they can.
        keys = [(fold, subset, mc) for fold in tests for subset in subsets for mc in paper["mc"]]
        tasks = [subset.task(replace(settings, mc=mc), tests[fold]) for fold, subset, mc in keys]
        fits = dict(
            zip(
                keys,
                fit_all(workers, resources, knowledge, dataset.pieces, settings, tasks, notify),
                strict=True,
            )
        )
        clauses = [parse_clause(rule["clause"]) for rule in paper["rule"]]
        patterns = [clause.patterns[0] for clause in clauses]
        found = list(find_patterns(workers, knowledge_for(Settings("paper")), patterns, dataset.pieces))
    experiments = []
    for subset, task in zip(subsets, paper["task"], strict=True):
        classes = subset.dataset.classes
        matrix = zip(classes, task["confusion"], strict=True)
        confusion = {truth: dict(zip(classes, row, strict=True)) for truth, row in matrix}
        for column, mc in enumerate(paper["mc"]):
            own = {fold: subset.renumbered(fits[fold, subset, mc]) for fold in tests}
            here = cross_validated(
                subset.dataset, own, knowledge, replace(settings, mc=mc, classes=classes), folds
            )
            accuracy, stderr, nodes, literals = (task[name][column] for name in Published._fields[:4])
            published = Published(
                accuracy, stderr, nodes, literals, task["baseline"], confusion if mc == CONFUSION_MC else None
            )
            experiments.append(Experiment(mc, here, published))
    rules = [
        PaperRule(
            pattern, label or "", dataset.counts(n for n, each in enumerate(found) if pattern in each.matches)
        )
        for (pattern,), label in clauses
    ]
    return Reproduction(dataset.classes, dataset.counts(), experiments, rules, knowledge)


class _Subset:
    """Some classes of a dataset. Its tasks name pieces as the whole does, so all share one grounding."""

    def __init__(self, whole: Dataset, classes: Sequence[str]) -> None:
        self._size = len(whole.pieces)
        self._rows = [row for row, piece in enumerate(whole.pieces) if piece.label in classes]
        self._own = {row: own for own, row in enumerate(self._rows)}
        self.dataset = Dataset([whole.pieces[row] for row in self._rows], tuple(classes))

    def task(self, settings: Settings, test: Sequence[int]) -> Task:
        task = fold_task(self.dataset, settings, [self._own[row] for row in test if row in self._own])
        return task._replace(
            train=[self._rows[own] for own in task.train],
            test=[self._rows[own] for own in task.test],
            labels=[task.labels[self._own.get(row, 0)] for row in range(self._size)],
        )

    def renumbered(self, fit: Fit) -> Fit:
        return fit._replace(holding={self._own[row]: held for row, held in fit.holding.items()}, witnesses={})
