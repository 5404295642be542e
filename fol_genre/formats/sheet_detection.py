"""Telling the song sheets apart: ChordPro, chords over lyrics and plain charts."""

import re

_LINE = r"^[ \t]*+"

CHORDPRO_EXTENSIONS = (".cho", ".chopro", ".chordpro")
DIRECTIVE = (
    rf"(?i){_LINE}\{{ *(?:(?:t|st|c): ?[^}}\n]"
    r"|(?:so[cvg]|start_of_\w+|(?:sub)?title|artist|key|comment)\b)"
)
CHORD_IN_BRACKETS = r"\[[A-H][#b]?(?:m|maj|dim|aug|sus)?\d*(?:/[A-H][#b]?)?\][^\W\d_]{2}"
# A string of guitar tablature with a fret on it, or a chord as Ultimate Guitar tags it.
GUITAR_SHEET = rf"{_LINE}[A-Ga-g][#b]? ?[|:]?-++\d[\d/\\hpb~]*+--|\[ch\]"

# Rough shapes, which tell text from chords without the cost of parsing every word.
_CHORD = (
    r"(?:[A-H]|Do|R[eé]|Mi|Fa|Sol|La|Si)[#b♯♭]?(?:is|e?s)?"
    r"(?:m|mi|min|maj|Maj|M|dim|aug|sus|add|alt|o|ø|Δ)?(?![^\W\d])\S*+"
)
_DIRECTION = r"(?i:al|to|da|dal|capo|segno|coda|fine|middle|eight|(?:pre|post)-?\w+)\b"
_WORD = rf"(?<!\S)(?!{_CHORD}|{_DIRECTION})[^\W\d_]{{2}}|[^\W\x00-\u2fff]"


def has_chord_line(head: str) -> bool:
    """Whether some line starts with two chords."""
    return bool(re.search(rf"^[ \t|:]*+{_CHORD}[ \t|]++{_CHORD}", head, re.MULTILINE))


def chart_or_lyrics(head: str) -> str:
    """It is lyrics if a line of words stands right under a line of chords without bar lines."""
    under_chords = False
    for line in head.split("\n"):
        text = line.split(" # ")[0].split(" // ")[0].strip()
        if "|" in text or text.startswith(("#", "//", ";", "[")) or ":" in text[:16]:
            under_chords = False
            continue
        words, chords = len(re.findall(_WORD, text)), len(re.findall(rf"(?<!\S){_CHORD}", text))
        if under_chords and words > max(chords, 1):
            return "lyrics"
        under_chords = chords > words
    return "chart"
