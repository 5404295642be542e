"""ABC tune books (standard 2.1): the chord symbols of each tune, placed by the lengths of its notes."""

import re
from collections.abc import Iterator

from fol_genre.errors import InputError
from fol_genre.formats.common.bars import piece_from_bars
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.abc.tune import FIELD, Tune
from fol_genre.harmony.pieces import Piece

_Lines = list[tuple[int, str]]

_H_CHORD = re.compile(r'"(?:[A-G][#b]?\w{0,8}/)?H(?:m|maj|dim|sus)?\d{0,2}(?:/\w{1,3}#?)?"')
_COMMENT = re.compile(r'(?:"[^"]*+"|\\.|[^%])*+')
_STRAIGHT_QUOTES = str.maketrans("“”„‟", '""""')
_NOT_NOTES = re.compile(r'"[^"]*+"|![^!|\s]*+!|\+[^+|\s]*+\+|\[\w:[^][]*+\]')
_MOST_DEFAULTS = 64


def read(source: Source) -> Iterator[Piece | InputError]:
    header, *tunes = _sections(source)
    if not tunes:
        # A fragment: one tune without its X: line.
        header, tunes = [], [header]
    defaults = [(number, text) for number, text in header if text.startswith(("M:", "L:", "U:"))][
        -_MOST_DEFAULTS:
    ]
    b_is_unsure = (
        source.dialect != "german" and _H_CHORD.search(source.text.translate(_STRAIGHT_QUOTES)) is not None
    )
    for lines in tunes:
        start, first = lines[0] if lines else (1, "")
        name = first[2:].strip() if len(tunes) > 1 else ""
        try:
            tune = Tune(source, defaults + lines, b_is_unsure)
            yield piece_from_bars(
                source,
                tune.written(),
                id=name,
                title=tune.title,
                key=tune.key,
                line=start,
                columns=tune.columns,
            )
        except InputError as error:
            yield error


def _sections(source: Source) -> list[_Lines]:
    """The file header, then each tune, without comments and without the free text between tunes."""
    sections: list[_Lines] = [[]]
    after_gap = ended = has_music = typeset = False
    for number, line in enumerate(map(str.strip, source.lines), 1):
        if line.startswith("X:"):
            sections.append([])
            after_gap = ended = has_music = typeset = False
        elif line.startswith(("%%begin", "%%end")):
            typeset = line.startswith("%%begin")
        elif not line:
            after_gap = has_music and len(sections) > 1
        if not line.isascii() and not line.startswith(("T:", "C:")):
            line = line.translate(_STRAIGHT_QUOTES)
        if "%" in line:
            line = _COMMENT.findall(line)[0].rstrip()
        if not line or typeset:
            continue
        # An empty line ends a tune, but typed and pasted tunes often go on with more bars, until words come.
        is_music = not FIELD.match(line)
        if after_gap and is_music:
            ended = ended or _is_free_text(line)
            if ended and "|" in line and '"' in line:
                source.notice("text after the empty line that ends a tune is left out", number)
        if not after_gap or (not ended and ("|" in line if is_music else line[0] in "KLMPUV")):
            sections[-1].append((number, line))
            has_music = has_music or is_music
    return sections


def _is_free_text(line: str) -> bool:
    """Whether the line has letters that music lacks, or quotes without any note for them to stand on."""
    notes = _NOT_NOTES.sub("", line)
    return bool(re.search("[h-tw]", notes)) or ('"' in line and not re.search("[A-Ga-gxzXZ]", notes))
