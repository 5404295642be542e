"""Telling a line of chords from a line of lyrics, and reading it."""

import re

from fol_genre.formats.common.free_text import chord_in_text, look_up, note_names
from fol_genre.formats.common.repeats import Mark, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord

_NOT_PLAYED = re.compile(
    r"""
      \s*+ (?:[A-Ha-h][#b]?\s?)? [|:]{0,2} (?=[^A-H]{0,12}?(?:--|-\d+-\d)) [-\d] [^A-H]*+ $  # e|--0--2--|
    | .* \b (?:[xX\d][-. ]?){6} (?![^\s|])                                                   # C x32010
    | \s*+ [DE]\ A\ D\ G\ [BH]\ [Ee] \s*+ $                                                  # the tuning
    | \s*+ (?i:key|capo|tuning|chords(?:\ used)?) \s*+ [:=]
    """,
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""\s*+ (?:
          \[ [^\[\]]{1,30} \] :?                 # [Chorus]
        | [^\W\d_] [\w ,.'-]{0,30} : (?=\s|$)    # Verse 2:
        | [^\W\d_]{4,12} : (?!\|)                # Intro:C
    )""",
    re.VERBOSE,
)
_TIMES = re.compile(r"[(\[]?(?<![^\s|(\[)])(?:[xX×] ?(\d{1,3})|(\d{1,3}) ?[xX×])[)\]]?\s*+$")
# A repeat sign, a remark in brackets, or anything else up to a space or a bar line.
_WORD = re.compile(r"\|:|:\||\([^()]{0,60}\)(?![^\s|])|(?:[^\s|:]|:(?!\|))++")
_WIDE_GAP = re.compile(r"\S(?:\s\s|\t)\s*+\S|\|")
_LIKE_A_CHORD = re.compile(r"[A-H](?:[#♯♭/]|\S{0,4}\d)")
_FILLERS = "-–—_./\\%*~,;>:"
_SIGNS: dict[str, Mark] = {"|:": Sign.REPEAT, ":|": RepeatEnd()}

# Sung syllables and short words that are chords too, in one dialect or another.
_SYLLABLES = {"do", "go", "la", "fa", "re", "mi", "sol", "si", "ami", "ebb", "ama", "emi", "dom", "sim"}
_WORDS = _SYLLABLES | {"a", "am", "as", "es", "e", "em", "des", "ab"}


def chord_line(source: Source, text: str, line: int, under_chords: bool = False) -> list[Chord | Mark]:
    """The chords and repeat marks of a line of chords; nothing for any other line."""
    if _NOT_PLAYED.match(text):
        return []
    dialect = note_names(source)
    if label := _LABEL.match(text):
        text = text[label.end() :]
    times = _TIMES.search(text, max(len(text.rstrip()) - 8, 0))
    text = text[: times.start()] if times else text
    words = [part for word in _WORD.findall(text) for part in _parts(word, dialect)]
    counts = _WordCounts(words, dialect, is_spread=bool(_WIDE_GAP.search(text)))
    if not counts.are_chords(under_chords):
        if counts.leave_doubt():
            source.notice(f"{text.strip()[:40]!r} is taken as words, not as chords", line)
        return []

    read = (_SIGNS.get(word) or chord_in_text(source, word, line) for word in words)
    written = [item for item in read if item is not None]
    if not times:
        return written
    end = RepeatEnd(int(times[1] or times[2]))
    return [*written[:-1], end] if isinstance(written[-1], RepeatEnd) else [Sign.REPEAT, *written, end]


def _parts(word: str, dialect: str) -> list[str]:
    """The word, unless it is a filler; or the chords of `C-G-Am` and `(C G)`."""
    if word in _SIGNS or word.isalpha() or look_up(word, dialect):
        return [word]
    for separators in (r"[-–,~\s]|^\(|\)$", r"[()\s]"):
        parts = [part for piece in re.split(separators, word) if (part := piece.strip(_FILLERS))]
        if all(look_up(part, dialect) for part in parts):
            return parts
    return [word]


class _WordCounts:
    """The words of a line, sorted by how much they look like chords."""

    def __init__(self, words: list[str], dialect: str, is_spread: bool) -> None:
        self.dialect = dialect
        #: Chords stand far apart, over their syllables, or between bar lines.
        self.is_spread = is_spread
        self.chords: list[str] = []
        self.misspelt: list[str] = []
        self.prose: list[str] = []
        for word in words:
            if look_up(word, dialect):
                self.chords.append(word.lower())
            elif word not in _SIGNS and not word.startswith("("):
                (self.misspelt if _LIKE_A_CHORD.match(word) else self.prose).append(word)
        #: How many of the chords are no words.
        self.sure = sum(chord not in _WORDS for chord in self.chords)

    def are_chords(self, under_chords: bool) -> bool:
        if not self.chords:
            return False
        if self.prose:
            return self.sure > len(self.prose) or (
                self.is_spread and self.sure > 0 and self._is_half_chords()
            )
        if not _SYLLABLES.issuperset(self.chords):
            return True
        if under_chords and len(self.chords) > 1:
            return False
        # In another dialect, spread syllables are chords that will ask for --dialect solfege.
        return self.dialect == "solfege" or (self.is_spread and not {"do", "go"}.issuperset(self.chords))

    def leave_doubt(self) -> bool:
        """Whether a line that is taken as words may hold chords after all."""
        if self.sure or (not self.prose and (self.chords or self.misspelt)):
            return True
        if not (self.is_spread and self.prose):
            return False
        return self._is_half_chords() or all(look_up(word, "german") for word in self.prose)

    def _is_half_chords(self) -> bool:
        return len(self.chords) >= len(self.prose)
