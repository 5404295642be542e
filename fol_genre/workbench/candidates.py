"""The candidate tests of a node, ranked as the learner would rank them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.learning.tasks import Task
from fol_genre.learning.training import knowledge_for
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.crew import Crew
from fol_genre.logic.parallel.pool import Workers
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern, Test, precedence


class Candidate(NamedTuple):
    test: Test
    #: The whole pattern that the test would make.
    pattern: Pattern
    #: The node's pieces of each class that pass it.
    counts: tuple[int, ...]
    #: By the bias's criterion.
    score: float
    #: Whether both sides have at least MC pieces.
    allowed: bool


class Ranking(NamedTuple):
    knowledge: Knowledge
    classes: tuple[str, ...]
    mc: int
    #: The pieces of each class that reach the node, and the pattern that its tests refine.
    counts: tuple[int, ...]
    above: Pattern
    #: Best first, and tests of one score in the order that breaks ties.
    candidates: Sequence[Candidate]


def candidates(
    pieces: Iterable[Piece],
    source: Settings | Model | None = None,
    node: int = 0,
    tree: int = 0,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Ranking:
    """Rank the tests at the root under some settings, or at any node of a model's tree."""
    source, resources = source or Settings(), resources or Resources()
    with Workers(1, resources.limits, ["fol_genre.learning.tree.growing"], cores=resources.cores) as workers:
        if isinstance(source, Model):
            mc = source.settings.get("mc")
            knowledge, settings = source.knowledge, Settings(mc=mc if isinstance(mc, int) else Settings().mc)
            chosen = None if source.kind == "rules" else source.tree(tree)
            dataset = Dataset.of(pieces, (), notify, fewest_classes=1)
            if unknown := dataset.unknown_to(source.classes):
                notify(
                    Fault(f"left out the pieces labelled {', '.join(unknown)}: the model lacks that class")
                )
            dataset = Dataset(
                [each for each in dataset.pieces if each.label in source.classes], source.classes
            )
        else:
            knowledge, settings, chosen = knowledge_for(source), source, None
            dataset = Dataset.of(pieces, settings.classes, notify)
        task = dataset.task(settings, range(len(dataset.pieces)))
        if chosen:
            task = task._replace(class_weights=chosen.class_weights)
        way = _way_to(chosen or Tree((Node(()),), ()), node)
        counts, found = workers.run(_rank, knowledge, dataset.pieces, task, way)
    if not any(counts):
        raise InputError.at(
            f"no piece reaches node {node}; is this the model's corpus?", origin(dataset.pieces)
        )
    return Ranking(knowledge, dataset.classes, settings.mc, counts, _above(way), found)


def _way_to(tree: Tree, node: int) -> list[tuple[Pattern, bool]]:
    """The patterns tested above a node, each with the answer that leads towards it."""
    if not 0 <= node < len(tree.nodes):
        raise SettingError(
            f"there is no node {node}; there are nodes 0 to {len(tree.nodes) - 1}, as `show` numbers them"
        )
    way = []
    for index in reversed(range(node)):
        if node in (tree.nodes[index].yes, tree.nodes[index].no):
            way.append((tree.nodes[index].pattern, node == tree.nodes[index].yes))
            node = index
    return way[::-1]


def _above(way: list[tuple[Pattern, bool]]) -> Pattern:
    return next((pattern for pattern, answer in reversed(way) if answer), ())


def _rank(
    crew: Crew,
    knowledge: Knowledge,
    pieces: Sequence[Piece],
    task: Task,
    way: list[tuple[Pattern, bool]],
) -> tuple[tuple[int, ...], list[Candidate]]:
    """A worker's job."""
    from fol_genre.learning.tree.growing import Growth, refinable
    from fol_genre.logic.engine.search import Search

    growth = Growth.of(task)
    rows, found = growth.rows, []
    search = Search(crew, knowledge, pieces, support=1)
    if way:
        (holding,) = search.holding([(list(dict.fromkeys(pattern for pattern, _ in way)), rows)])
        rows = rows[
            [all((pattern in held) == answer for pattern, answer in way) for held in holding.values()]
        ]
    nodes = dict.fromkeys(refinable(knowledge.bias, _above(way)) if len(rows) else (), rows)
    for refined, tests in search.candidates(nodes).items():
        coverage = growth.coverage(tests, rows)
        scores = growth.worth(knowledge.bias.criterion, coverage.masses, rows).clip(min=0).round(11)
        allowed = set(growth.allowed(coverage, rows).tolist())
        for number, (test, counts) in enumerate(zip(tests.tests, coverage.masses.T.tolist(), strict=True)):
            found.append(
                Candidate(test, refined + test, tuple(counts), float(scores[number]), number in allowed)
            )
    found.sort(key=lambda candidate: (-candidate.score, precedence(candidate.test), len(candidate.pattern)))
    return tuple(growth.totals(rows).tolist()), found
