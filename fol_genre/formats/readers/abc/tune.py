"""One ABC tune: its fields, and its music code sent to the voices."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fol_genre.formats.common.bars import Bar, Metre
from fol_genre.formats.common.directions import direction, ending
from fol_genre.formats.common.free_text import note_names
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark
from fol_genre.formats.common.sections import Section, is_heading
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.abc.parts import in_order, part_order
from fol_genre.formats.readers.abc.symbols import is_bass_note, is_text, read_symbol
from fol_genre.formats.readers.abc.voice import Voice
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.symbols import SymbolError, key_or_none

FIELD = re.compile(r"([A-Za-z+]):(?![|:])")

_LENGTH = r"\d{0,4}/{0,6}\d{0,4}"
_PASSES = r"\d{1,2}(?:[,-]\d{1,2})*+"
_TOKEN = re.compile(
    rf"""[A-Ga-gzx][,']*+(?P<note>{_LENGTH})
    |"(?P<quoted>(?:\\"(?=[AEIOUaeiou][^"|]*+")|[^"])*+)"
    |\[(?P<field>[A-Za-z]:[^][]*+)\]
    |(?P<barline>(?::*+\[?\|(?:\||\]|\[(?=\|))*+:*+|::++)(?:\ ?\[?{_PASSES})?|\[{_PASSES})
    |(?P<stack>(?:\[[^][|"]*+\]|\+(?:[_^=]*+[A-Ga-g][,'/\d]*+\ ?)++\+){_LENGTH})
    |(?P<decoration>![^!|\s]*+!|\+[^+|\s]*+\+)
    |(?P<shorthand>[H-Wh-w~])
    |(?P<tuplet>\([2-9](?::\d?){{0,2}})
    |(?P<broken>>{{1,3}}|<{{1,3}})
    |[ZX](?P<bars>\d{{0,4}})
    |(?P<overlay>&)
    |(?P<unclosed>")
    |\{{[^{{}}|"]*+\}}""",
    re.VERBOSE,
)
_FIRST_NOTE = re.compile(rf"[A-Ga-gzx][,']*({_LENGTH})")
_KEY = re.compile(r"([A-Ga-g])([#b]?)\s*([A-Za-z]*+)(=?)")
_FRACTION = re.compile(r"\(?([1-9]\d{0,2}(?:\+\d{1,3}){0,9})\)?\s*/\s*([1-9]\d{0,2})")
_SHORTHAND = re.compile(r"""([H-Wh-w~])\s*=\s*(?:[!+]([^!+]*)[!+]|"([^"]*)")""")
_COLUMNS = {"C": "composer", "R": "rhythm"}
_MOST_VOICES = 64


class Tune:
    """Reads the lines of a tune. Raises the source's fault if it is broken."""

    def __init__(self, source: Source, lines: Iterable[tuple[int, str]], b_is_unsure: bool) -> None:
        self.title: str | None = None
        self.key: Key | None = None
        self.columns: dict[str, str] = {}
        self._source = source
        self._b_is_unsure = b_is_unsure
        self._metre: Metre | None = None
        self._unit: float | None = None
        self._order: tuple[int, str] | None = None
        #: A part that is named before any music starts every voice.
        self._first_heading = ""
        self._in_body = False
        self._voices: dict[str, Voice] = {}
        self._first_voice: str | None = None
        self._voice_name = ""
        #: The decoration or quoted text that each letter stands for; `U:` fields set them.
        self._shorthands = {"S": ("segno", ""), "O": ("coda", "")}
        self._said: set[str] = set()
        self._line = 0
        for self._line, text in lines:
            if field := FIELD.match(text):
                self._field(field[1], text[2:].strip())
            elif self._in_body or "|" in text or '"' in text:
                self._in_body = True
                self._music(text)

    def written(self) -> list[Bar | Mark | Section]:
        """The voice with the most chords, with its parts in the order that the header gives."""
        voices = list(self._voices.values()) or [self._voice()]
        for voice in voices:
            voice.close_bar(final=True)
        main = max(voices, key=lambda voice: voice.chord_count)
        if sum(bool(voice.chord_count) for voice in voices) > 1:
            self._say("several voices have chords; only the one with the most is read")
        if self._order is None or not main.chord_count:
            return main.written
        self._line, text = self._order
        order = part_order(text)
        ends = [start for _, start in main.parts[1:]] + [len(main.written)]
        parts = {
            letter: main.written[start:end] for (letter, start), end in zip(main.parts, ends, strict=False)
        }
        if not order or not set(order) <= set(parts) or len(parts) < len(main.parts):
            self._say(f"the parts do not fit the order {text[:30]!r}, and are read as written")
            return main.written
        if sum(len(parts[letter]) for letter in order) > MAX_CHORDS:
            raise self._source.fault(f"its parts unroll to more than {MAX_CHORDS:,} bars", self._line)
        return main.written[: main.parts[0][1]] + list(in_order(order, parts))

    def _say(self, cause: str) -> None:
        if cause not in self._said:
            self._said.add(cause)
            self._source.notice(cause, self._line)

    def _voice(self) -> Voice:
        name = self._voice_name
        if name not in self._voices:
            if len(self._voices) >= _MOST_VOICES:
                raise self._source.fault(f"the tune has more than {_MOST_VOICES} voices", self._line)
            short_bars = self._metre is not None and self._metre.upper / self._metre.lower < 0.75
            self._voices[name] = Voice(self._metre, self._unit or (1 / 16 if short_bars else 1 / 8))
            if self._first_heading:
                self._voices[name].start_section(self._first_heading)
        return self._voices[name]

    def _field(self, name: str, value: str) -> None:
        # Until the music starts, a field holds for every voice.
        started = bool(self._voices)
        if name == "T" and not self._in_body:
            self.title = self.title or value or None
        elif name in _COLUMNS:
            self.columns.setdefault(_COLUMNS[name], value)
        elif name == "K":
            if not any(voice.time or voice.written for voice in self._voices.values()):
                self.key = _key(value) or self.key
            if not self._in_body:
                self._voice_name, self._in_body = "", True
                self._unit = self._voice().unit
                self._voices.clear()
        elif name == "M":
            if started:
                self._voice().metre = _metre(value)
            else:
                self._metre = _metre(value)
        elif name == "L" and (unit := _metre(value if "/" in value else f"{value}/1")):
            if started:
                self._voice().unit = unit.upper / unit.lower
            else:
                self._unit = unit.upper / unit.lower
        elif name == "V" and value:
            # Music before any V: field belongs to the first voice that is named.
            self._first_voice = self._first_voice or value.split()[0]
            self._voice_name = "" if value.split()[0] == self._first_voice else value.split()[0]
        elif name == "P" and value and not self._in_body:
            self._order = (self._line, value)
        elif name == "P":
            self._part(value)
        elif name == "U" and (found := _SHORTHAND.match(value)):
            self._shorthands[found[1]] = (found[2] or "", found[3] or "")
        elif name == "s" and any(text[:1] not in "^_<>@" for text in value.split('"')[1::2]):
            raise self._source.fault(
                "chord symbols in s: lines are not read; put them in the music", self._line
            )

    def _part(self, name: str) -> None:
        if self._order and re.fullmatch("[A-Z]", name):
            self._voice()
            for voice in self._voices.values():
                voice.part(name)
        if is_heading(name, is_marked=True):
            if not any(voice.written for voice in self._voices.values()):
                self._first_heading = name
            for voice in self._voices.values():
                voice.start_section(name)

    def _music(self, text: str) -> None:
        voice = self._voice()
        for token in _TOKEN.finditer(text):
            kind = token.lastgroup
            if kind == "note":
                voice.note(_units(token[kind]))
            elif kind == "quoted":
                self._quoted(voice, token[kind].strip())
            elif kind == "barline":
                line = token[0].rstrip("0123456789,-[ ")
                if line:
                    voice.barline(line)
                if passes := ending(token[0][len(line) :]):
                    voice.ending(passes)
            elif kind == "field":
                self._field(token[kind][0], token[kind][2:].strip())
                voice = self._voice()
            elif kind:
                self._rarer(voice, kind, token[kind])

    def _rarer(self, voice: Voice, kind: str, text: str) -> None:
        if kind == "stack" and (first := _FIRST_NOTE.search(text)):
            voice.note(_units(first[1]) * _units(re.split(r"[]+]", text)[-1]))
        elif kind in ("decoration", "shorthand"):
            decoration, quoted = self._shorthands.get(text, (text[1:-1], ""))
            self._quoted(voice, quoted.strip())
            if decoration and (mark := direction(decoration)):
                voice.mark(mark)
        elif kind == "tuplet":
            notes, in_time_of, span = (int(number or 0) for number in f"{text[1:]}::".split(":")[:3])
            voice.tuplet(notes, in_time_of, span)
        elif kind == "broken":
            voice.broken_rhythm(text)
        elif kind == "overlay":
            voice.overlay()
        elif kind == "bars":
            voice.rest_bars(int(text or 1))
            if sum(len(voice.written) for voice in self._voices.values()) > MAX_CHORDS:
                raise self._source.fault(f"the tune has more than {MAX_CHORDS:,} bars", self._line)
        elif kind == "unclosed":
            raise self._source.fault(
                "a quote is never closed, so chords and notes cannot be told apart", self._line
            )

    def _quoted(self, voice: Voice, text: str) -> None:
        annotation = text.startswith(("^", "_", "<", ">", "@"))
        if not text:
            return
        # "DC" and "DS" are no chords either.
        if len(text) > 1 and (mark := direction(text[annotation:])):
            voice.mark(mark)
        elif is_bass_note(text):
            self._say("small letters in quotes are bass notes, not chords, and are left out")
        elif annotation:
            self._say(f"{text[:40]!r} is text, not a chord")
        else:
            self._symbol(voice, text)

    def _symbol(self, voice: Voice, text: str) -> None:
        try:
            chords, has_alternatives = read_symbol(text, note_names(self._source))
        except SymbolError as error:
            if error.needs_dialect or not is_text(text):
                raise self._source.fault(f"{error} (if it is text, put ^ before it)", self._line) from None
            self._say(f"{text[:40]!r} is text, not a chord")
            return
        if self._b_is_unsure and any(Note.of("B") in (chord.root, chord.bass) for chord in chords):
            cause = f"{text!r} may mean B flat, as the file uses H; say --dialect german, or write B for H"
            raise self._source.fault(cause, self._line)
        if has_alternatives or voice.has_chord_waiting:
            self._say("alternative chords are left out")
        if not voice.has_chord_waiting:
            voice.chords(chords)


@lru_cache(maxsize=1024)
def _units(length: str) -> float:
    """`3/2`, `/` and `//` as multiples of the unit note length."""
    slashes = length.count("/")
    upper, _, lower = length.partition("/")
    if not slashes:
        return int(upper or 1)
    return int(upper or 1) / (int(lower.lstrip("/") or 0) or 2) / (1 << slashes - 1)


def _metre(text: str) -> Metre | None:
    if found := _FRACTION.match({"C": "4/4", "C|": "2/2"}.get(text, text)):
        return Metre(sum(map(int, found[1].split("+"))), int(found[2]))
    return None


def _key(text: str) -> Key | None:
    """Three letters name the mode, and `exp` lists accidentals instead. Clefs and `none` are no keys."""
    found = _KEY.match(text)
    if not found:
        return None
    mode = "" if found[4] or found[3] in ("treble", "bass", "alto", "tenor") else found[3][:3].lower()
    tonic = found[1].upper() + found[2]
    return key_or_none(tonic if mode == "exp" else f"{tonic} {mode or 'major'}")
