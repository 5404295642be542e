"""Why a piece got its verdict. The terminal, JSON and pages take their marks, figures and notes from here."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fol_genre.learning.classifier import Row
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.engine.locating import Share
from fol_genre.logic.patterns import Match
from fol_genre.reporting.view.models import ModelView, tie_sentence
from fol_genre.reporting.view.words import RuleView, rule_view
from fol_genre.text import counted

TOO_LITTLE_EVIDENCE = "too little evidence"


def per_cent(probability: float) -> int:
    """The one rounding of a probability for a reader."""
    return round(100 * probability)


class Reason(NamedTuple):
    """A row that was put to a piece."""

    row: Row
    #: The chords to mark, or None if the row's pattern does not hold.
    match: Match | None
    share: Share | None

    @property
    def share_words(self) -> str:
        """`60 of 77 changes`, if the pattern is about a proportion."""
        return f"{self.share.part:,} of {counted(self.share.whole, self.share.unit)}" if self.share else ""


class VerdictView:
    def __init__(self, model: Model, prediction: Prediction) -> None:
        self.model, self.prediction = model, prediction
        classifier, holding = model.classifier, prediction.matches
        self._asked = classifier.asked(holding)
        #: The rule that decides alone, if the rows nest.
        self.deciding = self._asked[-1] if self._asked and self._asked[-1].branch else None
        #: Each class's points before any rule, and in all. Both are empty unless the rows give points.
        self.start = classifier.starting_points
        self.points = classifier.totals(holding) if self.start else []
        self.per_cents = {label: per_cent(each) for label, each in prediction.probabilities.items()}

    @cached_property
    def reasons(self) -> list[Reason]:
        """The rows that explain the verdict."""
        return list(map(self._reason, self.model.classifier.reasons(self.prediction.matches)))

    @property
    def other_matches(self) -> list[Reason]:
        """The leading rows that hold, but are not among the reasons."""
        given = {reason.row.pattern for reason in self.reasons}
        others = self.prediction.matches.keys() - given
        return [self._reason(row) for row in self._asked if row.pattern in others]

    def _reason(self, row: Row) -> Reason:
        return Reason(row, self.prediction.matches.get(row.pattern), self.prediction.shares.get(row.pattern))

    def rule(self, row: Row) -> RuleView:
        """The row's own pattern as a rule. A question on the way to a leaf speaks for no class of its own."""
        if row.branch:
            return rule_view(self.model.knowledge, [row.pattern], self.prediction.label)
        return ModelView(self.model).rule(row)

    @property
    def is_mistake(self) -> bool:
        """A label that is none of the model's classes answers another question, and so is no mistake."""
        truth = self.prediction.piece.label
        return truth in self.model.classes and truth != self.prediction.label

    @property
    def notes(self) -> list[str]:
        """Sentences that qualify the verdict and its reasons."""
        return list(self._notes())

    def _notes(self) -> Iterator[str]:
        model, prediction, piece = self.model, self.prediction, self.prediction.piece
        if prediction.tied_with:
            yield tie_sentence(prediction.tied_with)
        if piece.recognised_from:
            yield f"Its chords were recognised from {piece.recognised_from}, so some may be wrong."
        if prediction.too_short:
            yield "It has too few chord changes for any rule to match."
        if prediction.evidence < 1:
            yield f"Confidence is lowered, as it has fewer than {model.enough_changes} chord changes."
        written = sum(chord.root is not None for chord in piece.chords)
        if prediction.changes < written and any(reason.share for reason in self.reasons):
            yield (
                f"Its {written:,} chords make {counted(prediction.changes, 'change')}: "
                "a chord that is held or repeated is counted, and marked, once."
            )

    @property
    def contenders(self) -> tuple[int, int]:
        """If the rows give points: the verdict's class, and the other one with the most."""
        label = self.model.classes.index(self.prediction.label)
        others = (each for each in range(len(self.points)) if each != label)
        return label, max(others, key=self.points.__getitem__)

    @property
    def votes(self) -> Sequence[float]:
        """If trees vote: how many trees' worth each class gets."""
        classifier = self.model.classifier
        totals = classifier.totals(self.prediction.matches) if classifier.is_ensemble else ()
        return [votes / classifier.votes_per_tree for votes in totals]

    @property
    def votes_words(self) -> str:
        if not (votes := self.votes):
            return ""
        shares = ", ".join(map("{} {:.1f}".format, self.model.classes, votes, strict=True))
        return f"The votes of the {counted(len(self.model.trees), 'tree')}: {shares}."
