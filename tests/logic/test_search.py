import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre import starter_corpus
from fol_genre.logic.background.files import vocabularies
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.engine.coverage import Selection
from fol_genre.logic.engine.matching import find_patterns
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal
from tests import oracle
from tests.engine import pool

PAPER = load_knowledge("paper")
FOURTH, FIFTH = Literal("interval", ("perf_fourth",)), Literal("interval", ("perf_fifth",))


def searching(pieces, knowledge=PAPER, support=1):
    return Search(pool(), knowledge, pieces, [number % 5 for number in range(len(pieces))], support)


def coverage(search, candidates, rows):
    ((counts, _),) = search.count([Selection(candidates, rows)])
    return {test: int(count) for test, count in zip(candidates.tests, counts, strict=True) if count}


@pytest.mark.parametrize(("categories", "lookahead"), [(False, 2), (True, 2), (True, 3)])
@settings(max_examples=15)
@given(pieces=oracle.corpora(most=8, longest=12), data=st.data())
def test_counts_equal_the_oracles_down_a_random_branch(categories, lookahead, pieces, data):
    search = searching(pieces, load_knowledge("paper", ["category"] * categories, {"lookahead": lookahead}))
    spans = [oracle.spans(piece, categories) for piece in pieces]
    literals = sorted({literal for found in spans for literal, _, _ in found})
    pattern, rows = (), np.arange(len(pieces))
    for _ in range(4):
        candidates = search.candidates({pattern: rows})[pattern]
        passing = {
            test: [row for row in rows if oracle.ends(pattern + test, spans[row])]
            for test in oracle.refinements(pattern, literals, lookahead)
        }
        assert coverage(search, candidates, rows) == {
            test: len(some) for test, some in passing.items() if some
        }
        if not candidates.tests:
            break
        index = data.draw(st.integers(0, len(candidates.tests) - 1))
        test, rows = candidates.tests[index], rows[candidates.passes(index, rows)]
        assert rows.tolist() == passing[test]
        pattern += test


@given(
    pieces=oracle.corpora(most=8, longest=25),
    steps=st.lists(st.sampled_from([(GAP, FOURTH), (GAP, FIFTH), (FOURTH,), (FIFTH,)]), max_size=3),
)
def test_matching_agrees_with_the_oracle_and_points_at_a_real_match(pieces, steps):
    pattern = (GAP, FOURTH, *(literal for step in steps for literal in step))
    for piece, matches, _ in find_patterns(pool(), PAPER, [pattern], pieces, [pattern]):
        assert bool(matches) == bool(oracle.ends(pattern, oracle.spans(piece)))
        if matches:
            pointed = [piece.chords[index].symbol for run in matches[pattern] for index in run]
            assert oracle.ends(pattern, oracle.spans(oracle.piece(pointed)))
            assert len(pointed) == len(pattern)


def test_deriving_only_a_models_literals_loses_no_match():
    knowledge, pieces = load_knowledge("harmony", vocabularies()), starter_corpus()[::8]
    root, rows = searching(pieces, knowledge).root, np.arange(len(pieces))
    chosen = range(0, len(root.tests), 3)
    findings = list(find_patterns(pool(), knowledge, [root.tests[index] for index in chosen], pieces))
    assert len({root.tests[index][1].name for index in chosen}) > 12
    for index in chosen:
        assert [root.tests[index] in each.matches for each in findings] == root.passes(index, rows).tolist()


def test_a_block_is_lengthened_at_every_match_not_only_the_first():
    pattern = (GAP, FOURTH, FIFTH)
    found = searching([oracle.piece("C F C D C F C G")]).candidates({pattern: np.arange(1)})[pattern]
    assert [test for test in found.tests if len(test) == 1] == [
        (Literal("interval", ("maj_sec",)),),
        (FIFTH,),
    ]


def test_anchored_blocks_hold_only_at_the_ends():
    pieces = [oracle.piece("C F C D"), oracle.piece("D C F C"), oracle.piece("D C F C D")]
    search = searching(pieces, load_knowledge("paper", bias={"anchor": "both"}))
    rows = np.arange(3)
    for test, expected in [((GAP, AT_START, FOURTH, FIFTH), [0]), ((GAP, FOURTH, FIFTH, AT_END), [1])]:
        assert rows[search.root.passes(search.root.tests.index(test), rows)].tolist() == expected
        assert [row for row, held in search.holding([([test], rows)])[0].items() if held] == expected


@pytest.fixture(scope="module")
def large():
    """More pieces than two solvers take, most of which pass the same test."""
    pieces = [oracle.piece("C F C" if n % 97 else "C G C F", id=str(n)) for n in range(2300)]
    return searching([*pieces, *oracle.random_corpus(40)])


@given(st.lists(st.tuples(st.integers(1, 90), st.sampled_from([1, 2, 9, 2**31]), st.booleans()), max_size=7))
@settings(max_examples=15)
def test_any_selections_are_counted_and_weighed_exactly_in_one_exchange(large, choices):
    root, random = large.root, np.random.default_rng(0)
    selections = []
    for step, most, is_signed in choices:
        rows = root.rows[step - 1 :: step]
        selections.append(Selection(root, rows, random.integers(-most * is_signed, most + 1, len(rows))))
    for (_, rows, weights), covered in zip(selections, large.count(selections), strict=True):
        passing = np.array([root.passes(test, rows) for test in range(len(root.tests))], np.int64)
        assert covered.pieces.tolist() == passing.sum(axis=1).tolist()
        assert covered.weight.tolist() == (passing @ weights).tolist()


@pytest.mark.parametrize("size", [2000, 6000])
def test_full_solvers_of_one_class_do_not_overflow(size):
    for label in range(4):
        search = Search(pool(), PAPER, [oracle.piece("C F C")] * size, [label] * size, 1)
        assert coverage(search, search.root, np.arange(size)) == {(GAP, FOURTH, FIFTH): size}


def test_tests_under_the_support_are_left_out():
    pieces, rows = oracle.random_corpus(30), np.arange(30)
    whole, supported = (coverage(s, s.root, rows) for s in (searching(pieces), searching(pieces, support=5)))
    assert supported == {test: count for test, count in whole.items() if count >= 5} != whole


@pytest.mark.parametrize("anchor", ["start", "end"])
def test_anchors_keep_to_the_bias_and_a_literal_that_stands_alone_joins_no_other(anchor):
    knowledge = load_knowledge("harmony", bias={"anchor": anchor, "lengthen": "yes", "most_gaps": 1})
    pieces = [oracle.piece("C F G7 C"), oracle.piece("D C F G7")]
    search, rows = searching(pieces, knowledge), np.arange(2)
    tests = search.root.tests
    findings = list(find_patterns(pool(), knowledge, tests, pieces))
    assert coverage(search, search.root, rows) == {t: sum(t in f.matches for f in findings) for t in tests}

    def refinements(*pattern):
        return search.candidates({pattern: rows[:1]})[pattern].tests

    change = Literal("change", ("maj", "5", "maj"))
    below_alone = refinements(GAP, AT_START, change) if anchor == "start" else refinements(GAP, change)
    assert below_alone and all(test[0] == GAP for test in below_alone)
    lengthenings = {
        test[0].name for test in refinements(GAP, Literal("category", ("maj",))) if len(test) == 1
    }
    assert lengthenings == {"category", "semitones", f"at_{anchor}"}


def test_fewer_pieces_stay_ground_under_a_richer_vocabulary(monkeypatch):
    monkeypatch.setattr("fol_genre.logic.engine.search.SMALL_CORPUS", 100)
    monkeypatch.setattr("fol_genre.logic.engine.search.MOST_ATOMS_GROUND", 20_000)
    pieces, each = oracle.random_corpus(100), np.arange(100)[:, np.newaxis]
    plain, rich = (
        searching(pieces, knowledge).batches(each, lambda rows: rows)
        for knowledge in (PAPER, load_knowledge("paper", ["degree"]))
    )
    assert len(plain) == 1 < len(rich)
