"""Giving each piece of a corpus its id, its columns and its label."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.rows import fold
from fol_genre.formats.files import File
from fol_genre.formats.labels import LabelTable, garbled_from
from fol_genre.harmony.pieces import Piece

_FOLDER_COLUMNS = ("genre", "subgenre")


class Identities:
    """Remembers the ids that it has given, so that none is given twice."""

    def __init__(self, label: str, table: LabelTable | None) -> None:
        self._label = label
        self._table = table
        #: The file and line where each id was first met.
        self._places: dict[str, tuple[str, int | None]] = {}

    def identify(
        self, piece: Piece, file: File, path: str, format: str, names: Counter[str]
    ) -> Piece | InputError:
        """`path` is the file's name in messages, and `names` counts the names of its pieces so far."""
        columns = piece.columns
        from_folders = {} if self._table else dict(zip(_FOLDER_COLUMNS, file.folders, strict=False))
        if format == "table" and columns.get("id"):
            id = piece.id
            names[""] += 1
        else:
            names[piece.id] += 1
            id = f"{file.name}#{piece.id}" if piece.id else file.name
            if names[piece.id] > 1:
                id += f"~{names[piece.id]}"
        if format != "table":
            # Sorting files into folders says more than a tag that came with them.
            columns = {"format": format, **columns, **from_folders}
        elif from_folders:
            columns = {**from_folders, **columns}
        if self._table:
            columns = {**columns, **self._table.columns_for(id, os.path.normpath(Path(path).absolute()))}

        if id in self._places:
            first = Fault("", *self._places[id])
            cause = f"the id {id!r} is already used at {str(first)[:-2]}"
            if file.in_folder and first.file != path:
                cause += "; if one file is a table of the others, move it out of the folder"
            return InputError.at(cause, path, piece.line)
        self._places[id] = path, piece.line
        # A spreadsheet's heading for `main_genre` is `Main Genre`.
        written = columns.get(self._label, columns.get(self._label.replace("_", " "), ""))
        if meant := garbled_from(written):
            cause = (
                f"the label {meant!r} comes out as {written!r}: the file mixes encodings; save it as UTF-8"
            )
            return InputError.at(cause, path, piece.line)
        title = (piece.title or "").strip() or None
        return replace(piece, id=id, label=fold(written) or None, title=title, columns=columns, file=path)
