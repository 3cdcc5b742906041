"""A version as the CSV table that `train` and `evaluate` read back."""

from math import isnan

from rehint.reports.tables import Cell, as_csv
from rehint.training.tables import LABEL_COLUMNS
from rehint.training.versions import Version


def version_csv(version: Version, label: str) -> str:
    columns = version.columns | ({} if version.labels is None else {LABEL_COLUMNS[label]: version.labels})
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    rows = [(*key, *map(_cell, own)) for key, own in zip(version.keys, values, strict=True)]
    return as_csv([("path", "class", *columns), *rows])


def _cell(value: float) -> Cell:
    if isnan(value):
        return ""
    return int(value) if value.is_integer() else value
