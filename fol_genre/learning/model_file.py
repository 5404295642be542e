"""A model as one JSON file. Loading one runs no code and opens no other file.

`docs/models.md` describes the format. Every version that has been released must keep loading.
"""

import json
import os
from pathlib import PurePath
from typing import TypedDict

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.outputs import save_output
from fol_genre.learning.classifier import literal_texts
from fol_genre.learning.examples import Example
from fol_genre.learning.kinds import KINDS
from fol_genre.learning.model import Model
from fol_genre.learning.model_reader import ModelReader
from fol_genre.logic.background.files import is_built_in

FORMAT = "fol-genre model"
VERSION = 2


class _SavedExample(TypedDict):
    pattern: list[str]
    chords: Example


def save_model(model: Model, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Without `force`, the only file that this replaces is a model."""
    save_output(path, model_text(model), "model", force)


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
        "enough_changes": model.enough_changes,
        **({"label_column": model.label_column} if model.label_column else {}),
        "bias": model.knowledge.settings,
        **({"columns": model.knowledge.columns} if model.knowledge.columns else {}),
        **model.classifier.entries(),
        "examples": [
            {"pattern": literal_texts(pattern), "chords": runs} for pattern, runs in model.examples.items()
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


def load_model(path: str | os.PathLike[str]) -> Model:
    source = Source.load(os.fspath(path))
    try:
        document = json.loads(source.data)
    except json.JSONDecodeError as error:
        raise source.fault(f"is no model, or a damaged one: {error.msg}", error.lineno) from None
    except ValueError, RecursionError:
        raise source.fault("is no model, or a damaged one: it is not JSON text") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise source.fault("is no fol-genre model; `fol-genre train -o FILE` makes one")
    if (version := document.get("version")) not in (1, VERSION):
        raise source.fault(
            f"has format version {version}, and this fol-genre reads up to {VERSION}; upgrade it"
        )
    try:
        return _read(ModelReader(_from_format_1(document) if version == 1 else document))
    except InputError as error:
        raise InputError(
            Fault(f"damaged background knowledge: {each}", source.name) for each in error.faults
        ) from None
    except ValueError as error:
        raise source.fault(f"is a damaged model: {error}") from None


def _from_format_1(document: dict[str, object]) -> dict[str, object]:
    """Such a model was learned with no test against chance, and is as confident of any length of piece."""
    bias = document.get("bias")
    if isinstance(bias, dict):
        bias = bias | {"most_nodes": "unlimited", "significance": "none"}
    return document | {"bias": bias, "enough_changes": 0}


def _read(file: ModelReader) -> Model:
    if (kind := file.field("kind", str)) not in KINDS:
        raise ValueError(f"'kind' must be one of {', '.join(KINDS)}")
    examples = file.field("examples", list[_SavedExample])
    return Model(
        file.classes,
        file.by_class("counts"),
        KINDS[kind].classifier.read(file),
        file.knowledge,
        file.field("settings", dict),
        {file.pattern(each["pattern"]): each["chords"] for each in examples},
        file.field("remark", str),
        file.field("credits", tuple[str, ...]),
        file.field("enough_changes", int, ge=0, le=10**9),
        file.field("label_column", str, optional=True),
    )
