"""Running a kind's learner on some sets of training pieces, which all share one search."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from fol_genre.errors import Fault, Notify, SettingError
from fol_genre.formats.common.rows import fold
from fol_genre.learning.classifier import Classifier
from fol_genre.learning.column_checks import check_columns
from fol_genre.learning.criteria import LEAST_WORTH
from fol_genre.learning.dataset import Dataset, class_named, columns_present
from fol_genre.learning.evidence import enough_changes
from fol_genre.learning.kinds import KINDS
from fol_genre.learning.renotation import renotated
from fol_genre.learning.settings import Settings
from fol_genre.learning.task import Learned, Task, coverages
from fol_genre.logic.background.bias import LearnerSettings, checked_setting
from fol_genre.logic.background.files import is_built_in
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.candidates import Rows
from fol_genre.logic.engine.objective import Objective
from fol_genre.logic.engine.search import Search
from fol_genre.logic.parallel.head_start import HeadStart
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import Pattern
from fol_genre.logic.positions import numeral_notices


class Fit(NamedTuple):
    """The outcome of one task."""

    classifier: Classifier
    #: For each pattern, some training pieces that hold it.
    holders: Mapping[Pattern, Rows]
    #: For each test piece, the classifier's patterns that hold in it.
    holding: dict[int, set[Pattern]]
    #: Why nothing was learned, if that is so.
    remark: str
    #: The chord changes that a piece needs for a verdict of full confidence.
    enough_changes: int


def make_task(dataset: Dataset, settings: Settings, test: Sequence[int] = ()) -> Task:
    """Learn from all but the `test` pieces. Class weights come from the training pieces alone."""
    classes, labels = dataset.classes, np.array(dataset.labels)
    rows = np.setdiff1d(np.flatnonzero(labels >= 0), np.array(test, np.int64))
    weights, by_source = [1.0] * len(classes), _source_weights(dataset, settings.source_weights)
    if isinstance(settings.class_weights, Mapping):
        for name, weight in settings.class_weights.items():
            weights[classes.index(class_named(name, classes))] = float(weight)
    elif settings.class_weights == "balanced":
        masses = np.bincount(labels[rows], None if by_source is None else by_source[rows], len(classes))
        weights = (masses.sum() / len(classes) / masses.clip(min=1)).tolist()
    return Task(
        rows,
        labels,
        tuple(weights),
        settings.mc,
        settings.size,
        settings.seed,
        by_source,
        exact=settings.exact_limits,
        penalty=settings.penalty,
        wholes=np.array(dataset.wholes) if any(piece.part_of for piece in dataset.pieces) else None,
    )


def _source_weights(dataset: Dataset, wanted: Mapping[str, float]) -> Rows | None:
    """The weight of each piece as a whole number, to a hundredth of the least. Other sources weigh 1."""
    if not wanted:
        return None
    sources = [fold(piece.columns.get("source", "")) for piece in dataset.pieces]
    if not (known := sorted(set(sources) - {""})):
        raise SettingError(f"source weights need a column named source ({columns_present(dataset.pieces)})")
    for name in wanted:
        if fold(name) not in known:
            raise SettingError(f"no piece has the source '{name}'; the sources are {', '.join(known[:30])}")
    by_name = {fold(name): weight for name, weight in wanted.items()}
    weights = np.array([by_name.get(source, 1.0) for source in sources])
    whole: Rows = (100 * weights / weights.min()).round().astype(np.int64)
    return whole // int(np.gcd.reduce(whole))


def fit_all(
    pool: WorkerPool,
    knowledge: Knowledge,
    dataset: Dataset,
    settings: Settings,
    tasks: Sequence[tuple[Task, Sequence[int]]],
    notify: Notify,
    head_start: HeadStart[Objective] | None = None,
) -> list[Fit]:
    """Each task comes with its test pieces. It learns from the copies of its own training pieces only."""
    check_columns(dataset, knowledge, notify)
    for notice in numeral_notices(dataset.pieces, knowledge.bias):
        notify(notice)
    copies, least_mc = settings.renotations, min(task.mc for task, _ in tasks)
    pieces = [*dataset.pieces]
    pieces += (
        renotated(piece, number, settings.seed) for number in range(copies) for piece in dataset.pieces
    )
    search = Search(pool, knowledge, pieces, dataset.labels * (1 + copies), least_mc, head_start)
    for notice in (*_ignored_settings(settings), *_unused_additions(search)):
        notify(notice)
    learned: list[Learned] = import_module(KINDS[settings.kind].learner).learn(
        search, [task.copied(copies) for task, _ in tasks]
    )
    tests = [np.array(test, np.int64) for _, test in tasks]
    found = search.holding(
        [(each.classifier.patterns, test) for each, test in zip(learned, tests, strict=True)]
    )
    return [
        Fit(
            classifier,
            {pattern: rows[rows < len(dataset.pieces)] for pattern, rows in holders.items()},
            holding,
            "" if classifier.patterns else _why_no_test(search, task),
            enough_changes(task.rows.tolist(), dataset.length_of),
        )
        for (classifier, holders), holding, (task, _) in zip(learned, found, tasks, strict=True)
    ]


def _ignored_settings(settings: Settings) -> Iterator[Fault]:
    for name in (checked_setting(*setting)[0] for setting in settings.bias.items()):
        if name in LearnerSettings._fields and name not in KINDS[settings.kind].learner_settings:
            readers = " or ".join(each for each, kind in KINDS.items() if name in kind.learner_settings)
            yield Fault(f"{name} has no effect without --kind {readers}")


def _unused_additions(search: Search) -> Iterator[Fault]:
    """Background knowledge that was added in vain."""
    knowledge, offered = search.knowledge, {literal.name for test in search.root.tests for literal in test}
    added = [predicate for predicate in knowledge.predicates if not predicate.preset]
    own = [file.name for file in knowledge.files if not file.preset and not is_built_in(file)]
    if own and not added:
        yield Fault("offers the learner no new literal; a line such as #show name/3. would", own[-1])
    for predicate in added:
        if predicate.name not in offered:
            cause = f"{predicate} holds in fewer than MC pieces, so no test uses it; see `fol-genre check`"
            yield Fault(cause, predicate.file, predicate.line)


def _why_no_test(search: Search, task: Task) -> str:
    mc, size = task.mc, len(task.rows)
    if not search.knowledge.predicates:
        return "the preset shows no literal; add some with --background"
    if size < 2 * mc:
        return f"a test needs MC = {mc} pieces on each side, and there are only {size}; lower --mc"
    (coverage,) = coverages(search, [(task, search.root, task.rows)])
    tests = task.allowed(coverage, task.rows)
    if not (coverage.counts.sum(axis=0) >= mc).any():
        return (
            f"no test holds in as many as MC = {mc} pieces: the pieces are too short or too unlike for the "
            "shortest block, or the literals never hold; lower --mc, or see `check` and `candidates`"
        )
    if not len(tests):
        return (
            f"every test holds in all the pieces or leaves fewer than MC = {mc} on one side; "
            "lower --mc, or add background knowledge that tells the pieces apart"
        )
    if task.worth("gain", coverage.masses[:, tests], task.rows).max() <= LEAST_WORTH:
        return f"{len(tests)} tests pass MC, but each covers all classes in the same proportion"
    level = search.knowledge.learner_settings.significance
    if not task.beats_chance(coverage.counts[:, tests], task.rows, len(tests), level).any():
        return (
            f"nothing was found: none of the {len(tests)} tests that pass MC tells the classes apart better "
            "than the best of so many would by chance; more pieces, or other background knowledge, may help"
        )
    return (
        f"{len(tests)} tests pass MC, but none predicts enough better than the majority class, "
        "so none was kept; `candidates` lists them"
    )
