"""What a guitarist's sheet shows beside the song: tablature, fingerings and lists of its chords."""

import re
from collections.abc import Iterator

from fol_genre.formats.common.source import Source

#: The frets of a guitar's or ukulele's strings: `x32010`, `0003`.
FINGERING = re.compile(r"[(\[]?(?<![\w#/])(?:(?:[xXo\d][-. ,]?){5}[xXo\d]|[0-5]{4})(?![\w/])[)\]]?")
_TABLATURE = re.compile(
    r"""\s*+ (?:
          (?:[A-Ha-h][#b]?\s?)? [|:]{0,2} (?=[^A-H]{0,12}?(?:--|-\d+-\d)) [-\d] [^A-H]*+   # e|--0--2--|
        | .*? [A-H]\ ?\|-[-xXo\d]++\| .*                                                  # G|---|-x-|
        | [\shH]*+ [pP] [\shHpP]*+                                                       # hammer-on, pull-off
    ) $""",
    re.VERBOSE,
)
_DIAGRAM_ROW = re.compile(rf"\s*+(?!\d{{4}}\s*+$)(?:(?:{FINGERING.pattern}|[|│]{{6}}|EADGB[Ee])\s*+)++")
_BRACKETED_FINGERINGS = re.compile(rf"\s*+(?:\[[^\[\]]++\][\s:=-]*+{FINGERING.pattern}[\s,]*+)++")
_LIST_HEADING = re.compile(r"(?i)\W*+(?:chords|akkorde|accords|accordi|acordes|akordy)(?: \w++)?\W*+")


def is_tablature(text: str) -> bool:
    return bool(_TABLATURE.match(text))


def song_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The numbered lines, without blank ones, comments, and lists of the chords that the song uses."""
    lines = ["", *source.lines, ""]
    for number, text in enumerate(source.lines, 1):
        above, below, names = lines[number - 1], lines[number + 1], text.split()
        if not names or names[0][0] == "#" or _BRACKETED_FINGERINGS.fullmatch(text):
            continue
        is_list = _LIST_HEADING.fullmatch(above) and not below.strip() and len(set(names)) == len(names) > 2
        if (is_list or _DIAGRAM_ROW.fullmatch(below)) and all(re.match(r"\[?[A-H]", name) for name in names):
            source.notice(f"{text.strip()[:40]!r} is taken as a list of chords, and is not played", number)
        else:
            yield number, text
