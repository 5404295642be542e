"""A key, as a source states it."""

from typing import Literal, NamedTuple

from fol_genre.harmony.notes import Note

Mode = Literal["major", "minor"]


class Key(NamedTuple):
    """A tonic, and a mode if the source gives one."""

    tonic: Note
    mode: Mode | None = None

    @classmethod
    def named(cls, name: str) -> Key:
        """A key as analyses write it: `Eb` or `E-` is major, and `f#` is minor."""
        tonic = Note.named(name[0].upper() + name[1:].replace("-", "b"))
        return cls(tonic, "minor" if name[0].islower() else "major")

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}" if self.mode else str(self.tonic)
