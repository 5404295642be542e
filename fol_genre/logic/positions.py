"""The positions of a piece: which of its written chords the logic counts as changes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from fol_genre.errors import Fault
from fol_genre.harmony.chords import Analysis, Chord
from fol_genre.harmony.degrees import semitones
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import SPECIAL_CHORDS, Numeral
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.bias import Bias


class Changes:
    """A piece as the logic sees it: one position for each change, as the bias defines a change."""

    def __init__(self, piece: Piece, bias: Bias) -> None:
        self.piece = piece
        self.positions = bias.positions
        self.has_inversions = bias.positions != "numerals"
        spelled = bias.roots == "spelled"
        #: For each position, the index of its first chord in `piece.chords`.
        self.starts = piece.changes(spelled) if bias.positions == "chords" else self._new_numerals(spelled)
        self.chords = [piece.chords[start] for start in self.starts]
        #: The positions whose root and quality are given. `omit_repeats` may leave some out.
        self.given: Sequence[int] = range(len(self.chords))
        #: It then gives one position, and the count, of each quality of chord and each root move.
        self.chords_like: list[tuple[int, int]] = []
        self.moves_like: list[tuple[int, int]] = []

    def omit_repeats(self) -> None:
        """Give only the chords on both sides of the first of each change. Positions keep their numbers."""
        chords, added = self.chords, dict[int, tuple[str, ...]]()
        for position, extension in self.extensions:
            added[position] = (*added.get(position, ()), extension)
        # Readers share one object among equal chords. Where they do not, less is omitted.
        written: list[Hashable] = list(map(id, chords))
        for position, extensions in added.items():
            written[position] = written[position], extensions
        changes = list(pairwise(written))
        firsts = dict(zip(reversed(changes), reversed(range(len(changes))), strict=True)).values()
        given = {*firsts, *[position + 1 for position in firsts], *self.given[:1]}
        self.given = sorted(given)
        roots = {at: root.fifths for at in self.given if (root := chords[at].root)}
        qualities = {at: (chords[at].triad, chords[at].seventh, added.get(at)) for at in roots}
        self.chords_like = _counts(written, qualities)
        self.moves_like = _counts(changes, {at: (roots[at + 1] - roots[at]) % 12 for at in firsts})

    @cached_property
    def extensions(self) -> Iterable[tuple[int, str]]:
        """A held chord has every extension that is written on it: `C C6` is one chord, with a sixth."""
        extended = [(index, chord) for index, chord in enumerate(self.piece.chords) if chord.extensions]
        return dict.fromkeys(
            (bisect_right(self.starts, index) - 1, extension)
            for index, chord in extended
            for extension in chord.extensions
        )

    def _new_numerals(self, spelled: bool) -> list[int]:
        starts, previous = [], None
        for index, chord in enumerate(self.piece.chords):
            if chord.root and (current := _function(chord, spelled, self.has_inversions)) != previous:
                starts.append(index)
                previous = current
        return starts

    def roots(self) -> list[Note]:
        return [chord.root for chord in self.chords if chord.root is not None]

    def analyses(self) -> Iterator[tuple[int, Analysis]]:
        """Each position with the analysis of its first chord, if that has one."""
        return ((position, chord.analysis) for position, chord in enumerate(self.chords) if chord.analysis)

    def written(self) -> Iterator[tuple[int, range]]:
        """Each position with the indexes of all the written chords that it stands for."""
        for position, (start, stop) in enumerate(pairwise([*self.starts, len(self.piece.chords)])):
            yield position, range(start, stop)


def _counts(items: Sequence[Hashable], kinds: Mapping[int, Hashable]) -> list[tuple[int, int]]:
    """One position and the count of each kind. `kinds` has the kind at some position of every item."""
    times, places, counts = Counter(items), dict[Hashable, int](), dict[int, int]()
    for position, kind in kinds.items():
        place = places.setdefault(kind, position)
        counts[place] = counts.get(place, 0) + times.pop(items[position], 0)
    return list(counts.items())


@lru_cache(maxsize=1 << 14)
def _function(chord: Chord, spelled: bool, has_inversions: bool) -> Hashable:
    """What two neighbours share if they are one numeral in one key."""
    key = chord.analysis and chord.analysis.key
    if numeral := source_numeral(chord):
        return key, bare_numeral(numeral, has_inversions)
    root = chord.root and (chord.root.fifths if spelled else chord.root.pitch_class)
    return key, root, chord.triad, chord.seventh, has_inversions and inversion_of(chord)


def source_numeral(chord: Chord) -> Numeral | None:
    return chord.analysis.numeral if chord.analysis else None


def bare_numeral(numeral: Numeral, has_inversions: bool) -> Numeral:
    """The numeral without suspended or added tones and, unless it `has_inversions`, in its usual position."""
    usual = SPECIAL_CHORDS[numeral.special].inversion if numeral.special else 0
    return numeral._replace(changes="", inversion=numeral.inversion if has_inversions else usual)


def inversion_of(chord: Chord) -> int:
    """1 to 3 if the numeral, or else the written bass, puts the third, fifth or seventh lowest; else 0."""
    if numeral := source_numeral(chord):
        return numeral.inversion
    if not (chord.root and chord.bass and chord.triad in ("maj", "min", "dim", "aug")):
        return 0
    members = semitones(chord.triad, chord.seventh)
    height = (chord.bass.pitch_class - chord.root.pitch_class) % 12
    return members.index(height) if height in members else 0


def _estimated(pieces: Sequence[Piece]) -> int:
    return sum(not any(map(source_numeral, piece.chords)) for piece in pieces)


def mixes_inversions(pieces: Sequence[Piece], bias: Bias) -> bool:
    """Whether inversions count, and some pieces have them from an analysis while others have only symbols."""
    return bias.positions == "inversions" and 0 < _estimated(pieces) < len(pieces)


def numeral_notices(pieces: Sequence[Piece], bias: Bias) -> Iterator[Fault]:
    """What a study in numerals should know of its pieces."""
    estimated = 0 if bias.positions == "chords" else _estimated(pieces)
    if estimated == len(pieces):
        yield Fault("the pieces have no Roman-numeral analysis, so their numerals are estimated")
    elif estimated:
        yield Fault(f"the numerals of {estimated:,} of {len(pieces):,} pieces are estimated")
    if mixes_inversions(pieces, bias):
        cause = "chord symbols show fewer inversions than analyses do"
        yield Fault(f"{cause}; to compare the two, add --bias positions=numerals")
