"""RomanText: Roman-numeral analyses, one bar a line (Tymoczko, Gotham, Cuthbert and Ariza, ISMIR 2019)."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from fol_genre.errors import InputError
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Ending, Mark, RepeatEnd, Sign
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.romantext.roman_numerals import chord_of
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.keys import Key
from fol_genre.harmony.numerals.numeral import NumeralError
from fol_genre.harmony.numerals.scales import NUMERAL, MinorRule
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import parse_chord

_MEASURE = re.compile(r"[mM](\d{1,9})([a-h]?)(?:(\s*+var\w*)|(?=[\s:]|$)):?(.*)")
_NUMBER = r"[mM]?\s*+(\d{1,9})"
_RANGE = rf"{_NUMBER}([a-h]?)(?:\s*+[-–]\s*+{_NUMBER}[a-h]?)?"
_COPY = re.compile(rf"(?=[mM]){_RANGE}\s*+=\s*+{_RANGE}[\s|]*")
# A line that goes on as a bar does, with a beat, a key or a numeral, though its number is mistyped.
_LIKE_A_BAR = re.compile(
    rf"m\d|(?:\w?\s?\d+[a-h]?\s+|(?=b\d[\d.]*\s))(?:b\d|[A-Ga-g][#b-]?:|{NUMERAL}(?![a-np-z]))"
)
_BEAT = re.compile(r"b(\d{0,3}(?:\.\d{1,9})?)(\.\d{1,9})?:?")
_KEY = re.compile(r"([A-Ga-g])(#{0,2}|[b-]{0,2});?:(.*)")
_METRE = re.compile(r"(?:(slow|fast)\s*)?([1-9]\d{0,2})\s*/\s*([1-9]\d{0,2})")
_NAMED_METRES = {"c": "4/4", "common": "4/4", "cut": "2/2", "c|": "2/2"}
_RULES: dict[str, MinorRule] = {
    "quality": "quality",
    "cautionary": "cautionary",
    "courtesy": "cautionary",
    "raised": "raised",
    "sharp": "raised",
    "lowered": "lowered",
    "flat": "lowered",
}
_REPEATS: dict[str, tuple[Mark, ...]] = {
    "||:": (Sign.REPEAT,),
    ":||": (RepeatEnd(),),
    ":||:": (RepeatEnd(), Sign.REPEAT),
}


class _Setting(NamedTuple):
    """What the tags above a bar have set."""

    metre: Metre = Metre()
    #: The beats that the analyst counts in a bar.
    counted: int = 4
    sixth: MinorRule = "cautionary"
    seventh: MinorRule = "cautionary"


class _Measure(NamedTuple):
    number: int
    #: "a" for a first ending, "b" for a second, or nothing.
    ending: str
    words: list[str]
    setting: _Setting
    line: int
    #: The numeral that sounds as the bar ends.
    last_numeral: str = ""
    #: The section that a `Form:` tag starts with this bar.
    form: str = ""


def read(source: Source) -> Iterator[Piece | InputError]:
    measures, tags = _measures(source)
    player = _Player(source)
    for ending, run in _runs(source, measures):
        if ending is not None:
            player.written.append(ending)
        for measure in run:
            player.play(measure)
    yield piece_from_bars(
        source,
        player.written,
        title=tags.get("title") or tags.get("piece") or tags.get("madrigal"),
        key=player.first_key,
        columns={"composer": tags["composer"]} if tags.get("composer") else None,
    )


def _measures(source: Source) -> tuple[list[_Measure], dict[str, str]]:
    """The bars, with copies such as `m5-8 = m1-4` filled in, and the first value of each tag."""
    measures: list[_Measure] = []
    by_number: dict[int, list[_Measure]] = {}
    tags: dict[str, str] = {}
    setting, size, variants, form = _Setting(), 0, [], ""
    for line, text in enumerate(map(str.strip, source.lines), 1):
        new = []
        if copy := _COPY.fullmatch(text):
            new = _with_held_chord(_copies(source, copy, by_number, setting, line), int(copy[4]), measures)
        elif found := _MEASURE.fullmatch(text):
            if found[3]:
                variants.append(line)
            else:
                new = [_Measure(int(found[1]), found[2], found[4].split(), setting, line)]
        elif _LIKE_A_BAR.match(text):
            raise source.fault(f"cannot read the bar number in {text[:30]!r}", line)
        elif ":" in text:
            name, _, value = text.partition(":")
            name = " ".join(name.lower().split())
            tags.setdefault(name, value.strip())
            form = value.strip() if name == "form" else form
            setting = _set(source, setting, name, value.strip().lower(), line)
        elif re.search(r"\w", text):
            source.notice(f"{text[:30]!r} is neither a bar nor a tag, and is left out", line)
        for measure in new:
            held = measures[-1].last_numeral if measures else ""
            last_numeral = [held, *filter(None, map(_numeral, measure.words))][-1]
            measures.append(measure._replace(last_numeral=last_numeral, form=form))
            form = ""
            by_number.setdefault(measure.number, []).append(measure)
            size += len(measure.words) or 1
        if size > MAX_CHORDS:
            raise source.fault(f"has more than {MAX_CHORDS:,} chords, beats and keys", line)
    if variants:
        source.notice(f"variant readings are left out ({len(variants)} in all)", variants[0])
    if not any(measure.form for measure in measures[1:]):
        # A lone tag in the heading, such as `Form: chorale`, describes the whole piece.
        measures[:1] = [measure._replace(form="") for measure in measures[:1]]
    return measures, tags


def _copies(
    source: Source, copy: re.Match[str], by_number: dict[int, list[_Measure]], setting: _Setting, line: int
) -> list[_Measure]:
    start, origin = int(copy[1]), int(copy[4])
    count = int(copy[3] or start) - start + 1
    if not 0 < count <= MAX_CHORDS or count != int(copy[6] or origin) - origin + 1:
        raise source.fault(f"the two ranges of {copy[0][:30]!r} must have the same, possible length", line)
    if origin > start or (origin == start and not copy[2]):
        raise source.fault(f"{copy[0][:30]!r} copies bars that come later", line)
    copies: list[_Measure] = []
    for step in range(count):
        models = by_number.get(origin + step, [])[-8:]
        models = [model for model in models if model.ending == copy[5]] or models
        # A range may overlap its own copy.
        if origin + step >= start > origin:
            models = [copies[origin + step - start]]
        words = [word for word in models[-1].words if word not in _REPEATS] if models else []
        copies.append(_Measure(start + step, copy[2], words, setting, line))
    return copies


def _with_held_chord(copies: list[_Measure], origin: int, measures: list[_Measure]) -> list[_Measure]:
    """If the copied bars start under a chord from the bar before them, the copy starts with it too."""
    before = bisect_left(measures, origin, key=lambda measure: measure.number)
    first = copies[0]
    for word in first.words:
        if _numeral(word):
            return copies
        if (beat := _BEAT.fullmatch(word)) and beat[1] and _beats_before(beat[1], beat[2]):
            break
    if not before or (held := measures[before - 1].last_numeral) in ("", measures[-1].last_numeral):
        return copies
    return [first._replace(words=[held, *first.words]), *copies[1:]]


@lru_cache(maxsize=4096)
def _numeral(word: str) -> str:
    """The numeral in a word, or nothing for a key, a beat, a barline or a second opinion."""
    word = found[3] if (found := _KEY.fullmatch(word)) else word
    is_beat = (beat := _BEAT.fullmatch(word)) and beat[1]
    return "" if is_beat or word in (*_REPEATS, "||") or word.startswith(("?(", "?)")) else word


def _set(source: Source, setting: _Setting, name: str, value: str, line: int) -> _Setting:
    if name in ("time signature", "timesignature"):
        if not (found := _METRE.match(_NAMED_METRES.get(value, value))):
            raise source.fault(f"{value[:20]!r} is no time signature", line)
        metre = Metre(int(found[2]), int(found[3]))
        counted = 1 if metre.upper == 3 and (metre.lower >= 8 or found[1] == "fast") else metre.beats
        return setting._replace(metre=metre, counted=metre.upper if found[1] == "slow" else counted)
    if name in ("sixth minor", "sixthminor", "seventh minor", "seventhminor"):
        if value not in _RULES:
            raise source.fault(f"{value[:20]!r} is none of {', '.join(_RULES)}", line)
        rule = _RULES[value]
        return setting._replace(sixth=rule) if name.startswith("sixth") else setting._replace(seventh=rule)
    return setting


def _runs(source: Source, measures: list[_Measure]) -> Iterator[tuple[Mark | None, list[_Measure]]]:
    """The bars in runs, each after the mark that opens it. Endings count only with a repeat sign."""
    for lettered, group in groupby(measures, key=lambda measure: bool(measure.ending)):
        run = list(group)
        if not lettered:
            yield None, run
            continue
        run.sort(key=lambda measure: measure.ending)
        endings = [list(bars) for _, bars in groupby(run, key=lambda measure: measure.ending)]
        if any(word.startswith(":||") for measure in endings[0] for word in measure.words):
            yield from ((Ending({number}), bars) for number, bars in enumerate(endings, 1))
            yield Sign.SECTION, []
        else:
            if len(endings) > 1:
                source.notice("an ending is left out, as no repeat sign leads back from it", run[0].line)
            yield None, endings[-1]


class _Player:
    """Realises bars in order, carrying the key from one to the next."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.written: list[Bar | Mark | Section] = []
        #: The chords of the latest bar that has any.
        self.latest: list[tuple[float, Chord]] = []
        self.key: Key | None = None
        self.first_key: Key | None = None
        self.number: int | None = None

    def play(self, measure: _Measure) -> None:
        beats = measure.setting.metre.beats
        silent = measure.number - (self.number or 0) - 1
        if len(self.written) + silent > MAX_CHORDS:
            raise self.source.fault(f"has more than {MAX_CHORDS:,} bars", measure.line)
        self.written += [Bar((), beats)] * silent
        try:
            items = _split_at_repeats(self._events(measure), beats)
        except NumeralError as error:
            raise self.source.fault(str(error), measure.line) from None
        if self.number is None and measure.number == 0:
            first = next(place for place, item in enumerate(items) if isinstance(item, Bar))
            items[first] = items[first].as_pickup()  # type: ignore[union-attr]
        self.number = measure.number
        if measure.form:
            self.written.append(Section(measure.form))
        self.written += items
        for item in items:
            if isinstance(item, Bar) and item.chords:
                self.latest = cast(list[tuple[float, Chord]], item.chords)

    def _events(self, measure: _Measure) -> list[tuple[float, Chord | Mark]]:
        metre, counted, sixth, seventh = measure.setting
        events: list[tuple[float, Chord | Mark]] = []
        beat = 0.0
        # The chord that a numeral in a new key, on the same beat, would name again.
        pivot: Chord | None = None
        modulated = False
        #: Where the latest chord stands among the events.
        last: int | None = None
        for word in measure.words:
            if word[0] == "b" and len(word) > 1 and (found := _BEAT.fullmatch(word)) and found[1]:
                beat, pivot = max(beat, _beats_before(found[1], found[2])), None
                continue
            if word in _REPEATS:
                events += [(beat, mark) for mark in _REPEATS[word]]
                continue
            if word == "||" and last is not None:
                events[last] = events[last][0], analysed(events[last][1], ends_phrase=True)
            elif word == "||" and self.latest:
                self.latest[-1] = self.latest[-1][0], analysed(self.latest[-1][1], ends_phrase=True)
            if found := _KEY.fullmatch(word):
                self.key = Key.named(found[1] + found[2])
                modulated = True
            if not (word := _numeral(word)):
                continue
            if word in ("NC", "N.C."):
                chord = analysed(parse_chord("N.C."), key=self.key)
            elif self.key is None:
                raise NumeralError(f"{word[:20]!r} comes before any key; state one first, as in 'C: I'")
            else:
                chord = chord_of(word, self.key, sixth, seventh)
                self.first_key = self.first_key or self.key
            if modulated and pivot and last is not None and _same_root(pivot, chord):
                events[last] = events[last][0], _as_pivot(cast(Chord, events[last][1]), chord)
            else:
                last = len(events)
                events.append((beat, chord))
            pivot, modulated = chord, False
        if beat >= counted:
            # The analyst counts every quaver of a compound bar, or overruns the bar.
            counted = max(metre.upper, int(beat) + 1)
        return [(offset * metre.beats / counted, event) for offset, event in events]


def _as_pivot(chord: Chord, renamed: Chord) -> Chord:
    """The chord with its numeral in the new key, and the one in the key that it leaves."""
    old, new = chord.analysis, renamed.analysis
    assert old and new
    return analysed(chord, key=new.key, numeral=new.numeral, pivot=old.pivot or (old.key, old.numeral))


def _same_root(one: Chord, other: Chord) -> bool:
    return one.root is not None and other.root is not None and one.root.pitch_class == other.root.pitch_class


def _beats_before(beat: str, subdivision: str | None) -> float:
    """`b1.66` is two thirds into the bar's first beat, and `b1.66.5` half a third later."""
    value = float(beat)
    sixths = round(value * 6) / 6
    if abs(value - sixths) < 0.01:
        value = sixths
    return max(value - 1 + float(subdivision or 0) / 3, 0)


def _split_at_repeats(events: list[tuple[float, Chord | Mark]], beats: int) -> list[Bar | Mark]:
    """A repeat sign between two chords splits the bar just before the second."""
    items: list[Bar | Mark] = []
    placed: list[tuple[float, Chord]] = []
    marks: list[Mark] = []
    start = 0.0
    for offset, event in events:
        if not isinstance(event, Chord):
            marks.append(event)
            continue
        if marks and (placed or isinstance(marks[0], RepeatEnd)) and offset > start:
            items.append(Bar(placed, offset - start, beats))
            placed, start = [], offset
        items += marks
        marks = []
        placed.append((offset - start, event))
    if not placed and marks == [Sign.REPEAT]:
        return [*marks, Bar((), beats)]
    return [*items, Bar(placed, beats - start, beats), *marks]
