"""Rows of a start time, perhaps an end or a duration, and a chord label, in any separator."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.annotations import Labels, check_chords
from fol_genre.formats.common.chord_evidence import is_meant_as_chord
from fol_genre.formats.common.free_text import note_names
from fol_genre.formats.common.rows import fold, read_records
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord

#: Seconds, as annotation files write them.
TIME = r"[-+]?(?:\d++(?:[.,]\d++|\.)?|\.\d++)(?:[eE][-+]?\d++)?"
_GAP = r'"?[ \t,;]++"?'
_LABEL = r'(?:\([^()]*+\)|[^\s\d",;.])(?:\([^()]*+\)|[^\s",;])*+'
# The name of an audio file comes first only where Sonic Annotator writes many of them to one table.
_ROW = re.compile(
    rf'(?:(?P<audio>"[^"]*+"|[^",;\t]++)[,;\t][ \t]*+)??"?(?P<start>{TIME})(?:{_GAP}(?P<end>{TIME}))?'
    rf'{_GAP} ?(?P<labels>{_LABEL}(?: ?"?[,;\t] ?"?{_LABEL}){{0,30}}+) ?"?'
)
_STARTS_WITH_TIME = re.compile(rf'"?{TIME}(?:{_GAP}"?{TIME}|"?$)')
_ENDS_WITH_LABEL = re.compile(r'(?:[,;\t]|\d )[ "]*+(?:N|[A-H](?:[#b:/m\d]\S{0,30})?)"?$')

# What the columns of a header are called.
_UNIT = r"(?:[ _]?(?:time|s|sec|seconds|\(s\)))?"
_START = rf"(?:start|begin|onset|time|timestamp){_UNIT}"
_END = rf"(?:end|stop|offset){_UNIT}"
_DURATION = rf"(?:duration|dur|length){_UNIT}"
_AUDIO = r"(?:audio|file|track|song|piece)(?:[ _]?(?:name|id))?|id|title"
_CHORD_COLUMN = re.compile(r"(?i)chord|shorthand|harte")
_OTHER_COLUMN = re.compile(r"(?i)key|tonic|tonality|beat|section|segment|structure|form|part|note|pitch")
_HEADER_WORD = re.compile(r"(?i)\b(?:chords?|label|value)\b")


def _has_cell(name: str) -> str:
    return rf'(?=(?:.*[,;\t])?[ "]*+(?:{name})[ "]*+(?:[,;\t]|$))'


#: The header of a table of times. `time` beside `chords` is rather the metre in a table of pieces.
TIMED_HEADER = (
    rf"(?i)^{_has_cell(_START)}(?:{_has_cell(_END)}|{_has_cell('chord|label')}(?!{_has_cell('chords')}))"
)

# Annotations are rounded, so a row may start slightly before the one above it.
_ROUNDING_SECONDS = 0.01
# Keys and sections are few and last long. Chords are many, and last a few seconds.
_MOST_KEYS = 40
_SHORTEST_MEAN_KEY_SECONDS = 12
# Isophonics writes `Key E:minor`, and others `E minor`.
_KEY_LABEL = r"Key\s+\S+|\S+ (?:major|minor)\b"
_KEY_OR_LETTER = re.compile(r"[A-H][#b]?(?::?(?:m|min|maj|minor|major))?|[A-H]\d")
#: The first line of a file whose chords could be taken for keys.
CHORDS_COMMENT = "# chords"


class _Row(NamedTuple):
    line: int
    audio: str | None
    start: float
    end: float | None
    labels: list[str]


class Recording(NamedTuple):
    """The rows about one audio file."""

    audio: str | None
    #: The line and the label of each.
    rows: list[tuple[int, str]]
    #: The start of each, and its end or duration if it has one.
    numbers: list[tuple[float, float | None]]

    @property
    def times(self) -> list[tuple[float, float]] | None:
        """A row without an end lasts until the next, and the last such row has no length."""
        starts = [start for start, _ in self.numbers]
        ends = [end for _, end in self.numbers]
        if not all(math.isfinite(number or 0) for number in (*starts, *ends)):
            return None
        if _are_durations(self.numbers):
            ends = [None if length is None else round(start + length, 9) for start, length in self.numbers]
        return [
            (start, max(start, following) if end is None or end < start else end)
            for start, end, following in zip(starts, ends, [*starts[1:], starts[-1]], strict=True)
        ]


def _are_durations(numbers: Sequence[tuple[float, float | None]]) -> bool:
    """Whether most second numbers come before their own start, or reach the next one better as durations."""
    votes = 0
    for (start, second), (following, _) in zip(numbers, [*numbers[1:], (None, None)], strict=True):
        if second is not None and start > 0:
            is_nearer = following is not None and abs(start + second - following) < abs(second - following)
            votes += 1 if second < start or is_nearer else -1
    return votes > 0


def recordings(source: Source) -> list[Recording]:
    """Raises a fault if the labels are no chords, or at the first row that is broken or out of order.

    Such a row fails the whole file, as it is unclear which recording the rest belong to.
    """
    header = re.search(TIMED_HEADER + ".*", source.head(4096), re.MULTILINE)
    names, rows = _named_rows(source, header[0]) if header else ([], list(_bare_rows(source)))
    column = _chord_column(source, names, rows)
    found = [Recording(None, [], [])]
    latest = float("-inf")
    for line, audio, start, end, labels in rows:
        if audio and audio != found[-1].audio:
            found.append(Recording(audio, [], []))
            latest = float("-inf")
        if start < latest - _ROUNDING_SECONDS:
            cause = f"the time goes back from {latest:g} to {start:g}: sort the rows, or split the file"
            raise source.fault(cause, line)
        if len(labels) != len(rows[0].labels):
            raise source.fault(f"has another number of labels than line {rows[0].line}", line)
        latest = start
        found[-1].rows.append((line, labels[column]))
        found[-1].numbers.append((start, end))
    return [recording for recording in found if recording.rows]


def _named_rows(source: Source, header: str) -> tuple[list[str], list[_Row]]:
    """The names of the columns that may hold chords, and the rows of a table that has a header."""
    cells = [fold(cell.strip('" ')) for cell in re.split("[,;\t]", header)]
    start, end, duration, audio = (
        next(filter(re.compile(f"(?:{name})$").match, cells), "")
        for name in (_START, _END, _DURATION, _AUDIO)
    )
    names = [name for name in cells if name not in ("", start, end, duration, audio)]
    names = list(filter(_CHORD_COLUMN.search, names)) or list(filterfalse(_OTHER_COLUMN.search, names))
    rows = []
    for record in read_records(source, [start]):
        if isinstance(record, InputError):
            raise record
        line, row = record
        if not re.fullmatch(TIME, row[start]):
            raise source.fault(f"{row[start][:50]!r} is not a time in seconds", line)
        labels = [row.get(name, "") for name in names]
        onset, offset = _seconds(row[start]) or 0, _seconds(row.get(end))
        if offset is None and (length := _seconds(row.get(duration))) is not None:
            offset = round(onset + length, 9)
        rows.append(_Row(line, row.get(audio), onset, offset, labels))
    return names, rows


def _bare_rows(source: Source) -> Iterator[_Row]:
    is_above_rows = True
    for line, written in enumerate(source.lines, 1):
        text = written.strip(" \t,;\xa0")
        if text[:1] != "#" and (row := _ROW.fullmatch(text)):
            is_above_rows = False
            audio, labels = (row["audio"] or "").strip('" '), re.findall(_LABEL, row["labels"])
            yield _Row(line, audio, _seconds(row["start"]) or 0, _seconds(row["end"]), labels)
        else:
            _pass_over(source, text, line, is_above_rows)


def _seconds(text: str | None) -> float | None:
    return float(text.replace(",", ".")) if text and re.fullmatch(TIME, text) else None


def _chord_column(source: Source, names: list[str], rows: list[_Row]) -> int:
    """Of several columns of labels, the one that tells the most chords apart."""
    columns = [set(labels) for labels in zip(*(row.labels for row in rows), strict=False)]
    chords = [set(filter(is_meant_as_chord, labels)) for labels in columns]
    if not any(chords):
        raise _no_chords(source, rows[0].line if rows else None)
    column = max(range(len(chords)), key=lambda place: len(chords[place]))
    if sum(map(bool, chords)) > 1:
        source.notice(f"has several columns of chords; {names[column] if names else column + 1!r} is read")
    seconds = (rows[-1].end or rows[-1].start) - rows[0].start
    first_line = fold(source.head(200).partition("\n")[0])
    is_named = first_line == CHORDS_COMMENT or (names and _CHORD_COLUMN.search(names[column]))
    if not is_named and could_be_keys(chords[column], len(rows), seconds):
        cause = (
            f"has keys or sections, not chords: a label lasts {seconds / len(rows):.0f} seconds on average. "
            f"If they are chords, put the line '{CHORDS_COMMENT}' first"
        )
        raise NoChordsError.at(cause, source.name, rows[0].line)
    return column


def could_be_keys(labels: Iterable[str], rows: int, seconds: float) -> bool:
    is_slow = rows <= _MOST_KEYS and seconds >= _SHORTEST_MEAN_KEY_SECONDS * rows
    return is_slow and all(map(_KEY_OR_LETTER.fullmatch, labels))


def _no_chords(source: Source, line: int | None) -> NoChordsError:
    return NoChordsError.at(
        "has no chords: is it an annotation of beats, keys or sections?", source.name, line
    )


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
        if not any(map(is_meant_as_chord, re.findall(_LABEL, re.sub(_KEY_LABEL, "", source.head(4096))))):
            raise _no_chords(source, line)
        raise source.fault(f"{text[:50]!r} is not a time in seconds and a chord label", line)
    if not _HEADER_WORD.search(text):
        source.notice(f"{text[:50]!r} is taken as a title, not as a chord", line)
