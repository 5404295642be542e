"""A model for reading: its rules one by one, its questions drawn as a tree, or a table."""

from fol_genre.errors import SettingError
from fol_genre.learning.classifier import Row
from fol_genre.learning.model import Model
from fol_genre.reporting import VIEWS
from fol_genre.reporting.terminal.layout import Report, Table, Text, percent, terminal_lines
from fol_genre.reporting.view.models import ModelView, tie_words
from fol_genre.reporting.view.words import mix, points_words
from fol_genre.text import counted


def describe(model: Model, view: str = "rules") -> str:
    """The model as `fol-genre show` prints it: as `rules`, a `tree` or a `table`."""
    return "\n".join(terminal_lines(model_report(model, view)))


def model_report(model: Model, form: str | None = "rules") -> Report:
    """With no `form`, rows that nest are drawn as a tree."""
    view, classifier = ModelView(model), model.classifier
    if form is None:
        form = "tree" if view.nests else "rules"
    if form not in VIEWS:
        raise SettingError(f"unknown view '{form}'; choose from {', '.join(VIEWS)}")
    if form == "tree" and not view.nests:
        hint = "choose one of its trees with --tree N" if model.trees else "use --as rules"
        raise SettingError(f"this model is no tree; {hint}")
    yield Text(f"{model.headline} ({mix(model.classes, model.counts)}).", "heading")
    if model.trees:
        yield Text(f"Size: {counted(classifier.size, 'node')}, {counted(classifier.literals, 'literal')}.")
    if view.remark:
        yield Text(view.remark)
    if classifier.optimality:
        yield Text(classifier.optimality.words)
    if (accuracy := classifier.out_of_bag) is not None:
        yield Text(f"Out-of-bag accuracy: {accuracy:.3f}. The trees vote; these patterns matter most.")
    yield from {"rules": _rules, "tree": _drawn_tree, "table": _table}[form](view)
    if model.credits:
        yield from (Text(), Text("Learned from pieces by:", "faint"))
        yield from (Text(credit, "faint", 2) for credit in model.credits)


def _outcome(view: ModelView, row: Row) -> str:
    """What follows if the row's rule fits, and how much of each class it fits."""
    classes, coverage = view.model.classes, view.coverage(row)
    if row.branch:
        taken = sorted(zip(classes, row.counts, strict=True), key=lambda pair: -pair[1])
        shares = (f"{label} {count:,} = {percent(coverage[label])}" for label, count in taken if count)
        details = [", ".join(shares), tie_words(view.tied_with(row))]
        return f"{classes[row.label]}  ({'; '.join(filter(None, details))})"
    ranked = sorted(coverage, key=lambda label: -coverage[label])
    details = (
        [f"fits {', '.join(f'{label} {percent(coverage[label])}' for label in ranked)}"] if ranked else []
    )
    if row.uses:
        details.append(f"importance {view.importance(row)}, in {counted(row.uses, 'node')}")
    effect = points_words(classes, row.points) if row.points else f"speaks {view.rule(row).direction}"
    return f"{effect}  ({'; '.join(details)})"


def _rules(view: ModelView) -> Report:
    classes = view.model.classes
    if view.nests:
        yield Text("The first rule that fits a piece decides. Per cents are of each class's pieces.")
    if view.start:
        lead = view.model.classifier.points_to_double
        scale = f" A lead of {lead} doubles the odds." if lead else ""
        yield Text(f"Add up the points of every rule that fits.{scale}")
        yield Text(f"Start with: {points_words(classes, view.start)}.")
    for row, number, words, examples in view.lines():
        yield Text()
        yield Text(f"{number:>2}. {_outcome(view, row)}" if row else f"Branch {number}", "strong")
        opening = "if it has" if row else "pieces that have"
        yield Text("otherwise" if row and not row.conditions else f"{opening}: {words}", indent=4)
        if examples:
            yield Text(f"such as: {'; '.join(examples)}", indent=4)
        if row:
            yield Text(view.rule(row).clause, "faint", 4, wraps=False)


def _table(view: ModelView) -> Report:
    classes, rows = view.model.classes, []
    if view.start:
        caption, header = "Points for each rule that fits", ["rule", *classes, "if it has"]
        rows.append(["", *map(str, view.start), "(points to start with)", ""])
    elif view.nests:
        caption, header = "The first rule that fits decides", ["rule", "verdict", *classes, "if it has"]
    else:
        caption = "The forest's leading patterns"
        header = ["rank", "speaks", "importance", "nodes", "pattern"]
    for row in (row for row in view.rows if row.number):
        figures = [view.importance(row), str(row.uses)] if row.uses else map(str, row.counts)
        cells = (
            map(str, row.points)
            if row.points
            else [view.rule(row).direction if row.uses else classes[row.label], *figures]
        )
        examples = "; ".join(view.examples(view.conditions(row)))
        rows.append([str(row.number), *cells, view.rule(row).words, examples])
    aligns = (">" if view.start else "><").ljust(len(header) - 1, ">") + "<<"
    yield Table(caption, [*header, "such as"], rows, aligns)


def _drawn_tree(view: ModelView) -> Report:
    """A chain of no-branches is drawn as a list, so only a yes moves to the right."""
    yield Text("At each level, the first test that holds is followed. #N is a node's number.")
    yield Text()
    for row, branch in ((row, row.branch) for row in view.rows if row.branch):
        margin, outcome = "│  " * branch.depth, _outcome(view, row)
        if not row.pattern:
            yield Text(f"{margin}└─ #{branch.node} otherwise → {outcome}", wraps=False)
            continue
        yield Text(f"{margin}├─ #{branch.node} {view.question(row)}", wraps=False)
        if row.number:
            yield Text(f"{margin}│  └─ #{branch.outcome} → {outcome}", wraps=False)
