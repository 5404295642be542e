"""Rows of a start time, perhaps an end or a duration, and a chord label, in any separator."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fol_genre.errors import InputError
from fol_genre.formats.common.annotations import Labels, check_chords
from fol_genre.formats.common.free_text import note_names
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord

#: Seconds, as annotation files write them.
TIME = r"[-+]?(?:\d++(?:[.,]\d++|\.)?|\.\d++)(?:[eE][-+]?\d++)?"
_GAP = r'"?[ \t,;]++"?'
# The name of an audio file comes first only where Sonic Annotator writes many of them to one table.
_ROW = re.compile(
    rf'(?:(?P<audio>"[^"]*+"|[^",;\t]++)[,;\t][ \t]*+)??"?(?P<start>{TIME})(?:{_GAP}{TIME})?'
    rf'{_GAP} ?(?P<label>[^\s\d";.][^\s";]*+) ?"?'
)
_STARTS_WITH_TIME = re.compile(rf'"?{TIME}(?:{_GAP}"?{TIME}|"?$)')
_ENDS_WITH_LABEL = re.compile(r'(?:[,;\t]|\d )[ "]*+(?:N|[A-H](?:[#b:/m\d]\S{0,30})?)"?$')
_HEADER = re.compile(r"(?i)\b(?:chords?|label|value)\b")
# Annotations are rounded, so a row may start slightly before the one above it.
_ROUNDING_SECONDS = 0.01


class Recording(NamedTuple):
    """The rows about one audio file."""

    audio: str | None
    #: The line and the label of each.
    rows: list[tuple[int, str]]


def recordings(source: Source) -> Iterator[Recording]:
    """Raises a fault at the first row that is broken, or out of order."""
    recording = Recording(None, [])
    latest = float("-inf")
    for line, written in enumerate(source.lines, 1):
        text = written.strip(" \t,;\xa0")
        row = _ROW.fullmatch(text)
        if not row or text[0] == "#":
            _pass_over(source, text, line, is_above_rows=not recording.rows)
            continue
        audio, start, label = row.groups()
        if audio and (audio := audio.strip('" ')) and audio != recording.audio:
            if recording.rows:
                yield recording
            recording, latest = Recording(audio, []), float("-inf")
        time = float(start.replace(",", "."))
        if time < latest - _ROUNDING_SECONDS:
            cause = f"the time goes back from {latest:g} to {time:g}: sort the rows, or split the file"
            raise source.fault(cause, line)
        latest = time
        recording.rows.append((line, label))
    yield recording


def chords_of(source: Source, recording: Recording) -> list[Chord]:
    """Harte's labels and Chordino's are English, so other note names are tried only if that fails."""
    try:
        return _chords(source, recording, None)
    except InputError:
        if note_names(source) == "lead":
            raise
        return _chords(source, recording, source.dialect)


def _chords(source: Source, recording: Recording, dialect: str | None) -> list[Chord]:
    labels = Labels(source, dialect)
    chords = [labels.chord(label, line) for line, label in recording.rows]
    labels.check()
    check_chords(source, chords, title=recording.audio)
    return chords


def _pass_over(source: Source, text: str, line: int, is_above_rows: bool) -> None:
    if not text.strip('",; \t') or text[0] == "#":
        return
    if not is_above_rows or _STARTS_WITH_TIME.match(text) or _ENDS_WITH_LABEL.search(text[-50:]):
        raise source.fault(f"{text[:50]!r} is not a time in seconds and a chord label", line)
    if not _HEADER.search(text):
        source.notice(f"{text[:50]!r} is taken as a title, not as a chord", line)
