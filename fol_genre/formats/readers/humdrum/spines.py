"""Humdrum's syntax: which spine each token of a line belongs to, as spines split, join, swap and end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fol_genre.formats.common.source import Source

_REFERENCE = re.compile(r"!!!([A-Z]{3})\d*(?:@@\w+)?:\s*(.+)")
_MOST_SPINES = 1000


class Record(NamedTuple):
    """One line of data, barlines or interpretations."""

    line: int
    tokens: list[str]
    #: The spine of each token. The branches of a split spine share its number.
    spines: list[int]

    def tokens_of(self, wanted: int) -> list[str]:
        return [token for token, spine in zip(self.tokens, self.spines, strict=True) if spine == wanted]


@dataclass(slots=True)
class Score:
    #: What each spine holds, such as `**kern`.
    kinds: list[str] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    #: Reference records, such as the title `OTL`.
    references: dict[str, str] = field(default_factory=dict)


def scores(source: Source) -> Iterator[Score]:
    """Each score of a file; several may follow one another."""
    score, finished = Score(), None
    spines: list[int] = []
    for line, text in enumerate(map(str.strip, source.lines), 1):
        if reference := _REFERENCE.match(text):
            score.references.setdefault(reference[1], reference[2])
        if not text or text[0] == "!" or not (spines or text.startswith("**")):
            if finished and text[:1] not in ("", "!"):
                raise source.fault("goes on after every spine has ended", line)
            continue
        # Editors turn tabs into spaces, but within a token a space parts the notes of a chord.
        tokens = re.split(r" *\t\s*", text) if "\t" in text or len(spines) == 1 else text.split()
        if len(tokens) < len(spines) == text.count("\t") + 1:
            tokens = [token.strip() or "." for token in text.split("\t")]
        if not spines:
            if finished:
                yield finished
            score.kinds, spines, finished = tokens, list(range(len(tokens))), None
        elif len(tokens) != len(spines):
            raise source.fault(f"has {len(tokens)} fields where {len(spines)} spines are open", line)
        else:
            score.records.append(Record(line, tokens, spines))
            if text[0] == "*" and not (spines := _spines_after(tokens, spines, score.kinds)):
                score, finished = Score(), score
        if max(len(spines), len(score.kinds)) > _MOST_SPINES:
            raise source.fault(f"has more than {_MOST_SPINES:,} spines", line)
    if spines:
        raise source.fault("ends before its spines do, with *-: is the file cut short?", len(source.lines))
    if finished:
        # The references may also follow the last score.
        finished.references = score.references | finished.references
        yield finished


def _spines_after(tokens: list[str], spines: list[int], kinds: list[str]) -> list[int]:
    """The spines that are open after a line of interpretations. A new spine is added to `kinds`."""
    exchanged = [spine for token, spine in zip(tokens, spines, strict=True) if token == "*x"]
    after = []
    for place, (token, spine) in enumerate(zip(tokens, spines, strict=True)):
        if token == "*^":
            after += [spine, spine]
        elif token == "*+":
            after += [spine, len(kinds)]
            kinds.append("")
        elif token == "*x":
            after.append(exchanged.pop())
        elif token != "*-" and not (token == "*v" and place and tokens[place - 1] == "*v"):
            after.append(spine)
        if token.startswith("**") and not kinds[spine]:
            kinds[spine] = token
    return after
