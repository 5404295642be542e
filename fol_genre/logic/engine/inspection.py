"""Looking into background knowledge: what it derives, and the program for plain clingo."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fol_genre.errors import Fault
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.background.knowledge import DECLARATIONS, Knowledge, Predicate
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.facts import FACTS, Changes, given_facts, quoted
from fol_genre.logic.parallel.limits import Watchdog
from fol_genre.logic.parallel.pool import Workers
from fol_genre.logic.parallel.shards import shards
from fol_genre.logic.patterns import AT_END, AT_START, Literal
from fol_genre.logic.symbols import literal_of


class Occurrence(NamedTuple):
    """A literal that holds between two positions. Occurrences sort in reading order."""

    start: int
    end: int
    literal: Literal


class PieceFacts(NamedTuple):
    """All that is known of one piece, as atoms with the piece's id first."""

    id: str
    given: list[str]
    #: The literals that the learner is offered.
    shown: list[str]
    helpers: list[str]


def census(
    watchdog: Watchdog, knowledge: Knowledge, predicates: Sequence[Predicate], pieces: Sequence[Piece]
) -> tuple[list[list[Literal]], list[Fault]]:
    """A worker's job: the literals of these predicates that hold in each piece, and clingo's remarks."""
    bridge = [f"_occurs(Piece, {predicate.term}) :- {predicate.atom}." for predicate in predicates]
    grounder = Grounder(knowledge, pieces, watchdog, bridge)
    found: list[list[Literal]] = [[] for _ in pieces]
    for atom in grounder.atoms("_occurs", 2):
        piece, literal = atom.symbol.arguments
        found[piece.number].append(literal_of(literal))
    return found, grounder.remarks


def occurrences(
    pool: Workers, knowledge: Knowledge, predicates: Sequence[Predicate], pieces: Sequence[Piece]
) -> list[list[Occurrence]]:
    jobs = [(knowledge, predicates, shard) for shard in shards(pieces)]
    return [each for shard in pool.map(_occurrences, jobs) for each in shard]


def _occurrences(
    watchdog: Watchdog, knowledge: Knowledge, predicates: Sequence[Predicate], pieces: Sequence[Piece]
) -> list[list[Occurrence]]:
    """A worker's job: every place where these predicates hold in each piece."""
    bridge = [f"_occurs(Piece, {predicate.term}, From, To) :- {predicate.atom}." for predicate in predicates]
    found: list[list[Occurrence]] = [[] for _ in pieces]
    # The atoms are valid only while their grounder lives.
    grounder = Grounder(knowledge, pieces, watchdog, bridge)
    for atom in grounder.atoms("_occurs", 4):
        piece, literal, start, end = atom.symbol.arguments
        found[piece.number].append(Occurrence(start.number, end.number, literal_of(literal)))
    return [sorted(each) for each in found]


def piece_facts(watchdog: Watchdog, knowledge: Knowledge, piece: Piece) -> PieceFacts:
    """A worker's job. An empty piece is ground too, to tell this one's atoms from those about none."""
    number, name = 1, quoted(piece.id)
    alone = Grounder(knowledge, [Piece("", ())], watchdog)
    grounder = Grounder(knowledge, [Piece("", ()), piece], watchdog)
    given = {(each, fact.arity) for each, fact in FACTS.items()} | {(AT_START.name, 3), (AT_END.name, 3)}
    offered = {(predicate.name, predicate.constants + 3) for predicate in knowledge.predicates}
    facts = PieceFacts(piece.id, list(given_facts(grounder.changes[number], name)), [], [])
    for signature in sorted(set(grounder.signatures()) - given - set(DECLARATIONS.items())):
        symbols = {atom.symbol for atom in grounder.atoms(*signature)}
        for symbol in sorted(symbols - {atom.symbol for atom in alone.atoms(*signature)}):
            atom = f"{symbol.name}({','.join([name, *map(str, symbol.arguments[1:])])})."
            (facts.shown if signature in offered else facts.helpers).append(atom)
    # A conclusion, such as the key, would otherwise be lost among the many atoms that led to it.
    sizes = Counter(atom.partition("(")[0] for atom in facts.helpers)
    facts.helpers.sort(key=lambda atom: sizes[atom.partition("(")[0]])
    return facts


def background_program(knowledge: Knowledge) -> Iterator[str]:
    """The background knowledge as one text that plain clingo runs without a message."""
    yield " ".join(f"#defined {name}/{fact.arity}." for name, fact in FACTS.items())
    yield "#defined explained/1."
    yield f"\n% === anchors ===\n{engine_text('anchors')}"
    for file in knowledge.files:
        yield f"% === {quoted(file.name)[1:-1]} ===\n{file.text.strip()}\n"


def facts_program(knowledge: Knowledge, pieces: Sequence[Piece], names: Sequence[str]) -> Iterator[str]:
    """One line of given facts for each piece, which is named by its id."""
    for piece in pieces:
        changes = Changes(piece, knowledge.bias.roots == "spelled")
        yield " ".join(given_facts(changes, quoted(piece.id), names))
