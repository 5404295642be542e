"""A model as one JSON file. Loading one runs no code and opens no other file.

`docs/models.md` describes the format. Every version that has been released must keep loading.
"""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeVar

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.source import Source
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import Classifier, Model
from fol_genre.learning.scorecard.model import Scorecard, ScoredRule
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.background.files import BackgroundFile, is_built_in
from fol_genre.logic.background.knowledge import Knowledge, compile_knowledge
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal, Pattern
from fol_genre.logic.symbols import parse_literal
from fol_genre.saving import write_atomically

FORMAT = "fol-genre model"
VERSION = 1

Value = TypeVar("Value")


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    write_atomically(path, model_text(model))


def model_text(model: Model) -> str:
    """The file's text, with one node or rule on each line."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "kind": model.kind,
        "classes": model.classes,
        "counts": model.counts,
        "settings": model.settings,
        "remark": model.remark,
        "credits": list(model.credits),
        "bias": model.knowledge.settings,
        **classifier_entries(model.classifier),
        "examples": [
            {"pattern": _texts(pattern), "chords": runs} for pattern, runs in model.examples.items()
        ],
        # A user's folders are no part of the model.
        "background": [
            (file if is_built_in(file) else file._replace(name=PurePath(file.name).name))._asdict()
            for file in model.knowledge.files
        ],
    }
    return "{\n" + ",\n".join(f'"{key}": {_by_line(value)}' for key, value in document.items()) + "\n}\n"


def _by_line(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(map(_by_line, value)) + "\n]"
    return json.dumps(value)


def _texts(pattern: Pattern) -> tuple[str, ...]:
    return tuple(map(str, pattern))


def classifier_entries(classifier: Classifier) -> dict[str, object]:
    if isinstance(classifier, Scorecard):
        rules = [rule._asdict() | {"pattern": _texts(rule.pattern)} for rule in classifier.rules]
        return {"start": classifier.start, "rules": rules}
    if isinstance(classifier, Tree):
        return {"class_weights": classifier.class_weights, "nodes": _node_entries(classifier)}
    return {
        "class_weights": classifier.trees[0].class_weights,
        "sharpness": classifier.sharpness,
        "out_of_bag": classifier.out_of_bag,
        "trees": list(map(_node_entries, classifier.trees)),
    }


def _node_entries(tree: Tree) -> list[dict[str, object]]:
    entries = []
    for node in tree.nodes:
        entry: dict[str, object] = {"counts": node.counts}
        if node.test:
            entry |= {"test": _texts(node.test), "yes": node.yes, "no": node.no}
            if node.pattern != node.test:
                entry["refines"] = True
        elif node.masses:
            entry["masses"] = node.masses
        entries.append(entry)
    return entries


def load_model(path: str | os.PathLike[str]) -> Model:
    source = Source.load(os.fspath(path))
    try:
        document = json.loads(source.data)
    except json.JSONDecodeError as error:
        raise source.fault(f"is no model, or a damaged one: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise source.fault("is no model, or a damaged one: it is not JSON text") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise source.fault("is no fol-genre model; `fol-genre train -o FILE` makes one")
    if (version := document.get("version")) != VERSION:
        raise source.fault(f"has format version {version}, and this fol-genre reads {VERSION}; upgrade it")
    try:
        return _Reader(document).model()
    except InputError as error:
        raise InputError(
            Fault(f"damaged background knowledge: {each}", source.name) for each in error.faults
        ) from None
    except ValueError as error:
        raise source.fault(f"is a damaged model: {error}") from None


def _field(entry: object, name: str, kind: type[Value]) -> Value:
    if not isinstance(entry, dict) or name not in entry:
        raise ValueError(f"'{name}' is missing")
    if not isinstance(value := entry[name], kind):
        raise ValueError(f"'{name}' is not of type {kind.__name__}")
    return value


def _strings(values: object, name: str) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValueError(f"'{name}' must be a list of texts")
    return tuple(values)


def _within(value: object, name: str, least: float, most: float) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"'{name}' must be a number from {least:g} to {most:g}")
    return value


class _Reader:
    """Checks every value on its way in, and raises a ValueError that says what is wrong."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self.document = document
        self.classes = _strings(document.get("classes"), "classes")
        if len(self.classes) < 2 or list(self.classes) != sorted(set(self.classes)):
            raise ValueError("'classes' must be at least two different names, in order")
        files = [
            BackgroundFile(
                _field(entry, "name", str), _field(entry, "text", str), _field(entry, "preset", bool)
            )
            for entry in _field(document, "background", list)
        ]
        self.knowledge: Knowledge = compile_knowledge(files, _field(document, "bias", dict))
        self.literals = {str(literal): literal for literal in (GAP, AT_START, AT_END)}

    def model(self) -> Model:
        document = self.document
        examples = {
            self.pattern(entry, "pattern"): tuple(
                _strings(run, "chords") for run in _field(entry, "chords", list)
            )
            for entry in _field(document, "examples", list)
        }
        return Model(
            self.classes,
            self.by_class(document, "counts"),
            self.classifier(),
            self.knowledge,
            _field(document, "settings", dict),
            examples,
            _field(document, "remark", str),
            _strings(document.get("credits"), "credits"),
        )

    def classifier(self) -> Classifier:
        document = self.document
        kind = _field(document, "kind", str)
        if kind == "rules":
            rules = [
                ScoredRule(
                    self.pattern(each, "pattern"),
                    self.by_class(each, "points"),
                    self.by_class(each, "counts"),
                )
                for each in _field(document, "rules", list)
            ]
            return Scorecard(self.by_class(document, "start"), tuple(rules))
        weights = tuple(
            _within(each, "class_weights", 1e-9, 1e9) for each in _field(document, "class_weights", list)
        )
        if len(weights) != len(self.classes):
            raise ValueError("'class_weights' must have one number for each class")
        if kind == "tree":
            return Tree(self.nodes(_field(document, "nodes", list)), weights)
        if kind != "forest" or not _field(document, "trees", list):
            raise ValueError("'kind' must be tree, rules, or a forest with trees")
        out_of_bag = document.get("out_of_bag")
        return Forest(
            tuple(Tree(self.nodes(nodes), weights) for nodes in document["trees"]),
            _within(document.get("sharpness"), "sharpness", 0.01, 100),
            None if out_of_bag is None else _within(out_of_bag, "out_of_bag", 0, 1),
        )

    def by_class(self, entry: object, name: str) -> tuple[int, ...]:
        values = _field(entry, name, list)
        if len(values) != len(self.classes) or not all(
            type(each) is int and 0 <= each < 2**53 for each in values
        ):
            raise ValueError(f"'{name}' must have one whole number for each class")
        return tuple(values)

    def literal(self, text: str) -> Literal:
        if text not in self.literals:
            self.literals[text] = parse_literal(text)
            if self.knowledge.predicate(self.literals[text]) is None:
                raise ValueError(f"its background knowledge does not show {text}")
        return self.literals[text]

    def pattern(self, entry: object, name: str, above: Pattern = ()) -> Pattern:
        added = tuple(map(self.literal, _strings(_field(entry, name, list), name)))
        if not added or (above + added)[0] != GAP or added[-1] == GAP:
            raise ValueError("a pattern must open with a gap and end with a literal")
        return above + added

    def nodes(self, entries: Sequence[Any]) -> tuple[Node, ...]:
        above: dict[int, Pattern] = {0: ()}
        nodes = []
        for index, entry in enumerate(entries if isinstance(entries, list) else ()):
            if index not in above:
                raise ValueError(f"no branch leads to node {index}")
            node = Node(self.by_class(entry, "counts"))
            if "masses" in entry:
                node = node._replace(masses=self.by_class(entry, "masses"))
            if not (any(node.counts) and any(node.masses or node.counts)):
                raise ValueError(f"node {index} holds no piece")
            if entry.keys() & {"test", "yes", "no"}:
                refined = above[index] if entry.get("refines") else ()
                pattern = self.pattern(entry, "test", refined)
                yes, no = _field(entry, "yes", int), _field(entry, "no", int)
                if yes == no or not all(
                    index < child < len(entries) and child not in above for child in (yes, no)
                ):
                    raise ValueError(f"the branches of node {index} do not lead to two nodes of their own")
                above[yes], above[no] = pattern, above[index]
                node = Node(node.counts, pattern[len(refined) :], pattern, yes, no)
            nodes.append(node)
        if not nodes:
            raise ValueError("a tree has no nodes")
        return tuple(nodes)
