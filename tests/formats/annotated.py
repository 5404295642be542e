"""What the tests of the annotation, ChordPro and lyrics readers share."""

from fol_genre.errors import InputError
from fol_genre.formats import detection
from fol_genre.formats.common.source import Source


def read_all(format, source):
    """The pieces of a source, and its notices. The first broken piece is raised."""
    pieces = list(detection.reader(format)(source))
    for piece in pieces:
        if isinstance(piece, InputError):
            raise piece
    return pieces, [f"{notice.line}: {notice.cause}" for notice in source.notices]


def read_text(format, text, dialect=None):
    (piece,), notices = read_all(format, Source.of_text("song", text, dialect))
    return piece, notices


def read_sheet(text):
    """The piece in a text, in whichever format it is recognised as."""
    source = Source.of_text("song.txt", text)
    (piece,), _ = read_all(detection.format_of(source), source)
    return piece


def read_file(format, path):
    source = Source.load(str(path))
    assert detection.format_of(source) == format
    (piece,), _ = read_all(format, source)
    return piece


def symbols(piece):
    return " ".join(chord.symbol for chord in piece.chords)


def roots(piece):
    return " ".join(str(chord.root or "-") for chord in piece.chords)


def changes(piece):
    return [piece.chords[index][1:4] for index in piece.changes()]
