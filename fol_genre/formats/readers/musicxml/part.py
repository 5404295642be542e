"""One part of a MusicXML score: its measures as bars of chords at concert pitch, between their marks."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fol_genre.formats.common.bars import Bar, Metre
from fol_genre.formats.common.repeats import Ending, Mark, Sign, Target
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.musicxml.harmony import chord_of, key_of, number
from fol_genre.formats.readers.musicxml.safe_xml import LINE
from fol_genre.formats.readers.musicxml.signs import (
    barline_marks,
    heading_of,
    jump_marks,
    with_one_jump,
    words_of,
)
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.spelling import transposed

_LIKE_A_CHORD = re.compile(r"[A-G][#b♯♭]?(?:m|maj|min|dim|aug|sus)?\d[\d#b♯♭()]*|[A-G][#b♯♭]?(?:m|dim|aug)")


class Measure(NamedTuple):
    opening: list[Mark]
    bar: Bar
    #: The marks of barlines inside the bar, each after the beats that precede it.
    middle: list[tuple[float, Mark]]
    closing: list[Mark]
    heading: Section | None


class Part:
    """Reads the measures of one part in order. Times are in whole notes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.measures: list[Measure] = []
        self.chord_count = 0
        self.first_key: Key | None = None
        #: The fifths from written to concert pitch, under the first key signature or chord.
        self.first_transposition = 0
        #: As the latest measure leaves them: those fifths, the metre, and the length of a duration of 1.
        self.transposition = 0
        self.metre = Metre()
        self.division = 1 / 4
        self._key: Key | None = None

    def read(self, measure: Element) -> None:
        time = length = 0.0
        # Two staves may both carry a chord, but one staff may also return to it before its next note.
        placed: dict[tuple[float, str, int], Chord] = {}
        waiting: Counter[tuple[str, str | None]] = Counter()
        signs: list[tuple[float, Mark]] = []
        jumps: list[Mark] = []
        for element in measure:
            tag = element.tag
            try:
                if tag == "forward" or (tag == "note" and element.find("chord") is None):
                    time += max(number(element, "duration"), 0) * self.division
                    length = max(length, time)
                    waiting.clear()
                elif tag == "backup":
                    time = max(time - abs(number(element, "duration")) * self.division, 0)
                elif tag == "attributes":
                    self._attributes(element)
                elif tag == "harmony" and (chord := self._harmony(element)):
                    waiting[on_staff := (chord.symbol, element.findtext("staff"))] += 1
                    onset = round(time + number(element, "offset") * self.division, 9)
                    place = onset, chord.symbol, waiting[on_staff]
                    # A symbol and a numeral may name one chord; the numeral says more.
                    placed[place] = chord if chord.analysis else placed.get(place, chord)
                elif tag in ("direction", "sound", "barline"):
                    self._signs(element, time, signs, jumps)
            except ValueError as error:
                raise self.source.fault(str(error), int(element.attrib[LINE])) from None
        scale = self.metre.beats_per_whole_note
        beats = length * scale or self.metre.beats
        onsets = sorted(
            ((min(max(at * scale, 0), beats), chord) for (at, _, _), chord in placed.items()),
            key=lambda p: p[0],
        )
        runs = groupby(onsets, key=lambda onset: (onset[0], onset[1].symbol))
        distinct = [max(run, key=lambda onset: bool(onset[1].analysis)) for _, run in runs]
        bar = Bar(_spread(distinct, beats), beats, self.metre.beats)
        self.chord_count += len(bar.chords)
        signs = sorted(((at * scale, mark) for at, mark in signs), key=lambda sign: sign[0])
        opening = [mark for at, mark in signs if not at]
        middle = [(at, mark) for at, mark in signs if 0 < at < beats]
        closing = [mark for at, mark in signs if at >= beats]
        heading = next(filter(None, map(heading_of, measure.iterfind("direction"))), None)
        self.measures.append(Measure(opening, bar, middle, [*with_one_jump(jumps), *closing], heading))

    def _attributes(self, element: Element) -> None:
        if (divisions := number(element, "divisions")) > 0:
            self.division = 1 / 4 / divisions
        if element.find("transpose") is not None:
            self.transposition = (7 * round(number(element, "transpose/chromatic")) + 5) % 12 - 5
        if not self.chord_count and not (self.measures and self.first_key):
            self.first_transposition = self.transposition
        if (key := element.find("key")) is not None:
            self._key = key_of(key)
            self.first_key = self.first_key or self._key
        upper = sum(map(int, re.findall(r"\d{1,3}", element.findtext("time/beats") or "")))
        lower = int(number(element, "time/beat-type"))
        if upper and lower > 0:
            self.metre = Metre(upper, lower)

    def _harmony(self, element: Element) -> Chord | None:
        line = int(element.attrib[LINE])
        if element.get("type") == "alternate":
            self.source.notice("an alternative chord is left out", line)
            return None
        if len(element.findall("root")) > 1:
            self.source.notice("of a stack of chords, only the first is read", line)
        return transposed(chord_of(element, self._key), self.transposition)

    def _signs(
        self, element: Element, time: float, signs: list[tuple[float, Mark]], jumps: list[Mark]
    ) -> None:
        """Add to `signs` the marks that have a time in the bar, and to `jumps` those that end it."""
        if _LIKE_A_CHORD.fullmatch(text := words_of(element)):
            self.source.notice(f"{text[:30]!r} is text, not a chord symbol", int(element.attrib[LINE]))
        is_barline = element.tag == "barline"
        if is_barline:
            marks = list(barline_marks(element))
            # The default is the right, but one that opens a repeat before any note can only mean the left.
            opens = not time and any(mark is Sign.REPEAT or isinstance(mark, Ending) for mark in marks)
            location = element.get("location", "left" if opens else "right")
            time = {"left": 0, "middle": time}.get(location, float("inf"))
            signs += [(time, mark) for mark in marks]
        elif any(sound.get("forward-repeat") == "yes" for sound in element.iter("sound")):
            signs.append((time, Sign.REPEAT))
        for mark in jump_marks(element, at_start=not time):
            if isinstance(mark, Target):
                signs.append((time if is_barline else 0, mark))
            else:
                jumps.append(mark)


def _spread(onsets: list[tuple[float, Chord]], beats: float) -> list[tuple[float, Chord]]:
    """Chords that are written at one time share the time until the next chord, or the end of the bar."""
    groups = [list(group) for _, group in groupby(onsets, key=lambda onset: onset[0])]
    ends = [*(group[0][0] for group in groups[1:]), beats]
    return [
        (start + (end - start) * index / len(group), chord)
        for group, end in zip(groups, ends, strict=False)
        for index, (start, chord) in enumerate(group)
    ]
