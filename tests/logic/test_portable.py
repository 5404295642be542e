"""The vocabularies of the preset `portable`, against musical examples."""

import pytest

from fol_genre import starter_corpus
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.clauses import parse_clause
from fol_genre.logic.engine.inspection import literals_holding
from fol_genre.logic.engine.matching import find_patterns
from tests.engine import pool
from tests.logic.music import piece

PORTABLE = load_knowledge("portable")


def literals(*pieces):
    found = literals_holding(pool(), PORTABLE, PORTABLE.predicates, pieces)
    return [set(map(str, each.literals)) for _, each in found]


def pointed_at(literal, chords):
    (pattern,) = parse_clause(f"rule(A,B) :- gap(A,C), {literal[:-1]},C,D), gap(D,B).").patterns
    (found,) = find_patterns(pool(), PORTABLE, [pattern], [music := piece(chords)], located=[pattern])
    return " ".join(music.chords[index].symbol for run in found.matches[pattern] for index in run)


@pytest.mark.parametrize(
    ("chords", "holds", "fails", "evidence"),
    [
        ("C Gsus4 G C", "has_chord(sus)", "has_chord(minor)", "Gsus4"),
        ("C Bdim C Bm7b5 Am", "family_share(diminished,40)", "family_share(diminished,50)", "Bdim Bm7b5"),
        ("C D7 G7 C D7 G", "family_roots(dom7,2)", "family_roots(dom7,3)", "D7 G7"),
        ("C Bb F C G7 C", "has_degree(maj,10)", "has_degree(maj,7)", "Bb"),
        ("C F C Fmaj7 G C", "degree_share(major,5,30)", "degree_share(major,5,40)", "F Fmaj7"),
        ("C F Bdim Am C", "has_pair(leading_note)", "has_pair(leading_note_and_dominant)", "C Bdim"),
        ("C F Fm C", "has_progression(major_to_minor)", "has_progression(seventh_added)", "F Fm"),
        (
            "C Dm7 G7 C Am F",
            "progression_share(two_five_sevenths,20)",
            "progression_share(two_five_sevenths,30)",
            "Dm7 G7",
        ),
        (
            "F G7 C F G#dim Am F G7 C",
            "progression_goals(tension_to_triad,2)",
            "progression_goals(tension_to_triad,3)",
            "G7 C G#dim Am G7 C",
        ),
        (
            "C Am E E7 Am",
            "three_chords(minor,7,major,5,minor)",
            "three_chords(major,7,major,5,major)",
            "Am E E7 Am",
        ),
    ],
)
def test_a_literal_holds_and_points_at_its_chords(chords, holds, fails, evidence):
    (found,) = literals(piece(chords))
    assert holds in found
    assert fails not in found
    assert pointed_at(holds, chords) == evidence


def test_the_example_in_each_wording_has_its_progression():
    names = {
        literal.removeprefix("has_progression(")[:-1]
        for found in literals(*starter_corpus())
        for literal in found
        if literal.startswith("has_progression(")
    }
    examples = [
        (name, chords)
        for name in sorted(names)
        for chords in PORTABLE.wordings[name].partition("(")[2].rstrip(")").split(", ")
        if chords
    ]
    assert len(examples) > 30
    for (name, _), found in zip(examples, literals(*(piece(chords) for _, chords in examples)), strict=True):
        assert f"has_progression({name})" in found


def test_sixths_extensions_basses_and_transposition_change_nothing():
    texts = ["C Am Dm7 G7 C Fm C", "C6 Am6 Dm9 G13/B C69 Fm6/Ab Cadd9", "Eb Cm Fm7 Bb7 D# Abm Eb"]
    plain, *others = literals(*map(piece, texts))
    assert others == [plain, plain]
