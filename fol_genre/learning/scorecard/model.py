"""Weighted rules that a musician can add up by hand: the class with the most points wins."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypedDict

from fol_genre.learning.classifier import ByClass, Classifier, Row, leaning, literal_texts
from fol_genre.logic.patterns import Pattern
from fol_genre.text import counted
lazy from fol_genre.learning.model_reader import ModelReader

#: A lead of this many points doubles the odds of one class against another.
POINTS_TO_DOUBLE = 10


class ScoredRule(NamedTuple):
    """If the pattern holds, each class gets its points, or loses them."""

    pattern: Pattern
    points: tuple[int, ...]
    #: The training pieces of each class in which the pattern holds.
    counts: tuple[int, ...]


class _SavedRule(TypedDict):
    pattern: list[str]
    points: list[int]
    counts: list[int]


def normalised(odds: Sequence[float]) -> list[float]:
    total = math.fsum(odds)
    return [each / total for each in odds]


@dataclass(frozen=True)
class Scorecard(Classifier):
    #: The points of each class before any rule.
    start: tuple[int, ...]
    rules: tuple[ScoredRule, ...]
    #: The training pieces of each class.
    sizes: tuple[int, ...]

    size_unit = "rule"
    points_to_double = POINTS_TO_DOUBLE

    @property
    def title(self) -> str:
        return f"A scorecard of {counted(self.size, 'rule')}"

    @property
    def starting_points(self) -> ByClass:
        return self.start

    @cached_property
    def rows(self) -> list[Row]:
        rows = []
        for number, (pattern, points, counts) in enumerate(self.rules, 1):
            label, against = leaning(counts, self.sizes)
            rows.append(Row(number, pattern, (pattern,), label, counts, points, against=against))
        return rows

    def probabilities(self, holding: Container[Pattern]) -> list[float]:
        points = self.totals(holding)
        return normalised([2 ** ((each - max(points)) / POINTS_TO_DOUBLE) for each in points])

    def entries(self) -> dict[str, object]:
        rules = [rule._asdict() | {"pattern": literal_texts(rule.pattern)} for rule in self.rules]
        return {"start": self.start, "rules": rules}

    @classmethod
    def read(cls, file: ModelReader) -> Self:
        def rule(entry: _SavedRule) -> ScoredRule:
            points = file.by_class("points", entry["points"], least=-(2**53))
            return ScoredRule(
                file.pattern(entry["pattern"]), points, file.by_class("counts", entry["counts"])
            )

        rules = tuple(map(rule, file.field("rules", list[_SavedRule])))
        return cls(file.by_class("start"), rules, file.by_class("counts"))
