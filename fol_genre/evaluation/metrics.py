"""How good a set of predictions is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from fol_genre.evaluation.length_baseline import length_verdicts

#: A difference with a p-value of this or more could well be chance.
SIGNIFICANT = 0.05
_CALIBRATION_BINS = 10


class Outcome(NamedTuple):
    """One piece's true and predicted label."""

    id: str
    title: str | None
    truth: str
    label: str
    #: In the order of the classes.
    probabilities: Sequence[float]
    fold: str | None = None
    #: The piece's number of chord changes.
    length: int = 0
    #: The id of the piece from which it was cut, if it is a part.
    part_of: str | None = None


class CalibrationBin(NamedTuple):
    """The predictions made with about the same confidence."""

    pieces: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class Scores:
    classes: tuple[str, ...]
    outcomes: Sequence[Outcome]

    @cached_property
    def confusion(self) -> dict[str, dict[str, int]]:
        """`confusion[true label][predicted label]`."""
        matrix = {truth: dict.fromkeys(self.classes, 0) for truth in self.classes}
        for outcome in self.outcomes:
            matrix[outcome.truth][outcome.label] += 1
        return matrix

    @property
    def accuracy(self) -> float:
        return sum(self.confusion[label][label] for label in self.classes) / len(self.outcomes)

    @property
    def stderr(self) -> float:
        """The parts of a piece count as one cluster. Without parts this is `sqrt(p(1-p)/n)`."""
        accuracy = self.accuracy
        errors = self._by_whole((each.label == each.truth) - accuracy for each in self.outcomes)
        return math.hypot(*errors) / len(self.outcomes)

    def _by_whole(self, values: Iterable[float]) -> list[float]:
        """The sums of a value of each outcome, over the parts of each piece."""
        sums: defaultdict[object, float] = defaultdict(float)
        for row, (outcome, value) in enumerate(zip(self.outcomes, values, strict=True)):
            sums[outcome.part_of or row] += value
        return list(sums.values())

    @property
    def largest_class(self) -> str:
        return max(self.classes, key=lambda label: sum(self.confusion[label].values()))

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the largest class."""
        return sum(self.confusion[self.largest_class].values()) / len(self.outcomes)

    @cached_property
    def by_length(self) -> list[str]:
        """The verdicts of length alone, on the same folds. Pieces with no folds are dealt into five."""
        labels = [self.classes.index(each.truth) for each in self.outcomes]
        folds = [each.fold or str(number % 5) for number, each in enumerate(self.outcomes)]
        verdicts = length_verdicts([each.length for each in self.outcomes], labels, folds)
        return [self.classes[label] for label in verdicts]

    @property
    def length_baseline(self) -> float:
        return fmean(label == each.truth for label, each in zip(self.by_length, self.outcomes, strict=True))

    def p_value_against(self, labels: Sequence[str]) -> float:
        """McNemar's test against other verdicts. The parts of a piece count together, as one."""
        pairs = zip(self.outcomes, labels, strict=True)
        leads = self._by_whole((each.label == each.truth) - (other == each.truth) for each, other in pairs)
        return mcnemar(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads))

    @property
    def warnings(self) -> list[str]:
        """A sentence on each baseline that the model does not clearly beat."""
        baselines = [
            ("always naming the largest class", self.baseline, [self.largest_class] * len(self.outcomes)),
            ("going by the length of a piece alone", self.length_baseline, self.by_length),
        ]
        sentences = []
        for name, accuracy, labels in baselines:
            figures = f"{self.accuracy:.3f} against {accuracy:.3f}"
            if self.accuracy <= accuracy + 1e-12:
                sentences.append(f"The model does not beat {name} ({figures}).")
            elif self.p_value_against(labels) >= SIGNIFICANT:
                sentences.append(
                    f"The model does not clearly beat {name} ({figures}): that could well be chance."
                )
        return sentences

    @cached_property
    def by_fold(self) -> dict[str, Scores]:
        outcomes: dict[str, list[Outcome]] = {}
        for each in self.outcomes:
            outcomes.setdefault(each.fold or "", []).append(each)
        return {fold: Scores(self.classes, own) for fold, own in outcomes.items()}

    @property
    def recall(self) -> dict[str, float]:
        """For each class that has pieces, the share of them that were named rightly."""
        return {
            label: row[label] / size for label, row in self.confusion.items() if (size := sum(row.values()))
        }

    @property
    def balanced_accuracy(self) -> float:
        return fmean(self.recall.values())

    @cached_property
    def calibration(self) -> list[CalibrationBin]:
        """The predictions in tenths of confidence; empty tenths are left out."""
        bins: list[list[Outcome]] = [[] for _ in range(_CALIBRATION_BINS)]
        for outcome in self.outcomes:
            bins[min(int(max(outcome.probabilities) * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)].append(
                outcome
            )
        return [
            CalibrationBin(
                len(some),
                fmean(max(each.probabilities) for each in some),
                fmean(e.label == e.truth for e in some),
            )
            for some in bins
            if some
        ]

    @property
    def calibration_error(self) -> float:
        """The mean distance between confidence and accuracy over the bins (ECE)."""
        gaps = (each.pieces * abs(each.confidence - each.accuracy) for each in self.calibration)
        return sum(gaps) / len(self.outcomes)

    @property
    def brier(self) -> float:
        """The mean squared distance between the probabilities and the truth."""
        return fmean(
            sum(
                (p - (label == each.truth)) ** 2
                for label, p in zip(self.classes, each.probabilities, strict=True)
            )
            for each in self.outcomes
        )


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value for two methods that were each alone in being right this many times."""
    differing = only_first + only_second
    ways, tail = 1, 0
    for chosen in range(min(only_first, only_second) + 1):
        tail += ways
        ways = ways * (differing - chosen) // (chosen + 1)
    return min(1.0, 2 * tail / (1 << differing))
