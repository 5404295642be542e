"""Cross-validation, scoring a saved model, and comparing two settings on the same folds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.evaluation.folds import Folds
from fol_genre.evaluation.metrics import Outcome, Scores, mcnemar
from fol_genre.evaluation.recurring import RecurringRule, recurring_rules
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import Classifier, winner
from fol_genre.learning.column_checks import check_columns
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.evidence import evidence, tempered
from fol_genre.learning.fitting import Fit, fit_all, make_task
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.learning.task import Task
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.text import counted


@dataclass(frozen=True)
class Evaluation(Scores):
    """The scores of some models on pieces that they were not trained on."""

    #: One classifier for each fold, by the fold's name; a saved model is a single one, named "".
    classifiers: Mapping[str, Classifier]
    knowledge: Knowledge
    settings: Mapping[str, object]
    #: How the pieces were dealt; None for a saved model.
    folds: Folds | None
    recurring: Sequence[RecurringRule] = ()

    @property
    def nodes(self) -> float:
        """The mean number of internal nodes, or of a scorecard's rules."""
        return fmean(classifier.size for classifier in self.classifiers.values())

    @property
    def literals(self) -> float:
        return fmean(classifier.literals for classifier in self.classifiers.values())


class Comparison(NamedTuple):
    """The same folds without and with some background knowledge."""

    without: Evaluation
    added: Evaluation

    @property
    def gain(self) -> float:
        return self.added.accuracy - self.without.accuracy

    @property
    def mended(self) -> int:
        """The pieces that are right only with the addition."""
        return _only_right(self.added, self.without)

    @property
    def spoilt(self) -> int:
        """The pieces that are right only without it."""
        return _only_right(self.without, self.added)

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided."""
        return mcnemar(self.mended, self.spoilt)


def _only_right(first: Scores, second: Scores) -> int:
    pairs = zip(first.outcomes, second.outcomes, strict=True)
    return sum(one.label == one.truth != other.label for one, other in pairs)


def evaluate(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    folds: Folds | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Evaluation:
    """Cross-validate: each piece is predicted by a model that learned from the other folds."""
    settings, folds = settings or Settings(), folds or Folds()
    if not isinstance(folds, Folds):
        raise SettingError(f"folds must be a Folds, such as Folds(5), not {folds!r}")
    folds.refuse_as_facts(settings.columns)
    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        dataset = Dataset.of(pool.preparing_for(pieces), settings.classes, notify)
        tests = folds.deal(dataset, settings.seed, notify)
        tasks = [fold_task(dataset, settings, test) for test in tests.values()]
        for name, (task, _) in zip(tests, tasks, strict=True):
            for label, count in zip(dataset.classes, dataset.counts(task.rows), strict=True):
                if not count:
                    notify(
                        Fault(f"every '{label}' piece is in fold {name}, whose model cannot learn that class")
                    )
        fits = fit_all(pool, knowledge, dataset, settings, tasks, notify)
    for remark in dict.fromkeys(fit.remark for fit in fits if fit.remark):
        notify(Fault(f"a fold's model has no test: {remark}"))
    for name, fit in zip(tests, fits, strict=True):
        if (optimality := fit.classifier.optimality) and not optimality.proved:
            notify(Fault(f"the tree of fold {name}: {optimality.words}"))
    return cross_validated(dataset, dict(zip(tests, fits, strict=True)), knowledge, settings, folds)


def fold_task(dataset: Dataset, settings: Settings, test: Sequence[int]) -> tuple[Task, list[int]]:
    """The task of one fold, with its test pieces."""
    task = make_task(dataset, settings, test)
    if not len(task.rows):
        cause = "one fold holds every piece of a task, so none is left to learn from"
        raise InputError.at(cause, origin(dataset.pieces))
    return task, [row for row in test if task.labels[row] >= 0]


def cross_validated(
    dataset: Dataset, fits: Mapping[str, Fit], knowledge: Knowledge, settings: Settings, folds: Folds
) -> Evaluation:
    outcomes = {}
    for name, fit in fits.items():
        for row, holding in fit.holding.items():
            piece, probabilities = dataset.pieces[row], fit.classifier.probabilities(holding)
            label = dataset.classes[winner(probabilities)]
            length = dataset.lengths[row]
            chances = tempered(probabilities, evidence(length, fit.enough_changes))
            outcomes[row] = Outcome(piece.id, piece.title, piece.label or "", label, chances, name, length)
    return Evaluation(
        dataset.classes,
        [outcomes[row] for row in sorted(outcomes)],
        {name: fit.classifier for name, fit in fits.items()},
        knowledge,
        settings.record(),
        folds,
        recurring_rules(dataset, fits.values()),
    )


def score(
    model: Model,
    pieces: Iterable[Piece],
    classes: Sequence[str] = (),
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Evaluation:
    """Score a model on labelled pieces. A label that it does not know counts as an error."""
    dataset = Dataset.of(pieces, classes, notify, fewest_classes=1)
    if unknown := dataset.unknown_to(model.classes):
        wrong = counted(sum(piece.label in unknown for piece in dataset.pieces), "piece")
        notify(
            Fault(f"{wrong} labelled {', '.join(unknown)} must come out wrong: the model lacks that class")
        )
    check_columns(dataset, model.knowledge, notify, required=False)
    every = tuple(sorted({*model.classes, *dataset.classes}))
    outcomes = []
    for length, (piece, label, chances, *_) in zip(
        dataset.lengths, model.stream(dataset.pieces, resources), strict=True
    ):
        probabilities = [chances.get(each, 0.0) for each in every]
        outcomes.append(
            Outcome(piece.id, piece.title, piece.label or "", label, probabilities, length=length)
        )
    return Evaluation(every, outcomes, {"": model.classifier}, model.knowledge, model.settings, None)


def compare(
    pieces: Iterable[Piece],
    settings: Settings,
    folds: Folds | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Comparison:
    """Cross-validate with and without the last item of `settings.background`, on the same folds."""
    if not settings.background:
        raise SettingError("there is nothing to compare: add a file or a vocabulary with --background")
    pieces = list(pieces)
    added = evaluate(pieces, settings, folds, resources, notify)
    return Comparison(
        evaluate(pieces, replace(settings, background=settings.background[:-1]), folds, resources), added
    )
