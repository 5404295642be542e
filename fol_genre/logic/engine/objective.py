"""In a worker: a shard of pieces with its blocks, over which `search.lp` and `match.lp` are ground."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import clingo

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.demand import Demand
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.refinement import is_general, joints, needs_spans
from fol_genre.logic.engine.bridges import anchor_bridge, search_bridge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.pattern_facts import PatternFacts, indexes_by_number
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Pattern, Test
from fol_genre.logic.symbols import block_of, numbers_in

#: Numbered groups of patterns, each with the pieces of the shard on which its patterns are tried.
Groups = Mapping[int, tuple[Sequence[Pattern], Sequence[int]]]

#: What stands before and after the block of a test, for each joint of `search.lp`.
_JOINTS: dict[str, tuple[Test, Test]] = {
    "gap": ((GAP,), ()),
    "next": ((), ()),
    "start": ((GAP, AT_START), ()),
    "end": ((GAP,), (AT_END,)),
}


class Objective(NamedTuple):
    """The ground `#minimize` statement of `search.lp`."""

    #: The test of each priority level, and how many atoms that level counts.
    tests: list[Test]
    sizes: list[int]
    #: The counted atoms, level after level.
    counted: array[int]
    #: Each `_counted` atom, with its node and its piece.
    atoms: list[tuple[int, int, int]]


def ground_blocks(knowledge: Knowledge, pieces: Sequence[Piece]) -> Grounder:
    """A grounder that has found every block that the bias allows."""
    shown = frozenset(predicate.name for predicate in knowledge.predicates)
    grounder = Grounder(knowledge, pieces, demand=Demand(shown, spans=needs_spans(knowledge)))
    longer = ["blocks-longer"] if knowledge.bias.lookahead > 2 else []
    grounder.ground(["blocks", *longer], search_bridge(knowledge), timed=True)
    if knowledge.bias.anchor != "none":
        grounder.ground([], anchor_bridge(knowledge))
    return grounder


def count_atoms(knowledge: Knowledge, pieces: Sequence[Piece]) -> int:
    """A measure of the memory that these pieces take while they stay ground."""
    return ground_blocks(knowledge, pieces).size


def _new_request(grounder: Grounder) -> PatternFacts:
    if is_general(grounder.knowledge):
        # Most of the proposed blocks come again at every node.
        grounder.ground([], ["#defined _needed/1. _placed(Block) :- _needed(Block)."])
    grounder.forget_patterns()
    return PatternFacts(grounder.pattern_numbers, grounder.bridged)


def ground_objective(nodes: Groups, grounder: Grounder) -> Objective:
    """The candidate tests of each node. Its group is its pattern, and then the tests proposed for it."""
    knowledge, facts = grounder.knowledge, _new_request(grounder)
    node_of = {}
    proposed: dict[Test, int] = {}
    for node, ((pattern, *own), pieces) in nodes.items():
        start = facts.start(pieces)
        number = facts.add(start, pattern, continued=True)
        node_of[number] = node
        facts.lines += [f"_node({number},{joint})." for joint in joints(knowledge, pattern) or ["none"]]
        for test in own:
            index, refined = proposed.setdefault(test, len(proposed)), facts.add(start, pattern + test)
            facts.lines.append(f"_proposed({number},{index},{refined}).")
    files = ["search" if needs_spans(knowledge) else "search-flat"]
    if knowledge.bias.anchor != "none":
        files.append("search-anchored")
    if is_general(knowledge):
        files += ["search-general", *facts.files]
    elif any(patterns[0] for patterns, _ in nodes.values()):
        files += facts.files
    tests: list[Test] = []
    numbered = list(proposed)

    def level(joint: clingo.Symbol, block: clingo.Symbol) -> clingo.Symbol:
        tests.append(
            numbered[block.number] if numbered and joint.name == "_proposal" else _test(joint, block)
        )
        return clingo.Number(len(tests) - 1)

    grounder.ground(files, facts.lines, {"level": level})
    levels, atoms = grounder.objective(), grounder.atoms("_counted", 2)
    numbers = numbers_in(atom.symbol for atom in atoms)
    return Objective(
        [tests[level] for level, _ in levels],
        [len(counted) for _, counted in levels],
        array("i", chain.from_iterable(counted for _, counted in levels)),
        [
            (atom.literal, node_of[number], piece)
            for atom, number, piece in zip(atoms, numbers[::2], numbers[1::2], strict=True)
        ],
    )


def root_objective(knowledge: Knowledge, pieces: Sequence[Piece]) -> Objective:
    """For a search that asks no more of its pieces."""
    return ground_objective({0: ([()], range(len(pieces)))}, ground_blocks(knowledge, pieces))


@lru_cache(maxsize=2**16)
def _test(joint: clingo.Symbol, block: clingo.Symbol) -> Test:
    before, after = _JOINTS[joint.name]
    return before + block_of(block) + after


def match_groups(groups: Groups, grounder: Grounder) -> list[tuple[int, int, int]]:
    """The group, the index in that group and the piece of each pattern that holds."""
    facts = _new_request(grounder)
    wanted, numbers = [], []
    for group, (patterns, pieces) in groups.items():
        start = facts.start(pieces)
        wanted += [(group, index) for index in range(len(patterns))]
        numbers += [facts.add(start, pattern) for pattern in patterns]
    grounder.ground(facts.files, facts.lines)
    indexes = indexes_by_number(numbers)
    holding = grounder.rows("_holds", 2)
    return [(*wanted[index], piece) for number, piece in holding for index in indexes.get(number, ())]
