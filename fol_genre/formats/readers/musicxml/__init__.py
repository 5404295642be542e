"""MusicXML scores with `<harmony>` elements: partwise or timewise, plain or packed as `.mxl`."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fol_genre.errors import InputError
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.directions import direction, ending
from fol_genre.formats.common.repeats import Jump, Mark, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.musicxml.harmony import chord_of, key_of, number
from fol_genre.formats.readers.musicxml.safe_xml import LINE, parse, unpack_score
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece

_ROOTS = ("score-partwise", "score-timewise")
_SOUNDS: dict[str, Sign | Jump] = {
    "dacapo": Jump(),
    "dalsegno": Jump(to_segno=True),
    "fine": Sign.FINE,
    "tocoda": Sign.CODA,
}
_LIKE_A_CHORD = re.compile(r"[A-G][#b♯♭]?(?:m|maj|min|dim|aug|sus)?\d[\d#b♯♭()]*|[A-G][#b♯♭]?(?:m|dim|aug)")


class _Measure(NamedTuple):
    opening: list[Mark]
    bar: Bar
    closing: list[Mark]


def read(source: Source) -> Iterator[Piece | InputError]:
    data = unpack_score(source) if source.data.startswith(b"PK") else source.data
    parts: dict[str, _Part] = {}

    def take(element: Element, parents: list[Element]) -> None:
        # The music is in a measure within a part, or in a part within a measure.
        if len(parents) == 2 and parents[0].tag in _ROOTS and parents[1].tag in ("part", "measure"):
            name = (element if element.tag == "part" else parents[1]).get("id", "")
            if name not in parts:
                parts[name] = _Part(source)
            parts[name].read(element)

    score = parse(source, data, ("measure", "part"), take)
    if score.tag not in _ROOTS:
        raise source.fault(f"is no MusicXML score: its root element is <{score.tag[:30]}>")
    if not any(part.chord_count for part in parts.values()):
        raise source.fault("has no chord symbols (<harmony> elements); chords are not worked out from notes")
    main = max(parts.values(), key=lambda part: part.chord_count)
    titles = (score.findtext("work/work-title"), score.findtext("movement-title"))
    composer = (score.findtext("identification/creator[@type='composer']") or "").strip()
    yield piece_from_bars(
        source,
        list(_written(source, main, [part for part in parts.values() if part is not main])),
        title=": ".join(dict.fromkeys(" ".join(title.split()) for title in titles if title and title.strip()))
        or None,
        key=main.first_key,
        columns={"composer": composer} if composer else None,
    )


def _written(source: Source, main: "_Part", others: list["_Part"]) -> Iterator[Bar | Mark]:
    """The part with the most chords. Other parts fill in its empty bars, and the signs that it lacks."""
    parts = [main, *others]
    disagree = False
    for across in zip_longest(*(part.measures for part in parts)):
        measures = [(part, measure) for part, measure in zip(parts, across, strict=True) if measure]
        alike = [measure.bar for part, measure in measures if part.transposition == main.transposition]
        bar = next((bar for bar in alike if bar.chords), measures[0][1].bar._replace(chords=()))
        disagree |= any(measure.bar.chords not in ([], bar.chords) for _, measure in measures)
        yield from max((measure.opening for _, measure in measures), key=len)
        yield bar
        yield from max((measure.closing for _, measure in measures), key=len)
    if disagree:
        source.notice("parts differ in their chords; the part with the most is followed")


class _Part:
    """Reads the measures of one part in order. Times are in whole notes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.measures: list[_Measure] = []
        self.chord_count = 0
        self.first_key: Key | None = None
        self.transposition = 0.0
        self._key: Key | None = None
        self._metre = Metre()
        self._division = 1 / 4

    def read(self, measure: Element) -> None:
        time = length = 0.0
        placed: dict[tuple[float, Chord], None] = {}
        opening: list[Mark] = []
        signs: list[Mark] = []
        closing: list[Mark] = []
        for element in measure:
            tag = element.tag
            try:
                if tag == "forward" or (tag == "note" and element.find("chord") is None):
                    time += max(number(element, "duration"), 0) * self._division
                    length = max(length, time)
                elif tag == "backup":
                    time = max(time - abs(number(element, "duration")) * self._division, 0)
                elif tag == "attributes":
                    self._attributes(element)
                elif tag == "harmony" and (chord := self._harmony(element)):
                    placed[round(time + number(element, "offset") * self._division, 9), chord] = None
                elif tag in ("direction", "sound", "barline"):
                    at_start = element.get("location") == "left" if tag == "barline" else not time
                    for mark, opens in self._signs(element, at_start):
                        (opening if opens else signs).append(mark)
                    if tag == "barline":
                        _barline(element, opening, closing)
            except ValueError as error:
                raise self.source.fault(str(error), int(element.attrib[LINE])) from None
        scale = self._metre.beats_per_whole_note
        beats = length * scale or self._metre.beats
        chords = [(min(max(at * scale, 0), beats), chord) for at, chord in sorted(placed, key=lambda p: p[0])]
        self.chord_count += len(chords)
        bar = Bar(chords, beats, self._metre.beats)
        self.measures.append(_Measure(opening, bar, [*_one_jump(signs), *closing]))

    def _attributes(self, element: Element) -> None:
        if (divisions := number(element, "divisions")) > 0:
            self._division = 1 / 4 / divisions
        if (key := element.find("key")) is not None:
            self._key = key_of(key)
            self.first_key = self.first_key or self._key
        upper = sum(map(int, re.findall(r"\d{1,3}", element.findtext("time/beats") or "")))
        lower = int(number(element, "time/beat-type"))
        if upper and lower > 0:
            self._metre = Metre(upper, lower)
        self.transposition = number(element, "transpose/chromatic", self.transposition) % 12

    def _harmony(self, element: Element) -> Chord | None:
        line = int(element.attrib[LINE])
        if element.get("type") == "alternate":
            self.source.notice("an alternative chord is left out", line)
            return None
        if len(element.findall("root")) > 1:
            self.source.notice("of a stack of chords, only the first is read", line)
        return chord_of(element, self._key)

    def _signs(self, element: Element, at_start: bool) -> Iterator[tuple[Mark, bool]]:
        """Each sign, and whether it opens the bar. Playback attributes count first, then what is printed."""
        sounds = {name: value for sound in element.iter("sound") for name, value in sound.attrib.items()}
        marks = [mark for name, mark in _SOUNDS.items() if sounds.get(name, "no") != "no"]
        text = "".join(words.text or "" for words in element.iter("words")).strip()
        if _LIKE_A_CHORD.fullmatch(text):
            self.source.notice(f"{text[:30]!r} is text, not a chord symbol", int(element.attrib[LINE]))
        if worded := direction(text):
            marks.append(worded)
        if "segno" in sounds or element.find(".//segno") is not None or worded is Sign.SEGNO:
            if not any(isinstance(mark, Jump) for mark in marks):
                yield Sign.SEGNO, at_start or element.tag != "barline"
        elif "coda" in sounds or (not marks and element.find(".//coda") is not None):
            yield Sign.CODA, at_start or "coda" in sounds
            return
        yield from ((mark, False) for mark in marks if mark is not Sign.SEGNO)


def _one_jump(signs: list[Mark]) -> list[Mark]:
    """A bar may state its jump twice, for playback and in words. The words say where it ends."""
    jumps = [sign for sign in signs if isinstance(sign, Jump)]
    jumps.sort(key=lambda jump: bool(jump.until or jump.ending))
    return [sign for sign in signs if not isinstance(sign, Jump)] + jumps[-1:]


def _barline(element: Element, opening: list[Mark], closing: list[Mark]) -> None:
    for repeat in element.iterfind("repeat"):
        if repeat.get("direction") == "forward":
            (closing if element.get("location") == "right" else opening).append(Sign.REPEAT)
        else:
            times = repeat.get("times", "").strip()
            count = int(times) if times.isdecimal() and len(times) < 20 else 0
            closing.append(RepeatEnd(count if count > 2 else None))
    for bracket in element.iterfind("ending"):
        if bracket.get("type") != "start":
            closing.append(Sign.SECTION)
        elif passes := ending(bracket.get("number", "")) or ending(bracket.text or ""):
            opening.append(passes)
