"""Harte's `.lab` files: a start, an end and a chord on each line."""

from collections.abc import Iterator

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.common.timed_rows import chords_of, recordings
from fol_genre.harmony.pieces import Piece


def read(source: Source) -> Iterator[Piece | InputError]:
    for recording in recordings(source):
        try:
            yield Piece(recording.audio or "", chords_of(source, recording), times=recording.times)
        except InputError as error:
            yield error
