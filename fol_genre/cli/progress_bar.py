"""What a long command is doing and how far it has got, on stderr."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click
lazy from rich.console import Console
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar
lazy from rich.table import Table
lazy from rich.text import Text

from fol_genre.progress import listener

#: In seconds. A quick command shows nothing, and never imports rich.
_TERMINAL_DELAY, _LOG_DELAY, _REDRAW = 1, 10, 0.1

_drawing = threading.RLock()
_bars: list[Live] = []


@contextmanager
def bar_hidden() -> Iterator[None]:
    """Clears the bar for other output. Its next redraw brings it back."""
    with _drawing:
        while _bars:
            _bars.pop().stop()
        yield


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """A terminal gets a bar, with the share done where the work reports one. A log gets one line."""
    ended, started = threading.Event(), time.monotonic()
    current: tuple[str, float | None] = (doing, None)

    def listen(step: str, share: float) -> None:
        nonlocal current
        current = (step, share) if share < 1 else (doing, None)

    def tick() -> None:
        if not sys.stderr.isatty():
            if not ended.wait(_LOG_DELAY):
                click.echo(f"{doing}... {_LOG_DELAY} s", err=True)
        elif not ended.wait(_TERMINAL_DELAY):
            while not ended.wait(_REDRAW):
                _draw(*current, time.monotonic() - started)

    ticker, token = threading.Thread(target=tick, daemon=True), listener.set(listen)
    ticker.start()
    try:
        yield
    finally:
        ended.set()
        ticker.join()
        with bar_hidden():
            listener.reset(token)


def _draw(step: str, share: float | None, seconds: float) -> None:
    line = Table.grid(padding=(0, 1))
    bar = ProgressBar(None if share is None else 1, share or 0, width=30)
    figures = f"{seconds:.0f} s" if share is None else f"{share:.0%}  {seconds:.0f} s"
    line.add_row(Text(f"{step}..."), bar, figures)
    with _drawing:
        if not _bars:
            console = Console(stderr=True)
            _bars.append(
                Live(
                    console=console,
                    auto_refresh=False,
                    transient=True,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
            )
            _bars[0].start()
        _bars[0].update(line, refresh=True)
