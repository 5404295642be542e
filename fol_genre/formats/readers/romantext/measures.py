"""The lines of a RomanText file: its tags, and its bars as lists of words."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from fol_genre.formats.common.bars import Metre
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.harmony.numerals.scales import NUMERAL, MinorRule

_MEASURE = re.compile(r"[mM](\d{1,9})([a-h]?)(?:(\s*+var\w*)|(?=[\s:]|$)):?(.*)")
_NUMBER = r"[mM]?\s*+(\d{1,9})"
_RANGE = rf"{_NUMBER}([a-h]?)(?:\s*+[-–]\s*+{_NUMBER}[a-h]?)?"
_COPY = re.compile(rf"(?=[mM]){_RANGE}\s*+=\s*+{_RANGE}[\s|]*")
# A line that goes on as a bar does, with a beat, a key or a numeral, though its number is mistyped.
_LIKE_A_BAR = re.compile(
    rf"m\d|(?:\w?\s?\d+[a-h]?\s+|(?=b\d[\d.]*\s))(?:b\d|[A-Ga-g][#b-]?:|{NUMERAL}(?![a-np-z]))"
)
BEAT = re.compile(r"b(\d{0,3}(?:\.\d{1,9})?)(\.\d{1,9})?:?")
KEY = re.compile(r"([A-Ga-g])(#{0,2}|[b-]{0,2});?:(.*)")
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
REPEATS: dict[str, tuple[Mark, ...]] = {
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


class Measure(NamedTuple):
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


def read_measures(source: Source) -> tuple[list[Measure], dict[str, str]]:
    """The bars, with copies such as `m5-8 = m1-4` filled in, and the first value of each tag."""
    measures: list[Measure] = []
    by_number: dict[int, list[Measure]] = {}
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
                new = [Measure(int(found[1]), found[2], found[4].split(), setting, line)]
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
            last_numeral = [held, *filter(None, map(numeral_in, measure.words))][-1]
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
    source: Source, copy: re.Match[str], by_number: dict[int, list[Measure]], setting: _Setting, line: int
) -> list[Measure]:
    start, origin = int(copy[1]), int(copy[4])
    count = int(copy[3] or start) - start + 1
    if not 0 < count <= MAX_CHORDS or count != int(copy[6] or origin) - origin + 1:
        raise source.fault(f"the two ranges of {copy[0][:30]!r} must have the same, possible length", line)
    if origin > start or (origin == start and not copy[2]):
        raise source.fault(f"{copy[0][:30]!r} copies bars that come later", line)
    copies: list[Measure] = []
    for step in range(count):
        models = by_number.get(origin + step, [])[-8:]
        models = [model for model in models if model.ending == copy[5]] or models
        # A range may overlap its own copy.
        if origin + step >= start > origin:
            models = [copies[origin + step - start]]
        words = [word for word in models[-1].words if word not in REPEATS] if models else []
        copies.append(Measure(start + step, copy[2], words, setting, line))
    return copies


def _with_held_chord(copies: list[Measure], origin: int, measures: list[Measure]) -> list[Measure]:
    """If the copied bars start under a chord from the bar before them, the copy starts with it too."""
    before = bisect_left(measures, origin, key=lambda measure: measure.number)
    first = copies[0]
    for word in first.words:
        if numeral_in(word):
            return copies
        if (beat := BEAT.fullmatch(word)) and beat[1] and beats_before(beat[1], beat[2]):
            break
    if not before or (held := measures[before - 1].last_numeral) in ("", measures[-1].last_numeral):
        return copies
    return [first._replace(words=[held, *first.words]), *copies[1:]]


@lru_cache(maxsize=4096)
def numeral_in(word: str) -> str:
    """The numeral in a word, or nothing for a key, a beat, a barline or a second opinion."""
    word = found[3] if (found := KEY.fullmatch(word)) else word
    is_beat = (beat := BEAT.fullmatch(word)) and beat[1]
    return "" if is_beat or word in (*REPEATS, "||") or word.startswith(("?(", "?)")) else word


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


def beats_before(beat: str, subdivision: str | None) -> float:
    """`b1.66` is two thirds into the bar's first beat, and `b1.66.5` half a third later."""
    value = float(beat)
    sixths = round(value * 6) / 6
    if abs(value - sixths) < 0.01:
        value = sixths
    return max(value - 1 + float(subdivision or 0) / 3, 0)
