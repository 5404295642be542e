import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre import InputError
from fol_genre.logic.clauses import Clause, clause_text, parse_clause
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal

FOURTH = Literal("interval", ("perf_fourth",))
LITERALS = [FOURTH, Literal("fifths"), Literal("odd", ('"a, (b) :- %"', "-3", "f(1,x)"))]
blocks = st.lists(st.sampled_from(LITERALS), min_size=1, max_size=9).map(lambda block: (GAP, *block))
patterns = st.lists(blocks, min_size=1, max_size=3).map(lambda some: sum(some, ()))


def test_a_rule_takes_the_papers_form():
    pattern = (GAP, FOURTH, Literal("interval", ("aug_fourth",)))
    assert clause_text([pattern], "jazz") == (
        "genre(jazz,A,B) :- gap(A,C), interval(perf_fourth,C,D), interval(aug_fourth,D,E), gap(E,B)."
    )


@given(st.lists(patterns, max_size=3, unique=True), st.text("a Z'\\,):-%\n\x1bé\U00100000", min_size=1))
def test_every_printed_rule_reads_back(some, label):
    assert parse_clause(clause_text(some, label)) == Clause(tuple(some), label)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gap(A,C), interval(perf_fourth,C,D), gap(D,B)", Clause(((GAP, FOURTH),))),
        (
            "12. genre(a,A,B):-\n gap(A,C), % why\n interval(perf_fourth, C, D),gap(D,B).",
            Clause(((GAP, FOURTH),), "a"),
        ),
        (
            "genre(G,A,B) :- gap(A,C), interval(perf_fourth,C,D), gap(D,B), !, G = 'a b'.",
            Clause(((GAP, FOURTH),), "a b"),
        ),
        ("whole(A,B) :- interval(perf_fourth,A,B).", Clause(((GAP, AT_START, FOURTH, AT_END),))),
    ],
)
def test_rules_as_people_type_them(text, expected):
    assert parse_clause(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gap(A,C), interval(perf_fourth,D,E), gap(E,B)", "starts at D"),
        ("gap(A,C), interval(f(X),C,D), gap(D,B)", "only constants"),
        ("gap(A,C), interval(perf_fourth,C,3)", "two variables"),
        ("gap(A,C), oops", "no literal"),
        ("a(A,B) :- gap(A,B). b(A,B) :- gap(A,B).", "several rules"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_clause(text)
