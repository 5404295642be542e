from dataclasses import replace
from functools import cache
from urllib.parse import urlencode

import pytest

from fol_genre.formats.corpus import piece_from_text, read_pieces
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import lead_symbol, parse_chord
from fol_genre.logic.clauses import clause_text
from fol_genre.reporting.page.models import model_page
from fol_genre.reporting.page.voicing import voicing
from fol_genre.reporting.svg.figure import to_svg
from tests.reporting.drawn import KINDS, MARKUP, ONE_CORE, chain, learned, single_leaf, starter, with_markup
from tests.reporting.page.driving import MARKED, click, follow, go, listed, of_forty, overflows, texts


@cache
def html(kind, label="genre"):
    return model_page(learned(kind, label), starter(label), ONE_CORE)


@cache
def verdicts(kind):
    return learned(kind).explain(starter(), ONE_CORE)


def typed(symbols, **details):
    return Piece("typed", [parse_chord(symbol) for symbol in symbols.split()], **details)


def test_a_piece_shows_its_chart(visit):
    page, piece = visit(html("tree")), starter()[50]
    click(page, ".pieces a", 50)
    assert texts(page, "#piece h2") == [piece.title]
    symbols = [each.replace("♭", "b").replace("♯", "#") for each in texts(page, ".chart .chord")]
    assert symbols == list(map(lead_symbol, piece.chords))


def test_the_tree_shows_the_answers_on_the_path_of_a_piece(visit):
    page, tree = visit(html("paper")), learned("paper").classifier
    for index in range(0, 120, 12):
        matches = verdicts("paper")[index].matches
        *asked, leaf = tree.path(matches)
        go(page, f"piece={starter()[index].id}")
        answers = ["✓ yes" if tree.nodes[node].pattern in matches else "✗ no" for node in asked]
        assert texts(page, ".found-here:not(:empty)") == answers
        assert texts(page, ".reasons a") == [f"Rule {[end for _, end in tree.rules()].index(leaf) + 1}"]


def test_each_row_of_a_tree_lists_the_pieces_that_take_its_branch(visit):
    model = learned("paper")
    page, tree = visit(html("paper")), model.classifier
    yeses = {node.yes for node in tree.nodes}
    conditions = {row.branch.outcome: row.conditions for row in tree.rows}
    shown = [(at, conditions[at]) for at, node in enumerate(tree.nodes) if at in yeses or not node.test]
    assert page.locator("li.row").count() == len(shown)
    for row, (node, above) in enumerate(shown):
        go(page, f"rule={row}")
        assert listed(page) == [v.piece.title for v in verdicts("paper") if node in tree.path(v.matches)]
        assert texts(page, "#group .clause") == [clause_text(above, model.classes[tree.verdict(node)])]
        assert texts(page, "#group .amount") == list(map(of_forty, tree.nodes[node].counts))


@pytest.mark.parametrize("kind", ["rules", "forest"])
def test_a_rule_lists_the_pieces_that_hold_it_and_is_the_one_marked_in_them(visit, kind):
    page, pattern = visit(html(kind)), learned(kind).classifier.leading_patterns[2]
    holding = [each for each in verdicts(kind) if pattern in each.matches]
    click(page, ".row a.choice", 2)
    assert listed(page) == [each.piece.title for each in holding]
    counts = [sum(each.piece.label == label for each in holding) for label in learned(kind).classes]
    assert texts(page, "#group .amount")[-3:] == list(map(of_forty, counts))
    click(page, ".pieces a")
    assert page.evaluate(MARKED) == sorted(index for run in holding[0].matches[pattern] for index in run)


def test_search_ignores_case_accents_and_word_order_and_survives_a_visit(visit):
    page = visit(html("tree"))
    page.get_by_role("searchbox").fill("FLAT bourree")
    assert listed(page) == ["Bourrée in B flat"]
    click(page, ".pieces a")
    follow(page, lambda: page.evaluate("history.back()"))
    assert texts(page, "[role=status]") == ["1 of 120 pieces"]
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show more").click()
    assert listed(page) == [piece.title for piece in starter()]


def test_the_list_narrows_to_the_mistakes(visit):
    page = visit(html("paper"))
    page.get_by_label("only those named wrongly").check()
    assert listed(page) == [each.piece.title for each in verdicts("paper") if each.label != each.piece.label]


@pytest.mark.parametrize("width", [1400, 360])
def test_the_keyboard_leads_to_a_rule_and_a_piece_and_back(visit, width):
    page = visit(html("rules"), width)

    def tab_to(selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    def press(key):
        follow(page, lambda: page.keyboard.press(key))
        return page.locator(":focus").text_content()

    tab_to(".row a")
    page.keyboard.press("ArrowDown")
    assert press("Enter").startswith("Rule 2")
    tab_to(".pieces a")
    title = press("Enter")
    assert title == listed(page)[0]
    tab_to(".reason input")
    assert press("Escape").startswith(title)
    assert press("Escape") == texts(page, ".row a")[1]


def test_the_play_button_sounds_the_example_chord_by_chord(visit):
    model = learned("paper")
    example = (("in C major:", "G7/B", "|", "C", "|"), ("Am",))
    page = visit(model_page(replace(model, examples={model.classifier.patterns[0]: example})))
    assert texts(page, ".row .example span") == ["in C major:", "G7/B", "|", "C", "|", "…", "Am"]
    page.evaluate(
        """() => {
          window.heard = [];
          const later = setTimeout;
          window.setTimeout = (action, _, ...values) => later(action, 0, ...values);
          const start = OscillatorNode.prototype.start;
          OscillatorNode.prototype.start = function (when) {
            heard.push(Math.round(69 + 12 * Math.log2(this.frequency.value / 440)));
            start.call(this, when);
          };
        }"""
    )
    page.locator(".row .play").first.click()
    page.wait_for_selector("[aria-pressed=true]", state="detached")
    run = "G7/B", "C", "Am"
    assert page.evaluate("heard") == [note for symbol in run for note in voicing(parse_chord(symbol))]
    assert page.locator("[aria-pressed=true], .sounding").count() == 0


@pytest.mark.parametrize(
    ("symbol", "notes"),
    [
        ("C", [48, 55, 60, 64]),
        ("G7/B", [47, 55, 59, 62, 65]),
        ("Bm7b5", [47, 57, 59, 62, 65]),
        ("Cdim7", [48, 57, 60, 63, 66]),
        ("Dsus2", [50, 57, 62, 64]),
        ("Dsus", [50, 55, 57, 62]),
        ("C7b5", [48, 58, 60, 64, 66]),
        ("E7#9", [40, 55, 56, 59, 62, 64]),
        ("N.C.", []),
    ],
)
def test_a_chord_is_voiced_with_its_own_notes(symbol, notes):
    assert voicing(parse_chord(symbol)) == notes


@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_markup_stays_text(visit, kind):
    model = with_markup(learned(kind))
    piece = replace(starter()[0], id=MARKUP, title=f"{MARKUP}\ud800", label=MARKUP)
    page = visit(model_page(model, [piece], ONE_CORE), 360, "#" + urlencode({"rule": 0, "piece": MARKUP}))
    for selector in (
        ".legend .named",
        ".row a",
        ".credits li",
        "dd",
        ".notice",
        ".conditions p",
        "#piece h2",
    ):
        assert MARKUP in texts(page, selector)[0]
    assert page.locator("img").count() == 0
    assert not overflows(page)


def test_pieces_need_no_label_title_bars_or_chords(visit):
    pieces = [typed("Dm7 N.C. G7 C"), typed(""), typed("G7 C F", bars=[0, 1, 4])]
    page = visit(model_page(learned("paper"), iter(pieces), ONE_CORE), address="#piece=typed")
    assert texts(page, "#piece h2, .chart > .chord") == ["typed", "Dm7", "N.C.", "G7", "C"]
    assert "label" not in page.locator(".verdict").text_content()
    go(page, "piece=typed~1")
    assert "too few chord changes" in page.locator("#piece .notice").text_content()
    go(page, "piece=typed~2")
    assert texts(page, ".bar") == ["G7", "C", "", "", "F"]


def test_a_chart_shows_sections_and_a_recognised_piece_its_times(visit):
    barred = typed("G7 C F G", bars=[13, 14, 14, 16], sections=[(0, "verse"), (2, "chorus")])
    times = [(0, 61), (61, 62), (62, 63), (63, 64), (64, 65)]
    heard = replace(typed("N.C. Dm7 G7 Cmaj7 A7", times=times, recognised_from="sound"), id="heard")
    page = visit(model_page(learned("rules"), [barred, heard], ONE_CORE))
    click(page, ".pieces a", 0)
    assert texts(page, ".chart > *") == ["verse", "G7", "C", "chorus", "F", "", "G"]
    click(page, "#piece .back")
    click(page, ".pieces a", 1)
    assert "recognised from sound" in page.locator("#piece .notice").text_content()
    assert "(at 1:0" in texts(page, ".quote")[0]
    assert page.locator(".chart .chord").nth(1).get_attribute("data-time") == "1:01"


def test_a_chart_shows_the_numerals_of_its_source(visit):
    page = visit(model_page(learned("tree"), [piece_from_text("C: ii6 V7 G: I")], ONE_CORE))
    click(page, ".pieces a")
    shown = page.locator(".chart .chord").evaluate_all("(all) => all.map((each) => each.dataset.numeral)")
    assert (texts(page, ".chart .chord"), shown) == (["Dm/F", "G7", "G"], ["C: ii6", "V7", "G: I"])
    assert "|PAC is a cadence" in texts(page, "#piece .about")[-1]


def test_a_rule_gets_a_capital_unless_it_opens_with_a_numeral(visit):
    model, words = learned("rules"), ["a sixth", "in some key", "i VI", "iii", "iiø7 V", "viio", "bVII"]
    wordings = {str(row.pattern[-1]): each for row, each in zip(model.classifier.rows, words, strict=False)}
    page = visit(model_page(replace(model, knowledge=replace(model.knowledge, wordings=wordings))))
    assert texts(page, ".row a")[:7] == ["A sixth", "In some key", *words[2:]]


def test_missing_examples_are_taken_from_the_pieces_or_left_out(visit):
    model = replace(learned("rules"), examples={})
    assert visit(model_page(model), address="#rule=0").locator(".example").count() == 0
    assert visit(model_page(model, starter(), ONE_CORE)).locator(".row .example").count() == 12


def test_a_single_leaf_says_why_and_covers_every_piece(visit):
    page = visit(
        model_page(single_leaf(), starter()[:2], ONE_CORE), address=f"#rule=0&piece={starter()[1].id}"
    )
    assert "no test leaves 5 pieces" in page.locator("main .notice").text_content()
    assert texts(page, ".pieces .pill") == ["jazz", "jazz"]


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_tree_hundreds_deep_fits_a_phone(visit, answer):
    page = visit(model_page(chain(300, answer)), 360)
    assert page.locator("li.asks").count() == 300
    assert page.locator("li.asks .words").last.bounding_box()["width"] > 180
    assert not overflows(page)


@pytest.mark.parametrize("kind", ["tree", "rules"])
def test_nine_classes_fit_every_width(visit, kind):
    page = visit(html(kind, "subgenre"))
    for width in (360, 760, 1000):
        page.set_viewport_size({"width": width, "height": 800})
        for address in ("rule=1", f"piece={starter()[5].id}", "home"):
            go(page, address)
            assert not overflows(page)


def test_an_address_that_names_nothing_shows_the_list(visit):
    assert len(listed(visit(html("tree"), address="#rule=999&piece=999&x=y"))) == 100


def test_no_text_of_a_figure_leaves_it_or_lies_on_other_text(visit):
    models = [
        *map(learned, KINDS),
        learned("rules", "subgenre"),
        with_markup(learned("tree")),
        chain(9, "yes"),
    ]
    page = visit(f"<meta charset=utf-8>{''.join(map(to_svg, models))}", ready="svg")
    faults = page.locator("svg").evaluate_all(
        """(figures) => figures.flatMap((figure) => {
          const frame = figure.getBoundingClientRect();
          // Firefox pads the box of an element, but not that of its letters.
          const letters = new Range();
          const boxOf = (text) => (letters.selectNodeContents(text), letters.getBoundingClientRect());
          const boxes = [...figure.querySelectorAll("text")].map((text) => [text, boxOf(text)]);
          const touch = (a, b) =>
            a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
          return boxes
            .filter(([text, box]) => box.right > frame.right || box.bottom > frame.bottom
              || boxes.some(([other, its]) => other !== text && touch(box, its)))
            .map(([text]) => text.textContent);
        })"""
    )
    assert faults == []


def test_the_same_input_gives_the_same_file():
    assert model_page(learned("rules"), starter(), ONE_CORE) == html("rules")


def test_the_page_for_5011_pieces_is_small_and_lists_them_a_screenful_at_a_time(visit, shared):
    text = model_page(learned("paper"), read_pieces(shared / "corpus" / "genres5011.csv"))
    assert len(text.encode()) < 2_000_000
    page = visit(text)
    assert (texts(page, "[role=status]"), len(listed(page))) == (["5,011 pieces"], 100)
    page.get_by_role("searchbox").fill("op01n01b")
    click(page, ".pieces a")
    assert texts(page, ".chart .chord")[:3] == ["F", "Gm7", "C"]
