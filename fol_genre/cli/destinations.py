"""Where a command's document goes. A bad choice is refused before any work is done."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from fol_genre.cli.console import notify, write_document
from fol_genre.errors import InputError
from fol_genre.formats.files import find_files
from fol_genre.formats.outputs import check_output, kind_of, save_output
from fol_genre.learning.settings import Settings
from fol_genre.resources import ASP
from fol_genre.saving import descriptor_named
lazy from fol_genre.logic.background.files import gather

_STDOUT = 1

force_option = click.option(
    "--force", is_flag=True, help="Replace the output even if it is another kind of file."
)


class Destination(NamedTuple):
    """A file or standard output, for one kind of document."""

    path: str
    kind: str
    force: bool

    @property
    def is_stdout(self) -> bool:
        return self.path == "-" or descriptor_named(self.path) == _STDOUT

    def write(self, text: str) -> None:
        if self.is_stdout:
            write_document(text)
        else:
            # Checked again: a file may have appeared during a long run.
            save_output(self.path, text, self.kind, self.force)
            notify(f"wrote {self.path}")


def checked_destination(
    path: str | None,
    kind: str,
    force: bool,
    *inputs: str | None,
    settings: Settings | None = None,
) -> Destination | None:
    """None if no path was given. Not even `force` replaces an input."""
    if path is None:
        return None
    if path != "-":
        if os.path.isfile(path) and _is_input(Path(path), list(filter(None, inputs)), settings):  # noqa: PTH113 (never raises)
            raise click.UsageError(f"{path} is an input too, and would be overwritten; choose another name")
        check_output(path, kind, force)
    return Destination(path, kind, force)


def _is_input(target: Path, inputs: list[str], settings: Settings | None) -> bool:
    """Files are compared, not their names, so that no link or redirection hides one."""
    # A model, a page or a task from an earlier run may lie among the pieces, and is not read with them.
    is_passed_over = kind_of(target) in ("model", "page", "task")
    for name in (*_piece_files(inputs, in_folders=not is_passed_over), *_background_files(settings)):
        with suppress(OSError):
            status = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
            if os.path.samestat(status, target.stat()):
                return True
    return False


def _piece_files(inputs: list[str], in_folders: bool) -> Iterator[str]:
    yield from inputs
    if in_folders:
        yield from (
            file.path for file in find_files(inputs, lambda _: None) if not isinstance(file, InputError)
        )


def _background_files(settings: Settings | None) -> list[str]:
    files = gather(settings.preset, settings.background) if settings else []
    return [str(folder / file.name) for file in files for folder in (Path(), ASP)]
