from dataclasses import replace
from functools import cache
from importlib import metadata

from fol_genre.evaluation.cross_validation import compare, evaluate, score
from fol_genre.evaluation.folds import Folds
from fol_genre.evaluation.reproduction import reproduce
from fol_genre.learning.settings import Settings
from fol_genre.logic.clauses import clause_text
from fol_genre.reporting.page.results import comparison_page, evaluation_page, reproduction_page
from tests.reporting.drawn import MARKUP, ONE_CORE, learned, starter
from tests.reporting.page.driving import click, follow, listed, of_forty, overflows, texts


@cache
def evaluation():
    return evaluate(starter("subgenre"), Settings(seed=7), Folds(3), ONE_CORE)


def cells(page, matrix=0):
    return [int(each) for each in texts(page.locator(".matrix").nth(matrix), "td.right, td.mistaken")]


def flat(confusion):
    return [count for row in confusion.values() for count in row.values()]


def test_each_cell_of_the_matrix_leads_to_its_pieces(visit):
    result = evaluation()
    page = visit(evaluation_page(result))
    assert cells(page) == flat(result.confusion)
    filled = [(truth, label) for truth, row in result.confusion.items() for label in row if row[label]]
    for index in range(0, len(filled), 5):
        click(page, ".matrix a", index)
        expected = [each for each in result.outcomes if (each.truth, each.label) == filled[index]]
        assert listed(page) == [each.title for each in expected]
    click(page, ".pieces a")
    assert texts(page, "#piece .verdict .pill") == [expected[0].label]
    assert f"fold {expected[0].fold}" in page.locator("#piece .about").text_content()


def test_an_evaluation_shows_its_figures_rules_and_how_to_repeat_it(visit):
    result = evaluation()
    page = visit(evaluation_page(result, "fol-genre evaluate --seed 7"), 360)
    assert texts(page, ".figure b")[0] == f"{result.accuracy:.1%}"
    assert page.locator(".plot > svg .marker").count() == 1 + 3
    assert result.recurring
    assert texts(page, ".rules .clause") == [clause_text([r.pattern], r.label) for r in result.recurring]
    assert texts(page, ".command") == ["fol-genre evaluate --seed 7"]
    settings = dict(zip(texts(page, "dt"), texts(page, "dd"), strict=True))
    assert (settings["seed"], settings["folds"]) == ("7", "3 stratified folds")
    assert settings["clingo"] == metadata.version("clingo")
    assert not overflows(page)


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
    assert cells(page) == flat(result.added.confusion)
    for index, (right, wrong) in enumerate([(result.added, result.without), result]):
        click(page, "a.figure", index)
        pairs = zip(right.outcomes, wrong.outcomes, strict=True)
        assert listed(page) == [one.title for one, other in pairs if one.label == one.truth != other.label]
    follow(page, lambda: page.get_by_label("Experiment").select_option("without category"))
    assert cells(page) == flat(result.without.confusion)


def test_a_reproduction_stands_beside_the_paper(visit):
    result = reproduce(starter(), folds=Folds(2), resources=ONE_CORE)
    page = visit(reproduction_page(result), 360)
    accuracies = [f"{side.accuracy:.1%}" for each in result.experiments for side in each[1:]]
    assert texts(page, ".experiments b") == accuracies
    assert page.locator(".plot > svg .marker").count() == 24
    assert texts(page, ".rules .amount") == [of_forty(n) for rule in result.rules for n in rule.counts]
    assert not overflows(page)
    follow(page, lambda: page.get_by_label("Experiment").select_option("jazz / popular, MC 5"))
    here = result.experiments[10].here
    assert (cells(page), cells(page, 1)) == (flat(here.confusion), [272, 65, 46, 229])
    click(page, ".matrix a")
    assert listed(page) == [each.title for each in here.outcomes if each.truth == each.label == "jazz"]
