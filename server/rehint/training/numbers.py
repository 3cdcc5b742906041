"""Turns a table's columns of text into numbers, whichever way they are written."""

import re

import numpy as np

from rehint.errors import RehintError
from rehint.model.validation import Floats
from rehint.training.grid import Grid

MISSING = frozenset({"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"})
_LARGEST = 1e14
_DECORATION = str.maketrans(
    {" ": None, "\xa0": None, "\u202f": None, "'": None, "\u2019": None, "%": None, "\u2212": "-"}
)
_WITH_POINT = re.compile(r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?")
_WITH_COMMA = re.compile(r"[-+]?(?:(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?")


def numeric_columns(grid: Grid, indexes: list[int]) -> dict[int, Floats]:
    """Those of the columns that hold numbers. One clear decimal mark settles what 1,234 means."""
    cells = {index: [row[index].lower().translate(_DECORATION) for row in grid.rows] for index in indexes}
    marks = {index: {cell: _decimal_marks(cell) for cell in set(own) - MISSING} for index, own in cells.items()}
    numeric = [
        index
        for index in indexes
        if 2 * sum(bool(marks[index].get(c)) for c in cells[index]) > sum(c not in MISSING for c in cells[index])
    ]
    evident = {index: {mark for mark in marks[index].values() if len(mark) == 1} for index in numeric}
    in_table = set[str]().union(*evident.values())
    return {index: _parse(grid, index, cells[index], marks[index], evident[index] or in_table) for index in numeric}


def _decimal_marks(cell: str) -> str:
    """Those with which the cell is a number."""
    return "." * bool(_WITH_POINT.fullmatch(cell)) + "," * bool(_WITH_COMMA.fullmatch(cell))


def _parse(grid: Grid, index: int, cells: list[str], marks: dict[str, str], evident: set[str]) -> Floats:
    def refuse(cell: str, why: str) -> RehintError:
        row = cells.index(cell)
        return RehintError(
            f"{grid.path}, {grid.places[row]}, column {grid.header[index]}: {grid.rows[row][index][:40]!r} {why}"
        )

    values = {}
    for cell in dict.fromkeys(cells):
        if cell in MISSING:
            values[cell] = np.nan
            continue
        if not marks[cell]:
            raise refuse(cell, "is not a number; mend it, or leave the cell empty")
        if len(marks[cell]) > 1 and len(evident) != 1 and "," in cell:
            raise refuse(cell, "may have a decimal comma or a thousands mark; save the numbers with a decimal point")
        mark = marks[cell] if len(marks[cell]) == 1 else "," if evident == {","} else "."
        values[cell] = float(cell.replace("," if mark == "." else ".", "").replace(",", "."))
        if abs(values[cell]) > _LARGEST:
            raise refuse(cell, "is too large for a metric; mend it, or leave the cell empty")
    return np.array([values[cell] for cell in cells])
