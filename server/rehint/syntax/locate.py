"""Finds where a name stands in a file's text, which the tree over its code cannot tell."""

import re
from typing import NamedTuple

from rehint.syntax.text import blanked_lines

_KEYWORD = r"(?:@\s*interface|\b(?:class|interface|enum|record))"


class Spot(NamedTuple):
    row: int  # from 0
    start: int  # in characters
    end: int


class Locator:
    def __init__(self, text: str) -> None:
        self._lines = blanked_lines(text)

    def name(self, line: int, name: str) -> Spot:
        """Of a class or a member. One that is spelt with escapes, or has no name, gets the nearest word."""
        row = min(line, len(self._lines)) - 1
        own = rf"(?<![\w$])({re.escape(name.rpartition('.')[2])})(?![\w$])"
        for pattern in (rf"{_KEYWORD}\s+{own}", rf"{own}\s*\(", own, rf"{_KEYWORD}\s+([^\s{{<(]+)", r"(\S+)"):
            if match := re.search(pattern, self._lines[row]):
                return Spot(row, *match.span(1))
        return Spot(row, 0, 0)

    def code_span(self, line: int) -> Spot:
        """A line without its indentation and its comments."""
        code = self._lines[line - 1]
        return Spot(line - 1, len(code) - len(code.lstrip()), len(code.rstrip()))
