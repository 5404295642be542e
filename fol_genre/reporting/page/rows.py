"""A model as the rows of its page. A reader chooses a row to see the rule that it stands for."""

from collections.abc import Sequence
from typing import NamedTuple

from fol_genre.learning.classifier import winner
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import LEADING_PATTERNS, Model
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting.outline import outline
from fol_genre.reporting.page.document import Data
from fol_genre.reporting.words import node_words


class Row(NamedTuple):
    title: str
    #: What the row looks for; nothing, in a tree's "otherwise".
    pattern: Pattern
    #: The body and the class of its rule.
    conditions: Sequence[Pattern]
    label: int
    #: The training pieces of each class that the rule covers. A forest does not record them.
    counts: Sequence[int] | None
    #: What only this kind of model has.
    details: Data


def rows_of(model: Model) -> list[Row]:
    classifier = model.classifier
    if isinstance(classifier, Tree):
        return _tree_rows(model, classifier)
    return _forest_rows(classifier) if isinstance(classifier, Forest) else _scorecard_rows(classifier)


def _tree_rows(model: Model, tree: Tree) -> list[Row]:
    conditions = dict(tree.conditions())
    numbers = {rule.leaf: number for number, rule in enumerate(tree.rules(), 1)}
    rows = []
    for step in outline(tree):
        node, outcome = tree.nodes[step.node], step.outcome
        details: Data = {
            "question": node_words(model.knowledge, node.test, node.pattern) if node.test else None,
            "asked": node.counts,
            "depth": step.depth,
            "above": step.above,
            "answer": step.answer,
            "decides": outcome in numbers,
        }
        title = f"Rule {numbers[outcome]}" if outcome in numbers else "A branch"
        counts = tree.nodes[outcome].counts
        rows.append(Row(title, node.pattern, conditions[outcome], tree.verdict(outcome), counts, details))
    return rows


def _scorecard_rows(card: Scorecard) -> list[Row]:
    return [
        Row(f"Rule {number}", pattern, [pattern], winner(points), counts, {"points": points})
        for number, (pattern, points, counts) in enumerate(card.rules, 1)
    ]


def _forest_rows(forest: Forest) -> list[Row]:
    return [
        Row(f"Pattern {number}", pattern, [pattern], favours, None, {"share": round(share, 5), "uses": uses})
        for number, (pattern, share, uses, favours) in enumerate(forest.importances[:LEADING_PATTERNS], 1)
    ]
