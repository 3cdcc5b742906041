from datetime import date
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.project.parallel import Effort
from rehint.reports.check_text import summary_lines, warnings
from rehint.reports.html import report_html
from rehint.reports.kinds import REPORT
from rehint.workspace.overview import overview_of
from rehint.workspace.workspace import Workspace


@click.command()
@click.argument("path", type=options.PATH, default=".")
@click.option("--output", type=options.PATH, default="rehint-report.html", metavar="FILE", show_default=True)
@click.option(
    "--plans", type=click.IntRange(0), default=8, metavar="N", show_default=True, help="How many files get a plan."
)
@options.model
@options.effort
def report(path: Path, output: Path, plans: int, model: Path | None, effort: Effort) -> None:
    """Write one offline HTML page: how things stand, their trend, and what to fix first."""
    REPORT.require_replaceable(output)
    overview = overview_of(Workspace(effort, model), path, plans)
    for warning in warnings(overview.survey):
        console.warn(warning)
    REPORT.write(output, report_html(overview, date.today(), model).encode(errors="backslashreplace"))
    console.write_lines_about(output, [*summary_lines(overview.survey), f"Wrote {output}."])
