"""The page of a model, with or without pieces to try it on."""

from collections import Counter
from collections.abc import Iterable

from fol_genre.errors import InputError
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import Row
from fol_genre.learning.examples import Example, example_piece, is_sign
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.parallel.resources import Resources
from fol_genre.reporting.page.document import Bar, Data, class_entries, coverage_bars, document, provenance
from fol_genre.reporting.page.verdicts import Tables, VerdictEntries, engraved, piece_entry
from fol_genre.reporting.page.voicing import voicing
from fol_genre.reporting.svg.figure import to_svg
from fol_genre.reporting.view.models import ModelView, tie_sentence
from fol_genre.reporting.view.words import pattern_words


def model_page(
    model: Model, pieces: Iterable[Piece] | None = None, resources: Resources | None = None
) -> str:
    """The model drawn, its rules, and for each of the pieces the chords that decided its verdict."""
    pieces = list(pieces or ())
    if pieces:
        model = model.with_examples(pieces, resources)
    page = _Page(model)
    entries = list(map(page.piece, model.stream(pieces, resources, explain=True))) if pieces else []
    bulk = {"pieces": entries, "tables": page.tables.data()}
    scripts = ["sound", "chart", "piece", "diagram", "rule", "model"]
    return document(model.headline, scripts, page.report(len(pieces)), bulk, to_svg(model))


class _Page:
    """Numbers the patterns, so that the page holds each just once."""

    def __init__(self, model: Model) -> None:
        self.model, self.view, self.tables = model, ModelView(model), Tables()
        self.verdicts = VerdictEntries(model, self.tables)
        self.patterns = {pattern: number for number, pattern in enumerate(model.classifier.leading_patterns)}
        #: The labels of the page's pieces: of all, and of those that each row covers.
        self.labels: Counter[str | None] = Counter()
        self.covered: dict[Row, Counter[str | None]] = {row: Counter() for row in self.view.rows}

    def report(self, pieces: int) -> Data:
        model, classifier = self.model, self.model.classifier
        return {
            "headline": model.headline,
            "classes": class_entries(model.classes),
            "counts": model.counts,
            "pieces": pieces,
            "patterns": [
                {
                    "words": pattern_words(model.knowledge, pattern),
                    "example": _example(model.examples.get(pattern, ())),
                }
                for pattern in self.patterns
            ],
            "rows": list(map(self.row, self.view.rows)),
            "nests": self.view.nests,
            "start": self.view.start or None,
            "tested": len(classifier.patterns),
            "remark": self.view.remark or None,
            "credits": model.credits,
            "provenance": provenance(model.settings, model.knowledge),
        }

    def row(self, row: Row) -> Data:
        entry: Data = {
            "title": f"{'Pattern' if row.uses else 'Rule'} {row.number}" if row.number else "A branch",
            "pattern": self.patterns.get(row.pattern),
            "question": self.view.question(row) or None,
            "conditions": [self.patterns[pattern] for pattern in self.view.conditions(row)],
            "clause": self.view.rule(row).clause,
            "label": row.label,
            "against": row.against,
            "counts": row.counts or None,
            "points": row.points or None,
            "coverage": coverage_bars(self.model.classes, row.counts, self.model.counts)
            if row.counts
            else None,
            "coverageOnPage": self.coverage_on_page(row),
            "tie": tie_sentence(self.view.tied_with(row)) or None,
            "share": row.importance and round(row.importance, 5),
            "importance": self.view.importance(row),
            "uses": row.uses,
        }
        if branch := row.branch:
            entry |= {"asked": branch.asked, "depth": branch.depth, "above": branch.above}
            entry |= {"answer": branch.answer, "decides": bool(row.number)}
        return entry

    def coverage_on_page(self, row: Row) -> list[Bar] | None:
        """Left out where it would only repeat the training pieces' bars."""
        counts, sizes = (
            tuple(tally[label] for label in self.model.classes) for tally in (self.covered[row], self.labels)
        )
        is_new = any(sizes) and (counts, sizes) != (row.counts, self.model.counts)
        return coverage_bars(self.model.classes, counts, sizes) if is_new else None

    def piece(self, prediction: Prediction) -> Data:
        piece, holding = prediction.piece, prediction.matches
        self.labels[piece.label] += 1
        for row in self.model.classifier.asked(holding):
            self.covered[row][piece.label] += not row.pattern or row.pattern in holding
        return piece_entry(piece, self.tables) | self.verdicts.entry(prediction)


def _example(example: Example) -> list[list[Data]]:
    """Each word as it is shown, and for a chord the notes that it has in the example's own key."""
    try:
        notes = iter([voicing(chord) for chord in example_piece(example).chords] if example else [])
    except InputError:
        # Only an edited model file has such an example. It is shown, and stays silent.
        notes = iter([])
    return [
        [{"symbol": engraved(word), "notes": None if is_sign(word) else next(notes, [])} for word in run]
        for run in example
    ]
