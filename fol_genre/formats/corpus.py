"""From the user's inputs to pieces with their ids and labels."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.formats import detection
from fol_genre.formats.common.rows import fold
from fol_genre.formats.common.source import Source
from fol_genre.formats.files import File, find_files
from fol_genre.formats.labels import LabelTable
from fol_genre.formats.own_files import own_kind
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import DIALECTS
from fol_genre.text import counted

PathLike = str | os.PathLike[str]

_FOLDER_COLUMNS = ("genre", "subgenre")
_MOST_FAULTS = 100
_MOST_NAMES = 5


def stream_pieces(
    inputs: PathLike | Iterable[PathLike],
    *,
    label: str = "genre",
    labels: PathLike | None = None,
    dialect: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
    notify: Notify | None = None,
) -> Iterator[Piece]:
    """The pieces in files and folders, one at a time; `-` is standard input.

    A piece's label is its column `label`, trimmed and in lower case, or else None. Subfolders fill the
    columns `genre` and `subgenre`, or the table `labels` fills any. Faults are raised together once the
    input has been read; with `skip_bad`, broken pieces go to `notify` instead, and are counted.
    """
    _check_choice("dialect", dialect, DIALECTS)
    _check_choice("format", format, detection.FORMATS)
    paths = [os.fspath(path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    if not paths:
        raise SettingError("no input was given")
    table = None if labels is None else LabelTable(os.fspath(labels), fold(label))
    tell = notify or ignore
    return _good_pieces(
        _CorpusReader(fold(label), table, dialect, format, tell).read(paths), paths, skip_bad, tell
    )


def read_pieces(
    inputs: PathLike | Iterable[PathLike],
    *,
    label: str = "genre",
    labels: PathLike | None = None,
    dialect: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
    notify: Notify | None = None,
) -> list[Piece]:
    """All the pieces that `stream_pieces` gives."""
    return list(
        stream_pieces(
            inputs,
            label=label,
            labels=labels,
            dialect=dialect,
            format=format,
            skip_bad=skip_bad,
            notify=notify,
        )
    )


def piece_from_text(
    text: str, dialect: str | None = None, id: str = "typed", notify: Notify | None = None
) -> Piece:
    """The piece in typed chart text, such as `Dm7 G7 | C`."""
    _check_choice("dialect", dialect, DIALECTS)
    source = Source.of_text(id, text, dialect)
    (piece,) = detection.reader("chart")(source)
    if isinstance(piece, InputError):
        raise piece
    for notice in source.notices:
        (notify or ignore)(notice)
    return replace(piece, id=id)


def _check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise SettingError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")


class _Unskippable(InputError):
    """A fault that is not one bad piece: an input that is missing, or a file that fails halfway."""


def _good_pieces(
    results: Iterator[Piece | InputError], paths: list[str], skip_bad: bool, notify: Notify
) -> Iterator[Piece]:
    faults: list[Fault] = []
    good = skipped = 0
    for result in results:
        if isinstance(result, Piece):
            good += 1
            yield result
        elif skip_bad and not isinstance(result, _Unskippable):
            skipped += 1
            for fault in result.faults:
                notify(fault._replace(cause=f"skipped: {fault.cause}"))
        else:
            faults += result.faults
            if len(faults) > _MOST_FAULTS:
                faults[_MOST_FAULTS:] = [Fault(f"stopped after {_MOST_FAULTS} faults; there are more")]
                break
    if skipped:
        notify(Fault(f"skipped {counted(skipped, 'bad piece')} and read {good}"))
    if faults:
        raise InputError(faults)
    if not good:
        raise InputError(Fault("holds no piece that can be read", path) for path in paths[:_MOST_NAMES])


class _CorpusReader:
    """One pass over the inputs."""

    def __init__(
        self, label: str, table: LabelTable | None, dialect: str | None, format: str | None, notify: Notify
    ) -> None:
        self.label = label
        self.table = table
        self.dialect = dialect
        self.format = format
        self.notify = notify
        self.passed_over: list[str] = []
        #: The file and line where each id was first met.
        self.places: dict[str, tuple[str, int | None]] = {}

    def read(self, paths: list[str]) -> Iterator[Piece | InputError]:
        for file in find_files(paths, self.passed_over.append):
            if isinstance(file, InputError):
                yield file
            elif not (file.in_folder and self.is_label_table(file.path)):
                yield from self.read_file(file)
        if self.passed_over:
            more = len(self.passed_over) - _MOST_NAMES
            names = ", ".join(self.passed_over[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
            self.notify(Fault(f"passed over as hidden or not a chord file: {names}"))
        if self.table and (notice := self.table.unused()):
            self.notify(notice)

    def is_label_table(self, path: str) -> bool:
        return self.table is not None and os.path.realpath(path) == os.path.realpath(self.table.source.name)

    def open(self, file: File) -> tuple[Source, str] | None:
        """A file and its format, unless it lies in a folder and is no chord file."""
        suffix = Path(file.path).suffix.lower()
        if not file.in_folder or detection.has_known_extension(suffix):
            source = Source.load(file.path, self.dialect)
            if not (file.in_folder and own_kind(source.data)):
                return source, detection.recognise(source, self.format)
        elif not detection.is_media(suffix):
            # What is neither named like a chord file nor text is no chord file.
            with suppress(InputError):
                source = Source.load(file.path, self.dialect)
                if name := detection.recognise_by_content(source, self.format):
                    return source, name
        self.passed_over.append(file.path)
        return None

    def read_file(self, file: File) -> Iterator[Piece | InputError]:
        source = None
        names: Counter[str] = Counter()
        results = 0
        try:
            if opened := self.open(file):
                source, format = opened
                for result in detection.reader(format)(source):
                    results += 1
                    self.pass_on_notices(source)
                    yield (
                        result
                        if isinstance(result, InputError)
                        else self.identify(result, file, format, names)
                    )
                if not results:
                    raise source.fault("holds no pieces")
        except InputError as error:
            missing = source is None and file.path != "-" and not os.path.lexists(file.path)
            yield _Unskippable(error.faults) if names or missing else error
        if source:
            self.pass_on_notices(source)

    def pass_on_notices(self, source: Source) -> None:
        for notice in source.notices:
            self.notify(notice)
        source.notices.clear()

    def identify(self, piece: Piece, file: File, format: str, names: Counter[str]) -> Piece | InputError:
        """The piece with its final id, columns and label."""
        path = "stdin" if file.path == "-" else file.path
        columns = piece.columns
        from_folders = {} if self.table else dict(zip(_FOLDER_COLUMNS, file.folders, strict=False))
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
        if self.table:
            columns = {**columns, **self.table.columns_for(id, os.path.normpath(Path(path).absolute()))}

        if id in self.places:
            first = Fault("", *self.places[id])
            return InputError.at(f"the id {id!r} is already used at {str(first)[:-2]}", path, piece.line)
        self.places[id] = path, piece.line
        label = fold(columns.get(self.label, "")) or None
        title = (piece.title or "").strip() or None
        return replace(piece, id=id, label=label, title=title, columns=columns, file=path)
