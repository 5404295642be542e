"""`fetch_corpus`: get each source, read it, and write one table."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fol_genre.datasets.cache import Cache
from fol_genre.datasets.clones import Clones
from fol_genre.datasets.filtering import PieceFilter
from fol_genre.datasets.git_files import Files
from fol_genre.datasets.metadata import metadata_by_path
from fol_genre.datasets.rows import as_row
from fol_genre.datasets.sampling import draw_sample
from fol_genre.datasets.sources import CorpusSource, load_sources
from fol_genre.errors import Fault, InputError, NoChordsError, Notify, SettingError, ignore
from fol_genre.formats.common.limits import MAX_FILE_BYTES
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import reader
from fol_genre.formats.writing import table_text
from fol_genre.harmony.pieces import Piece
from fol_genre.progress import report_progress
from fol_genre.saving import check_writable, write_atomically
lazy from fol_genre.datasets.download import download


class SourceReport(NamedTuple):
    """What became of the pieces of one source."""

    source: CorpusSource
    #: In the corpus, after any sample was drawn.
    pieces: int
    short: int
    duplicates: int
    unreadable: tuple[Fault, ...]
    #: What the reader had to say about pieces that it did read.
    notices: tuple[Fault, ...]


class Corpus(NamedTuple):
    pieces: list[Piece]
    reports: list[SourceReport]


def fetch_corpus(
    output: str | os.PathLike[str] | None = None,
    *,
    sources: Sequence[CorpusSource] | None = None,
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
    sources = load_sources() if sources is None else sources
    if not sources:
        raise SettingError("no source is left to fetch")
    downloads = Cache(cache)
    if output is not None:
        _check_output(Path(output), downloads, force)
    local = None if clones is None else Clones(Path(clones), notify)
    gathered = _gather(sources, local.files if local else lambda source: _cached(source, downloads, notify))

    piece_filter = PieceFilter()
    pieces: list[Piece] = []
    reports = []
    for source, files in zip(sources, gathered, strict=True):
        notify(Fault(f"reading {source.name}"))
        reports.append(_read(source, files, piece_filter, pieces))
        report_progress("reading sources", len(reports), len(sources))
    if not pieces:
        raise InputError.at("the sources give no piece that can be used")
    if sample is not None:
        pieces = draw_sample(pieces, sample, seed)
    if output is not None:
        text = table_text(pieces)
        # The file may have appeared during a long download.
        _check_output(Path(output), downloads, force)
        downloads.remember(text.encode())
        write_atomically(output, text)
    for report in reports:
        for fault in report.unreadable:
            notify(fault._replace(cause=f"skipped: {fault.cause}"))
    counts = Counter(piece.columns["source"] for piece in pieces)
    return Corpus(pieces, [report._replace(pieces=counts[report.source.name]) for report in reports])


def _check_output(path: Path, cache: Cache, force: bool) -> None:
    """Stricter than for other tables: a fetched corpus that was edited is the user's own."""
    check_writable(path)
    try:
        size = path.stat().st_size if path.is_file() else 0
        if size and not force and (size > MAX_FILE_BYTES or not cache.wrote(path.read_bytes())):
            cause = (
                "exists, and is not a corpus as it was fetched; choose another name with -o, or use --force"
            )
            raise InputError.at(cause, str(path))
    except OSError as error:
        raise InputError.at(f"cannot be written: {error.strerror}", str(path)) from None


def _gather(sources: Sequence[CorpusSource], files_of: Callable[[CorpusSource], Files]) -> list[Files]:
    """Every source is tried, so that one run names all that are missing, and caches the rest."""
    gathered = []
    faults: dict[Fault, None] = {}
    for done, source in enumerate(sources):
        report_progress("fetching sources", done, len(sources))
        try:
            gathered.append(files_of(source))
            if not any(map(source.holds_pieces, gathered[-1])):
                raise InputError.at(f"has none of the files that {source.name} asks for", source.url)
        except InputError as error:
            faults |= dict.fromkeys(error.faults)
    report_progress("fetching sources", len(sources), len(sources))
    if faults:
        raise InputError(faults)
    return gathered


def _cached(source: CorpusSource, cache: Cache, notify: Notify) -> Files:
    if (files := cache.load(source)) is None:
        cache.prepare()
        notify(Fault(f"downloading {source.name} from {source.url} ({source.licence})"))
        files = download(source)
        cache.store(source, files)
    return files


def _read(source: CorpusSource, files: Files, piece_filter: PieceFilter, pieces: list[Piece]) -> SourceReport:
    dropped: Counter[str] = Counter()
    unreadable: list[Fault] = []
    notices: list[Fault] = []
    metadata = metadata_by_path(source, files)
    for path in sorted(filter(source.holds_pieces, files)):
        file = Source(f"{source.name}/{path}", files[path])
        # The corpus holds only chords that people wrote.
        file.may_recognise = False
        for result in _results(source, file):
            if isinstance(result, NoChordsError):
                notices += result.faults
            elif isinstance(result, InputError):
                unreadable += result.faults[:1]
            elif reason := piece_filter.reason_to_drop(
                piece := as_row(result, source, path, metadata.get(path, {})), source
            ):
                dropped[reason] += 1
            else:
                pieces.append(piece)
        notices += file.notices
    return SourceReport(source, 0, dropped["short"], dropped["duplicate"], tuple(unreadable), tuple(notices))


def _results(source: CorpusSource, file: Source) -> Iterator[Piece | InputError]:
    try:
        yield from reader(source.format)(file)
    except InputError as error:
        yield error
