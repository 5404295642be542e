"""Weighted rules that a musician can add up by hand: the class with the most points wins."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fol_genre.logic.patterns import Pattern

#: A lead of this many points doubles the odds of one class against another.
POINTS_TO_DOUBLE = 10


class ScoredRule(NamedTuple):
    """If the pattern holds, each class gets its points."""

    pattern: Pattern
    points: tuple[int, ...]
    #: The training pieces of each class in which the pattern holds.
    counts: tuple[int, ...]


def normalised(odds: Sequence[float]) -> list[float]:
    total = math.fsum(odds)
    return [each / total for each in odds]


@dataclass(frozen=True)
class Scorecard:
    #: The points of each class before any rule.
    start: tuple[int, ...]
    rules: tuple[ScoredRule, ...]

    @property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(rule.pattern for rule in self.rules))

    @property
    def size(self) -> int:
        """The number of rules."""
        return len(self.rules)

    @property
    def literals(self) -> int:
        return sum(len(rule.pattern) for rule in self.rules)

    def points(self, holding: Container[Pattern]) -> list[int]:
        fired = [rule.points for rule in self.rules if rule.pattern in holding]
        return [sum(column) for column in zip(self.start, *fired, strict=True)]

    def probabilities(self, holding: Container[Pattern]) -> list[float]:
        points = self.points(holding)
        return normalised([2 ** ((each - max(points)) / POINTS_TO_DOUBLE) for each in points])
