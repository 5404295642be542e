"""JAMS files, in the current layout (a list of `annotations`) and the one before it (a key per task)."""

import json
import math
from collections.abc import Iterator

import msgspec

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.annotations import Labels, check_chords, filled, stated_key
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.jams import schema
from fol_genre.formats.readers.jams.namespaces import CHORD_NAMESPACES, Spelling, key_name
from fol_genre.formats.readers.jams.observations import Observation, annotations_in, observations_of
from fol_genre.formats.readers.jams.rock_numerals import rock_chord
from fol_genre.formats.readers.jams.spans import sections_of, with_local_keys
from fol_genre.formats.readers.romantext.roman_numerals import chord_of
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.numerals.numeral import NumeralError
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_key


def read(source: Source) -> Iterator[Piece | InputError]:
    try:
        # Unlike msgspec, json gives the line of a fault, and reads the NaN that Python writes.
        document = json.loads(source.text)
    except json.JSONDecodeError as error:
        raise source.fault(f"is not JSON, or is cut short: {error.msg}", error.lineno) from None
    except RecursionError, ValueError:
        raise source.fault("is not JAMS: it is nested too deep, or holds an endless number") from None
    try:
        piece = _piece(source, msgspec.convert(document, schema.Document))
    except (msgspec.ValidationError, SymbolError) as error:
        raise source.fault(f"is not JAMS: {error}") from None
    except NumeralError as error:
        raise source.fault(str(error)) from None
    yield with_cadential_six_fours(piece)


def _piece(source: Source, document: schema.Document) -> Piece:
    annotations = annotations_in(document.annotations, CHORD_NAMESPACES, document.old_chords)
    if not annotations:
        for other in document.annotations or ():
            if other.data and other.namespace.startswith("chord"):
                raise source.fault(f"has chords only in the namespace {other.namespace!r}, which is not read")
        raise NoChordsError.at("has no chord annotation", source.name)
    if len(annotations) > 1:
        source.notice(f"has {len(annotations)} chord annotations; the first is read")
    observations = observations_of(annotations[0])
    chords = _chords(source, annotations[0], observations)
    metadata = document.file_metadata or {}
    title = str(metadata.get("title") or "").strip() or None
    columns = filled((name, metadata.get(name)) for name in ("artist", "release"))
    columns |= filled([("genre", (document.sandbox or {}).get("genre"))])
    key = _key(source, document) or (Key(tonic) if (tonic := observations[0].tonic) else None)
    bars = _bars(source, annotations[0], observations)
    # ChoCo counts the time of a score in bars and beats.
    is_recording = bars is None and (document.sandbox or {}).get("type") != "score"
    return Piece(
        "",
        with_local_keys(chords, observations, document),
        title=title,
        key=key,
        bars=bars,
        columns=columns,
        sections=sections_of(observations, document),
        times=_times(observations) if is_recording else None,
    )


def _times(observations: list[Observation]) -> list[tuple[float, float]] | None:
    times = [
        (time, end) for time, _, _, end in observations if end is not None and 0 <= time <= end < math.inf
    ]
    return times if len(times) == len(observations) else None


def _chords(source: Source, annotation: schema.Annotation, observations: list[Observation]) -> list[Chord]:
    dialect, rewrite = CHORD_NAMESPACES.get(annotation.namespace, Spelling())
    corpus = str((annotation.annotation_metadata or {}).get("corpus"))
    labels = Labels(source, dialect)
    chords = []
    for _, value, tonic, _ in observations:
        if tonic and value[:1] not in "ABCDEFGNX":
            chords.append(rock_chord(value, tonic))
        elif annotation.namespace == "chord_roman" and not tonic and ":" in value:
            chords.append(_numeral_in_key(value, corpus))
        else:
            chords.append(labels.chord(rewrite(value)))
    labels.check()
    check_chords(source, chords)
    return chords


def _numeral_in_key(label: str, corpus: str) -> Chord:
    """ChoCo puts the key before each numeral, and keeps the conventions of the corpus that it came from."""
    key, _, numeral = label.partition(":")
    if "Rock" in corpus:
        return rock_chord(numeral, parse_key(key).tonic)
    if key.endswith((" major", " minor")):
        return chord_of(numeral, parse_key(key_name(key)), "cautionary", "cautionary")
    raise NumeralError(f"{label[:20]!r} is neither RomanText nor a rock numeral: read its source")


def _key(source: Source, document: schema.Document) -> Key | None:
    for annotation in annotations_in(document.annotations, ["key_mode"], document.old_keys):
        for observation in observations_of(annotation):
            if observation.value != "N":
                return stated_key(source, key_name(observation.value))
    return None


def _bars(source: Source, annotation: schema.Annotation, observations: list[Observation]) -> list[int] | None:
    """The rock corpus alone counts time in bars, from 0, and says so in a note."""
    if "units are measures" not in str((annotation.sandbox or {}).get("import_notes")):
        return None
    if not all(0 <= observation.time < math.inf for observation in observations):
        raise source.fault("is not JAMS: a chord lies in no bar")
    return [int(observation.time) + 1 for observation in observations]
