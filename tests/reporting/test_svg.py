from dataclasses import replace
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from fol_genre import default_model
from fol_genre.learning.examples import example_words
from fol_genre.reporting.colours import class_colours, ink_on
from fol_genre.reporting.svg.canvas import text_width, wrapped
from fol_genre.reporting.svg.figure import to_svg
from fol_genre.reporting.view.words import pattern_words
from tests.reporting.drawn import KINDS, MARKUP, chain, learned, single_leaf, with_markup

SVG = "{http://www.w3.org/2000/svg}"


def drawn(model):
    return ElementTree.fromstring(to_svg(model).encode())


def texts(model):
    return [each.text for each in drawn(model).iter(f"{SVG}text")]


@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_every_leading_pattern_is_there_in_words_and_chords(kind):
    model = learned(kind)
    text = " ".join(texts(model))
    for pattern in model.classifier.leading_patterns:
        assert pattern_words(model.knowledge, pattern) in text
        assert f"such as {example_words(model.examples[pattern])}" in text


def test_the_verdicts_come_in_the_order_of_the_rules():
    model = learned("paper")
    tree = model.classifier
    verdicts = [model.classes[tree.verdict(leaf)] for _, leaf in tree.rules()]
    assert [text for text in texts(model) if text in model.classes] == verdicts


def test_a_scorecard_shows_its_points_row_by_row():
    model = learned("rules", "subgenre")
    card = model.classifier
    shown = [int(text.replace("·", "0")) for text in texts(model) if text[0] in "+·"]
    assert shown == [*card.start, *(points for rule in card.rules for points in rule.points)]


def test_the_outline_holds_each_node_once_under_the_answer_that_leads_to_it():
    tree = learned("paper").classifier
    steps = [row.branch for row in tree.rows]
    assert sorted({*(step.node for step in steps), *(step.outcome for step in steps)}) == [
        *range(len(tree.nodes))
    ]
    for step in steps[1:]:
        above = steps[step.above]
        assert getattr(tree.nodes[above.node], step.answer) == step.node
        assert step.depth == above.depth + (step.answer == "yes")


def test_a_chain_of_noes_does_not_widen_the_figure():
    assert drawn(chain(2000, "no")).get("width") == drawn(chain(2, "no")).get("width")


def test_a_tree_deeper_than_the_recursion_limit_is_drawn():
    assert texts(chain(2000, "yes")).count("otherwise") == 2000


def test_a_single_leaf_says_why():
    assert {"jazz", "The model has no test because no test leaves 5 pieces on both sides."} <= {
        *texts(single_leaf())
    }


@pytest.mark.parametrize("kind", KINDS)
def test_markup_stays_text(kind):
    model = with_markup(learned(kind))
    tags = {each.tag.removeprefix(SVG) for each in drawn(model).iter()}
    assert tags <= {"svg", "title", "rect", "text", "polyline", "path", "circle"}
    assert MARKUP.replace(" ", "") in "".join(texts(model)).replace(" ", "")


def test_long_names_of_classes_are_whole_in_the_key_and_differ_everywhere():
    names = tuple(f"western art music of the {era} period, for keyboard" for era in ("early", "high", "late"))
    shown = texts(replace(learned("tree"), classes=names))
    assert [text for text in shown if text.endswith("(40)")] == [
        f"{n + 1}. {names[n]} (40)" for n in range(3)
    ]
    assert len({text for text in shown if "…" in text and text.endswith("keyboard")}) == 3


def test_what_xml_cannot_hold_becomes_a_space():
    assert "a b c" in texts(replace(learned("tree"), classes=("a\0b\ud800c", "d", "e")))


@pytest.mark.parametrize("text", ["up a fourth, " * 20, "W" * 100, "和音" * 40])
def test_wrapping_fits_the_width_and_loses_nothing(text):
    lines = wrapped(text, 120)
    assert max(map(text_width, lines)) <= 120
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_notebook_gets_the_figure_and_one_line():
    model = default_model().with_examples([])
    assert model._repr_svg_() == to_svg(model)
    assert repr(model) == "<A scorecard of 40 rules, learned from 6,322 pieces>"


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = [(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)]


def linear(colour):
    channels = [each / 255 for each in bytes.fromhex(colour[1:])]
    return [each / 12.92 if each < 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]


def lab(rgb):
    x, y, z = (each ** (1 / 3) for each in times(TO_XYZ, rgb))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("classes", [3, 9])
def test_colour_blind_readers_can_tell_the_classes_apart(sight, classes):
    seen = [lab(times(SIGHTS[sight], linear(colour))) for colour in class_colours(classes)]
    assert min(dist(*pair) for pair in combinations(seen, 2)) > 10


@pytest.mark.parametrize("colour", [*class_colours(3), *class_colours(9)])
def test_a_name_on_its_colour_has_the_contrast_that_wcag_asks(colour):
    darker, lighter = sorted(times(TO_XYZ, linear(each))[1] + 0.05 for each in (colour, ink_on(colour)))
    assert lighter / darker >= 4.5
