"""Which pieces are ground, and in which process.

A corpus that fits is ground once. Of a larger one, only the pieces that a request needs are ground, in
fresh processes: clingo never frees a symbol, and slows down as they pile up.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.crew import Crew
from fol_genre.logic.engine.coverage import Rows
from fol_genre.logic.engine.objective import Group, ShardSet
from fol_genre.logic.parallel.pool import Worker
from fol_genre.logic.patterns import GAP

Item = TypeVar("Item")
Result = TypeVar("Result")

#: The most chords that are ground at one time, in all the processes; each takes 1 to 2 KB.
RESIDENT_CHORDS = 1_800_000
#: Fewer chords than this are ground sooner than another process starts.
_CHORDS_PER_PROCESS = 25_000


class Residency:
    def __init__(self, crew: Crew, knowledge: Knowledge, pieces: Sequence[Piece]) -> None:
        self.lengths = np.array([len(piece.chords) for piece in pieces])
        # If the bias refines nothing, pieces are asked about only once, and small loads cost no more.
        self._room = RESIDENT_CHORDS // (1 if knowledge.bias.joints((GAP,)) else 4)
        self._crew = crew
        self._knowledge = knowledge
        self._pieces = pieces
        self._own: ShardSet | None = None
        self._hands: list[Worker] = []
        #: For each piece: the number of the hand that holds it, the next number for this process, or -1.
        self._holders = np.full(len(pieces), -1)
        if self.lengths.sum() <= self._room:
            self._load(np.arange(len(pieces)), for_good=True)

    def batches(self, items: Sequence[Item], rows_of: Callable[[Item], Rows]) -> list[list[Item]]:
        """Groups of items whose pieces can be ground together, so that more requests about them are cheap."""
        batches: list[list[Item]] = []
        taken, chords = np.zeros(len(self._pieces), bool), 0
        for item in items:
            rows = rows_of(item)
            chords += int(self.lengths[rows[~taken[rows]]].sum())
            if not batches or chords > self._room:
                batches.append([])
                taken[:], chords = False, int(self.lengths[rows].sum())
            batches[-1].append(item)
            taken[rows] = True
        return batches

    def ask(
        self, work: Callable[[ShardSet, Sequence[Group]], Result], groups: Sequence[Group]
    ) -> list[Result]:
        """The answers of the processes that hold the groups' pieces, in no order."""
        needed = np.unique(np.concatenate([rows for _, rows in groups]))
        if (self._holders[needed] >= 0).all():
            return self._ask_holders(work, groups)
        answers = []
        loads = max(1, -(-int(self.lengths[needed].sum()) // self._room))
        for first in range(min(loads, len(needed))):
            self._crew.dismiss()
            self._load(needed[first::loads], for_good=False)
            answers += self._ask_holders(work, groups)
        return answers

    def _load(self, rows: Rows, for_good: bool) -> None:
        """Deal the pieces out in turn, so that those of any node are spread evenly."""
        count = max(1, min(self._crew.cores, len(rows), int(self.lengths[rows].sum()) // _CHORDS_PER_PROCESS))
        self._holders[:] = -1
        self._holders[rows] = np.arange(len(rows)) % count
        self._hands = self._crew.hands(count - for_good)
        for holder in range(count):
            share = rows[holder::count]
            arguments = self._knowledge, [self._pieces[row] for row in share.tolist()], share
            if holder < len(self._hands):
                self._hands[holder].settle(ShardSet, arguments)
            else:
                self._own = ShardSet(self._crew, *arguments)

    def _ask_holders(
        self, work: Callable[[ShardSet, Sequence[Group]], Result], groups: Sequence[Group]
    ) -> list[Result]:
        answers, busy = [], []
        for holder in range(len(self._hands) + 1):
            share = [(patterns, rows[self._holders[rows] == holder]) for patterns, rows in groups]
            if not any(len(rows) for _, rows in share):
                continue
            if holder < len(self._hands):
                busy.append(self._hands[holder])
                busy[-1].send(work, (share,))
            elif self._own:
                answers.append(work(self._own, share))
        return answers + [hand.receive() for hand in busy]
