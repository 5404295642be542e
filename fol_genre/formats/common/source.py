"""One input file, as a reader sees it."""

import io
import sys
from functools import cached_property
from pathlib import Path, PurePath
from typing import TextIO

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.limits import MAX_FILE_BYTES

STDIN = "-"


class Source:
    """The bytes of a file, their text, and the means to say what is wrong with them."""

    def __init__(self, name: str, data: bytes, dialect: str | None = None) -> None:
        #: The path as the user gave it.
        self.name = name
        self.data = data
        #: The dialect of chord symbols that the user asked for, if any.
        self.dialect = dialect
        self.notices: list[Fault] = []

    @classmethod
    def load(cls, path: str, dialect: str | None = None) -> "Source":
        """Read a file, or standard input for `-`, unless it is empty or too large."""
        name = "stdin" if path == STDIN else path
        try:
            if path == STDIN:
                size, data = 0, sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
            else:
                with Path(path).open("rb") as file:
                    size = Path(path).stat().st_size
                    # A pipe has no size until it is read.
                    data = b"" if size > MAX_FILE_BYTES else file.read(size or MAX_FILE_BYTES + 1)
        except FileNotFoundError:
            raise InputError.at("no such file or folder", name) from None
        except OSError as error:
            raise InputError.at(f"cannot be read: {error.strerror}", name) from None
        if max(size, len(data)) > MAX_FILE_BYTES:
            raise InputError.at(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MB a file", name)
        if not data:
            raise InputError.at("is empty", name)
        return cls(name, data, dialect)

    @classmethod
    def of_text(cls, name: str, text: str, dialect: str | None = None) -> "Source":
        """A source for text that needs no decoding."""
        source = cls(name, text.encode(errors="replace"), dialect)
        source.encoding = "utf_8"
        return source

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        """The extension in lower case, with its dot."""
        return PurePath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        from charset_normalizer import from_bytes

        # Chord symbols look like noise to the library's tests for prose, which would then take `C°` in
        # UTF-8 for Windows text. With a sample of one character, what decodes is what counts.
        match = from_bytes(
            self.data,
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            steps=1,
            chunk_size=1,
            threshold=float("inf"),
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise self.fault("is not text in UTF-8, UTF-16 or Windows-1252: it is binary or damaged")
        return "utf_8_sig" if match.encoding == "utf_8" else match.encoding

    def open(self) -> TextIO:
        """The text as a stream, for a reader that need not hold all of it."""
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")

    @cached_property
    def text(self) -> str:
        """The whole text, with `\\n` for every line end."""
        return self.open().read()

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends: line `n` is `lines[n - 1]`."""
        return self.text.removesuffix("\n").split("\n")

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError.at(cause, self.name, line)

    def notice(self, cause: str, line: int | None = None) -> None:
        self.notices.append(Fault(cause, self.name, line))
