"""Making the files of a task, and saving them in a folder."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from pkgutil import resolve_name

from fol_genre.errors import Fault, Notify, SettingError, ignore
from fol_genre.exports.tasks import TASKS
from fol_genre.formats.outputs import kind_of, save_outputs
from fol_genre.formats.own_files import TASK_MARK
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.column_checks import check_columns
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.text import storable


def task(
    pieces: Iterable[Piece],
    to: str,
    settings: Settings | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> dict[str, str]:
    """The learning task for another learner: the text of each file, by its name within a folder."""
    if to not in TASKS:
        raise SettingError(f"unknown learner '{to}'; choose from {', '.join(TASKS)}")
    settings = settings or Settings()
    write: Callable[..., Mapping[str, str]] = resolve_name(f"fol_genre.{TASKS[to]}")
    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        dataset = Dataset.of(pool.preparing_for(pieces), settings.classes, notify)
        knowledge = settings.suited(knowledge, dataset.pieces, notify)
        check_columns(dataset, knowledge, notify)
        files = write(dataset, knowledge, settings, pool)
    return {name: f"{TASK_MARK}{to}.\n{storable(text)}" for name, text in files.items()}


def save_task(
    files: Mapping[str, str], folder: str | os.PathLike[str], *, force: bool = False, notify: Notify = ignore
) -> None:
    """Without `force`, the only files that this replaces are a task's. One refusal stops them all."""
    texts = {Path(folder, name): text for name, text in files.items()}
    save_outputs(texts, "task", force)
    # Pieces are numbered afresh in each task, so older examples would name the wrong ones.
    nested = {Path(name).name for name in files if len(Path(name).parts) > 1}
    for path in sorted(each for name in nested for each in Path(folder).glob(f"*/{name}")):
        if path not in texts and kind_of(path) == "task":
            notify(Fault("is left from an earlier task, and does not fit this one", str(path)))
