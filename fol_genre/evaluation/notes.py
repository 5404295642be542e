"""What a reader must know of the input to judge a result's figures. It travels with the result."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from fol_genre.errors import Fault, Notify
from fol_genre.harmony.pieces import Piece
from fol_genre.resources import STARTER_CORPUS

_STARTER = Fault(
    "the starter corpus was written by a language model to illustrate the method, "
    "so figures on it are no measure of accuracy"
)
#: The folders of an absolute path within a sentence.
_FOLDERS = re.compile(r"""(?<!\S)(?:[A-Za-z]:)?[/\\]+(?:[^\s/\\][^/\\,:'"]*[/\\])+""")


class Listener:
    """Passes each notice on, and keeps it."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self.heard: list[Fault] = []

    def __call__(self, notice: Fault) -> None:
        self.heard.append(notice)
        self._notify(notice)


def notes_on(pieces: Sequence[Piece], *notices: Iterable[Fault]) -> tuple[str, ...]:
    """The notices as sentences that name none of the user's folders, since a result gets passed around."""
    is_starter = str(STARTER_CORPUS) in {piece.file for piece in pieces}
    faults = [*([_STARTER] if is_starter else []), *(fault for some in notices for fault in some)]
    return tuple(
        str(Fault(_FOLDERS.sub("", cause), file and without_folders(file), line))
        for cause, file, line in faults
    )


def without_folders(path: str) -> str:
    """An absolute path is cut to its last name. A relative one says nothing of the machine, and stays."""
    return PurePath(path).name if PurePath(path).anchor else path
