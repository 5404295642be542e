"""A table for a spreadsheet has one figure in each cell."""

import csv

from fol_genre import query
from fol_genre.reporting.terminal.results import evaluation_report, reproduction_report
from fol_genre.reporting.terminal.table_formats import tables_text
from fol_genre.reporting.terminal.workbench import query_report
from tests.reporting.drawn import ONE_CORE, evaluation, reproduction, starter


def first_rows(report):
    return [next(csv.DictReader(table.splitlines())) for table in tables_text(report, "csv").split("\n\n")]


def test_the_papers_figures_have_columns_of_their_own():
    here = reproduction().experiments[1].here
    table_3, table_4, *_ = first_rows(reproduction_report(reproduction()))
    assert table_3["accuracy"] == f"{reproduction().experiments[0].here.accuracy:.3f}"
    assert (table_3["accuracy (paper)"], table_4["jazz (paper)"]) == ("0.663", "31")
    assert int(table_4["jazz"]) == here.confusion["academic"]["jazz"]


def test_a_count_is_apart_from_its_total():
    recurring = first_rows(evaluation_report(evaluation()))[-1]
    assert (int(recurring["folds"]), recurring["of"]) == (evaluation().recurring[0].folds, "3")


def test_an_interval_has_two_columns_and_an_untested_class_a_dash_in_each():
    few_academic = starter()[38:]
    result = query("category(min7)", few_academic, resources=ONE_CORE)
    text = tables_text(query_report(result, 0), "csv").split("\n\n")[1]
    academic, jazz, _ = csv.DictReader(text.splitlines())
    assert (academic["low"], academic["high"], academic["q"]) == ("-", "-", "-")
    assert float(jazz["low"]) < float(jazz["difference"]) < float(jazz["high"])
    assert 0 < float(jazz["q"]) < 0.001
