"""A learned model, and its verdicts on pieces."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from fol_genre.errors import SettingError
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import Classifier, winner, winners
from fol_genre.learning.evidence import TOO_LITTLE, evidence, tempered
from fol_genre.learning.examples import Example
from fol_genre.learning.kinds import KINDS
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.columns import cell
from fol_genre.logic.engine.locating import Share
from fol_genre.logic.engine.matching import Found, find_patterns, find_with_shares
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Match, Pattern, blocks
from fol_genre.text import counted
lazy from fol_genre.learning.example_search import find_examples


class Prediction(NamedTuple):
    """A model's verdict on one piece."""

    piece: Piece
    label: str
    probabilities: dict[str, float]
    #: The model's patterns that hold in the piece. `Model.explain` gives the chords that match each.
    matches: Mapping[Pattern, Match]
    #: The piece has too few chord changes for any rule to match.
    too_short: bool = False
    #: The share that it has of the chord changes needed for full confidence.
    evidence: float = 1.0
    #: The model's columns that the piece lacks, or has empty.
    missing_columns: tuple[str, ...] = ()
    #: Its number of chord changes.
    changes: int = 0
    #: The other classes that score as much as `label`, which is the first of them in the alphabet.
    tied_with: tuple[str, ...] = ()
    #: From `Model.explain`: what was counted for each pattern about a proportion, whether or not it holds.
    shares: Mapping[Pattern, Share] = {}

    @property
    def too_little_evidence(self) -> bool:
        return self.too_short or self.evidence < TOO_LITTLE

    @property
    def id(self) -> str:
        return self.piece.id

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]


@dataclass(frozen=True)
class Model:
    """A classifier with all that it needs to predict and to explain itself."""

    #: In alphabetical order, which is the order of every list of counts, points or votes.
    classes: tuple[str, ...]
    #: The training pieces of each class.
    counts: tuple[int, ...]
    classifier: Classifier
    knowledge: Knowledge
    #: How it was learned, for the record.
    settings: Mapping[str, object] = field(default_factory=dict)
    #: A few chords that show a pattern.
    examples: Mapping[Pattern, Example] = field(default_factory=dict)
    #: Why it has no test, if it has none.
    remark: str = ""
    #: Who is to be credited for the training pieces.
    credits: tuple[str, ...] = ()
    #: The chord changes that a piece needs for a verdict of full confidence.
    enough_changes: int = 0
    #: The column of the corpus that held its labels, if that is known.
    label_column: str | None = None

    @property
    def kind(self) -> str:
        return next(name for name, kind in KINDS.items() if type(self.classifier) is kind.classifier)

    @property
    def headline(self) -> str:
        """`A decision tree of 25 questions, learned from 856 pieces`"""
        return f"{self.classifier.title}, learned from {counted(sum(self.counts), 'piece')}"

    def __repr__(self) -> str:
        return f"<{self.headline}>"

    @property
    def trees(self) -> Sequence[Tree]:
        return self.classifier.trees

    def tree(self, number: int = 0) -> Tree:
        """The model's tree, or one of a forest's."""
        if not 0 <= number < len(self.trees):
            has = f"trees 0 to {len(self.trees) - 1}" if self.trees else "no trees"
            raise SettingError(f"there is no tree {number}; the model has {has}")
        return self.trees[number]

    def predict(self, pieces: Iterable[Piece], resources: Resources | None = None) -> list[Prediction]:
        """The label and the probabilities of each piece."""
        return list(self.stream(pieces, resources))

    def explain(self, pieces: Iterable[Piece], resources: Resources | None = None) -> list[Prediction]:
        """Like `predict`, with the chords that match each pattern (of a forest: each leading pattern)."""
        return list(self.stream(pieces, resources, explain=True))

    def stream(
        self, pieces: Iterable[Piece], resources: Resources | None = None, explain: bool = False
    ) -> Generator[Prediction]:
        """The predictions one by one, in memory that does not grow with the number of pieces."""
        with WorkerPool(resources) as pool:
            located = self.classifier.leading_patterns if explain else ()
            patterns = self.classifier.patterns
            for found, shares in find_with_shares(pool, self.knowledge, patterns, pieces, located):
                yield self.verdict(found)._replace(shares=shares)

    def verdict(self, found: Found) -> Prediction:
        probabilities = self.classifier.probabilities(found.matches)
        share = evidence(found.changes, self.enough_changes)
        return Prediction(
            found.piece,
            self.classes[winner(probabilities)],
            dict(zip(self.classes, tempered(probabilities, share), strict=True)),
            found.matches,
            too_short=not found.matches and found.changes < self._fewest_changes,
            evidence=share,
            missing_columns=tuple(name for name in self.knowledge.columns if not cell(found.piece, name)),
            changes=found.changes,
            tied_with=tuple(self.classes[label] for label in winners(probabilities)[1:]),
        )

    def with_examples(self, pieces: Iterable[Piece], resources: Resources | None = None) -> Self:
        """The model with the examples that it lacks taken from these pieces, where they have one."""
        missing = [pattern for pattern in self.classifier.leading_patterns if pattern not in self.examples]
        if not missing:
            return self
        sources: dict[Pattern, tuple[Piece, Match]] = {}
        with WorkerPool(resources) as pool:
            for piece, matches, _ in find_patterns(pool, self.knowledge, missing, pieces, located=missing):
                for pattern, match in matches.items():
                    sources.setdefault(pattern, (piece, match))
            return replace(self, examples={**self.examples, **find_examples(pool, self.knowledge, sources)})

    @cached_property
    def _fewest_changes(self) -> int:
        """The chords that the least demanding pattern needs, if each literal with width takes just one."""

        def needed(block: Pattern) -> int:
            predicates = list(
                filter(None, (self.knowledge.predicate(each) for each in block if not each.role))
            )
            looks_ahead = not (predicates and predicates[-1].consumes)
            return sum(not predicate.narrow for predicate in predicates) + looks_ahead

        return min((max(map(needed, blocks(pattern))) for pattern in self.classifier.patterns), default=0)
