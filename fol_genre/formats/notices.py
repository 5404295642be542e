"""Notices gathered by kind, so that a large corpus gives a few lines and not thousands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from fol_genre.errors import Fault
from fol_genre.text import counted

_MOST_OF_A_KIND = 3
# Notices of one kind differ only in what they quote or count.
_PARTICULARS = re.compile(r"""(?<!\w)'.*?'(?!\w)|".*?"|“.*?”|\(.*?\)|\d[\d,.]*""")


class Notices:
    def __init__(self) -> None:
        self._examples: defaultdict[str, list[Fault]] = defaultdict(list)
        self._counts: Counter[str] = Counter()
        self._files: defaultdict[str, set[str | None]] = defaultdict(set)

    def add(self, notice: Fault) -> None:
        kind = _PARTICULARS.sub("", notice.cause)
        self._counts[kind] += 1
        self._files[kind].add(notice.file)
        if self._counts[kind] <= _MOST_OF_A_KIND:
            self._examples[kind].append(notice)

    def __iter__(self) -> Iterator[Fault]:
        """Each notice, or for a kind that has many, its first with a count of the others."""
        for kind, examples in self._examples.items():
            if self._counts[kind] <= _MOST_OF_A_KIND:
                yield from examples
            else:
                files = counted(len(self._files[kind]), "file")
                more = f"(and {self._counts[kind] - 1:,} more like it; {files} in all)"
                yield examples[0]._replace(cause=f"{examples[0].cause} {more}")
