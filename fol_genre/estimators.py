"""fol-genre for scikit-learn: a classifier, and a transformer that turns learned rules into features.

Needs the extra `sklearn`. A sample is a `Piece`, chart text such as "Dm7 G7 | C", or a list of symbols;
`X` is a sequence of samples, or a table with one column of them.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
    from sklearn.model_selection import StratifiedGroupKFold
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d
except ImportError as error:
    raise ImportError("fol_genre.estimators needs the extra: pip install 'fol-genre[sklearn]'") from error

from fol_genre.api import train
from fol_genre.errors import SettingError
from fol_genre.formats.corpus import piece_from_text
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model import Prediction
from fol_genre.learning.settings import DEFAULT_PENALTY, DEFAULT_PRESET, Settings
from fol_genre.logic.background.bias import SETTINGS
from fol_genre.logic.background.names import Background
from fol_genre.logic.parallel.resources import Resources

Samples = Iterable[Any]

_BIAS = "bias__"


def _rows(samples: Samples) -> Samples:
    if isinstance(samples, str):
        raise ValueError("X is one text; give a list of pieces")
    is_column = getattr(samples, "ndim", 1) == 2 and samples.shape[1] == 1  # type: ignore[attr-defined]
    return np.asarray(samples)[:, 0] if is_column else samples


def _parts(samples: Samples) -> set[tuple[str, str]]:
    return {(each.part_of, each.id) for each in samples if isinstance(each, Piece) and each.part_of}


class PieceFolds(StratifiedGroupKFold):  # type: ignore[misc]
    """Stratified folds that keep the parts of a piece together, for `cv=`. It needs no `groups`."""

    def split(self, X: Samples, y: Any, groups: Any = None) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        if groups is None:
            groups = [getattr(each, "part_of", None) or f"row {row}" for row, each in enumerate(_rows(X))]
        yield from super().split(X, y, groups)


@dataclass(repr=False, eq=False)
class _Learner(BaseEstimator):  # type: ignore[misc]
    """The parameters are those of `Settings`, with `jobs` and the `dialect` of chart text."""

    kind: str = Settings.kind
    _: KW_ONLY
    preset: Background = DEFAULT_PRESET
    background: Sequence[Background] = ()
    bias: Mapping[str, object] | None = None
    mc: int = Settings.mc
    rules: int = Settings.rules
    trees: int = Settings.trees
    class_weights: Literal["balanced"] | Mapping[Any, float] | None = None
    seed: int = 0
    columns: Sequence[str] = ()
    exact: int | None = None
    exact_pool: int = Settings.exact_pool
    exact_effort: int = Settings.exact_effort
    renotations: int = 0
    source_weights: Mapping[str, float] | None = None
    penalty: int = DEFAULT_PENALTY
    jobs: int | None = None
    dialect: str | None = None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also `bias__lookahead` and the like; None leaves a setting to the preset."""
        bias = self.bias if isinstance(self.bias, Mapping) else {}
        nested = {_BIAS + name: bias.get(name) for name in SETTINGS} if deep else {}
        return {**super().get_params(deep), **nested}

    def set_params(self, **params: Any) -> Self:
        nested = {
            name.removeprefix(_BIAS): params.pop(name) for name in list(params) if name.startswith(_BIAS)
        }
        if unknown := sorted(nested.keys() - SETTINGS.keys()):
            raise SettingError(f"the bias has no setting '{unknown[0]}'; it has {', '.join(SETTINGS)}")
        super().set_params(**params)
        if nested:
            # A new mapping, since the old one is the caller's.
            bias = {**(self.bias or {}), **nested}
            self.bias = {name: value for name, value in bias.items() if value is not None} or None
        return self

    def fit(self, X: Samples, y: Any) -> Self:
        """Learn `model_`, which can be saved, explained and exported like any other."""
        samples = list(_rows(X))
        pieces, y = self._pieces(samples), column_or_1d(y)
        self.parts_ = _parts(samples)
        check_consistent_length(pieces, y)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if "" in map(str, self.classes_):
            raise ValueError("y holds an empty label")
        values = {each.name: getattr(self, each.name) for each in fields(Settings) if each.name != "classes"}
        values["bias"] = self.bias or {}
        if isinstance(self.class_weights, Mapping):
            # Equal labels may be written differently: 1, 1.0 and True.
            names = {label: str(label) for label in self.classes_}
            values["class_weights"] = {
                names.get(label, str(label)): weight for label, weight in self.class_weights.items()
            }
        labelled = [replace(piece, label=str(label)) for piece, label in zip(pieces, y, strict=True)]
        self.model_ = train(labelled, Settings(**values), Resources(self.jobs))
        return self

    def _pieces(self, samples: Samples) -> list[Piece]:
        pieces = []
        for row, sample in enumerate(samples):
            # Resampling may repeat a piece, so its row is its id.
            name = f"row {row:08}"
            if isinstance(sample, Piece):
                pieces.append(replace(sample, id=name))
            else:
                text = (
                    sample
                    if isinstance(sample, str)
                    else " ".join(getattr(each, "symbol", each) for each in sample)
                )
                pieces.append(piece_from_text(text, self.dialect, name))
        return pieces

    def _predictions(self, samples: Samples) -> list[Prediction]:
        check_is_fitted(self)
        samples = list(_rows(samples))
        if unseen := _parts(samples) - self.parts_:
            learned = {whole for whole, _ in self.parts_}
            if any(whole in learned for whole, _ in unseen):
                cause = "other parts of these pieces were learned from, which flatters any score"
                warnings.warn(f"{cause}; cross-validate with cv=PieceFolds()", stacklevel=3)
        return self.model_.predict(self._pieces(samples), Resources(self.jobs))


class GenreClassifier(ClassifierMixin, _Learner):  # type: ignore[misc]
    """A tree, a scorecard or a forest of first-order rules over chords."""

    def predict(self, X: Samples) -> NDArray[Any]:
        labels = [each.label for each in self._predictions(X)]
        index = {str(label): number for number, label in enumerate(self.classes_)}
        return np.asarray(self.classes_[[index[label] for label in labels]])

    def predict_proba(self, X: Samples) -> NDArray[np.float64]:
        rows = [[each.probabilities[str(label)] for label in self.classes_] for each in self._predictions(X)]
        return np.array(rows, np.float64).reshape(-1, len(self.classes_))


class RuleFeatures(TransformerMixin, _Learner):  # type: ignore[misc]
    """One column of 0 or 1 for each leading pattern of a learned model, to join to other features."""

    def transform(self, X: Samples) -> NDArray[np.float64]:
        predictions = self._predictions(X)
        patterns = self.model_.classifier.leading_patterns
        rows = [[pattern in each.matches for pattern in patterns] for each in predictions]
        return np.array(rows, np.float64).reshape(len(predictions), len(patterns))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(
            [", ".join(map(str, each)) for each in self.model_.classifier.leading_patterns], object
        )
