"""The CSV that Sonic Annotator writes for Chordino's chord estimates, of one recording or of many."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.common.timed_rows import Recording, chords_of, recordings
from fol_genre.harmony.pieces import Piece


def read(source: Source) -> Iterator[Piece | InputError]:
    return (_piece(source, recording) for recording in recordings(source))


def _piece(source: Source, recording: Recording) -> Piece | InputError:
    try:
        chords = chords_of(source, recording)
    except InputError as error:
        return error
    if recording.audio is None:
        # Sonic Annotator adds the plugin's name to that of the audio file.
        return Piece("", chords, title=source.stem.partition("_vamp_")[0], times=recording.times)
    # A Windows path takes either kind of slash.
    title = PureWindowsPath(recording.audio).stem
    columns, line = {"audio": recording.audio}, recording.rows[0][0]
    return Piece(title, chords, title=title, columns=columns, line=line, times=recording.times)
