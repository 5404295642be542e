"""Chords over lyrics: plain text in which lines of chords stand above the words."""

import re
from collections.abc import Iterator

from fol_genre.errors import InputError
from fol_genre.formats.common.annotations import check_chords, filled, unrolled
from fol_genre.formats.common.chord_lines import chord_line
from fol_genre.formats.common.free_text import key_in_text, look_up, note_names
from fol_genre.formats.common.repeats import Mark
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.pieces import Piece

_HEADER = re.compile(
    r"\s*+(title|song|artist|album|key|capo|tuning|tempo|time|chords(?: used)?)\s*+[:=](.*)"
    r"|\s*+(key)\s++(?:of\s++)?(\S++(?: major| minor)?)\s*+$",
    re.IGNORECASE,
)
# Ultimate Guitar's markup.
_TAGS = re.compile(r"\[/?(?:ch|tab)\]")
_BRACKETED = re.compile(r"\[([^\[\]]{1,20})\]")


def read(source: Source) -> Iterator[Piece | InputError]:
    header: dict[str, str] = {}
    written: list[Chord | Mark] = []
    key = first_line = None
    under_chords = False
    for line, text in enumerate(source.lines, 1):
        found: list[Chord | Mark] = []
        if stated := _HEADER.match(text):
            name, value = (stated[1] or stated[3]).lower(), stated[2] or stated[4] or ""
            if name == "key" and name not in header:
                key = key_in_text(source, value.strip(), line)
            header.setdefault(name, value.strip())
        elif text.strip() and not text.lstrip().startswith("#"):
            text = _TAGS.sub("", text)
            _notice_brackets(source, text, line)
            found = chord_line(source, text, line, under_chords)
            written += found
            if not written and not text.rstrip().endswith(("]", ":")):
                first_line = first_line or text.strip()
        under_chords = bool(found)

    chords = unrolled(source, written)
    check_chords(source, chords)
    title = header.get("title") or header.get("song") or first_line
    yield Piece("", chords, title=title, key=key, columns=filled([("artist", header.get("artist"))]))


def _notice_brackets(source: Source, text: str, line: int) -> None:
    if any(isinstance(look_up(word, note_names(source)), Chord) for word in _BRACKETED.findall(text)):
        source.notice(
            "a chord in square brackets is taken as a label; for ChordPro, use --format chordpro", line
        )
