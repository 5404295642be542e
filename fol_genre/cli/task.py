"""`task`: the learning task, for other learners."""

from pathlib import Path

import click

import fol_genre
from fol_genre.cli import options
from fol_genre.cli.console import example, notify
from fol_genre.cli.destinations import checked_destination, force_option
from fol_genre.cli.options import Reading
from fol_genre.cli.progress_bar import progress
from fol_genre.exports.tasks import TASKS
from fol_genre.learning.settings import Settings
from fol_genre.logic.parallel.resources import Resources
from fol_genre.text import counted


@click.command(
    epilog=example(
        "task corpus.csv --to aleph -o aleph", "task corpus.csv --to popper --preset paper -o popper"
    )
)
@click.option(
    "--to", required=True, type=click.Choice(list(TASKS), case_sensitive=False), help="The learner."
)
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Write here.",
)
@force_option
@options.settings_options(*options.KNOWLEDGE, "criterion", "mc", "classes", "exact", "exact_pool")
@options.corpus_options
@options.resource_options
def task(
    to: str, folder: str, force: bool, settings: Settings, reading: Reading, resources: Resources
) -> None:
    """Write the learning task, with labels, for another learner."""
    if folder in ("-", ""):
        raise click.UsageError("a task is several files, so -o must name a folder")
    with progress("Grounding"):
        files = fol_genre.task(reading.corpus(), to, settings, resources, notify)
    for path in filter(Path.exists, (Path(folder, name) for name in files)):
        checked_destination(str(path), "task", force, *reading.files, settings=settings)
    fol_genre.save_task(files, folder, force=force, notify=notify)
    notify(f"wrote {counted(len(files), 'file')} in {folder}")
