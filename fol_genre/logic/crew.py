"""The processes that share one search."""

from typing import TYPE_CHECKING

from fol_genre.logic.parallel.limits import Limits, Watchdog

if TYPE_CHECKING:
    from fol_genre.logic.parallel.pool import Worker


class Crew(Watchdog):
    """A worker's watchdog, with further processes to share its grounding. They end when the worker does.

    Processes, not threads: clingo's table of symbols has one lock, and threads spend their time on it.
    """

    def __init__(self, limits: Limits, cores: int = 1) -> None:
        super().__init__(limits)
        self.cores = cores
        self._hands: list[Worker] = []
        # One starts now, while the pieces are still being read; only a large corpus needs more.
        self.hands(min(cores - 1, 1))

    def hands(self, count: int) -> "list[Worker]":
        while len(self._hands) < count:
            from fol_genre.logic.parallel.pool import Worker

            self._hands.append(Worker(self.limits, ["fol_genre.logic.engine.objective"]))
        return self._hands[:count]

    def dismiss(self) -> None:
        """End the further processes, to get their memory back."""
        while self._hands:
            self._hands.pop().kill()
