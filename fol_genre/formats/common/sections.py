"""The sections of a piece: their names, and where they start once the repeats are unrolled.

A reader puts a `Section` among its bars and marks, wherever the source has a heading:

    [Section("Verse 1"), Sign.REPEAT, A, B, RepeatEnd(), Section("Refrain"), C]    verse, verse, chorus

A section lasts until the next heading, and `Section("")` ends one without naming another.
Headings never change the playing order.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fol_genre.formats.common.repeats import Ending, Exit, Mark, Sign, Target, unroll

_LONGEST_NAME = 60
_SYNONYMS = {
    "intro": "introduction introducción introdução introduzione vorspiel voorspel förspel forspill předehra "
    "wstęp вступление",
    "verse": "vers verso strophe strofa strofe estrofa couplet sloka zwrotka куплет",
    "pre-chorus": "prechorus prerefrain",
    "chorus": "refrain refrein refrén refren refräng refreng refrão ref coro estribillo припев",
    "post-chorus": "postchorus",
    "bridge": "middleeight pont ponte puente",
    "interlude": "zwischenspiel tussenspel mellanspel mellomspill mezihra проигрыш",
    "solo": "solos",
    "transition": "trans",
    "outro": "nachspiel naspel",
    "coda": "кода",
}
_NAMES = {word: name for name, words in _SYNONYMS.items() for word in (name, *words.split())}
_KINDS = {*_SYNONYMS, "instrumental", "break", "vamp", "head", "tag", "turnaround", "ending", "trio", "riff"}
_PLAYED_TIMES = re.compile(r"(?i)\(?(?:\b[x×] ?\d+|\b\d+ ?[x×])\)?$")
_LETTER = re.compile(r"(?i)(?:(?:part|section) )?([a-z]) ?\d*('*)")
# As in `2nd verse`, `Verse 2b`, `Verse II`, `Verse two` and `Chorus A`.
_NUMBERING = re.compile(
    r"^(?:\d+(?:st|nd|rd|th|\.)? ?|(?:first|second|third|fourth|last|final) )(?=[^\W\d]{3})"
    r"|(?<=[^\W\d]{3})(?: ?\d+[a-z]?| (?:[a-h]|[ivx]+|one|two|three|four|five|six))'*$"
)


@dataclass(frozen=True, slots=True)
class Section:
    """A heading, as the source writes it."""

    name: str


@lru_cache(maxsize=1 << 12)
def section_name(heading: str) -> str:
    """What kind of section a heading names: `Verse 2` and `verse_1` are `verse`, and `[A2]` is `A`."""
    text = " ".join(re.sub(r"[\[\]{}<>|_*#]", " ", heading[:200]).replace("’", "'").split())
    text = _PLAYED_TIMES.sub("", text.rstrip(":. "))
    # What follows a colon, a dash or a bracket is a remark, as in `Verse 2: Paul`.
    text = re.split(r":| [-–] |\(", text.lstrip("(-= "))[0].strip(").-= ")
    if letter := _LETTER.fullmatch(text):
        return letter[1].upper() + letter[2]
    text = text.lower().replace("middle 8", "middle eight")
    kind = _NUMBERING.sub("", text)
    if kind in ("part", "section"):
        return text
    return _NAMES.get(re.sub("[- ]", "", kind), kind[:_LONGEST_NAME].strip())


def is_heading(text: str, is_marked: bool = False) -> bool:
    """Whether free text names a section. If brackets or a colon mark it, so does `Guitar solo`."""
    name = section_name(text)
    kind = re.split("[ -]", name)[-1] if is_marked and name.count(" ") < 2 else name
    return name.isupper() or kind in _KINDS or bool(re.fullmatch(r"(?:part|section) \d+", name))


def unroll_sections[T](written: Sequence[T | Mark | Section]) -> list[T | Section]:
    """The bars in playing order, with a heading wherever a section is entered or repeated whole."""
    if not any(isinstance(item, Section) for item in written):
        return unroll(written)
    bars: list[T] = []
    numbered: list[int | Mark] = []
    headings, first_bars, section_of = [Section("")], [0], []
    #: The bars from which a repeat goes back after a whole section: its last bar, and those of its endings.
    closing: set[int] = set()
    in_ending = False
    for item in _with_coda(written):
        if isinstance(item, Section):
            closing.add(len(bars) - 1)
            headings.append(item)
            first_bars.append(len(bars))
            in_ending = False
        elif isinstance(item, Mark):
            numbered.append(item)
            in_ending = in_ending or isinstance(item, Ending)
        else:
            if in_ending:
                closing.add(len(bars))
            numbered.append(len(bars))
            section_of.append(len(headings) - 1)
            bars.append(item)
    closing.add(len(bars) - 1)

    played: list[T | Section] = []
    previous = None
    order: list[int] = unroll(numbered)
    for bar in order:
        section = section_of[bar]
        if (
            previous is None
            or section != section_of[previous]
            or (bar == first_bars[section] and previous in closing)
        ):
            played.append(headings[section])
        played.append(bars[bar])
        previous = bar
    return played


def _with_coda[T](written: Sequence[T | Mark | Section]) -> Sequence[T | Mark | Section]:
    """The last of several coda signs starts the section `coda`, unless a heading stands there."""
    signs = [item.sign if isinstance(item, Target | Exit) else item for item in written]
    codas = [place for place, sign in enumerate(signs) if sign is Sign.CODA]
    if len(codas) < 2:
        return written
    place = codas[-1]
    while place and isinstance(written[place - 1], Mark | Section):
        place -= 1
    return [*written[:place], Section("coda"), *written[place:]]


def named_sections(starts: Iterable[tuple[int, str]], chords: int) -> tuple[tuple[int, str], ...] | None:
    """`Piece.sections`, from the index of the chord after each heading. Empty sections are left out."""
    sections: list[tuple[int, str]] = []
    for start, heading in dict(starts).items():
        name = section_name(heading)
        if start < chords and (name or (sections and sections[-1][1])):
            sections.append((start, name))
    return tuple(sections) or None
