"""The tasks for Aleph and Popper: SWI-Prolog finds in them what a query finds in the pieces."""

import json
from dataclasses import replace
from pathlib import Path

import clingo
import pytest
from click.testing import CliRunner

import fol_genre as fg
from fol_genre.cli.main import main
from tests.exports.exported import AWKWARD, run

RULES = """
#include "helpers/kinds.lp".
chord(P, Kind, Root, N, N + 1) :- chord_kind(P, N, Kind), pitch_class(P, N, Root).
length(P, Last + 1, 0, 0) :- last(P, Last).
#show chord/5. #show length/4.
variable(chord, 2, root). ordered(length, 1). alone(length).
"""
SETTINGS = fg.Settings("paper", RULES, {"anchor": "both"}, mc=1)
CHARTS = {"C7 F Cmaj7": "yes", "D7 Dmaj7": "yes", "Cmaj7 F G7 C7": "no", "Cmaj7": "no"}
PIECES = [replace(fg.piece_from_text(text, id=f"{n}"), label=CHARTS[text]) for n, text in enumerate(CHARTS)]
#: Aleph's operator, and its directives as facts.
AS_ALEPH = (
    "op(500,fy,#), "
    "forall(member(N,[set,modeh,modeb,determination]), (H=..[N,A,B], assertz((H:-assertz(said(N,A,B))))))"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(files, template, goal):
    query = f"findall({template}, ({goal}), Some), sort(Some, All), json_write(current_output, All)"
    setup = "use_module(library(http/json)), set_stream(user_output, encoding(utf8))"
    goals = [setup, AS_ALEPH, f"consult({files!r})", query]
    return json.loads(
        run("swipl", "-f", "none", *(part for each in goals for part in ("-g", each)), "-t", "halt")
    )


def covered(file, body):
    return "".join(answers(file, "Id", f"piece(A,Id,_,_), {body}"))


def test_a_task_sets_inversions_aside_where_training_does():
    pieces = [replace(fg.piece_from_text(text, id=text), label=text) for text in ("C: I I6 V", "C C/E G")]
    facts = fg.task(pieces, "aleph", fg.Settings("numerals", mc=1), fg.Resources(jobs=1))["facts.pl"]
    assert "roman_at(" in facts and '"6"' not in facts


def test_alephs_goals_share_variables_and_find_bounds():
    fg.save_task(fg.task(PIECES, "aleph", SETTINGS), "out")
    for body, expected in {
        "somewhere_chord(A,dom7,R,B), later_chord(B,maj7,R,_)": "01",
        "somewhere_chord(A,dom7,R,B), then_chord(B,maj7,R,_)": "1",
        "first_chord(A,maj7,_,_)": "23",
        "somewhere_chord(A,dom7,0,B), at_end(B)": "2",
        "somewhere_length_at_least(A,3,_)": "02",
        "somewhere_length_at_most(A,N,_), N == 2": "13",
    }.items():
        assert covered("out/task.b", body) == expected, body
    modes = answers("out/task.b", "Text", "said(modeb,_,Mode), term_to_atom(Mode,Text)")
    assert "later_chord(+position,#constant,-root,-position)" in modes
    assert not any(mode.startswith("then_length") for mode in modes)
    undetermined = (
        "said(modeb,_,M), functor(M,N,K), \\+ (said(determination,genre/1,N/K), current_predicate(N/K))"
    )
    assert answers("out/task.b", "N", undetermined) == []
    assert answers("out/yes/examples.f", "P", "genre(P)") == ["p1", "p2"]
    assert answers("out/yes/examples.n", "P", "genre(P)") == ["p3", "p4"]


def test_poppers_predicates_stand_for_constants_and_bounds():
    fg.save_task(fg.task(PIECES, "popper", SETTINGS), "out")
    for body, expected in {
        "somewhere_chord_dom7_x(A,R,B), later_chord_maj7_x(B,R,_)": "01",
        "somewhere_chord_dom7_2(A,_)": "1",
        "somewhere_length_at_least_3(A,_)": "02",
        "somewhere_length_at_most_2(A,_)": "13",
    }.items():
        assert covered("out/yes/bk.pl", body) == expected, body
    assert answers("out/no/exs.pl", "P", "pos(genre(P))") == ["p3", "p4"]
    # Popper reads the bias with clingo.
    control = clingo.Control()
    control.load("out/yes/bias.pl")
    control.ground([("base", [])])
    declared = [atom.symbol.arguments for atom in control.symbolic_atoms.by_signature("body_pred", 2)]
    signatures = ",".join(f"{name}/{arity}" for name, arity in declared)
    holding = answers(
        "out/yes/bk.pl", "N", f"member(N/K,[{signatures}]), functor(G,N,K), current_predicate(N/K)"
    )
    assert len(holding) == len(declared) > 20
    assert "type(later_chord_maj7_x,(position,root,position))." in Path("out/yes/bias.pl").read_text()


def test_popper_is_offered_only_what_reaches_mc():
    bias = fg.task(PIECES, "popper", replace(SETTINGS, mc=3))["yes/bias.pl"]
    assert "somewhere_chord_maj7_0," in bias and "somewhere_chord_dom7_0," not in bias


@pytest.mark.parametrize(
    ("preset", "rule", "body"),
    [
        (
            "paper",
            "gap, interval(perf_fourth), interval(perf_fourth), gap, interval(maj_sec)",
            "somewhere_interval(A,perf_fourth,B), then_interval(B,perf_fourth,C), "
            "later_interval(C,maj_sec,_)",
        ),
        ("harmony", "gap, change(min7,5,dom7)", "somewhere_change(A,min7,5,dom7)"),
    ],
)
def test_a_clause_covers_what_its_pattern_does(preset, rule, body):
    pieces = fg.starter_corpus()
    fg.save_task(fg.task(pieces, "aleph", fg.Settings(preset)), "out")
    expected = sorted(each.piece.id for each in fg.query(rule, pieces, fg.Settings(preset)).found)
    assert answers("out/task.b", "Id", f"piece(A,Id,_,_), {body}") == expected != []


def test_labels_and_ids_stay_text_and_inside_the_folder():
    labels = ["../up", "up", AWKWARD, "?"]
    pieces = [
        replace(each, label=label, id=AWKWARD + each.id) for each, label in zip(PIECES, labels, strict=True)
    ]
    fg.save_task(fg.task(pieces, "popper", SETTINGS), "out")
    examples = sorted(Path().rglob("exs.pl"))
    assert [path.parts[0] for path in examples] == ["out"] * 4
    found = [
        answers([str(path), "out/facts.pl"], "Id", "pos(genre(P)), piece(P,Id,_,_)") for path in examples
    ]
    assert sorted(found) == [[each.id] for each in pieces]


def test_only_a_task_is_replaced_and_a_refusal_writes_nothing():
    def task(*more):
        return CliRunner().invoke(main, ["task", "--preset", "paper", "--to", "aleph", "-o", "out", *more])

    Path("out/popular").mkdir(parents=True)
    Path("out/popular/examples.n").write_text("mine.")
    assert task().exit_code == 1 and [path.name for path in Path("out").rglob("*.*")] == ["examples.n"]
    assert task("--force").exit_code == 0 and task().exit_code == 0
    assert (
        "academic" in task("--classes", "jazz,popular").stderr.partition("left from an earlier task")[0][-40:]
    )
    Path("out/facts.pl").write_text(RULES)
    assert task("--background", "out/facts.pl", "--force").exit_code == 2
    assert Path("out/facts.pl").read_text() == RULES
