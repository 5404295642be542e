"""Downloading just the files that a source needs, over git's own protocol.

The repositories hold about 2 GB of scores and audio features beside the chords. So the commit and
its folders are fetched first, without any file, and then the wanted files by their hashes. Since git
names everything by its hash, nothing but the pinned content can arrive.
"""

import time
import zlib
from collections.abc import Callable, Collection
from typing import Any

from dulwich.client import (
    HTTPProxyUnauthorized,
    HTTPUnauthorized,
    Urllib3HttpGitClient,
    default_user_agent_string,
)
from dulwich.errors import ChecksumMismatch, FileFormatException, GitProtocolError, NotGitRepository
from dulwich.object_store import MemoryObjectStore, ObjectStoreGraphWalker
from dulwich.objects import ObjectID

from fol_genre.datasets.git_files import Files, commit_id, contents, wanted_blobs
from fol_genre.datasets.proxies import connection_pool
from fol_genre.datasets.sources import CorpusSource
from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_FILE_BYTES

#: The pause before each attempt.
PAUSE_SECONDS = (0, 1, 4)
_TIMEOUT_SECONDS = 60
# dulwich meets a broken stream with any of these.
_BROKEN = (
    *(GitProtocolError, ChecksumMismatch, FileFormatException),
    *(OSError, KeyError, ValueError, AssertionError, zlib.error),
)


class _Client(Urllib3HttpGitClient):
    """dulwich skips a server's error line, and so takes an unknown commit for a broken connection."""

    def _smart_request(self, *request: Any) -> tuple[Any, Callable[[int], bytes]]:
        response, read = super()._smart_request(*request)

        def read_or_raise(size: int) -> bytes:
            if (data := read(size)).startswith(b"ERR "):
                raise GitProtocolError(data[4:].decode(errors="replace"))
            return data

        return response, read_or_raise


def download(source: CorpusSource) -> Files:
    store = MemoryObjectStore()
    for pause in PAUSE_SECONDS:
        time.sleep(pause)
        try:
            _fetch(store, source, [commit_id(source)], only_folders=True)
            blobs = wanted_blobs(store, source)
            _fetch(store, source, set(blobs.values()), only_folders=False)
            return contents(store, blobs)
        except NotGitRepository, HTTPUnauthorized:
            cause = "there is no public repository at that address"
            break
        except HTTPProxyUnauthorized:
            cause = "the proxy asks for a user name and password, or refuses those that it was given"
            break
        except _BROKEN as error:
            # These are git's words for an object that it does not hold.
            if "not our ref" in str(error) and commit_id(source) not in store:
                cause = f"has no commit {source.commit}, which the list of sources gives for {source.name}"
                raise InputError.at(cause, source.url) from None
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

    pool = connection_pool(source.url, _TIMEOUT_SECONDS, {"User-Agent": default_user_agent_string()})
    client = _Client(source.url, pool_manager=pool, thin_packs=False, quiet=True)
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
        pool.clear()
