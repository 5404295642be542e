"""Downloading just the files that a source needs, over git's own protocol.

The repositories hold about 2 GB of scores and audio features beside the chords. So the commit and
its folders are fetched first, without any file, and then the wanted files by their hashes. Since git
names everything by its hash, nothing but the pinned content can arrive.
"""

import zlib
from collections.abc import Collection

from dulwich.client import HTTPProxyUnauthorized, HTTPUnauthorized, Urllib3HttpGitClient
from dulwich.errors import ChecksumMismatch, FileFormatException, GitProtocolError, NotGitRepository
from dulwich.object_store import MemoryObjectStore, ObjectStoreGraphWalker
from dulwich.objects import ObjectID

from fol_genre.datasets.git_files import Files, commit_id, contents, wanted_blobs
from fol_genre.datasets.sources import CorpusSource
from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_FILE_BYTES

_ATTEMPTS = 3
_TIMEOUT_SECONDS = 60
# dulwich meets a broken stream with any of these.
_BROKEN = (
    *(GitProtocolError, HTTPProxyUnauthorized, ChecksumMismatch, FileFormatException),
    *(OSError, KeyError, ValueError, AssertionError, zlib.error),
)


def download(source: CorpusSource) -> Files:
    store = MemoryObjectStore()
    for _ in range(_ATTEMPTS):
        try:
            _fetch(store, source, [commit_id(source)], only_folders=True)
            blobs = wanted_blobs(store, source)
            _fetch(store, source, set(blobs.values()), only_folders=False)
            return contents(store, blobs)
        except (NotGitRepository, HTTPUnauthorized):
            cause = "there is no public repository at that address"
            break
        except _BROKEN as error:
            cause = " ".join(str(error).split())[:300] or "the connection broke"
    raise InputError.at(
        f"{source.name} could not be downloaded: {cause}. Sources that did arrive are kept, so run the "
        "command again; or use --clones, or --without to leave this one out",
        source.url,
    )


def _fetch(
    store: MemoryObjectStore, source: CorpusSource, wants: Collection[ObjectID], only_folders: bool
) -> None:
    missing = sorted(want for want in wants if want not in store)
    if not missing:
        return
    pack, keep, discard = store.add_pack()

    def receive(data: bytes) -> int:
        if pack.tell() > MAX_FILE_BYTES:
            raise InputError.at(f"sends more than the limit of {MAX_FILE_BYTES >> 20} MB", source.url)
        return pack.write(data)

    client = Urllib3HttpGitClient(source.url, thin_packs=False, timeout=_TIMEOUT_SECONDS, quiet=True)
    try:
        client.fetch_pack(
            source.url,
            lambda refs, depth=None: missing,
            ObjectStoreGraphWalker([], lambda commit: []),
            receive,
            depth=1 if only_folders else None,
            ref_prefix=[b"HEAD"],
            filter_spec=b"blob:none" if only_folders else None,
        )
        keep()
    finally:
        discard()
        client.pool_manager.clear()
