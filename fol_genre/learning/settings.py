"""What to learn."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, get_args

from fol_genre.errors import SettingError, check_range

Kind = Literal["tree", "rules", "forest"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DEFAULT_PRESET = "harmony"
MAX_RULES = 500
MAX_TREES = 10_000


@dataclass(frozen=True)
class Settings:
    """Everything that decides which model is learned from a corpus."""

    preset: str = DEFAULT_PRESET
    #: Names of built-in vocabularies, or paths of `.lp` files, added to the preset.
    background: Sequence[str | os.PathLike[str]] = ()
    #: Changes to the preset's language bias, such as `{"lookahead": 3}`.
    bias: Mapping[str, object] = field(default_factory=dict)
    kind: Kind = "tree"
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

    def __post_init__(self) -> None:
        for name in ("background", "classes"):
            value = getattr(self, name)
            object.__setattr__(
                self, name, (value,) if isinstance(value, str | os.PathLike) else tuple(value or ())
            )
        if self.kind not in KINDS:
            raise SettingError(f"unknown kind '{self.kind}'; choose from {', '.join(KINDS)}")
        check_range("mc", self.mc, 1)
        check_range("rules", self.rules, 1, MAX_RULES)
        check_range("trees", self.trees, 1, MAX_TREES)
        check_range("seed", self.seed, 0, 2**63)
        weights = self.class_weights
        if weights not in (None, "balanced") and not (
            isinstance(weights, Mapping)
            and all(isinstance(each, Real) and 1e-6 <= float(each) <= 1e6 for each in weights.values())
        ):
            raise SettingError(
                "class weights are 'balanced', or a number from 0.000001 to 1000000 for each class"
            )
