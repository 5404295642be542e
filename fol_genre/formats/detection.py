"""Every format's name, extensions and signature. A reader is imported only when a file needs it."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats import sheet_detection
from fol_genre.formats.common.chord_evidence import is_progression
from fol_genre.formats.common.source import STREAMED_RECORDING, UNREAD_RECORDING, Source
from fol_genre.formats.common.timed_rows import TIME, TIMED_HEADER
from fol_genre.formats.own_files import own_kind
from fol_genre.harmony.pieces import Piece

Reader = Callable[[Source], Iterator[Piece | InputError]]


class Format(NamedTuple):
    """How to know a format. Its reader is the module of the same name."""

    name: str
    #: Extensions that settle the matter.
    extensions: tuple[str, ...] = ()
    #: A pattern that the start of such a file holds, whatever its extension.
    signature: str | None = None
    #: A pattern for the first bytes of a binary format, which outweighs the extension.
    magic: bytes | None = None


_LINE = r"^[ \t]*+"
_CHORDS_HEADER = r'(?=.*[,;\t])(?=(?:.*[,;\t])?[ "]*+(?i:chords)[ "]*+(?:[,;\t]|$))'
# Chordino's time has a fraction or an exponent. A tab after a first time makes the row a lab file's.
_CHORDINO_ROW = (
    rf'(?:(?!{TIME}\t)(?:"[^"\n]*+"|[^",;\t\n]*+)[,;\t][ \t]*+)?"?(?=\d++[.,eE][-+]?\d){TIME}"?'
    r'[,;\t][ \t]*+"?(?:N|[A-G][^\s,;"]*+)"?[ \t,;]*+$'
)
_MP3 = rb"ID3[\2-\4]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"

# Signatures are tried in this order, so the surest come first.
_FORMATS = (
    Format("midi", (".mid", ".midi", ".kar", ".rmi"), magic=rb"MThd\0|RIFF....RMID"),
    Format(
        "audio",
        (".wav", ".flac", ".ogg", ".mp3", ".aif", ".aiff", ".oga", ".opus"),
        magic=b"|".join((STREAMED_RECORDING.pattern, UNREAD_RECORDING.pattern, _MP3)),
    ),
    Format("biab", (".sgu", ".mgu")),
    Format("musicxml", (".musicxml", ".mxl"), r"<score-(?:partwise|timewise)\b"),
    Format("jams", (".jams",), r'\A\s*+\{\s*+"(?:annotations|file_metadata|sandbox|chord|beat|key)"\s*+:'),
    Format(
        "humdrum",
        (".hum", ".krn", ".hrm", ".jazz"),
        r"^(?:\*\*\w++[ \t]++)*\*\*(?:harm|harte|jazz|kern)(?!\S)",
    ),
    Format("dcml", (), r"(?i)^(?=.*\bglobalkey\b)(?=.*\b(?:numeral|label|localkey)\b)(?!.*\bchords\b)"),
    Format("lab", (), TIMED_HEADER),
    Format(
        "table",
        (".xlsx", ".xlsm"),
        # Further down, a sentence may name chords between commas, so the next line must have cells too.
        rf"\Achords$|\A{_CHORDS_HEADER}|^{_CHORDS_HEADER}.*+\n\s*+.*[,;\t]",
    ),
    Format("ireal", (), r"irealb(?:ook)?://"),
    Format("salami", (), rf"{_LINE}{TIME}\t(?:silence\b|[^|\n]*+\| )"),
    Format("bunks", (), rf"{_LINE}(?:DBKeySig|ComposedBy) *="),
    # ChordPro may embed ABC, so its directives come before that, and its bare brackets after.
    Format("chordpro", sheet_detection.CHORDPRO_EXTENSIONS, sheet_detection.DIRECTIVE),
    Format("abc", (".abc",), rf"\A%abc|{_LINE}X: *\d+[ \t]*+(?:%.*)?$"),
    Format(
        "romantext", (".rntxt",), rf"{_LINE}m\d+[a-z]?(?:var\w*)? +(?:(?:b[\d.]+|\|\|:) +)*[A-Ga-g][#b-]*:"
    ),
    Format("chordino", (), _LINE + _CHORDINO_ROW),
    Format("lab", (".lab",), rf"{_LINE}{TIME}[ \t]+{TIME}[ \t]+[A-GNX]\S*+[ \t]*+$"),
    Format("chordpro", (), sheet_detection.CHORD_IN_BRACKETS),
    Format(
        "mma",
        (".mma",),
        rf"(?i){_LINE}(?:groove +[\w:/-]+|repeatend|keysig +\S+|tempo +\d+\s+1 +\S.*)[ \t]*+(?://.*)?$",
    ),
    Format("lyrics", (), sheet_detection.GUITAR_SHEET),
    Format("chart", (".chart",)),
    # Times with other labels or none: the reader says that these are no chords.
    Format("lab", (), r"\A\d++\.\d++\s"),
)
FORMATS = tuple(sorted({known.name for known in _FORMATS}))
#: In a folder, files of these formats are opened only when chords are to be recognised, even MIDI files
#: that have chord symbols.
PLAYED_FORMATS = ("midi", "audio")

# Formats that hold chords, and that another reader would get partly right. ChordPro may embed LilyPond.
_UNREAD_FORMATS = {
    "OpenLyrics": rb"<song\b[^<>]*openlyrics",
    "OpenSong": rb"(?s)\A[^<]{0,9}(?:<[?!][^>]*+>\s*+)*+<song>.*<lyrics>",
    "LilyPond": rb"(?s)\A(?!.*\{start_of_ly).*\\(?:chordmode|chords)\s*+\{",
    "LaTeX": rb"\\(?:beginsong\b|begin\{(?:songs?|guitar)\}|Ch\{[A-H]|\[[A-H][^\s\\]*+\]\w)",
}

# Extensions that several formats share: the formats to try by signature, and the one to take otherwise.
_TABLES = (("dcml", "table", "chordino", "lab"), "table")
_SHARED = {
    ".csv": _TABLES,
    ".tsv": _TABLES,
    ".xml": ((), "musicxml"),
    ".html": ((), "ireal"),
    ".htm": ((), "ireal"),
}
_BINARY = ("audio", "biab", "midi")
_TEXT = (".txt", ".text", ".crd", ".chord", ".chords", ".pro", ".tab")
_MEDIA = "aif aiff doc docx flac gif jpeg jpg m4a mid midi mov mp3 mp4 ogg pdf png py wav zip".split()  # noqa: SIM905
_HEAD_CHARACTERS = 16_384


def reader(name: str) -> Reader:
    read: Reader = import_module(f"fol_genre.formats.readers.{name}").read
    return read


def has_known_extension(suffix: str) -> bool:
    """Whether a file with this extension, in lower case, is meant to hold pieces."""
    return suffix in _TEXT or suffix in _SHARED or any(suffix in known.extensions for known in _FORMATS)


def played_format(suffix: str) -> str | None:
    """`midi` or `audio`, if the extension is one of theirs."""
    played = (known for known in _FORMATS if known.name in PLAYED_FORMATS)
    return next((known.name for known in played if suffix in known.extensions), None)


def is_media(suffix: str) -> bool:
    """Whether a file with this extension is sound, a picture or a document, and not worth opening."""
    return suffix[1:] in _MEDIA


def format_of(source: Source, forced: str | None = None) -> str:
    """The name of a file's format. Text that shows no signature is a chart, or chords over lyrics."""
    suffix = source.suffix
    if own_kind(source.data) == "model":
        raise source.fault("is a model, not pieces; give it with --model")
    if suffix == ".lp" and not forced:
        raise source.fault("is background knowledge, not pieces; give it with --background")
    by_extension = (known.name for known in _FORMATS if suffix in known.extensions)
    named = forced or _by_magic(source.data) or next(by_extension, None)
    if named in _BINARY or (named in ("musicxml", "table") and source.data.startswith(b"PK")):
        return named
    if not named:
        _refuse_unread_formats(source)
    if named == "musicxml" or (suffix == ".xml" and not named):
        return "musicxml"  # XML names its own encoding.
    if source.data.startswith(b"PK\3\4") and not named:
        for member, name in (b"META-INF/container.xml", "musicxml"), (b"xl/workbook.xml", "table"):
            if member in source.data:
                return name
    if suffix in (".xls", ".ods", ".numbers") and not forced:
        raise source.fault("is a kind of spreadsheet that is not read: save it as .xlsx or .csv")
    head = _text_head(source)
    candidates, otherwise = _SHARED.get(suffix, (FORMATS, None))
    return named or _by_signature(head, candidates) or otherwise or sheet_detection.chart_or_lyrics(head)


def format_by_content(source: Source, forced: str | None = None) -> str | None:
    """The format of a file whose extension says nothing, if its text looks like chords at all."""
    try:
        head = _text_head(source)
    except InputError:
        return None
    if not forced:
        _refuse_unread_formats(source)
    if name := _by_signature(head, FORMATS):
        return forced or name
    if sheet_detection.has_chord_line(head):
        return forced or sheet_detection.chart_or_lyrics(head)
    return None


def is_side_file(source: Source) -> bool:
    """Whether a file that could not be read has no sign of chords: in its extension, signature or lines."""
    if source.suffix not in (*_TEXT, ".xml", ".html", ".htm"):
        return False
    try:
        head = _text_head(source)
    except InputError:
        return False
    return not (_by_signature(head, FORMATS) or any(map(is_progression, head.split("\n"))))


def _refuse_unread_formats(source: Source) -> None:
    for name, signature in _UNREAD_FORMATS.items():
        if re.search(signature, source.data[:_HEAD_CHARACTERS]):
            raise source.fault(f"is a song in {name}, which is not read: convert it to ChordPro or MusicXML")


def _text_head(source: Source) -> str:
    """The start of a file that has to be text."""
    head = source.head(_HEAD_CHARACTERS)
    if "\0" in head:
        raise source.fault("is binary, not text")
    if not head.strip() and not source.text.strip():
        raise NoChordsError.at("is empty", source.name)
    return head


def _by_magic(data: bytes) -> str | None:
    return next(
        (known.name for known in _FORMATS if known.magic and re.match(known.magic, data, re.DOTALL)), None
    )


def _by_signature(head: str, candidates: tuple[str, ...]) -> str | None:
    for name, _, signature, _ in _FORMATS:
        if signature and name in candidates and re.search(signature, head, re.MULTILINE):
            return name
    return None
