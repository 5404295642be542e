"""McGill Billboard's `salami_chords.txt`: a header, then a time and a phrase of bars on each line."""

import re
from collections.abc import Iterator

from fol_genre.errors import InputError
from fol_genre.formats.common.annotations import Labels, filled, metre_in, stated_key
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.repeats import Mark, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.harmony.pieces import Piece

_TIMED = re.compile(r"\d[\d.,]*+(?:[eE][-+]?\d+)?\s++(.*)")
_REPEAT = re.compile(r"\s*+[xX](\d{1,9})\b")
# After the last bar line come a repeat count, an elision, and the instruments.
_AFTER_BARS = re.compile(r"\s*+(?:[xX]\d{1,9})?\s*+(?:->)?\s*+(?:,.*)?")


def read(source: Source) -> Iterator[Piece | InputError]:
    header: dict[str, tuple[str, int]] = {}
    labels = Labels(source)
    written: list[Bar | Mark] = []
    metre = Metre()
    event = ""
    for line, text in enumerate(map(str.strip, source.lines), 1):
        if text.startswith("#"):
            name, _, value = (part.strip() for part in text[1:].partition(":"))
            header.setdefault(name.lower(), (value, line))
            if name.lower() in ("metre", "meter"):
                metre = metre_in(source, value, line)
        elif timed := _TIMED.fullmatch(text):
            event = timed[1]
            written += _phrase(source, event, line, metre, labels)
        elif text and (event or "|" in text):
            raise source.fault(f"{text[:50]!r} is not a time and a phrase: is the file cut short?", line)
    labels.check()
    piece = piece_from_bars(
        source,
        written,
        title=header.get("title", ("",))[0] or None,
        key=stated_key(source, *header["tonic"]) if "tonic" in header else None,
        columns=filled((name, value) for name, (value, _) in header.items() if name == "artist"),
    )
    if event.lower() != "end":
        source.notice("has no `end` line: is the file cut short?", len(source.lines))
    yield piece


def _phrase(source: Source, text: str, line: int, metre: Metre, labels: Labels) -> list[Bar | Mark]:
    if "|" not in text:
        return []
    _, *bars, after = text.split("|")
    if not bars or not _AFTER_BARS.fullmatch(after):
        raise source.fault("a bar is not closed: is the file cut short?", line)
    phrase: list[Bar | Mark] = [_bar(source, bar.split(), line, metre, labels) for bar in bars if bar.strip()]
    repeat = _REPEAT.match(after)
    return [Sign.REPEAT, *phrase, RepeatEnd(int(repeat[1]))] if repeat else phrase


def _bar(source: Source, words: list[str], line: int, metre: Metre, labels: Labels) -> Bar:
    if words[0].startswith("("):
        metre = metre_in(source, words.pop(0).strip("()"), line)
    slots = [None if word == "." else labels.chord("N" if word == "&pause" else word, line) for word in words]
    return Bar.shared_by(slots, metre.beats)
