"""What typed Roman numerals match, and what a query says of them."""

import csv
import re
from dataclasses import replace
from itertools import groupby

import pytest

from fol_genre import InputError, Settings, piece_from_text, query, read_pieces
from fol_genre.logic.clauses import clause_text
from tests.logic.music import analysed

ANALYSES = [
    *("C: ii6 V7 I", "D: ii ii6 V7(4) V7 I", "C: ii V65 I", "C: ii6 V7 G: I", "C: ii6 Cad64 V7 I"),
    *("a: i VII VI Ger65 V", "C: bVII IV I viio7/vi", "C: V I IV I"),
]
PIECES = [replace(analysed(text), id=text) for text in ANALYSES]


def matching(typed, source=None):
    return [ANALYSES.index(each.piece.id) for each in query(typed, PIECES, source).found]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ii6 V7 I", [0, 1]),
        ("ii6-V7-I", [0, 1]),
        ("ii6, V7 – I", [0, 1]),
        ("V7 I", [0, 1, 4]),
        ("Cad64 V7 I", [4]),
        ("V(64) V7", [4]),
        ("I64 V7 I", [4]),
        ("vii°7/vi", [6]),
        ("bVII IV I", [6]),
        ("i bVII bVI", [5]),
        ("Ger65 V", [5]),
        ("ii ... I", [1, 2]),
        ("V I ... I", [7]),
        ("V I ... I IV", []),
    ],
)
def test_numerals_match_as_they_are_figured_and_within_one_key(typed, expected):
    assert matching(typed) == expected


def test_the_bias_can_set_inversions_aside():
    assert matching("ii V7 I", Settings(bias={"positions": "numerals"})) == [0, 1, 2]


def test_the_printed_clause_is_the_same_query():
    assert matching(clause_text(query("ii6 V7 I", PIECES).clause.patterns, "a")) == [0, 1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("V7(4) I", "V7(4) is looked for as V7"),
        ("V7 V7 I", "V7 after V7 is no change"),
        ("Eb: V7 I", "the key is not tested: numerals are looked for in every local key"),
    ],
)
def test_what_is_not_tested_is_said(typed, cause):
    assert [each.cause for each in query(typed, PIECES).warnings] == [cause]


def test_estimated_numerals_are_said_to_be():
    sheet = piece_from_text("C F Gsus4 G7 C")
    result = query("Vsus V7 I", [sheet])
    assert result.found and "numerals are estimated" in result.warnings[0].cause
    count, advice = (each.cause for each in query("V65 I", [sheet, *PIECES]).warnings)
    assert "1 of 9 pieces are estimated" in count and "positions=numerals" in advice


def test_a_word_that_is_no_numeral_is_named():
    with pytest.raises(InputError, match="'G7' is no Roman numeral"):
        query("ii6 G7 I", PIECES)


def own_labels(path):
    """Each new key and label of a DCML table, without suspensions, and the bar in which it stands."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in rows if row["chord"] not in ("", "@none") and row.get("volta") != "1"]
    for (key, label), same in groupby(rows, lambda row: (row["localkey"], plain_label(row))):
        yield key.upper(), label, int(next(same)["mn"])


def plain_label(row):
    """DCML counts every degree of a minor key on the natural scale, and writes Cad64 as V(64)."""
    label = re.sub(r"\(.*\)", "", re.sub(r"^V\([b#8]?64\)", "Cad64", row["chord"]))
    label = label.replace("/vi", "/bvi") if row["localkey_is_minor"] == "1" else label
    return re.sub(r"^vii(?=[^/]*/[#b]*[iv])", "bvii", label).replace("#vi", "vi")


@pytest.fixture(scope="module")
def tables(shared):
    paths = sorted((shared / "formats" / "dcml").glob("*.tsv"))
    return [list(own_labels(path)) for path in paths], read_pieces(paths)


@pytest.mark.parametrize("typed", ["ii6 V7 I", "Cad64 V7 I", "viio7/vi"])
def test_a_query_finds_the_places_that_dcml_labels_so(typed, tables):
    wanted, expected = typed.split(), {}
    for labels, music in zip(*tables, strict=True):
        for start, (key, _, bar) in enumerate(labels):
            if [each[:2] for each in labels[start : start + len(wanted)]] == [(key, each) for each in wanted]:
                expected.setdefault(music.id, bar)
    found = query(typed, tables[1]).found
    assert expected and expected == {
        each.piece.id: each.piece.bars[match[0][0]] for each in found for match in each.matches.values()
    }
