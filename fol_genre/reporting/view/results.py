"""What the terminal, JSON and the pages say alike of an evaluation. Its figures are its own attributes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from fol_genre.reporting.view.words import RuleView, rule_view

if TYPE_CHECKING:
    from fol_genre.evaluation.cross_validation import Evaluation

SIGNIFICANT = 0.05


class RecurringView(NamedTuple):
    rule: RuleView
    folds: int
    support: float
    precision: float | None

    def record(self) -> dict[str, object]:
        return self.rule._asdict() | {
            "folds": self.folds,
            "support": self.support,
            "precision": self.precision,
        }


def recurring_views(evaluation: "Evaluation") -> Iterator[RecurringView]:
    for each in evaluation.recurring:
        rule = rule_view(evaluation.knowledge, [each.pattern], each.label, each.against)
        yield RecurringView(rule, each.folds, each.support, each.precision)


def unbeaten_baselines(evaluation: "Evaluation") -> list[str]:
    """A sentence on each baseline that the model does not clearly beat."""
    largest = [evaluation.largest_class] * len(evaluation.outcomes)
    baselines = [
        ("always naming the largest class", evaluation.baseline, largest),
        ("going by the length of a piece alone", evaluation.length_baseline, evaluation.by_length),
    ]
    sentences = []
    for name, accuracy, labels in baselines:
        figures = f"{evaluation.accuracy:.3f} against {accuracy:.3f}"
        if evaluation.accuracy <= accuracy + 1e-12:
            sentences.append(f"The model does not beat {name} ({figures}).")
        elif evaluation.p_value_against(labels) >= SIGNIFICANT:
            sentences.append(
                f"The model does not clearly beat {name} ({figures}): that could well be chance."
            )
    return sentences


def size_name(evaluation: "Evaluation") -> str:
    """What `Evaluation.nodes` counts: `nodes` or `rules`."""
    return f"{next(iter(evaluation.classifiers.values())).size_unit}s"
