"""The exact search finds the best tree of its pool, says what it has proved, and learns no noise."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
from sklearn.base import clone

from fol_genre import Resources, Settings, describe, evaluate, load_model, read_pieces, save_model, train
from fol_genre.errors import InputError, SettingError
from fol_genre.estimators import GenreClassifier
from fol_genre.evaluation.folds import Folds
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import make_task
from fol_genre.learning.tree.learner import exact_searches
from fol_genre.logic.engine.exact import program_text
from fol_genre.logic.engine.search import Search
from fol_genre.reporting.json import model_record
from tests import oracle
from tests.all_trees import best_costs
from tests.engine import learned, pool

ROOTS = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]
QUALITIES = ["", "m", "7", "maj7", "m7", "dim"]
ANY_TREE = {"significance": "none"}


def either(first, second, size, seed):
    """Pieces of four chords, labelled by whether they have one quality or the other, but not both."""
    generator, pieces = random.Random(seed), []
    for number in range(size):
        qualities = generator.choices(QUALITIES, k=4)
        chords = [root + each for root, each in zip(generator.sample(ROOTS, 4), qualities, strict=True)]
        label = "pos" if (first in qualities) != (second in qualities) else "neg"
        pieces.append(oracle.piece(chords, label, f"p{number:04}"))
    return pieces


def coin_flips(size, seed):
    generator = random.Random(seed)
    return [replace(piece, label=generator.choice("ab")) for piece in oracle.random_corpus(size, seed)]


def errors(tree):
    leaves = [node.counts for node in tree.nodes if not node.test]
    masses = [
        [count * weight for count, weight in zip(each, tree.class_weights, strict=True)] for each in leaves
    ]
    return sum(sum(each) - max(each) for each in masses)


def prepared(pieces, settings):
    dataset = Dataset.of(pieces)
    search = Search(pool(), settings.knowledge(), dataset.pieces, dataset.labels, settings.mc)
    task = make_task(dataset, settings)
    return search, task, exact_searches(search, [task])[0].problem


@pytest.mark.parametrize("preset", ["harmony", "paper"])
@pytest.mark.parametrize("weights", [None, "balanced", {"a": 0.3, "b": 2.5}])
@pytest.mark.parametrize("seed", range(2))
def test_no_tree_of_the_pool_beats_it_and_nor_does_the_greedy_one(preset, weights, seed):
    pieces = oracle.random_corpus(62, seed)
    settings = Settings(preset, bias=ANY_TREE, mc=4, class_weights=weights, exact=3, exact_pool=6)
    search, task, problem = prepared(pieces, settings)
    (holders,) = search.holders([(problem.pool, task.rows)])
    tests = [frozenset(rows.tolist()) for rows in holders.values()]
    items = [(label, task.class_weights[label], 1) for label in task.labels.tolist()]
    best = best_costs(items, tests, 3, 3, task.mc)

    tree = learned(pieces, settings)
    greedy = learned(pieces, replace(settings, exact=None, bias=ANY_TREE | {"most_nodes": 3}))
    assert (errors(tree), tree.size) == pytest.approx(best)
    assert tree.optimality.proved
    assert tree.optimality.errors == tree.optimality.bound == pytest.approx(best[0])
    assert set(greedy.patterns) <= set(problem.pool)
    assert best[0] <= errors(greedy) + 1e-9


@pytest.mark.parametrize(("first", "second"), list(combinations(QUALITIES, 2))[::4])
def test_two_tests_that_only_help_together_are_found(first, second):
    model = train(either(first, second, 300, 1), Settings(exact=3), Resources(1))
    fresh = either(first, second, 200, 2)
    assert [each.label for each in model.predict(fresh, Resources(1))] == [each.label for each in fresh]
    assert "Proved best: it makes no training error" in describe(model)


def test_the_pair_is_found_among_thousands_of_tests():
    pieces, settings = (
        either("7", "dim", 400, 0),
        Settings(bias={"lookahead": 3}, mc=2, exact=3, exact_pool=5),
    )
    assert len(prepared(pieces, settings)[0].root.tests) > 2000
    assert errors(learned(pieces, settings)) == 0


def test_the_pair_is_found_in_a_sample_of_a_large_corpus():
    assert errors(learned(either("7", "dim", 3300, 0), Settings(exact=3, exact_pool=5))) == 0


def test_a_pool_with_room_holds_every_split_that_mc_allows():
    search, task, problem = prepared(oracle.random_corpus(40), Settings(exact=1, exact_pool=500))

    def splits(patterns):
        everything, (holders,) = frozenset(task.rows.tolist()), search.holders([(patterns, task.rows)])
        sides = [(yes := frozenset(rows.tolist()), everything - yes) for rows in holders.values()]
        return {frozenset(both) for both in sides if min(map(len, both)) >= task.mc}

    assert splits(problem.pool) == splits(search.root.tests)


def test_a_test_that_mends_no_error_is_left_out():
    assert learned(either("m", "7", 200, 0), Settings(exact=5, exact_pool=8)).size == 3


@pytest.mark.parametrize(("bias", "size"), [({"most_depth": 1}, 1), ({"most-nodes": 2}, 2)])
def test_the_bias_still_limits_the_tree(bias, size):
    assert learned(either("m", "7", 200, 0), Settings(exact=3, bias=bias | ANY_TREE)).size == size


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_learned_from_coin_flips_unless_that_is_asked_for(seed):
    pieces, settings = coin_flips(100, seed), Settings(exact=3, exact_pool=10)
    tree, noise = learned(pieces, settings), learned(pieces, replace(settings, bias=ANY_TREE))
    assert (tree.size, noise.size) == (0, 3)
    assert tree.optimality.only_chance
    assert not tree.optimality.proved
    assert tree.optimality.bound < tree.optimality.errors == errors(tree)
    assert "by chance" in tree.optimality.words


def test_a_search_that_runs_out_of_effort_says_so_and_gives_one_tree_for_any_number_of_workers():
    pieces, settings = oracle.random_corpus(150), Settings(bias=ANY_TREE, exact=5, exact_effort=1)
    one, two = (train(pieces, settings, Resources(jobs)) for jobs in (1, 2))
    assert one.classifier == two.classifier == learned(pieces, settings)
    record = model_record(one)["exact"]
    greedy = learned(pieces, Settings(bias=ANY_TREE | {"most_nodes": 5}))
    assert not record["proved"]
    assert record["bound"] < record["errors"] == errors(one.classifier) <= errors(greedy)
    assert f"must make at least {record['bound']}. Raise --exact-effort" in " ".join(describe(one).split())


def test_the_bound_counts_the_classes_that_a_small_tree_cannot_name():
    pieces = [replace(piece, label=f"c{n % 40}") for n, piece in enumerate(oracle.random_corpus(200))]
    optimality = learned(pieces, Settings(bias=ANY_TREE, exact=4, exact_effort=1)).optimality
    assert not optimality.proved
    assert optimality.errors > optimality.bound == 200 - 5 * 5


def test_with_no_test_to_ask_the_tree_is_a_leaf():
    tree = learned(oracle.random_corpus(9), Settings(exact=2))
    assert (tree.size, tree.optimality.pool, tree.optimality.errors, tree.optimality.proved) == (
        0,
        0,
        6,
        True,
    )


def test_weights_too_far_apart_for_clingo_are_scaled():
    settings = Settings(class_weights={"pos": 1e6, "neg": 1e-6}, exact=3)
    assert learned(either("m", "7", 200, 0), settings).optimality.errors == 0


@pytest.mark.parametrize("preset", ["harmony", "paper"])
def test_a_saved_model_keeps_the_proof_and_makes_the_errors_that_it_states(preset, tmp_path):
    pieces = oracle.random_corpus(90)
    model = train(pieces, Settings(preset, bias=ANY_TREE, exact=3, exact_pool=8), Resources(1))
    save_model(model, path := tmp_path / "model.json")
    loaded = load_model(path)
    assert loaded.classifier == model.classifier
    wrong = sum(each.label != each.piece.label for each in loaded.predict(pieces, Resources(1)))
    assert model_record(loaded)["exact"]["errors"] == wrong > 0

    path.write_text(json.dumps(json.loads(path.read_text()) | {"exact": {"proved": "perhaps"}}))
    with pytest.raises(InputError, match=r"damaged model.*proved"):
        load_model(path)


def test_plain_clingo_finds_the_same_tree_from_the_programs_text():
    pieces, settings = oracle.random_corpus(60), Settings(bias=ANY_TREE, exact=2, exact_pool=8)
    text = program_text(prepared(pieces, settings)[2], ['a "1".\n:- ', "b", "c"])
    command = [sys.executable, "-m", "clingo", "--outf=2"]
    run = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=60)
    answer, tree = json.loads(run.stdout), learned(pieces, settings)
    best = answer["Call"][0]["Witnesses"][-1]
    assert (answer["Result"], run.stderr) == ("OPTIMUM FOUND", "")
    assert best["Costs"][:2] == [errors(tree), tree.size]
    assert f'question(1,"{", ".join(map(str, tree.nodes[0].pattern))}")' in best["Value"]


def test_evaluation_searches_each_fold_and_names_those_that_are_not_proved():
    assert evaluate(either("m", "7", 300, 0), Settings(exact=3), Folds(2), Resources(2)).accuracy == 1
    notices, settings = [], Settings(bias=ANY_TREE, exact=5, exact_effort=1)
    evaluate(oracle.random_corpus(150), settings, Folds(2), Resources(2), notices.append)
    assert sum("Not proved best" in str(notice) for notice in notices) == 2


def test_the_estimator_takes_it():
    pieces = either("m", "7", 200, 0)
    labels = [piece.label for piece in pieces]
    assert clone(GenreClassifier(exact=3, jobs=1)).fit(pieces, labels).score(pieces, labels) == 1


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"exact": 0}, "from 1 to 8"),
        ({"exact": 9}, "from 1 to 8"),
        ({"exact": 2, "exact_pool": 501}, "from 1 to 500"),
        ({"exact": 2, "exact_effort": 0}, "exact_effort"),
        ({"exact": 2, "kind": "rules"}, "one tree"),
        ({"exact": 2, "kind": "forest"}, "one tree"),
    ],
)
def test_what_it_cannot_do_is_refused(values, cause):
    with pytest.raises(SettingError, match=cause):
        Settings(**values)


def test_a_tree_of_four_tests_is_proved_on_real_pieces(shared):
    pieces = read_pieces(shared / "corpus" / "genres856.csv")
    tree = learned(pieces, Settings(exact=4))
    assert tree.optimality.proved
    assert errors(tree) < errors(learned(pieces, Settings(bias={"most_nodes": 4})))
