"""One song of a ChordPro or OnSong file, built line by line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fol_genre.formats.common.annotations import check_chords, filled, metre_of
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.chart_text import Chart, Vocabulary
from fol_genre.formats.common.free_text import without_markup
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark
from fol_genre.formats.common.sections import Section, is_heading
from fol_genre.formats.common.sheet_headers import header_in, key_in_text
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.chordpro.brackets import ChordReader
from fol_genre.formats.readers.chordpro.grid import Grid
from fol_genre.formats.readers.chordpro.transposition import Transposition, centre_of
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece

_SEMITONES = re.compile(r"([-+]?\d{1,3})(?:([sf])|k)?")
_LABEL = re.compile(r"""\blabel=(["'])(.*?)\1""")
_COLUMNS = ("subtitle", "artist", "composer", "lyricist", "album", "year", "genre", "subgenre")
_NOTATIONS = {"tab": "tablature", "abc": "ABC", "ly": "LilyPond", "svg": "", "textblock": ""}
# The reference implementation's default, which selectors are matched with.
_INSTRUMENT = "guitar"

_Item = Chord | Bar | Mark | Section


class _Passage(NamedTuple):
    """A line or a grid, and the transposition in force there."""

    items: Sequence[_Item]
    transposition: Transposition


class Song:
    def __init__(self, source: Source, vocabulary: Vocabulary, line: int) -> None:
        self.grid: Grid | None = None
        self._has_text = False
        self._source = source
        self._dialect = vocabulary.dialect
        self._chart = Chart(source, vocabulary, barred=True)
        self._reader = ChordReader(self._chart)
        self._line = line
        self._metadata: dict[str, str] = {}
        self._key: Key | None = None
        self._metre = Metre()
        self._transpositions = [Transposition()]
        self._passages: list[_Passage] = []
        #: The chords and marks in all the passages.
        self._size = 0
        #: The last chorus, transposed from its own start.
        self._chorus: list[_Passage] = []
        self._chorus_start: tuple[int, int] | None = None
        #: The heading of the next chords, and whether a named environment is open.
        self._heading: Section | None = None
        self._in_section = False
        #: The section that is being passed over, and where it starts.
        self._skipped: tuple[str, int] | None = None

    @property
    def is_blank(self) -> bool:
        return not (self._has_text or self._skipped or "title" in self._metadata or self._size)

    @property
    def has_title_and_text(self) -> bool:
        return self._has_text and "title" in self._metadata and not self._skipped

    def add_heading(self, heading: Section) -> None:
        """A heading in the text. An empty line does not end an environment."""
        if not self._skipped and (heading.name or not self._in_section):
            self._heading = heading

    def add_text(self, text: str, line: int) -> None:
        self._chart.line = line
        if self._skipped:
            return
        if self.grid:
            self.grid.add(without_markup(text, ""))
        elif header := header_in(self._source, without_markup(text), line, self._dialect, not self._size):
            self._add_metadata(*header, line)
            return
        # Alone on its line, `A` is more often a word or the letter of a section than a chord.
        elif text != "A":
            self._add(
                self._reader.bracketed(text)
                or self._reader.bare(without_markup(re.sub(r"\[[^\[\]]*+\]", "", text)))
            )
        self._has_text = True

    def add_directive(self, name: str, selector: str | None, value: str, line: int) -> None:
        self._chart.line = line
        section = name.removeprefix("start_of_")
        if self._skipped:
            self._skipped = None if name == f"end_of_{self._skipped[0]}" else self._skipped
        elif name.startswith("end_of_"):
            self._end(name.removeprefix("end_of_"))
        elif selector and not self._selects(selector):
            self._skipped = (section, line) if section != name else None
        elif section != name:
            self._start(section, value, line)
        elif name == "chorus":
            self._end("chorus")
            self._heading = Section("chorus")
            for items, transposition in self._chorus:
                self._add(items, transposition.semitones)
            self._heading = Section("")
        elif name == "transpose":
            self._transpose(value)
        elif name == "comment":
            self._add(
                []
                if header_in(self._source, value, line, self._dialect, not self._size)
                else self._reader.bracketed(value)
            )
        elif name == "meta":
            name, _, value = value.partition(" ")
            self._add_metadata(name.lower().rstrip(":"), value.strip(), line)
        else:
            self._add_metadata(name, value, line)

    def piece(self, id: str) -> Piece:
        """Raises the song's faults, if it has any. Only a song that is all grids has bars."""
        source, line, title = self._source, self._line, self._metadata.get("title") or None
        if self._skipped:
            section, line = self._skipped
            raise source.fault(f"{{start_of_{section}}} has no {{end_of_{section}}}", line)
        self._end("")
        self._reader.check()
        centre = (
            centre_of(self._chart.chords) if self._chart.chords or not self._key else self._key.tonic.fifths
        )
        written = [_transposed(item, by, centre) for items, by in self._passages for item in items]
        bars = [Bar([(0, item)]) if isinstance(item, Chord) else item for item in written]
        chords = [chord for bar in bars if isinstance(bar, Bar) for _, chord in bar.chords]
        check_chords(source, chords, line, title)
        key = self._key and self._key._replace(
            tonic=self._passages[0].transposition.note(self._key.tonic, centre)
        )
        columns = filled((name, self._metadata.get(name)) for name in _COLUMNS)

        piece = piece_from_bars(source, bars, id=id, title=title, key=key, line=line, columns=columns)
        if any(isinstance(item, Chord) for item in written):
            return replace(piece, bars=None, beats=None, durations=None)
        return piece

    def _add(self, items: Sequence[_Item], semitones: int = 0) -> None:
        self._size += sum(len(item.chords) + 1 if isinstance(item, Bar) else 1 for item in items)
        if self._size > MAX_CHORDS:
            raise self._source.fault(f"the song has more than {MAX_CHORDS:,} chords", self._line)
        if items:
            if self._heading:
                items, self._heading = [self._heading, *items], None
            current = self._transpositions[-1]
            self._passages.append(_Passage(items, current._replace(semitones=current.semitones + semitones)))

    def _add_metadata(self, name: str, value: str, line: int) -> None:
        if name == "time":
            self._metre = metre_of(value) or self._metre
        elif name == "key":
            self._reader.key = key_in_text(self._source, value.strip("[]"), line, self._chart.vocabulary)
            self._key = self._key if name in self._metadata else self._reader.key
        self._metadata.setdefault(name, value)

    def _selects(self, selector: str) -> bool:
        """A selector names the instrument or a true item of metadata; `!` reverses it."""
        name = selector.lower().rstrip("!")
        is_true = name == _INSTRUMENT or self._metadata.get(name, "").lower() not in (
            "",
            "0",
            "false",
            "null",
        )
        return is_true != selector.endswith("!")

    def _start(self, section: str, attributes: str, line: int) -> None:
        self._end("")
        self._reader.start_section(section, attributes)
        if name := _section_named(section, attributes):
            self._heading, self._in_section = Section(name), True
        if section == "chorus":
            self._chorus_start = len(self._passages), self._transpositions[-1].semitones
        elif section == "grid":
            self.grid = Grid(self._reader, self._metre.beats)
        elif section in _NOTATIONS:
            self._skipped = section, line
            if _NOTATIONS[section]:
                self._source.notice(
                    f"embedded {_NOTATIONS[section]} is left out, with any chords in it", line
                )

    def _end(self, section: str) -> None:
        self._reader.end_section()
        if self.grid:
            self._add(self.grid.written)
            self.grid = None
        if self._in_section:
            self._heading, self._in_section = Section(""), False
        if section == "chorus" and self._chorus_start:
            start, semitones = self._chorus_start
            self._chorus = [
                _Passage(items, Transposition(by.semitones - semitones))
                for items, by in self._passages[start:]
            ]
            self._chorus_start = None

    def _transpose(self, value: str) -> None:
        if self.grid:
            self._add(self.grid.written)
            self.grid.written = []
        if not value:
            del self._transpositions[max(len(self._transpositions) - 1, 1) :]
        elif found := _SEMITONES.fullmatch(value):
            self._transpositions.append(
                Transposition(self._transpositions[-1].semitones + int(found[1]), found[2] or "")
            )
        else:
            self._chart.fail(f"{value[:20]!r} is no number of semitones to transpose by")


def _section_named(environment: str, attributes: str) -> str:
    """The label of an environment, if that names a kind of section, or else the environment's own name."""
    found = _LABEL.search(attributes)
    label = found[2] if found else "" if "=" in attributes else attributes
    if environment in _NOTATIONS:
        return ""
    if environment in ("grid", "part"):
        return "" if re.match(r"\d", label) and not is_heading(label) else label
    return label if is_heading(label) and len(label) > 2 else environment


def _transposed(item: _Item, by: Transposition, centre: float) -> _Item:
    if isinstance(item, Bar):
        return item._replace(chords=[(beat, by.chord(chord, centre)) for beat, chord in item.chords])
    return by.chord(item, centre) if isinstance(item, Chord) else item
