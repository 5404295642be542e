"""Opening one file of a corpus, and reading it with the reader of its format."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fol_genre.errors import BareScoreError, Fault, InputError, NoChordsError
from fol_genre.formats import detection
from fol_genre.formats.common.source import Source
from fol_genre.formats.files import File
from fol_genre.formats.own_files import own_kind
from fol_genre.harmony.pieces import Piece


class Opened(NamedTuple):
    """A file that is being read."""

    #: Its name in messages.
    path: str
    format: str
    #: Raises a fault that concerns the whole file, and `NoChordsError` if that has no chords.
    results: Iterable[Piece | InputError]
    #: Complete once the results have been gone through.
    notices: list[Fault]
    #: Its bytes, for telling how far reading has got.
    data: bytes = b""


class Opener(NamedTuple):
    """What the user has said about every file."""

    dialect: str | None
    format: str | None
    encoding: str | None

    def open(self, file: File, recognise: bool) -> Opened | None:
        """None if the file lies in a folder and is no chord file. With `recognise`, notes may give chords."""
        if not (found := self._load(file)):
            return None
        source, format = found
        source.may_recognise = recognise
        return Opened(
            source.name, format, _results(source, format, file.in_folder), source.notices, source.data
        )

    def _load(self, file: File) -> tuple[Source, str] | None:
        suffix = file.suffix
        # A forced format neither makes sound of a folder's other files, nor text of its sound.
        played = detection.played_format(suffix)
        if (
            file.in_folder
            and self.format not in (None, played)
            and (played or self.format in detection.PLAYED_FORMATS)
        ):
            return None
        if not file.in_folder or detection.has_known_extension(suffix):
            source = Source.load(file.path, self.dialect, self.encoding)
            if not (file.in_folder and own_kind(source.data)):
                return source, detection.format_of(source, self.format)
        elif not detection.is_media(suffix):
            try:
                source = Source.load(file.path, self.dialect, self.encoding)
            except InputError:
                return None
            if name := detection.format_by_content(source, self.format):
                return source, name
        return None


def _results(source: Source, format: str, in_folder: bool) -> Iterator[Piece | InputError]:
    """A file's pieces and faults. Raises `NoChordsError` if it has neither, or is a side file in a folder."""
    chordless: list[Fault] = []
    has_results = has_bare_score = False

    def is_side_file() -> bool:
        return in_folder and not has_results and detection.is_side_file(source)

    try:
        for result in detection.reader(format)(source):
            if isinstance(result, NoChordsError):
                chordless += result.faults
                has_bare_score = has_bare_score or isinstance(result, BareScoreError)
            elif isinstance(result, InputError) and is_side_file():
                raise NoChordsError(result.faults)
            else:
                has_results = True
                yield result
    except InputError as error:
        if not isinstance(error, NoChordsError) and is_side_file():
            raise NoChordsError(error.faults) from None
        raise
    if not has_results:
        raise (BareScoreError if has_bare_score else NoChordsError)(
            chordless if len(chordless) == 1 else [Fault("holds no pieces with chords", source.name)]
        )
    for fault in chordless:
        source.notice(f"{fault.cause}, and is left out", fault.line)
