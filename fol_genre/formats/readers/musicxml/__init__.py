"""MusicXML, partwise or timewise, plain or packed as `.mxl`: its `<harmony>` elements, or else its notes."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from xml.etree.ElementTree import Element

from fol_genre.errors import BareScoreError, InputError, NoChordsError
from fol_genre.formats.common.bars import Bar, piece_from_bars
from fol_genre.formats.common.repeats import Mark, Sign
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.musicxml.part import Part
from fol_genre.formats.readers.musicxml.safe_xml import parse, unpack_score
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import transposed
lazy from fol_genre.formats.readers.musicxml.notes import PartWithNotes, recognise_into

_ROOTS = ("score-partwise", "score-timewise")


def read(source: Source) -> Iterator[Piece | InputError]:
    data = unpack_score(source) if source.data.startswith(b"PK") else source.data
    score, parts = _parsed(source, data, Part)
    if any(part.chord_count for part in parts):
        main: Part = max(parts, key=lambda part: part.chord_count)
        yield with_cadential_six_fours(_piece(source, score, main, parts))
    elif parts and source.may_recognise:
        _, with_notes = _parsed(source, data, PartWithNotes)
        main, recognised = recognise_into(source, with_notes)
        yield recognised.finished(_piece(source, score, main, with_notes))
    else:
        raise (BareScoreError if parts else NoChordsError).at(
            "has no chord symbols (<harmony> elements)", source.name
        )


def _parsed[P: Part](source: Source, data: bytes, kind: type[P]) -> tuple[Element, list[P]]:
    """The score's root, emptied of its music, and its parts."""
    parts: dict[str, P] = {}

    def take(element: Element, parents: list[Element]) -> None:
        # The music is in a measure within a part, or in a part within a measure.
        if len(parents) == 2 and parents[0].tag in _ROOTS and parents[1].tag in ("part", "measure"):
            name = (element if element.tag == "part" else parents[1]).get("id", "")
            if name not in parts:
                parts[name] = kind(source)
            parts[name].read(element)

    score = parse(source, data, ("measure", "part"), take)
    if score.tag not in _ROOTS:
        raise source.fault(f"is no MusicXML score: its root element is <{score.tag[:30]}>")
    return score, list(parts.values())


def _piece(source: Source, score: Element, main: Part, parts: Sequence[Part]) -> Piece:
    titles = (score.findtext("work/work-title"), score.findtext("movement-title"))
    composer = (score.findtext("identification/creator[@type='composer']") or "").strip()
    written = _written(source, main, [part for part in parts if part is not main])
    return piece_from_bars(
        source,
        # One repeat may be opened both by a barline and by a sound.
        [item for same, run in groupby(written) for item in ([same] if same is Sign.REPEAT else run)],
        title=": ".join(dict.fromkeys(" ".join(title.split()) for title in titles if title and title.strip()))
        or None,
        # A signature without a mode does not say which of its two keys is meant.
        key=main.first_key if main.first_key and main.first_key.mode else None,
        columns={"composer": composer} if composer else None,
    )


def _written(source: Source, main: Part, others: list[Part]) -> Iterator[Bar | Mark | Section]:
    """The part with the most chords, as written. Other parts fill in its empty bars and missing signs."""
    disagree = False
    for across in zip_longest(*(part.measures for part in (main, *others))):
        measures = [measure for measure in across if measure]
        bar = next((measure.bar for measure in measures if measure.bar.chords), measures[0].bar)
        disagree |= any(measure.bar.chords not in ([], bar.chords) for measure in measures)
        chords = [(at, transposed(chord, -main.first_transposition)) for at, chord in bar.chords]
        bar, done = bar._replace(chords=chords), 0.0
        yield from max((measure.opening for measure in measures), key=len)
        yield from [measure.heading for measure in measures if measure.heading][:1]
        for at, mark in max((measure.middle for measure in measures), key=len):
            if 0 < at - done < bar.length:
                before, bar = bar.split_at(at - done)
                done = at
                yield before
            yield mark
        yield bar
        yield from max((measure.closing for measure in measures), key=len)
    if disagree:
        source.notice("parts differ in their chords; the part with the most is followed")
