"""iReal Pro links and playlists, bare or in a web page: `irealb://` and the open `irealbook://`."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import unquote

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.bars import piece_from_bars
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.ireal.chart import Chart
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_key

# A link runs to the quote that closes it, or else to the next link or the end of its line.
_SCHEME = "irealb(?:ook)?://"
_LINK = re.compile(rf""""({_SCHEME}[^"]*)|'({_SCHEME}[^']*)|({_SCHEME}.*?)(?={_SCHEME}|$)""")
_SCRAMBLED = "1r34LbKcu7"
_BLOCK = 50
_UNSCRAMBLE = itemgetter(*(49 - i if min(i, 49 - i) in (*range(5), *range(10, 24)) else i for i in range(50)))


class _Song(NamedTuple):
    title: str
    composer: str = ""
    style: str = ""
    key: str = ""
    #: None if the link stops short of the chart's end.
    chart: str | None = None


def read(source: Source) -> Iterator[Piece | InputError]:
    songs = list(_songs(source))
    if not songs:
        raise NoChordsError.at("holds no irealb:// or irealbook:// link to a song", source.name)
    names: Counter[str] = Counter()
    with_alternatives = []
    for line, song in songs:
        title = re.sub(r"^(.*), (The|A|An)$", r"\2 \1", song.title.strip())
        name = "-".join(re.findall(r"\w+", title.lower().replace("'", ""))) or "untitled"
        names[name] += 1
        name += f"~{names[name]}" if names[name] > 1 else ""
        try:
            if song.chart is None:
                raise source.fault(f"the link is cut short in “{title[:60]}”", line)
            chart = Chart(song.chart)
            piece = piece_from_bars(
                source,
                chart.written,
                id=name if len(songs) > 1 else "",
                title=title or None,
                key=_key(song.key),
                line=line,
                columns={"composer": song.composer.strip(), "style": song.style.strip()},
            )
        except SymbolError as error:
            yield source.fault(f"“{title[:60]}”: {error}", line)
        except InputError as error:
            yield error
        else:
            for remark in chart.remarks:
                source.notice(f"“{title[:60]}”: {remark}", line)
            if chart.has_alternatives:
                with_alternatives.append(line)
            yield piece
    if with_alternatives:
        where = f" in {len(with_alternatives)} songs" if len(songs) > 1 else ""
        source.notice(f"small alternative chords are left out{where}", with_alternatives[0])


def _songs(source: Source) -> Iterator[tuple[int, _Song]]:
    for line, text in enumerate(source.lines, 1):
        for double_quoted, single_quoted, bare in _LINK.findall(text):
            scheme, _, link = unquote(bare or html.unescape(double_quoted or single_quoted)).partition("://")
            for song in _open_songs(link) if scheme == "irealbook" else _scrambled_songs(link):
                yield line, song


def _open_songs(link: str) -> Iterator[_Song]:
    """Six fields a song: title, composer, style, key, `n`, chart. A playlist's name may follow."""
    fields = link.split("=")
    start = 0
    while start < len(fields):
        song = fields[start : start + 6]
        if not song[0].strip():
            start += 1
            continue
        if len(song) == 6:
            closed = re.search(r"[]|}Z][^A-G]*$", re.sub(r"<[^<>]*>", "", song[5])[-200:])
            key = song[4] if song[3] == "n" else song[3]
            yield _Song(song[0], song[1], song[2], key, song[5] if closed else None)
        elif len(song) > 1 or not start:
            yield _Song(song[0])
        start += 6


def _scrambled_songs(link: str) -> Iterator[_Song]:
    """Ten fields a song and `===` after it, which two empty fields in a row also make."""
    fields: list[str] = []
    parts = link.split("===")
    for part in parts:
        fields += ["", "", *part.split("=")] if fields else part.split("=")
        if len(fields) >= 7:
            # A remark in the chart may hold the separator.
            chart = "=".join(fields[6 : max(7, len(fields) - 3)])
            if chart.startswith(_SCRAMBLED):
                chart = _unscrambled(chart.removeprefix(_SCRAMBLED))
            whole = len(fields) > 7 or chart.rstrip().endswith(("Z", "]", "}"))
            yield _Song(fields[0], fields[1], fields[3], fields[4], chart if whole else None)
            fields = []
        elif not any(fields):
            fields = []
    if len(fields) > 1 or (fields and len(parts) == 1):
        yield _Song(fields[0])


def _unscrambled(text: str) -> str:
    """Parts of each block of 50 characters are mirrored, unless fewer than two characters follow it."""
    end = max(len(text) - 2, 0) // _BLOCK * _BLOCK
    blocks = ("".join(_UNSCRAMBLE(text[start : start + _BLOCK])) for start in range(0, end, _BLOCK))
    return "".join(blocks) + text[end:]


def _key(text: str) -> Key | None:
    try:
        tonic, mode = parse_key(text.strip())
    except SymbolError:
        return None
    return Key(tonic, mode or "major")
