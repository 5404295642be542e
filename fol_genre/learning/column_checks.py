"""Checks on the columns that a learner is given as facts: above all, that none gives the label away."""

from collections import deque

from fol_genre.errors import Fault, InputError, Notify, SettingError
from fol_genre.formats.common.rows import fold
from fol_genre.learning.dataset import Dataset, columns_present, origin
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.columns import cell, with_column_notices


def check_columns(dataset: Dataset, knowledge: Knowledge, notify: Notify, required: bool = True) -> None:
    """If the columns are `required`, some piece must have each.

    A piece does not know which column its label came from, so the cells are compared with the labels.
    """
    pieces = dataset.pieces
    for name in knowledge.columns:
        pairs = {(fold(text), fold(piece.label or "")) for piece in pieces if (text := cell(piece, name))}
        if required and not pairs:
            raise InputError.at(
                f"no piece has a value in column '{name}' ({columns_present(pieces)})", origin(pieces)
            )
        if pairs and all(text == label for text, label in pairs):
            raise SettingError(f"the column '{name}' holds the labels, which no rule may see")
        texts, labels = {text for text, _ in pairs}, {label for _, label in pairs}
        if len(pairs) == len(texts) == len(labels) > 1 and len(pieces) > len(pairs):
            notify(Fault(f"the column '{name}' has one value for each label, so it gives the label away"))
    if knowledge.columns and "column" not in knowledge.facts:
        notify(Fault("--column has no effect until background knowledge reads column(Piece, name, Value)"))
    deque(with_column_notices(pieces, knowledge.columns, notify), maxlen=0)
