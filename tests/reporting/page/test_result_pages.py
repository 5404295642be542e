import json
import re
from dataclasses import replace
from importlib import metadata

import pytest
from click.testing import CliRunner

from fol_genre import Folds, Settings, compare, evaluate, save_models, score, write_table
from fol_genre.cli.learn import command_line
from fol_genre.cli.main import main
from fol_genre.logic.clauses import clause_text
from fol_genre.reporting.page import judged, results
from fol_genre.reporting.page.results import comparison_page, evaluation_page, reproduction_page
from tests.reporting.drawn import MARKUP, ONE_CORE, evaluation, learned, reproduction, starter
from tests.reporting.page.driving import MARKED, click, follow, go, listed, of_forty, overflows, texts


def cells(page, matrix=0):
    return [int(each) for each in texts(page.locator(".matrix").nth(matrix), "td.right, td.mistaken")]


def flat(confusion):
    return [count for row in confusion.values() for count in row.values()]


def test_each_cell_of_the_matrix_leads_to_its_pieces(visit):
    result = evaluation()
    page = visit(evaluation_page(result))
    assert cells(page) == flat(result.confusion)
    assert texts(page, "td.recall") == [f"{each:.0%}" for each in result.recall.values()]
    filled = [(truth, label) for truth, row in result.confusion.items() for label in row if row[label]]
    for index in range(0, len(filled), 5):
        click(page, ".matrix a", index)
        expected = [each for each in result.outcomes if (each.truth, each.label) == filled[index]]
        assert listed(page) == [each.title for each in expected]
    click(page, ".pieces a")
    assert texts(page, "#piece .verdict .pill") == [expected[0].label]
    assert f"fold {expected[0].fold}" in page.locator(".judged h3").text_content()


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_a_piece_has_the_verdict_and_marks_that_explain_gives_with_its_folds_model(visit, tmp_path, kind):
    result = evaluate(starter()[::4], Settings(kind=kind, mc=2, rules=4, trees=3), Folds(2), ONE_CORE)
    page = visit(evaluation_page(result, resources=ONE_CORE))
    for fold, model in zip(result.models, save_models(result, tmp_path, ONE_CORE), strict=True):
        pieces = [
            piece for piece, each in zip(result.pieces, result.outcomes, strict=True) if each.fold == fold
        ]
        write_table(pieces[::4], table := tmp_path / "pieces.csv")
        explained = CliRunner().invoke(main, ["explain", str(table), "--model", str(model), "--json"])
        for verdict in json.loads(explained.stdout):
            go(page, f"piece={verdict['id']}")
            shares = [f"{each:.0%}" for each in verdict["probabilities"].values()]
            shown = texts(page, ".judged :is(h3, .pill), .chances .amount")
            assert shown == [f"The model of fold {fold}", verdict["label"], *shares]
            marks = page.locator(".reason input").evaluate_all(
                f"(all) => all.map((each) => (each.click(), {MARKED}))"
            )
            matches = [each["match"] for each in verdict["reasons"] if each["holds"]]
            assert sorted(marks) == sorted(
                sorted({n for run in each for n in run["indexes"]}) for each in matches
            )


def test_a_page_that_would_be_too_large_keeps_the_misjudged_pieces_and_says_so(visit, monkeypatch):
    result = evaluation()
    mistakes = [each for each in result.outcomes if each.label != each.truth]
    monkeypatch.setattr(judged, "MOST_EXPLAINED", 2 * len(mistakes))
    whole = evaluation_page(result)
    monkeypatch.setattr(results, "MOST_BYTES", len(whole) - 1)
    page = visit(evaluation_page(result), address=f"#piece={mistakes[-1].id}")
    assert f"explains {len(mistakes)} of the 120 pieces" in texts(page, "#group .notice")[0]
    assert page.locator(".chart").count() == 1
    right = next(each for each in result.outcomes if each not in mistakes)
    go(page, f"piece={right.id}")
    assert (texts(page, ".judged .pill"), page.locator(".chart").count()) == ([right.label], 0)


def test_the_command_on_a_page_names_no_folder_of_the_machine(monkeypatch):
    typed = ["evaluate", "/home/me/my songs/", "a/b.csv", "--html=/home/me/p.html", "--bias", "roots=spelled"]
    monkeypatch.setattr("sys.argv", ["/usr/bin/fol-genre", *typed])
    assert command_line() == "fol-genre evaluate 'my songs' a/b.csv --html=p.html --bias roots=spelled"


def test_an_evaluation_shows_its_figures_rules_and_how_to_repeat_it(visit):
    result = evaluation()
    page = visit(evaluation_page(result, "fol-genre evaluate --seed 7"), 360)
    assert texts(page, ".figure b")[0] == f"{result.accuracy:.1%}"
    assert "no measure of accuracy" in texts(page, "header .notice li")[-1]
    assert page.locator(".plot > svg .marker").count() == 1 + 3
    assert result.recurring
    assert texts(page, ".rules .clause") == [clause_text([r.pattern], r.label) for r in result.recurring]
    assert texts(page, ".command") == ["fol-genre evaluate --seed 7"]
    settings = dict(zip(texts(page, "dt"), texts(page, "dd"), strict=True))
    assert (settings["seed"], settings["folds"]) == ("7", "3 stratified folds")
    assert settings["clingo"] == metadata.version("clingo")
    assert not overflows(page)


def test_a_recurring_rule_that_opens_with_a_minor_numeral_gets_no_capital(visit):
    result = evaluation()
    wordings = {literal.name: "i6" for rule in result.recurring for literal in rule.pattern}
    knowledge = replace(result.knowledge, wordings=wordings)
    models = {fold: replace(model, knowledge=knowledge) for fold, model in result.models.items()}
    few = replace(result, models=models, pieces=result.pieces[:1], outcomes=result.outcomes[:1])
    assert visit(evaluation_page(few, resources=ONE_CORE)).locator(".rules p").first.inner_text() == "i6"


def test_a_saved_model_is_scored_on_labels_that_it_does_not_know_and_markup_stays_text(visit):
    odd = replace(starter()[0], id=MARKUP, title=MARKUP, label=MARKUP)
    result = score(learned("forest"), [odd, *starter()[1:9]], resources=ONE_CORE)
    page = visit(evaluation_page(result, MARKUP), 360)
    assert cells(page) == flat(result.confusion)
    assert MARKUP in texts(page, ".matrix th")
    assert texts(page, ".command") == [MARKUP]
    click(page, "a.figure")
    assert listed(page)[0] == MARKUP
    assert page.locator("img, .rules").count() == 0


def test_a_comparison_leads_to_the_pieces_that_were_mended_and_spoilt(visit):
    result = compare(starter(), Settings("paper", ["category"]), Folds(3), ONE_CORE)
    page = visit(comparison_page(result))
    assert [cells(page, 0), cells(page, 1)] == [flat(each.confusion) for each in result]
    assert texts(page, "header .notice li")[:-1] == result.warnings
    for index, (right, wrong) in enumerate([(result.added, result.without), result]):
        click(page, "a.figure", index)
        pairs = zip(right.outcomes, wrong.outcomes, strict=True)
        assert listed(page) == [one.title for one, other in pairs if one.label == one.truth != other.label]
    click(page, "a.figure")
    click(page, ".pieces a")
    pairs = zip(result.without.outcomes, result.added.outcomes, strict=True)
    labels = next([one.label, other.label] for one, other in pairs if one.label != one.truth == other.label)
    assert texts(page, ".judged .pill") == texts(page, ".reasons .pill") == labels
    assert texts(page, ".pieces li:first-child .pill") == labels


def test_a_reproduction_stands_beside_the_paper(visit):
    result = reproduction()
    page = visit(reproduction_page(result), 360)
    accuracies = [f"{side.accuracy:.1%}" for each in result.experiments for side in each[1:]]
    assert texts(page, ".experiments b") == accuracies
    assert texts(page, ".experiments td:nth-child(7)")[::3] == ["39.8%", "59.0%", "54.0%", "55.1%"]
    assert texts(page, "h1")[0].endswith("with 2 folds instead of 5")
    assert re.search("Tables 3 and 4.*Anglade.*SMC 2009", texts(page, "header p")[0])
    assert page.locator(".plot > svg .marker").count() == 24
    assert texts(page, ".rules .amount") == [of_forty(n) for rule in result.rules for n in rule.counts]
    assert not overflows(page)
    assert (cells(page, 6), cells(page, 7)) == (
        flat(result.experiments[10].here.confusion),
        [272, 65, 46, 229],
    )
    follow(page, lambda: page.get_by_label("Experiments").select_option("MC 10"))
    here = result.experiments[11].here
    assert cells(page, 3) == flat(here.confusion)
    click(page, ".matrices:last-child a")
    assert listed(page) == [each.title for each in here.outcomes if each.truth == each.label == "jazz"]


def test_paper_gets_every_column_of_a_wide_matrix_and_every_folded_rule(visit, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be told to lay a page out for paper")
    result = evaluation()
    classes = tuple(sorted([*result.classes, *(f"class {n}" for n in range(21))]))
    outcomes = [each._replace(probabilities=[0] * 30) for each in result.outcomes]
    wide = replace(result, classes=classes, outcomes=outcomes, recurring=[result.recurring[0]] * 15)
    page = visit(evaluation_page(wide), 690)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    last = page.locator("td.recall").last.bounding_box()
    assert last["x"] + last["width"] <= 690
    assert page.locator(".rules li:visible").count() == 15
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".rules li:visible").count() == 12
