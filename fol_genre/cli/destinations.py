"""Refusing an output, before any work is done, if it cannot be written or would replace an input."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from fol_genre.errors import InputError
from fol_genre.formats.own_files import HEAD_BYTES, own_kind
from fol_genre.resources import ASP


def check_destination(
    path: str | None, *inputs: str | None, background: Iterable[str | os.PathLike[str]] = ()
) -> None:
    if path is None or path == "-":
        return
    target = Path(path)
    if target.is_dir() or not target.parent.is_dir():
        cause = "it is a folder" if target.is_dir() else "there is no such folder"
        raise InputError.at(f"cannot be written: {cause}", path)
    if not (target.is_file() and os.access(target, os.R_OK)):
        return
    from fol_genre.logic.background.files import gather

    included = [folder / file.name for file in gather(None, background) for folder in (Path(), ASP)]
    with target.open("rb") as file:
        # A model or a page from an earlier run may lie among the pieces; nothing else there is replaced.
        is_own = own_kind(file.read(HEAD_BYTES))
    for source in (*map(Path, filter(None, inputs)), *included):
        is_among = not is_own and target.resolve().is_relative_to(source.resolve())
        if is_among or (source.exists() and target.samefile(source)):
            raise click.UsageError(f"{path} is an input too, and would be overwritten; choose another name")
