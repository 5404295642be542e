"""What the logic knows of a piece, and the whole program for plain clingo."""

from collections.abc import Iterable

from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.engine.consequences import CAUTIOUS
from fol_genre.logic.engine.inspection import PieceFacts, background_program, facts_program, piece_facts
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.workbench.knowledge import knowledge_for

_SOLVING = f"""\
% A literal holds if it is in every optimal answer set. This prints those literals:
%     python -m clingo FILE 0 --quiet=1 {" ".join(CAUTIOUS)}"""


def facts(
    piece: Piece, source: Settings | Model | None = None, resources: Resources | None = None
) -> PieceFacts:
    """One piece's given facts, and all that the background knowledge derives from them."""
    with WorkerPool(resources) as pool:
        return piece_facts(pool, knowledge_for(source), piece)


def program(pieces: Iterable[Piece], source: Settings | Model | None = None) -> str:
    """The background knowledge and the pieces' facts. Its answer set shows the learner's literals.

    If it needs solving, a first comment has the options with which clingo's last answer shows them.
    """
    knowledge = knowledge_for(source)
    lines = [
        *([_SOLVING] if knowledge.solved.statements else []),
        *background_program(knowledge),
        "% === pieces ===",
        *facts_program(knowledge, list(pieces), list(knowledge.given)),
    ]
    return "\n".join(lines) + "\n"
