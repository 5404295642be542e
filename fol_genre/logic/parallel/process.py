"""The far side of `workers.py`: a process that runs the jobs it is sent, until its input closes."""

import gc
import os
import pickle
import sys
import threading
import time
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from fol_genre.errors import FolGenreError
from fol_genre.logic.crew import Crew
from fol_genre.logic.parallel.limits import Limits


def serve(limits: Limits, modules: list[str], cores: int) -> None:
    """Import `modules` while the first job is being made ready. A job is `function(watchdog, *arguments)`."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    answering = threading.Lock()
    watchdog = Crew(limits, cores)
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def answer(value: object, failed: bool = False) -> None:
        with answering:
            answers.write(pickle.dumps((failed, value)))
            answers.flush()

    def guard() -> None:
        while (breach := watchdog.breach()) is None:
            time.sleep(0.05)
        answer(breach, failed=True)
        os._exit(1)

    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    threading.Thread(target=guard, daemon=True).start()
    # Jobs make millions of small tuples and few cycles.
    gc.set_threshold(200_000)
    for module in modules:
        import_module(module)
    subject: object = watchdog
    while True:
        try:
            function, arguments, settles = pickle.loads(jobs.get())
            if settles:
                subject = function(subject, *arguments)
            else:
                answer(function(subject, *arguments))
        except FolGenreError as error:
            answer(error, failed=True)
        except Exception:
            answer(RuntimeError(f"the engine failed:\n{traceback.format_exc()}"), failed=True)


def _listen(requests: BinaryIO, jobs: "SimpleQueue[bytes]") -> None:
    """However the parent ends, its pipe closes; this thread then ends the process, even while it grounds."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)
