"""ChordPro: chords in square brackets among the lyrics, and directives in braces."""

import re
from collections.abc import Iterator

from fol_genre.errors import InputError
from fol_genre.formats.common.books import with_chords
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.chordpro.song import Song
from fol_genre.harmony.pieces import Piece

# A name may carry a selector, as in {comment-guitar: ...}.
_DIRECTIVE = re.compile(r"\{\s*+([A-Za-z_]\w*+)(-[\w!]*+)?[\s:]*+(.*)\}")
_LONG_NAMES = {
    "t": "title",
    "st": "subtitle",
    "ns": "new_song",
    "c": "comment",
    "ci": "comment",
    "cb": "comment",
    "comment_italic": "comment",
    "comment_box": "comment",
    "highlight": "comment",
    **{f"so{name[0]}": f"start_of_{name}" for name in ("chorus", "verse", "bridge", "tab", "grid")},
    **{f"eo{name[0]}": f"end_of_{name}" for name in ("chorus", "verse", "bridge", "tab", "grid")},
}


def read(source: Source) -> Iterator[Piece | InputError]:
    # All songs are read before any is given, because an H in the last one changes the B of the first.
    songs = [Song(source, 1)]
    for line, written in enumerate(source.lines, 1):
        text = written.strip()
        if not text or text[0] == "#":
            continue
        if not (directive := _DIRECTIVE.fullmatch(text)):
            songs[-1].add_text(text, line)
            continue
        name, selector, value = directive[1].lower(), directive[2], directive[3].strip()
        if name == "meta":
            name, _, value = value.partition(" ")
            songs[-1].add_metadata(name.lower().rstrip(":"), value.strip(), line)
        elif (name := _LONG_NAMES.get(name, name)) == "new_song":
            songs.append(Song(source, line))
        elif name == "title" and not selector and songs[-1].has_title_and_text:
            # Songbooks made by joining files have no {new_song}.
            songs.append(Song(source, line))
            songs[-1].add_metadata(name, value, line)
        elif not (selector and name == "transpose"):
            songs[-1].add_directive(name, value, line)
    songs = [song for song in songs if not song.is_blank] or songs[:1]
    return with_chords(source, (_piece(song, number, len(songs)) for number, song in enumerate(songs, 1)))


def _piece(song: Song, number: int, count: int) -> Piece | InputError:
    try:
        return song.piece(str(number) if count > 1 else "")
    except InputError as error:
        return error
