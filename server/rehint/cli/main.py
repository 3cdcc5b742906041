"""The `rehint` command. Each subcommand is imported only when it is asked for, as start-up time shows."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from rehint import __version__
from rehint.errors import RehintError

COMMANDS = ("check", "suggest", "metrics", "report", "train", "evaluate", "mine", "serve")
_FAILED = 2
_INTERRUPTED = 130


class _LateCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"rehint.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_LateCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="rehint", message="%(prog)s %(version)s")
def rehint() -> None:
    """Finds the few Java classes that are worth refactoring, and says why and how."""


def main() -> None:
    # The arrays are small, and idle BLAS threads only slow the start and the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["PYTHONSAFEPATH"] = "1"  # a new worker must import nothing from the working directory
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = rehint.main(prog_name="rehint", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = _FAILED
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except Exception as error:
        from rehint.cli.console import warn

        warn(_explanation(error))
        status = _FAILED
    gc.freeze()  # spares the interpreter a last walk over everything on its way out
    sys.exit(status)


def _explanation(error: Exception) -> str:
    if isinstance(error, RehintError | OSError):
        return f"error: {error}"
    if isinstance(error, MemoryError):
        return "error: out of memory; try fewer paths, or --jobs 1"
    return f"internal error: {error!r}; please report it, with the command that you ran"
