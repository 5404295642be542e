"""One song of a ChordPro file, built line by line."""

import re
from typing import NamedTuple

from fol_genre.formats.common.annotations import check_chords, filled, metre_of, unrolled
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.chord_lines import chord_line
from fol_genre.formats.common.free_text import chord_in_text, key_in_text, look_up, note_names
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.chordpro.grid import Grid
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import lead_symbol

_BRACKETS = re.compile(r"\[([^\[\]]*+)\]")
# A word that no line of chords has, and nearly every line of lyrics.
_SMALL_WORD = re.compile(r"(?<!\S)[a-z]{3}[a-z]*+(?!\d)")
_SEMITONES = re.compile(r"([-+]?\d{1,3})[sfk]?")
_COLUMNS = ("subtitle", "artist", "composer", "lyricist", "album", "year", "genre", "subgenre")
_NOTATIONS = {"tab": "tablature", "abc": "ABC", "ly": "LilyPond", "svg": "", "textblock": ""}

_Item = Chord | Bar | Mark


class _Passage(NamedTuple):
    """What is written between two directives that change the order or the pitch."""

    items: list[_Item]
    semitones: int


class Song:
    def __init__(self, source: Source, line: int) -> None:
        self._has_text = False
        self._source = source
        self._dialect = note_names(source)
        self._line = line
        self._metadata: dict[str, str] = {}
        self._key: Key | None = None
        self._metre = Metre()
        self._transpositions = [0]
        self._passages = [_Passage([], 0)]
        self._chorus: list[_Item] = []
        self._chorus_start: int | None = None
        self._grid: Grid | None = None
        #: The section in another notation that is being passed over, and where it starts.
        self._embedded: tuple[str, int] | None = None

    @property
    def is_blank(self) -> bool:
        return not (self._has_text or self._embedded or "title" in self._metadata or self._count())

    @property
    def has_title_and_text(self) -> bool:
        return self._has_text and "title" in self._metadata and not self._embedded

    def add_text(self, text: str, line: int) -> None:
        self._has_text = True
        if self._embedded:
            return
        if self._grid:
            self._grid.add(text, line)
        elif "[" in text:
            self._add_brackets(text, line)
        elif not _SMALL_WORD.search(text) and text != "A":
            self._passages[-1].items.extend(chord_line(self._source, text, line))

    def add_metadata(self, name: str, value: str, line: int) -> None:
        if name == "time":
            self._metre = metre_of(value) or self._metre
        elif name == "key" and name not in self._metadata:
            self._key = key_in_text(self._source, value, line)
        self._metadata.setdefault(name, value)

    def add_directive(self, name: str, value: str, line: int) -> None:
        if self._embedded:
            self._embedded = None if name == f"end_of_{self._embedded[0]}" else self._embedded
        elif name.startswith("start_of_"):
            self._start(name.removeprefix("start_of_"), line)
        elif name.startswith("end_of_"):
            self._end(name.removeprefix("end_of_"))
        elif name == "chorus":
            self._end("chorus")
            self._new_passage(self._chorus)
        elif name == "transpose":
            self._transpose(value, line)
        elif name == "comment":
            self._add_brackets(value, line)
        else:
            self.add_metadata(name, value, line)

    def piece(self, id: str) -> Piece:
        """Raises the song's fault, if it has one. Only a song that is all grids has bars."""
        if self._embedded:
            section, line = self._embedded
            raise self._source.fault(f"{{start_of_{section}}} has no {{end_of_{section}}}", line)
        self._new_passage()
        source, line, title = self._source, self._line, self._metadata.get("title") or None
        if self._count() > MAX_CHORDS:
            raise source.fault(f"the song has more than {MAX_CHORDS:,} chords", line)
        written = [_transposed(item, semitones) for items, semitones in self._passages for item in items]
        opening = next((semitones for items, semitones in self._passages if items), 0)
        key = self._key and self._key._replace(tonic=self._key.tonic.transposed(_fifths(opening)))
        columns = filled((name, self._metadata.get(name)) for name in _COLUMNS)

        bars = [item for item in written if not isinstance(item, Chord)]
        if written and len(bars) == len(written):
            return piece_from_bars(source, bars, id=id, title=title, key=key, line=line, columns=columns)
        chords = unrolled(source, [part for item in written for part in _without_bars(item)], line)
        check_chords(source, chords, line, title)
        return Piece(id, chords, title=title, key=key, columns=columns, line=line)

    def _count(self) -> int:
        """The chords and marks so far, counted no further than the limit."""
        count = 0
        for passage in self._passages:
            count += sum(len(item.chords) + 1 if isinstance(item, Bar) else 1 for item in passage.items)
            if count > MAX_CHORDS:
                break
        return count

    def _add_brackets(self, text: str, line: int) -> None:
        items = self._passages[-1].items
        for inside in _BRACKETS.findall(text):
            if isinstance(found := look_up(inside, self._dialect), Chord):
                items.append(found)
            elif (inside := inside.strip()).strip("|:./-% ") and inside[0] != "*":
                # [C G] and [| C | G |] hold several; a star marks an annotation.
                several = not inside.isalnum() and chord_line(self._source, inside, line)
                items.extend(several or filter(None, [chord_in_text(self._source, inside, line)]))
        if text.count("[") > text.count("]"):
            self._source.notice("a square bracket is not closed, so what follows it is text", line)

    def _start(self, section: str, line: int) -> None:
        self._new_passage()
        if section == "chorus":
            self._chorus_start = len(self._passages) - 1
        elif section == "grid":
            self._grid = Grid(self._source, self._metre.beats)
        elif section in _NOTATIONS:
            self._embedded = section, line
            if _NOTATIONS[section]:
                self._source.notice(
                    f"embedded {_NOTATIONS[section]} is left out, with any chords in it", line
                )

    def _end(self, section: str) -> None:
        self._new_passage()
        if section == "chorus" and self._chorus_start is not None:
            self._chorus = [
                item for passage in self._passages[self._chorus_start :] for item in passage.items
            ]
            self._chorus_start = None

    def _transpose(self, value: str, line: int) -> None:
        if not value:
            del self._transpositions[max(len(self._transpositions) - 1, 1) :]
        elif semitones := _SEMITONES.fullmatch(value):
            self._transpositions.append(self._transpositions[-1] + int(semitones[1]))
        else:
            self._source.notice(f"{value[:20]!r} is no number of semitones, so nothing is transposed", line)
        self._passages.append(_Passage([], self._transpositions[-1]))

    def _new_passage(self, recalled: list[_Item] | None = None) -> None:
        if self._grid:
            self._passages[-1].items.extend(self._grid.written)
            self._grid = None
        if recalled:
            self._passages.append(_Passage(recalled, self._transpositions[-1]))
        self._passages.append(_Passage([], self._transpositions[-1]))


def _without_bars(item: _Item) -> list[Chord | Mark]:
    return [chord for _, chord in item.chords] if isinstance(item, Bar) else [item]


def _fifths(semitones: int) -> int:
    """The plainest interval of so many semitones. One for all roots keeps their spelling in step."""
    return (7 * semitones + 5) % 12 - 5


def _transposed(item: _Item, semitones: int) -> _Item:
    if semitones % 12 and isinstance(item, Bar):
        return item._replace(chords=[(beat, _moved(chord, semitones)) for beat, chord in item.chords])
    return _moved(item, semitones) if semitones % 12 and isinstance(item, Chord) else item


def _moved(chord: Chord, semitones: int) -> Chord:
    root, bass = (note and note.transposed(_fifths(semitones)) for note in (chord.root, chord.bass))
    moved = chord._replace(root=root, bass=bass)
    return moved._replace(symbol=lead_symbol(moved))
