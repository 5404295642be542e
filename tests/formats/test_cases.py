"""Small inputs that are easy to misread. `cases/expected.tsv` was written by a language model.

It lists the roots in order, with a repeated root written once. A root may go on with `:triad` and `:seventh`.
A slash parts pieces, and `or` parts answers that are all right.
"""

import csv
from itertools import groupby
from pathlib import Path

import pytest

from fol_genre import InputError, read_pieces

FOLDER = Path(__file__).parent / "cases"
CASES = list(csv.DictReader((FOLDER / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


def words_read(path):
    try:
        pieces = read_pieces(path)
    except InputError:
        return ["refused"]
    words = []
    for piece in pieces:
        runs = groupby((chord for chord in piece.chords if chord.root), lambda chord: chord.root)
        words += ["/", *(f"{chord.root}:{chord.triad}:{chord.seventh}" for _, (chord, *_) in runs)]
    return words[1:]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case_is_read_as_expected(case):
    words = words_read(FOLDER / case["file"])
    assert any(
        len(words) == len(answer)
        and all(f"{a}:".startswith(f"{b}:") for a, b in zip(words, answer, strict=True))
        for answer in map(str.split, case["expected"].split(" or "))
    ), words
