"""What the terminal, JSON and the pages say alike of a result. Its figures are its own attributes."""

from collections.abc import Iterator
from typing import NamedTuple

from fol_genre.learning.settings import Settings
from fol_genre.reporting.view.words import RuleView, rule_view
lazy from fol_genre.evaluation.cross_validation import Evaluation
lazy from fol_genre.evaluation.reproduction import Reproduction


class RecurringView(NamedTuple):
    rule: RuleView
    folds: int
    support: float
    precision: float | None


def recurring_views(evaluation: Evaluation) -> Iterator[RecurringView]:
    for each in evaluation.recurring:
        rule = rule_view(evaluation.knowledge, [each.pattern], each.label, each.against)
        yield RecurringView(rule, each.folds, each.support, each.precision)


def paper_rule_views(reproduction: Reproduction) -> list[tuple[RuleView, tuple[int, ...]]]:
    """Each of the paper's rules, and the pieces of each class in which it holds."""
    # They keep the paper's words, whichever preset the experiments ran with.
    paper = Settings("paper").knowledge()
    return [(rule_view(paper, [pattern], label), counts) for pattern, label, counts in reproduction.rules]


def size_name(evaluation: Evaluation) -> str:
    """What `Evaluation.nodes` counts: `nodes` or `rules`."""
    return f"{next(iter(evaluation.classifiers.values())).size_unit}s"
