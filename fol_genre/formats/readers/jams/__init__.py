"""JAMS files, in the current layout (a list of `annotations`) and the one before it (a key per task)."""

import json
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from fol_genre.errors import InputError
from fol_genre.formats.common.annotations import Labels, check_chords, filled, stated_key
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_key

# The namespaces of each task, best first. The old layout files a task under its name.
_NAMESPACES = {"chord": ("chord", "chord_harte", "chord_roman"), "key": ("key_mode",)}
# The old layout gives a tonic as a pitch class, which has no spelling.
_TONICS = ("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")


class _Observation(NamedTuple):
    time: float
    value: str
    #: The tonic under a Roman numeral.
    tonic: Note | None = None


class _Damaged(Exception):
    """JSON that has not the shape of JAMS."""


def read(source: Source) -> Iterator[Piece | InputError]:
    try:
        document = json.loads(source.text)
    except json.JSONDecodeError as error:
        raise source.fault(f"is not JSON, or is cut short: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise source.fault("is not JAMS: it is nested too deep, or holds an endless number") from None
    try:
        piece = _piece(source, document)
    except _Damaged as error:
        raise source.fault(f"is not JAMS: {error}") from None
    yield piece


def _piece(source: Source, document: object) -> Piece:
    annotations = [found for found in _annotations(document, "chord") if _get(found, "data", list | dict, [])]
    if not annotations:
        raise source.fault("has no chord annotation")
    if len(annotations) > 1:
        source.notice(f"has {len(annotations)} chord annotations; the first is read")
    observations = _observations(annotations[0])
    chords = _chords(source, observations)
    metadata = _get(document, "file_metadata", dict, {})
    title = _get(metadata, "title", object, "")
    columns = filled([("artist", metadata.get("artist")), ("release", metadata.get("release"))])
    key = _key(source, document) or (Key(tonic) if (tonic := observations[0].tonic) else None)
    bars = _bars(annotations[0], observations)
    return Piece("", chords, title=str(title).strip() or None, key=key, bars=bars, columns=columns)


def _get(parent: object, name: str, kind: Any, default: object = None) -> Any:
    """A member of a JSON object, which must be of this kind. Without a default it must be there."""
    if not isinstance(parent, dict):
        raise _Damaged(f"an object with {name!r} is expected, not {str(parent)[:30]!r}")
    value = default if parent.get(name) is None else parent[name]
    if value is None or not isinstance(value, kind):
        raise _Damaged(f"{name!r} is missing" if value is None else f"{name!r} cannot be {str(value)[:30]!r}")
    return value


def _annotations(document: object, task: str) -> list[Any]:
    listed = _get(document, "annotations", list, [])
    current = [
        found for name in _NAMESPACES[task] for found in listed if _get(found, "namespace", str) == name
    ]
    old: list[Any] = _get(document, task, list, [])
    return current or old


def _observations(annotation: object) -> list[_Observation]:
    data = _get(annotation, "data", list | dict, [])
    if isinstance(data, dict):
        # The dense form: a list for each field.
        times, values = _get(data, "time", list), _get(data, "value", list)
        if len(times) != len(values) or not times:
            raise _Damaged("an annotation must have one value for each time")
        data = [{"time": time, "value": value} for time, value in zip(times, values, strict=True)]
    return sorted(map(_observation, data), key=lambda observation: observation.time)


def _observation(item: object) -> _Observation:
    if label := _get(item, "label", dict, {}):
        time = _get(_get(item, "start", dict), "value", int | float)
        pitch_class = _get(label, "secondary_value", object, "")
        tonic = Note.named(_TONICS[int(pitch_class)]) if pitch_class in range(12) else None
        return _Observation(time, _get(label, "value", str), tonic)
    time, value = _get(item, "time", int | float), _get(item, "value", str | dict)
    if isinstance(value, str):
        return _Observation(time, value)
    try:
        return _Observation(time, _get(value, "chord", str), parse_key(_get(value, "tonic", str)).tonic)
    except SymbolError as error:
        raise _Damaged(str(error)) from None


def _chords(source: Source, observations: list[_Observation]) -> list[Chord]:
    labels = Labels(source)
    chords = [
        labels.chord(value) if tonic is None or value[:1] in "ABCDEFGNX" else _numeral(source, value, tonic)
        for _, value, tonic in observations
    ]
    labels.check()
    check_chords(source, chords)
    return chords


def _numeral(source: Source, symbol: str, tonic: Note) -> Chord:
    from fol_genre.formats.common.numerals import NumeralError
    from fol_genre.formats.readers.jams.rock_numerals import rock_chord

    try:
        return rock_chord(symbol, tonic)
    except NumeralError as error:
        raise source.fault(str(error)) from None


def _key(source: Source, document: object) -> Key | None:
    for annotation in _annotations(document, "key"):
        for observation in _observations(annotation):
            if observation.value != "N":
                return stated_key(source, observation.value)
    return None


def _bars(annotation: object, observations: list[_Observation]) -> list[int] | None:
    """The rock corpus alone counts time in bars, from 0, and says so in a note."""
    if "units are measures" not in str(
        _get(_get(annotation, "sandbox", dict, {}), "import_notes", object, "")
    ):
        return None
    if not all(0 <= observation.time < math.inf for observation in observations):
        raise _Damaged("a chord lies in no bar")
    return [int(observation.time) + 1 for observation in observations]
