"""The workbench's findings, for reading."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fol_genre.logic.background.bias import SETTINGS
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.inspection import PieceFacts
from fol_genre.reporting.terminal.contrasts import statistics_report
from fol_genre.reporting.terminal.layout import Compound, Report, Table, Text, percent
from fol_genre.reporting.view.pieces import match_words
from fol_genre.reporting.view.words import literal_words, mix, rule_view
from fol_genre.text import counted
from fol_genre.workbench.check import Check
from fol_genre.workbench.query import Query
lazy from fol_genre.workbench.candidates import Candidate, Ranking


def _more(total: int, shown: int, noun: str) -> Report:
    if total > shown:
        yield Text(f"… and {counted(total - shown, noun)} more; --top N shows more.", "faint")


def check_report(check: Check, file: str, top: int) -> Report:
    offered = ", ".join(map(str, check.predicates)) or "nothing"
    yield Text(f"{file} is valid, and offers {offered}.", "strong")
    if check.literals:
        classes, sizes = check.tally
        rows = [
            [
                str(literal),
                *map(_count_with_share, counts, sizes, strict=True),
                literal_words(check.knowledge, literal),
            ]
            for literal, counts in list(check.literals.items())[:top]
        ]
        header = [
            "literal",
            *(
                Compound(f"{label} ({size})", label, f"share of {label}")
                for label, size in zip(classes, sizes, strict=True)
            ),
            "in words",
        ]
        yield Text()
        yield Table("The pieces in which each literal holds", header, rows, "<" + ">" * len(classes) + "<")
        yield from _more(len(check.literals), top, "literal")


def _count_with_share(count: int, size: int) -> Compound:
    share = percent(count / size)
    return Compound(f"{count} ({share})", count, share)


def query_report(query: Query, top: int) -> Report:
    patterns, (classes, sizes), covered = query.clause.patterns, query.tally, sum(query.counts)
    lifts = query.tally.lifts(query.counts)
    rule = rule_view(query.knowledge, patterns, query.label, query.against)
    yield Text(rule.clause, "faint", wraps=False)
    yield Text(rule.words)
    yield Text()
    rows = [
        [
            label,
            Compound(f"{count} of {size}", count, size),
            percent(count / size),
            percent(count / covered if covered else None),
            f"{lift:.2f}",
        ]
        for label, count, size, lift in zip(classes, query.counts, sizes, lifts, strict=True)
    ]
    caption = f"It holds in {covered:,} of {counted(sum(sizes), 'piece')}"
    header = ["class", Compound("pieces", "pieces", "of"), "coverage", "precision", "lift"]
    yield Table(caption, header, rows, "<>>>>")
    if query.statistics:
        yield from statistics_report(query.statistics)
    if query.found and top:
        rows = [
            [piece.id, piece.label or "", "; ".join(match_words(piece, matches[each]) for each in patterns)]
            for piece, matches, _ in query.found[:top]
        ]
        yield Text()
        yield Table("The first match in each piece", ["id", "class", "chords"], rows, "<<<")
        yield from _more(len(query.found), top, "piece")


def ranking_report(ranking: Ranking, top: int) -> Report:
    yield Text(
        f"{counted(sum(ranking.counts), 'piece')} reach this node: {mix(ranking.classes, ranking.counts)}."
    )
    if ranking.above:
        yield Text(f"The last pattern that they passed: {', '.join(map(str, ranking.above))}")
    allowed = [each for each in ranking.candidates if each.allowed]
    refused = [each for each in ranking.candidates if not each.allowed]
    yield from _candidate_table(
        ranking, f"{counted(len(allowed), 'test')} pass MC = {ranking.mc}", allowed, top
    )
    if refused:
        caption = f"MC refuses {counted(len(refused), 'test')}: one side has fewer than {ranking.mc} pieces"
        yield from _candidate_table(ranking, caption, refused, max(1, top // 4))


def _candidate_table(ranking: Ranking, caption: str, candidates: Sequence[Candidate], top: int) -> Report:
    ties = Counter(each.score for each in candidates)
    ranks = {each.score: number for number, each in reversed(list(enumerate(candidates, 1)))}
    rows = [
        [
            Compound(f"{ranks[each.score]}{'=' if ties[each.score] > 1 else ' '}", ranks[each.score]),
            f"{each.score:.4f}",
            *map(str, each.counts),
            str(sum(ranking.counts) - sum(each.counts)),
            ("… " if each.pattern != each.test else "") + ", ".join(map(str, each.test)),
        ]
        for each in candidates[:top]
    ]
    header = [
        "rank",
        ranking.knowledge.learner_settings.criterion.replace("_", " "),
        *ranking.classes,
        "no",
        "test",
    ]
    yield Text()
    yield Table(caption, header, rows, ">" * (len(header) - 1) + "<")
    if any(ties[each.score] > 1 for each in candidates[:top]):
        yield Text("= marks a tie; the shorter test wins it, then the first in the alphabet.", "faint")
    yield from _more(len(candidates), top, "test")


def facts_report(facts: PieceFacts) -> Report:
    """The comments are ASP's, so the whole can be given to clingo."""
    sections = {
        "Given": facts.given,
        "Derived and shown to the learner": facts.shown,
        "Helpers": facts.helpers,
    }
    for heading, atoms in sections.items():
        if atoms:
            yield Text(f"% {heading}", "heading")
            yield from (Text(atom, wraps=False) for atom in atoms)
            yield Text()


def bias_report(knowledge: Knowledge) -> Report:
    def table(caption: str, values: Mapping[str, object]) -> Table:
        rows = [
            [name, str(value), SETTINGS[name].values, SETTINGS[name].meaning]
            for name, value in values.items()
        ]
        return Table(caption, ["name", "value", "takes", "meaning"], rows, "<<<<")

    yield table("The language bias; change it with --bias NAME=VALUE", knowledge.bias._asdict())
    yield Text()
    yield table(
        "The learner's settings, changed in the same way; a scorecard reads only significance",
        knowledge.learner_settings._asdict(),
    )
