"""Finding the chords in a line of a song sheet, and giving them as the text of a chart."""

import re
from enum import Enum, auto
from typing import NamedTuple

from fol_genre.formats.common.directions import direction
from fol_genre.formats.common.free_text import bare_symbol, is_instruction, look_up
from fol_genre.formats.common.sheet_diagrams import FINGERING, is_tablature
from fol_genre.formats.common.source import Source

_LABEL = re.compile(
    r"""\s*+ (?:
          \[ [^\[\]]{1,30} \] :?                 # [Chorus]
        | [^\W\d_] [\w ,.'-]{0,30} : (?=\s|$)    # Verse 2:
        | [^\W\d_]{4,12} : (?!\|)                # Intro:C
        | \d{1,2} [.)] (?![^|]*+\|)              # 2.
    )""",
    re.VERBOSE,
)
_TIMES = re.compile(
    r"(?i)\b(\d{1,2}) ?(?:times|mal|keer|fois|veces|vezes|volte|krát|razy|раза?|[pр])(?!\w)\.?"
)
_LEADER = re.compile(r"\.{4,}+|_{2,}+")
_INLINE = re.compile(r"(\w?)[(<\[]([A-H][^()<>\[\]]{0,40})[)>\]](?=(\w?))(?! ?\d)")
_WORD = re.compile(
    r"""(?P<sign>
          (?: :*+ \[? [|‖│]++ \]? :*+ | [𝄆𝄇] ) (?: \ ?\[?[1-9](?:[-,][1-9])*\.(?!\S) | [1-9](?!\S) )?
        | [(\[]? (?<![^\s|(\[}]) (?: [xX×]\ ?\d{1,3} | \d{1,3}\ ?[xX×] ) [)\]]? (?![^\s|:])
        | D\.\ ?[CS]\. (?i:\ al\ (?:fine|coda))? | (?i:to\ coda) | %%?(?![^\s|]) | /[A-H][#b]?(?![^\s|])
    )
    | (?: \([^()|]{0,60}\) | :(?!\|) | [^\s|‖│:𝄆𝄇] )++""",
    re.VERBOSE,
)
#: How many words after a gap show whether chords start there.
_MOST_BESIDE = 12
_FILLERS = "-–—_./\\%*~,;<>:[]{}=+→"
# Wherever it stands: `G7xyz`, `Cmjaor`. And among chords: `Xm7`, `GD`, or any word that starts like one.
_MISSPELT = re.compile(r"/?[A-H](?:b?m?[#♯♭/]|b?m?-[A-H]\S*[-#]|\S{0,4}\d|b?(?:m[aj]{2}|sus|dim)\w{0,2}$)")
_MISSPELT_AMONG_CHORDS = re.compile(r"[A-H]|[I-Z](?:[#b]?m\d*$|[#b]|[a-z]*+\d|$)|[a-h#][#/]?\S{0,4}\d|#[A-H]")
_ONE_SYLLABLE = re.compile(r"(?i).[hlrw]?[aeiouyà-ž]|I$")
_TWO_SYLLABLES = re.compile(r"(?i)[aeiou]++[^\Waeiou]++[aeiouy]")

# Sung syllables and short words that are chords too, in one dialect or another.
_SYLLABLES = re.compile(r"(?i)[a-h][oó]|(?:do|l[aá]|f[aá]|r[eé]|mi|sol|si)m?|ami|ebb|ama|emi")
_SHORT_WORDS = re.compile(r"(?i:am?|em?|[ad]?[ae]s|[aeh]is|ab|h[ae]s)|[b-h]m?|[АВС]")


class _Kind(Enum):
    CHORD = auto()
    #: A chord that may as well be a word.
    CHORD_OR_WORD = auto()
    MISSPELT = auto()
    SIGN = auto()
    REMARK = auto()
    TEXT = auto()


_CHORD_KINDS = (_Kind.CHORD, _Kind.CHORD_OR_WORD, _Kind.MISSPELT)


class _Word(NamedTuple):
    text: str
    kind: _Kind
    #: The width of the space before it.
    gap: int


def chord_line(source: Source, text: str, line: int, dialect: str, under_chords: bool = False) -> str:
    """The chart text in a line of chords, or beside a line's lyrics; nothing for any other line.

    A word in a chord's place is kept even if it is no chord, so that reading the chart fails on it.
    """
    if is_tablature(text):
        return ""
    if direction(text.strip(" \t:()[]")):
        return text.strip(" \t:()[]")
    text, fingerings = FINGERING.subn("  ", text)
    label = _LABEL.match(text)
    if label and label[0].strip()[0] == "[" and not _is_label(label[0], text[label.end() :], dialect):
        label = None
    text = text[label.end() :] if label else text
    words = _words(_TIMES.sub(r"x\1", _LEADER.sub("    ", text)), dialect)
    if fingerings and _count(words, *_CHORD_KINDS) <= fingerings:
        return ""
    if _count(words, _Kind.TEXT) and (inline := _inline(text, dialect)):
        return inline
    if not _count(words, *_CHORD_KINDS):
        return ""
    if beside := _beside_lyrics(words, dialect):
        words = beside
    elif not _are_chords(words, dialect, under_chords):
        has_symbol = any(word.kind in (_Kind.CHORD, _Kind.MISSPELT) and word.text[1:] for word in words)
        if has_symbol or _count(words, *_CHORD_KINDS) >= _count(words, _Kind.TEXT):
            source.notice(f"{text.strip()[:40]!r} is taken as words, not as chords", line)
        return ""

    sign = "Coda " if label and "coda" in label[0].lower() else ""
    return sign + _without_remarks(source, words, line)


def _without_remarks(source: Source, words: list[_Word], line: int) -> str:
    """Other words may stand before or after the chords, or in brackets, but not between two chords."""
    places = [at for at, word in enumerate(words) if word.kind in _CHORD_KINDS]
    kept = []
    for at, (word, kind, _) in enumerate(words):
        is_between = places[0] < at < places[-1]
        if kind is _Kind.TEXT:
            is_remark = is_instruction(word) or not (is_between or _MISSPELT_AMONG_CHORDS.match(word))
        elif kind is _Kind.REMARK:
            is_remark = not (
                is_between
                and re.fullmatch(r"\?+|\d+", word)
                and {words[at - 1].kind, words[at + 1].kind} <= {*_CHORD_KINDS}
            )
        else:
            is_remark = False
        if not is_remark:
            kept.append(bare_symbol(word))
        elif not is_instruction(word):
            source.notice(f"{word[:40]!r} is taken as a remark, not as a chord", line)
    return " ".join(kept)


def _is_label(bracketed: str, rest: str, dialect: str) -> bool:
    """Whether `[...]` at the start of a line names a section: it holds no chords, or is a lone `[A]`."""
    inside = bracketed.strip(" \t[]:")
    if re.fullmatch(r"[A-D]\d?", inside) and not rest[:1].isalpha():
        return True
    return not _are_chords(_words(inside, dialect), dialect, False)


def _inline(text: str, dialect: str) -> str:
    """The chords in brackets among words: `(C)Twinkle (F)little`. One bare letter alone is none."""
    found: list[_Word] = []
    is_sure = False
    for before, inside, after in _INLINE.findall(text):
        words = _words(inside, dialect)
        if _count(words, *_CHORD_KINDS) == len(words):
            is_sure = is_sure or bool(found or before or after or inside[1:])
            found += words
    if not is_sure or _count(_words(_INLINE.sub(" ", text), dialect), _Kind.CHORD):
        return ""
    return " ".join(bare_symbol(word.text) for word in found)


def _words(text: str, dialect: str) -> list[_Word]:
    words, end = [], 0
    for found in _WORD.finditer(text):
        gap, end = len(text[end : found.start()].replace("\t", "    ")), found.end()
        if found["sign"]:
            words.append(_Word(re.sub(r"(?<=\d) (?=[xX×])", "", found[0]), _Kind.SIGN, gap))
        else:
            words += [_Word(part, _kind(part, dialect), gap) for part in _parts(found[0], dialect)]
    return words


def _parts(word: str, dialect: str) -> list[str]:
    """The word, unless it is a filler; or the parts of `C-G-Am`, `C//G//`, `(C G)` and `G(hold)`."""
    if word.isalpha() or look_up(bare_symbol(word), dialect):
        return [word]
    for separators in (r"[-–,~\s<>]|//|\.\.|^\(|\)$", r"[-–,()\s]"):
        parts = [part for piece in re.split(separators, word) if (part := piece.strip(_FILLERS))]
        if all(look_up(bare_symbol(part), dialect) for part in parts):
            return parts
    parts = [part for part in re.split(r"(\((?:[IVX]++|\W?[^\W\d]{4}[^()]*+|x\d|\dx)\))", word) if part]
    return parts if len(parts) == 2 and any(look_up(part, dialect) for part in parts) else [word]


def _kind(word: str, dialect: str) -> _Kind:
    if look_up(bare_symbol(word), dialect):
        word = word.strip("*'’!…")
        return (
            _Kind.CHORD_OR_WORD if _SYLLABLES.fullmatch(word) or _SHORT_WORDS.fullmatch(word) else _Kind.CHORD
        )
    if _MISSPELT.match(word.lstrip("(")) and " " not in word:
        return _Kind.MISSPELT
    if re.fullmatch(r"\((?:x\d|\dx)\)", word):
        return _Kind.SIGN
    return _Kind.REMARK if word[0] + word[-1] == "()" or not any(map(str.isalpha, word)) else _Kind.TEXT


def _count(words: list[_Word], *kinds: _Kind) -> int:
    return sum(word.kind in kinds for word in words)


def _beside_lyrics(words: list[_Word], dialect: str) -> list[_Word]:
    """The chords at the left or the right of a line of words, if a gap or their number sets them off."""
    if not (texts := [at for at, word in enumerate(words) if word.kind is _Kind.TEXT]):
        return []
    start = next((at for at in range(texts[0], 0, -1) if words[at].gap > 1), 0)
    gaps = (
        at for at in range(texts[0], len(words)) if words[at].gap > 1 and words[at].kind is not _Kind.TEXT
    )
    end = next(
        (at for at in gaps if _are_chords(words[at : at + _MOST_BESIDE], dialect, False)), texts[-1] + 1
    )
    left, lyrics, right = words[:start], words[start:end], words[end:]
    is_one_syllable = _count(lyrics, _Kind.TEXT) == 1 and not _TWO_SYLLABLES.search(words[texts[0]].text)
    if is_one_syllable or _count(lyrics, _Kind.CHORD, _Kind.MISSPELT):
        return []
    is_set_off = right and (right[0].gap > 1 or (_count(right, _Kind.CHORD) and len(right) > 1))
    return (left if _count(left, _Kind.CHORD) else []) + (
        right if is_set_off and _are_chords(right, dialect, True) else []
    )


def _are_chords(words: list[_Word], dialect: str, under_chords: bool) -> bool:
    sure, possible = _count(words, _Kind.CHORD, _Kind.MISSPELT), _count(words, _Kind.CHORD_OR_WORD)
    # Chords stand far apart, over their syllables, or between bar lines.
    is_spread = any(word.gap > 1 or "|" in word.text for word in words[1:])
    if texts := [word.text for word in words if word.kind is _Kind.TEXT and not is_instruction(word.text)]:
        if sure + possible < len(texts):
            return sure > 0 and sum("|" in word.text for word in words) > 2
        are_slips = not _is_sung(words) or sure > 0
        are_slips &= all(
            _MISSPELT_AMONG_CHORDS.match(text) and not _TWO_SYLLABLES.search(text) for text in texts
        )
        if is_spread:
            return sure > 0 or possible > 2 * len(texts) or are_slips
        return sure > len(texts) or (are_slips and not any(map(_ONE_SYLLABLE.match, texts)))
    spellings = {word.text for word in words}
    if not is_spread and len(spellings) == 2 and len(set(map(str.lower, spellings))) == 1:
        return False  # Hm hm hm
    if sure or (possible and not _is_sung(words)):
        # `A riff` and `Am back` are words, but `Intro Am` is not.
        return bool(sure or possible > 1 or is_spread or words[-1].kind is not _Kind.TEXT)
    if not possible:
        return False
    if dialect in ("german", "dutch") and possible == 1 and not under_chords:
        return len(words[0].text) == 1 or words[0].text[-1] == "m"
    if under_chords and possible > 1:
        return False
    # In another dialect, spread syllables are chords that will ask for their dialect.
    syllables = {word.text.lower() for word in words}
    return dialect == "solfege" or (is_spread and not all(syllable[-1] == "o" for syllable in syllables))


def _is_sung(words: list[_Word]) -> bool:
    """Whether all that could be chords are syllables, or words in small letters."""
    return all(
        _SYLLABLES.fullmatch(text) or text.islower() for text, kind, _ in words if kind is _Kind.CHORD_OR_WORD
    )
