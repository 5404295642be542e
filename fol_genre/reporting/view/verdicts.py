"""Why a piece got its verdict."""

from typing import NamedTuple

from fol_genre.learning.classifier import Row
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.patterns import Match
from fol_genre.reporting.view.models import ModelView
from fol_genre.reporting.view.words import RuleView, rule_view

TOO_LITTLE_EVIDENCE = "too little evidence"


class Reason(NamedTuple):
    """A row that bore on a verdict, with its own pattern as a rule."""

    row: Row
    rule: RuleView
    #: None if the pattern does not hold.
    match: Match | None


class VerdictView:
    def __init__(self, model: Model, prediction: Prediction) -> None:
        self._model, self._prediction = model, prediction
        classifier, holding = model.classifier, prediction.matches
        asked = classifier.asked(holding)
        #: Where the piece has the patterns of the rows that were put to it.
        self.matches = {row.pattern: holding[row.pattern] for row in asked if row.pattern in holding}
        #: The rule that decides alone, if the rows nest.
        self.deciding = asked[-1] if asked and asked[-1].branch else None
        #: Each class's total, if the rows give points.
        self.points = classifier.totals(holding) if classifier.starting_points else None

    @property
    def reasons(self) -> list[Reason]:
        model, view, prediction = self._model, ModelView(self._model), self._prediction

        def reason(row: Row) -> Reason:
            # A question on the way to a leaf speaks for no class of its own.
            rule = (
                rule_view(model.knowledge, [row.pattern], prediction.label) if row.branch else view.rule(row)
            )
            return Reason(row, rule, self.matches.get(row.pattern))

        return list(map(reason, model.classifier.reasons(prediction.matches)))

    @property
    def votes(self) -> list[float] | None:
        """If trees vote: how many trees' worth each class gets."""
        classifier = self._model.classifier
        if not classifier.is_ensemble:
            return None
        return [votes / classifier.votes_per_tree for votes in classifier.totals(self._prediction.matches)]
