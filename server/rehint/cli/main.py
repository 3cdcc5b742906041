"""The `rehint` command. Each subcommand is imported only when it is asked for, as start-up time shows."""

import gc
import io
import logging
import os
import sys
from functools import cache
from importlib import import_module

import click

from rehint import __version__
from rehint.errors import RehintError
from rehint.logs import Detail, start_logging

COMMANDS = ("check", "fix", "suggest", "metrics", "report", "train", "evaluate", "mine", "serve")
_FAILED = 2
_INTERRUPTED = 130

_log = logging.getLogger(__name__)


def _be_verbose(_: click.Context, __: click.Parameter, is_given: bool) -> None:
    if is_given:
        start_logging(Detail(steps=True, tracebacks=True))
        _log.debug("version %s, Python %s on %s", __version__, sys.version.split()[0], sys.platform)


_verbose = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_be_verbose,
    help="Log each step, and the traceback of an error.",
)


class _LateCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None


@cache
def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"rehint.cli.{name}"), name)
    return _verbose(command)


@click.group(cls=_LateCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="rehint", message="%(prog)s %(version)s")
@_verbose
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
    start_logging(Detail())
    try:
        status = rehint.main(prog_name="rehint", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = _FAILED
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except Exception as error:
        _explain(error)
        status = _FAILED
    gc.freeze()  # spares the interpreter a last walk over everything on its way out
    sys.exit(status)


def _explain(error: Exception) -> None:
    from rehint.cli.console import warn

    if not isinstance(error, RehintError | OSError | MemoryError):
        _log.error("internal error", exc_info=error)
        return
    _log.debug("stopped", exc_info=error)
    warn("error: out of memory; try fewer paths, or --jobs 1" if isinstance(error, MemoryError) else f"error: {error}")
