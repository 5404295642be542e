import clingo
import pytest

from fol_genre import Settings, candidates, task, train
from tests import general_oracle, oracle

PIECES = oracle.random_corpus(45)


def shown(program):
    """The atoms of the last answer set, and its costs."""
    messages, answers = [], []
    control = clingo.Control(logger=lambda _, message: messages.append(message))
    control.add(program)
    control.ground()
    control.solve(on_model=lambda model: answers.append((model.symbols(shown=True), model.cost)))
    assert not messages
    return answers[-1]


def scores(program):
    atoms = [atom.arguments for atom in shown(program)[0] if atom.name == "candidate"]
    return {test.string: score.number / 1000 for test, score in atoms}


def ranked(ranking):
    return {", ".join(map(str, each.test)): each.score for each in ranking.candidates if each.allowed}


@pytest.mark.parametrize(
    "settings",
    [Settings(), Settings("paper"), Settings("none", [general_oracle.PRIMITIVES], {"partners": 3})],
    ids=["harmony", "paper", "none"],
)
def test_plain_clingo_scores_the_root_as_the_learner_does(settings):
    expected = ranked(candidates(PIECES, settings))
    assert len(expected) > 5
    assert scores(task(PIECES, "clingo", settings)["candidates.lp"]) == pytest.approx(expected, abs=0.002)


def test_answers_lead_to_another_node():
    settings = Settings(bias={"significance": "none"}, mc=3)
    model = train(PIECES, settings)
    root = model.trees[0].nodes[0]
    program = task(PIECES, "clingo", settings)["candidates.lp"]
    for node, answer in (root.yes, "yes"), (root.no, "no"):
        way = f'node_answer("{", ".join(map(str, root.test))}", {answer}).'
        assert scores(program + way) == pytest.approx(ranked(candidates(PIECES, model, node)), abs=0.002)


def test_plain_clingo_finds_the_optimum_of_the_exact_search():
    settings = Settings(exact=2, bias={"significance": "none"})
    model = train(PIECES, settings)
    wrong = sum(each.label != piece.label for each, piece in zip(model.predict(PIECES), PIECES, strict=True))
    assert shown(task(PIECES, "clingo", settings)["exact.lp"])[1][0] == wrong
