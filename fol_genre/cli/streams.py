"""Making the standard streams dependable, however the command was started."""

import io
import os
import sys
from typing import Any

#: What stands in for each closed stream. Opened the wrong way round, stdin and stdout still fail when used.
_STAND_INS = (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"))


class _Notices(io.TextIOWrapper):
    """A stderr whose failure does not stop the work."""

    has_failed = False

    def write(self, text: str) -> int:
        try:
            super().write(text)
            super().flush()
        except OSError as error:
            self.has_failed = not isinstance(error, BrokenPipeError)
            discard(self)
        return len(text)


def prepare_streams() -> None:
    for descriptor, (name, flags, mode) in enumerate(_STAND_INS):
        if getattr(sys, name) is None:
            # This takes the lowest free descriptor, which is the closed one, before any file can.
            os.open(os.devnull, flags)
            setattr(sys, name, open(descriptor, mode, closefd=False))  # noqa: SIM115
    # Under PYTHONUNBUFFERED, Python drops whatever a short write leaves over. A buffer writes all or fails.
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        sys.stdout = io.TextIOWrapper(_buffered(sys.stdout), sys.stdout.encoding)
    if sys.__stderr__ and sys.stderr is sys.__stderr__:
        sys.stderr = _Notices(_buffered(sys.__stderr__), sys.__stderr__.encoding)
    # A console that lacks a character shows a question mark, and does not end the run.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def notices_were_lost() -> bool:
    """Whether stderr failed, other than by a reader that has had enough."""
    return isinstance(sys.stderr, _Notices) and sys.stderr.has_failed


def discard(stream: Any) -> None:
    """Send what is still buffered, and all that follows, nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _buffered(stream: Any) -> io.BufferedWriter:
    return open(stream.fileno(), "wb", closefd=False)
