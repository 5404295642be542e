"""The background knowledge of the ASP export, where derived facts stand in for what needs solving.

One run of clingo cannot first find what holds in every optimal answer set and then build on it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.rewriting import showing_nothing, without_solving
from fol_genre.logic.engine.inspection import occurrences
from fol_genre.logic.facts import quoted
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Literal
from fol_genre.text import comment


def exported_knowledge(knowledge: Knowledge) -> Knowledge:
    """The same, but with files that show nothing and have one answer set."""
    files = (showing_nothing(without_solving(file, knowledge.solved)) for file in knowledge.files)
    return replace(knowledge, files=tuple(files))


def derived_facts(
    knowledge: Knowledge, literals: Iterable[Literal], pieces: Sequence[Piece], resources: Resources | None
) -> Iterator[str]:
    """The atoms of those literals' predicates that need solving, and a constraint that demands them."""
    used = set(map(knowledge.predicate, literals))
    solved = [
        each
        for each in knowledge.predicates
        if each in used and each.signature in knowledge.solved.predicates
    ]
    if not solved:
        return
    yield comment(
        f"This program cannot derive {', '.join(map(str, solved))}: each piece must be solved alone."
    )
    yield "% `export --with CORPUS` does that, and writes the results here. A piece from anywhere else"
    yield "% leaves no answer set, rather than get a wrong genre."
    yield "#defined _solved/1.\n:- piece(Piece), not _solved(Piece)."
    with WorkerPool(resources) as pool:
        found = occurrences(pool, knowledge, solved, pieces)
    for piece, own in zip(pieces, found, strict=True):
        name = quoted(piece.id)
        facts = (
            f"{literal.name}({','.join(map(str, [name, *literal.constants, start, end]))})."
            for start, end, literal in own
        )
        yield " ".join([f"_solved({name}).", *facts])
