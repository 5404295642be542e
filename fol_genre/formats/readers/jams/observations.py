"""The observations of a JAMS annotation in time order, whichever layout the file has."""

from collections.abc import Iterable
from itertools import chain, repeat
from typing import NamedTuple

import msgspec

from fol_genre.formats.readers.jams import schema
from fol_genre.harmony.notes import Note
from fol_genre.harmony.symbols import parse_key

# The old layout gives a tonic as a pitch class, which has no spelling.
_TONICS = ("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")
_LONGEST_SECONDS = 1e9


class Observation(NamedTuple):
    time: float
    value: str
    #: The tonic under a Roman numeral.
    tonic: Note | None = None
    end: float | None = None


def annotations_in(
    listed: list[schema.Annotation] | None, namespaces: Iterable[str], old: list[schema.Annotation] | None
) -> list[schema.Annotation]:
    current = [found for name in namespaces for found in listed or () if found.namespace == name]
    return [found for found in current or old or () if found.data]


def observations_of(annotation: schema.Annotation) -> list[Observation]:
    data = annotation.data or []
    if isinstance(data, dict):
        dense = msgspec.convert(data, schema.DenseData)
        durations = chain(dense.duration if isinstance(dense.duration, list) else (), repeat(None))
        found = list(map(_observation, dense.time, dense.value, durations, strict=False))
    elif isinstance(data[0], dict) and "label" in data[0]:
        found = list(map(_old_observation, msgspec.convert(data, list[schema.OldObservation])))
    else:
        rows = msgspec.convert(data, list[schema.Observation])
        found = [_observation(row.time, row.value, row.duration) for row in rows]
    return sorted(found, key=lambda observation: observation.time)


def _observation(time: float, value: str | schema.Numeral, duration: object) -> Observation:
    end = time + length if (length := _seconds(duration)) is not None else None
    if isinstance(value, str):
        return Observation(time, value, None, end)
    return Observation(time, value.chord, parse_key(value.tonic).tonic, end)


def _old_observation(row: schema.OldObservation) -> Observation:
    pitch_class = row.label.secondary_value
    tonic = Note.named(_TONICS[int(pitch_class)]) if pitch_class in range(12) else None
    end = _seconds(row.end.get("value")) if isinstance(row.end, dict) else None
    return Observation(row.start.value, row.label.value, tonic, end)


def _seconds(value: object) -> float | None:
    """An end or a duration. The chords do not depend on it, so a bad one is no fault."""
    return value if isinstance(value, int | float) and 0 <= value < _LONGEST_SECONDS else None
