"""The files that a source wants from a git commit."""

import stat

from dulwich.object_store import BaseObjectStore, iter_tree_contents
from dulwich.objects import Commit, ObjectID

from fol_genre.datasets.sources import CorpusSource

#: The contents of files, by their path in the repository.
Files = dict[str, bytes]


def commit_id(source: CorpusSource) -> ObjectID:
    return ObjectID(source.commit.encode())


def wanted_blobs(store: BaseObjectStore, source: CorpusSource) -> dict[str, ObjectID]:
    """Raises `KeyError` if the store lacks the commit or one of its trees."""
    commit = store[commit_id(source)]
    if not isinstance(commit, Commit):
        raise KeyError(source.commit)
    return {
        name: blob
        for path, mode, blob in iter_tree_contents(store, commit.tree)
        if stat.S_ISREG(mode) and source.wants(name := path.decode(errors="replace"))
    }


def contents(store: BaseObjectStore, blobs: dict[str, ObjectID]) -> Files:
    return {path: store.get_raw(blob)[1] for path, blob in blobs.items()}
