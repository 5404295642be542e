"""Dealing pieces into folds for cross-validation."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

lazy from networkx.utils import UnionFind

from fol_genre.errors import Fault, InputError, Notify, SettingError, check_range
from fol_genre.formats.common.rows import fold
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.summary import fingerprint
from fol_genre.learning.dataset import Dataset, columns_present, origin
from fol_genre.text import counted

MAX_FOLDS = 100


@dataclass(frozen=True)
class Folds:
    """Stratified, seeded folds that keep duplicates and parts together; or the folds that a column names."""

    count: int = 5
    #: Take each piece's fold from this column.
    fold_column: str | None = None
    #: Also keep together the pieces that share a value in this column, such as the movements of a work.
    group_column: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", check_range("the number of folds", self.count, 2, MAX_FOLDS))
        if self.fold_column and self.group_column:
            raise SettingError("give a fold column or a group column, not both")

    def __str__(self) -> str:
        if self.fold_column:
            return f"the folds of column '{self.fold_column}'"
        return f"{self.count} stratified folds" + (
            f", grouped by '{self.group_column}'" if self.group_column else ""
        )

    def refuse_as_facts(self, columns: Sequence[str]) -> None:
        refuse_as_fact(self.fold_column, "folds", columns)
        refuse_as_fact(self.group_column, "groups", columns)

    def deal(self, dataset: Dataset, seed: int, notify: Notify) -> dict[str, list[int]]:
        """The test pieces of each fold, by the fold's name."""
        if self.fold_column:
            return _from_column(dataset, self.fold_column, notify)
        groups = _groups(dataset, self.group_column, notify)
        if len(groups) < self.count:
            cause = f"{counted(len(groups), 'distinct piece')} or groups are too few for {self.count} folds"
            raise InputError.at(f"{cause}; lower --folds", origin(dataset.pieces))
        for label, count in zip(dataset.classes, dataset.counts(), strict=True):
            if count < self.count:
                cause = f"'{label}' has {counted(count, 'piece')}, too few for {self.count} folds"
                raise InputError.at(f"{cause}; lower --folds, or choose --classes", origin(dataset.pieces))
        return _stratified(groups, dataset.labels, self.count, seed)


def refuse_as_fact(name: str | None, role: str, columns: Sequence[str]) -> None:
    """A rule that could read the folds or the groups would learn the split, not the music."""
    if name and fold(name) in map(fold, columns):
        raise SettingError(f"the column '{name}' makes the {role}, so no rule may see it")


def column_values(pieces: Sequence[Piece], name: str) -> list[str]:
    if not any(fold(name) in piece.columns for piece in pieces):
        raise InputError.at(f"has no column '{name}' ({columns_present(pieces)})", origin(pieces))
    return [fold(piece.columns.get(fold(name), "")) for piece in pieces]


def _fingerprints(dataset: Dataset) -> list[str]:
    """A part has the fingerprint of its whole. Its own would chain together all songs that share a chorus."""
    parts: dict[int, list[str]] = {}
    for piece, whole in zip(dataset.pieces, dataset.wholes, strict=True):
        parts.setdefault(whole, []).append(fingerprint(piece))
    of_whole = {whole: "\uffff".join(sorted(each)) for whole, each in parts.items()}
    return [of_whole[whole] for whole in dataset.wholes]


def _from_column(dataset: Dataset, column: str, notify: Notify) -> dict[str, list[int]]:
    pieces = dataset.pieces
    # A spreadsheet may save the number 1 as 1.0.
    names = [name.removesuffix(".0") for name in column_values(pieces, column)]
    if blank := [piece for piece, name in zip(pieces, names, strict=True) if not name]:
        raise InputError(
            Fault(f"'{each.id}' has no value for '{column}'", each.file, each.line) for each in blank[:20]
        )
    folds: dict[str, list[int]] = {
        name: [] for name in sorted(set(names), key=lambda name: (len(name), name))
    }
    if not 2 <= len(folds) <= MAX_FOLDS:
        cause = f"column '{column}' names {counted(len(folds), 'fold')}; there must be from 2 to {MAX_FOLDS}"
        raise InputError.at(cause, origin(pieces))
    for row, name in enumerate(names):
        folds[name].append(row)
    first_fold: dict[str, str] = {}
    pairs = zip(_fingerprints(dataset), names, strict=True)
    if split := sum(first_fold.setdefault(changes, name) != name for changes, name in pairs):
        notify(
            Fault(f"column '{column}' puts {counted(split, 'duplicate')} in other folds, flattering accuracy")
        )
    return folds


def _groups(dataset: Dataset, column: str | None, notify: Notify) -> list[list[int]]:
    same: dict[str, list[int]] = {}
    for row, changes in enumerate(_fingerprints(dataset)):
        same.setdefault(changes, []).append(row)
    if duplicates := len(set(dataset.wholes)) - len(same):
        notify(
            Fault(
                f"{counted(duplicates, 'duplicate')} (up to transposition) kept in one fold with the original"
            )
        )
    if column is None:
        return list(same.values())
    sharing: dict[str | int, list[int]] = {}
    for row, name in enumerate(column_values(dataset.pieces, column)):
        sharing.setdefault(name or row, []).append(row)
    joined: UnionFind[int] = UnionFind()
    for rows in (*same.values(), *sharing.values()):
        joined.union(*rows)
    return sorted(sorted(group) for group in joined.to_sets())


def _stratified(
    groups: list[list[int]], labels: Sequence[int], count: int, seed: int
) -> dict[str, list[int]]:
    """Each group, the largest first, goes to the fold that has fewest pieces of its classes."""
    random.Random(seed).shuffle(groups)
    folds: list[list[int]] = [[] for _ in range(count)]
    held: list[Counter[int]] = [Counter() for _ in range(count)]
    for group in sorted(groups, key=len, reverse=True):
        own = [labels[row] for row in group]
        _, _, best = min((sum(held[n][label] for label in own), len(folds[n]), n) for n in range(count))
        folds[best] += group
        held[best].update(own)
    return {str(number): sorted(rows) for number, rows in enumerate(folds)}
