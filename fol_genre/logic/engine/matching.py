"""Where given patterns hold. Prediction, explanation and queries all come here."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress, islice
from typing import NamedTuple

from fol_genre.errors import InputError
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.demand import Demand
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.bridges import match_bridge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.locating import (
    Extensions,
    HeldChords,
    Locator,
    Share,
    evidence_bridge,
    numbered_literals,
)
from fol_genre.logic.engine.pattern_facts import PatternFacts, indexes_by_number
from fol_genre.logic.engine.streaming import for_each_piece, is_quick
from fol_genre.logic.parallel.pool import Job, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, even_shards, piece_size
from fol_genre.logic.patterns import Match, Pattern
from fol_genre.logic.positions import Changes

_PAIRS_AT_ONCE = 16


class Found(NamedTuple):
    """The patterns that hold in a piece."""

    piece: Piece
    #: Each with its first match; the matches are empty unless they were asked for.
    matches: Mapping[Pattern, Match]
    changes: int


def find_patterns(
    pool: WorkerPool,
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    pieces: Iterable[Piece],
    located: Collection[Pattern] = (),
) -> Iterator[Found]:
    """Look for distinct patterns in a stream of pieces. The `located` ones come with their first match."""
    return (found for found, _ in find_with_shares(pool, knowledge, patterns, pieces, located))


def find_with_shares(
    pool: WorkerPool,
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    pieces: Iterable[Piece],
    located: Collection[Pattern],
) -> Iterator[tuple[Found, dict[Pattern, Share]]]:
    """Like `find_patterns`, with what was counted for each located pattern that is about a proportion."""
    results = for_each_piece(pool, _find, knowledge, pieces, patterns, set(located))
    for piece, (changes, matches, shares) in results:
        found = Found(piece, {patterns[index]: matches[index] for index in sorted(matches)}, changes)
        yield found, {patterns[index]: share for index, share in shares.items()}


def first_matches(pool: WorkerPool, knowledge: Knowledge, pieces: Mapping[Pattern, Piece]) -> list[Match]:
    """Where each pattern first holds in its own piece."""
    return _for_each_pair(pool, _first_matches, knowledge, list(pieces.items()))


def hold_in_own(pool: WorkerPool, knowledge: Knowledge, pairs: Sequence[tuple[Pattern, Piece]]) -> list[bool]:
    """Whether each pattern holds in its own piece. Nothing holds in a piece that the knowledge refuses."""
    return _for_each_pair(pool, _hold_in_own, knowledge, pairs)


def _for_each_pair[Result](
    pool: WorkerPool,
    function: Callable[[Knowledge, Sequence[Piece], Sequence[Pattern]], list[Result]],
    knowledge: Knowledge,
    pairs: Sequence[tuple[Pattern, Piece]],
) -> list[Result]:
    patterns, pieces = [pattern for pattern, _ in pairs], [piece for _, piece in pairs]
    if not pairs:
        return []
    if is_quick(knowledge, pieces):
        return function(knowledge, pieces, patterns)
    remaining = iter(patterns)
    jobs = [
        Job(function, (knowledge, shard, list(islice(remaining, len(shard)))))
        for shard in even_shards(pieces, piece_size, SHARD_SIZE // 2, pool.size)
    ]
    return [result for results in pool.run(jobs) for result in results]


def _first_matches(knowledge: Knowledge, pieces: Sequence[Piece], patterns: Sequence[Pattern]) -> list[Match]:
    """Evidence for each pattern is derived in all the pieces that are ground with it, so these are few."""
    found: list[Match] = []
    for start in range(0, len(pieces), _PAIRS_AT_ONCE):
        some, own = pieces[start : start + _PAIRS_AT_ONCE], patterns[start : start + _PAIRS_AT_ONCE]
        findings = _find(knowledge, some, own, set(own), [[row] for row in range(len(some))])
        found += [matches[row] for row, (_, matches, _) in enumerate(findings)]
    return found


def _hold_in_own(knowledge: Knowledge, pieces: Sequence[Piece], patterns: Sequence[Pattern]) -> list[bool]:
    try:
        findings = _match(knowledge, pieces, patterns, (), [[row] for row in range(len(pieces))])
    except InputError:
        if len(pieces) == 1:
            return [False]
        pairs = zip(pieces, patterns, strict=True)
        return [_hold_in_own(knowledge, [piece], [pattern])[0] for piece, pattern in pairs]
    return [bool(each.positions) for each in findings]


class _Findings(NamedTuple):
    """What the engine says of one piece, by the index of each pattern."""

    changes: Changes
    #: Runs of positions, for each pattern that holds.
    positions: dict[int, Match]
    shares: dict[int, Share]


def _find(
    knowledge: Knowledge,
    pieces: Sequence[Piece],
    patterns: Sequence[Pattern],
    located: Collection[Pattern],
    tried_on: Sequence[Sequence[int]] | None = None,
) -> list[tuple[int, dict[int, Match], dict[int, Share]]]:
    """For each piece, its number of changes, and its matches and shares by the index of their pattern."""
    findings = _match(knowledge, pieces, patterns, located, tried_on)
    if not located:
        return [(len(changes.starts), positions, {}) for changes, positions, _ in findings]
    held = [HeldChords(each.changes, "extension" in knowledge.facts) for each in findings]
    in_variants = _in_variants(knowledge, patterns, findings, held)

    def written(row: int, index: int, position: int) -> int:
        return held[row].index(position, lambda kept: (row, kept, index, position) in in_variants)

    results = []
    for row, (changes, positions, shares) in enumerate(findings):
        matches = {
            index: tuple(tuple(written(row, index, at) for at in run) for run in runs)
            for index, runs in positions.items()
        }
        results.append((len(changes.starts), matches, shares))
    return results


def _in_variants(
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    findings: Sequence[_Findings],
    held: Sequence[HeldChords],
) -> set[tuple[int, Extensions, int, int]]:
    """Each piece, variant, pattern and position at which a match of a held chord is still found."""
    variants: list[tuple[int, Extensions, Piece]] = []
    tried_on: dict[int, list[int]] = {}
    for row, (found, own) in enumerate(zip(findings, held, strict=True)):
        in_doubt = [
            index
            for index, runs in found.positions.items()
            if any(not own.writings.keys().isdisjoint(run) for run in runs)
        ]
        for kept, variant in own.variants() if in_doubt else ():
            for index in in_doubt:
                tried_on.setdefault(index, []).append(len(variants))
            variants.append((row, kept, variant))
    indexes, results = list(tried_on), []
    if variants:
        chosen, pieces = [patterns[index] for index in indexes], [piece for _, _, piece in variants]
        # A variant may break a constraint that its piece keeps.
        with suppress(InputError):
            results = _match(knowledge, pieces, chosen, set(chosen), list(tried_on.values()))
    return {
        (row, kept, indexes[number], at)
        for (row, kept, _), found in zip(variants, results, strict=False)
        for number, runs in found.positions.items()
        for run in runs
        for at in run
    }


def _match(
    knowledge: Knowledge,
    pieces: Sequence[Piece],
    patterns: Sequence[Pattern],
    located: Collection[Pattern],
    tried_on: Sequence[Sequence[int]] | None,
) -> list[_Findings]:
    """Each pattern is tried on every piece, or on those that `tried_on` lists for it."""
    literals = {literal for pattern in patterns for literal in pattern}
    explained = numbered_literals(located)
    bridge = [*match_bridge(knowledge, literals), *evidence_bridge(explained)]
    grounder = Grounder(knowledge, pieces, bridge, Demand.to_match(patterns, explained=bool(located)))
    facts, is_located = PatternFacts(), [pattern in located for pattern in patterns]
    everywhere = facts.start([f"0..{len(pieces) - 1}"])
    numbers = []
    for index, pattern in enumerate(patterns):
        start = facts.start(tried_on[index]) if tried_on else everywhere
        numbers.append(facts.add(start, pattern))
    facts.lines += [f"_located({number})." for number in compress(numbers, is_located)]
    grounder.ground([*facts.files, "explain"] if located else facts.files, facts.lines)
    locator, indexes = Locator(grounder, explained), indexes_by_number(numbers)
    findings = [_Findings(changes, {}, {}) for changes in grounder.changes]
    for number, piece in grounder.rows("_holds", 2):
        for index in indexes[number]:
            runs = locator.runs(piece, patterns[index], number) if is_located[index] else ()
            findings[piece].positions[index] = tuple(runs)
    for index in compress(range(len(patterns)), is_located):
        for piece, share in locator.shares(patterns[index]).items():
            findings[piece].shares[index] = share
    return findings
