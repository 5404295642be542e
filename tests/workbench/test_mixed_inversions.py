"""Beside lead sheets, the workbench sets inversions aside as training does."""

from dataclasses import replace

import pytest

from fol_genre import Settings, candidates, check, piece_from_text, query
from fol_genre.logic.clauses import clause_text

#: The same music, once as an analyst writes it and once as a lead sheet does.
TEXTS = {"analysis": "C: I ii6 V65 I", "sheet": "key: C\nC Dm G7 C"}
PIECES = [replace(piece_from_text(text), id=label, label=label) for label, text in TEXTS.items()]
KEPT = Settings("numerals", bias={"positions": "inversions"})


@pytest.mark.parametrize(
    ("typed", "source", "counts"),
    [
        ("ii V7 I", None, (1, 1)),
        ("ii V7 I", KEPT, (0, 1)),
        ("ii V7 I", Settings("numerals", bias={"Positions": "Inversions"}), (0, 1)),
        ("ii6 V65 I", None, (1, 0)),
    ],
)
def test_a_query_counts_inversions_only_if_the_bias_or_the_rule_asks(typed, source, counts):
    result = query(typed, PIECES, source)
    assert result.counts == counts
    assert any("set aside" in each.cause for each in result.warnings) == (counts == (1, 1))
    assert query(clause_text(result.clause.patterns, "sheet"), PIECES, source).counts == counts


def test_no_candidate_tells_the_two_notations_apart():
    assert {each.counts for each in candidates(PIECES, Settings("numerals")).candidates} == {(1, 1)}


def test_check_finds_the_same_literals_in_both():
    assert set(check("roman", iter(PIECES), Settings("numerals")).literals.values()) == {(1, 1)}
