"""The words and numbers that steer a player through a score: "D.S. al Coda", "Fine", "1,3"."""

import re

from fol_genre.formats.common.repeats import Ending, Jump, Sign

_SIGNS = {
    "fine": Sign.FINE,
    "segno": Sign.SEGNO,
    "𝄋": Sign.SEGNO,
    "coda": Sign.CODA,
    "𝄌": Sign.CODA,
    "⊕": Sign.CODA,
    "tocoda": Sign.CODA,
    "alcoda": Sign.CODA,
    "dacoda": Sign.CODA,
}
# A bare "D.C." must stand alone, since "D.C. on cue" and "no repeat on D.S." are only remarks.
_JUMP = re.compile(
    r"(?:aftersolos)?(?:(?P<capo>dc|dacapo)|ds|dalsegno)"
    r"(?:al(?:(?P<sign>coda|fine)|(?P<ending>[1-9])(?:st|nd|rd|th)end).*?)?"
    r"(?:\(?(?:(?P<repeats>con|with)|senza|without|no)r[ei]p[a-z]{0,9}\)?)?"
)
_PASSES = re.compile(r"(\d+)(?:\.? *[-–] *(\d+))?")
_MOST_PASSES = 100


def direction(text: str) -> Sign | Jump | None:
    """The mark that a text stands for, whatever its case, spaces, full stops and enclosing brackets."""
    words = re.sub(r"[\s.,:!]+", "", text.lower())
    if words.startswith("(") and words.endswith(")"):
        words = words[1:-1]
    if found := _JUMP.fullmatch(words):
        ending = int(found["ending"]) if found["ending"] else None
        return Jump(not found["capo"], _SIGNS.get(found["sign"]), ending, with_repeats=bool(found["repeats"]))
    return _SIGNS.get(words) or _SIGNS.get(words.strip("𝄋𝄌⊕"))


def ending(numbers: str) -> Ending | None:
    """The ending that a list such as `1`, `1, 3` or `1-3` names. Numbers that are no passes name none."""
    passes: set[int] = set()
    for first, last in _PASSES.findall(numbers[:_MOST_PASSES]):
        passes.update(range(max(int(first), 1), min(int(last or first), _MOST_PASSES) + 1))
    return Ending(frozenset(passes)) if passes else None
