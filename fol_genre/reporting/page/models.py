"""The page of a model, with or without pieces to try it on."""

from collections.abc import Iterable
from itertools import pairwise

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord
from fol_genre.learning.classifier import Row
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Match
from fol_genre.reporting.page.document import Data, class_entries, document, provenance
from fol_genre.reporting.page.voicing import voicing
from fol_genre.reporting.svg.figure import to_svg
from fol_genre.reporting.view.models import ModelView
from fol_genre.reporting.view.verdicts import VerdictView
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
    bulk = {"pieces": entries, "chords": [_sounding(chord) for chord in page.chords]}
    scripts = ["sound", "chart", "diagram", "rule", "piece", "model"]
    return document(model.headline, scripts, page.report(len(pieces)), bulk, to_svg(model))


class _Page:
    """Numbers the patterns and the chords, so that the page holds each just once."""

    def __init__(self, model: Model) -> None:
        self.model, self.view = model, ModelView(model)
        self.patterns = {pattern: number for number, pattern in enumerate(model.classifier.leading_patterns)}
        self.chords: dict[Chord, int] = {}
        self.row_of_rule = {row.number: index for index, row in enumerate(self.view.rows)}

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
                    "example": [list(map(_example_chord, run)) for run in model.examples.get(pattern, ())],
                }
                for pattern in self.patterns
            ],
            "rows": list(map(self.row, self.view.rows)),
            "nests": self.view.nests,
            "start": self.view.start or None,
            "tested": len(classifier.patterns),
            "remark": model.remark,
            "credits": model.credits,
            "provenance": provenance(model.settings, model.knowledge),
        }

    def row(self, row: Row) -> Data:
        entry: Data = {
            "title": f"{'Pattern' if row.uses else 'Rule'} {row.number}" if row.number else "A branch",
            "pattern": self.patterns.get(row.pattern),
            "question": self.view.question(row) or None,
            "conditions": [self.patterns[pattern] for pattern in row.conditions],
            "clause": self.view.rule(row).clause,
            "label": row.label,
            "against": row.against,
            "counts": row.counts or None,
            "points": row.points or None,
            "share": row.importance and round(row.importance, 5),
            "uses": row.uses,
        }
        if branch := row.branch:
            entry |= {"asked": branch.asked, "depth": branch.depth, "above": branch.above}
            entry |= {"answer": branch.answer, "decides": bool(row.number)}
        return entry

    def piece(self, prediction: Prediction) -> Data:
        piece, view = prediction.piece, VerdictView(self.model, prediction)
        entry: Data = {
            "id": piece.id,
            "title": piece.title,
            "key": piece.key and str(piece.key),
            "truth": piece.label,
            "label": prediction.label,
            "chances": [round(chance, 3) for chance in prediction.probabilities.values()],
            "short": prediction.too_short,
            "doubtful": prediction.too_little_evidence,
            "chords": [self.chords.setdefault(chord, len(self.chords)) for chord in piece.chords],
            "barSteps": piece.bars and [after - before for before, after in pairwise([0, *piece.bars])],
            "points": view.points,
            "matches": {self.patterns[pattern]: _spans(match) for pattern, match in view.matches.items()},
        }
        return entry | ({"row": self.row_of_rule[view.deciding.number]} if view.deciding else {})


def _spans(match: Match) -> list[int]:
    """The first and the last chord of each run, each as its distance from the one before."""
    ends = [end for run in match if run for end in (run[0], run[-1])]
    return [after - before for before, after in pairwise([0, *ends])]


def _sounding(chord: Chord) -> Data:
    return {"symbol": lead_symbol(chord), "notes": voicing(chord)}


def _example_chord(symbol: str) -> Data:
    try:
        return _sounding(parse_chord(symbol))
    except SymbolError:
        # Only an edited model file has such an example. It is shown, and stays silent.
        return {"symbol": symbol, "notes": []}
