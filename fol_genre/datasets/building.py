"""The whole job: get each source, read it, and write one table."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from fol_genre.datasets.cache import Cache
from fol_genre.datasets.clones import Clones
from fol_genre.datasets.origins import Origin, load_origins
from fol_genre.datasets.selection import Sieve, draw, labelled
from fol_genre.datasets.trees import Files
from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.formats.common.limits import MAX_FILE_BYTES
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import reader
from fol_genre.formats.writing import table_text
from fol_genre.harmony.pieces import Piece
from fol_genre.saving import write_atomically

#: The pieces of each genre in the paper's data.
PAPER_SAMPLE = MappingProxyType({"academic": 235, "jazz": 338, "popular": 283})


class Tally(NamedTuple):
    """What became of the pieces of one source."""

    origin: Origin
    #: In the corpus, after any sample was drawn.
    pieces: int
    short: int
    duplicates: int
    unreadable: tuple[Fault, ...]
    #: What the reader had to say about pieces that it did read.
    notices: tuple[Fault, ...]


class Corpus(NamedTuple):
    pieces: list[Piece]
    tallies: list[Tally]


def fetch_corpus(
    output: str | os.PathLike[str] | None = None,
    *,
    origins: Sequence[Origin] | None = None,
    clones: str | os.PathLike[str] | None = None,
    cache: str | os.PathLike[str] | None = None,
    sample: Mapping[str, int] | None = None,
    seed: int = 0,
    force: bool = False,
    notify: Notify = ignore,
) -> Corpus:
    """Build the corpus, and save it as a table if `output` is given.

    With `clones`, nothing is downloaded. `sample` gives the number of pieces to draw of each genre.
    An existing `output` is replaced only if it is a corpus as this function wrote it, or with `force`.
    """
    origins = load_origins() if origins is None else origins
    if not origins:
        raise SettingError("no source is left to fetch")
    kept = Cache(cache)
    if output is not None:
        _check_output(Path(output), kept, force)
    local = None if clones is None else Clones(Path(clones), notify)
    gathered = _gather(origins, local.files if local else lambda origin: _cached(origin, kept, notify))

    sieve = Sieve()
    pieces: list[Piece] = []
    tallies = []
    for origin, files in zip(origins, gathered, strict=True):
        notify(Fault(f"reading {origin.name}"))
        tallies.append(_read(origin, files, sieve, pieces))
    if not pieces:
        raise InputError.at("the sources give no piece that can be used")
    if sample is not None:
        pieces = draw(pieces, sample, seed)
    if output is not None:
        text = table_text(pieces)
        # The file may have appeared during a long download.
        _check_output(Path(output), kept, force)
        kept.remember(text.encode())
        write_atomically(output, text)
    counts = Counter(piece.columns["source"] for piece in pieces)
    return Corpus(pieces, [tally._replace(pieces=counts[tally.origin.name]) for tally in tallies])


def _check_output(path: Path, cache: Cache, force: bool) -> None:
    try:
        if path.is_dir() or not path.parent.is_dir():
            raise InputError.at("is a folder" if path.is_dir() else "lies in no existing folder", str(path))
        size = path.stat().st_size if path.is_file() else 0
        if size and not force and (size > MAX_FILE_BYTES or not cache.wrote(path.read_bytes())):
            cause = (
                "exists, and is not a corpus as it was fetched; choose another name with -o, or use --force"
            )
            raise InputError.at(cause, str(path))
    except OSError as error:
        raise InputError.at(f"cannot be written: {error.strerror}", str(path)) from None


def _gather(origins: Sequence[Origin], files_of: Callable[[Origin], Files]) -> list[Files]:
    """Every source is tried, so that one run names all that are missing, and caches the rest."""
    gathered = []
    faults: dict[Fault, None] = {}
    for origin in origins:
        try:
            gathered.append(files_of(origin))
            if not gathered[-1]:
                raise InputError.at(f"has none of the files that {origin.name} asks for", origin.url)
        except InputError as error:
            faults |= dict.fromkeys(error.faults)
    if faults:
        raise InputError(faults)
    return gathered


def _cached(origin: Origin, cache: Cache, notify: Callable[[Fault], None]) -> Files:
    if (files := cache.load(origin)) is None:
        from fol_genre.datasets.download import download

        cache.prepare()
        notify(Fault(f"downloading {origin.name} from {origin.url} ({origin.licence})"))
        files = download(origin)
        cache.store(origin, files)
    return files


def _read(origin: Origin, files: Files, sieve: Sieve, pieces: list[Piece]) -> Tally:
    objections: Counter[str] = Counter()
    unreadable: list[Fault] = []
    notices: list[Fault] = []
    for path, data in sorted(files.items()):
        source = Source(f"{origin.name}/{path}", data)
        for result in _results(origin, source):
            if isinstance(result, InputError):
                unreadable += result.faults[:1]
            elif objection := sieve.objection(piece := labelled(result, origin, path), origin):
                objections[objection] += 1
            else:
                pieces.append(piece)
        notices += source.notices
    return Tally(origin, 0, objections["short"], objections["duplicate"], tuple(unreadable), tuple(notices))


def _results(origin: Origin, source: Source) -> Iterator[Piece | InputError]:
    try:
        yield from reader(origin.format)(source)
    except InputError as error:
        yield error
