"""The parts of the public API that join several folders. `fol_genre/__init__.py` lists all of it."""

import os
from collections.abc import Iterable
from dataclasses import fields

from fol_genre.errors import Notify, SettingError, ignore
from fol_genre.harmony.pieces import Piece
from fol_genre.learning import model_file
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.resources import Resources
from fol_genre.reporting import EXPORTS
from fol_genre.reporting.notebook import DrawnModel
from fol_genre.resources import DATA


def _drawn(model: Model) -> DrawnModel:
    return DrawnModel(**{field.name: getattr(model, field.name) for field in fields(model)})


def train(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> DrawnModel:
    """Learn a model from labelled pieces. `notify` hears of pieces that are left out."""
    from fol_genre.learning import training

    return _drawn(training.train(pieces, settings, resources, notify))


def load_model(path: str | os.PathLike[str]) -> DrawnModel:
    """Open a model that `save_model` wrote."""
    return _drawn(model_file.load_model(path))


def default_model() -> DrawnModel:
    """The scorecard that ships with the package: academic, jazz or popular."""
    return load_model(DATA / "default-model.json")


def starter_corpus(label: str = "genre") -> list[Piece]:
    """120 model-written, illustrative progressions, labelled by `genre` or `subgenre`."""
    from fol_genre.formats.corpus import read_pieces

    return read_pieces(DATA / "starter.csv", label=label)


def export(
    model: Model, to: str, pieces: Iterable[Piece] | None = None, resources: Resources | None = None
) -> str:
    """The model as a program, a graph, a picture or a page. A program or a page may hold pieces too."""
    if to not in EXPORTS:
        raise SettingError(f"unknown format '{to}'; choose from {', '.join(EXPORTS)}")
    if pieces is not None and to not in ("prolog", "asp", "html"):
        raise SettingError(f"{to} shows the model alone; only prolog, asp and html take a corpus")
    listed = None if pieces is None else list(pieces)
    if to == "prolog":
        from fol_genre.exports.prolog.program import to_prolog

        return to_prolog(model, listed, resources)
    if to == "asp":
        from fol_genre.exports.asp import to_asp

        return to_asp(model, listed)
    if to == "html":
        from fol_genre.reporting.page import model_page

        return model_page(model, listed, resources)
    if to == "svg":
        from fol_genre.reporting.svg import to_svg

        return to_svg(model)
    from fol_genre.exports.graphs import to_dot, to_graphml

    return to_dot(model) if to == "dot" else to_graphml(model)
