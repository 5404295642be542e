"""Reading the sources from clones that the user already has."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from dulwich.errors import ChecksumMismatch, FileFormatException, NotGitRepository
from dulwich.repo import Repo

from fol_genre.datasets.git_files import Files, commit_id, contents, wanted_blobs
from fol_genre.datasets.sources import CorpusSource
from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.source import Source

_DEPTH = 2


class Clones:
    """The repositories in a folder. Each is known by the pinned commit that it holds, whatever its name."""

    def __init__(self, folder: Path, notify: Callable[[Fault], None]) -> None:
        if not folder.is_dir():
            raise InputError.at("no such folder", str(folder))
        self._folder = folder
        self._notify = notify
        self._repositories: list[Path] = []
        self._plain: list[Path] = []
        self._search(folder, _DEPTH)

    def _search(self, folder: Path, depth: int) -> None:
        if (folder / ".git").exists() or ((folder / "HEAD").is_file() and (folder / "objects").is_dir()):
            self._repositories.append(folder)
            # The folder of clones may itself be a repository.
            if depth < _DEPTH:
                return
        else:
            self._plain.append(folder)
        with suppress(OSError):
            for child in sorted(folder.iterdir()) if depth else ():
                if child.is_dir() and not child.name.startswith("."):
                    self._search(child, depth - 1)

    def files(self, source: CorpusSource) -> Files:
        """The files as they are at the pinned commit, whatever is checked out."""
        cause = f"has no clone of {source.url} that holds the commit {source.commit}"
        for path in self._repositories:
            try:
                with Repo(path) as repository:
                    store = repository.object_store
                    if commit_id(source) in store:
                        return contents(store, wanted_blobs(store, source))
            except NotGitRepository:
                continue
            except KeyError, OSError, ValueError, zlib.error, ChecksumMismatch, FileFormatException:
                cause += f"; {path} is a partial or damaged clone"
        for folder in self._copies(source):
            paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
            if files := {
                name: Source.load(str(path)).data for name, path in paths.items() if source.wants(name)
            }:
                self._notify(
                    Fault(f"is no git clone, so {source.name} may differ from its pinned commit", str(folder))
                )
                return files
        raise InputError.at(cause, str(self._folder))

    def _copies(self, source: CorpusSource) -> Iterator[Path]:
        """Folders without git history, named as a clone or an unpacked archive of the repository would be."""
        name = source.url.rstrip("/").rpartition("/")[2].removesuffix(".git")
        names = (name, f"{name}-{source.commit}", f"{name}-main", f"{name}-master")
        return (folder for folder in self._plain if folder.name in names)
