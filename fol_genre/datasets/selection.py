"""From the pieces of many sources to one corpus: one spelling, no duplicates, a fair sample."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from fol_genre.datasets.origins import Origin
from fol_genre.errors import InputError
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.summary import fingerprint

FEWEST_CHANGES = 8


def labelled(piece: Piece, origin: Origin, path: str) -> Piece:
    """The piece as a row of the corpus."""
    id = f"{origin.name}/{_slug(f'{origin.fill(origin.piece, path)} {piece.id}') or _slug(path)}"
    columns = {
        "subgenre": origin.subgenre_of({**piece.columns, "path": path}),
        "source": origin.name,
        "work": origin.fill(origin.work, path) or id,
    }
    title = origin.fill(origin.title, path) or piece.title
    chords = list(map(_plain, piece.chords))
    return replace(piece, id=id, label=origin.genre, title=title, chords=chords, columns=columns, file=path)


@lru_cache(maxsize=1 << 14)
def _plain(chord: Chord) -> Chord:
    """Basses and extensions show the habits of a source more than its genre, so they go."""
    suspended = ("4" if "4" in chord.extensions else "2",) if chord.triad == "sus" else ()
    return chord._replace(bass=None, extensions=suspended)


def _slug(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", letters))


class Sieve:
    """Remembers the pieces that it has let through."""

    def __init__(self) -> None:
        self._progressions: set[str] = set()
        self._titles: set[tuple[str, str]] = set()
        self._ids: set[str] = set()

    def objection(self, piece: Piece, origin: Origin) -> str | None:
        """Why the piece is left out, "short" or "duplicate", or None if it is let through."""
        if len(piece.changes(spelled=False)) < FEWEST_CHANGES:
            return "short"
        progression = fingerprint(piece)
        # Two charts of one song differ in detail, but have one title. So may two movements of a work.
        title = "" if origin.work else _song_name(piece.title or "")
        if (
            progression in self._progressions
            or (origin.genre, title) in self._titles
            or piece.id in self._ids
        ):
            return "duplicate"
        self._progressions.add(progression)
        self._ids.add(piece.id)
        if title:
            self._titles.add((origin.genre, title))
        return None


def _song_name(title: str) -> str:
    """A title without its subtitle, articles, page or version number, case and punctuation."""
    title = re.sub(
        r"(?i)\([^()]*\)|\b(?:the|an?)\b|(?: (?:page|part))?(?: \d)+$", "", title.replace("&", "and")
    )
    return _slug(title).replace("-", "")


def draw(pieces: Sequence[Piece], sizes: Mapping[str, int], seed: int) -> list[Piece]:
    """So many pieces of each genre, in their order. A seed draws the same ones on every machine."""
    drawn: set[str] = set()
    for genre, size in sizes.items():
        ids = [piece.id for piece in pieces if piece.label == genre]
        if len(ids) < size:
            raise InputError.at(f"the sample needs {size} {genre} pieces, but the sources give {len(ids)}")
        drawn.update(sorted(ids, key=lambda id: sha256(f"{seed} {id}".encode()).digest())[:size])
    return [piece for piece in pieces if piece.id in drawn]
