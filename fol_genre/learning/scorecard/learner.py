"""Finding a scorecard by boosting. Each round adds one rule, then refits the points of them all."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from fol_genre.learning.criteria import Floats
from fol_genre.learning.scorecard.model import POINTS_TO_DOUBLE, Scorecard, ScoredRule
from fol_genre.learning.scorecard.regression import RIDGE, Regression
from fol_genre.learning.task import Learned, Task, coverages
from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.engine.coverage import Selection
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern
from fol_genre.progress import report_progress

#: The pieces' errors reach clingo as whole numbers, none further from 0 than this.
_LARGEST_WEIGHT = 63
#: How many of clingo's best tests are compared with the rules that the scorecard already has.
_SHORTLIST = 30
_LEAST_IMPROVEMENT = 0.05


class _Space(NamedTuple):
    """The refinements of the empty pattern, or of a rule already chosen."""

    pattern: Pattern
    candidates: Candidates
    #: The positions, among the training pieces, of those that hold the pattern.
    within: Rows
    #: How many training pieces each test covers, and which tests MC allows.
    covered: Rows
    allowed: Rows


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    # Threads of linear algebra would only compete with the workers, and could reorder sums.
    with threadpool_limits(1):
        return [_boost(search, task, (number, len(tasks))) for number, task in enumerate(tasks)]


def _boost(search: Search, task: Task, place: tuple[int, int]) -> Learned:
    """A rule is any test of the root, or any refinement of an earlier rule that the bias allows."""
    rows, labels = task.rows, task.labels[task.rows]
    weights = np.array(task.class_weights)[labels]
    regression = Regression(np.eye(len(task.class_weights))[labels], weights / weights.mean())
    regression.fit(sweeps=8)
    spaces = [_space(search, task, (), np.arange(len(rows)))]
    chosen: dict[Pattern, Rows] = {}
    while len(chosen) < task.size and (shortlist := _shortlist(search, task, regression, spaces, chosen)):
        columns = np.column_stack(list(shortlist.values())).astype(np.float64)
        improvements = regression.improvements(columns).round(9)
        if improvements.max() < _LEAST_IMPROVEMENT:
            break
        best = int(improvements.argmax())
        pattern, within = list(shortlist)[best], np.flatnonzero(columns[:, best])
        chosen[pattern] = rows[within]
        regression.add(columns[:, best])
        regression.fit(sweeps=2)
        if search.knowledge.bias.joints(pattern) and len(chosen) < task.size:
            spaces.append(_space(search, task, pattern, within))
        report_progress("Finding rules", place[0] + len(chosen) / task.size, place[1])
    regression.fit(sweeps=10)
    return Learned(_scorecard(task, chosen, regression.points), chosen)


def _scorecard(task: Task, chosen: Mapping[Pattern, Rows], log_odds: Floats) -> Scorecard:
    # Only differences matter, so each line is shifted until its least favoured class gets nothing.
    points = log_odds * POINTS_TO_DOUBLE / math.log(2)
    start, *lines = map(tuple, (points - points.min(axis=1, keepdims=True)).round().astype(int).tolist())
    rules = [
        ScoredRule(pattern, line, tuple(task.totals(rows).tolist()))
        for (pattern, rows), line in zip(chosen.items(), lines, strict=True)
        if any(line)
    ]
    return Scorecard(start, tuple(sorted(rules, key=lambda rule: -max(rule.points))))


def _space(search: Search, task: Task, pattern: Pattern, within: Rows) -> _Space:
    candidates = search.candidates({pattern: task.rows[within]})[pattern]
    (coverage,) = coverages(search, [(task, candidates, task.rows[within])])
    return _Space(pattern, candidates, within, coverage.pieces, task.allowed(coverage, task.rows))


def _shortlist(
    search: Search, task: Task, regression: Regression, spaces: list[_Space], chosen: Collection[Pattern]
) -> dict[Pattern, np.typing.NDArray[np.bool_]]:
    """The new patterns whose pieces have the largest sums of errors, by clingo's weighted coverage."""
    errors, curvatures = regression.derivatives()
    unit = max(np.abs(errors).max(), 1e-9) / _LARGEST_WEIGHT
    weights = (errors / unit).round().astype(np.int64)
    selections = [
        Selection(space.candidates, task.rows[space.within], weight)
        for space in spaces
        for weight in weights[space.within].T
    ]
    sums = iter(search.count(selections))
    ranking: list[tuple[float, int, int]] = []
    for number, (*_, covered, allowed) in enumerate(spaces):
        spread = covered[allowed] * (1 - covered[allowed] / len(task.rows))
        scores = np.zeros(len(allowed))
        for curvature in curvatures.mean(axis=0):
            scores += (unit * next(sums).weight[allowed]) ** 2 / (spread * curvature + RIDGE)
        top = np.argsort(-scores, kind="stable")[: _SHORTLIST + len(chosen)]
        ranking += [(-scores[index], number, int(allowed[index])) for index in top]
    shortlist = {}
    for _, number, test in sorted(ranking):
        space = spaces[number]
        if (pattern := space.pattern + space.candidates.tests[test]) not in chosen:
            shortlist[pattern] = space.candidates.passes(test, task.rows)
            if len(shortlist) == _SHORTLIST:
                break
    return shortlist
