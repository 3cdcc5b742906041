"""Reads a CSV or ARFF file, as people save it, into a header and rows of text."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rehint.errors import RehintError
from rehint.project.limits import MAX_TABLE_BYTES
from rehint.project.storage import read_file

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".arff")
_SEPARATORS = (",", ";", "\t", "|")
_SAMPLE_ROWS = 200
_LOOKS_LIKE_A_NUMBER = re.compile(r"[-+]?[\d.,]+")
_SUMMARY_ROWS = ("total", "totals", "grand total", "sum", "average", "mean")


@dataclass(frozen=True, slots=True)
class Grid:
    path: Path
    header: list[str]  # in lower case, with _ between words
    rows: list[list[str]]
    places: list[str]  # where to tell the user that each row is


def column_name(written: str) -> str:
    return re.sub(r"[\W_]+", "_", written.lower()).strip("_")


def read_grid(path: Path) -> Grid:
    text = read_file(path, MAX_TABLE_BYTES).decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise RehintError(f"{path} is not UTF-8 text (a workbook, or UTF-16); save it as CSV UTF-8")
    grid = _read_arff(path, text) if path.suffix.lower() == ".arff" else _read_csv(path, text)
    if not grid.rows:
        raise RehintError(f"{path} has no rows below its header; give a table with a row for each class")
    return grid


def _read_arff(path: Path, text: str) -> Grid:
    import arff

    try:
        content = arff.load(io.StringIO(text, newline=None))
    except arff.ArffException as error:  # its own message cannot be printed if the line holds a %
        raise RehintError(f"{path}, line {error.line}: not valid ARFF ({type(error).__name__}); mend it") from None
    except (ValueError, LookupError, OverflowError) as error:
        raise RehintError(f"{path} is not valid ARFF: {error}") from None
    rows = [["" if cell is None else str(cell) for cell in row] for row in content["data"]]
    header = [column_name(name) for name, _ in content["attributes"]]
    return Grid(path, header, rows, [f"data row {number}" for number in range(1, len(rows) + 1)])


def _read_csv(path: Path, text: str) -> Grid:
    try:
        separator = max(_SEPARATORS, key=lambda separator: _regularity(text, separator))
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        numbered = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise RehintError(f"{path} is not a CSV table: {error}") from None
    # Titles, notes and empty rows fill one cell at most.
    filled = [(line, row) for line, row in numbered if sum(map(bool, row)) > 1]
    first_data = next((at for at, (_, row) in enumerate(filled) if _is_data(row, filled)), len(filled))
    if first_data == 0:
        raise RehintError(f"{path} has no header row; name the columns in the row above the values")
    header = max(reversed([row for _, row in filled[:first_data]]), key=lambda row: sum(map(bool, row)))
    body = [(line, row) for line, row in filled[first_data:] if row != header and not _is_summary(row)]
    named = max(index for index, name in enumerate(header) if name)
    for line, row in body:
        if any(row[len(header) :]) or len(row) < named:
            raise RehintError(f"{path}, line {line}: {len(row)} cells, but the header has {len(header)}; mend that row")
    rows = [(row + [""] * len(header))[: len(header)] for _, row in body]
    return Grid(path, list(map(column_name, header)), rows, [f"line {line}" for line, _ in body])


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """The right separator cuts most rows into the same number of cells."""
    rows = islice(csv.reader(io.StringIO(text[:1_000_000], newline=""), delimiter=separator), _SAMPLE_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_data(row: list[str], filled: list[tuple[int, list[str]]]) -> bool:
    """A title may hold a number too, but it is narrower than the rows below it."""
    typical = filled[len(filled) // 2][1]
    is_wide = 2 * sum(map(bool, row)) > sum(map(bool, typical))
    return is_wide and any(map(_LOOKS_LIKE_A_NUMBER.fullmatch, row))


def _is_summary(row: list[str]) -> bool:
    words = [cell for cell in row if cell and not _LOOKS_LIKE_A_NUMBER.fullmatch(cell)]
    return len(words) == 1 and words[0].lower().rstrip(":") in _SUMMARY_ROWS
