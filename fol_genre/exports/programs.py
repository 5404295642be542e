"""What the exported programs have in common: their heading, their parts and the numbering of nodes."""

from collections.abc import Iterator, Mapping, Sequence

from fol_genre.learning.classifier import ByClass
from fol_genre.learning.model import Model
from fol_genre.learning.tree.model import Node
from fol_genre.reporting.view.words import mix
from fol_genre.text import comment, storable


def model_words(model: Model) -> str:
    return " ".join([f"{model.headline}: {mix(model.classes, model.counts)}.", *model.credits])


def program_text(model: Model, opening: str, parts: Mapping[str, Sequence[str]]) -> str:
    """A Prolog or ASP file: what the model is, then the lines of each part under its title."""
    return storable("\n".join([comment(model_words(model)), opening, *sections(parts)]) + "\n")


def sections(parts: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for title, part in parts.items():
        yield from [f"\n% === {title} ===\n", *part] if part else []


def numbered_nodes(model: Model) -> Iterator[tuple[int, Node, ByClass, bool]]:
    """The nodes of all the trees in one numbering, each with its votes and whether it is a root."""
    root = 0
    for tree, votes in zip(model.trees, model.classifier.ballots, strict=True):
        for index, node in enumerate(tree.nodes):
            renumbered = node._replace(yes=root + node.yes, no=root + node.no)
            yield root + index, renumbered, votes[index], index == 0
        root += len(tree.nodes)
