"""The Prolog and ASP exports give the verdicts of `predict`."""

from dataclasses import replace

import pytest

from fol_genre.errors import InputError, SettingError
from fol_genre.exports.asp import to_asp
from fol_genre.exports.prolog.program import to_prolog
from fol_genre.formats.corpus import read_pieces
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.settings import Settings
from fol_genre.learning.training import train
from fol_genre.logic.background.files import BackgroundFile, gather
from fol_genre.logic.background.knowledge import compile_knowledge, load_knowledge
from fol_genre.logic.clauses import Clause, parse_clause
from fol_genre.logic.facts import quoted
from fol_genre.resources import DATA
from tests.exports.exported import (
    AWKWARD,
    KINDS,
    ask_prolog,
    clingo_verdicts,
    model_of,
    pattern,
    prolog_verdicts,
    typed,
    verdicts,
)
from tests.logic.music import analysed, piece

FOURTHS = pattern("interval(perf_fourth) interval(perf_fourth)")


@pytest.fixture
def agreed(tmp_path):
    """The labels that `predict`, SWI-Prolog and clingo all give."""

    def check(model, pieces):
        expected = verdicts(model, pieces)
        assert prolog_verdicts(tmp_path, to_prolog(model, pieces)) == expected
        assert clingo_verdicts(tmp_path, to_asp(model, pieces)) == sorted(expected)
        return [label for _, label in expected]

    return check


@pytest.mark.parametrize("preset", ["paper", "harmony"])
@pytest.mark.parametrize("kind", KINDS)
def test_learned_models_agree(agreed, preset, kind):
    pieces = read_pieces(DATA / "starter.csv")
    model = train(pieces, Settings(preset, kind=kind, mc=2, trees=5, rules=10))
    assert len(set(agreed(model, pieces))) == 3


def test_numerals_go_to_clingo_and_are_refused_by_prolog(tmp_path):
    model = model_of(load_knowledge("numerals"), [pattern('roman_pair(("ii","6"),("V","7"))')])
    texts = ["C Dm Dm/F G7 C", "C Dm G7 C"]
    pieces = [*(piece(text, id=text) for text in texts), analysed("C: I G: ii6 V7")]
    assert [label for _, label in clingo_verdicts(tmp_path, to_asp(model, pieces))] == ["yes", "no", "yes"]
    with pytest.raises(SettingError, match=r"Roman numerals.*--to asp"):
        to_prolog(model, pieces)


def test_the_papers_tree_agrees_on_real_pieces_and_its_rules_read_back(agreed, shared, tmp_path):
    pieces = read_pieces(shared / "corpus/genres856.csv")
    model = train(pieces, Settings("paper"))
    labels, program, tree = agreed(model, pieces), to_prolog(model, pieces), model.classifier
    given = "piece(_,Chords), member(G,[academic,jazz,popular]), genre(G,Chords,[])"
    assert ask_prolog(tmp_path, program, "G", given) == labels
    rules = [parse_clause(line) for line in program.split("\n") if line.startswith("genre(G,A,B)")]
    assert rules == [Clause(patterns, model.classes[tree.verdict(leaf)]) for patterns, leaf in tree.rules()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_typed_list_needs_no_corpus_and_a_given_genre_is_checked(tmp_path, kind):
    program = to_prolog(model_of(load_knowledge("paper"), [FOURTHS], kind))
    lists = "['Dm7','G7','G9/B','N.C.','Cmaj7'], [csm,fs7,b], ['C','F'], []"
    for goal in ("genre(G,C,[])", "member(G,[no,yes]), genre(G,C,[])"):
        assert ask_prolog(tmp_path, program, "G", f"member(C,[{lists}]), {goal}") == [
            "yes",
            "yes",
            "no",
            "no",
        ]
    unknown = "member(C,['Bridge','H7','C/9']), catch(genre(_,[C],[]), error(domain_error(_,Bad),_), true)"
    assert ask_prolog(tmp_path, program, "Bad", unknown) == ["Bridge", "H7", "C/9"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_failing_rule_does_not_try_every_combination_of_gaps(tmp_path, kind):
    failing = FOURTHS * 6 + pattern("interval(aug_uni)")
    program = to_prolog(model_of(load_knowledge("paper"), [failing], kind), typed("D G C " * 300))
    goal = "piece(_,C), call_with_inference_limit(genre(G,C,[]), 1000000, R), R \\== inference_limit_exceeded"
    assert ask_prolog(tmp_path, program, "G", goal) == ["no"]


def test_a_block_is_committed_to_its_earliest_end_not_its_earliest_start(agreed):
    text = "wide(P,0,3) :- position(P,3). wide(P,1,2) :- position(P,3). #show wide/3."
    knowledge = compile_knowledge([*gather("paper", []), BackgroundFile("wide.lp", text)])
    model = model_of(knowledge, [pattern("wide gap interval(min_sec)")])
    assert agreed(model, typed("C D E F G", "C Db E F# G#")) == ["yes", "no"]


@pytest.mark.parametrize(
    ("literals", "expected"),
    [
        ("at_start interval(perf_fourth)", ["yes", "no", "yes", "no"]),
        ("interval(perf_fourth) at_end", ["no", "yes", "yes", "no"]),
        ("at_start interval(perf_fourth) at_end", ["no", "no", "yes", "no"]),
    ],
)
def test_anchors_agree(agreed, literals, expected):
    model = model_of(load_knowledge("paper"), [pattern(literals)])
    assert agreed(model, typed("C F G", "D C F", "C C6 F F", "C")) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_without_a_test_agrees(agreed, kind):
    assert agreed(model_of(load_knowledge("harmony"), [], kind), typed("C F")) == ["no"]


def test_a_tie_goes_to_the_first_class(agreed):
    model = model_of(load_knowledge("paper"), [FOURTHS], classes=("a", "b"))
    contrary = model_of(model.knowledge, [], branch="yes").classifier
    for classifier in Scorecard((3, 3), (), (5, 5)), Forest((model.classifier, contrary)):
        assert agreed(replace(model, classifier=classifier), typed("C D")) == ["a"]


@pytest.mark.parametrize("branch", ["yes", "no"])
@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_a_tree_hundreds_of_nodes_deep_agrees(agreed, kind, branch):
    depth = 1100 if branch == "no" else 300
    above = pattern("interval(aug_uni)" if branch == "no" else "interval(perf_fourth)")
    model = model_of(load_knowledge("paper"), [above] * depth + [FOURTHS], kind, branch=branch)
    assert agreed(model, typed("D G C", "D G")) == ["yes", "no"]


@pytest.mark.parametrize("kind", KINDS)
def test_users_text_stays_text(agreed, kind):
    word = quoted(AWKWARD.replace(" ", "_").replace("\t", ""))
    text = f"""
        wording(length, {quoted(AWKWARD)}). genre(1, 2). % é
        length(P, {word}, F, T) :- interval(P, perf_fourth, F, T), "é" != "". #show
            length/4. wording(a, "#show b/3.").
    """
    knowledge = compile_knowledge([*gather("paper", []), BackgroundFile(AWKWARD, text)])
    model = model_of(knowledge, [pattern(f"length({word})")], kind, classes=(AWKWARD, "dynamic"))
    pieces = [replace(each, id=AWKWARD + each.id, title=AWKWARD) for each in typed("C F", "C G")]
    assert agreed(replace(model, credits=(AWKWARD,)), pieces) == ["dynamic", AWKWARD]


def test_pieces_with_one_id_are_not_mixed():
    with pytest.raises(InputError, match="several pieces have the id 'p0'"):
        to_asp(model_of(load_knowledge("paper"), [FOURTHS]), typed("C F") * 2)


@pytest.mark.parametrize("length", range(1, 7))
def test_no_position_of_a_rule_shares_the_genres_variable(length, tmp_path):
    model = model_of(load_knowledge("paper"), [pattern("interval(perf_fourth) " * length)])
    pieces = typed("B E A D G C F", "C D")
    assert prolog_verdicts(tmp_path, to_prolog(model, pieces)) == [["p0", "yes"], ["p1", "no"]]
