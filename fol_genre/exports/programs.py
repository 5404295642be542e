"""The short descriptions that the exports share."""

from collections.abc import Mapping, Sequence

from fol_genre.learning.model import Model
from fol_genre.reporting.view.words import mix
from fol_genre.text import comment, storable


def model_words(model: Model) -> str:
    return " ".join([f"{model.headline}: {mix(model.classes, model.counts)}.", *model.credits])


def program_text(model: Model, opening: str, parts: Mapping[str, Sequence[str]]) -> str:
    """A Prolog or ASP file: what the model is, then the lines of each part under its title."""
    lines = [comment(model_words(model)), opening]
    for title, part in parts.items():
        lines += [f"\n% === {title} ===\n", *part] if part else []
    return storable("\n".join(lines) + "\n")
