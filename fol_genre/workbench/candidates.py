"""The candidate tests of a node, ranked as the learner would rank them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.column_checks import check_columns
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.fitting import make_task
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.learning.task import Task, coverages
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.refinement import can_restart, refinable, tests_whole_piece
from fol_genre.logic.engine.candidates import Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern, Test, precedence
from fol_genre.workbench.knowledge import knowledge_for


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
    source = source or Settings()
    with WorkerPool(resources, ready=1) as pool:
        knowledge, pieces = knowledge_for(source), pool.preparing_for(pieces)
        if isinstance(source, Model):
            mc = source.settings.get("mc")
            settings = Settings(mc=mc if isinstance(mc, int) else Settings().mc)
            chosen = source.tree(tree) if source.trees else None
            dataset = _known_pieces(source, pieces, notify)
        else:
            settings, chosen, dataset = source, None, Dataset.of(pieces, source.classes, notify)
            knowledge = source.suited(knowledge, dataset.pieces, notify)
        check_columns(dataset, knowledge, notify)
        task = make_task(dataset, settings)
        task = replace(task, class_weights=chosen.class_weights) if chosen else task
        way = _way_to(chosen or Tree((Node(()),), ()), node)
        search = Search(pool, knowledge, dataset.pieces, dataset.labels, support=1)
        (holding,) = search.holding([(list(dict.fromkeys(pattern for pattern, _ in way)), task.rows)])
        rows = task.rows[[all((each in held) == answer for each, answer in way) for held in holding.values()]]
        if not len(rows):
            cause = f"no piece reaches node {node}; is this the model's corpus?"
            raise InputError.at(cause, origin(dataset.pieces))
        above = next((pattern for pattern, answer in reversed(way) if answer), ())
        found = list(_scored(search, task, rows, above))
    found.sort(key=lambda candidate: (-candidate.score, precedence(candidate.test), len(candidate.pattern)))
    return Ranking(knowledge, dataset.classes, settings.mc, tuple(task.totals(rows).tolist()), above, found)


def _known_pieces(model: Model, pieces: Iterable[Piece], notify: Notify) -> Dataset:
    dataset = Dataset.of(pieces, (), notify, fewest_classes=1)
    if unknown := dataset.unknown_to(model.classes):
        notify(Fault(f"left out the pieces labelled {', '.join(unknown)}: the model lacks that class"))
    return replace(dataset, classes=model.classes)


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


def _scored(search: Search, task: Task, rows: Rows, above: Pattern) -> Iterator[Candidate]:
    knowledge = search.knowledge
    for refined in refinable(knowledge, above):
        (coverage,) = coverages(search, [(task, search.candidates({refined: rows})[refined], rows)])
        scores = task.worth(knowledge.learner_settings.criterion, coverage.masses, rows).clip(min=0).round(11)
        allowed = set(task.allowed(coverage, rows).tolist())
        for number, counts in enumerate(coverage.counts.T.tolist()):
            test = coverage.candidates.tests[number]
            if any(counts) and (
                refined or can_restart(knowledge, above) or tests_whole_piece(knowledge, test)
            ):
                yield Candidate(test, refined + test, tuple(counts), float(scores[number]), number in allowed)
