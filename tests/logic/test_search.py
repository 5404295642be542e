import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre import starter_corpus
from fol_genre.logic import residency
from fol_genre.logic.background.files import vocabularies
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.crew import Crew
from fol_genre.logic.engine import coverage as scoring
from fol_genre.logic.engine.matching import find
from fol_genre.logic.engine.search import Search
from fol_genre.logic.parallel import shards
from fol_genre.logic.parallel.limits import Limits
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal
from tests import oracle

PAPER = load_knowledge("paper")
FOURTH, FIFTH = Literal("interval", ("perf_fourth",)), Literal("interval", ("perf_fifth",))


def searching(pieces, knowledge=PAPER, support=1):
    return Search(Crew(Limits()), knowledge, pieces, support)


def coverage(candidates, rows):
    return {test: int(n) for test, n in zip(candidates.tests, candidates.count(rows), strict=True) if n}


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
        assert coverage(candidates, rows) == {test: len(some) for test, some in passing.items() if some}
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
    for piece, (_, matches) in zip(
        pieces, find(Crew(Limits()), PAPER, [pattern], pieces, [pattern]), strict=True
    ):
        assert bool(matches) == bool(oracle.ends(pattern, oracle.spans(piece)))
        if matches:
            pointed = [piece.chords[index].symbol for run in matches[0] for index in run]
            assert oracle.ends(pattern, oracle.spans(oracle.piece(pointed)))
            assert len(pointed) == len(pattern)


def test_deriving_only_a_models_literals_loses_no_match():
    knowledge, pieces = load_knowledge("harmony", vocabularies()), starter_corpus()[::8]
    root, rows = searching(pieces, knowledge).root, np.arange(len(pieces))
    chosen = range(0, len(root.tests), 3)
    findings = find(Crew(Limits()), knowledge, [root.tests[index] for index in chosen], pieces)
    assert len({root.tests[index][1].name for index in chosen}) > 12
    for number, index in enumerate(chosen):
        assert [number in each.matches for each in findings] == root.passes(index, rows).tolist()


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


def test_weights_are_summed_exactly_beyond_32_bits():
    pieces = oracle.random_corpus(30)
    root, rows = searching(pieces).root, np.arange(30)
    weights = np.random.default_rng(0).integers(0, 2**31, 30)
    expected = [weights[root.passes(test, rows)].sum() for test in range(len(root.tests))]
    assert root.weigh(rows, weights).tolist() == expected
    assert max(expected) > 2**32


@pytest.mark.parametrize("values", [[5], [1, 30], range(1, 31)])
def test_a_tally_is_the_weight_and_the_count_however_it_is_reached(values):
    root, rows = searching(oracle.random_corpus(30)).root, np.arange(30)
    weights = np.resize(values, 30)
    assert np.array_equal(root.tally(rows, weights), [root.weigh(rows, weights), root.count(rows)])


def test_tests_under_the_support_are_left_out():
    pieces, rows = oracle.random_corpus(30), np.arange(30)
    whole = coverage(searching(pieces).root, rows)
    assert coverage(searching(pieces, support=5).root, rows) == {t: n for t, n in whole.items() if n >= 5}


@pytest.mark.parametrize("room", [300, 10_000])
def test_shards_solvers_and_processes_change_no_count(room, monkeypatch):
    pieces, pattern = oracle.random_corpus(40), (GAP, FOURTH, FIFTH)
    rows = np.array([n for n, piece in enumerate(pieces) if oracle.ends(pattern, oracle.spans(piece))])

    def counts(search):
        return coverage(search.root, np.arange(0, 40, 3)), coverage(
            search.candidates({pattern: rows})[pattern], rows
        )

    expected = counts(searching(pieces))
    monkeypatch.setattr(shards, "SHARD_PIECES", 7)
    monkeypatch.setattr(scoring, "_PIECES_PER_SOLVER", 6)
    monkeypatch.setattr(residency, "_CHORDS_PER_PROCESS", 100)
    monkeypatch.setattr(residency, "RESIDENT_CHORDS", room)
    crew = Crew(Limits(), cores=2)
    try:
        assert counts(Search(crew, PAPER, pieces, 1)) == expected
        assert crew.hands(1)[0].jobs > 0
    finally:
        crew.dismiss()
    assert all(expected)


@pytest.mark.parametrize("anchor", ["start", "end"])
def test_anchors_keep_to_the_bias_and_a_literal_that_stands_alone_joins_no_other(anchor):
    knowledge = load_knowledge("harmony", bias={"anchor": anchor, "lengthen": "yes", "most_gaps": 1})
    pieces = [oracle.piece("C F G7 C"), oracle.piece("D C F G7")]
    search, rows = searching(pieces, knowledge), np.arange(2)
    tests = search.root.tests
    findings = find(Crew(Limits()), knowledge, tests, pieces)
    assert search.root.count(rows).tolist() == [
        sum(n in f.matches for f in findings) for n in range(len(tests))
    ]

    def refinements(*pattern):
        return search.candidates({pattern: rows[:1]})[pattern].tests

    change = Literal("change", ("maj", "5", "maj"))
    below_alone = refinements(GAP, AT_START, change) if anchor == "start" else refinements(GAP, change)
    assert below_alone and all(test[0] == GAP for test in below_alone)
    lengthenings = {
        test[0].name for test in refinements(GAP, Literal("category", ("maj",))) if len(test) == 1
    }
    assert lengthenings == {"semitones", f"at_{anchor}"}
