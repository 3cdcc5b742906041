from pathlib import Path

import click

from rehint.cli import console, options
from rehint.project.parallel import Effort
from rehint.reports.check_text import summary_lines, warnings
from rehint.reports.html import report_html
from rehint.reports.kinds import REPORT
from rehint.workspace.suggesting import suggestions_for
from rehint.workspace.trends import trends
from rehint.workspace.workspace import Workspace


@click.command()
@click.argument("path", type=options.PATH, default=".")
@click.option("--output", type=options.PATH, default="rehint-report.html", metavar="FILE", show_default=True)
@options.model
@options.effort
def report(path: Path, output: Path, model: Path | None, effort: Effort) -> None:
    """Write one self-contained HTML page."""
    REPORT.require_replaceable(output)
    workspace = Workspace(effort, model)
    survey = workspace.survey(workspace.find([path]))
    for warning in warnings(survey):
        console.warn(warning)
    advice = suggestions_for(survey, survey.candidates, "helpful", effort, with_precedents=False)
    root = path.resolve() if path.is_dir() else path.resolve().parent
    page = report_html(root, survey, advice, trends(survey, survey.candidates, effort))
    REPORT.write(output, page.encode(errors="backslashreplace"))
    console.write_lines_about(output, [*summary_lines(survey), f"Wrote {output}."])
