"""The chords of one Humdrum spine in their bars, timed by the durations in all spines."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from fol_genre.formats.common.bars import Bar, Metre
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark, RepeatEnd, Sign
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.humdrum.chords import chord_of
from fol_genre.formats.readers.humdrum.spines import Record, Score
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.keys import Key

# In a chord spine the duration leads the token; in a note it may follow a slur or a tie.
_DURATION = re.compile(r"(0{1,3}|[1-9]\d{0,3})(?:%([1-9]\d{0,3}))?(\.{0,4})")
_NOTE_SPINES = ("**kern", "**recip")
_KEY = re.compile(r"\*([A-Ga-g](?:#{0,2}|-{1,2}))(?::[a-z]{0,3})?")
_METRE = re.compile(r"\*M([1-9]\d{0,2})/([1-9]\d{0,2})")


class Timeline:
    """Raises the source's fault for a chord that cannot be read. Times are in whole notes.

    A subclass may extend `read_interpretations`, `read_data` and `close_bar`. In them, `key`, `metre`
    and `time` (from the start of the bar) are those of the line that is being read.
    """

    def __init__(self, source: Source, score: Score, spine: int) -> None:
        self.first_key: Key | None = None
        self.source, self.kinds, self._spine = source, score.kinds, spine
        self.key: Key | None = None
        self._has_own_key = False
        #: The spine of numerals beside one of chord symbols.
        self._numerals = None
        if "**harm" in score.kinds and score.kinds[spine] != "**harm":
            self._numerals = score.kinds.index("**harm")
        interpretations = (record.tokens for record in score.records if record.tokens[0][0] == "*")
        keys = {key[1] for tokens in interpretations for key in map(_KEY.fullmatch, tokens) if key}
        self._modulates = len(keys) > 1
        self.metre = Metre()
        #: The length of every line, where `*tb` fixes it.
        self._time_base: Fraction | None = None
        self.items: list[Bar | Mark | Section] = []
        #: The label of each section, with its start in `items`.
        self._sections: list[tuple[str, int]] = []
        self._heading = ""
        #: The expansion list, with its line.
        self._order: tuple[list[str], int] | None = None
        self.start_bar()
        for record in score.records:
            if record.tokens[0][0] == "*":
                self.read_interpretations(record)
            elif record.tokens[0][0] == "=":
                self._barline(record)
            else:
                self.read_data(record)
        self.close_bar()

    def written(self) -> list[Bar | Mark | Section]:
        """The sections in the order of the expansion list, or else the bars with their repeat signs."""
        if self._order is None:
            return self.items
        labels, line = self._order
        starts = [*(start for _, start in self._sections), len(self.items)]
        sections: dict[str, list[Bar | Mark | Section]] = {}
        for (label, start), end in zip(self._sections, starts[1:], strict=True):
            sections.setdefault(label, []).extend(self.items[start:end])
        if missing := [label for label in labels if label not in sections]:
            raise self.source.fault(
                f"the expansion list names {missing[0][:20]!r}, which is no section", line
            )
        if sum(len(sections[label]) for label in labels) > MAX_CHORDS:
            raise self.source.fault(f"its sections unroll to more than {MAX_CHORDS:,} bars", line)
        played = self.items[: starts[0]] + [item for label in labels for item in sections[label]]
        return [item for item in played if isinstance(item, Bar | Section)]

    def start_bar(self) -> None:
        #: The time and the chord, if any, of each line.
        self._lines: list[tuple[Fraction, Chord | None]] = []
        self.time = Fraction()
        #: When each note or chord that still sounds will end. The next line starts at the earliest.
        self._ends: set[Fraction] = set()

    def close_bar(self) -> None:
        length, scale = self.time, self.metre.beats_per_whole_note
        if length:
            placed = [(float(time * scale), chord) for time, chord in self._lines if chord]
            self.items.append(Bar(placed, float(length * scale), self.metre.beats))
        elif self._lines:
            self.items.append(Bar.shared_by([chord for _, chord in self._lines], self.metre.beats))
        self.start_bar()

    def _barline(self, record: Record) -> None:
        self.close_bar()
        if any(re.search(r":[|!]", token) for token in record.tokens):
            self.items.append(RepeatEnd())
        if any(re.search(r"[|!]:", token) for token in record.tokens):
            self.items.append(Sign.REPEAT)

    def read_interpretations(self, record: Record) -> None:
        """Other spines speak for the chord spine where it is silent, but never against its own keys."""
        own = next((token for token in record.tokens_of(self._spine) if token != "*"), "")
        if own == "*?:" or _KEY.fullmatch(own):
            self._has_own_key = True
        token = own or next((token for token in record.tokens if token != "*"), "")
        if (key := _KEY.fullmatch(token)) or token == "*?:":
            if own or not self._has_own_key:
                self.key = key and Key.named(key[1])
        elif metre := _METRE.match(token):
            self.metre = Metre(int(metre[1]), int(metre[2]))
        elif token.startswith("*tb"):
            self._time_base = duration_of(token)
        elif token.startswith("*>["):
            self._order = [label.strip() for label in token[3:].rstrip("]").split(",")], record.line
        elif token.startswith("*>") and "[" not in token:
            self.close_bar()
            self._start_section(token[2:].strip())

    def _start_section(self, label: str) -> None:
        """`A1` and `A2` after `A` are its endings, and no sections of their own."""
        stem = label.rstrip("123456789")
        is_ending = stem != label and stem == self._heading
        self._sections.append((label, len(self.items)))
        if not is_ending:
            self._heading = label
            self.items.append(Section(label))

    def read_data(self, record: Record) -> None:
        duration, text = _cell(record, self._spine)
        chord = self._chord(text, record.line)
        self._lines.append((self.time, chord and self._with_analysis(chord, record)))
        notes = [
            text
            for text, spine in zip(record.tokens, record.spines, strict=True)
            if self.kinds[spine] in _NOTE_SPINES and text != "."
        ]
        is_grace = any("q" in text.lower() for text in notes)
        timed = [text for text in notes if "q" not in text.lower()] + ([duration] if duration else [])
        lengths = [self._time_base] if self._time_base else filter(None, map(duration_of, timed))
        self._ends.update(self.time + length for length in lengths)
        # A line of nothing but null tokens or grace notes takes no time.
        if self._ends and (self._time_base or (timed and not is_grace)):
            self.time = min(self._ends)
            self._ends.remove(self.time)

    def _chord(self, text: str, line: int) -> Chord | None:
        if not text:
            return None
        if text == "?":
            self.source.notice("? marks harmony without a name, and is read as no chord", line)
        try:
            chord = chord_of(self.kinds[self._spine], text, self.key)
        except ValueError as error:
            raise self.source.fault(str(error), line) from None
        if chord.root is not None:
            self.first_key = self.first_key or self.key
        return chord

    def _with_analysis(self, chord: Chord, record: Record) -> Chord:
        """A chord symbol takes the numeral beside it, if they agree on the root, or else the local key."""
        if self._numerals is not None and chord.root:
            with suppress(ValueError):
                other = chord_of("**harm", _cell(record, self._numerals)[1], self.key)
                if other.root and other.root.pitch_class == chord.root.pitch_class:
                    return chord._replace(analysis=other.analysis)
        has_local_keys = self._numerals is not None or self._modulates
        return analysed(chord, key=self.key) if has_local_keys and not chord.analysis else chord


def _cell(record: Record, spine: int) -> tuple[str, str]:
    """The duration, if any, and the rest of a chord spine's token."""
    token = next((token for token in record.tokens_of(spine) if token != "."), "")
    lead = _DURATION.match(token)
    return (lead[0], token[lead.end() :]) if lead else ("", token)


@lru_cache(maxsize=4096)
def duration_of(token: str) -> Fraction | None:
    """`4.` is three eighths of a whole note, `3%2` two thirds, and `0` two whole notes."""
    if not (found := _DURATION.search(token)):
        return None
    number, multiple, dots = found.groups()
    plain = Fraction(int(multiple or 1), int(number)) if int(number) else Fraction(2 ** len(number))
    return plain * (2 - Fraction(1, 2 ** len(dots)))
