"""The `fol-genre` command: finds the subcommand, and turns errors into messages and an exit status."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from fol_genre import __version__
from fol_genre.cli.console import complain, example, notify
from fol_genre.cli.streams import discard, notices_were_lost, prepare_streams
from fol_genre.errors import Fault, FolGenreError, SettingError, is_out_of_memory

#: The module of each command, in the order of `--help`. Only the one that is called is imported.
_COMMANDS = {
    **dict.fromkeys(("train", "evaluate", "reproduce"), "learn"),
    "contrast": "contrast",
    **dict.fromkeys(("predict", "explain", "show", "export"), "apply"),
    "chords": "read",
    "corpus": "corpus",
    **dict.fromkeys(("check", "facts", "query", "candidates", "bias"), "workbench"),
    "task": "task",
    "completion": "completion",
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"fol_genre.cli.{_COMMANDS[cmd_name]}"), cmd_name)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """What the machine can do to any part of a run, `--help` included, is caught here."""
        prepare_streams()
        # A corpus is millions of small objects with no cycles, which the collector need not keep visiting.
        gc.set_threshold(200_000)
        try:
            return super().main(*args, **kwargs)
        except SystemExit as ending:
            # Python's last collection would visit every object, only for the process to end.
            atexit.register(gc.freeze)
            sys.exit(ending.code or int(notices_were_lost()))
        except Exception as error:
            if is_out_of_memory(error):
                fault = Fault("out of memory; allow more (see `ulimit -v`), or try --jobs 1 or fewer pieces")
            elif isinstance(error, OSError):
                discard(sys.stdout)
                fault = Fault(error.strerror or str(error), error.filename)
            else:
                raise
        # Only now is the memory that the traceback held free again.
        notify(fault, "error")
        sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FolGenreError as error:
            complain(error)
            ctx.exit(2 if isinstance(error, SettingError) else 1)
        except BrokenPipeError:
            # A reader that has had enough, like `head`. Files are written before anything is printed.
            discard(sys.stdout)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(
    "fol-genre",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog=example('predict --chords "Dm7 G7 Cmaj7"', "train my-corpus.csv -o model.json"),
)
@click.version_option(__version__, prog_name="fol-genre")
def main() -> None:
    """Learn readable first-order rules that tell musical genres apart by their chords."""
