"""What an exact search is asked for, and what it establishes."""

from dataclasses import dataclass
from typing import NamedTuple

from fol_genre.text import counted

#: Each further test multiplies the work of a proof by about the size of the pool.
MAX_EXACT = 8
MAX_POOL = 500
#: clingo counts conflicts in 32 bits.
MAX_EFFORT = 1_000_000


class ExactLimits(NamedTuple):
    most_tests: int
    pool: int
    #: In thousands of the solver's conflicts.
    effort: int


@dataclass(frozen=True)
class Optimality:
    """How good a tree is known to be, among those of at most `most_tests` tests from its pool."""

    #: None makes fewer errors, and none makes as few with fewer tests.
    proved: bool
    #: The training pieces that it gets wrong, each counted by its class's weight.
    errors: int | float
    #: No tree from the pool makes fewer.
    bound: int | float
    #: The number of tests in the pool.
    pool: int
    most_tests: int
    #: The search found a better fit, but no better than chance would give, so the greedy tree stands.
    only_chance: bool = False

    @property
    def words(self) -> str:
        """`Proved best: no tree of at most 4 tests from a pool of 20 makes fewer than its 118 ...`"""
        rivals = f"tree of at most {counted(self.most_tests, 'test')} from a pool of {self.pool}"
        errors = f"{_amount(self.errors)} training error{'' if self.errors == 1 else 's'}"
        if self.proved and not self.errors:
            return f"Proved best: it makes no training error, and is the smallest such {rivals}."
        if self.proved:
            return f"Proved best: it makes {errors}, and no {rivals} makes fewer."
        if self.only_chance:
            return (
                f"This is the greedy tree, with {errors}. A {rivals} makes fewer, but the best of so many "
                "would do as well by chance; --bias significance=none keeps it."
            )
        return (
            f"Not proved best: it makes {errors}, and a {rivals} must make at least {_amount(self.bound)}. "
            "Raise --exact-effort, or lower --exact-pool."
        )


def _amount(errors: float) -> str:
    return f"{errors:,.0f}" if errors == int(errors) else f"{errors:,.6g}"
