"""The errors that fol-genre raises on purpose. Any other exception is a bug."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self


class Fault(NamedTuple):
    """Something wrong with, or worth saying about, a place in the input."""

    cause: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


Notify = Callable[[Fault], None]


def ignore(notice: Fault) -> None:
    """Stands in when nobody listens for notices."""


class FolGenreError(Exception):
    """The base of every error that fol-genre raises on purpose."""


class InputError(FolGenreError):
    """Bad input, with every fault that was found in it."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    @classmethod
    def at(cls, cause: str, file: str | None = None, line: int | None = None) -> Self:
        """An error with a single fault."""
        return cls([Fault(cause, file, line)])


class NoChordsError(InputError):
    """A file, song or tune that holds no chords. Among others that do, it is counted and passed over."""


class SettingError(FolGenreError, ValueError):
    """A wrong call: a setting or argument that makes no sense whatever the input."""


def check_range(name: str, value: object, least: int, most: int = 2**31) -> None:
    if not hasattr(value, "__index__") or not least <= value.__index__() <= most:
        raise SettingError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
