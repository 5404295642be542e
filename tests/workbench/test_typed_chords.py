"""What typed chords match, and what a query says that it leaves out."""

import pytest

from fol_genre import piece_from_text, query

CHARTS = [
    *("D A7 D", "D/A A7/C# D/F#", "D/A A7/C# D", "D/F# A7/C# D/F#", "D A7b9 D", "D A9 D", "D A7#5 D"),
    *("Asus4 D", "Asus2 D", "A7sus4 D", "A5 D6"),
]
PIECES = [piece_from_text(chart, id=chart) for chart in CHARTS]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("C/G G7/B C/E", ["D/A A7/C# D/F#"]),
        ("C/G G7 C", ["D/A A7/C# D/F#", "D/A A7/C# D"]),
        ("G7/B C/C", ["D/A A7/C# D"]),
        ("C G7", CHARTS[:7]),
        ("G7b9 C", ["D A7b9 D"]),
        ("G9", ["D A9 D"]),
        ("G7#5", ["D A7#5 D"]),
        ("Gsus C", ["Asus4 D"]),
        ("Gsus2 C", ["Asus2 D"]),
        ("G7sus4 C", ["A7sus4 D"]),
        ("C5", ["A5 D6"]),
        ("G C6", ["A5 D6"]),
    ],
)
def test_what_is_typed_must_be_there_in_any_key(typed, expected):
    result = query(typed, PIECES)
    assert [each.piece.id for each in result.found] == expected
    assert not result.warnings


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("C | G7", "bar lines"),
        ("key: C\nC G7", "the key is not tested"),
        ("C N.C. G7", "no-chord mark"),
        ("C C/E G7", "C/E after C is no change of chord, and its bass is not tested"),
        ("C ... G7", "each looked for in any key"),
    ],
)
def test_what_is_not_tested_is_said(typed, cause):
    result = query(typed, PIECES)
    (warning,) = result.warnings
    assert cause in warning.cause and [each.piece.id for each in result.found] == CHARTS[:7]
