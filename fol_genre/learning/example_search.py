"""Finding the plainest example of each pattern that still has the pattern.

Nothing here knows what a pattern tests. Excerpts of a piece that has it are tried, from the barest on, and
the engine judges each as it would if the example were typed.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import get_args

from fol_genre.errors import InputError
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key, Mode
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.example_tidying import tidier
from fol_genre.learning.examples import Example, Excerpt, example_piece, is_sign, local_key
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.matching import hold_in_own
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import NOT, WITHOUT, Match, Pattern, blocks, runs_of
from fol_genre.logic.positions import Changes

_MOST_CHORDS, _MOST_KEYS = 32, 8
#: Of evidence that is scattered over a piece, a few short runs are enough.
_FEW_RUNS, _SHORT_RUN = 3, 4
#: The excerpts of one pattern that are tried in each round. The first nearly always has its pattern.
_ROUNDS = (1, 3, 12, 48, 192, 256)


def find_examples(
    pool: WorkerPool, knowledge: Knowledge, sources: Mapping[Pattern, tuple[Piece, Match]]
) -> dict[Pattern, Example]:
    """From a piece and a match for each pattern. One that no short, typed chart has gets no example."""
    first_holding = partial(_first_holding, pool, knowledge)
    found = first_holding(
        {pattern: _excerpts(knowledge, pattern, *each) for pattern, each in sources.items()}
    )
    found |= first_holding({pattern: tidier(excerpt) for pattern, excerpt in found.items()})
    return {pattern: found[pattern].example() for pattern in sources if pattern in found}


def _first_holding(
    pool: WorkerPool, knowledge: Knowledge, excerpts: Mapping[Pattern, Iterable[Excerpt]]
) -> dict[Pattern, Excerpt]:
    found: dict[Pattern, Excerpt] = {}
    waiting = {pattern: _typed(knowledge, each) for pattern, each in excerpts.items()}
    for size in _ROUNDS:
        trials = [
            (pattern, excerpt, pieces)
            for pattern, remaining in waiting.items()
            if pattern not in found
            for excerpt, pieces in islice(remaining, size)
        ]
        pairs = [(pattern, piece) for pattern, _, pieces in trials for piece in pieces]
        answers = iter(hold_in_own(pool, knowledge, pairs))
        for pattern, excerpt, pieces in trials:
            if all(list(islice(answers, len(pieces)))):
                found.setdefault(pattern, excerpt)
    return found


def _typed(knowledge: Knowledge, excerpts: Iterable[Excerpt]) -> Iterator[tuple[Excerpt, list[Piece]]]:
    """Each excerpt that makes a new example, with the pieces in which the pattern must then hold."""
    seen: set[Example] = set()
    for excerpt in excerpts:
        example = excerpt.example()
        if example in seen or sum(not is_sign(word) for run in example for word in run) > _MOST_CHORDS:
            continue
        seen.add(example)
        try:
            # A reader will name no dialect, and a B that looks German is then refused.
            piece = example_piece(example, dialect=None)
        except InputError:
            continue
        # An example that names no key must not rest on one that the vocabulary happens to estimate.
        others = _in_distant_keys(piece) if not piece.key and _reads_key(knowledge) else []
        yield excerpt, [piece, *others]


def _reads_key(knowledge: Knowledge) -> bool:
    return not {"key", "key_class", "mode"}.isdisjoint(knowledge.facts)


def _in_distant_keys(piece: Piece) -> list[Piece]:
    root = next(chord.root for chord in piece.chords if chord.root)
    return [
        replace(piece, key=key)
        for key in (Key(root.transposed(6), "major"), Key(root.transposed(7), "minor"))
    ]


def _excerpts(knowledge: Knowledge, pattern: Pattern, piece: Piece, match: Match) -> Iterator[Excerpt]:
    """The fewest chords first, and for each choice of them the fewest details."""
    choices: list[list[bool]] = []
    selections = _selections(pattern, piece, Changes(piece, knowledge.bias).starts, match)
    for number, runs in enumerate(filter(None, selections)):
        yield Excerpt(piece, runs)
        choices = choices or [[False, True] if is_read else [False] for is_read in _read(knowledge, piece)]
        first = piece.chords[runs[0][0]]
        keys = [None, *_likely_keys(piece, first, number == 0)] if _reads_key(knowledge) else [None]
        for beats, bars, sections, numerals, basses in product(*choices):
            for key in [local_key(first)] if numerals else keys:
                yield Excerpt(piece, runs, key, basses, bars or beats, beats, sections, numerals)


def _read(knowledge: Knowledge, piece: Piece) -> list[bool]:
    """Whether the piece's beats, bars, sections, analysis and basses each change the facts that are read."""

    def facts(piece: Piece) -> list[object]:
        changes = Changes(piece, knowledge.bias)
        return [list(knowledge.given[name].of(changes)) for name in knowledge.facts]

    whole = facts(piece)
    unanalysed = replace(piece, chords=[chord._replace(analysis=None) for chord in piece.chords])
    stripped = [
        replace(piece, beats=None, durations=None) if piece.bars else piece,
        replace(piece, bars=None),
        replace(piece, sections=None),
        unanalysed,
    ]
    # An analysis gives inversions too, and would hide that the basses do.
    no_basses = replace(piece, chords=[chord._replace(bass=None) for chord in unanalysed.chords])
    return [*(facts(each) != whole for each in stripped), facts(no_basses) != facts(unanalysed)]


def _likely_keys(piece: Piece, first: Chord, any_key: bool) -> list[Key]:
    """The key of the analysis. Without one: that of the piece, then those that a vocabulary may estimate."""
    if (local := local_key(first)) and local.mode:
        return [local]
    stated = [piece.key] if piece.key and piece.key.mode else []
    keys = [*stated, *(key for key, _ in Counter(map(_key_on, piece.chords)).most_common(_MOST_KEYS))]
    if any_key and (root := first.root):
        # The chords may lie in a passing key whose tonic never sounds.
        keys += (Key(root.transposed(fifths), mode) for mode in get_args(Mode) for fifths in range(-6, 6))
    return list(filter(None, keys))


def _key_on(chord: Chord) -> Key | None:
    return chord.root and Key(chord.root, "minor" if chord.triad == "min" else "major")


def _selections(pattern: Pattern, piece: Piece, starts: Sequence[int], match: Match) -> Iterator[Match]:
    """Some of the match, all of it, the match with its neighbours, and last any stretch of the piece."""
    roles = {literal.role for literal in pattern}
    if WITHOUT in roles:
        yield tuple(part for run in match for part in ((run[:2], run[-2:]) if len(run) > 6 else (run,)))
    if NOT in roles:
        # The reader wants to see what comes instead.
        yield _widened(piece, starts, match, 0, 1)
    is_scattered = len(match) > len(blocks(pattern))
    short = tuple(run[:_SHORT_RUN] for run in match)
    if is_scattered:
        short = _distinct(piece, short)
        yield from (short[:count] for count in (_FEW_RUNS, 1, *range(_FEW_RUNS + 1, 7), len(short)))
    yield from (short, match)
    for before, after in (0, 1), (1, 0), (1, 1), (3, 3):
        yield _widened(piece, starts, short[:_FEW_RUNS] if is_scattered else match, before, after)
    for length in _SHORT_RUN, 2 * _SHORT_RUN, _MOST_CHORDS // 2, _MOST_CHORDS:
        step = max(length // 2, len(starts) // 8)
        for first in range(0, len(starts), step):
            yield _widened(piece, starts, ((starts[first],),), 0, length - 1)


def _distinct(piece: Piece, runs: Match) -> Match:
    """The runs that bring a new chord."""
    seen: set[tuple[object, ...]] = set()
    kept = []
    for run in runs:
        sounds = {(chord.root, chord.triad, chord.seventh) for chord in map(piece.chords.__getitem__, run)}
        if not sounds <= seen:
            kept.append(run)
        seen |= sounds
    return tuple(kept)


def _widened(piece: Piece, starts: Sequence[int], runs: Match, before: int, after: int) -> Match:
    """Every written chord of the runs, and of so many changes on either side. Runs that meet are joined."""
    bounds, chosen = [*starts, len(piece.chords)], set[int]()
    for run in runs:
        first, last = (bisect_right(starts, index) - 1 for index in (run[0], run[-1]))
        chosen.update(range(bounds[max(first - before, 0)], bounds[min(last + after + 1, len(starts))]))
    return tuple(tuple(index for index in run if piece.chords[index].root) for run in runs_of(sorted(chosen)))
