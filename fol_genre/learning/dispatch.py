"""Sharing tasks out among workers, here or on a cluster, and putting their results together."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from fol_genre.errors import Fault, Notify
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import Classifier
from fol_genre.learning.forest.model import calibrated
from fol_genre.learning.settings import Settings
from fol_genre.learning.tasks import Learned, Task, run_tasks
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.background.files import is_built_in
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.parallel.pool import Workers
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern

TREES_PER_GROVE = 25
_FEW_TREES = 20


class Fit(NamedTuple):
    """The outcome of one task; see `Learned`."""

    classifier: Classifier
    holding: dict[int, set[Pattern]]
    witnesses: dict[Pattern, int]
    remark: str


def start_workers(resources: Resources, settings: Settings, models: int) -> Workers:
    """Call this before reading the pieces, so that the workers load their libraries meanwhile.

    A few trees are mostly grounding, so their cores share out the pieces. Otherwise they share out the tasks.
    """
    is_mostly_grounding = settings.kind == "tree" and models <= _FEW_TREES
    count = 1 if is_mostly_grounding else min(resources.cores, models * (len(_groves(settings)) or 1))
    if resources.scheduler:
        return Workers(resources.cores, resources.limits, ready=0)
    return Workers(count, resources.limits, ["fol_genre.learning.learners"], count, resources.cores // count)


def fit_all(
    workers: Workers,
    resources: Resources,
    knowledge: Knowledge,
    pieces: Sequence[Piece],
    settings: Settings,
    tasks: Sequence[Task],
    notify: Notify,
) -> list[Fit]:
    """Neighbouring tasks go to one worker, which grounds the pieces once for them all."""
    groves = _groves(settings) or [range(0)]
    parts = [task._replace(grove=grove) for task in tasks for grove in groves]

    def jobs(cores: int) -> list[tuple[object, ...]]:
        count = min(cores, len(parts))
        bounds = [math.ceil(len(parts) * job / count) for job in range(count + 1)]
        return [(knowledge, pieces, settings, parts[start:stop]) for start, stop in pairwise(bounds)]

    if resources.scheduler:
        from fol_genre.learning.cluster import run_on_cluster

        results = run_on_cluster(resources.scheduler, resources.limits, jobs)
    else:
        results = list(workers.map(run_tasks, jobs(workers.count)))
    for notice in _idle_additions(knowledge, results[0][0].offered):
        notify(notice)
    learned = (each for result in results for each in result)
    return [_joined(task, list(islice(learned, len(groves))), settings) for task in tasks]


def _idle_additions(knowledge: Knowledge, offered: frozenset[str]) -> Iterator[Fault]:
    """Background knowledge that was added in vain."""
    added = [predicate for predicate in knowledge.predicates if not predicate.preset]
    own = [file.name for file in knowledge.files if not file.preset and not is_built_in(file)]
    if own and not added:
        yield Fault("offers the learner no new literal; a line such as #show name/3. would", own[-1])
    for predicate in added:
        if predicate.name not in offered:
            cause = f"{predicate} holds in fewer than MC pieces, so no test uses it; see `fol-genre check`"
            yield Fault(cause, predicate.file, predicate.line)


def _groves(settings: Settings) -> list[range]:
    trees = range(settings.trees if settings.kind == "forest" else 0)
    return [trees[first : first + TREES_PER_GROVE] for first in trees[::TREES_PER_GROVE]]


def _joined(task: Task, groves: list[Learned], settings: Settings) -> Fit:
    classifier: Classifier = groves[0].parts[0]
    if settings.kind == "forest":
        trees = tuple(tree for grove in groves for tree in grove.parts if isinstance(tree, Tree))
        by_piece = zip(*(grove.out_of_bag for grove in groves), strict=True)
        votes = [[sum(column) for column in zip(*piece, strict=True)] for piece in by_piece]
        classifier = calibrated(trees, votes, [task.labels[row] for row in task.train])
    return Fit(
        classifier,
        {row: set().union(*(grove.holding[row] for grove in groves)) for row in task.test},
        {pattern: row for grove in groves for pattern, row in grove.witnesses.items()},
        "" if classifier.patterns else groves[0].remark,
    )
