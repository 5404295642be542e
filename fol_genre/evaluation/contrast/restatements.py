"""Dropping the patterns that only say again what a stronger one has said."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fol_genre.evaluation.contrast.rates import RateComparer
from fol_genre.evaluation.contrast.sample import Indexes
from fol_genre.logic.engine.counting import Occurrences
from fol_genre.logic.patterns import Pattern, is_constant

#: Rates that correlate like this measure one thing.
_SAME = 0.9
#: At this correlation a pattern is a restatement if the other accounts for `_MOSTLY` of its effect.
_RELATED, _MOSTLY = 0.3, 0.5
#: Each constant counts as this much more strength, so that of two equals the more specific is kept.
_SPECIFIC_BONUS = 0.02
#: Correlations are taken over at most this many pieces on each side.
_MOST_PIECES = 2000


@dataclass(frozen=True)
class Contender:
    """A pattern that passes the test for one target."""

    pattern: Pattern
    found: Occurrences
    score: float

    @cached_property
    def terms(self) -> list[str]:
        return [term for literal in self.pattern for term in (literal.name, *literal.constants)]

    @property
    def constants(self) -> int:
        return sum(is_constant(each) for literal in self.pattern for each in literal.constants)


def without_restatements(
    contenders: Sequence[Contender], target: int, comparer: RateComparer
) -> list[Contender]:
    """Runs come first, since a rate says more than a yes or no; then the stronger before the weaker."""
    ordered = sorted(
        contenders,
        key=lambda each: (not each.found.is_run, -each.score * (1 + _SPECIFIC_BONUS * each.constants)),
    )
    rows = _some_rows(comparer.sample.predictors[target] > 0)
    weights = np.sqrt(comparer.sample.weights[rows])
    kept: list[Contender] = []
    # Of those that are kept: residuals scaled to length 1, and the effect on that scale.
    directions = np.empty((len(ordered), len(rows)), np.float32)
    effects, constants = np.empty((2, len(ordered)))
    for each in ordered:
        rates, regression = comparer.piece_rates(each.found), comparer.regression(each.found)
        residuals = regression.residuals(rates, target)[rows] * weights
        effect = regression.coefficients[target] @ rates
        if np.linalg.norm(residuals) < 1e-6 * effect:
            # Its rate follows the label exactly, which leaves nothing to correlate. All such patterns get
            # the same stand-in, so that only the first is kept.
            residuals = weights
        spread, count = np.linalg.norm(residuals), len(kept)
        directions[count], effects[count], constants[count] = (
            residuals / spread,
            effect / spread,
            each.constants,
        )
        correlations = directions[:count] @ directions[count]
        accounts = (correlations >= _RELATED) & (correlations * effects[:count] >= _MOSTLY * effects[count])
        if each.found.is_run:
            # That jazz has many minor sevenths does not say that they move to dominants.
            accounts &= constants[:count] >= constants[count]
        if not (accounts.any() or (correlations >= _SAME).any() or _moves_a_threshold(each, kept)):
            kept.append(each)
    return kept


def _moves_a_threshold(new: Contender, kept: Sequence[Contender]) -> bool:
    """Whether it differs from one of them by one argument, and either holds wherever the other does."""
    return not new.found.is_run and any(
        len(old.terms) == len(new.terms)
        and sum(map(str.__ne__, old.terms, new.terms, strict=True)) == 1
        and np.isin(old.found.rows, new.found.rows).sum() == min(len(old.found.rows), len(new.found.rows))
        for old in kept
        if not old.found.is_run
    )


def _some_rows(is_inside: NDArray[np.bool_]) -> Indexes:
    sides = np.flatnonzero(is_inside), np.flatnonzero(~is_inside)
    return np.concatenate([rows[:: len(rows) // _MOST_PIECES + 1] for rows in sides])
