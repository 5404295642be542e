"""Predictions as a table, and the reasons for one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_letters

from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.patterns import Match
from fol_genre.reporting.terminal.charts import marked_chart
from fol_genre.reporting.terminal.layout import Report, Table, Text
from fol_genre.reporting.view.models import ModelView, tie_words
from fol_genre.reporting.view.pieces import match_words
from fol_genre.reporting.view.verdicts import TOO_LITTLE_EVIDENCE, VerdictView, per_cent
from fol_genre.reporting.view.words import mix, points_words

_ROWS_AT_ONCE = 2000


def prediction_report(
    model: Model, predictions: Iterable[Prediction], stream: bool = True
) -> Iterator[Table]:
    """A streamed table comes in parts, each aligned by itself; only the first has the header."""
    header: Sequence[str] = ["id", "label", "confidence", *model.classes, "note"]
    remaining = iter(predictions)
    while some := list(islice(remaining, _ROWS_AT_ONCE if stream else None)):
        rows = [
            [
                each.id,
                each.label,
                *(f"{per_cent(p) / 100:.2f}" for p in (each.confidence, *each.probabilities.values())),
                "; ".join(filter(None, _remarks(each))),
            ]
            for each in some
        ]
        yield Table("", header, rows, "<<>" + ">" * len(model.classes) + "<")
        header = []


def _remarks(prediction: Prediction) -> Iterator[str]:
    yield TOO_LITTLE_EVIDENCE if prediction.too_little_evidence else ""
    yield tie_words(prediction.tied_with)


def explanation_report(model: Model, prediction: Prediction, width: int = 100) -> Report:
    piece, view = prediction.piece, VerdictView(model, prediction)
    name = f"{piece.title} ({piece.id})" if piece.title and piece.title != piece.id else piece.id
    doubt = f" ({TOO_LITTLE_EVIDENCE})" if prediction.too_little_evidence else ""
    yield Text(f"{name}: {prediction.label}, {view.per_cents[prediction.label]}%{doubt}", "heading")
    yield Text(", ".join(f"{label} {each}%" for label, each in view.per_cents.items()), "faint")
    yield from (Text(note, "faint") for note in view.notes)
    yield Text()
    letters = iter(ascii_letters)
    marked: dict[str, Match] = {}
    if view.start:
        yield Text(f"Points to start with: {points_words(model.classes, view.start)}.", indent=2)
    for reason in view.reasons:
        row, match, rule = reason.row, reason.match, view.rule(reason.row)
        words = f"{rule.words} ({reason.share_words})" if reason.share_words else rule.words
        if match is None:
            yield Text(f"no   {words}", "faint", 2)
            continue
        letter, answer = next(letters, "*"), "yes  " if row.branch else ""
        marked[letter] = (*marked.get(letter, ()), *match)
        if row.points:
            words = f"{points_words(model.classes, row.points)} (rule {row.number}): {words}"
        elif not row.branch:
            words = f"{rule.direction}: {words}"
        yield Text(f"{answer}({letter}) {words}", "strong", 2)
        yield Text(match_words(piece, match), indent=6 + len(answer))
    yield from _conclusion(model, view)
    yield Text()
    yield from marked_chart(piece, marked, width)
    yield Text()


def _conclusion(model: Model, view: VerdictView) -> Report:
    classes = model.classes
    if row := view.deciding:
        label, trained = classes[row.label], mix(classes, row.counts)
        yield Text(f"So rule {row.number} decides: {label}. In training it took {trained}.", indent=2)
        yield Text(ModelView(model).rule(row).clause, "faint", 2, wraps=False)
    if view.points:
        yield Text(f"Total: {', '.join(map('{} {}'.format, classes, view.points, strict=True))}.", indent=2)
    if votes := view.votes_words:
        yield Text(votes, indent=2)
