"""One input file, as a reader sees it."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import BinaryIO, TextIO

lazy import chardet

from fol_genre.errors import Fault, InputError, NoChordsError, SettingError
from fol_genre.formats.common.limits import MAX_FILE_BYTES, MAX_TABLE_BYTES

STDIN = "-"
#: How the recordings start that are decoded straight from their files, as they may be far too large to load.
STREAMED_RECORDING = re.compile(rb"(?:RIFF|RF64)....WAVE|FORM....AIF|fLaC[\0\x80]|OggS\0", re.DOTALL)
#: How MP4 starts, which .m4a and most videos are, and then bare AAC, WMA and WebM.
UNREAD_RECORDING = re.compile(rb"\0\0..ftyp|\xff[\xf0\xf1\xf8\xf9]|0&\xb2u|\x1aE\xdf\xa3", re.DOTALL)

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few letters cannot tell code pages of one byte apart (a French `à` is a Russian word in Windows-1251),
# so of those only Excel's is guessed.
_CODE_PAGES = ("cp1252", "cp932", "gb18030", "cp949")
_BYTES_EXAMINED = 2**24


def check_encoding(name: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if name is None else name)
    except LookupError, ValueError:
        raise SettingError(
            f"unknown encoding {name!r}; name one such as utf-8, cp1250 or shift_jis"
        ) from None


class Source:
    """The bytes of a file, their text, and the means to say what is wrong with them."""

    def __init__(
        self, name: str, data: bytes, dialect: str | None = None, encoding: str | None = None
    ) -> None:
        #: The path as the user gave it.
        self.name = name
        self.data = data
        #: False for a streamed recording, of which `data` is only the start.
        self.is_whole = True
        #: The dialect of chord symbols that the user asked for, if any.
        self.dialect = dialect
        #: Whether a score without chord symbols has its chords worked out from its notes.
        self.may_recognise = True
        self.notices: list[Fault] = []
        if encoding:
            self.encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding

    @classmethod
    def load(cls, path: str, dialect: str | None = None, encoding: str | None = None) -> Source:
        """Read a file, or standard input for `-`, unless it is empty or too large."""
        name = "stdin" if path == STDIN else path
        may_be_table = path == STDIN or path.lower().endswith((".csv", ".tsv"))
        limit = MAX_TABLE_BYTES if may_be_table else MAX_FILE_BYTES
        try:
            if path == STDIN:
                data = _read_pipe(sys.stdin.buffer, limit) if sys.stdin else b""
            else:
                with Path(path).open("rb") as file:
                    size = Path(path).stat().st_size
                    if size and STREAMED_RECORDING.match(start := file.peek()):
                        recording = cls(name, start, dialect, encoding)
                        recording.is_whole = False
                        return recording
                    _check_size(name, size, limit)
                    data = file.read(size) if size else _read_pipe(file, limit)
        except FileNotFoundError:
            raise InputError.at("no such file or folder", name) from None
        except OSError as error:
            raise InputError.at(f"cannot be read: {error.strerror}", name) from None
        _check_size(name, len(data), limit)
        if not data:
            raise NoChordsError.at("is empty", name)
        return cls(name, data, dialect, encoding)

    @classmethod
    def of_text(cls, name: str, text: str, dialect: str | None = None) -> Source:
        """A source for text that needs no decoding."""
        return cls(name, text.encode(errors="replace"), dialect, "utf-8")

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        """The extension in lower case, with its dot."""
        return PurePath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        found = chardet.detect(self.data, max_bytes=_BYTES_EXAMINED, include_encodings=_UNICODE + _CODE_PAGES)
        # Control characters leave it without an answer. The readers refuse what is really binary.
        name = found["encoding"] or "utf-8"
        if name.lower() not in _UNICODE:
            self.notice(f"is not Unicode, and is read as {name}; --encoding sets another, such as cp1251")
        return "utf-8" if name == "ascii" else name

    def head(self, characters: int) -> str:
        """The start of the text."""
        with self._open() as text:
            return text.read(characters)

    def stream_lines(self) -> Iterator[str]:
        """The lines with their ends, for a reader that need not hold all of them."""
        with self._open() as text:
            yield from text

    @cached_property
    def text(self) -> str:
        """The whole text, with `\\n` for every line end."""
        _check_size(self.name, len(self.data), MAX_FILE_BYTES)
        with self._open() as text:
            return text.read()

    @contextmanager
    def _open(self) -> Iterator[TextIO]:
        text = io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
        try:
            yield text
        except UnicodeError as error:
            line = None
            if isinstance(error, UnicodeDecodeError):
                # The error counts from the start of the last block that was read.
                position = text.buffer.tell() - len(error.object) + error.start
                line = self.data.count(b"\n", 0, position) + 1
            cause = f"is not valid {self.encoding.removesuffix('-sig')}: it is binary, or needs --encoding"
            raise self.fault(cause, line) from None

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends: line `n` is `lines[n - 1]`."""
        return self.text.removesuffix("\n").split("\n")

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError.at(cause, self.name, line)

    def notice(self, cause: str, line: int | None = None) -> None:
        self.notices.append(Fault(cause, self.name, line))


def _read_pipe(pipe: BinaryIO, limit: int) -> bytes:
    """A pipe has no size until it is read, and one read of the limit would reserve all that memory."""
    data = io.BytesIO()
    while data.tell() <= limit and (block := pipe.read(2**20)):
        data.write(block)
    return data.getvalue()


def _check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError.at(f"is larger than the limit of {limit >> 20:,} MB a file", name)
