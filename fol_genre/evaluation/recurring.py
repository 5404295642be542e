"""The rules that several folds learn, judged on those folds' test pieces: the paper's section 4.5."""

from collections.abc import Iterable
from typing import NamedTuple

from fol_genre.learning.classifier import Row, leaning
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import Fit
from fol_genre.logic.patterns import Pattern, precedence


class RecurringRule(NamedTuple):
    """A pattern that speaks for one class, or against one."""

    pattern: Pattern
    label: str
    against: str | None
    #: The number of folds that learned it.
    folds: int
    #: The test pieces of those folds; those of them that it covers; those of which it is right.
    tested: int
    covered: int
    right: int

    @property
    def support(self) -> float:
        return self.covered / self.tested if self.tested else 0.0

    @property
    def precision(self) -> float | None:
        return self.right / self.covered if self.covered else None


#: A pattern, the class in which it is most frequent, and the one that it speaks against.
_Rule = tuple[Pattern, int, int | None]


def _rule_of(row: Row) -> _Rule:
    """A tree's test speaks for what it picks out among the pieces that it is put to."""
    label, against = leaning(row.counts, row.branch.asked) if row.branch else (row.label, row.against)
    return row.pattern, label, against


def _judged(fit: Fit) -> dict[_Rule, set[int]]:
    """Each leading rule, and the test pieces that it covers."""
    rules = {row: _rule_of(row) for row in fit.classifier.leading_rows if row.pattern}
    covered: dict[_Rule, set[int]] = {rule: set() for rule in rules.values()}
    for piece, holding in fit.holding.items():
        # A tree's test means little out of its place, so a row covers only the pieces that it is put to.
        for row in fit.classifier.asked(holding):
            if row.pattern in holding:
                covered[rules[row]].add(piece)
    return covered


def recurring_rules(dataset: Dataset, fits: Iterable[Fit]) -> list[RecurringRule]:
    """Those of at least two folds, the most often learned and best supported first."""
    folds: dict[_Rule, list[tuple[int, set[int]]]] = {}
    for fit in fits:
        for rule, covered in _judged(fit).items():
            folds.setdefault(rule, []).append((len(fit.holding), covered))
    rules = []
    for (pattern, label, against), some in folds.items():
        if len(some) > 1:
            labels = [dataset.labels[row] for _, covered in some for row in covered]
            right = labels.count(label) if against is None else len(labels) - labels.count(against)
            names = dataset.classes[label], None if against is None else dataset.classes[against]
            tested = sum(size for size, _ in some)
            rules.append(RecurringRule(pattern, *names, len(some), tested, len(labels), right))
    return sorted(rules, key=lambda rule: (-rule.folds, -rule.right, precedence(rule.pattern)))
