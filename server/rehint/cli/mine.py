from collections import Counter
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.history import mining
from rehint.history.commits import whole_line
from rehint.model.choices import PAPER_LABEL
from rehint.project.parallel import Effort
from rehint.project.root import Project, repository_project
from rehint.reports.wording import count


@click.command()
@click.argument("repo", type=options.PATH, default=".")
@options.output_format("text", "json")
@click.option("--output", type=options.PATH, metavar="DIR", help="Write a table of metrics for each yearly version.")
@options.until
@options.label
@options.effort
def mine(
    repo: Path, output_format: str, output: Path | None, until: str | None, label: str | None, effort: Effort
) -> None:
    """Print a git history's restructurings, or write its tables."""
    project = repository_project(repo)
    if output:
        _write_tables(project, output, label, until, effort)
        if output_format == "text":
            return
    elif label == PAPER_LABEL:
        raise click.UsageError("the paper's label compares versions, not commits; add --output DIR")
    commits = whole_line(project.require_repository(), until)
    mined = mining.mine(project.require_repository(), commits, effort)
    events = [
        {
            "commit": commit.id,
            "date": commit.date,
            "path": event.path,
            "class": event.class_name,
            "kind": event.kind,
        }
        | {"members": event.members, "targets": event.targets}
        for commit, own in zip(commits, mined, strict=True)
        for event in own.restructurings
        if event.path.startswith(project.prefix) and not project.excludes(event.path.removeprefix(project.prefix))
    ]
    if output_format == "json":
        console.write_json({"events": events})
        return
    lines = [f"{e['commit'][:10]} {e['date']} {e['kind']:14} {e['class']}: {', '.join(e['members'])}" for e in events]
    kinds = "".join(f", {number:,} {kind}" for kind, number in Counter(event["kind"] for event in events).most_common())
    console.write_lines([*lines, f"{count(len(events), 'restructuring')} in {count(len(commits), 'commit')}{kinds}."])


def _write_tables(project: Project, folder: Path, label: str | None, until: str | None, effort: Effort) -> None:
    from rehint.project.mined_tables import replace_tables, require_folder
    from rehint.reports.version_tables import version_csv
    from rehint.training.snapshots import history_series
    from rehint.training.versions import Recipe

    require_folder(folder)
    series = history_series(project, Recipe(label, effort, until, design=True))
    tables = {f"{own.name}.csv": version_csv(own, series.label).encode() for own in series.versions if own.keys}
    removed = replace_tables(folder, tables) if tables else []
    removal = f", and removed {len(removed):,} of an earlier run" if removed else ""
    console.warn(f"wrote {count(len(tables), 'table')} to {folder}{removal}")
