"""What must hold of any model, on any corpus."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre import Resources, Settings, load_model, save_model, starter_corpus, train
from fol_genre.logic.engine import search
from fol_genre.logic.parallel import head_start
from tests import oracle
from tests.engine import learned

PRESETS = st.sampled_from(["paper", "harmony"])
CORPUS = oracle.random_corpus(90)
#: Random pieces have little in them that beats chance.
UNGUARDED = {"significance": "none"}


@settings(max_examples=30)
@given(oracle.corpora(least=12), PRESETS, st.sampled_from(["tree", "forest"]), st.integers(1, 4))
def test_no_leaf_is_under_mc_and_every_piece_reaches_one(pieces, preset, kind, mc):
    for tree in learned(pieces, Settings(preset, bias=UNGUARDED, kind=kind, mc=mc, trees=7)).trees:
        leaves = [sum(node.counts) for node in tree.nodes if not node.test]
        assert min(leaves) >= mc
        assert sum(leaves) == (len(pieces) if kind == "tree" else round(0.8 * len(pieces)))


@settings(max_examples=20)
@given(oracle.corpora(least=12), PRESETS, st.sampled_from(["tree", "rules", "forest"]), st.randoms())
def test_transposing_pieces_and_reordering_the_corpus_change_no_model(pieces, preset, kind, generator):
    chosen = Settings(preset, bias=UNGUARDED, kind=kind, mc=2, rules=4, trees=7)
    shifts = [generator.randint(-5, 5) for _ in pieces]
    others = [oracle.moved(piece, lambda _, by=by: by) for piece, by in zip(pieces, shifts, strict=True)]
    generator.shuffle(others)
    assert learned(others, chosen) == learned(pieces, chosen)


@pytest.mark.parametrize("preset", ["paper", "harmony"])
@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_one_model_whatever_the_jobs_and_the_same_once_saved(preset, kind, tmp_path, monkeypatch):
    chosen = Settings(preset, bias=UNGUARDED, kind=kind, mc=2, rules=6, trees=27)
    model = train(CORPUS, chosen, Resources(jobs=1))
    assert model.classifier.size > 3
    monkeypatch.setattr(search, "SHARD_SIZE", 800)
    assert train(CORPUS, chosen, Resources(jobs=3)) == model
    save_model(model, tmp_path / "model.json")
    loaded, others = load_model(tmp_path / "model.json"), oracle.random_corpus(30, seed=1)
    assert loaded == model
    assert loaded.explain(others) == model.explain(others)


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_a_corpus_too_large_to_stay_ground_gives_the_same_model(kind, monkeypatch):
    chosen = Settings("paper", bias={"restart": "yes"}, kind=kind, mc=2, trees=7)
    expected = learned(CORPUS, chosen)
    monkeypatch.setattr(search, "SMALL_CORPUS", 100)
    monkeypatch.setattr(search, "MOST_ATOMS_GROUND", 3000)
    monkeypatch.setattr(search, "SHARD_SIZE", 400)
    assert learned(CORPUS, chosen) == expected


@pytest.mark.parametrize("classes", [(), ("academic", "jazz")])
def test_pieces_that_are_ground_while_others_are_read_give_the_same_model(classes, monkeypatch):
    pieces, chosen, used = starter_corpus(), Settings(kind="rules", classes=classes), []
    pieces[::7] = [replace(piece, label=None) for piece in pieces[::7]]
    expected = train(pieces, chosen)
    monkeypatch.setattr(head_start, "SHARD_SIZE", 300)
    monkeypatch.setattr(head_start, "FEWEST_SHARDS", 1)
    results = head_start.HeadStart.results
    monkeypatch.setattr(head_start.HeadStart, "results", lambda *given: used.extend(results(*given)) or used)
    assert train(random.Random(0).sample(pieces, len(pieces)), chosen, Resources(jobs=2)) == expected
    # A shard that has a piece of another class is not used.
    assert used or classes


def test_another_seed_gives_another_forest():
    first, second = (learned(CORPUS, Settings(kind="forest", trees=3, seed=seed)) for seed in (0, 1))
    assert first != second


@pytest.mark.parametrize("bias", [{}, {"restart": "yes", "anchor": "both"}, {"most_gaps": 0, "lookahead": 3}])
def test_prediction_sends_each_training_piece_to_the_leaf_that_counted_it(bias):
    pieces = starter_corpus("subgenre")
    model = train(pieces, Settings("paper", ["category"], bias, mc=2))
    tree = model.classifier
    reached = [(tree.path(each.matches)[-1], each.piece.label) for each in model.predict(pieces)]
    assert any(node.test != node.pattern for node in tree.nodes)
    for _, leaf in tree.rules():
        assert tree.nodes[leaf].counts == tuple(reached.count((leaf, label)) for label in model.classes)
    first_fitting = [
        next(leaf for patterns, leaf in tree.rules() if set(patterns) <= each.matches.keys())
        for each in model.predict(pieces)
    ]
    assert first_fitting == [leaf for leaf, _ in reached]


def test_harmony_ignores_spelling_key_bars_and_bass():
    model, generator = train(CORPUS, Settings(kind="forest", trees=10, mc=2)), random.Random(0)

    def disguised(piece):
        respelled = oracle.moved(piece, lambda _: 3 + generator.choice([0, -12]))
        chords = tuple(chord._replace(bass=chord.root.degree(3)) for chord in respelled.chords)
        return replace(piece, chords=chords, bars=range(1, len(chords) + 1))

    plain, other = model.predict(CORPUS), model.predict(map(disguised, CORPUS))
    assert [each.probabilities for each in other] == [each.probabilities for each in plain]
