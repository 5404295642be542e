"""The facts given about every piece. Positions count its chord changes from 0.

What a source does not give is absent. `docs/facts.md` describes each fact.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple

from fol_genre.harmony.notes import Note, interval_name
from fol_genre.harmony.pieces import Piece

TICKS_PER_BEAT = 12

#: The arguments of a fact after the piece: numbers, and names or strings as clingo writes them.
Arguments = tuple[int | str, ...]


class Changes:
    """A piece as the logic sees it: one position for each change of chord."""

    def __init__(self, piece: Piece, spelled: bool) -> None:
        self.piece = piece
        #: For each position, the index of its first chord in `piece.chords`.
        self.starts = piece.changes(spelled)
        self.chords = [piece.chords[start] for start in self.starts]

    def roots(self) -> list[Note]:
        return [chord.root for chord in self.chords if chord.root is not None]

    def written(self) -> Iterator[tuple[int, range]]:
        """Each position with the indexes of all the written chords that it stands for."""
        for position, (start, stop) in enumerate(pairwise([*self.starts, len(self.piece.chords)])):
            yield position, range(start, stop)


class Fact(NamedTuple):
    """A given predicate. Its arity counts the piece."""

    arity: int
    of: Callable[[Changes], Iterable[Arguments]]


@cache
def note_constant(note: Note) -> str:
    """`c`, `f_sharp`, `b_flat_flat`."""
    return note.letter.lower() + "_sharp" * note.sharps + "_flat" * -note.sharps


@cache
def _pitch_class(note: Note) -> int:
    return note.pitch_class


def _intervals(changes: Changes) -> Iterable[Arguments]:
    names = [interval_name(after[0] - before[0]) for before, after in pairwise(changes.roots())]
    return zip(names, count(), count(1))


def _extensions(changes: Changes) -> Iterable[Arguments]:
    """A held chord has every extension that is written on it: `C C6` is one chord, with a sixth."""
    chords = changes.piece.chords
    if not any(chord.extensions for chord in chords):
        return ()
    return dict.fromkeys(
        (position, f'"{extension}"')
        for position, indexes in changes.written()
        for index in indexes
        for extension in chords[index].extensions
    )


def _basses(changes: Changes, name: Callable[[Note], int | str]) -> Iterable[Arguments]:
    return [(position, name(chord.bass)) for position, chord in enumerate(changes.chords) if chord.bass]


def _at_starts(changes: Changes, values: Sequence[float] | None) -> list[tuple[int, float]]:
    return [] if values is None else list(enumerate(values[start] for start in changes.starts))


def _places(changes: Changes) -> Iterable[Arguments]:
    bars = changes.piece.bars
    if bars is None:
        return ()
    places = [1]
    for before, after in pairwise(bars):
        places.append(places[-1] + 1 if before == after else 1)
    return enumerate(places[start] for start in changes.starts)


def _durations(changes: Changes) -> Iterator[Arguments]:
    chords, durations = changes.piece.chords, changes.piece.durations
    if durations is not None:
        for position, indexes in changes.written():
            beats = sum(durations[index] for index in indexes if chords[index].root is not None)
            yield position, round(beats * TICKS_PER_BEAT)


def _tonic(changes: Changes, name: Callable[[Note], int | str]) -> Iterable[Arguments]:
    return [(name(changes.piece.key.tonic),)] if changes.piece.key else []


def _mode(changes: Changes) -> Iterable[Arguments]:
    key = changes.piece.key
    return [(key.mode,)] if key and key.mode else []


FACTS = {
    "piece": Fact(1, lambda c: [()]),
    "first": Fact(2, lambda c: [(0,)] if c.chords else []),
    "last": Fact(2, lambda c: [(len(c.chords) - 1,)] if c.chords else []),
    "position": Fact(2, lambda c: zip(range(len(c.chords)))),
    "root": Fact(3, lambda c: enumerate(map(note_constant, c.roots()))),
    "spelling": Fact(3, lambda c: enumerate([root.fifths for root in c.roots()])),
    "pitch_class": Fact(3, lambda c: enumerate(map(_pitch_class, c.roots()))),
    "interval": Fact(4, _intervals),
    "quality": Fact(4, lambda c: [(at, chord.triad, chord.seventh) for at, chord in enumerate(c.chords)]),
    "extension": Fact(3, _extensions),
    "bass": Fact(3, lambda c: _basses(c, note_constant)),
    "bass_class": Fact(3, lambda c: _basses(c, _pitch_class)),
    "bar": Fact(3, lambda c: [(at, int(bar)) for at, bar in _at_starts(c, c.piece.bars)]),
    "place": Fact(3, _places),
    "beat": Fact(3, lambda c: [(at, int(beat)) for at, beat in _at_starts(c, c.piece.beats)]),
    "offbeat": Fact(2, lambda c: [(at,) for at, beat in _at_starts(c, c.piece.beats) if beat % 1]),
    "duration": Fact(3, _durations),
    "key": Fact(2, lambda c: _tonic(c, note_constant)),
    "key_class": Fact(2, lambda c: _tonic(c, _pitch_class)),
    "mode": Fact(2, _mode),
}


def given_facts(changes: Changes, piece: str, facts: Mapping[str, Fact] = FACTS) -> Iterator[str]:
    """The facts as text, for plain clingo. `piece` is the term that names the piece."""
    for name, fact in facts.items():
        for arguments in fact.of(changes):
            yield f"{name}({','.join(map(str, (piece, *arguments)))})."


def quoted(text: str) -> str:
    """Any text as a clingo string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", " ")
    return f'"{escaped}"'
