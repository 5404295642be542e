"""Leaving out short pieces and duplicates."""

import re

from fol_genre.datasets.rows import slug
from fol_genre.datasets.sources import CorpusSource
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.summary import fingerprint

FEWEST_CHANGES = 8


class PieceFilter:
    """Remembers the pieces that it has let through."""

    def __init__(self) -> None:
        self._progressions: set[str] = set()
        self._titles: set[tuple[str, str]] = set()
        self._ids: set[str] = set()

    def reason_to_drop(self, piece: Piece, source: CorpusSource) -> str | None:
        """Why the piece is left out, "short" or "duplicate", or None if it is let through."""
        if len(piece.changes(spelled=False)) < FEWEST_CHANGES:
            return "short"
        progression = fingerprint(piece)
        # Two charts of one song differ in detail, but have one title. So may two movements of a work.
        title = "" if source.work else _song_name(piece.title or "")
        if (
            progression in self._progressions
            or (source.genre, title) in self._titles
            or piece.id in self._ids
        ):
            return "duplicate"
        self._progressions.add(progression)
        self._ids.add(piece.id)
        if title:
            self._titles.add((source.genre, title))
        return None


def _song_name(title: str) -> str:
    """A title without its subtitle, articles, page or version number, case and punctuation."""
    title = re.sub(
        r"(?i)\([^()]*\)|\b(?:the|an?)\b|(?: (?:page|part))?(?: \d)+$", "", title.replace("&", "and")
    )
    return slug(title).replace("-", "")
