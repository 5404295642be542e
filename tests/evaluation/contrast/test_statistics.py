"""The tests and intervals, on counts that are drawn rather than found."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.contingency_tables import StratifiedTable

from fol_genre import Piece, SettingError, parse_chord
from fol_genre.evaluation.contrast.findings import significant_patterns
from fol_genre.evaluation.contrast.rates import RateComparer
from fol_genre.evaluation.contrast.regression import (
    Regression,
    length_strata,
    q_values,
    t_quantile,
    upper_tail,
)
from fol_genre.evaluation.contrast.sample import Sample
from fol_genre.logic.engine.counting import Occurrences
from fol_genre.logic.patterns import GAP, Literal

CHORDS = [parse_chord(root + kind) for root in "CDEFGAB" for kind in ("", "m", "7")]
OPENING, PAUSE = parse_chord("Cdim"), parse_chord("Caug")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def distinct(number, label, **fields):
    chords = [OPENING, CHORDS[number % 21], PAUSE, CHORDS[number // 21 % 21], PAUSE, CHORDS[number // 441]]
    return Piece(str(number), chords, str(label), **fields)


def comparer(labels, lengths=100, groups=None):
    columns = [{}] * len(labels) if groups is None else [{"artist": str(each)} for each in groups]
    pieces = [distinct(n, label, columns=columns[n]) for n, label in enumerate(labels)]
    sample = Sample(pieces, None if groups is None else "artist")
    return RateComparer(sample, np.broadcast_to(lengths, len(labels)))


def found(counts, is_run=True, at_edges=0):
    counts = np.asarray(counts).astype(int)
    return Occurrences(np.flatnonzero(counts), counts[counts > 0], is_run, 1, at_edges)


def p_values(comparer, occurrences):
    """That the first class has more, and that it has less."""
    return upper_tail(comparer.scores(occurrences)[:, 0])


def kept(comparer, patterns):
    names, columns = list(patterns), list(patterns.values())
    tests = [(GAP, Literal(name, tuple(constants))) for name, *constants in map(str.split, names)]
    findings, _ = significant_patterns(tests, columns.__getitem__, comparer, 0.05)
    return {names[tests.index(each.pattern)]: each.effect.q for each in findings}


def test_distributions_and_q_values_agree_with_scipy(rng):
    scores, p = np.linspace(-3, 20, 24), rng.random(200) ** 4
    assert upper_tail(scores) == pytest.approx(stats.norm.sf(scores), rel=1e-9, abs=0)
    for freedom in (1, 2, 4.5, 30, 1000):
        assert t_quantile(0.975, freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.01)
    assert q_values(p, 200) == pytest.approx(stats.false_discovery_control(p))
    assert q_values(p[:50], 200) == pytest.approx(stats.false_discovery_control([*p[:50], *[1] * 150])[:50])


def test_two_equal_classes_get_the_t_interval(rng):
    counts = rng.poisson([12] * 30 + [8] * 30)
    effect = comparer(["a"] * 30 + ["b"] * 30).statistics(found(counts)).effects[0]
    assert effect.interval == pytest.approx(
        stats.ttest_ind(counts[:30], counts[30:]).confidence_interval(), 0.01
    )
    assert effect.p == pytest.approx(stats.norm.sf(stats.pearsonr([1] * 30 + [0] * 30, counts)[0] * 59**0.5))


def test_groups_get_the_cluster_robust_interval_of_weighted_least_squares(rng):
    groups = rng.integers(0, 200, 600)
    is_first = rng.random(600) < np.where(groups < 60, 0.8, 0.02)
    counts = rng.poisson(np.where(is_first, rng.gamma(1, 20, 200)[groups], 5))
    effect = comparer(np.where(is_first, "a", "b"), groups=groups).statistics(found(counts)).effects[0]
    cells = 2 * groups + is_first
    fit = WLS(counts, np.c_[np.ones(600), is_first], 1 / np.bincount(cells)[cells]).fit(
        cov_type="cluster", cov_kwds={"groups": groups}
    )
    assert effect.size == pytest.approx(fit.params[1])
    assert np.ptp(effect.interval) == pytest.approx(np.ptp(fit.conf_int()[1]), rel=0.04)


def test_a_trend_is_the_slope_for_each_decade(rng):
    years = rng.integers(1950, 2000, 200)
    counts = rng.poisson((2010 - years) / 5)
    (effect,) = comparer(years).statistics(found(counts)).effects
    assert (effect.label, effect.size) == (
        "falling",
        pytest.approx(10 * stats.linregress(years, counts).slope),
    )
    assert effect.interval[0] < -2 < effect.interval[1] < 0


def test_whole_pieces_get_the_mantel_haenszel_test(rng):
    lengths = np.repeat([20, 40, 80], 100)
    is_first = np.arange(300) % 2 == 0
    holds = rng.random(300) < np.where(is_first, 1, 0.5) * lengths / 160
    tables = [
        stats.contingency.crosstab(is_first[lengths == n], holds[lengths == n]).count for n in (20, 40, 80)
    ]
    regression = Regression(comparer(np.where(is_first, "a", "b")).sample, lengths, by_length=True)
    score = regression.scores(holds.astype(float), 0, 0)[0, 0]
    assert score**2 == pytest.approx(StratifiedTable(tables).test_null_odds().statistic)


@pytest.mark.parametrize(
    ("first", "others", "draw"),
    [
        pytest.param(
            (15, 100), (400, 100), lambda rng, n: (rng.random(len(n)) < 0.05) * 20, id="a small class"
        ),
        pytest.param((20, 10), (200, 400), lambda rng, n: 4 * rng.poisson(n / 400), id="short pieces"),
    ],
)
def test_rare_and_bursty_patterns_keep_the_far_tail(rng, first, others, draw):
    lengths = np.repeat([first[1], others[1]], [first[0], others[0]])
    tester = comparer(["a"] * first[0] + ["b"] * others[0], lengths)
    p = np.array([p_values(tester, found(draw(rng, lengths))) for _ in range(1000)])
    assert (p < 0.001).sum() <= 4


def test_length_alone_is_no_difference(rng):
    lengths = np.r_[rng.integers(8, 40, 200), rng.integers(30, 300, 200)]
    tester = comparer(["short"] * 200 + ["tall"] * 200, lengths)
    patterns = {
        "every_run_of_three": found(lengths - 2),
        "final_cadence": found(np.ones(400), at_edges=400),
        "somewhere": found(rng.binomial(lengths, 0.02) > 0, is_run=False),
    }
    assert kept(tester, patterns) == {}
    assert list(kept(tester, {"real": found(rng.binomial(lengths, [0.2] * 200 + [0.1] * 200))})) == ["real"]


def test_written_out_repeats_do_not_make_a_class_poor_in_chords(rng):
    once = rng.integers(10, 200, 400)
    tester = comparer(["once"] * 200 + ["thrice"] * 200, once * np.repeat([1, 3], 200))
    assert kept(tester, {"somewhere": found(once > 60, is_run=False)}) == {}


def test_strata_keep_equal_lengths_together_and_unlike_ones_apart():
    assert length_strata(np.array([20, 21, 200, *[100] * 9, 101])).tolist() == [0, 0, 3, *[1] * 9, 2]


def test_near_copies_count_as_one_when_they_are_a_group(rng):
    artists = np.arange(12).repeat(20)
    labels = np.where(artists < 6, "a", "b")
    patterns = {f"habit{n}": found(rng.poisson(rng.gamma(1, 10, 12)[artists])) for n in range(50)}
    assert len(kept(comparer(labels), patterns)) > 5
    assert kept(comparer(labels, groups=artists), patterns) == {}


def test_the_parts_of_a_piece_are_compared_within_it(rng):
    counts = found(rng.integers(0, 50, 30).repeat(2) + np.tile([4, 0], 30) + rng.poisson(2, 60))

    def p(part_of):
        parts = [distinct(n, "verse" if n % 2 else "chorus", part_of=part_of(n)) for n in range(60)]
        return p_values(RateComparer(Sample(parts), np.full(60, 100)), counts)[0]

    assert p(lambda n: f"song {n // 2}") < 1e-5 < 0.05 < p(lambda _: None)


def test_restatements_are_dropped_and_do_not_lower_the_q_of_others(rng):
    tester, means = comparer(["a"] * 100 + ["b"] * 100), np.repeat([12, 6], 100)
    strong, weak, share = rng.poisson(means), rng.poisson(np.repeat([7, 5], 100)), rng.random(200) * means
    distinct_ones = {"strong x": found(strong), "weak": found(weak), "share 6": found(share > 6, False)}
    restatements = {
        "general": found(strong),
        "part x y": found(rng.binomial(strong, 0.5)),
        "part x": found(rng.binomial(strong, 0.5)),
        "many": found(strong > 9, False),
        "share 11": found(share > 10.5, False),
    }
    alone, together = kept(tester, distinct_ones), kept(tester, restatements | distinct_ones)
    assert set(together) == {*distinct_ones, "part x y"}
    # It is the last of 4 findings among 8 candidates, and was the last of 3 among 3.
    assert together["weak"] == pytest.approx(2 * alone["weak"])


def test_a_pattern_is_listed_only_for_the_class_that_has_most(rng):
    tester = comparer(np.repeat(["a", "b", "c"], 100))
    counts = found(rng.poisson(np.repeat([20, 23, 1], 100)))
    findings, _ = significant_patterns([(GAP, Literal("shared"))], lambda _: counts, tester, 0.05)
    assert p_values(tester, counts)[0] < 1e-6
    assert [each.effect.label for each in findings] == ["b"]


def test_duplicates_count_once_but_songs_may_share_a_section():
    def parts(song, *numbers):
        return [distinct(number, "verse", part_of=song) for number in numbers]

    sample = Sample([*parts("song", 1, 2, 1), *parts("copy", 1, 2), *parts("other", 1, 3)])
    assert [piece.part_of for piece in sample.pieces] == ["song", "song", "other", "other"]
    assert "Left out 3 duplicates" in sample.notes[0]


def test_a_class_of_too_few_units_is_named_and_not_tested():
    sample = comparer(["a"] * 20 + ["b"] * 20 + ["c"] * 20, groups=[*range(40), *[98, 99] * 10]).sample
    assert sample.is_tested.tolist() == [True, True, False]
    assert sample.notes == ["Too few distinct groups to test, which takes 5 on each side: c (2)."]


@pytest.mark.parametrize(
    ("labels", "trend", "step"),
    [
        ("1960s 1970s 1980s", None, 10),
        ("1960s 1980s", None, None),
        ("1960s 1980s", True, 10),
        ("1 2 3", False, None),
        ("1961 1962.0 1965", None, 1),
        ("1961 1962 1965 unknown", None, None),
    ],
)
def test_numbers_make_a_trend(labels, trend, step):
    assert Sample([distinct(*each) for each in enumerate(labels.split())], trend=trend).step == step


def test_a_trend_of_words_is_refused():
    with pytest.raises(SettingError, match="'jazz' is no number"):
        Sample([distinct(0, "jazz"), distinct(1, 1960)], trend=True)
