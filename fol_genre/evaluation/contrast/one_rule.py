"""The statistics of a contrast for the one rule of a query."""

from collections.abc import Sequence

import numpy as np

from fol_genre.evaluation.contrast.rates import RateComparer, RuleStatistics
from fol_genre.evaluation.contrast.sample import Sample, are_numbers
from fol_genre.evaluation.folds import refuse_as_fact
from fol_genre.learning.dataset import MAX_CLASSES, place_in_order
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.counting import Occurrences, OccurrenceTable, is_run
from fol_genre.logic.engine.matching import Found
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import Pattern


def rule_statistics(
    pool: WorkerPool,
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    matched: Sequence[Found],
    group_column: str | None,
) -> RuleStatistics | None:
    """`matched` has every piece. A rule of several patterns occurs once in a piece that holds them all."""
    refuse_as_fact(group_column, "groups", knowledge.columns)
    labelled = sorted(
        (each.piece for each in matched if each.piece.label and each.changes), key=place_in_order
    )
    labels = {piece.label for piece in labelled if piece.label}
    if not labels or (len(labels) > MAX_CLASSES and not are_numbers(labels)):
        return None
    sample, by_piece = Sample(labelled, group_column), {id(each.piece): each for each in matched}
    own = [by_piece[id(piece)] for piece in sample.pieces]
    rows = np.flatnonzero([len(each.matches) == len(patterns) for each in own]).astype(np.int32)
    found = Occurrences(rows, np.ones_like(rows), len(patterns) == 1 and is_run(knowledge, patterns[0]))
    if found.is_run and len(rows):
        counted = OccurrenceTable(pool, knowledge, patterns, [sample.pieces[row] for row in rows]).of(0)
        found = counted._replace(rows=rows[counted.rows])
    return RateComparer(sample, np.array([each.changes for each in own])).statistics(found)
