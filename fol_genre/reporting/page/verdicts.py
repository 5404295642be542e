"""A piece, and the verdict of one model on it, as the data that `chart.js` and `piece.js` draw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import lead_symbol
from fol_genre.learning.classifier import Row
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.patterns import Match
from fol_genre.reporting.page.document import Data
from fol_genre.reporting.page.voicing import voicing
from fol_genre.reporting.view.models import ModelView
from fol_genre.reporting.view.pieces import analysis_labels, clock_time, match_words
from fol_genre.reporting.view.verdicts import Reason, VerdictView
from fol_genre.text import counted


class Tables:
    """Numbers the chords and the rules' words of a page, so that it holds each just once."""

    def __init__(self) -> None:
        self._chords: dict[str, tuple[int, Chord]] = {}
        self._words: dict[str, int] = {}

    def chord(self, chord: Chord) -> int:
        return self._chords.setdefault(_symbol(chord), (len(self._chords), chord))[0]

    def words(self, words: str) -> int:
        return self._words.setdefault(words, len(self._words))

    def data(self) -> Data:
        """To be asked for after the last entry has been made."""
        chords = [{"symbol": symbol, "notes": voicing(chord)} for symbol, (_, chord) in self._chords.items()]
        return {"chords": chords, "words": list(self._words)}


def piece_entry(piece: Piece, tables: Tables) -> Data:
    """A piece's names and chart."""
    return {
        "id": piece.id,
        "title": piece.title,
        "key": piece.key and engraved(str(piece.key)),
        "truth": piece.label,
        "chords": list(map(tables.chord, piece.chords)),
        "barSteps": _steps(piece.bars) if piece.bars else None,
        "times": [clock_time(start) for start, _ in piece.times] if piece.times and not piece.bars else None,
        "sections": piece.sections or (),
        "numerals": analysis_labels(piece) or None,
    }


class VerdictEntries:
    """The verdicts of one model. Each is drawn with nothing more than its piece's entry and the tables."""

    def __init__(self, model: Model, tables: Tables) -> None:
        self._model, self._tables, self._view = model, tables, ModelView(model)
        self._indexes = {row: index for index, row in enumerate(self._view.rows)}
        self._words: dict[Row, int] = {}

    def entry(self, prediction: Prediction) -> Data:
        """`prediction` comes from `Model.explain`."""
        view, classes = VerdictView(self._model, prediction), self._model.classes
        entry: Data = {
            "label": prediction.label,
            "mistake": view.is_mistake,
            "perCents": list(view.per_cents.items()),
            "doubtful": prediction.too_little_evidence,
            "notes": view.notes,
        }
        reasons = view.reasons
        if row := view.deciding:
            entry |= {"row": self._indexes[row], "rule": row.number}
        elif points := view.points:
            label, rival = view.contenders
            reasons = sorted(reasons, key=lambda each: each.row.points[rival] - each.row.points[label])
            entry |= {"start": view.start, "points": points, "contenders": [label, rival]}
            entry["summary"] = (
                f"{counted(points[label], 'point')}, against {points[rival]:,} for {classes[rival]}."
            )
        else:
            reasons = sorted(reasons, key=lambda each: classes[each.row.label] != prediction.label)
            entry["summary"] = view.votes_words
        return entry | {
            "reasons": [self._reason(prediction.piece, each) for each in reasons],
            "others": [self._reason(prediction.piece, each) for each in view.other_matches],
        }

    def _reason(self, piece: Piece, reason: Reason) -> Data:
        row, match = reason.row, reason.match
        entry: Data = {"row": self._indexes[row], "words": self._question(row)}
        if reason.share_words:
            entry["count"] = reason.share_words
        if match is not None:
            entry |= {"marks": _marks(match), "quote": match_words(piece, match, _symbol)}
        if row.points:
            entry["points"] = row.points
        elif not row.branch:
            entry["speaks"] = [row.label, row.against]
        return entry

    def _question(self, row: Row) -> int:
        if row not in self._words:
            self._words[row] = self._tables.words(self._view.question(row))
        return self._words[row]


def engraved(text: str) -> str:
    """In a symbol, a numeral or a key, a small b is always a flat; in a section's heading it is not."""
    return text if text.startswith("[") else text.replace("b", "♭").replace("#", "♯")


@lru_cache(maxsize=1 << 12)
def _symbol(chord: Chord) -> str:
    return engraved(lead_symbol(chord))


def _steps(numbers: Sequence[int], start: int = 0) -> list[int]:
    """Each number as its distance from the one before, which compresses far better."""
    return [after - before for before, after in pairwise([start, *numbers])]


def _marks(match: Match) -> list[list[int]]:
    return [_steps(run, before[-1]) for before, run in pairwise([(0,), *match])]
