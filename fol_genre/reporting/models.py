"""A model for reading: ordered rules, a drawn tree, a scorecard, or a forest's leading patterns."""

from collections.abc import Iterator, Sequence

from fol_genre.errors import SettingError
from fol_genre.learning.classifier import winner
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import LEADING_PATTERNS, Model
from fol_genre.learning.scorecard.model import POINTS_TO_DOUBLE, Scorecard
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting import VIEWS
from fol_genre.reporting.layout import Report, Table, Text, mix, terminal_lines
from fol_genre.reporting.outline import headline, outline
from fol_genre.reporting.words import example_words, node_words, pattern_words, rule_words
from fol_genre.text import counted


def describe(model: Model, view: str = "rules") -> str:
    """The model as `fol-genre show` prints it: as `rules`, a `tree` or a `table`."""
    return "\n".join(terminal_lines(model_report(model, view)))


def model_report(model: Model, view: str = "rules") -> Report:
    classifier = model.classifier
    if view not in VIEWS:
        raise SettingError(f"unknown view '{view}'; choose from {', '.join(VIEWS)}")
    if view == "tree" and not isinstance(classifier, Tree):
        hint = "choose one of its trees with --tree N" if model.kind == "forest" else "use --as rules"
        raise SettingError(f"this model is no tree; {hint}")
    yield from _headline(model)
    if isinstance(classifier, Tree):
        views = {"rules": _ordered_rules, "tree": _drawn_tree, "table": _rule_table}
        yield from views[view](model, classifier)
    elif isinstance(classifier, Scorecard):
        yield from (_scorecard_table if view == "table" else _scorecard)(model, classifier)
    else:
        yield from _forest(model, classifier, view)
    if model.credits:
        yield from (Text(), Text("Learned from pieces by:", "faint"))
        yield from (Text(credit, "faint", 2) for credit in model.credits)


def _headline(model: Model) -> Report:
    yield Text(f"{headline(model)} ({mix(model.classes, model.counts)}).", "heading")
    if not isinstance(classifier := model.classifier, Scorecard):
        yield Text(f"Size: {counted(classifier.size, 'node')}, {counted(classifier.literals, 'literal')}.")
    if model.remark:
        yield Text(f"It has no test because {model.remark}.")


def _examples(model: Model, patterns: Sequence[Pattern]) -> str:
    return "; ".join(example_words(model.examples[each]) for each in patterns if model.examples.get(each))


def _rule(model: Model, number: int, verdict: str, patterns: Sequence[Pattern], label: str) -> Report:
    yield Text()
    yield Text(f"{number:>2}. {verdict}", "strong")
    yield Text(f"if it has: {rule_words(model.knowledge, patterns)}" if patterns else "otherwise", indent=4)
    if example := _examples(model, patterns):
        yield Text(f"such as: {example}", indent=4)
    yield Text(clause_text(patterns, label), "faint", 4, wraps=False)


def _leaf_words(model: Model, tree: Tree, leaf: int) -> str:
    return f"{model.classes[tree.verdict(leaf)]}  ({mix(model.classes, tree.nodes[leaf].counts)})"


def _ordered_rules(model: Model, tree: Tree) -> Report:
    yield Text("The first rule that fits a piece decides.")
    for number, (patterns, leaf) in enumerate(tree.rules(), 1):
        yield from _rule(
            model, number, _leaf_words(model, tree, leaf), patterns, model.classes[tree.verdict(leaf)]
        )


def _rule_table(model: Model, tree: Tree) -> Report:
    rows = [
        [
            *(str(number), model.classes[tree.verdict(leaf)], *map(str, tree.nodes[leaf].counts)),
            *(rule_words(model.knowledge, patterns), _examples(model, patterns)),
        ]
        for number, (patterns, leaf) in enumerate(tree.rules(), 1)
    ]
    header = ["rule", "verdict", *model.classes, "if it has", "such as"]
    yield Table("The first rule that fits decides", header, rows, "><" + ">" * len(model.classes) + "<<")


def _drawn_tree(model: Model, tree: Tree) -> Iterator[Text]:
    """A chain of no-branches is drawn as a list, so only a yes moves to the right."""
    yield Text("At each level, the first test that holds is followed. #N is a node's number.")
    yield Text()
    for index, depth, _, _, outcome in outline(tree):
        node, margin = tree.nodes[index], "│  " * depth
        if not node.test:
            yield Text(f"{margin}└─ #{index} otherwise → {_leaf_words(model, tree, index)}", wraps=False)
            continue
        yield Text(f"{margin}├─ #{index} {node_words(model.knowledge, node.test, node.pattern)}", wraps=False)
        if not tree.nodes[outcome].test:
            yield Text(f"{margin}│  └─ #{outcome} → {_leaf_words(model, tree, outcome)}", wraps=False)


def points_words(classes: Sequence[str], points: Sequence[int]) -> str:
    """`jazz +12, popular +3`"""
    pairs = sorted(zip(classes, points, strict=True), key=lambda pair: -pair[1])
    return ", ".join(f"{label} +{each}" for label, each in pairs if each) or "nothing"


def _scorecard(model: Model, card: Scorecard) -> Report:
    yield Text(f"Add up the points of every rule that fits. A lead of {POINTS_TO_DOUBLE} doubles the odds.")
    yield Text(f"Start with: {points_words(model.classes, card.start)}.")
    for number, (pattern, points, counts) in enumerate(card.rules, 1):
        verdict = f"{points_words(model.classes, points)}  (fits {mix(model.classes, counts)})"
        yield from _rule(model, number, verdict, [pattern], model.classes[winner(points)])


def _scorecard_table(model: Model, card: Scorecard) -> Report:
    rows = [["", *map(str, card.start), "(points to start with)", ""]]
    rows += [
        [str(number), *map(str, points), pattern_words(model.knowledge, pattern), _examples(model, [pattern])]
        for number, (pattern, points, _) in enumerate(card.rules, 1)
    ]
    header = ["rule", *model.classes, "if it has", "such as"]
    yield Table("Points for each rule that fits", header, rows, ">" * (1 + len(model.classes)) + "<<")


def _forest(model: Model, forest: Forest, view: str) -> Report:
    if forest.out_of_bag is not None:
        yield Text(
            f"Out-of-bag accuracy: {forest.out_of_bag:.3f}. The trees vote; these patterns matter most."
        )
    rows = []
    for number, (pattern, share, uses, favours) in enumerate(forest.importances[:LEADING_PATTERNS], 1):
        label = model.classes[favours]
        if view == "table":
            words = pattern_words(model.knowledge, pattern)
            rows.append([str(number), label, f"{share:.1%}", str(uses), words, _examples(model, [pattern])])
        else:
            verdict = f"speaks for {label}  (importance {share:.1%}, in {counted(uses, 'node')})"
            yield from _rule(model, number, verdict, [pattern], label)
    if view == "table":
        header = ["rank", "speaks for", "importance", "nodes", "pattern", "such as"]
        yield Table("The forest's leading patterns", header, rows, "><>><<")
