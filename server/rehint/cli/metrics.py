from collections.abc import Sequence
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.metrics.catalogue import ALL_METRICS
from rehint.metrics.coupling import add_project_attributes
from rehint.project.parallel import Effort
from rehint.project.scan import scan
from rehint.reports.check_text import warnings
from rehint.reports.documents import member_document, unread
from rehint.reports.escaping import shown_path
from rehint.reports.tables import aligned, as_csv
from rehint.reports.wording import number
from rehint.workspace.workspace import Survey, Workspace

# What fits a terminal. CSV and JSON have every metric.
_TABLE_METRICS = {
    "loc": "loc",
    "weighted_methods": "methods",
    "cyclomatic": "cyclomatic",
    "max_cyclomatic": "max",
    "essential": "essential",
    "cognitive": "cognitive",
    "total_operands": "operands",
    "coupling_between_objects": "coupling",
    "maintainability_index": "MI",
}


@click.command()
@options.paths()
@options.output_format("table", "csv", "json")
@options.effort
def metrics(paths: Sequence[Path], output_format: str, effort: Effort) -> None:
    """Print every class's metrics. CSV and JSON have all of them."""
    files = Workspace(effort).find(paths)
    readings = scan(files, effort, production_only=False, design=True)
    add_project_attributes([reading.measure for reading in readings])
    survey, classes = Survey(), []
    for file, reading in zip(files, readings, strict=True):
        survey.note(file, reading)
        classes += [(shown_path(file.location), java_class) for java_class in reading.measure.classes]
    for warning in warnings(survey):
        console.warn(warning)
    if output_format == "json":
        documents = [
            {"path": path, "name": c.name, "line": c.line, "kind": c.kind}
            | {
                "metrics": {name: c.metrics[name] for name in ALL_METRICS},
                "members": list(map(member_document, c.members)),
            }
            for path, c in classes
        ]
        console.write_json({"classes": documents, **unread(survey)})
    elif output_format == "csv":
        rows = [(path, c.name, c.line, *(c.metrics[name] for name in ALL_METRICS)) for path, c in classes]
        console.write(as_csv([("path", "name", "line", *ALL_METRICS), *rows]))
    else:
        cells = [[c.name, *(number(c.metrics[name]) for name in _TABLE_METRICS)] for _, c in classes]
        places = ["path", *(f"{path}:{c.line}" for path, c in classes)]
        table = aligned([["class", *_TABLE_METRICS.values()], *cells])
        console.write_lines(f"{row}  {place}" for row, place in zip(table, places, strict=True))
