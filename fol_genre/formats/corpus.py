"""From the user's inputs to pieces with their ids and labels."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from fol_genre.errors import Fault, InputError, NoChordsError, Notify, SettingError, ignore
from fol_genre.formats import detection
from fol_genre.formats.common.rows import fold
from fol_genre.formats.common.source import STDIN, Source, check_encoding
from fol_genre.formats.files import File, find_files
from fol_genre.formats.labels import LabelTable, garbled_from
from fol_genre.formats.notices import Notices
from fol_genre.formats.own_files import own_kind
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import DIALECTS
from fol_genre.progress import report_progress
from fol_genre.text import counted

PathLike = str | os.PathLike[str]

_FOLDER_COLUMNS = ("genre", "subgenre")
_MOST_FAULTS = 100
_MOST_NAMES = 5
_PIECES_PER_REPORT = 2000


def stream_pieces(
    inputs: PathLike | Iterable[PathLike],
    *,
    label: str = "genre",
    labels: PathLike | None = None,
    dialect: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
    notify: Notify | None = None,
    encoding: str | None = None,
) -> Iterator[Piece]:
    """The pieces in files and folders, one at a time; `-` is standard input.

    A piece's label is its column `label`, trimmed and in lower case, or else None. Subfolders fill the
    columns `genre` and `subgenre`, or the table `labels` fills any. Faults are raised together once the
    input has been read; with `skip_bad`, broken pieces go to `notify` instead, and are counted. Notices
    come at the end too. `encoding` is that of every text file, and is otherwise detected.
    """
    _check_choice("dialect", dialect, DIALECTS)
    _check_choice("format", format, detection.FORMATS)
    check_encoding(encoding)
    paths = [os.fspath(path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    if not paths:
        raise SettingError("no input was given")
    table = None if labels is None else LabelTable(os.fspath(labels), fold(label), encoding)
    reader = _CorpusReader(fold(label), table, dialect, format, encoding)
    return _good_pieces(reader, paths, skip_bad, notify or ignore)


def read_pieces(
    inputs: PathLike | Iterable[PathLike],
    *,
    label: str = "genre",
    labels: PathLike | None = None,
    dialect: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
    notify: Notify | None = None,
    encoding: str | None = None,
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
            encoding=encoding,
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


class _CorpusReader:
    """One pass over the inputs."""

    def __init__(
        self,
        label: str,
        table: LabelTable | None,
        dialect: str | None,
        format: str | None,
        encoding: str | None,
    ) -> None:
        self.label = label
        self.table = table
        self.dialect = dialect
        self.format = format
        self.encoding = encoding
        self.notices = Notices()
        self.not_chord_files: list[str] = []
        self.files_without_chords: list[str] = []
        #: The file and line where each id was first met.
        self.places: dict[str, tuple[str, int | None]] = {}

    def read(self, paths: list[str]) -> Iterator[Piece | InputError]:
        files = list(find_files(paths, self.not_chord_files.append))
        for done, file in enumerate(files):
            if isinstance(file, InputError):
                yield file
            elif not (file.in_folder and self.is_label_table(file.path)):
                yield from self.read_file(file, done, len(files))
            report_progress("Reading", done + 1, len(files))
        self.note_passed_over(self.not_chord_files, "as hidden, linked twice or not a chord file")
        self.note_passed_over(self.files_without_chords, "with no chords")
        if self.table:
            for notice in filter(None, [*self.table.source.notices, self.table.unused()]):
                self.notices.add(notice)

    def note_passed_over(self, paths: list[str], reason: str) -> None:
        if paths:
            more = len(paths) - _MOST_NAMES
            names = ", ".join(paths[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
            self.notices.add(Fault(f"passed over {counted(len(paths), 'file')} {reason}: {names}"))

    def is_label_table(self, path: str) -> bool:
        return self.table is not None and os.path.realpath(path) == os.path.realpath(self.table.source.name)

    def open(self, file: File) -> tuple[Source, str] | None:
        """A file and its format, unless it lies in a folder and is no chord file."""
        suffix = Path(file.path).suffix.lower()
        if not file.in_folder or detection.has_known_extension(suffix):
            source = Source.load(file.path, self.dialect, self.encoding)
            if not (file.in_folder and own_kind(source.data)):
                return source, detection.recognise(source, self.format)
        elif not detection.is_media(suffix):
            try:
                source = Source.load(file.path, self.dialect, self.encoding)
            except InputError:
                return None
            if name := detection.recognise_by_content(source, self.format):
                return source, name
        return None

    def read_file(self, file: File, done: int, total: int) -> Iterator[Piece | InputError]:
        source = None
        names: Counter[str] = Counter()
        try:
            if not (opened := self.open(file)):
                self.not_chord_files.append(file.path)
                return
            source, format = opened
            lines = 0
            for number, result in enumerate(_results(source, format, file.in_folder), 1):
                if isinstance(result, Piece):
                    if number % _PIECES_PER_REPORT == 0:
                        lines = lines or source.data.count(b"\n") + 1
                        report_progress("Reading", done + min((result.line or 0) / lines, 1), total)
                    result = self.identify(result, source, file, format, names)
                yield result
        except InputError as error:
            if file.in_folder and isinstance(error, NoChordsError) and not names:
                self.files_without_chords.append(file.path)
                return
            missing = source is None and file.path != STDIN and not os.path.lexists(file.path)
            yield _Unskippable(error.faults) if names or missing else error
        for notice in source.notices if source else ():
            self.notices.add(notice)

    def identify(
        self, piece: Piece, source: Source, file: File, format: str, names: Counter[str]
    ) -> Piece | InputError:
        """The piece with its final id, columns and label."""
        path = source.name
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
        written = columns.get(self.label, "")
        if meant := garbled_from(written):
            cause = (
                f"the label {meant!r} comes out as {written!r}: the file mixes encodings; save it as UTF-8"
            )
            return InputError.at(cause, path, piece.line)
        title = (piece.title or "").strip() or None
        return replace(piece, id=id, label=fold(written) or None, title=title, columns=columns, file=path)


def _results(source: Source, format: str, in_folder: bool) -> Iterator[Piece | InputError]:
    """A file's pieces and faults. Raises `NoChordsError` if it has neither, or is a side file in a folder."""
    chordless: list[Fault] = []
    has_results = False
    try:
        for result in detection.reader(format)(source):
            if isinstance(result, NoChordsError):
                chordless += result.faults
            elif (
                isinstance(result, InputError)
                and not has_results
                and in_folder
                and detection.is_side_file(source)
            ):
                raise result
            else:
                has_results = True
                yield result
    except InputError as error:
        if not has_results and in_folder and detection.is_side_file(source):
            raise NoChordsError(error.faults) from None
        raise
    if not has_results:
        raise NoChordsError(
            chordless if len(chordless) == 1 else [Fault("holds no pieces with chords", source.name)]
        )
    for fault in chordless:
        source.notice(f"{fault.cause}, and is left out", fault.line)


def _good_pieces(reader: _CorpusReader, paths: list[str], skip_bad: bool, notify: Notify) -> Iterator[Piece]:
    faults: list[Fault] = []
    good = skipped = 0
    try:
        for result in reader.read(paths):
            if isinstance(result, Piece):
                good += 1
                yield result
            elif skip_bad and not isinstance(result, _Unskippable):
                skipped += 1
                for fault in result.faults:
                    reader.notices.add(fault._replace(cause=f"skipped: {fault.cause}"))
            else:
                faults += result.faults
                if len(faults) > _MOST_FAULTS:
                    faults[_MOST_FAULTS:] = [Fault(f"stopped after {_MOST_FAULTS} faults; there are more")]
                    break
    finally:
        for notice in reader.notices:
            notify(notice)
    if skipped:
        notify(Fault(f"skipped {counted(skipped, 'bad piece')} and read {good}"))
    if faults:
        raise InputError(faults)
    if not good:
        raise InputError(Fault("holds no piece that can be read", path) for path in paths[:_MOST_NAMES])
