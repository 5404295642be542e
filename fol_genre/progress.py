"""How far a long job has got, for whoever listens. The command line draws it as a bar."""

from collections.abc import Callable
from contextvars import ContextVar

#: Called with the name of the current step and the share of it that is done, from 0 to 1.
listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


def report_progress(step: str, done: float, total: float) -> None:
    if (listen := listener.get()) and total:
        listen(step, done / total)
