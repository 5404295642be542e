"""Finding the files that the user's inputs name."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.source import STDIN

_HIDDEN = re.compile(
    r"\..*|~\$.*|.*~|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL
)
_DOCUMENTATION = re.compile(
    r"(?:read[ _-]?me(?:[ ._-]\w+)?|licen[cs]e|copying|changelog|authors|credits|notice)(?:\.txt|\.html?)?"
    r"|.*\.(?:md|rst|bak|orig)",
    re.IGNORECASE | re.DOTALL,
)


class File(NamedTuple):
    path: str
    #: What the ids of its pieces start with.
    name: str
    #: The names of the folders that label it, outermost first.
    folders: tuple[str, ...] = ()
    #: Whether it was found in a folder, rather than named by the user.
    in_folder: bool = False


def find_files(inputs: Sequence[str], passed_over: Callable[[str], None]) -> Iterator[File | InputError]:
    """The files that the inputs name, in the order given, and within a folder by name."""
    names = [Path(os.path.normpath(Path(path).absolute())).name for path in inputs]
    uses = Counter(names)
    folders = {path for path in inputs if path != STDIN and os.path.isdir(path)}  # noqa: PTH112 (never raises)
    for path, name in zip(inputs, names, strict=True):
        unique = name if uses[name] == 1 else Path(path).as_posix()
        if path not in folders:
            yield File(path, "stdin" if path == STDIN else _printable(unique))
            continue
        prefix = (unique,) if len(inputs) > 1 else ()
        # In `train jazz/ pop/` the folders themselves are the labels.
        own_label = (name,) if len(folders) > 1 else ()
        for entry in _walk(path, passed_over):
            if isinstance(entry, InputError):
                yield entry
            else:
                file, parts = entry
                labels = tuple(map(_printable, parts[:-1] or own_label))
                yield File(file, _printable("/".join(prefix + parts)), labels, in_folder=True)


def _printable(name: str) -> str:
    """A name that can be printed and saved, even if the file system holds it in another encoding."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _walk(top: str, passed_over: Callable[[str], None]) -> Iterator[tuple[str, tuple[str, ...]] | InputError]:
    """Each file under a folder, with the parts of its path from there."""
    visited = set()
    pending: list[tuple[str, tuple[str, ...]]] = [(top, ())]
    while pending:
        folder, parts = pending.pop()
        subfolders = []
        try:
            real = os.path.realpath(folder)
            if real in visited:
                passed_over(folder)
                continue
            visited.add(real)
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                if _HIDDEN.fullmatch(entry.name):
                    passed_over(entry.path)
                elif entry.is_dir():
                    subfolders.append((entry.path, (*parts, entry.name)))
                # A broken link goes on, to be reported; a pipe or a device would hang the run.
                elif _DOCUMENTATION.fullmatch(entry.name) or (
                    not entry.is_file() and Path(entry.path).exists()
                ):
                    passed_over(entry.path)
                else:
                    yield entry.path, (*parts, entry.name)
        except OSError as error:
            yield InputError([Fault(f"cannot be read: {error.strerror}", folder)])
        pending.extend(reversed(subfolders))
