"""What the logic knows of a piece, and the whole program for plain clingo."""

from collections.abc import Iterable

from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.engine.inspection import PieceFacts, background_program, facts_program, piece_facts
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.workbench.knowledge import knowledge_for


def facts(
    piece: Piece, source: Settings | Model | None = None, resources: Resources | None = None
) -> PieceFacts:
    """One piece's given facts, and all that the background knowledge derives from them."""
    with WorkerPool(resources) as pool:
        return piece_facts(pool, knowledge_for(source), piece)


def program(pieces: Iterable[Piece], source: Settings | Model | None = None) -> str:
    """The background knowledge and the pieces' facts. Its one answer set shows the learner's literals."""
    knowledge = knowledge_for(source)
    lines = [
        *background_program(knowledge),
        "% === pieces ===",
        *facts_program(knowledge, list(pieces), list(knowledge.given)),
    ]
    return "\n".join(lines) + "\n"
