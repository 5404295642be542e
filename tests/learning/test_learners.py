import math
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from fol_genre import (
    InputError,
    SettingError,
    Settings,
    default_model,
    describe,
    export,
    load_model,
    save_model,
    score,
    starter_corpus,
    train,
)
from fol_genre.learning.criteria import worth
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.learning.tree.pruning import estimated_errors, prune
from fol_genre.logic.patterns import GAP, Literal
from tests import oracle

CORPUS = oracle.random_corpus(90)
TEST = (GAP, Literal("interval", ("perf_fourth",)))


def copies(**chords_and_counts):
    return [
        oracle.piece(chords, label[0], f"{label}{number}")
        for label, (chords, count) in chords_and_counts.items()
        for number in range(count)
    ]


def test_gain_and_gain_ratio_are_quinlans():
    # 9 against 5 examples, split into 6:2 and 3:3.
    yes, total = np.array([[6.0], [2.0]]), np.array([9.0, 5.0])
    assert worth("gain", yes, total)[0] == pytest.approx(0.0481, abs=1e-4)
    assert worth("gain_ratio", yes, total)[0] == pytest.approx(0.0488, abs=1e-4)


def test_pruning_keeps_a_split_only_if_it_lowers_the_estimated_error():
    def size(yes, no):
        root = Node((yes[0] + no[0], yes[1] + no[1]), TEST, TEST, 1, 2)
        return prune(Tree((root, Node(yes), Node(no)), (1.0, 1.0)), 25).size

    assert estimated_errors(6, 0, 25) == pytest.approx(6 * 0.206, abs=0.01)
    assert (size((9, 0), (0, 9)), size((15, 0), (9, 8)), size((9, 6), (2, 3))) == (1, 0, 0)


def test_a_tied_leaf_predicts_the_first_class():
    assert Tree((Node((0, 3, 3)),), (1.0, 1.0, 1.0)).verdict(0) == 1


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        (copies(a=("C F G", 3), b=("C D E", 3)), "there are only 6"),
        (copies(a=("C F", 6), b=("C D", 6)), "no test holds"),
        (copies(a=("C F G", 6), b=("D G A", 6)), "holds in all the pieces"),
        (copies(a1=("C F G", 5), a2=("C D E", 5), b1=("C F G", 5), b2=("C D E", 5)), "same proportion"),
        (copies(a1=("C F G", 9), a2=("C D E", 9), b1=("C F G", 1), b2=("C D E", 2)), "none was kept"),
    ],
)
def test_a_single_leaf_says_why(pieces, cause):
    model = train(pieces, Settings("paper"))
    assert model.classifier.size == 0
    assert cause in " ".join(describe(model).split())


@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_class_weights_win_a_shared_pattern_for_the_rare_class(kind):
    pieces = copies(a1=("C F G", 20), a2=("C D E", 60), b=("C F G", 10))
    labels = [
        train(pieces, Settings(kind=kind, trees=5, class_weights=weights)).predict(pieces[:1])[0].label
        for weights in (None, "balanced", {"B": 5})
    ]
    assert labels == ["a", "b", "b"]


def test_a_scorecards_probabilities_follow_from_its_points():
    model = train(CORPUS, Settings(kind="rules", rules=5))
    model = replace(model, enough_changes=0)
    card = model.classifier
    assert len(card.rules) == 5
    for each in model.predict(CORPUS[:10]):
        lines = [card.start, *(rule.points for rule in card.rules if rule.pattern in each.matches)]
        a, b, _ = map(sum, zip(*lines, strict=True))
        assert math.log2(each.probabilities["a"] / each.probabilities["b"]) == pytest.approx((a - b) / 10)


def test_boosting_refines_its_rules_where_the_bias_allows():
    pieces = copies(
        a=("C F C D E D", 20), b1=("C F C", 10), b2=("C D E D G D", 20), b3=("C F C D Db D E D", 9)
    )
    pieces += copies(a9=("C F C D E", 9), b9=("F C D E Eb C F C", 20))
    card = train(pieces, Settings("paper", kind="rules")).classifier
    assert any(len(rule.pattern) > 3 for rule in card.rules)


def test_a_forest_ranks_the_planted_pattern_first_and_is_judged_out_of_bag():
    planted = [replace(p, chords=p.chords + oracle.piece("Bdim").chords * (p.label == "a")) for p in CORPUS]
    forest = train([p for p in planted if p.label != "c"], Settings(kind="forest", trees=25)).classifier
    assert "dim" in str(forest.rows[0].pattern[1])
    assert forest.rows[0].label == 0
    assert sum(each.importance for each in replace(forest, shown=None).rows) == pytest.approx(1)
    shuffled = [replace(piece, label="ab"[number * 7 % 11 % 2]) for number, piece in enumerate(CORPUS)]
    noise = train(shuffled, Settings(bias={"significance": "none"}, kind="forest", trees=25, mc=1)).classifier
    assert noise.out_of_bag < 0.7 < 0.85 < forest.out_of_bag


def test_a_forest_gives_more_weight_to_the_pieces_that_it_keeps_getting_wrong():
    pieces = copies(a1=("C F G", 40), b1=("C F G", 10), b2=("Am Dm E7", 40))
    model = train(pieces, Settings(kind="forest", trees=25))
    holding = model.predict(pieces[:1])[0].matches
    shares = [tree.shares(tree.path(holding)[-1])[1] for tree in model.trees]
    assert fmean(shares[:5]) == pytest.approx(0.2, abs=0.05)
    assert fmean(shares[5:]) > 0.35


def test_a_forests_probabilities_are_better_on_new_pieces_than_its_shares_of_votes():
    model = train(starter_corpus()[::2], Settings(kind="forest", mc=2))
    plain = replace(model, classifier=replace(model.classifier, sharpness=1.0))
    fresh = starter_corpus()[1::2]
    assert score(model, fresh).brier < score(plain, fresh).brier - 0.01


@pytest.mark.parametrize(
    ("kind", "ignored"), [("tree", []), ("forest", ["confidence"]), ("rules", ["most_depth", "confidence"])]
)
def test_a_setting_that_the_kind_does_not_read_gets_a_notice(kind, ignored):
    notices = []
    bias = {"most-depth": 2, "confidence": 5, "lookahead": 1}
    train(CORPUS, Settings(kind=kind, bias=bias, trees=2, rules=2), notify=notices.append)
    assert [notice.cause.partition(" has no effect")[0] for notice in notices] == ignored


def test_the_depth_and_the_gaps_are_bounded_by_the_bias():
    def shape(**bias):
        tree = train(CORPUS, Settings("paper", bias=bias, mc=1)).classifier
        depths = {0: 0}
        for index, node in enumerate(tree.nodes):
            depths |= dict.fromkeys((node.yes, node.no), depths[index] + 1) if node.test else {}
        return max(depths.values()), max(node.pattern.count(GAP) for node in tree.nodes) - 1

    depth, gaps = shape()
    assert depth > 3 and gaps > 0
    assert shape(most_depth=3)[0] == 3
    assert shape(most_gaps=0)[1] == 0


def test_a_tree_deeper_than_the_recursion_limit_trains_saves_prints_and_exports(tmp_path):
    (tmp_path / "size.lp").write_text("size(P, N / 2, 0, 0) :- bar(P, 0, N).\n#show size/4.\n")
    pieces = [
        replace(oracle.piece("C", "ab"[number // 2 % 2], f"p{number:04}"), bars=[number])
        for number in range(4400)
    ]
    model = train(
        pieces,
        Settings(
            "paper",
            [tmp_path / "size.lp"],
            {"most_gaps": 0, "lengthen": "no", "lookahead": 1, "shortest_block": 1},
            mc=2,
        ),
    )
    assert len(model.classifier.path(set())) > 1000
    save_model(model, tmp_path / "deep.json")
    loaded = load_model(tmp_path / "deep.json")
    assert [each.label for each in loaded.predict(pieces[::101])] == [piece.label for piece in pieces[::101]]
    assert describe(loaded, "tree").count("size (") == loaded.classifier.size
    for to in ("prolog", "asp", "dot", "graphml", "svg", "html"):
        assert export(loaded, to).count("size") >= loaded.classifier.size


@pytest.mark.parametrize(
    "wrong",
    [{"mc": 0}, {"mc": 2.5}, {"kind": "bush"}, {"trees": 10**6}, {"class_weights": {"a": -1}}, {"seed": -1}],
)
def test_senseless_settings_are_refused(wrong):
    with pytest.raises(SettingError):
        Settings(**wrong)


def test_text_in_place_of_pieces_is_refused():
    for call in (lambda: train("corpus.csv"), lambda: default_model().predict(["Dm7 G7"])):
        with pytest.raises(SettingError, match="piece_from_text"):
            call()


def test_pieces_with_one_id_are_refused():
    with pytest.raises(InputError, match="'p000' is used more than once"):
        train([*CORPUS, CORPUS[0]])
