from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre import InputError, Settings, candidates, export, load_model, query, save_model, train
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.clauses import clause_text, parse_clause, parse_step, parse_test
from fol_genre.logic.engine.matching import find_patterns
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import arranged, is_plain
from fol_genre.reporting.view.words import pattern_words
from tests import general_oracle, oracle
from tests.engine import learned, pool
from tests.exports.exported import KINDS, clingo_verdicts, model_of, prolog_verdicts, verdicts

KNOWLEDGE = general_oracle.knowledge()
OPEN = Settings(preset="none", background=[general_oracle.PRIMITIVES])
PIECES = [oracle.piece([c.symbol for c in p.chords[:7]], p.label, p.id) for p in oracle.random_corpus(30)]
EVERY_CONSTRUCT = [
    "chord(dom7,Root), gap, chord(maj,Root)",
    "chord(maj,Root), chord(_,Other), gap, chord(min,Root), gap, chord(_,Other)",
    "how_many(dom7,_>=3)",
    "how_many(_,_=<0)",
    "how_many(min,_=<1)",
    "not rises_a_fourth, chord(dom7,_), black",
    "not chord(min,Root), black, chord(_,Root)",
    "chord(min,Root), also black, not chord(_,Root), gap, chord(dom7,_)",
    "chord(dom7,_), without chord(min,_), chord(maj,_), also black",
    "chord(dom7,Root), gap, chord(_,Root), without@2 chord(min,_)",
    "rises_a_fourth, gap, chord(min,_>=6), not@3 chord(maj,_)",
]


def pattern_of(text):
    return parse_test(text).patterns[0]


def offered_below(text, **bias):
    above = pattern_of(text) if text else ()
    search = Search(pool(), general_oracle.knowledge(**bias), PIECES, [0] * len(PIECES), 1)
    rows = np.flatnonzero([not above or general_oracle.holds(above, piece) for piece in PIECES])
    return {", ".join(map(str, test)) for test in search.candidates({above: rows})[above].tests}


@settings(max_examples=25)
@given(pieces=oracle.corpora(most=10), patterns=st.lists(general_oracle.patterns(), min_size=8, unique=True))
def test_matching_agrees_with_the_oracle(pieces, patterns):
    for piece, matches, _ in find_patterns(pool(), KNOWLEDGE, patterns, pieces, patterns):
        assert list(matches) == [pattern for pattern in patterns if general_oracle.holds(pattern, piece)]


@settings(max_examples=4)
@given(pieces=oracle.corpora(most=4, longest=7), data=st.data())
def test_every_candidate_covers_what_the_oracle_says_down_a_random_branch(pieces, data):
    search = Search(pool(), KNOWLEDGE, pieces, [0] * len(pieces), 1)
    pattern, rows = (), np.arange(len(pieces))
    for _ in range(3):
        found = search.candidates({pattern: rows})[pattern]
        for index, test in enumerate(found.tests):
            expected = [general_oracle.holds(pattern + test, pieces[row]) for row in rows]
            assert found.passes(index, rows).tolist() == expected, pattern + test
        onward = [
            n for n, test in enumerate(found.tests) if test[-1].name != "how_many" and not is_plain(test)
        ]
        if not onward:
            break
        index = data.draw(st.sampled_from(onward))
        pattern, rows = pattern + found.tests[index], rows[found.passes(index, rows)]


@pytest.mark.parametrize(
    ("above", "test", "setting", "off"),
    [
        ("", "gap, chord(dom7,Root), gap, chord(maj,Root)", "variables", 0),
        ("chord(dom7,Root)", "gap, chord(maj,Root)", "variables", 0),
        ("", "gap, how_many(dom7,_>=3)", "thresholds", "none"),
        ("", "gap, chord(_,6)", "wildcards", "no"),
        ("", "gap, chord(dom7,Root), not@1 rises_a_fourth", "negation", "no"),
        ("chord(dom7,Root)", "not chord(maj,Root)", "negation", "no"),
        ("chord(dom7,Root), gap, black", "without@2 chord(min,Root)", "exclusion", "no"),
        ("chord(dom7,Root)", "also black", "same_span", "no"),
        ("chord(dom7,Root), gap, black", "also@2 black", "revise", "no"),
        ("", "gap, chord(dom7,Root), chord(maj,Root)", "partners", 0),
        ("", "gap, chord(dom7,Root), gap, chord(maj,Root)", "most_gaps", 0),
    ],
)
def test_the_bias_bounds_each_construct(above, test, setting, off):
    assert test in offered_below(above)
    assert test not in offered_below(above, **{setting: off})


def test_a_pattern_shares_no_more_variables_than_the_bias_allows():
    above, test = "chord(dom7,Root), gap, chord(_,Root), chord(_,Root2)", "gap, chord(_,Root2)"
    assert test in offered_below(above, variables=2)
    assert test not in offered_below(above, variables=1)


def test_bounds_are_rounded_to_their_significant_digits():
    pieces = [oracle.piece("C G7 " * times, label, label) for label, times in (("a", 27), ("b", 143))]
    rough = Settings(preset="none", background=OPEN.background, bias={"thresholds": 1, "partners": 0})
    found = {str(each.test[1]) for each in candidates(pieces, rough).candidates}
    bounded = {text for text in found if text.startswith("how_many(dom7,_")}
    assert bounded == {f"how_many(dom7,_{bound})" for bound in (">=20", ">=100", "=<30", "=<200", "")}


@given(general_oracle.patterns())
def test_a_printed_pattern_means_the_same_when_it_is_read_back(pattern):
    assert tuple(parse_step(str(literal)) for literal in pattern) == pattern
    (read,) = parse_clause(clause_text([pattern], "a")).patterns
    for piece in PIECES[:10]:
        assert general_oracle.holds(read, piece) == general_oracle.holds(pattern, piece)


@pytest.mark.parametrize("text", EVERY_CONSTRUCT)
def test_prolog_and_plain_clingo_agree_with_predict(tmp_path, text):
    model = model_of(KNOWLEDGE, [pattern_of(text)])
    expected = [[p.id, "yes" if general_oracle.holds(pattern_of(text), p) else "no"] for p in PIECES]
    assert verdicts(model, PIECES) == expected
    assert prolog_verdicts(tmp_path, export(model, "prolog", PIECES)) == expected
    assert clingo_verdicts(tmp_path, export(model, "asp", PIECES)) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_learns_saves_and_exports_a_shared_variable(tmp_path, kind):
    concept = pattern_of("chord(dom7,Root), gap, chord(maj,Root)")
    pieces = [
        oracle.piece([c.symbol for c in p.chords[:6]], id=p.id) for p in oracle.random_corpus(90, seed=1)
    ]
    pieces = [replace(each, label=str(general_oracle.holds(concept, each))) for each in pieces]
    bias = {"negation": "no", "exclusion": "no", "same_span": "no", "lookahead": 1}
    size = {"rules": 3, "trees": 15}
    save_model(train(pieces, replace(OPEN, kind=kind, bias=bias, **size)), tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    assert any(each.variables for pattern in model.classifier.patterns for each in arranged(pattern))
    expected = verdicts(model, pieces)
    assert prolog_verdicts(tmp_path, export(model, "prolog", pieces)) == expected
    assert clingo_verdicts(tmp_path, export(model, "asp", pieces)) == expected


def test_an_explanation_points_at_the_chords_that_share_the_root():
    pattern = pattern_of("chord(dom7,Root), gap, chord(maj,Root)")
    (found,) = find_patterns(pool(), KNOWLEDGE, [pattern], [oracle.piece("C7 G7 F Am G C")], [pattern])
    assert found.matches[pattern] == ((1, 2), (4, 5))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "chord(dom7,Root), gap, chord(_,Root)",
            "a dominant seventh on some root; later, anything on the same root",
        ),
        ("chord(dom7,Root), not@1 black", "a dominant seventh on any root, but not black"),
        ("black, not chord(min,_)", "black, not followed by a minor triad on any root"),
        ("black, also chord(min,_>=3)", "black, also a minor triad on at least 3"),
        (
            "black, gap, black, without@2 rises_a_fourth",
            "black; later, without rises a fourth in between, black",
        ),
    ],
)
def test_words(tmp_path, text, words):
    (tmp_path / "words.lp").write_text('wording(chord, "{1} on {2}").')
    knowledge = load_knowledge("none", [general_oracle.PRIMITIVES, tmp_path / "words.lp"])
    assert pattern_words(knowledge, pattern_of(text)) == words


def test_a_test_whose_literals_end_with_variables_is_not_taken_for_a_clause():
    text = "chord(_,Root), gap, chord(dom7,Root)"
    assert query(text, PIECES, OPEN).clause.patterns == (pattern_of(text),)


def test_a_query_takes_a_comparison_as_a_bound():
    found = query("gap(A,C), how_many(dom7,N,C,D), N > 2, gap(D,B).", PIECES, OPEN)
    concept = pattern_of("how_many(dom7,_>=3)")
    assert (
        [each.piece for each in found.found] == [p for p in PIECES if general_oracle.holds(concept, p)] != []
    )


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        (
            r"gap(A,C), black(C,D), \+ chord(maj,R,D,_), gap(D,E), chord(min,R,E,F), gap(F,B)",
            "R is negated before",
        ),
        (r"gap(A,C), \+ black(C,_), gap(C,B)", "needs a literal beside it"),
        (r"gap(A,C), black(C,D), \+ black(D,E), gap(E,B)", "must end with _"),
        (
            "gap(A,C), chord(maj,R,C,D), gap(D,B), gap(A,E), chord(min,R,E,F), gap(F,B)",
            "R stands in two patterns",
        ),
        ("gap(A,C), black(C,D), N >= 2, gap(D,B)", "must stand in exactly one literal"),
    ],
)
def test_a_clause_without_a_meaning_is_refused(clause, cause):
    with pytest.raises(InputError, match=cause):
        parse_clause(clause)


def test_a_preset_without_literals_says_so():
    assert "shows no literal" in train(PIECES, Settings("none")).remark


def test_rules_can_forbid_tests(tmp_path):
    (tmp_path / "forbid.lp").write_text(
        "forbidden(Test) :- hypothesis(Test, _, negated(_)).\n"
        "forbidden(Test) :- hypothesis(Test, _, chord(dom7, variable(_))).\n"
        "forbidden(Test) :- hypothesis(Test, Place, black), hypothesis(Test, Place + 1, black).\n"
    )
    strict = replace(OPEN, background=[*OPEN.background, tmp_path / "forbid.lp"])
    every, allowed = (
        {c.test: c.counts for c in candidates(PIECES, each).candidates} for each in (OPEN, strict)
    )

    def is_forbidden(test):
        text = ", ".join(map(str, test))
        return "not" in text or "black, black" in text or ", chord(dom7,Root" in text

    assert allowed == {test: counts for test, counts in every.items() if not is_forbidden(test)} != every


def test_numerals_speak_of_some_key_and_never_of_a_given_one():
    cadences = {
        "yes": ["Dm7 G7 Am Bb", "Gm7 C7 Dm Eb", "Am7 D7 Em F"],
        "no": ["Dm7 C7 Am Bb", "Gm7 D7 Dm Eb", "Am7 G7 Em F"],
    }
    pieces = [oracle.piece(each, label, each) for label, some in cadences.items() for each in some]
    tests = {c.test: c.counts for c in candidates(pieces, Settings(background=["numeral"])).candidates}
    assert tests[pattern_of("numeral(2,min7,Key), numeral(5,dom7,Key)")] == (0, 3)
    assert all(each.variables for test in tests for each in arranged(test) if each.name == "numeral")


def test_the_names_of_tests_of_no_width_do_not_decide_what_may_follow(tmp_path):
    (tmp_path / "here.lp").write_text(
        "".join(f"{name}(P, H, H) :- position(P, H). #show {name}/3.\n" for name in ("early", "late"))
    )
    search = Search(pool(), load_knowledge("paper", [tmp_path / "here.lp"]), PIECES[:1], [0], 1)
    for first, second in ("early", "late"), ("late", "early"):
        above = pattern_of(first)
        assert (parse_step(second),) in search.candidates({above: np.arange(1)})[above].tests


@pytest.mark.parametrize("share", [2, 5])
def test_a_test_of_the_whole_piece_blocks_nothing_and_nothing_blocks_it(tmp_path, share):
    (tmp_path / "minor.lp").write_text(
        "minor(Piece, 0, Last + 1) :- quality(Piece, _, min, _), last(Piece, Last). #show minor/3."
    )
    # Whichever half of the concept is the rarer is asked first.
    charts = {"Cm F C": ("yes", 10), "C F C": ("no", 10 * share), "Cm D": ("no", 70 - 10 * share)}
    pieces = [oracle.piece(c, label, f"{c}{n}") for c, (label, times) in charts.items() for n in range(times)]
    settings = Settings(preset="paper", background=[tmp_path / "minor.lp"])
    leaves = [node.counts for node in learned(pieces, settings).nodes if not node.test]
    assert all(0 in counts for counts in leaves)


def test_a_program_may_keep_variable_and_ordered_for_itself(tmp_path):
    (tmp_path / "own.lp").write_text(
        "ordered(maj, min). variable(P, H) :- position(P, H).\n"
        "mine(P, K, H, H) :- variable(P, H), ordered(K, _). #show mine/4."
    )
    assert load_knowledge("none", [tmp_path / "own.lp"]).predicates[0].ordered == ()
