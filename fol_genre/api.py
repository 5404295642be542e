"""The parts of the public API that join several folders. `__init__.py` lists all of it."""

from collections.abc import Callable, Iterable
from functools import partialmethod
from pkgutil import resolve_name

from fol_genre.errors import Notify, SettingError, ignore
from fol_genre.exports import EXPORTS
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model import Model
from fol_genre.learning.model_file import load_model as load_model
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.resources import Resources
from fol_genre.resources import DATA, STARTER_CORPUS
lazy from fol_genre.formats.corpus import read_pieces
lazy from fol_genre.learning import training


def train(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Model:
    """Learn a model from labelled pieces. `notify` hears of pieces that are left out."""
    return training.train(pieces, settings, resources, notify)


def default_model() -> Model:
    """The scorecard that ships with the package: academic, jazz or popular."""
    return load_model(DATA / "default-model.json")


def starter_corpus(label: str = "genre") -> list[Piece]:
    """120 illustrative progressions written by a language model, labelled by `genre` or `subgenre`."""
    return read_pieces(STARTER_CORPUS, label=label)


def export(
    model: Model, to: str, pieces: Iterable[Piece] | None = None, resources: Resources | None = None
) -> str:
    """The model as a program, a graph, a picture or a page. A program or a page may hold pieces too."""
    if to not in EXPORTS:
        raise SettingError(f"unknown format '{to}'; choose from {', '.join(EXPORTS)}")
    writer, takes = EXPORTS[to]
    if pieces is not None and not takes:
        raise SettingError(f"{to} shows the model alone; only prolog, asp and html take a corpus")
    write: Callable[..., str] = resolve_name(f"fol_genre.{writer}")
    given = {"pieces": None if pieces is None else list(pieces), "resources": resources}
    return write(model, **{name: given[name] for name in takes})


# A notebook shows a model as its figure. The method is added here, since `learning` cannot draw.
Model._repr_svg_ = partialmethod(export, "svg")  # type: ignore[attr-defined]
