"""Predictions as a table, and the reasons for one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from fol_genre.learning.classifier import winner
from fol_genre.learning.forest.model import VOTES_PER_TREE, Forest
from fol_genre.learning.model import LEADING_PATTERNS, Model, Prediction
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting.charts import marked_chart, match_words
from fol_genre.reporting.layout import Report, Table, Text, mix, percent
from fol_genre.reporting.models import points_words
from fol_genre.reporting.words import pattern_words

_ROWS_AT_ONCE = 2000
_FOREST_PATTERNS = 8


class Reason(NamedTuple):
    """A pattern that bore on a verdict."""

    pattern: Pattern
    holds: bool
    #: The class that it is printed as a rule for.
    label: str
    #: In a scorecard: the rule's number, and its points for each class.
    rule: int | None = None
    points: tuple[int, ...] | None = None


def prediction_report(
    model: Model, predictions: Iterable[Prediction], stream: bool = True
) -> Iterator[Table]:
    """A streamed table comes in parts, each aligned by itself; only the first has the header."""
    header: Sequence[str] = ["id", "label", "confidence", *model.classes]
    remaining = iter(predictions)
    while some := list(islice(remaining, _ROWS_AT_ONCE if stream else None)):
        rows = [
            [each.id, each.label, *(f"{p:.2f}" for p in (each.confidence, *each.probabilities.values()))]
            for each in some
        ]
        yield Table("", header, rows, "<<>" + ">" * len(model.classes))
        header = []


def reasons(model: Model, prediction: Prediction) -> list[Reason]:
    """A tree's questions in order, a scorecard's rules that fired, or a forest's main patterns that hold."""
    classifier, holding = model.classifier, prediction.matches
    if isinstance(classifier, Tree):
        asked = [classifier.nodes[index].pattern for index in classifier.path(holding)[:-1]]
        return [Reason(pattern, pattern in holding, prediction.label) for pattern in asked]
    if isinstance(classifier, Scorecard):
        return [
            Reason(pattern, True, model.classes[winner(points)], number, points)
            for number, (pattern, points, _) in enumerate(classifier.rules, 1)
            if pattern in holding
        ]
    met = {tree.nodes[index].pattern for tree in classifier.trees for index in tree.path(holding)}
    main = (
        each
        for each in classifier.importances[:LEADING_PATTERNS]
        if each.pattern in met and each.pattern in holding
    )
    return [
        Reason(each.pattern, True, model.classes[each.favours]) for each in islice(main, _FOREST_PATTERNS)
    ]


def explanation_report(model: Model, prediction: Prediction, width: int = 100) -> Report:
    piece, classifier = prediction.piece, model.classifier
    name = f"{piece.title} ({piece.id})" if piece.title and piece.title != piece.id else piece.id
    yield Text(f"{name}: {prediction.label}, {percent(prediction.confidence)}", "heading")
    yield Text(", ".join(f"{label} {percent(p)}" for label, p in prediction.probabilities.items()), "faint")
    yield Text()
    letters = iter(ascii_lowercase)
    marked = {}
    for pattern, holds, label, rule, points in reasons(model, prediction):
        words = pattern_words(model.knowledge, pattern)
        if not holds:
            yield Text(f"no   {words}", "faint", 2)
            continue
        letter = next(letters, "*")
        marked[letter] = prediction.matches[pattern]
        if points:
            words = f"{points_words(model.classes, points)} (rule {rule}): {words}"
        elif isinstance(classifier, Forest):
            words = f"for {label}: {words}"
        yield Text(f"{'yes  ' * isinstance(classifier, Tree)}({letter}) {words}", "strong", 2)
        yield Text(match_words(piece, marked[letter]), indent=11 if isinstance(classifier, Tree) else 6)
    yield from _conclusion(model, prediction)
    yield Text()
    yield from marked_chart(piece, marked, width)
    yield Text()


def _conclusion(model: Model, prediction: Prediction) -> Report:
    classifier, holding = model.classifier, prediction.matches
    if isinstance(classifier, Tree):
        leaf = classifier.path(holding)[-1]
        number, rule = next(each for each in enumerate(classifier.rules(), 1) if each[1].leaf == leaf)
        trained = mix(model.classes, classifier.nodes[leaf].counts)
        yield Text(f"So rule {number} decides: {prediction.label}. In training it took {trained}.", indent=2)
        yield Text(clause_text(rule.patterns, prediction.label), "faint", 2, wraps=False)
    elif isinstance(classifier, Scorecard):
        totals = zip(model.classes, classifier.points(holding), strict=True)
        yield Text(f"Points to start with: {points_words(model.classes, classifier.start)}.", indent=2)
        yield Text(f"Total: {', '.join(f'{label} {points}' for label, points in totals)}.", indent=2)
    else:
        votes = zip(model.classes, classifier.votes(holding), strict=True)
        shares = ", ".join(f"{label} {vote / VOTES_PER_TREE:.1f}" for label, vote in votes)
        yield Text(f"The votes of the {len(classifier.trees)} trees: {shares}.", indent=2)
