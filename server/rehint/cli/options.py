"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rehint.cli.console import ProgressBar
from rehint.model.choices import LABELS
from rehint.project.parallel import Effort

Command = Callable[..., Any]
PATH = click.Path(path_type=Path, readable=False)


def paths(name: str = "paths") -> Callable[[Command], Command]:
    return click.argument(name, nargs=-1, type=PATH, callback=lambda _, __, given: given or (Path(),))


def output_format(*formats: str) -> Callable[[Command], Command]:
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", "output_format", type=choice, default=formats[0], help="Output format.")


def effort(command: Command) -> Command:
    """Passes --jobs and --no-cache on as one `effort`."""

    @click.option(
        "--jobs",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Worker processes. Default: one for each core.",
    )
    @click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
    @wraps(command)
    def with_effort(jobs: int | None, no_cache: bool, **others: Any) -> Any:
        bar = ProgressBar()
        try:
            return command(effort=Effort(jobs, not no_cache, bar), **others)
        finally:
            bar.close()

    return with_effort


model = click.option(
    "--model",
    type=PATH,
    metavar="FILE",
    help="Default: the project's .rehint/model.json, else the pretrained model.",
)
# Pass it to `console.results_to`.
output = click.option("--output", type=PATH, metavar="FILE", help="Write the result here, not to standard output.")
until = click.option("--until", metavar="REV", help="Ignore everything after this commit.")
label = click.option(
    "--label",
    type=click.Choice(LABELS, case_sensitive=False),
    help="What counts as refactored. Default: restructuring for source, paper for tables.",
)
label_column = click.option("--label-column", metavar="NAME", help="The column of the tables that holds the label.")
