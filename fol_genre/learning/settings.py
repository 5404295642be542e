"""What to learn."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import PurePath
from typing import Literal

from fol_genre.errors import Fault, Notify, SettingError, check_range
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.kinds import KINDS
from fol_genre.learning.optimality import MAX_EFFORT, MAX_EXACT, MAX_POOL, ExactLimits
from fol_genre.logic.background.names import Background, name_of
lazy from fol_genre.logic.background.bias import checked_setting
lazy from fol_genre.logic.background.knowledge import Knowledge, load_knowledge
lazy from fol_genre.logic.positions import mixes_inversions

DEFAULT_PRESET = "harmony"
#: It is strong because each rule is the best of thousands, partly by luck.
DEFAULT_PENALTY = 6
MAX_RULES = 500
MAX_TREES = 10_000
MAX_RENOTATIONS = 20


def _are_weights(value: object, least: float, most: float) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(each, Real) and least <= float(each) <= most for each in value.values()
    )


@dataclass(frozen=True)
class Settings:
    """Everything that decides which model is learned from a corpus."""

    #: The name of a built-in preset, the path of an `.lp` file, or such a file's text.
    preset: Background = DEFAULT_PRESET
    #: Names of built-in vocabularies, paths of `.lp` files, or texts of rules, added to the preset.
    background: Sequence[Background] = ()
    #: Changes to the preset's language bias, such as `{"lookahead": 3}`.
    bias: Mapping[str, object] = field(default_factory=dict)
    kind: str = "tree"
    #: The fewest pieces in a leaf, or on either side of a scorecard's rule.
    mc: int = 5
    #: The most rules in a scorecard.
    rules: int = 30
    #: The number of trees in a forest.
    trees: int = 100
    #: "balanced" makes every class weigh the same in all; a mapping gives each piece of a class a weight.
    class_weights: Literal["balanced"] | Mapping[str, float] | None = None
    #: Keep only the pieces of these classes.
    classes: Sequence[str] = ()
    seed: int = 0
    #: The columns of the corpus that background knowledge may read as `column(Piece, name, Value)`.
    columns: Sequence[str] = ()
    #: Search exactly for the tree of at most this many tests that makes the fewest errors.
    exact: int | None = None
    #: The tests among which that search looks, and the thousands of conflicts after which it gives up.
    exact_pool: int = 20
    exact_effort: int = 100
    #: How many copies of each training piece, written as other people might, are learned from as well.
    renotations: int = 0
    #: What a piece weighs, by the value of its column `source`. Any other weighs 1.
    source_weights: Mapping[str, float] = field(default_factory=dict)
    #: The ridge penalty on a scorecard's points. More spreads them over more rules, and lowers confidence.
    penalty: int = DEFAULT_PENALTY

    def __post_init__(self) -> None:
        for name in ("background", "classes", "columns"):
            value = getattr(self, name)
            values = [value] if isinstance(value, str | os.PathLike) else () if value is None else value
            object.__setattr__(self, name, tuple(values))
        if not all(isinstance(each, str | os.PathLike) for each in (self.preset, *self.background)):
            raise SettingError("a preset or a background is a name, a path, or rules as text")
        if not all(isinstance(name, str) for name in self.columns):
            raise SettingError("columns are given by their names")
        if self.kind not in KINDS:
            raise SettingError(f"unknown kind '{self.kind}'; choose from {', '.join(KINDS)}")
        ranges = {"mc": (1, 2**31), "rules": (1, MAX_RULES), "trees": (1, MAX_TREES), "seed": (0, 2**63)}
        ranges |= {"renotations": (0, MAX_RENOTATIONS), "penalty": (1, 1_000_000)}
        ranges |= {"exact_pool": (1, MAX_POOL), "exact_effort": (1, MAX_EFFORT)}
        if self.exact is not None:
            ranges["exact"] = (1, MAX_EXACT)
            if self.kind != "tree":
                raise SettingError(
                    f"the exact search finds one tree, so it cannot go with kind '{self.kind}'"
                )
            if self.renotations or self.source_weights:
                raise SettingError(
                    "the exact search counts errors on the pieces as they are, so it takes "
                    "neither renotations nor source weights"
                )
        for name, (least, most) in ranges.items():
            object.__setattr__(self, name, check_range(name, getattr(self, name), least, most))
        weights = self.class_weights
        if weights not in (None, "balanced") and not _are_weights(weights, 1e-6, 1e6):
            raise SettingError(
                "class weights are 'balanced', or a number from 0.000001 to 1000000 for each class"
            )
        if isinstance(weights, Mapping):
            object.__setattr__(self, "class_weights", {name: float(each) for name, each in weights.items()})
        if not _are_weights(by_source := self.source_weights or {}, 0.01, 100):
            raise SettingError("source weights are a number from 0.01 to 100 for each source that is named")
        object.__setattr__(
            self, "source_weights", {str(name): float(each) for name, each in by_source.items()}
        )

    @property
    def size(self) -> int:
        """The number of rules or of trees, whichever this kind of model has; otherwise 0."""
        name = KINDS[self.kind].size
        return int(getattr(self, name)) if name else 0

    @property
    def exact_limits(self) -> ExactLimits | None:
        return ExactLimits(self.exact, self.exact_pool, self.exact_effort) if self.exact else None

    def knowledge(self) -> Knowledge:
        # An exact search starts from the greedy tree of its own size.
        bias = {"most_nodes": self.exact, **self.bias} if self.exact else self.bias
        return load_knowledge(self.preset, self.background, bias, self.columns)

    def suited(self, knowledge: Knowledge, pieces: Sequence[Piece], notify: Notify) -> Knowledge:
        """The knowledge without inversions, if they would only tell analyses from chord symbols."""
        chosen = dict(checked_setting(*setting) for setting in self.bias.items())
        if "positions" in chosen or not mixes_inversions(pieces, knowledge.bias):
            return knowledge
        cause = "inversions are set aside, since chord symbols show fewer of them than analyses do"
        notify(Fault(f"{cause}; --bias positions=inversions keeps them"))
        return replace(knowledge, bias=knowledge.bias._replace(positions="numerals"))

    def record(self) -> dict[str, object]:
        """The settings that mattered, as plain values, without the folders of the user's files."""
        size = KINDS[self.kind].size
        return {
            "preset": PurePath(name_of(self.preset)).name,
            "background": [PurePath(name_of(each)).name for each in self.background],
            "bias": {name: str(value) for name, value in self.bias.items()},
            "kind": self.kind,
            "mc": self.mc,
            **({size: self.size} if size else {}),
            "class_weights": self.class_weights,
            "classes": list(self.classes),
            "seed": self.seed,
            **{name: getattr(self, name) for name in ("exact", "exact_pool", "exact_effort") if self.exact},
            **({"renotations": self.renotations} if self.renotations else {}),
            **({"source_weights": self.source_weights} if self.source_weights else {}),
            **({"penalty": self.penalty} if self.penalty != DEFAULT_PENALTY else {}),
        }
