"""The kinds of model. A new kind is one package, with a `model` and a `learner`, and one row here."""

from typing import NamedTuple

from fol_genre.learning.classifier import Classifier
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.tree.model import Tree


class Kind(NamedTuple):
    classifier: type[Classifier]
    #: The field of `Settings` that says how large a model is to be, if one does.
    size: str | None = None
    #: Which of the `LearnerSettings` its learner reads.
    learner_settings: tuple[str, ...] = ()

    @property
    def learner(self) -> str:
        """The name of the module that has its `learn`. Prediction never imports it."""
        return self.classifier.__module__.removesuffix("model") + "learner"


KINDS = {
    "tree": Kind(
        Tree, learner_settings=("most_depth", "most_nodes", "criterion", "confidence", "significance")
    ),
    "rules": Kind(Scorecard, size="rules", learner_settings=("significance",)),
    "forest": Kind(Forest, size="trees", learner_settings=("most_depth", "criterion", "significance")),
}
