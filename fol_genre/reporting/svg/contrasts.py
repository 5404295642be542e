"""A contrast as a figure: for each pattern its rates and, beside them, its effect with the interval."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fol_genre.reporting.colours import class_colours
from fol_genre.reporting.svg.canvas import FAINT, INK, RULE, SIZE, Canvas, wrapped
from fol_genre.reporting.view.contrasts import (
    INTERVAL,
    ContrastView,
    FindingView,
    Section,
    rate_text,
    unit_words,
)
from fol_genre.text import counted

_WIDTH, _MARGIN = 800, 14
_WORDS_WIDTH, _PLOT_WIDTH = 290, 205
_RATES_LEFT, _EFFECTS_LEFT = 330, 575
_LINE, _SMALL = 1.25 * SIZE, 10.5
_SPARK_HEIGHT = 18


class _Axis(NamedTuple):
    left: float
    ticks: Sequence[float]

    @classmethod
    def covering(cls, left: float, values: Sequence[float]) -> _Axis:
        """With zero, and round numbers for ticks."""
        low, high = min(0, *values), max(0, *values)
        power = 10.0 ** math.floor(math.log10((high - low) / 5))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= (high - low) / 5)
        return cls(left, [step * each for each in range(math.floor(low / step), math.ceil(high / step) + 1)])

    def x(self, value: float) -> float:
        return self.left + _PLOT_WIDTH * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def contrast_figure(view: ContrastView, top: int) -> str:
    """There is a panel for each unit of the rates."""
    canvas = Canvas(f"Characteristic patterns, learned from {counted(len(view.sample.pieces), 'piece')}")
    y = _MARGIN + SIZE
    for per in dict.fromkeys(section.per for section in view.sections if top):
        shown = [each._replace(findings=each.findings[:top]) for each in view.sections if each.per == per]
        y = _Panel(canvas, view, shown).draw(y) + 2 * _LINE
    caption = " ".join([f"{view.headline}.", view.method, *view.notes])
    y = canvas.paragraph(_MARGIN, y, caption, _WIDTH - 2 * _MARGIN, _SMALL, fill=FAINT)
    return canvas.finished(_WIDTH, y)


class _Panel:
    def __init__(self, canvas: Canvas, view: ContrastView, sections: Sequence[Section]) -> None:
        self._canvas, self._view, self._sections = canvas, view, sections
        self._colours = dict(zip(view.sample.targets, class_colours(len(view.sample.targets)), strict=True))
        findings = [each for section in sections for each in section.findings]
        self._rates = _Axis.covering(_RATES_LEFT, [max(each.rates.rates.values()) for each in findings])
        self._effects = _Axis.covering(
            _EFFECTS_LEFT, [end for each in findings for end in each.effect.interval]
        )
        self._axes = [self._effects] if view.sample.step else [self._rates, self._effects]

    def draw(self, y: float) -> float:
        """From the baseline `y` down. Returns the last baseline."""
        view = self._view
        first, *_, last = (size.name for size in view.sample.sizes)
        marks = (
            f"from {first} to {last}" if view.sample.step else "filled: that class; open: each other class"
        )
        matched = "" if self._sections[0].per == "changes" else ", at like length"
        self._heading(_RATES_LEFT, y, unit_words(self._sections[0].per).capitalize(), marks)
        self._heading(_EFFECTS_LEFT, y, view.effect_name.capitalize(), f"with its {INTERVAL}{matched}")
        y += _LINE + 4
        for section in self._sections:
            y = self._section(section, y + _LINE)
        for axis in self._axes:
            self._canvas.line((axis.left, y), (axis.left + _PLOT_WIDTH, y))
            for tick in axis.ticks:
                self._small(axis.x(tick), y + _LINE, f"{tick:g}")
        return y + _LINE

    def _small(self, x: float, y: float, text: str, anchor: str = "middle") -> None:
        self._canvas.text(x, y, text, font_size=_SMALL, fill=FAINT, text_anchor=anchor)

    def _heading(self, left: float, y: float, title: str, remark: str) -> None:
        self._canvas.text(left + _PLOT_WIDTH / 2, y, title, text_anchor="middle")
        self._small(left + _PLOT_WIDTH / 2, y + _LINE, remark)

    def _section(self, section: Section, y: float) -> float:
        canvas, colour = self._canvas, self._colours[section.label]
        y = canvas.paragraph(_MARGIN, y, section.title, _WIDTH - 2 * _MARGIN, font_weight="bold") - SIZE + 2
        for finding in section.findings:
            lines = len(wrapped(finding.words, _WORDS_WIDTH))
            height = max(lines * _LINE, _SPARK_HEIGHT) + 8
            canvas.line((_MARGIN, y), (_WIDTH - _MARGIN, y), stroke=RULE, width=0.5)
            for axis in self._axes:
                for tick in axis.ticks:
                    ends = (axis.x(tick), y), (axis.x(tick), y + height)
                    canvas.line(*ends, stroke=RULE if tick else FAINT, width=0.7)
            middle = y + height / 2
            canvas.paragraph(_MARGIN, middle - (lines - 1) * _LINE / 2 + 4, finding.words, _WORDS_WIDTH)
            (self._trend if self._view.sample.step else self._dots)(finding, middle, colour)
            canvas.line(*((self._effects.x(end), middle) for end in finding.effect.interval), stroke=INK)
            self._dot(self._effects.x(finding.effect.size), middle, colour)
            y += height
        return y

    def _dot(self, x: float, y: float, fill: str) -> None:
        self._canvas.shape("circle", cx=x, cy=y, r=3.5, fill=fill, stroke=INK, stroke_width=0.8)

    def _dots(self, finding: FindingView, y: float, colour: str) -> None:
        places = {name: self._rates.x(rate) for name, rate in finding.rates.rates.items()}
        self._canvas.line((min(places.values()), y), (max(places.values()), y))
        own = places.pop(finding.effect.label)
        for x in places.values():
            self._dot(x, y, "#ffffff")
        self._dot(own, y, colour)

    def _trend(self, finding: FindingView, y: float, colour: str) -> None:
        """Each line has a scale of its own, from zero, so its first and last rates are written out."""
        rates = list(finding.rates.rates.values())
        left, width = _RATES_LEFT + 32, _PLOT_WIDTH - 64
        points = [
            (left + width * place / (len(rates) - 1), y + _SPARK_HEIGHT * (0.5 - rate / max(rates)))
            for place, rate in enumerate(rates)
        ]
        self._canvas.line(*points, stroke=colour, width=2)
        self._small(left - 5, y + 4, rate_text(rates[0]), "end")
        self._small(left + width + 5, y + 4, rate_text(rates[-1]), "start")
