"""Every example has its own pattern when it is typed back in, in the key that it names."""

import re
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre import piece_from_text, starter_corpus
from fol_genre.learning.example_search import find_examples
from fol_genre.learning.examples import example_words
from fol_genre.logic.background.files import vocabularies
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.clauses import parse_test
from fol_genre.logic.engine.inspection import occurrences
from fol_genre.logic.engine.matching import find_patterns
from fol_genre.logic.patterns import GAP
from tests import general_oracle, oracle
from tests.engine import pool
from tests.logic.music import piece

OWN = """
black(P, X, X) :- pitch_class(P, X, (1; 3; 6; 8; 10)).
low(P, X, N) :- bass_class(P, X, N).
low(P, X, N) :- pitch_class(P, X, N), not bass_class(P, X, _).
bass_step(P, (M - N + 12) \\ 12, X, X + 1) :- low(P, X, N), low(P, X + 1, M).
#show black/3. #show bass_step/4.
"""
PIECES = [
    piece("D: I | ii65 Cad64 V7 | I vi | A: V42 I6 | viio7/ii ii | Ger65 V | I", "D major"),
    *starter_corpus()[::30],
    piece("C G/B | Am Am/G | F F6 | F#dim7 | G7sus4 G7 G7b9 | C | C | Ab Bb | C"),
    piece("3/4 Ebm / Bb7/D | Ebm / / | / Abm Abm6 | Bb7 / / | Cb / Db | Gb / /", "Eb minor"),
]


@cache
def knowledge(name):
    preset, *added = {
        "paper": ["paper"],
        "numerals": ["numerals", "roman_steps"],
        "built in": ["harmony", *vocabularies()],
        "own": ["harmony", "degree", "metre", OWN],
        "keyed": ["harmony", ":- piece(P), not key(P, _)."],
    }[name]
    return load_knowledge(preset, added)


def shown(knowledge, patterns, pieces):
    """The patterns that hold in some piece, each with its example as a reader sees it, or None."""
    sources = {}
    for music, matches, _ in find_patterns(pool(), knowledge, patterns, pieces, patterns):
        sources = {pattern: (music, match) for pattern, match in matches.items()} | sources
    examples = find_examples(pool(), knowledge, sources)
    return {pattern: example_words(examples[pattern]) if pattern in examples else None for pattern in sources}


def typed_back(text):
    key, chords = re.fullmatch(r"(?:in (.+?): )?(.+)", text).groups()
    return piece_from_text((f"Key: {key}\n" if key else "") + chords.replace("…", ""))


def assert_all_hold(knowledge, examples):
    assert None not in examples.values(), [pattern for pattern, text in examples.items() if not text]
    found = find_patterns(pool(), knowledge, list(examples), map(typed_back, examples.values()))
    for (pattern, text), each in zip(examples.items(), found, strict=True):
        assert pattern in each.matches, text


@pytest.mark.parametrize("name", ["paper", "numerals", "built in", "own"])
def test_the_example_of_any_literal_block_or_gap_has_it(name):
    known, random, patterns = knowledge(name), Random(0), []
    for found in occurrences(pool(), known, known.predicates, PIECES):
        for predicate in known.predicates:
            if own := [each for each in found if each.literal.name == predicate.name]:
                first = random.choice(own)
                patterns.append((GAP, first.literal))
                if later := [each for each in found if each.start >= first.end > first.start]:
                    second = random.choice([later[0], later[-1]])
                    gap = (GAP,) if second.start > first.end else ()
                    patterns.append((GAP, first.literal, *gap, second.literal))
    patterns = list(dict.fromkeys(patterns))
    examples = shown(known, random.sample(patterns, min(len(patterns), 35)), PIECES)
    assert len(examples) >= 6
    assert_all_hold(known, examples)


@cache
def primitives():
    return general_oracle.knowledge()


@settings(max_examples=3)
@given(
    pieces=oracle.corpora(most=6, longest=20),
    patterns=st.lists(general_oracle.patterns(), min_size=20, unique=True),
)
def test_so_has_that_of_a_pattern_with_variables_bounds_or_negation(pieces, patterns):
    for pattern, text in shown(primitives(), patterns, pieces).items():
        assert general_oracle.holds(pattern, typed_back(text)), text


def test_an_example_keeps_what_its_rule_tests_and_no_more():
    expected = {
        "category(maj6)": "C6",
        "black": "F#dim7",
        "bass_step(11), category(min)": "F Em",
        "bass_step(11), change(maj,2,min)": "C G/B Am",
        "degree(5)": "in C major: G",
        "degree(6)": "in C major: Am",
        "held_for(two_bars)": "D | D | Bb C |",
        "on_beat(3)": "3/4 Fm / C7 |",
        "category(dim7), gap, category(dom7)": "Bdim7 … C7",
    }
    patterns = {parse_test(text).patterns[0]: text for text in expected}
    pieces = [piece("C G/B | Am | F F6 | F#dim7 | G7 | C | C | Ab Bb | C Bm"), PIECES[-1]]
    found = shown(knowledge("own"), list(patterns), pieces)
    assert {patterns[pattern]: text for pattern, text in found.items()} == expected


@pytest.mark.parametrize(
    ("name", "test", "written", "expected"),
    [
        ("own", "change(dom7,5,maj)", "Ab7 C#", "G7 C"),
        ("own", "change(dom7,5,min)", "G9 Cm", "D7 Gm"),
        ("own", "change(dim7,1,min)", "Abdim7 Am", "F#dim7 Gm"),
        ("own", "change(dom7,5,maj6)", "Ab7 C#6", "G7 C6"),
        ("paper", "interval(aug_sec), interval(min_sec)", "C D# E", "C D# E"),
    ],
)
def test_an_example_is_as_plainly_written_as_its_pattern_allows(name, test, written, expected):
    (pattern,) = parse_test(test).patterns
    assert shown(knowledge(name), [pattern], [piece(written)]) == {pattern: expected}


def test_no_example_is_given_that_would_be_refused_as_german():
    (pattern,) = parse_test("change(min,9,maj), change(maj,6,maj), change(maj,7,maj)").patterns
    (text,) = shown(knowledge("own"), [pattern], [piece("Em C# G D")]).values()
    assert pattern in next(find_patterns(pool(), knowledge("own"), [pattern], [typed_back(text)])).matches


def test_an_example_keeps_the_constraints_of_the_background():
    (pattern,) = parse_test("category(min)").patterns
    assert shown(knowledge("keyed"), [pattern], [piece("D Em", "D major")]) == {pattern: "in C major: Dm"}


def test_a_pattern_that_no_typed_chart_has_gets_no_example():
    late = load_knowledge("none", ["late(P, X, X) :- position(P, X), X > 40.\n#show late/3."])
    (pattern,) = parse_test("late").patterns
    assert shown(late, [pattern], [piece("C G " * 30)]) == {pattern: None}
