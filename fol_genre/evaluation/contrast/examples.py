"""Choosing the pieces that illustrate each finding, and finding the place in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from fol_genre.evaluation.contrast.findings import Example, Finding
from fol_genre.evaluation.contrast.rates import RateComparer
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.matching import first_matches
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import Pattern

#: The strongest runs of each class have two examples. Placing them takes time, so other findings have one.
_STRONGEST = 5


def with_examples(
    pool: WorkerPool, knowledge: Knowledge, findings: Sequence[Finding], comparer: RateComparer
) -> list[Finding]:
    """The findings with their examples. All first examples are located together, and then all second ones."""
    examples: list[list[Example]] = [[] for _ in findings]
    waiting: dict[Pattern, list[tuple[int, Piece]]] = {}
    runs: Counter[str] = Counter()
    for index, finding in enumerate(findings):
        runs[finding.effect.label] += finding.occurrences.is_run
        number = 2 if finding.occurrences.is_run and runs[finding.effect.label] <= _STRONGEST else 1
        pieces = islice(_richest(finding, comparer), number)
        waiting.setdefault(finding.pattern, []).extend((index, piece) for piece in pieces)
    while turn := {pattern: own.pop(0) for pattern, own in waiting.items() if own}:
        matches = first_matches(pool, knowledge, {pattern: piece for pattern, (_, piece) in turn.items()})
        for (index, piece), match in zip(turn.values(), matches, strict=True):
            examples[index].append(Example(piece, match))
    return [finding._replace(examples=own) for finding, own in zip(findings, examples, strict=True)]


def _richest(finding: Finding, comparer: RateComparer) -> Iterator[Piece]:
    """The pieces of the finding's class that have most of its pattern, at most one from each group.

    Ranking by rate would favour short pieces, and by count long ones, so this ranks by something between.
    """
    sample, (rows, counts, *_) = comparer.sample, finding.occurrences
    is_inside = sample.predictors[sample.targets.index(finding.effect.label), rows] > 0
    richness = is_inside * counts / np.sqrt(comparer.lengths[rows])
    while richness.any():
        row = rows[richness.argmax()]
        yield sample.pieces[row]
        richness[sample.groups[rows] == sample.groups[row]] = 0
