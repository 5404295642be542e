import subprocess
import sys

import pytest

from fol_genre import InputError, SettingError, Settings, candidates, check, facts, program, query, train
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import Literal
from tests import oracle

CORPUS = oracle.random_corpus(90)


def test_typed_chords_are_found_in_any_key_and_spelling():
    pieces = [
        oracle.piece("A Ebm7 G#7 Dbmaj7", "jazz", "respelled"),
        oracle.piece("Dm7 G7 C", "pop", "triad"),
        oracle.piece("Dm7 G7 F Cmaj7", "pop", "interrupted"),
    ]
    result = query("Dm7 G7 Cmaj7", pieces)
    assert [(each.piece.id, *each.matches.values()) for each in result.found] == [("respelled", ((1, 2, 3),))]
    assert (result.counts, result.tally.lifts(result.counts), result.label) == ((1, 0), [3, 0], "jazz")
    assert query("Dm7 G7 ... Cmaj7", pieces).counts == (1, 1)


@pytest.mark.parametrize("settings", [Settings("paper", mc=2), Settings(background=["degree"], mc=2)])
def test_printed_rules_can_be_pasted_into_a_query(settings):
    model = train(CORPUS, settings)
    tree, predictions = model.classifier, model.predict(CORPUS)
    rules = tree.rules()
    for patterns, _ in [rules[0], max(rules, key=lambda rule: len(sum(rule.patterns, ()))), rules[-1]]:
        expected = [each.id for each in predictions if set(patterns) <= each.matches.keys()]
        assert [each.piece.id for each in query(clause_text(patterns, "a"), CORPUS).found] == expected


def test_a_test_as_candidates_prints_it_is_a_query_too():
    best = candidates(CORPUS, Settings("paper")).candidates[0]
    assert query(", ".join(map(str, best.test)), CORPUS).counts == best.counts


def test_a_query_that_covers_nothing_names_the_literal_that_never_holds():
    (warning,) = query("gap(A,C), interval(perf_forth,C,D), gap(D,B)", CORPUS).warnings
    assert warning.cause.endswith("the nearest that does is interval(perf_fourth)")


def test_typed_chords_mean_the_same_beside_a_users_predicate_of_the_same_name(tmp_path):
    (tmp_path / "own.lp").write_text("category(P, S, H, H) :- quality(P, H, _, S).\n#show category/4.")
    assert query("Dm7 G7", [oracle.piece("Am7 D7")], Settings("paper", [tmp_path / "own.lp"])).counts == (1,)


def test_a_query_names_the_nearest_literal():
    with pytest.raises(InputError, match="did you mean interval/3"):
        query("gap(A,C), intervall(perf_fourth,C,D), gap(D,B)", CORPUS)


@pytest.mark.parametrize("preset", ["paper", "harmony"])
def test_the_best_allowed_candidate_is_the_test_that_training_chose(preset):
    model = train(CORPUS, Settings(preset, mc=3))
    tree = model.classifier
    inner = [index for index, node in enumerate(tree.nodes) if node.test]
    below_a_yes = [node.yes for node in tree.nodes if node.yes in inner]
    for index in {0, inner[-1], *below_a_yes[:1]}:
        ranking, node = candidates(CORPUS, model, index), tree.nodes[index]
        best = next(each for each in ranking.candidates if each.allowed)
        assert (ranking.counts, best.pattern, best.counts) == (
            node.counts,
            node.pattern,
            tree.nodes[node.yes].counts,
        )
        assert any(sum(each.counts) < 3 for each in ranking.candidates if not each.allowed)
    with pytest.raises(SettingError, match="no node 999"):
        candidates(CORPUS, model, 999)


def test_check_counts_pieces_and_warns_of_a_literal_that_never_holds(tmp_path):
    (tmp_path / "mine.lp").write_text(
        "rise(P, A, B) :- interval(P, perf_fourth, A, B).\n#show rise/3.\n"
        "typo(P, A, B) :- interval(P, aug_fourth, A, B).\n#show typo/3.\n"
    )
    pieces = [oracle.piece("C F Bb", "a", "1"), oracle.piece("C G", "b", "2"), oracle.piece("G C", None, "3")]
    result = check(tmp_path / "mine.lp", pieces, Settings(mc=2))
    assert result.tally.classes == ("(no label)", "a", "b")
    assert result.literals == {Literal("rise"): (1, 1, 0)}
    assert any(each.line == 4 and "holds in no piece" in each.cause for each in result.warnings)


@pytest.mark.parametrize(("declaration", "warnings"), [("", 1), ("ordered(length, 1).", 0)])
def test_check_does_not_call_a_number_too_rare_that_a_test_may_bound(declaration, warnings):
    rules = f"length(P, L, 0, L + 1) :- last(P, L).\n#show length/4.\n{declaration}"
    pieces = [oracle.piece("C G " * times, "a", str(times)) for times in range(1, 5)]
    assert len(check(rules, pieces, Settings("paper", mc=2)).warnings) == warnings


def test_the_dumped_program_gives_plain_clingo_the_same_literals():
    piece = oracle.piece("Dm7 G7 C", id='a "b" \\')
    shown = facts(piece, Settings("paper", ["category"])).shown
    assert 'category("a \\"b\\" \\\\",dom7,1,1).' in shown
    text = program([piece], Settings("paper", ["category"]))
    run = subprocess.run(
        [sys.executable, "-m", "clingo", "-V0", "--out-ifs=\\n"], input=text, capture_output=True, text=True
    )
    assert not run.stderr.replace("Reading from stdin", "").strip()
    assert {f"{atom}." for atom in run.stdout.splitlines() if atom.startswith("category")} == set(shown)
