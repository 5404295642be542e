"""RomanText: Roman-numeral analyses, one bar a line (Tymoczko, Gotham, Cuthbert and Ariza, ISMIR 2019)."""

from collections.abc import Iterator
from itertools import groupby
from typing import cast

from fol_genre.errors import InputError
from fol_genre.formats.common.bars import Bar, piece_from_bars
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Ending, Mark, RepeatEnd, Sign
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.romantext.measures import (
    BEAT,
    KEY,
    REPEATS,
    Measure,
    beats_before,
    numeral_in,
    read_measures,
)
from fol_genre.formats.readers.romantext.roman_numerals import chord_of
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.keys import Key
from fol_genre.harmony.numerals.numeral import NumeralError
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import parse_chord


def read(source: Source) -> Iterator[Piece | InputError]:
    measures, tags = read_measures(source)
    player = _Player(source)
    for ending, run in _runs(source, measures):
        if ending is not None:
            player.written.append(ending)
        for measure in run:
            player.play(measure)
    piece = piece_from_bars(
        source,
        player.written,
        title=tags.get("title") or tags.get("piece") or tags.get("madrigal"),
        key=player.first_key,
        columns={"composer": tags["composer"]} if tags.get("composer") else None,
    )
    yield with_cadential_six_fours(piece)


def _runs(source: Source, measures: list[Measure]) -> Iterator[tuple[Mark | None, list[Measure]]]:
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

    def play(self, measure: Measure) -> None:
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

    def _events(self, measure: Measure) -> list[tuple[float, Chord | Mark]]:
        metre, counted, sixth, seventh = measure.setting
        events: list[tuple[float, Chord | Mark]] = []
        beat = 0.0
        # The chord that a numeral in a new key, on the same beat, would name again.
        pivot: Chord | None = None
        modulated = False
        #: Where the latest chord stands among the events.
        last: int | None = None
        for word in measure.words:
            if word[0] == "b" and len(word) > 1 and (found := BEAT.fullmatch(word)) and found[1]:
                beat, pivot = max(beat, beats_before(found[1], found[2])), None
                continue
            if word in REPEATS:
                events += [(beat, mark) for mark in REPEATS[word]]
                continue
            if word == "||" and last is not None:
                events[last] = events[last][0], analysed(events[last][1], ends_phrase=True)
            elif word == "||" and self.latest:
                self.latest[-1] = self.latest[-1][0], analysed(self.latest[-1][1], ends_phrase=True)
            if found := KEY.fullmatch(word):
                self.key = Key.named(found[1] + found[2])
                modulated = True
            if not (word := numeral_in(word)):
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
