"""Cross-validation, and scoring a saved model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import sub
from statistics import fmean

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.evaluation.folds import Folds
from fol_genre.evaluation.metrics import Outcome, Scores
from fol_genre.evaluation.notes import Listener, notes_on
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

    #: The piece of each outcome.
    pieces: Sequence[Piece] = field(repr=False)
    #: The model that judged each fold, by the fold's name; a saved model is a single one, named "".
    models: Mapping[str, Model]
    #: How the pieces were dealt; None for a saved model.
    folds: Folds | None
    #: What was left out, and whatever else about the input qualifies the figures.
    notes: Sequence[str] = ()
    recurring: Sequence[RecurringRule] = ()

    @property
    def classifiers(self) -> dict[str, Classifier]:
        return {fold: model.classifier for fold, model in self.models.items()}

    @property
    def knowledge(self) -> Knowledge:
        return next(iter(self.models.values())).knowledge

    @property
    def settings(self) -> Mapping[str, object]:
        return next(iter(self.models.values())).settings

    @property
    def nodes(self) -> float:
        """The mean number of internal nodes, or of a scorecard's rules."""
        return fmean(classifier.size for classifier in self.classifiers.values())

    @property
    def literals(self) -> float:
        return fmean(classifier.literals for classifier in self.classifiers.values())


def evaluate(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    folds: Folds | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
    notices: Iterable[Fault] = (),
) -> Evaluation:
    """Cross-validate: each piece is predicted by a model that learned from the other folds.

    `notices` are those that reading the pieces gave. They join the result's notes.
    """
    notify = Listener(notify)
    settings, folds = settings or Settings(), folds or Folds()
    if not isinstance(folds, Folds):
        raise SettingError(f"folds must be a Folds, such as Folds(5), not {folds!r}")
    folds.refuse_as_facts(settings.columns)
    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        dataset = Dataset.of(pool.preparing_for(pieces), settings.classes, notify)
        knowledge = settings.suited(knowledge, dataset.pieces, notify)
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
    notes = notes_on(dataset.pieces, notices, notify.heard)
    return cross_validated(dataset, dict(zip(tests, fits, strict=True)), knowledge, settings, folds, notes)


def fold_task(dataset: Dataset, settings: Settings, test: Sequence[int]) -> tuple[Task, list[int]]:
    """The task of one fold, with its test pieces."""
    task = make_task(dataset, settings, test)
    if not len(task.rows):
        cause = "one fold holds every piece of a task, so none is left to learn from"
        raise InputError.at(cause, origin(dataset.pieces))
    return task, [row for row in test if task.labels[row] >= 0]


def cross_validated(
    dataset: Dataset,
    fits: Mapping[str, Fit],
    knowledge: Knowledge,
    settings: Settings,
    folds: Folds,
    notes: Sequence[str],
) -> Evaluation:
    outcomes, models, label_column = {}, {}, dataset.label_column
    for name, fit in fits.items():
        counts = tuple(map(sub, dataset.counts(), dataset.counts(fit.holding), strict=True))
        models[name] = Model(
            dataset.classes,
            counts,
            fit.classifier,
            knowledge,
            settings.record(),
            remark=fit.remark,
            enough_changes=fit.enough_changes,
            label_column=label_column,
        )
        for row, holding in fit.holding.items():
            piece, probabilities = dataset.pieces[row], fit.classifier.probabilities(holding)
            label = dataset.classes[winner(probabilities)]
            length = dataset.lengths[row]
            chances = tempered(probabilities, evidence(length, fit.enough_changes))
            outcomes[row] = _outcome(piece, label, chances, name, length)
    return Evaluation(
        dataset.classes,
        [outcomes[row] for row in sorted(outcomes)],
        [dataset.pieces[row] for row in sorted(outcomes)],
        models,
        folds,
        notes,
        recurring_rules(dataset, fits.values()),
    )


def _outcome(piece: Piece, label: str, chances: Sequence[float], fold: str | None, length: int) -> Outcome:
    return Outcome(piece.id, piece.title, piece.label or "", label, chances, fold, length, piece.part_of)


def score(
    model: Model,
    pieces: Iterable[Piece],
    classes: Sequence[str] = (),
    resources: Resources | None = None,
    notify: Notify = ignore,
    notices: Iterable[Fault] = (),
) -> Evaluation:
    """Score a model on labelled pieces. A label that it does not know counts as an error."""
    notify = Listener(notify)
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
        outcomes.append(_outcome(piece, label, probabilities, None, length))
    notes = notes_on(dataset.pieces, notices, notify.heard)
    return Evaluation(every, outcomes, dataset.pieces, {"": model}, None, notes)
