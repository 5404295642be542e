"""Grounding `search.lp` and `match.lp` over the shards that one process holds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import clingo
import numpy as np

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.bridges import anchor_bridge, search_bridge
from fol_genre.logic.engine.coverage import Rows
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.requests import Request
from fol_genre.logic.parallel.limits import Watchdog
from fol_genre.logic.parallel.shards import shards
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Pattern, Test
from fol_genre.logic.symbols import block_of, numbers_in

#: Some patterns, and the pieces on which they are to be tried.
Group = tuple[Sequence[Pattern], Rows]

#: What stands before and after the block of a test, for each joint of `search.lp`.
_JOINTS: dict[str, tuple[Test, Test]] = {
    "gap": ((GAP,), ()),
    "next": ((), ()),
    "start": ((GAP, AT_START), ()),
    "end": ((GAP,), (AT_END,)),
}


class _Shard(NamedTuple):
    grounder: Grounder
    #: The row in the corpus of each of its pieces.
    rows: Rows


class ShardSet:
    """Some pieces of a corpus, with their rows. They are ground once, in shards, and stay so."""

    def __init__(self, watchdog: Watchdog, knowledge: Knowledge, pieces: Sequence[Piece], rows: Rows) -> None:
        self._watchdog = watchdog
        self._knowledge = knowledge
        some = list(shards(pieces))
        own_rows = np.split(rows, np.cumsum(list(map(len, some)))[:-1])
        self._parts = list(zip(some, own_rows, strict=True))
        self._levels: dict[tuple[clingo.Symbol, clingo.Symbol], clingo.Symbol] = {}
        self._tests: list[Test] = []

    @cached_property
    def _shards(self) -> list[_Shard]:
        """Not before the first request: all the processes then ground and answer in one stretch."""
        return [_Shard(self._grounder(pieces), rows) for pieces, rows in self._parts]

    def objective(self, nodes: Sequence[Group]) -> tuple[list[Test], Rows]:
        """The test of each level, and the node, the level and the row of each element of the objective."""
        return self._tests, np.concatenate(
            [self._shard_objective(*each) for each in self._shares(nodes)], axis=1
        )

    def holding(self, groups: Sequence[Group]) -> list[tuple[int, int, int]]:
        """The group, the row and the index in its group of each pattern that holds in a piece."""
        return [found for each in self._shares(groups) for found in _shard_holding(*each)]

    def _shares(self, groups: Sequence[Group]) -> Iterator[tuple[_Shard, dict[int, Group]]]:
        """Each shard that is needed, with its part of the groups, whose pieces it numbers from 0."""
        cuts = [rows.searchsorted([shard.rows[0] for shard in self._shards] + [np.inf]) for _, rows in groups]
        for number, shard in enumerate(self._shards):
            share = {
                group: (patterns, shard.rows.searchsorted(rows[cut[number] : cut[number + 1]]))
                for group, ((patterns, rows), cut) in enumerate(zip(groups, cuts, strict=True))
                if cut[number] < cut[number + 1]
            }
            if share:
                yield shard, share

    def _grounder(self, pieces: Sequence[Piece]) -> Grounder:
        grounder = Grounder(self._knowledge, pieces, self._watchdog)
        longer = ["blocks-longer"] if self._knowledge.bias.lookahead > 2 else []
        grounder.ask(["blocks", *longer], search_bridge(self._knowledge), timed=True)
        if self._knowledge.bias.anchor != "none":
            grounder.ask([], anchor_bridge(self._knowledge))
        return grounder

    def _shard_objective(self, shard: _Shard, nodes: Mapping[int, Group]) -> Rows:
        grounder = shard.grounder
        request = Request(grounder.numbers)
        node_of = {}
        for node, ((pattern,), pieces) in nodes.items():
            number = request.add(request.start(pieces.tolist()), pattern, continued=True)[-1]
            node_of[number] = node
            request.facts += [
                f"_node(_call,{number},{joint})." for joint in self._knowledge.bias.joints(pattern)
            ]
            request.facts += [f"_closing({number},{literal})." for literal in pattern[-1:]]
        files = ["search"] if self._knowledge.bias.anchor == "none" else ["search", "search-anchored"]
        if any(pattern for (pattern,), _ in nodes.values()):
            files.append("match")
        grounder.ask(files, request.facts, functions={"level": self._level})
        objective = grounder.objective()
        atoms = grounder.atoms("_counted", 3)
        numbers = numbers_in(atom.symbol for atom in atoms)
        literals = np.array([atom.literal for atom in atoms], np.int64)
        order = literals.argsort()
        weighted = np.fromiter(chain.from_iterable(each for _, each in objective), np.int64)
        atom_of = order[literals[order].searchsorted(weighted)]
        return np.array(
            [
                np.array([node_of[number] for number in numbers[1::3]])[atom_of],
                np.repeat([level for level, _ in objective], [len(each) for _, each in objective]),
                shard.rows[numbers[2::3]][atom_of],
            ],
            np.int64,
        )

    def _level(self, joint: clingo.Symbol, block: clingo.Symbol) -> clingo.Symbol:
        """A test keeps its number in every shard and request."""
        if (level := self._levels.get((joint, block))) is None:
            level = self._levels[joint, block] = clingo.Number(len(self._tests))
            before, after = _JOINTS[joint.name]
            self._tests.append(before + block_of(block) + after)
        return level


def _shard_holding(shard: _Shard, groups: Mapping[int, Group]) -> Iterator[tuple[int, int, int]]:
    request = Request(shard.grounder.numbers)
    wanted: dict[int, tuple[int, int]] = {}
    for group, (patterns, pieces) in groups.items():
        start = request.start(pieces.tolist())
        wanted |= {request.add(start, pattern)[-1]: (group, index) for index, pattern in enumerate(patterns)}
    shard.grounder.ask(["match"], request.facts)
    rows = shard.rows.tolist()
    for _, number, piece in shard.grounder.rows("_holds", 3):
        if number in wanted:
            yield wanted[number][0], rows[piece], wanted[number][1]
