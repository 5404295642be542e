"""The facts given about every piece. Positions count its chord changes from 0.

What a source does not give is absent. `docs/facts.md` describes each fact.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple

from fol_genre.harmony.chords import Analysis
from fol_genre.harmony.notes import Note, interval_name
from fol_genre.harmony.numerals.numeral import Numeral
from fol_genre.logic.positions import Changes, bare_numeral, inversion_of, source_numeral
from fol_genre.text import storable

TICKS_PER_BEAT = 12
_DEGREE_AND_FIGURES = re.compile(r"(Cad|It|Ger|Fr|N|[#b]*[IViv]+)(.*)")

#: The arguments of a fact after the piece: numbers, and names or strings as clingo writes them.
Arguments = tuple[int | str, ...]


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


def _pitch_classes(changes: Changes) -> Iterable[Arguments]:
    chords = changes.chords
    return [(at, _pitch_class(chords[at].root)) for at in changes.given]


def _qualities(changes: Changes) -> Iterable[Arguments]:
    chords = changes.chords
    return [(at, chords[at].triad, chords[at].seventh) for at in changes.given]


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


def _local_tonics(changes: Changes) -> Iterable[Arguments]:
    return [(at, _pitch_class(each.key.tonic)) for at, each in changes.analyses() if each.key]


def _local_modes(changes: Changes) -> Iterable[Arguments]:
    return [(at, each.key.mode) for at, each in changes.analyses() if each.key and each.key.mode]


def _numerals(changes: Changes) -> Iterator[Arguments]:
    for position, analysis in changes.analyses():
        if analysis.numeral:
            yield position, *_degree_and_figures(analysis.numeral, changes.has_inversions)


@cache
def _degree_and_figures(numeral: Numeral, has_inversions: bool) -> Arguments:
    """`"vii"` and `"o65"`."""
    text = str(bare_numeral(numeral, has_inversions)._replace(applied_to=None))
    return tuple(map(quoted, _DEGREE_AND_FIGURES.findall(text)[0]))


def _targets(changes: Changes) -> Iterator[Arguments]:
    for position, analysis in changes.analyses():
        if analysis.numeral and analysis.numeral.applied_to:
            yield position, quoted(str(analysis.numeral.applied_to))


def _inversions(changes: Changes) -> Iterator[Arguments]:
    """A written bass is a fact of its own, and is read as an inversion only where those are changes."""
    reads_basses = changes.positions == "inversions"
    for position, chord in enumerate(changes.chords if changes.has_inversions else ()):
        if (reads_basses or source_numeral(chord)) and (inversion := inversion_of(chord)):
            yield position, inversion


def _held_analyses(changes: Changes) -> Iterator[tuple[int, Analysis]]:
    """A mark on a held chord, or on the silence after it, belongs to the position at which it began."""
    for index, chord in enumerate(changes.piece.chords):
        if chord.analysis and (position := bisect_right(changes.starts, index) - 1) >= 0:
            yield position, chord.analysis


def _suspensions(changes: Changes) -> Iterable[Arguments]:
    found = ((at, each.numeral.suspension) for at, each in _held_analyses(changes) if each.numeral)
    return dict.fromkeys((at, quoted(figures)) for at, figures in found if figures)


def _cadences(changes: Changes) -> Iterable[Arguments]:
    return dict.fromkeys((at, quoted(each.cadence)) for at, each in _held_analyses(changes) if each.cadence)


def _phrase_ends(changes: Changes) -> Iterable[Arguments]:
    return dict.fromkeys((at,) for at, each in _held_analyses(changes) if each.ends_phrase)


def _sections(changes: Changes) -> Iterator[Arguments]:
    """A chord that is held into a section belongs to the one in which it starts."""
    sections = changes.piece.sections or ()
    firsts = [first for first, _ in sections]
    for position, start in enumerate(changes.starts if sections else ()):
        if number := bisect_right(firsts, start):
            yield position, number, quoted(storable(sections[number - 1][1]))


FACTS = {
    "piece": Fact(1, lambda c: [()]),
    "first": Fact(2, lambda c: [(0,)] if c.chords else []),
    "last": Fact(2, lambda c: [(len(c.chords) - 1,)] if c.chords else []),
    "position": Fact(2, lambda c: zip(range(len(c.chords)))),
    "root": Fact(3, lambda c: enumerate(map(note_constant, c.roots()))),
    "spelling": Fact(3, lambda c: enumerate([root.fifths for root in c.roots()])),
    "pitch_class": Fact(3, _pitch_classes),
    "interval": Fact(4, _intervals),
    "quality": Fact(4, _qualities),
    "extension": Fact(3, lambda c: [(at, f'"{name}"') for at, name in c.extensions]),
    "chords_like": Fact(3, lambda c: c.chords_like),
    "moves_like": Fact(3, lambda c: c.moves_like),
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
    # The prefix leaves such names as `cadence` and `section` free for users' own rules.
    "source_tonic": Fact(3, _local_tonics),
    "source_mode": Fact(3, _local_modes),
    "source_numeral": Fact(4, _numerals),
    "source_applied": Fact(3, _targets),
    "source_inversion": Fact(3, _inversions),
    "source_suspension": Fact(3, _suspensions),
    "source_cadence": Fact(3, _cadences),
    "source_phrase_end": Fact(2, _phrase_ends),
    "source_section": Fact(4, _sections),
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
