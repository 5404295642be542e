"""The rules that several folds learn, judged on those folds' test pieces: the paper's section 4.5."""

from collections.abc import Iterable
from typing import NamedTuple

from fol_genre.learning.classifier import winner
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import Fit
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import LEADING_PATTERNS
from fol_genre.learning.tree.model import Tree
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
    classifier = fit.classifier
    if isinstance(classifier, Tree):
        # A tree's test means little out of its place, so it covers only the pieces that reach it.
        rule_at = {
            node.yes: (node.pattern, classifier.verdict(node.yes)) for node in classifier.nodes if node.test
        }
        covered: dict[tuple[Pattern, int], set[int]] = {rule: set() for rule in rule_at.values()}
        for row, holding in fit.holding.items():
            for index in rule_at.keys() & classifier.path(holding):
                covered[rule_at[index]].add(row)
        return covered
    if isinstance(classifier, Forest):
        rules = [(each.pattern, each.favours) for each in classifier.importances[:LEADING_PATTERNS]]
    else:
        rules = [(rule.pattern, winner(rule.points)) for rule in classifier.rules]
    return {rule: {row for row, holding in fit.holding.items() if rule[0] in holding} for rule in rules}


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
