from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rehint.cli import console, options
from rehint.project.locations import real_path
from rehint.project.parallel import Effort
from rehint.project.storage import is_standard_output
from rehint.reports.check_text import check_lines, warnings
from rehint.reports.kinds import CHECK_RESULTS
from rehint.reports.wording import count
from rehint.workspace import checking
from rehint.workspace.workspace import Workspace

if TYPE_CHECKING:
    from rehint.workspace.gating import Verdict

_GATE_FAILED = 1


@click.command()
@options.paths()
@options.output_format("text", "json", "sarif", "gitlab", "github")
@click.option("--all", "everything", is_flag=True, help="List every class and method, flagged or not.")
@click.option(
    "--since",
    metavar="REV",
    help="Fail on methods and duplicates that are new or worse since the merge base with REV.",
)
@click.option("--baseline", type=options.PATH, metavar="FILE", help="Fail on what is new or worse than this baseline.")
@click.option("--write-baseline", type=options.PATH, metavar="FILE", help="Record the classes as they are now.")
@click.option("--hook", is_flag=True, help="As --since, with the revision that suits a pre-commit hook.")
@options.output
@options.model
@options.effort
def check(
    paths: Sequence[Path],
    output_format: str,
    everything: bool,
    since: str | None,
    baseline: Path | None,
    write_baseline: Path | None,
    hook: bool,
    output: Path | None,
    model: Path | None,
    effort: Effort,
) -> int:
    """Print the classes and methods to refactor, most likely first, with their smells."""
    if sum(option is not None for option in (since, baseline, write_baseline)) > 1:
        raise click.UsageError("give only one of --since, --baseline and --write-baseline")
    if output and write_baseline and real_path(output) == real_path(write_baseline):
        raise click.UsageError("give --output and --write-baseline a file each")
    with console.results_to(output, CHECK_RESULTS[output_format]):
        workspace = Workspace(effort, model)
        if since is None and not (baseline or write_baseline or hook):
            survey = workspace.survey(workspace.find(paths), everything=everything)
            result = checking.check(
                workspace,
                survey,
                everything=everything,
                first_steps=output_format != "text",
                with_plans=output_format in ("text", "json"),
            )
        else:
            verdict = _gate(workspace, paths, since, baseline, write_baseline)
            result = checking.gate_check(workspace, verdict, everything=everything)
        for warning in warnings(result.survey):
            console.warn(warning)
        if output or not (write_baseline and is_standard_output(write_baseline)):
            _print(result, output_format)
    return _GATE_FAILED if result.failures else 0


def _gate(
    workspace: Workspace, paths: Sequence[Path], since: str | None, baseline: Path | None, new_baseline: Path | None
) -> "Verdict":
    from rehint.workspace.gate_baseline import gate_baseline, write_baseline
    from rehint.workspace.gate_since import gate_since

    if new_baseline:
        verdict = write_baseline(workspace, paths, new_baseline)
        classes = count(len(verdict.survey.findings), "class", "classes")
        console.warn(f"wrote {new_baseline}; the gate lets {classes} pass as they are")
        return verdict
    return gate_baseline(workspace, paths, baseline) if baseline else gate_since(workspace, paths, since)


def _print(result: checking.Check, output_format: str) -> None:
    if output_format == "text":
        console.write_lines(check_lines(result))
        return
    from rehint.reports import ci, documents

    if output_format == "github":
        console.write("".join(f"{line}\n" for line in ci.github(result)))
    else:
        console.write_json(
            {"json": documents.check_document, "sarif": ci.sarif, "gitlab": ci.gitlab}[output_format](result)
        )
