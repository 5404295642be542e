"""Where given patterns hold. Prediction, explanation and queries all come here."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.rewriting import narrowed_program
from fol_genre.logic.engine.bridges import match_bridge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.requests import Request
from fol_genre.logic.parallel.limits import Watchdog
from fol_genre.logic.parallel.pool import Workers
from fol_genre.logic.parallel.shards import shards
from fol_genre.logic.patterns import AT_END, AT_START, Block, Match, Pattern, blocks
from fol_genre.logic.symbols import literal_of


class Findings(NamedTuple):
    """What was found in one piece."""

    #: How many chord changes the piece has.
    changes: int
    #: The index of each pattern that holds, with its first match if that was asked for.
    matches: dict[int, Match]


class Found(NamedTuple):
    """The patterns that hold in a piece."""

    piece: Piece
    #: Each with its first match; the matches are empty unless they were asked for.
    matches: Mapping[Pattern, Match]
    changes: int


def find_patterns(
    workers: Workers,
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    pieces: Iterable[Piece],
    pointed: Collection[Pattern] = (),
) -> Iterator[Found]:
    """Look for distinct patterns in a stream of pieces, holding only a few shards at a time."""
    sent: deque[list[Piece]] = deque()

    def jobs() -> Iterator[tuple[object, ...]]:
        for shard in shards(pieces):
            sent.append(shard)
            yield knowledge, patterns, shard, frozenset(pointed)

    for findings in workers.map(find, jobs()):
        for piece, (changes, matches) in zip(sent.popleft(), findings, strict=True):
            yield Found(piece, {patterns[index]: matches[index] for index in sorted(matches)}, changes)


def find(
    watchdog: Watchdog,
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    pieces: Sequence[Piece],
    pointed: Collection[Pattern] = (),
    paired: bool = False,
) -> list[Findings]:
    """A worker's job: look for distinct patterns in every piece of a shard or, if paired, in one each.

    Those that are `pointed` come with their first match.
    """
    literals = {literal for pattern in patterns for literal in pattern}
    explained = sorted({f"explained({literal})." for pattern in pointed for literal in pattern})
    program = narrowed_program(knowledge.files, knowledge.predicates)
    grounder = Grounder(
        knowledge, pieces, watchdog, [*match_bridge(knowledge, literals), *explained], program
    )
    request = Request()
    everywhere = request.start([f"0..{len(pieces) - 1}"])
    numbers = [
        request.add(request.start([index]) if paired else everywhere, pattern, continued=pattern in pointed)[
            1:
        ]
        for index, pattern in enumerate(patterns)
    ]
    grounder.ask(["match", "explain"] if pointed else ["match"], request.facts)
    pointer = _Pointer(grounder)
    index_of = {each[-1]: index for index, each in enumerate(numbers)}
    is_pointed = [pattern in pointed for pattern in patterns]
    findings = [Findings(len(changes.starts), {}) for changes in grounder.changes]
    for _, number, piece in grounder.rows("_holds", 3):
        if (index := index_of.get(number)) is not None:
            runs = pointer.runs(piece, patterns[index], numbers[index]) if is_pointed[index] else ()
            findings[piece].matches[index] = tuple(runs)
    return findings


class _Pointer:
    """Turns the spans of `explain.lp`, and the evidence that a vocabulary offers, into written chords."""

    def __init__(self, grounder: Grounder) -> None:
        self._grounder = grounder
        self._spans = {(row[1], row[2]): row[3:] for row in grounder.rows("_span", 5)}
        self._evidence: dict[tuple[int, Block], list[int]] = {}
        for symbol in (atom.symbol for atom in grounder.atoms("evidence", 3)):
            piece, literal, position = symbol.arguments
            if str(position).isdecimal() and str(literal)[0].islower():
                self._evidence.setdefault((piece.number, (literal_of(literal),)), []).append(position.number)

    def runs(self, piece: int, pattern: Pattern, numbers: list[int]) -> Iterator[tuple[int, ...]]:
        starts = self._grounder.changes[piece].starts
        for block, number in zip(blocks(pattern), numbers, strict=True):
            positions = [at for at in self._positions(piece, block, number) if at < len(starts)]
            for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
                yield tuple(starts[at] for _, at in run)

    def _positions(self, piece: int, block: Block, number: int) -> Sequence[int]:
        block = tuple(literal for literal in block if literal not in (AT_START, AT_END)) or block
        if (piece, block) in self._evidence:
            return sorted(self._evidence[piece, block])
        start, end = self._spans[number, piece]
        predicate = self._grounder.knowledge.predicate(block[-1])
        return range(start, end if predicate and predicate.consumes and end > start else end + 1)
