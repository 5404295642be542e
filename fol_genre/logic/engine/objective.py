"""In a worker: a shard of pieces with its blocks, over which `search.lp` and `match.lp` are ground."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import clingo

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.bridges import anchor_bridge, search_bridge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.pattern_facts import PatternFacts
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
    counted: "array[int]"
    #: Each `_counted` atom, with its node and its piece.
    atoms: list[tuple[int, int, int]]


def ground_blocks(knowledge: Knowledge, pieces: Sequence[Piece]) -> Grounder:
    """A grounder that has found every block that the bias allows."""
    grounder = Grounder(knowledge, pieces)
    longer = ["blocks-longer"] if knowledge.bias.lookahead > 2 else []
    grounder.ground(["blocks", *longer], search_bridge(knowledge), timed=True)
    if knowledge.bias.anchor != "none":
        grounder.ground([], anchor_bridge(knowledge))
    return grounder


def ground_objective(nodes: Groups, grounder: Grounder) -> Objective:
    """The candidate tests of each node, which is a group of one pattern."""
    bias, facts = grounder.knowledge.bias, PatternFacts(grounder.pattern_numbers)
    node_of = {}
    for node, ((pattern,), pieces) in nodes.items():
        number = facts.add(facts.start(pieces), pattern, continued=True)[-1]
        node_of[number] = node
        facts.lines += [f"_node(_call,{number},{joint})." for joint in bias.joints(pattern)]
        facts.lines += [f"_closing({number},{literal})." for literal in pattern[-1:]]
    files = ["search"] if bias.anchor == "none" else ["search", "search-anchored"]
    if any(pattern for (pattern,), _ in nodes.values()):
        files.append("match")
    tests: list[Test] = []

    def level(joint: clingo.Symbol, block: clingo.Symbol) -> clingo.Symbol:
        tests.append(_test(joint, block))
        return clingo.Number(len(tests) - 1)

    grounder.ground(files, facts.lines, {"level": level})
    levels, atoms = grounder.objective(), grounder.atoms("_counted", 3)
    numbers = numbers_in(atom.symbol for atom in atoms)
    return Objective(
        [tests[level] for level, _ in levels],
        [len(counted) for _, counted in levels],
        array("i", chain.from_iterable(counted for _, counted in levels)),
        [
            (atom.literal, node_of[number], piece)
            for atom, number, piece in zip(atoms, numbers[1::3], numbers[2::3], strict=True)
        ],
    )


@lru_cache(maxsize=2**16)
def _test(joint: clingo.Symbol, block: clingo.Symbol) -> Test:
    before, after = _JOINTS[joint.name]
    return before + block_of(block) + after


def match_groups(groups: Groups, grounder: Grounder) -> list[tuple[int, int, int]]:
    """The group, the index in that group and the piece of each pattern that holds."""
    facts = PatternFacts(grounder.pattern_numbers)
    wanted: dict[int, tuple[int, int]] = {}
    for group, (patterns, pieces) in groups.items():
        start = facts.start(pieces)
        wanted |= {facts.add(start, pattern)[-1]: (group, index) for index, pattern in enumerate(patterns)}
    grounder.ground(["match"], facts.lines)
    return [(*wanted[number], piece) for _, number, piece in grounder.rows("_holds", 3) if number in wanted]
