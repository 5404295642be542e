"""Reading a user's or a model's rules in a worker process, where a crash or an endless run does no harm."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from fol_genre.errors import InputError
from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.parallel.limits import limited
from fol_genre.logic.parallel.pool import Job, WorkerPool
from fol_genre.logic.parallel.process import WorkerDiedError
from fol_genre.logic.parallel.resources import Resources

#: Reading does not depend on the pieces, so no option changes these. The time is for each 100 KB of text.
READING_LIMITS = Resources(jobs=1, time_limit=60, memory_limit=2000)
_CHARACTERS_PER_LIMIT = 100_000


def run_isolated[Result](read: Callable[[], Result], files: Sequence[BackgroundFile]) -> Result:
    """The result of `read`, or an error that names the files."""
    names = ", ".join(file.name for file in files)
    scale = max(1, sum(len(file.text) for file in files) / _CHARACTERS_PER_LIMIT)
    try:
        with WorkerPool(replace(READING_LIMITS, time_limit=READING_LIMITS.time_limit * scale)) as pool:
            result: Result = next(pool.run([Job(_read_within_limits, (read, names))]))
    except WorkerDiedError as error:
        raise InputError.at(f"while these rules were read, {error}", names) from None
    return result


def _read_within_limits[Result](read: Callable[[], Result], files: str) -> Result:
    with limited(partial(_stopped, files)):
        return read()


def _stopped(files: str, limit: str, _option: str) -> InputError:
    return InputError.at(
        f"reading these rules was stopped at the limit of {limit}; a rule, a pool or a #const is too large",
        files,
    )
