"""Rows as aligned text or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from rehint.reports.escaping import spreadsheet_cell

Cell = str | int | float


def aligned(rows: Sequence[Sequence[str]], text_columns: int = 1) -> list[str]:
    """The first columns hold text, and the rest numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pad = [str.ljust] * text_columns + [str.rjust] * (len(widths) - text_columns)
    return [
        "  ".join(how(cell, width) for how, cell, width in zip(pad, row, widths, strict=True)).rstrip() for row in rows
    ]


def as_csv(rows: Iterable[Sequence[Cell]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows([spreadsheet_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
    return output.getvalue()
