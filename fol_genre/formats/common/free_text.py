"""Single words of a song sheet: its markup, its chords, and the words that musicians write among them."""

import html
import re
from functools import lru_cache

from fol_genre.formats.common.chart_text import SECTION_NAMES
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.symbols import MAX_SYMBOL_LENGTH, SymbolError, parse_chord

#: The names of sections in English, German, Dutch, the Romance, Slavic and Nordic languages.
SECTIONS = (
    rf"(?:{SECTION_NAMES}|(?i:intr[oó]\w*|riff|coda|end|final\w?|link|hook|inst|mid|pre|vers\w?|stroph\w?|ref\w{{0,5}}"
    r"|(?:vor|zwischen|nach)spiel|(?:voor|tussen|na)spel|(?:för|for|mellan|mellom)spe?[li]l?|schluss|couplet"
    r"|pont\w?|puente|coro|estribillo|estrofa|ritornello|strofa|parte|[pm][řre]{2}[dz][ei]hra|sloka|wstęp|zwrotka"
    r"|вст\w*|проигрыш|припев|куплет|кода))"
)
_INSTRUCTIONS = (
    r"(?i:repeat|times|twice|bis|hold|stop|pause|rest|tacet|mute[d]?|fill|fade|out|rit|accel|slow|bass|drums"
    r"|guitar|piano|band|all|build|bars?|beats?|barre|back|to|then|or|and|etc|once|single|strum|only|let|ring)"
)
_KNOWN_WORDS = re.compile(rf"(?:(?:{SECTIONS}|{_INSTRUCTIONS})(?![^\W\d])[\W\d]*+)++")

# Tags of HTML and Pango, and the square ones of Ultimate Guitar and forums. `[b]` alone is a chord.
_TAG = re.compile(
    r"(?P<closing></(?!su[bp])[A-Za-z]\w*+>|\[/(?:ch|tab|b|i|u)\])|</?[a-z]\w*+(?:\s[^<>]*+)?/?>"
    r"|<[A-Z]++>(?=[^<>]*+</)|\[(?:ch|tab)\]|\[[biu]\](?=[^\[]*+\[/)|\*\*|`|\xad"
)
# Parsing is slow, so words that no dialect could read are told by their shape.
_CHORD_SHAPE = re.compile(
    r"(?i)\(?(?:n\W?c?\W*+$|(?:[a-h]|d[oó]|r[eé]|mi|f[aá]|sol|l[aá]|si)"
    r"(?:[ie]?s|[bohjøΔ]|m(?:[ai]|in|aj)?(?:or)?|dim|dom|aug|sus|add|alt|omit|no|lyd){0,4}(?![a-zà-ÿ]))"
)
# Cyrillic capitals are often typed for the Latin ones that look the same.
_LATIN = str.maketrans("АВСЕН", "ABCEH")


def note_names(source: Source) -> str:
    """The dialect for a format that has its own syntax: another program's dialect does not apply."""
    is_of_a_program = source.dialect in ("harte", "mma", "ireal", "biab", "chordonomicon")
    return "lead" if is_of_a_program else source.dialect or "lead"


def without_markup(text: str, gap: str = " ") -> str:
    """The text with `gap` for each closing tag, and no other tags."""
    return html.unescape(_TAG.sub(lambda tag: gap if tag["closing"] else "", text))


def bare_symbol(word: str) -> str:
    """The word without the stars and primes that point to a fingering or a strum, and in Latin letters."""
    word = word.strip("*'’!…")
    return word[:1].translate(_LATIN) + word[1:]


def is_instruction(text: str) -> bool:
    """Whether a text is nothing but names of sections and common instructions, such as `Repeat chorus`."""
    return bool(_KNOWN_WORDS.fullmatch(text.lstrip("( ")))


def look_up(word: str, dialect: str) -> Chord | SymbolError | None:
    """The word's chord, the error of a chord in other note names, or None for any other word."""
    return _look_up(word, dialect) if len(word) <= MAX_SYMBOL_LENGTH and _CHORD_SHAPE.match(word) else None


@lru_cache(maxsize=1 << 15)
def _look_up(word: str, dialect: str) -> Chord | SymbolError | None:
    try:
        return parse_chord(word, dialect)
    except SymbolError as error:
        is_small_minor = dialect == "lead" and word[0].islower() and _look_up(word, "german")
        return SymbolError(str(error), error.needs_dialect) if error.needs_dialect or is_small_minor else None
