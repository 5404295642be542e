"""A key, as a source states it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.notes import Note

Mode = Literal["major", "minor"]


class Key(NamedTuple):
    """A tonic, and a mode if the source gives one."""

    tonic: Note
    mode: Mode | None = None

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}" if self.mode else str(self.tonic)


def key_under_signature(major_tonic: Note, chords: Sequence[Chord]) -> Key | None:
    """The major key of a signature or its relative minor, by which tonic chord a piece dwells and ends on.

    None if it has neither chord. The major key states no mode, as a signature does not.
    """
    homes = {
        (major_tonic.pitch_class, "maj"): Key(major_tonic),
        (major_tonic.degree(6).pitch_class, "min"): Key(major_tonic.degree(6), "minor"),
    }
    found = [homes.get((chord.root.pitch_class, chord.triad)) for chord in chords if chord.root]
    if not (visits := [key for key in found if key]):
        return None
    # The first and the last of them each weigh as much as a quarter of all.
    return max(
        homes.values(),
        key=lambda key: 4 * visits.count(key) + len(visits) * [visits[0], visits[-1]].count(key),
    )
