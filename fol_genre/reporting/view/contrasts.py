"""What the terminal, the tables, JSON, the figure and the page say alike of a contrast."""

from collections.abc import Iterator
from typing import NamedTuple

from fol_genre.evaluation.contrast import CONFIDENCE
from fol_genre.reporting.view.pieces import match_words
from fol_genre.reporting.view.words import rule_view
from fol_genre.text import counted
lazy from fol_genre.evaluation.contrast.findings import Finding
lazy from fol_genre.evaluation.contrast.rates import Effect, Rates
lazy from fol_genre.evaluation.contrast.sample import Sample
lazy from fol_genre.evaluation.contrast.study import Contrast

INTERVAL = f"{CONFIDENCE:.0%} interval"


class ExampleView(NamedTuple):
    id: str
    title: str
    #: `Dm7 G7 (bar 3)`
    chords: str

    def __str__(self) -> str:
        return f"{self.title}: {self.chords}"


class FindingView(NamedTuple):
    words: str
    clause: str
    # Quoted, or the class would import numpy, which most of the workbench's reports do not need.
    rates: "Rates"  # noqa: UP037
    effect: "Effect"  # noqa: UP037
    examples: list[ExampleView]


class Section(NamedTuple):
    """The findings for one class or one direction, whose rates have one unit. The strongest come first."""

    label: str
    per: str
    title: str
    findings: list[FindingView]


class ContrastView:
    def __init__(self, contrast: Contrast) -> None:
        self.contrast = contrast
        self.sample = contrast.sample
        self.effect_name = effect_name(self.sample)
        #: Runs of chords first, since their rates say most.
        self.sections = [
            Section(label, per, self._title(label, per), findings)
            for per in ("changes", "pieces")
            for label in self.sample.targets
            if (findings := list(self._findings(label, per)))
        ]

    def _findings(self, label: str, per: str) -> Iterator[FindingView]:
        own = (each for each in self.contrast.findings if (each.effect.label, each.rates.per) == (label, per))
        return map(self._finding, own)

    def _finding(self, finding: Finding) -> FindingView:
        rule = rule_view(self.contrast.knowledge, [finding.pattern], finding.effect.label)
        examples = [
            ExampleView(piece.id, piece.title or piece.id, match_words(piece, match))
            for piece, match in finding.examples
        ]
        return FindingView(rule.words, rule.clause, finding.rates, finding.effect, examples)

    def _title(self, label: str, per: str) -> str:
        subject = label.capitalize() if self.sample.step else f"More frequent in {label}"
        return subject if per == "changes" else f"{subject}: whole pieces"

    @property
    def headline(self) -> str:
        found = len(self.contrast.findings)
        number = counted(found, "pattern") if found else "No pattern"
        if self.sample.step:
            along = "over time" if self.sample.is_dated else "with the label"
            return f"{number} {'rise or fall' if found > 1 else 'rises or falls'} {along}"
        return f"{number} {'set' if found > 1 else 'sets'} a class apart"

    @property
    def method(self) -> str:
        contrast = self.contrast
        dropped = f"; {contrast.restatements:,} that only restate a stronger one are left out"
        return (
            f"{corpus_words(self.sample)} Tested {counted(contrast.candidates, 'pattern')}, at a false "
            f"discovery rate of {100 * contrast.fdr:g}%{dropped if contrast.restatements else ''}."
        )

    @property
    def notes(self) -> list[str]:
        found = {each.label for each in self.sections}
        tested = zip(self.sample.targets, self.sample.is_tested, strict=True)
        lacking = [label for label, is_tested in tested if is_tested and label not in found]
        if not (found and lacking):
            return list(self.contrast.notes)
        where = lacking[0] if self.sample.step else f"more frequent in {' or in '.join(lacking)}"
        return [*self.contrast.notes, f"No pattern was found to be {where}."]


def corpus_words(sample: Sample) -> str:
    """`856 pieces: academic (235), jazz (338), popular (283).`"""
    pieces = len(sample.pieces)
    if sample.units == pieces:
        sizes = ", ".join(f"{size.name} ({size.pieces:,})" for size in sample.sizes)
        return f"{counted(pieces, 'piece')}: {sizes}."
    whole = f"{pieces:,} parts of {counted(sample.units, 'piece')}"
    if sample.group_column:
        whole = f"{pieces:,} pieces in {counted(sample.units, 'group')} by '{sample.group_column}'"
    sizes = ", ".join(f"{size.name} ({size.pieces:,} in {size.units:,})" for size in sample.sizes)
    return f"{whole}, each of which counts as one: {sizes}."


def effect_name(sample: Sample) -> str:
    return f"change per {_step_words(sample)}" if sample.step else "difference"


def _step_words(sample: Sample) -> str:
    if sample.is_dated:
        return "year" if sample.step == 1 else f"{sample.step:g} years"
    return f"{sample.step:g} in the label"


def unit_words(per: str) -> str:
    return "occurrences per 100 chord changes" if per == "changes" else "per cent of pieces"


def legend(sample: Sample, per: str) -> str:
    """What a table's figures mean."""
    effect = "The difference is from all the other classes together"
    if sample.step:
        effect = f"The {effect_name(sample)} is the slope of a straight line"
    if per == "changes":
        return f"Mean {unit_words(per)}, with the share of pieces in brackets. {effect}."
    return f"{unit_words(per).capitalize()}. {effect}, among pieces of like length."


def rate_text(rate: float, sign: str = "") -> str:
    """One decimal, or two if the first would hide a rate."""
    return f"{rate:{sign}.{2 if 0 < abs(rate) < 0.995 else 1}f}"


def rate_cell(rates: Rates, name: str) -> str:
    """`12.6 (85%)`"""
    if rates.per == "pieces":
        return f"{rates.rates[name]:.0f}%"
    return f"{rate_text(rates.rates[name])} ({rates.shares[name]:.0%})"


def effect_cells(effect: Effect) -> list[str]:
    """Its size, its interval and q."""
    q = "<0.001" if effect.q < 0.001 else f"{effect.q:.3f}"
    return [rate_text(effect.size, "+"), "[{}, {}]".format(*map(rate_text, effect.interval)), q]


def effect_words(sample: Sample, effect: Effect) -> list[str]:
    """The same, for running text."""
    size, interval, q = effect_cells(effect)
    return [
        f"{effect_name(sample)}: {size}",
        f"{INTERVAL} {interval}",
        q.replace("<", "q < ") if "<" in q else f"q = {q}",
    ]
