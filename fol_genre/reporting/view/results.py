"""What the terminal, JSON and the pages say alike of an evaluation. Its figures are its own attributes."""

from typing import TYPE_CHECKING, NamedTuple

from fol_genre.reporting.view.words import rule_view

if TYPE_CHECKING:
    from fol_genre.evaluation.cross_validation import Evaluation


class RecurringView(NamedTuple):
    label: str
    clause: str
    words: str
    folds: int
    support: float
    precision: float | None


def recurring_views(evaluation: "Evaluation") -> list[RecurringView]:
    knowledge = evaluation.knowledge
    return [
        RecurringView(
            *rule_view(knowledge, [rule.pattern], rule.label), rule.folds, rule.support, rule.precision
        )
        for rule in evaluation.recurring
    ]


def size_name(evaluation: "Evaluation") -> str:
    """What `Evaluation.nodes` counts: `nodes` or `rules`."""
    return f"{next(iter(evaluation.classifiers.values())).size_unit}s"
