"""What a worker is asked to learn, and what it sends back. The caller's side needs no numpy."""

from collections.abc import Sequence
from typing import NamedTuple

from fol_genre.harmony.pieces import Piece
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.settings import Settings
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.crew import Crew
from fol_genre.logic.patterns import Pattern


class Task(NamedTuple):
    """One model to learn. Pieces are known by their index in the corpus."""

    train: Sequence[int]
    test: Sequence[int]
    #: The class of each piece of the corpus; only those in `train` are read.
    labels: Sequence[int]
    class_weights: tuple[float, ...]
    mc: int
    #: For a forest: the numbers of the trees to grow.
    grove: range = range(0)


class Learned(NamedTuple):
    #: A tree, a scorecard, or the trees of a grove.
    parts: Sequence[Tree | Scorecard]
    #: For each test piece, the patterns of the parts that hold in it.
    holding: dict[int, set[Pattern]]
    #: For each pattern, a short training piece that holds it.
    witnesses: dict[Pattern, int]
    #: For a grove: each training piece's votes from the trees that did not see it.
    out_of_bag: Sequence[Sequence[int]] = ()
    #: Why nothing was learned, if that is so.
    remark: str = ""
    #: The names of the predicates that some candidate test of the root holds.
    offered: frozenset[str] = frozenset()


def run_tasks(
    crew: Crew,
    knowledge: Knowledge,
    pieces: Sequence[Piece],
    settings: Settings,
    tasks: Sequence[Task],
) -> list[Learned]:
    """A worker's job."""
    from fol_genre.learning.learners import learn
    from fol_genre.logic.engine.search import Search

    search = Search(crew, knowledge, pieces, min(task.mc for task in tasks))
    return learn(search, settings, tasks)
