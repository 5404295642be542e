"""The keys and segments of a JAMS file, laid over its chords. A broken annotation of them is passed over."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import msgspec

from fol_genre.formats.common.sections import named_sections
from fol_genre.formats.readers.jams import schema
from fol_genre.formats.readers.jams.namespaces import key_name
from fol_genre.formats.readers.jams.observations import Observation, annotations_in, observations_of
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.symbols import SymbolError, key_or_none

#: Best first.
_SEGMENT_NAMESPACES = ("segment_open", "segment_salami_function", "segment_tut", "segment_salami_upper")


def with_local_keys(
    chords: list[Chord], timed: Sequence[Observation], document: schema.Document
) -> list[Chord]:
    """A file that states one key does not say that the piece stays in it, so its chords get none."""
    labels = _labels(timed, document.annotations, ["key_mode"], document.old_keys)
    keys = {start: key_or_none(key_name(label)) for start, label in labels.items()}
    if len(set(keys.values()) - {None}) < 2:
        return chords
    key = None
    placed = []
    for index, chord in enumerate(chords):
        key = keys.get(index, key)
        placed.append(chord if chord.analysis else analysed(chord, key=key))
    return placed


def sections_of(timed: Sequence[Observation], document: schema.Document) -> Sequence[tuple[int, str]] | None:
    labels = _labels(timed, document.annotations, _SEGMENT_NAMESPACES, document.old_segments)
    headings = (
        (start, "" if label.lower() in ("silence", "end") else label) for start, label in labels.items()
    )
    return named_sections(headings, len(timed))


def _labels(
    timed: Sequence[Observation],
    listed: list[schema.Annotation] | None,
    namespaces: Iterable[str],
    old: object,
) -> dict[int, str]:
    """The labels of the first such annotation, each by the index of the first chord that it mostly covers."""
    try:
        found = annotations_in(
            listed, namespaces, msgspec.convert(old or [], list[schema.Annotation], from_attributes=True)
        )
        spans = observations_of(found[0]) if found else []
    except msgspec.ValidationError, SymbolError:
        return {}
    middles = [(chord.time + (chord.end or chord.time)) / 2 for chord in timed] if spans else []
    return {bisect_left(middles, span.time): span.value for span in spans}
