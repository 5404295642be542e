"""Humdrum files: the chords of a `**harte`, `**jazz` or `**harm` spine, or else those of `**kern` notes."""

import re
from collections.abc import Iterator

from fol_genre.errors import BareScoreError, InputError, NoChordsError
from fol_genre.formats.common.bars import piece_from_bars
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.humdrum.spines import Record, Score, scores
from fol_genre.formats.readers.humdrum.timeline import Timeline
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
lazy from fol_genre.formats.readers.humdrum.notes import TimelineOfNotes

# Chord symbols come first, as they say more than the numerals that are often made from them.
_CHORD_SPINES = ("**harte", "**jazz", "**harm")


def read(source: Source) -> Iterator[Piece | InputError]:
    found = list(scores(source))
    if not found:
        raise source.fault("is no Humdrum file: no line names its spines, as **harm does")
    for number, score in enumerate(found, 1):
        try:
            yield _piece(source, score, str(number) if len(found) > 1 else "")
        except InputError as error:
            yield error


def _piece(source: Source, score: Score, id: str) -> Piece:
    spines = [
        spine
        for kind in _CHORD_SPINES
        for spine, name in enumerate(score.kinds)
        if name == kind and any(_has_data(record, spine) for record in score.records)
    ]
    if spines:
        if rivals := [spine for spine in spines[1:] if score.kinds[spine] == score.kinds[spines[0]]]:
            source.notice(f"has {len(rivals) + 1} {score.kinds[spines[0]]} spines; the first is read")
        return with_cadential_six_fours(_piece_from(source, score, Timeline(source, score, spines[0]), id))
    if "**kern" not in score.kinds or not source.may_recognise:
        refusal = BareScoreError if "**kern" in score.kinds else NoChordsError
        raise refusal.at("has no chords in a **harm, **harte or **jazz spine", source.name)
    timeline = TimelineOfNotes(source, score)
    return timeline.score.finished(_piece_from(source, score, timeline, id))


def _piece_from(source: Source, score: Score, timeline: Timeline, id: str) -> Piece:
    composer = score.references.get("COM") or score.references.get("COC")
    return piece_from_bars(
        source,
        timeline.written(),
        id=id,
        title=score.references.get("OTL"),
        key=timeline.first_key,
        columns={"composer": composer} if composer else None,
    )


def _has_data(record: Record, spine: int) -> bool:
    return any(re.match(r"[^.*=]", token) for token in record.tokens_of(spine))
