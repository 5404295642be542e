"""The page of a model, with or without pieces to try it on."""

from collections.abc import Iterable
from itertools import pairwise

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord
from fol_genre.learning.model import Model, Prediction, leading_patterns
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Match
from fol_genre.reporting.outline import headline, outline
from fol_genre.reporting.page.document import Data, class_entries, document, provenance
from fol_genre.reporting.page.rows import rows_of
from fol_genre.reporting.page.voicing import voicing
from fol_genre.reporting.svg import to_svg
from fol_genre.reporting.words import pattern_words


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
    return document(headline(model), scripts, page.report(len(pieces)), bulk, to_svg(model))


class _Page:
    """Numbers the patterns and the chords, so that the page holds each just once."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.patterns = {pattern: number for number, pattern in enumerate(leading_patterns(model.classifier))}
        self.chords: dict[Chord, int] = {}
        steps = outline(model.classifier) if isinstance(model.classifier, Tree) else []
        self.row_of_node = {step.outcome: row for row, step in enumerate(steps)}

    def report(self, pieces: int) -> Data:
        model, classifier = self.model, self.model.classifier
        return {
            "kind": model.kind,
            "headline": headline(model),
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
            "rows": [
                {
                    "title": row.title,
                    "pattern": self.patterns.get(row.pattern),
                    "conditions": [self.patterns[pattern] for pattern in row.conditions],
                    "clause": clause_text(row.conditions, model.classes[row.label]),
                    "label": row.label,
                    "counts": row.counts,
                    **row.details,
                }
                for row in rows_of(model)
            ],
            "start": classifier.start if isinstance(classifier, Scorecard) else None,
            "tested": len(classifier.patterns),
            "remark": model.remark,
            "credits": model.credits,
            "provenance": provenance(model.settings, model.knowledge),
        }

    def piece(self, prediction: Prediction) -> Data:
        piece, classifier, matches = prediction.piece, self.model.classifier, prediction.matches
        entry: Data = {
            "id": piece.id,
            "title": piece.title,
            "key": piece.key and str(piece.key),
            "truth": piece.label,
            "label": prediction.label,
            "chances": [round(chance, 3) for chance in prediction.probabilities.values()],
            "short": prediction.too_short,
            "chords": [self.chords.setdefault(chord, len(self.chords)) for chord in piece.chords],
            "barSteps": piece.bars and [after - before for before, after in pairwise([0, *piece.bars])],
        }
        if isinstance(classifier, Tree):
            path = classifier.path(matches)
            asked = (classifier.nodes[index].pattern for index in path)
            matches = {pattern: matches[pattern] for pattern in asked if pattern in matches}
            entry["row"] = self.row_of_node[path[-1]]
        elif isinstance(classifier, Scorecard):
            entry["points"] = classifier.points(matches)
        # A forest tests thousands of patterns, and the page holds only the leading ones.
        shown = {
            self.patterns[each]: _spans(match) for each, match in matches.items() if each in self.patterns
        }
        return entry | {"matches": shown}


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
