"""Metrics tables as versions: which columns name the classes, which are metrics, and which give the label."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import numpy as np

from rehint.errors import RehintError
from rehint.history.commits import YEAR
from rehint.model.choices import PAPER_LABEL, RESTRUCTURING_LABEL
from rehint.model.validation import Floats
from rehint.training.grid import Grid, column_name, read_grid
from rehint.training.numbers import MISSING, numeric_columns
from rehint.training.versions import ClassKey, Recipe, Series, Version, label_by_falling_metrics

# `mine --output` names its label column after the label, so that a table says what it holds.
LABEL_COLUMNS = {RESTRUCTURING_LABEL: "restructured", PAPER_LABEL: "refactored"}
_OWN_LABELS = (*LABEL_COLUMNS.values(), "is_refactored", "refactoring", "label")
_YES = frozenset({"true", "yes", "y", "t", "x", "refactored", "restructured"})
_NO = frozenset({"false", "no", "n", "f", "not_refactored"})
# Defects are counted after a release, so as a feature they would see the future.
_DEFECTS = ("bug", "bugs", "defect", "defects", "defective", "error_count", "error_density")
_VERSIONS = ("version", "release")
_NOT_METRICS = frozenset({"", "id", "line", "commit", "date", "project", *_VERSIONS, *_DEFECTS, *_OWN_LABELS})
_NAMES = ("name", "class", "file", "path", "package", "module")
_SYNONYMS = {
    "loc": ("sloc", "nloc", "total_loc", "loc_total", "lines_of_code", "countlinecode"),
    "cyclomatic": ("cyclomatic_complexity", "v_g", "cc", "ccn", "sumcyclomatic", "complexity"),
    "essential": ("essential_complexity", "ev_g", "sumessential"),
    "total_operands": ("num_operands", "total_opnd", "operands"),
    "max_cc": ("maxcyclomatic",),
}
_SHARE_OF_A_PROJECTS_NAME = 0.9
_TOTAL_COMPLEXITY = "avg_cc * wmc"


def table_series(paths: Sequence[Path], recipe: Recipe) -> Series:
    grids = [part for path in paths for part in _by_version(read_grid(path))]
    own = _own_label_column(grids, recipe)
    versions = [_version(grid, index * YEAR, own) for index, grid in enumerate(grids)]
    if own:
        label = RESTRUCTURING_LABEL if own == LABEL_COLUMNS[RESTRUCTURING_LABEL] else PAPER_LABEL
        return Series(paths[0].name, versions, label, label_columns=[own], has_own_label=True)
    _require_pairs(grids, versions)
    served = _label_by_complexity(grids, versions, recipe.since_first)
    series = Series(paths[0].name, versions, PAPER_LABEL, label_columns=served)
    if not series.labelled():
        raise RehintError("no class is in two of these tables in a row; give versions of one project, oldest first")
    return series


def _own_label_column(grids: Sequence[Grid], recipe: Recipe) -> str | None:
    present = {name for grid in grids for name in grid.header}
    if recipe.label_column:
        if column_name(recipe.label_column) not in present:
            raise RehintError(
                f"{grids[0].path} has no column {recipe.label_column!r}; it has {', '.join(grids[0].header)}"
            )
        return column_name(recipe.label_column)
    names = [LABEL_COLUMNS[recipe.label]] if recipe.label else _OWN_LABELS
    found = next((name for name in names if name in present), None)
    if found is None and recipe.label == RESTRUCTURING_LABEL:
        raise RehintError("these tables have no `restructured` column, and no source to find it in; use --label paper")
    return found


def _by_version(grid: Grid) -> list[Grid]:
    """One file may hold several versions, one below the other."""
    column = next((index for index, name in enumerate(grid.header) if name in _VERSIONS), None)
    rows: dict[str, list[int]] = {}
    for number, row in enumerate(grid.rows):
        rows.setdefault("" if column is None else row[column], []).append(number)
    if len(rows.keys() - {""}) <= 1:
        return [grid]
    return [
        replace(grid, rows=[grid.rows[n] for n in own], places=[grid.places[n] for n in own]) for own in rows.values()
    ]


def _version(grid: Grid, time: int, label_column: str | None) -> Version:
    wanted = [index for index, name in enumerate(grid.header) if name not in _NOT_METRICS and name != label_column]
    numbers = numeric_columns(grid, wanted)
    if not numbers:
        raise RehintError(f"{grid.path} has no column of numbers; give a table of metrics with a header row")
    columns = {grid.header[index]: values for index, values in numbers.items()}
    if len(columns) < len(numbers):
        twice = Counter(grid.header[index] for index in numbers).most_common(1)[0][0]
        raise RehintError(f"{grid.path} has two columns of numbers called {twice}; rename or remove one")
    if "loc" not in columns and (synonym := _column_for("loc", columns)):
        columns["loc"] = columns.pop(synonym)
    labels = _own_labels(grid, grid.header.index(label_column)) if label_column in grid.header else None
    version = Version(grid.path.name, time, _keys(grid, [i for i in wanted if i not in numbers]), columns, labels)
    return version.rows(sorted(range(len(grid.rows)), key=version.keys.__getitem__))


def _keys(grid: Grid, text_columns: list[int]) -> list[ClassKey]:
    """Empty names if no column gives any. A column that is the same in nearly every row names the project."""
    commonest = {index: Counter(row[index] for row in grid.rows).most_common(1)[0][1] for index in text_columns}
    varying = [index for index in text_columns if commonest[index] <= _SHARE_OF_A_PROJECTS_NAME * len(grid.rows)]
    naming = [index for index in varying if any(word in grid.header[index] for word in _NAMES)]
    chosen = sorted(naming or varying[:1], key=grid.header.__getitem__)
    return [("", normalize("NFC", "/".join(row[index] for index in chosen))) for row in grid.rows]


def _own_labels(grid: Grid, index: int) -> Floats:
    if counts := numeric_columns(grid, [index]):
        return np.where(np.isnan(counts[index]), np.nan, counts[index] > 0)
    cells = [row[index].lower().replace(" ", "_") for row in grid.rows]
    for cell, place in zip(cells, grid.places, strict=True):
        if cell not in _YES | _NO | MISSING:
            raise RehintError(
                f"{grid.path}, {place}, column {grid.header[index]}: {cell[:40]!r} is no label; use 1 and 0"
            )
    return np.array([np.nan if cell in MISSING else cell in _YES for cell in cells], dtype=float)


def _require_pairs(grids: Sequence[Grid], versions: Sequence[Version]) -> None:
    remedy = "or name a column that holds the label with --label-column"
    for grid, version in zip(grids, versions, strict=True):
        if 2 * len(set(version.keys)) <= len(version.keys):
            raise RehintError(
                f"{grid.path} cannot give labels: no column names the classes, so its rows cannot be paired "
                f"across versions; add one, {remedy}"
            )
    if len(versions) < 2:
        raise RehintError(f"one version cannot give labels; give two or more tables, oldest first, {remedy}")


def _column_for(metric: str, columns: Sequence[str] | dict[str, Floats]) -> str | None:
    return next((name for name in (metric, *_SYNONYMS[metric]) if name in columns), None)


def _label_by_complexity(grids: Sequence[Grid], versions: Sequence[Version], since_first: bool) -> list[str]:
    """Returns the columns that served."""
    shared = [name for name in versions[0].columns if all(name in version.columns for version in versions)]
    served = [name for metric in _SYNONYMS if metric != "loc" and (name := _column_for(metric, shared))]
    # The mean falls whenever a simple method is added, so only the total that follows from it can serve.
    if not _column_for("cyclomatic", shared) and {"avg_cc", "wmc"} <= set(shared):
        served.append(_TOTAL_COMPLEXITY)
        for version in versions:
            version.columns[_TOTAL_COMPLEXITY] = np.round(version.columns["avg_cc"] * version.columns["wmc"])
    served = served or [name for name in shared if name in ("wmc", "avg_cc")][:1]
    if not served:
        raise RehintError(
            f"{grids[0].path} and the other tables cannot give labels: they share no column for cyclomatic complexity, "
            "essential complexity or total operands; add one, or name a label column with --label-column"
        )
    label_by_falling_metrics(versions, served, since_first=since_first)
    for version in versions:
        version.columns.pop(_TOTAL_COMPLEXITY, None)
    return served
