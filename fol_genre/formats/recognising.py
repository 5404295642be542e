"""Recognising the chords of many files at once."""

import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
lazy from multiprocessing import current_process

lazy import loky  # type: ignore[import-untyped]

from fol_genre.errors import FolGenreError, InputError, NoChordsError
from fol_genre.formats import detection
from fol_genre.formats.files import File
from fol_genre.formats.opening import Opened, Opener
from fol_genre.progress import report_progress

#: What became of each version that was tried.
_Outcomes = list[Opened | InputError]
_Pieces = Sequence[Sequence[File]]

# Below this, MIDI files and scores are read sooner than processes start.
_FEWEST_FOR_PROCESSES = 32
# An idle worker ends after this, so that none outlives a caller that was killed.
_IDLE_SECONDS = 10
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def recognise_all(pieces: _Pieces, opener: Opener, jobs: int | None) -> Iterator[_Outcomes]:
    """For each piece in order, its versions as far as the first that is not refused for having no chords."""
    recognise = partial(_recognise, opener)
    recordings = sum(detection.played_format(versions[0].suffix) == "audio" for versions in pieces)
    is_long = recordings > 1 or len(pieces) >= _FEWEST_FOR_PROCESSES
    results = _in_processes(recognise, pieces, jobs) if is_long and jobs != 1 else map(recognise, pieces)
    for done, outcomes in enumerate(results, 1):
        report_progress("Recognising chords", done, len(pieces))
        yield outcomes


def _in_processes(
    recognise: Callable[[Sequence[File]], _Outcomes], pieces: _Pieces, jobs: int | None
) -> Iterator[_Outcomes]:
    """Threads would queue for the interpreter, and loky's processes need no `__main__` guard."""

    workers = min(jobs or loky.cpu_count(), len(pieces))
    # A daemon, such as a Dask worker, may start no process.
    if workers == 1 or current_process().daemon:
        yield from map(recognise, pieces)
        return
    executor = loky.ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env=_ONE_THREAD,
    )
    try:
        for future in [executor.submit(recognise, versions) for versions in pieces]:
            yield future.result()
    except loky.BrokenProcessPool:
        raise FolGenreError(
            "a process that recognised chords was ended, perhaps for memory; try --jobs 1"
        ) from None
    finally:
        executor.shutdown(kill_workers=True)


def _recognise(opener: Opener, versions: Sequence[File]) -> _Outcomes:
    outcomes: _Outcomes = []
    for file in versions:
        try:
            opened = opener.open(file, recognise=True)
            if not opened:
                raise NoChordsError.at("is no chord file", file.path)
            return [*outcomes, opened._replace(results=list(opened.results), data=b"")]
        except NoChordsError as error:
            outcomes.append(error)
        except InputError as error:
            return [*outcomes, error]
    return outcomes
