"""The files that a source wants from a git commit."""

import stat

from dulwich.object_store import BaseObjectStore, iter_tree_contents
from dulwich.objects import Commit, ObjectID

from fol_genre.datasets.origins import Origin

#: The contents of files, by their path in the repository.
Files = dict[str, bytes]


def commit_id(origin: Origin) -> ObjectID:
    return ObjectID(origin.commit.encode())


def wanted_blobs(store: BaseObjectStore, origin: Origin) -> dict[str, ObjectID]:
    """Raises `KeyError` if the store lacks the commit or one of its trees."""
    commit = store[commit_id(origin)]
    if not isinstance(commit, Commit):
        raise KeyError(origin.commit)
    return {
        name: blob
        for path, mode, blob in iter_tree_contents(store, commit.tree)
        if stat.S_ISREG(mode) and origin.wants(name := path.decode(errors="replace"))
    }


def contents(store: BaseObjectStore, blobs: dict[str, ObjectID]) -> Files:
    return {path: store.get_raw(blob)[1] for path, blob in blobs.items()}
