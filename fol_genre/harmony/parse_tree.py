"""What the readers of the parse tree have in common."""

from typing import Any

from fol_genre.harmony.note_names import sharps_in
from fol_genre.harmony.notes import accidentals

#: A node of ANTLR's parse tree, which has no types.
Node = Any


class Refusal(Exception):
    """Why a symbol cannot be read."""


def degree_in(text: str) -> str:
    """The plain spelling of the one degree in a text: `/♭9`, `-9` and `9-` give `b9`."""
    sharps = sharps_in(text) + text.count("+") - sum(map(text.count, "-−–‐"))
    return accidentals(sharps) + "".join(filter(str.isdigit, text))
