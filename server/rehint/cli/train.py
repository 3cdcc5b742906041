from collections.abc import Sequence
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.model.choices import WEIGHTINGS
from rehint.project.parallel import Effort
from rehint.reports.training_text import training_lines
from rehint.training.versions import Recipe
from rehint.workspace.training import run_training


@click.command()
@options.paths("sources")
@click.option("--output", type=options.PATH, metavar="FILE", help="Default: .rehint/model.json, if the model earns it.")
@click.option(
    "--weights", type=click.Choice(WEIGHTINGS, case_sensitive=False), default=WEIGHTINGS[0], show_default=True
)
@options.until
@options.label
@options.label_column
@options.effort
def train(
    sources: Sequence[Path],
    output: Path | None,
    weights: str,
    until: str | None,
    label: str | None,
    label_column: str | None,
    effort: Effort,
) -> None:
    """Build a model from your own history.

    SOURCES are git repositories, or versions of one project, oldest first: source folders, or CSV or ARFF tables.
    """
    run = run_training(sources, Recipe(label, effort, until, label_column), weights, output)
    console.write_lines_about(output, training_lines(run))
