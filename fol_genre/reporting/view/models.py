"""A model as rows in words. A renderer draws what the rows have: branches, points or an importance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fol_genre.learning.classifier import Row, winners
from fol_genre.learning.examples import example_words
from fol_genre.learning.model import Model
from fol_genre.logic.implication import Implications
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting.view.words import (
    RuleView,
    node_words,
    pattern_words,
    rule_view,
    rule_words,
)


def tie_words(others: Sequence[str]) -> str:
    return f"a tie with {' and '.join(others)}" if others else ""


def tie_sentence(others: Sequence[str]) -> str:
    return f"It is {tie_words(others)}, and goes to the first in the alphabet." if others else ""


class Line(NamedTuple):
    """A rule in a list, or else a branch, which names the conditions that several rules share."""

    row: Row | None
    #: The number of the rule or of the branch.
    number: int
    words: str
    #: Of the conditions that it spells out.
    examples: list[str]


class ModelView:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.rows = model.classifier.leading_rows
        self.start = model.classifier.starting_points
        #: Whether the rows lie under one another, so that the first rule that fits decides.
        self.nests = any(row.branch for row in self.rows)
        self.remark = f"The model has no test because {model.remark}." if model.remark else ""

    def rule(self, row: Row) -> RuleView:
        classes = self.model.classes
        against = None if row.against is None else classes[row.against]
        return rule_view(self.model.knowledge, self.conditions(row), classes[row.label], against)

    def conditions(self, row: Row) -> tuple[Pattern, ...]:
        """The body of the row's rule, without the conditions that others imply."""
        return self._implications.needed(row.conditions) if len(row.conditions) > 1 else row.conditions

    @cached_property
    def _implications(self) -> Implications:
        return Implications(self.model.knowledge, self.model.classifier.patterns)

    def lines(self) -> Iterator[Line]:
        """The rules in order. What several of them inherit is told once, as a branch before them."""
        rules = [(row, row.number, self.conditions(row)) for row in self.rows if row.number]
        uses = Counter(each[:length] for *_, each in rules for length in range(2, len(each) + 1))
        branches: dict[tuple[Pattern, ...], int] = {}

        def line(row: Row | None, number: int, conditions: tuple[Pattern, ...]) -> Line:
            known = next((n for n in range(len(conditions), 0, -1) if conditions[:n] in branches), 0)
            words = [f"all of branch {branches[conditions[:known]]}"] if known else []
            if (own := conditions[known:]) or not known:
                words.append(rule_words(self.model.knowledge, own))
            return Line(row, number, "; and ".join(words), self.examples(own))

        for row, number, conditions in rules:
            for length in range(2, len(conditions) + 1):
                shared, longer = conditions[:length], conditions[: length + 1]
                # A branch is named where its rules part.
                parts = uses[shared] > (1 if longer == shared else uses[longer])
                if parts and shared not in branches:
                    yield line(None, len(branches) + 1, shared)
                    branches[shared] = len(branches) + 1
            yield line(row, number, conditions)

    def tied_with(self, row: Row) -> list[str]:
        """If the row ends in a leaf: the other classes that weigh as much there as its own."""
        shares = self.model.tree().shares(row.branch.outcome) if row.branch and row.number else [1.0]
        return [self.model.classes[label] for label in winners(shares)[1:]]

    def importance(self, row: Row) -> str:
        return "" if row.importance is None else f"{row.importance:.1%}"

    def coverage(self, row: Row) -> dict[str, float]:
        """The share of each class's training pieces that the rule covers, if the model has counted them."""
        counts = zip(self.model.classes, row.counts, self.model.counts, strict=False)
        return {label: count / (size or 1) for label, count, size in counts}

    def question(self, row: Row) -> str:
        """What the row looks for, to be read after the rows that it lies under."""
        if row.branch:
            return node_words(self.model.knowledge, row.branch.test, row.pattern)
        return pattern_words(self.model.knowledge, row.pattern)

    def examples(self, patterns: Sequence[Pattern]) -> list[str]:
        return [example_words(example) for example in map(self.model.examples.get, patterns) if example]
