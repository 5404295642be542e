"""Lines of a song sheet that state a fact, such as `Key: G`, and whose note names are not played."""

import re
from itertools import pairwise
from typing import NamedTuple

from fol_genre.formats.common.annotations import stated_key
from fol_genre.formats.common.chart_text import Vocabulary
from fol_genre.formats.common.free_text import SECTIONS, look_up
from fol_genre.formats.common.rows import fold
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.symbols import SymbolError, parse_key

# Words whose value is made of note names, by what they state.
_MUSICAL = {
    "key": "key tonart toonsoort tonalité tonalità tonalidad tonalidade tono tom tonacja tónina toneart "
    "sävellaji hangnem тональность",
    "capo": "capo kapo capotasto capotraste capodastre kapodaster cejilla каподастр",
    "tuning": "tuning stimmung stemming accordage accordatura afinación afinação strój ladění строй",
    "form": "form forma forme flow order structure sequence ablauf aufbau struktur estructura estrutura",
    "chords": "chords akkorde akkoorden accords accordi acordes akordy chwyty аккорды",
}
_OTHERS = "title song artist author composer album book genre subgenre style tempo bpm time note notes keys"
_NAMES = {
    **{word: name for name, words in _MUSICAL.items() for word in words.split()},
    **{word: word for word in _OTHERS.split()},
}
_HEADER = re.compile(r"[\s(*_#-]*+([^\W\d_][\w .'-]{0,30}?)(?:\(s\))?[\s*_]*+[:=：](?![|:])(.*)")
# Without a colon, the value has to follow its name at once: `Original key of G`, `Capo 2`, `Tuning - D A D`.
_BARE_HEADER = re.compile(
    rf"[\s(]*+((?:\w++ ){{0,3}}?(?i:{'|'.join(' '.join(_MUSICAL.values()).split())})(?: used)?)"
    r"\s++(?:(?:of|is|in|de|di|en|[-–])\s++)?([(\[]?(?:[A-H][#b]?(?![ac-ln-z])|\d|[IVX]+\b).*)"
)
_SUNG = re.compile(r"\][^\W\d_]|[^\W\d_]\[")
_FORM = re.compile(r"(?:A['’\d]?[\s,-]*+)++B(?:[\s,-]*+[A-D]['’\d]?)++")
# The semitones between the strings of a guitar, in its usual tunings, and of a ukulele.
_TUNINGS = ("55545", "75545", "75543", "75525", "57543", "75435", "75754", "545")


class Header(NamedTuple):
    """A fact under its English name, if it has a known one."""

    name: str
    value: str


def header_in(source: Source, text: str, line: int, dialect: str, is_above_music: bool) -> Header | None:
    """The fact that a line states. Under an unknown name, only the heading's keys and forms are facts."""
    found = _HEADER.fullmatch(text) or (_BARE_HEADER.fullmatch(text) if is_above_music else None)
    if not found or _SUNG.search(found[2]):
        return Header("tuning", text.strip()) if _is_tuning(text) and len(text.split()) > 4 else None
    name, value = fold(found[1]), found[2].strip(" \t*_")
    notes = re.sub(r"[\[\]]", "", value).strip()
    known = [_NAMES[word] for word in name.split() if word in _NAMES]
    if (
        re.match(rf"{SECTIONS}\b", name)
        or (look_up(found[1].split()[0], dialect) and not known)
        or "|" in value
    ):
        return None
    if known[-1:] == ["form"] and re.search(r"\b[A-H](?:[#b]|m|7)+\b", notes):
        return None
    if known and (is_above_music or known[-1] in _MUSICAL.keys() - {"chords"} or not look_up(notes, dialect)):
        return Header(_NAMES.get(name, name), notes if known[-1] in _MUSICAL else value)
    is_fact = is_above_music and (_is_key(notes.split("(")[0].strip(), dialect) or _FORM.fullmatch(notes))
    if is_fact:
        source.notice(f"{text.strip()[:60]!r} is read as a header, not as chords", line)
    return Header(name, notes) if is_fact or (is_above_music and _is_tuning(notes)) else None


def key_in_text(source: Source, text: str, line: int, vocabulary: Vocabulary) -> Key | None:
    """A stated key. A German one fails the file as a German chord does."""
    try:
        return parse_key(re.split(r"\s\s|\t", text)[0], vocabulary.dialect)
    except SymbolError as error:
        if error.needs_dialect == "german":
            raise source.fault(vocabulary.cause(error), line) from None
        return stated_key(source, text, line, error.needs_dialect or "lead")


def _is_key(text: str, dialect: str) -> bool:
    try:
        return bool(parse_key(text, dialect))
    except SymbolError as error:
        return bool(error.needs_dialect)


def _is_tuning(text: str) -> bool:
    names = re.split(r"[\s,-]++", text.strip(), maxsplit=6)
    if len(names) > 6 or not all(re.fullmatch("[A-Ha-h][#b]?", name) for name in names):
        return False
    strings = [look_up(name.capitalize().replace("H", "B"), "lead") for name in names]
    pitches = [chord.root.pitch_class for chord in strings if isinstance(chord, Chord) and chord.root]
    return "".join(str((high - low) % 12) for low, high in pairwise(pitches)) in _TUNINGS
