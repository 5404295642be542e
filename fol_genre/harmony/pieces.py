"""A piece: its chords in playing order, and whatever else its source says about it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any, Literal

from fol_genre.errors import SettingError
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key

#: The column that says what kind of section a part is, such as `verse`.
SECTION_COLUMN = "section"
_START = itemgetter(0)


@dataclass(frozen=True, slots=True)
class Piece:
    """Chords as written, with repeats unrolled; held chords and no-chord marks are kept.

    `bars`, `beats`, `durations` and `times` run parallel to `chords`. What a source does not give is None.
    """

    id: str
    chords: Sequence[Chord]
    label: str | None = None
    title: str | None = None
    key: Key | None = None
    #: The bar in which each chord is written, from 1, in playing order; a pickup is bar 0.
    bars: Sequence[int] | None = None
    #: The beat of its bar on which each chord starts, from 1.
    beats: Sequence[float] | None = None
    #: How many beats each chord lasts.
    durations: Sequence[float] | None = None
    #: The other columns of a table, or other metadata, by lower-case name.
    columns: Mapping[str, str] = field(default_factory=dict)
    file: str | None = None
    line: int | None = None
    #: The index in `chords` at which each section starts, and its name, in playing order.
    #: An empty name ends a section where the source names no other.
    sections: Sequence[tuple[int, str]] | None = None
    #: Whether the id was made from the number of a table's row, and so changes when the rows are sorted.
    id_from_row: bool = False
    #: When each chord starts and ends, in seconds.
    times: Sequence[tuple[float, float]] | None = None
    #: What the chords were recognised from, if nobody wrote them.
    recognised_from: Literal["notes", "sound"] | None = None
    #: The id of the piece from which this one was cut.
    part_of: str | None = None

    def changes(self, spelled: bool = True) -> list[int]:
        """The index in `chords` of each chord change: a new root, triad or seventh.

        Roots are compared as spelled, or else by pitch class. No-chord marks are passed over.
        """
        found = []
        previous = None
        for index, (_, root, triad, seventh, _, _, _) in enumerate(self.chords):
            if root is not None:
                sound = (root[0] if spelled else root[0] % 12, triad, seventh)
                if sound != previous:
                    found.append(index)
                    previous = sound
        return found

    def section_at(self, index: int) -> str:
        """The name of the section that holds a chord, or an empty one."""
        passed = bisect_right(self.sections or (), index, key=_START)
        return self.sections[passed - 1][1] if self.sections and passed else ""

    def excerpt(self, start: int, stop: int, **fields: Any) -> Piece:
        """The chords from `start` up to `stop`, in the same bars and at the same times, and `fields`."""
        kept, sections = slice(start, stop), None
        if self.sections:
            first = max(bisect_right(self.sections, start, key=_START) - 1, 0)
            within = self.sections[first : bisect_right(self.sections, stop - 1, key=_START)]
            sections = tuple([(max(at - start, 0), name) for at, name in within if name or at > start])
        return replace(
            self,
            chords=self.chords[kept],
            bars=self.bars and self.bars[kept],
            beats=self.beats and self.beats[kept],
            durations=self.durations and self.durations[kept],
            times=self.times and self.times[kept],
            sections=sections or None,
            **fields,
        )


def checked_piece(value: object) -> Piece:
    """A caller's piece, or a message for the commonest slip: text where pieces are wanted."""
    if not isinstance(value, Piece) or not all(isinstance(chord, Chord) for chord in value.chords[:1]):
        raise SettingError(
            "pieces are wanted here: make them with read_pieces(path) or piece_from_text(text)"
        )
    return value
