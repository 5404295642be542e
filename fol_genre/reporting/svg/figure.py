"""A model as a figure for a paper: nested questions, a table of points, or a ranking of patterns."""

from collections.abc import Sequence

from fol_genre.learning.classifier import Row
from fol_genre.learning.examples import example_words
from fol_genre.learning.model import Model
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting.colours import class_colours, ink_on
from fol_genre.reporting.svg.canvas import FAINT, INK, RULE, Canvas, clipped, text_width, wrapped
from fol_genre.reporting.view.models import ModelView

_MARGIN = 12
_INDENT = 24
_WORDS = 340
_BAR = 64
_LONGEST_NAME = 150
_SMALL = 10.0
#: From the middle of a line of text to its baseline.
_BASELINE = 4


def to_svg(model: Model) -> str:
    """A picture that needs no other file and no program to make it."""
    view = ModelView(model)
    figure = _Figure(view)
    if view.nests:
        figure.questions()
    elif view.start:
        figure.points()
    else:
        figure.ranking()
    return figure.finished()


class _Figure:
    """Draws row by row. `y` is the middle of the first line of the next row."""

    def __init__(self, view: ModelView) -> None:
        self.view, self.model = view, (model := view.model)
        self.canvas = Canvas(model.headline)
        self.colours = class_colours(len(model.classes))
        # Where a name must be cut, a number ties each one to its whole name in the key.
        is_cut = max(map(text_width, model.classes)) > _LONGEST_NAME
        self.whole_names = [f"{n}. {name}" if is_cut else name for n, name in enumerate(model.classes, 1)]
        self.names = [clipped(name, _LONGEST_NAME) for name in self.whole_names]
        self.pill_width = 1.1 * max(map(text_width, self.names)) + 14
        self.mix_width = _BAR + 14 + text_width(f"{sum(model.counts):,}", _SMALL)
        self.y = _MARGIN + 6.0
        self.right = 0.0

    def questions(self) -> None:
        canvas, steps = self.canvas, [(row, row.branch) for row in self.view.rows if row.branch]
        # The deepest question keeps most of the usual room for its words.
        reached = _MARGIN + 52 + _WORDS + max(0, max(step.depth for _, step in steps) - 3) * _INDENT
        verdict = reached + self.mix_width + 40
        ended = verdict + self.pill_width + 8
        self.head(
            ended + self.mix_width,
            {_MARGIN: "Does the piece have…", reached: "Pieces asked", verdict: "Verdict", ended: "Pieces"},
        )
        heights: list[float] = []
        for row, step in steps:
            x, y = _MARGIN + 6 + step.depth * _INDENT, self.y
            heights.append(y)
            if step.answer:
                top = heights[step.above]
                start = [(x - _INDENT + 5, top), (x, top)] if step.answer == "yes" else [(x, top + 5)]
                canvas.line(*start, (x, y - 4))
                canvas.text(x + 3, y - 10, step.answer, font_size=9, fill=FAINT)
            left = x + _INDENT + 16
            if row.pattern:
                canvas.shape("path", d=f"M{x - 5},{y:.1f}l5,-5 5,5 -5,5z", fill=INK)
                self.words(left, reached - 12, f"{self.view.question(row)}?", row.pattern)
                self.mix(reached, y, step.asked)
            else:
                canvas.shape("circle", cx=x, cy=y, r=3.5, fill="#ffffff", stroke=INK)
                self.words(left, reached - 12, "otherwise" if step.answer else "anything", ())
            if row.number:
                self.arrow(verdict - 38, verdict - 5, y, "yes" if row.pattern else "")
                self.pill(verdict, y, row.label)
                self.mix(ended, y, row.counts)
            self.end_row(left)

    def points(self) -> None:
        covered = _MARGIN + _WORDS + 12
        crowded = len(self.names) * self.pill_width > _WORDS
        first, width = covered + self.mix_width, 34 if crowded else max(self.pill_width + 4, 44)
        columns = [first + width * label for label in range(len(self.names))]
        most = max((abs(each) for row in self.view.rows for each in row.points), default=0) or 1
        titles: dict[float, str] = {_MARGIN: "Add the points if the piece has…", covered: "Pieces"}
        self.head(columns[-1] + width, titles, room=self.pill_width - 14 if crowded else 0)
        for label, x in enumerate(columns):
            middle, foot = x + width / 2, self.y - 31
            upright = {"transform": f"rotate(-90 {middle:.1f} {foot:.1f})"} if crowded else {}
            self.pill(middle - 9 if crowded else x + 2, foot, label, **upright)
        for row in [Row(None, (), (), 0, self.model.counts, self.view.start), *self.view.rows]:
            words = self.view.question(row) or "anything (the points to start with)"
            for x, colour, value in zip(columns, self.colours, row.points, strict=True):
                if row.pattern and value:
                    box = {"x": x + 2, "y": self.y - 9, "width": width - 4, "height": 18, "rx": 3}
                    self.canvas.shape("rect", **box, fill=colour, fill_opacity=0.45 * abs(value) / most)
                shown = f"{value:+}" if value else "·"
                self.canvas.text(x + width / 2, self.y + _BASELINE, shown, text_anchor="middle")
            self.mix(covered, self.y, row.counts)
            self.words(_MARGIN, covered - 12, words, row.pattern)
            self.end_row(_MARGIN)
        self.note("The class with the most points wins.")

    def ranking(self) -> None:
        leading = self.view.rows
        weight = _MARGIN + _WORDS + 12
        favours = weight + 2 * _BAR + 46
        self.head(
            favours + 40 + self.pill_width,
            {_MARGIN: "Leading patterns", weight: "Importance", favours: "Speaks"},
        )
        for row in leading:
            share, label = row.importance or 0, row.label if row.against is None else row.against
            length = 2 * _BAR * share / (leading[0].importance or 1)
            self.canvas.bar(weight, self.y, max(length, 0), [1], [self.colours[label]])
            self.canvas.text(
                weight + length + 4, self.y + 3.5, self.view.importance(row), font_size=_SMALL, fill=FAINT
            )
            self.canvas.text(
                favours, self.y + 3.5, "for" if row.against is None else "against", font_size=_SMALL
            )
            self.pill(favours + 40, self.y, label)
            self.words(_MARGIN, weight - 12, self.view.question(row), row.pattern)
            self.end_row(_MARGIN)
        self.note(
            f"{len(leading)} of the {len(self.model.classifier.patterns):,} patterns that the trees test. "
            "Importance is a pattern's share of all the information that the tests gain."
        )

    def head(self, right: float, titles: dict[float, str], room: float = 0) -> None:
        """The key to the colours and, with some more `room` above them, the titles of the columns."""
        self.right, x = right, float(_MARGIN)
        for name, colour, count in zip(self.whole_names, self.colours, self.model.counts, strict=True):
            entry = f"{name} ({count:,})"
            if x > _MARGIN and x + 14 + text_width(entry) > right:
                x, self.y = _MARGIN, self.y + 18
            self.canvas.bar(x, self.y, 10, [1], [colour])
            first, *others = wrapped(entry, right - x - 14)
            self.canvas.text(x + 14, self.y + _BASELINE, first)
            for line in others:
                self.y += 15
                self.canvas.text(x + 14, self.y + _BASELINE, line)
            x += text_width(entry) + 30
        self.y += 28 + room
        for x, title in titles.items():
            self.canvas.text(x, self.y + _BASELINE, title, font_size=_SMALL, font_weight="bold")
        self.canvas.line((_MARGIN, self.y + 13), (right, self.y + 13), stroke=INK)
        self.y += 31

    def words(self, left: float, right: float, words: str, pattern: Pattern) -> None:
        """A pattern with its example beneath. Moves `y` to the foot of the row."""
        baseline = self.canvas.paragraph(left, self.y + _BASELINE, words, right - left)
        if example := self.model.examples.get(pattern):
            chords = f"such as {example_words(example)}"
            baseline = self.canvas.paragraph(left, baseline - 2, chords, right - left, _SMALL, fill=FAINT) + 2
        self.y = baseline - 7

    def end_row(self, left: float) -> None:
        self.canvas.line((left, self.y + 1), (self.right, self.y + 1), stroke=RULE, width=0.5)
        self.y += 14

    def mix(self, x: float, y: float, counts: Sequence[int]) -> None:
        self.canvas.bar(x, y, _BAR, counts, self.colours)
        self.canvas.text(x + _BAR + 4, y + 3.5, f"{sum(counts):,}", font_size=_SMALL, fill=FAINT)

    def arrow(self, start: float, end: float, y: float, words: str) -> None:
        self.canvas.line((start, y), (end, y))
        self.canvas.line((end - 4, y - 3), (end, y), (end - 4, y + 3))
        if words:
            self.canvas.text(start + 6, y - 3, words, font_size=9, fill=FAINT)

    def pill(self, x: float, y: float, label: int, **placing: str) -> None:
        colour, middle = self.colours[label], x + self.pill_width / 2
        self.canvas.shape(
            "rect", x=x, y=y - 9, width=self.pill_width, height=18, rx=9, fill=colour, **placing
        )
        name = self.names[label]
        self.canvas.text(middle, y + _BASELINE, name, text_anchor="middle", fill=ink_on(colour), **placing)

    def note(self, text: str) -> None:
        self.y = self.canvas.paragraph(_MARGIN, self.y + 2, text, self.right - _MARGIN, _SMALL, fill=FAINT)

    def finished(self) -> str:
        if self.view.remark:
            self.note(self.view.remark)
        if self.model.credits:
            self.note(f"Training pieces: {'; '.join(self.model.credits)}")
        return self.canvas.finished(self.right + _MARGIN, self.y)
