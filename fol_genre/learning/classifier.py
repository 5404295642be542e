"""What every kind of model can do. Nothing outside a kind's own package needs to know more of it.

To a reader, a classifier is a list of rows. To an exported program, it is a sum, as in
`asp/engine/decide.lp`: its starting points, the points of the rows that hold, and the votes of its trees.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from fol_genre.learning.optimality import Optimality
from fol_genre.logic.patterns import Pattern, Test
lazy from fol_genre.learning.model_reader import ModelReader

#: A whole number for each class.
ByClass = tuple[int, ...]


def winner(scores: Sequence[float]) -> int:
    """The class with the highest score. Classes are in alphabetical order, and a tie goes to the first."""
    return scores.index(max(scores))


def winners(scores: Sequence[float]) -> list[int]:
    """All the classes with the highest score; more than one is a tie."""
    most = max(scores)
    return [label for label, score in enumerate(scores) if score == most]


def leaning(counts: Sequence[int], sizes: Sequence[int]) -> tuple[int, int | None]:
    """The class in which a pattern is most frequent, and the one that it really speaks against, if any.

    It speaks against its rarest class if that lies further from the others than its commonest does.
    """
    rates = [count / (size or 1) for count, size in zip(counts, sizes, strict=True)]
    ranked = sorted(rate for rate, size in zip(rates, sizes, strict=True) if size)
    is_against = len(ranked) > 2 and ranked[1] - ranked[0] > ranked[-1] - ranked[-2] + 1e-9
    rarest = (label for label, size in enumerate(sizes) if size and rates[label] == ranked[0])
    return winner(rates), next(rarest) if is_against else None


class Branch(NamedTuple):
    """A row's place in a list of questions, in which a no leads down and only a yes is indented."""

    node: int
    #: What it adds to the pattern above it, and the training pieces that are asked.
    test: Test
    asked: ByClass
    #: The number of yes-branches above it.
    depth: int
    #: The row that leads here, and by which answer; -1 and "" at the root.
    above: int
    answer: str
    #: The node to which a yes leads, or the leaf itself for an "otherwise".
    outcome: int


class Row(NamedTuple):
    """One line of a model. Whatever it does not have is not shown."""

    #: Its number as a rule, from 1. None for a question that leads to more questions.
    number: int | None
    #: What it looks for; nothing, in an "otherwise".
    pattern: Pattern
    #: The body and the class of its rule.
    conditions: tuple[Pattern, ...]
    label: int
    #: The training pieces that the rule covers.
    counts: ByClass = ()
    points: ByClass = ()
    #: Its share of all the information that the model's tests gain, and the number of nodes that test it.
    importance: float | None = None
    uses: int | None = None
    branch: Branch | None = None
    #: The class that its rule speaks against, if that says more than `label` does.
    against: int | None = None


class Classifier(ABC):
    """`holding` is always the set of its patterns that hold in one piece."""

    #: What `size` counts.
    size_unit: ClassVar[str] = "node"
    #: Whether its trees vote, so that its rows only sum it up.
    is_ensemble: ClassVar[bool] = False
    #: The votes that each leaf shares out.
    votes_per_tree: ClassVar[int] = 1
    #: The lead in points that doubles the odds, if its probabilities follow such a scale.
    points_to_double: ClassVar[int | None] = None
    #: The accuracy of each training piece's verdict from the trees that never saw it.
    out_of_bag: float | None = None
    #: What an exact search established, if one was made.
    optimality: Optimality | None = None

    @property
    @abstractmethod
    def title(self) -> str:
        """`A scorecard of 30 rules`"""

    @property
    @abstractmethod
    def rows(self) -> Sequence[Row]:
        """In reading order."""

    @abstractmethod
    def probabilities(self, holding: Container[Pattern]) -> list[float]: ...

    @abstractmethod
    def entries(self) -> dict[str, object]:
        """Its part of the model file."""

    @classmethod
    @abstractmethod
    def read(cls, file: ModelReader) -> Self:
        """The reverse of `entries`. A ValueError says what is damaged."""

    @property
    def trees(self) -> Sequence[Any]:
        """Each is a `Tree`, which cannot be named here because it is a classifier itself."""
        return ()

    @property
    def ballots(self) -> Sequence[Sequence[ByClass]]:
        """For each node of each tree, the votes that it casts if it is a leaf."""
        return ()

    @property
    def starting_points(self) -> ByClass:
        """Empty unless its rows give points."""
        return ()

    @cached_property
    def patterns(self) -> list[Pattern]:
        """All that it tests."""
        return patterns_of(self.rows)

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def literals(self) -> int:
        return sum(len(row.pattern) for row in self.rows)

    @property
    def leading_rows(self) -> Sequence[Row]:
        """The first rows, as many as a reader is shown."""
        return self.rows

    @property
    def leading_patterns(self) -> list[Pattern]:
        return patterns_of(self.leading_rows)

    def asked(self, holding: Container[Pattern]) -> Sequence[Row]:
        """The leading rows that are put to a piece."""
        return self.leading_rows

    def reasons(self, holding: Container[Pattern]) -> Sequence[Row]:
        """The rows that explain a piece's verdict."""
        return [row for row in self.asked(holding) if row.pattern in holding]

    def totals(self, holding: Container[Pattern]) -> list[int]:
        """Each class's points and votes."""
        rows = self.rows if self.starting_points else ()
        points = [self.starting_points, *(row.points for row in rows if row.pattern in holding)]
        votes = [each[tree.path(holding)[-1]] for tree, each in zip(self.trees, self.ballots, strict=True)]
        return [sum(column) for column in zip(*filter(None, points), *votes, strict=True)]


def patterns_of(rows: Sequence[Row]) -> list[Pattern]:
    return list(dict.fromkeys(row.pattern for row in rows if row.pattern))


def literal_texts(pattern: Pattern) -> tuple[str, ...]:
    """A pattern as the model file holds it."""
    return tuple(map(str, pattern))
