"""What a reader is told of a verdict and of a tree's rules."""

from dataclasses import replace
from string import ascii_letters

from fol_genre import describe, load_model, save_model
from fol_genre.learning.scorecard.model import Scorecard, ScoredRule
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.clauses import parse_test
from fol_genre.reporting.json import explanation_record, model_record, prediction_record
from fol_genre.reporting.terminal.layout import terminal_lines
from fol_genre.reporting.terminal.models import model_report
from fol_genre.reporting.terminal.verdicts import explanation_report, prediction_report
from fol_genre.reporting.view.verdicts import VerdictView
from tests.cli.test_commands import STARTER, reported
from tests.logic.music import piece
from tests.reporting.drawn import ONE_CORE, learned


def pattern(text):
    return parse_test(text).patterns[0]


def with_classifier(classifier):
    return replace(learned("tree"), classifier=classifier, examples={}, enough_changes=0)


def explained(model, music):
    (prediction,) = model.explain([music], ONE_CORE)
    return prediction, "\n".join(terminal_lines(explanation_report(model, prediction), 200))


def scorecard():
    rule = ScoredRule(pattern("chord_share(seventh,50)"), (0, 30, 5), (1, 30, 9))
    return with_classifier(Scorecard((0, 5, 30), (rule,), (40, 40, 40)))


def yes_chain(*tests):
    """Each question lies under the yes to the one before."""
    nodes = []
    for index, test in enumerate(map(pattern, tests)):
        nodes += [Node((9, 9, 9), test, test, 2 * index + 2, 2 * index + 1), Node((3, 0, 3))]
    return with_classifier(Tree((*nodes, Node((0, 1, 0))), (1, 1, 1)))


def test_a_tie_and_the_starting_points_are_told_everywhere():
    model = scorecard()
    prediction, text = explained(model, piece("G7 C"))
    assert "It is a tie with popular, and goes to the first in the alphabet." in text
    assert text.index("start with: popular +30, jazz +5") < text.index("(rule 1)") < text.index("jazz 35")
    record = explanation_record(model, prediction)
    assert (record["label"], record["tied_with"]) == ("jazz", ("popular",))
    assert (record["start"]["popular"], record["points"]["popular"]) == (30, 35)
    assert next(prediction_report(model, [prediction])).rows[0][-1] == "a tie with popular"
    assert explained(model, piece("G C"))[0].tied_with == ()


def test_the_chart_marks_every_reason_when_the_letters_run_out():
    rules = [
        ScoredRule(pattern(f"category({name})"), (0, 1, 0), (1, 1, 1)) for name in ("maj", "min", "dom7")
    ]
    model = with_classifier(Scorecard((0, 0, 0), (*rules[:1] * 52, *rules[1:]), (40, 40, 40)))
    _, text = explained(model, piece("Dm G7 C"))
    assert text.splitlines()[-1].split() == ["*^", "*^", ascii_letters]


def test_a_tied_leaf_says_so():
    assert "academic  (academic 3 = 8%, popular 3 = 8%; a tie with popular)" in describe(
        yes_chain("category(maj)")
    )


def test_a_no_to_a_share_gives_the_count_and_says_what_is_counted():
    _, text = explained(yes_chain("chord_share(seventh,60)"), piece("A7 " * 20 + "C D A7"))
    assert "no   seventh chords in 60% or more of its chord changes (2 of 4 changes)" in text
    assert "Its 23 chords make 4 changes" in text


def test_a_recognised_piece_says_so_and_is_located_by_time():
    model, heard = scorecard(), piece("C G7", times=[(0, 67.5), (67.5, 70)], recognised_from="sound")
    prediction, text = explained(model, heard)
    assert "recognised from sound" in text
    assert "G7 (at 1:07)" in text
    assert prediction_record(prediction)["recognised_from"] == "sound"
    assert explanation_record(model, prediction)["reasons"][0]["match"][0]["times"] == [(67.5, 70)]


def test_a_label_that_is_no_class_is_no_mistake():
    model, pieces = scorecard(), [piece("G C", label=label) for label in ("popular", "jazz", "bop", None)]
    mistakes = [VerdictView(model, each).is_mistake for each in model.predict(pieces, ONE_CORE)]
    assert mistakes == [False, True, False, False]


def test_a_model_remembers_its_label_column(tmp_path):
    save_model(learned("tree", "subgenre"), path := tmp_path / "model.json")
    assert (load_model(path).label_column, learned("tree").label_column) == ("subgenre", "genre")
    arguments = "query", "category(dom7)", STARTER, "--model", path, "--jobs", 1
    assert tuple(reported(*arguments)["pieces"]) == load_model(path).classes
    assert tuple(reported(*arguments, "--label", "genre")["pieces"]) == learned("tree").classes


def test_inherited_conditions_are_told_once_and_implied_ones_not_at_all():
    model = yes_chain(
        "category(sus)", "category(aug)", "chord_share(min,10)", "category(dim)", "chord_share(min,40)"
    )
    lines = [
        line.strip()
        for line in terminal_lines(model_report(model), 200)
        if "have: " in line or "has: " in line
    ]
    minor = "minor triads in {}% or more of its chord changes".format
    assert lines == [
        "pieces that have: a suspended chord; and an augmented triad",
        f"if it has: all of branch 1; and a diminished triad; and {minor(40)}",
        f"pieces that have: all of branch 1; and {minor(10)}",
        "if it has: all of branch 2; and a diminished triad",
        "if it has: all of branch 2",
        "if it has: all of branch 1",
        "if it has: a suspended chord",
    ]
    assert model_record(model)["rules"][0]["clause"].count("chord_share") == 1
