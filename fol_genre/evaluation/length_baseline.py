"""What a model scores if it knows only each piece's number of chord changes."""

from collections.abc import Sequence

import numpy as np

from fol_genre.logic.engine.candidates import Rows

_MOST_BANDS = 8
_MOST_STEPS = 200


def length_verdicts(lengths: Sequence[int], labels: Sequence[int], folds: Sequence[str]) -> list[int]:
    """The class of each piece by the bands of length that fit the other folds best."""
    all_lengths, all_labels, all_folds = np.array(lengths), np.array(labels), np.array(folds)
    verdicts = np.zeros(len(lengths), np.int64)
    for fold in set(folds):
        is_tested = all_folds == fold
        if not is_tested.all():
            thresholds, classes = _bands(all_lengths[~is_tested], all_labels[~is_tested])
            verdicts[is_tested] = classes[thresholds.searchsorted(all_lengths[is_tested])]
    return [int(each) for each in verdicts]


def _bands(lengths: Rows, labels: Rows) -> tuple[Rows, Rows]:
    """The longest length of each step but the last, and the class of each step.

    Neighbouring steps form at most one band for each class, with the fewest errors.
    """
    steps = np.unique(np.quantile(lengths, np.linspace(0, 1, _MOST_STEPS), method="lower"))[:-1]
    counts = np.zeros((len(steps) + 2, labels.max() + 1), np.int64)
    np.add.at(counts, (steps.searchsorted(lengths) + 1, labels), 1)
    below = counts.cumsum(axis=0)
    # right[start, stop]: the pieces of the largest class in a band, which cannot run backwards.
    right = np.array([(below - start).max(axis=1) for start in below])
    right[np.tril_indices(len(below), -1)] = -len(lengths)
    best, starts = right[0], [np.zeros(len(below), np.int64)]
    for _ in range(min(len(np.unique(labels)), _MOST_BANDS) - 1):
        totals = best[:, np.newaxis] + right
        best = totals.max(axis=0)
        starts.append(totals.argmax(axis=0))
    classes, stop = np.zeros(len(steps) + 1, np.int64), len(below) - 1
    for start in reversed(starts):
        classes[start[stop] : stop] = (below[stop] - below[start[stop]]).argmax()
        stop = int(start[stop])
    return steps.astype(np.int64), classes
