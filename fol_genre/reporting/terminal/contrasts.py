"""A contrast for reading, as tables for a paper, and as one table of plain numbers."""

from collections.abc import Sequence

from fol_genre.reporting.terminal.layout import Compound, Report, Table, Text
from fol_genre.reporting.view.contrasts import (
    INTERVAL,
    ContrastView,
    FindingView,
    Section,
    corpus_words,
    effect_cells,
    effect_name,
    effect_words,
    legend,
    rate_cell,
    rate_text,
    unit_words,
)
from fol_genre.text import counted
lazy from fol_genre.evaluation.contrast.rates import Effect, RuleStatistics

#: With more classes than this, a table has only the pattern's own class and the others together.
_MOST_COLUMNS = 4


def contrast_report(view: ContrastView, top: int) -> Report:
    yield Text(f"{view.headline}.", "strong")
    yield Text(view.method)
    yield from map(Text, view.notes)
    explained = set()
    for section in view.sections:
        if section.per not in explained:
            explained.add(section.per)
            yield Text()
            yield Text(legend(view.sample, section.per), "faint")
        yield Text()
        yield Text(section.title, "heading")
        for each in section.findings[:top]:
            rates = ", ".join(f"{name} {cell}" for name, cell in _rates(view, section, each).items())
            yield Text(each.words, "strong", 2)
            yield Text(rates, indent=6)
            yield Text(", ".join(effect_words(view.sample, each.effect)), indent=6)
            yield from (Text(str(example), "faint", 6) for example in each.examples[:1])
        if (more := len(section.findings) - top) > 0:
            yield Text(f"… and {counted(more, 'pattern')} more; --top N shows more.", "faint", 2)


def _rates(view: ContrastView, section: Section, finding: FindingView) -> dict[str, str]:
    rates, elsewhere = finding.rates, finding.effect.elsewhere
    if len(rates.rates) <= _MOST_COLUMNS:
        return {name: rate_cell(rates, name) for name in rates.rates}
    if elsewhere is None:
        first, *_, last = rates.rates
        return {name: rate_cell(rates, name) for name in (first, last)}
    others = rate_text(elsewhere) if section.per == "changes" else f"{elsewhere:.0f}%"
    return {section.label: rate_cell(rates, section.label), "the other classes": others}


def paper_tables(view: ContrastView, top: int) -> Report:
    """One table for each unit of the rates, whose caption says all that is needed to read it."""
    if not view.sections:
        yield Table(" ".join([f"{view.headline}.", view.method, *view.notes]), ["pattern"], [], "<")
    for per in dict.fromkeys(section.per for section in view.sections):
        sections = [section for section in view.sections if section.per == per]
        rows = [
            [section.label, each.words, *_rates(view, section, each).values(), *effect_cells(each.effect)]
            for section in sections
            for each in section.findings[:top]
        ]
        names = list(_rates(view, sections[0], sections[0].findings[0]))
        if len(names) < len(view.sample.sizes) and not view.sample.step:
            names[0] = "that class"
        header = [
            "trend" if view.sample.step else "class",
            "pattern",
            *names,
            view.effect_name,
            INTERVAL,
            "q",
        ]
        total = sum(len(section.findings) for section in sections)
        shown = [f"Shown are the strongest {len(rows):,} of {total:,}."] if len(rows) < total else []
        caption = " ".join([legend(view.sample, per), view.method, *shown, *view.contrast.notes])
        yield Table(caption, header, rows, "<<" + ">" * (len(header) - 2))


def data_table(view: ContrastView, top: int | None) -> Report:
    """For a spreadsheet: one number in each cell."""

    def row(section: Section, each: FindingView) -> Sequence[str]:
        effect, rates = each.effect, each.rates
        numbers = [*rates.rates.values(), *rates.shares.values(), effect.size, *effect.interval]
        figures = [*(f"{number:.4f}" for number in numbers), f"{effect.p:.3g}", f"{effect.q:.3g}"]
        examples = "; ".join(map(str, each.examples))
        return [section.label, each.words, section.per, *figures, examples, each.clause]

    rows = [row(section, each) for section in view.sections for each in section.findings[:top]]
    by_class = [f"{figure} {size.name}" for figure in ("rate", "share") for size in view.sample.sizes]
    header = ["label", "words", "per 100", *by_class, "effect", "low", "high", "p", "q", "examples", "clause"]
    yield Table("", header, rows, "<" * len(header))


def _effect_columns(effect: Effect) -> list[str]:
    size, interval, q = effect_cells(effect)
    return [size, Compound(interval, *map(rate_text, effect.interval)), Compound(q, f"{effect.q:.3g}")]


def statistics_report(statistics: RuleStatistics) -> Report:
    """For `query`."""
    sample, rates, effects = statistics
    cells = {effect.label: _effect_columns(effect) for effect in effects}
    header = ["rate", effect_name(sample), Compound(INTERVAL, "low", "high"), "q"]
    if sample.step:
        rows = [[name, rate_text(rate), "", "", ""] for name, rate in rates.rates.items()]
        rows += [["trend", "", *each] for each in cells.values()]
    else:
        rows = [[name, rate_text(rate), *cells.get(name, ["-"] * 3)] for name, rate in rates.rates.items()]
    matched = "" if rates.per == "changes" else ", compared among pieces of like length"
    yield Text()
    yield Table(f"Its rate, in {unit_words(rates.per)}{matched}", ["class", *header], rows, "<>>>>")
    if sample.units < len(sample.pieces):
        yield Text(corpus_words(sample), "faint")
    yield from (Text(note, "faint") for note in sample.notes)
    if effects:
        yield Text("q allows for this one rule only, and not for a search that led to it.", "faint")
