"""Looking into background knowledge: what it derives, and the program for plain clingo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fol_genre.errors import Fault
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.background.syntax import DECLARATIONS
from fol_genre.logic.engine.consequences import consequences
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.streaming import for_each_piece
from fol_genre.logic.facts import given_facts, quoted
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import AT_END, AT_START, Literal
from fol_genre.logic.positions import Changes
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


class Holding(NamedTuple):
    """The literals that hold in a piece. The first piece of a shard brings clingo's remarks on it all."""

    literals: list[Literal]
    remarks: list[Fault]


def literals_holding(
    pool: WorkerPool, knowledge: Knowledge, predicates: Sequence[Predicate], pieces: Iterable[Piece]
) -> Iterator[tuple[Piece, Holding]]:
    return for_each_piece(pool, _literals_holding, knowledge, pieces, predicates)


def _literals_holding(
    knowledge: Knowledge, pieces: Sequence[Piece], predicates: Sequence[Predicate]
) -> list[Holding]:
    bridge = [f"_occurs(Piece, {predicate.term}) :- {predicate.atom}." for predicate in predicates]
    grounder = Grounder(knowledge, pieces, bridge)
    found = [Holding([], []) for _ in pieces]
    found[0].remarks.extend(grounder.remarks)
    for atom in grounder.atoms("_occurs", 2):
        piece, literal = atom.symbol.arguments
        found[piece.number].literals.append(literal_of(literal))
    return found


def occurrences(
    pool: WorkerPool, knowledge: Knowledge, predicates: Sequence[Predicate], pieces: Iterable[Piece]
) -> list[list[Occurrence]]:
    """Every place where these predicates hold in each piece."""
    return [found for _, found in for_each_piece(pool, _occurrences, knowledge, pieces, predicates)]


def _occurrences(
    knowledge: Knowledge, pieces: Sequence[Piece], predicates: Sequence[Predicate]
) -> list[list[Occurrence]]:
    bridge = [f"_occurs(Piece, {predicate.term}, From, To) :- {predicate.atom}." for predicate in predicates]
    found: list[list[Occurrence]] = [[] for _ in pieces]
    # The atoms are valid only while their grounder lives.
    grounder = Grounder(knowledge, pieces, bridge)
    for atom in grounder.atoms("_occurs", 4):
        piece, literal, start, end = atom.symbol.arguments
        found[piece.number].append(Occurrence(start.number, end.number, literal_of(literal)))
    return [sorted(each) for each in found]


def piece_facts(pool: WorkerPool, knowledge: Knowledge, piece: Piece) -> PieceFacts:
    ((_, facts),) = for_each_piece(pool, _piece_facts, knowledge, [piece])
    return facts


def _piece_facts(knowledge: Knowledge, pieces: Sequence[Piece]) -> list[PieceFacts]:
    """An empty piece is ground too, to tell this one's atoms from those about none."""
    (piece,) = pieces
    number, name = 1, quoted(piece.id)
    alone = Grounder(knowledge, [Piece("", ())])
    grounder = Grounder(knowledge, [Piece("", ()), piece], _solved_helpers(knowledge, piece, number))
    given = {(each, fact.arity) for each, fact in knowledge.given.items()} | {
        (AT_START.name, 3),
        (AT_END.name, 3),
    }
    offered = {predicate.signature for predicate in knowledge.predicates}
    facts = PieceFacts(piece.id, list(given_facts(grounder.changes[number], name, knowledge.given)), [], [])
    for signature in sorted(set(grounder.signatures()) - given - set(DECLARATIONS.items())):
        of_none = {atom.symbol for atom in alone.atoms(*signature)}
        # In the order of their derivation they are nearly sorted already.
        for symbol in sorted(
            each.symbol for each in grounder.atoms(*signature) if each.symbol not in of_none
        ):
            atom = str(symbol).replace(f"({number}", f"({name}", 1) + "."
            (facts.shown if signature in offered else facts.helpers).append(atom)
    # A conclusion, such as the key, would otherwise be lost among the many atoms that led to it.
    sizes = Counter(atom.partition("(")[0] for atom in facts.helpers)
    facts.helpers.sort(key=lambda atom: sizes[atom.partition("(")[0]])
    return [facts]


def _solved_helpers(knowledge: Knowledge, piece: Piece, number: int) -> Iterator[str]:
    """A grounder asks the solver only for what the engine reads. These are the other consequences."""
    if helpers := [each for each in knowledge.solved.about_pieces if each not in knowledge.solved.results]:
        changes = Changes(piece, knowledge.bias)
        for (name, _), tuples in consequences(knowledge, changes, helpers).items():
            yield from (f"{name}({','.join(map(str, [number, *each.arguments]))})." for each in tuples)


def background_program(knowledge: Knowledge) -> Iterator[str]:
    """The background knowledge as one text that plain clingo runs without a message."""
    yield " ".join(f"#defined {name}/{fact.arity}." for name, fact in knowledge.given.items())
    yield "#defined explained/1."
    yield f"\n% === anchors ===\n{engine_text('anchors')}\n#defined hypothesis/3.\n"
    for file in knowledge.files:
        yield f"% === {quoted(file.name)[1:-1]} ===\n{file.text.strip()}\n"


def facts_program(knowledge: Knowledge, pieces: Sequence[Piece], names: Sequence[str]) -> Iterator[str]:
    """One line of given facts for each piece, which is named by its id."""
    facts = {name: knowledge.given[name] for name in names}
    for piece in pieces:
        changes = Changes(piece, knowledge.bias)
        yield " ".join(given_facts(changes, quoted(piece.id), facts))
