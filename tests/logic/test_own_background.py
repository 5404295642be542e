"""A user's own preset, and background knowledge as text."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import fol_genre as fg
from fol_genre.cli.main import main
from fol_genre.logic.background.files import presets
from fol_genre.resources import ASP

PIECES = fg.starter_corpus()
RULES = "seventh(P, Here, Here) :- quality(P, Here, _, min7). #show seventh/3."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("private").mkdir()


@pytest.mark.parametrize("name", presets())
def test_a_copy_of_a_built_in_preset_is_that_preset(name):
    Path("copy.lp").write_bytes((ASP / "presets" / f"{name}.lp").read_bytes())
    own, built_in = fg.Settings("copy.lp").knowledge(), fg.Settings(name).knowledge()
    assert (own.settings, own.predicates) == (built_in.settings, built_in.predicates)


@pytest.mark.parametrize("name", ["mine.lp", "paper.lp"])
def test_a_preset_builds_on_another_and_its_literals_are_the_presets(name):
    Path(name).write_text(f'bias(lookahead, 3).\n#include "paper.lp".\n{RULES}')
    knowledge = fg.Settings(Path(name), bias={"anchor": "end"}).knowledge()
    assert knowledge.settings == fg.Settings("paper").knowledge().settings | {"lookahead": 3, "anchor": "end"}
    assert [(each.name, each.preset) for each in knowledge.predicates] == [
        ("interval", True),
        ("seventh", True),
    ]


def test_a_model_names_no_folder_of_its_preset_and_does_without_the_file(tmp_path):
    preset = tmp_path / "private" / "mine.lp"
    preset.write_text('#include "paper.lp". #include "more.lp".')
    Path("private/more.lp").write_text(RULES)
    model = fg.train(PIECES, fg.Settings(preset, mc=20))
    fg.save_model(model, "model.json")
    preset.unlink()
    assert "private" not in Path("model.json").read_text() and model.settings["preset"] == "mine.lp"
    assert fg.load_model("model.json").predict(PIECES) == model.predict(PIECES)


def test_not_even_force_replaces_the_preset():
    Path("mine.lp").write_text('#include "paper.lp".')
    result = CliRunner().invoke(main, ["train", "--preset", "mine.lp", "-o", "mine.lp", "--force"])
    assert result.exit_code == 2 and Path("mine.lp").read_text() == '#include "paper.lp".'


def test_a_misspelt_preset_gets_a_guess_and_letter_case_does_not_matter():
    assert "did you mean paper?" in CliRunner().invoke(main, ["bias", "--preset", "papr"]).stderr
    assert CliRunner().invoke(main, ["bias", "--preset", "Paper"]).exit_code == 0


def test_text_learns_what_its_file_does_and_is_saved_with_the_model():
    Path("rules.lp").write_text(RULES)
    from_file, from_text = (fg.train(PIECES, fg.Settings("paper", each)) for each in ("rules.lp", RULES))
    assert from_text.classifier == from_file.classifier and "seventh" in fg.describe(from_text)
    fg.save_model(from_text, "model.json")
    assert fg.load_model("model.json").predict(PIECES) == from_file.predict(PIECES)


def test_texts_include_files_and_count_once():
    settings = fg.Settings('#include "paper.lp".', [RULES, "bias(lookahead, 3).", RULES])
    assert settings.knowledge().bias.lookahead == 3
    assert [each.name for each in fg.check(RULES, PIECES, settings).predicates] == ["seventh"]


def test_a_fault_in_a_text_has_its_line():
    with pytest.raises(fg.InputError, match=r"^text-\w{8}:2: qualty/4 is not defined"):
        fg.Settings(background="\n" + RULES.replace("quality", "qualty")).knowledge()


def test_a_file_whose_name_looks_like_rules_is_a_file():
    Path("#show it.lp").write_text(RULES)
    assert fg.Settings("paper", "#show it.lp").knowledge().predicates[-1].name == "seventh"
