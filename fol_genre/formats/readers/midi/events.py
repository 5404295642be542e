"""The messages of a Standard MIDI File, in order of time.

mido decodes each message. Its `MidiFile` is not used: it refuses a file for padding, a chunk of another kind
or a nonsensical key signature, and it drops the delay before a meta message that it does not know.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import SEEK_CUR, BytesIO
from operator import itemgetter
from typing import NamedTuple

from mido import KeySignatureError, Message, MetaMessage
from mido.midifiles.meta import build_meta_message
from mido.midifiles.midifiles import read_byte, read_bytes, read_chunk_header, read_file_header, read_message

from fol_genre.formats.common.limits import MAX_MIDI_BYTES, MAX_MIDI_TRACKS
from fol_genre.formats.common.source import Source

# A RIFF or MacBinary wrapper may come before the header.
_LONGEST_WRAPPER = 256
_META, _END_OF_TRACK = 0xFF, 0x2F
_SYSTEM_EXCLUSIVE = (0xF0, 0xF7)
_PADDING = re.compile(rb"(.)\1*+", re.DOTALL)


class Events(NamedTuple):
    """The events of one piece."""

    #: The ticks in a quarter note or, if negative, a time code.
    division: int
    #: Each message after its tick and its track.
    messages: list[tuple[int, int, Message | MetaMessage]]


def read_events(source: Source) -> list[Events]:
    """A file of type 2 has a piece in each track, and any other has one in all."""
    if len(source.data) > MAX_MIDI_BYTES:
        raise source.fault(f"is larger than the limit of {MAX_MIDI_BYTES >> 20} MB for a MIDI file")
    if (start := source.data.find(b"MThd", 0, _LONGEST_WRAPPER)) < 0:
        raise source.fault("is no MIDI file: it does not start with a MIDI header")
    stream = BytesIO(source.data)
    stream.seek(start)
    try:
        kind, tracks, division = read_file_header(stream)
        if not 0 <= tracks <= MAX_MIDI_TRACKS:
            raise source.fault(f"has more than the limit of {MAX_MIDI_TRACKS:,} tracks")
        if kind not in (0, 1, 2) or not (division & 0xFF if division < 0 else division):
            raise source.fault("is a damaged MIDI file: its header is not valid")
        pieces = [Events(division, []) for _ in range(tracks if kind == 2 else 1)]
        for track in range(tracks):
            messages = ((tick, track, message) for tick, message in _next_track(stream, source.data))
            pieces[track % len(pieces)].messages.extend(messages)
    except EOFError:
        raise source.fault("is a damaged MIDI file: it is cut short") from None
    except OSError, ValueError:
        raise source.fault(f"is a damaged MIDI file: it cannot be read at byte {stream.tell():,}") from None
    for piece in pieces:
        piece.messages.sort(key=itemgetter(0))
    return pieces


def _next_track(stream: BytesIO, data: bytes) -> Iterator[tuple[int, Message | MetaMessage]]:
    """Each message after its tick. `stream` reads `data`, and is left at the end of the track."""
    name, size = read_chunk_header(stream)
    while name != b"MTrk":
        stream.seek(size, SEEK_CUR)
        name, size = read_chunk_header(stream)
    end = stream.tell() + size
    tick = status = 0
    while stream.tell() < end:
        tick += _number(stream)
        first = read_byte(stream)
        if first == _META:
            kind, content = read_byte(stream), read_bytes(stream, _number(stream))
            with suppress(KeySignatureError, LookupError, ValueError):
                yield tick, build_meta_message(kind, content)
            if kind == _END_OF_TRACK and _PADDING.fullmatch(data, stream.tell(), end):
                stream.seek(end)
        elif first in _SYSTEM_EXCLUSIVE:
            read_bytes(stream, _number(stream))
        else:
            # A message may leave out a status that is the same as the last.
            status, content = (first, []) if first >= 0x80 else (status, [first])
            # Some programs write velocities above 127, which do no harm.
            yield tick, read_message(stream, status, content, 0, clip=True)
    if stream.tell() > end:
        raise ValueError("a message runs past the end of its track")


def _number(stream: BytesIO) -> int:
    """A delay or a length: up to four bytes of seven bits, the last of which is below 128."""
    number = 0
    for _ in range(4):
        byte: int = read_byte(stream)
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number
    raise ValueError("a number is too long")
