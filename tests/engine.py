"""One pool of workers for all the tests of a process, since starting one takes longer than most tests."""

import atexit
from functools import cache

from fol_genre import Resources
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import fit_all, make_task
from fol_genre.logic.parallel.pool import WorkerPool


@cache
def pool():
    started = WorkerPool(Resources(jobs=2)).__enter__()
    atexit.register(started.__exit__)
    return started


def learned(pieces, settings):
    """The classifier that `train` gives."""
    dataset = Dataset.of(pieces)
    tasks = [(make_task(dataset, settings), ())]
    return fit_all(pool(), settings.knowledge(), dataset, settings, tasks, print)[0].classifier
