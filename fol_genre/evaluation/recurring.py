"""The rules that several folds learn, judged on those folds' test pieces: the paper's section 4.5."""

from collections.abc import Iterable
from typing import NamedTuple

from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import Fit
from fol_genre.logic.patterns import Pattern, precedence


class RecurringRule(NamedTuple):
    """A pattern that speaks for one class."""

    pattern: Pattern
    label: str
    #: The number of folds that learned it.
    folds: int
    #: The test pieces of those folds; those of them that it covers; those that also have the label.
    tested: int
    covered: int
    right: int

    @property
    def support(self) -> float:
        return self.covered / self.tested if self.tested else 0.0

    @property
    def precision(self) -> float | None:
        return self.right / self.covered if self.covered else None


def _judged(fit: Fit) -> dict[tuple[Pattern, int], set[int]]:
    """Each leading pattern with the class that it speaks for, and the test pieces that it covers."""
    covered: dict[tuple[Pattern, int], set[int]] = {
        (row.pattern, row.label): set() for row in fit.classifier.leading_rows if row.pattern
    }
    for piece, holding in fit.holding.items():
        # A tree's test means little out of its place, so a row covers only the pieces that it is put to.
        for row in fit.classifier.asked(holding):
            if row.pattern in holding:
                covered[row.pattern, row.label].add(piece)
    return covered


def recurring_rules(dataset: Dataset, fits: Iterable[Fit]) -> list[RecurringRule]:
    """Those of at least two folds, the most often learned and best supported first."""
    folds: dict[tuple[Pattern, int], list[tuple[int, set[int]]]] = {}
    for fit in fits:
        for rule, covered in _judged(fit).items():
            folds.setdefault(rule, []).append((len(fit.holding), covered))
    rules = []
    for (pattern, label), some in folds.items():
        if len(some) > 1:
            labels = [dataset.labels[row] for _, covered in some for row in covered]
            tested, name = sum(size for size, _ in some), dataset.classes[label]
            rules.append(RecurringRule(pattern, name, len(some), tested, len(labels), labels.count(label)))
    return sorted(rules, key=lambda rule: (-rule.folds, -rule.right, precedence(rule.pattern)))
