"""Finds where a name or an annotation stands in a file's text, which the tree over its code cannot tell."""

import re
from typing import NamedTuple

from rehint.syntax.text import blanked_lines

_KEYWORD = r"(?:@\s*interface|\b(?:class|interface|enum|record))"
_SUPPRESS_WARNINGS = re.compile(r"@\s*(?:java\.lang\.)?SuppressWarnings\s*\(\s*(?:value\s*=\s*)?(\{)?[^)]*\)")
_MODIFIERS_ONLY = re.compile(
    r"\s*(?:(?:public|protected|private|static|final|abstract|strictfp|sealed|non-sealed)\s+)*"
)


class Spot(NamedTuple):
    row: int  # from 0
    start: int  # in characters
    end: int


class Insertion(NamedTuple):
    row: int
    column: int
    text: str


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

    def silencing(self, line: int, name: str, reason: str) -> list[Insertion]:
        """What adds "rehint" to the class's suppressions. Nothing for a compact file, which has no header."""
        spot = self.name(line, name)
        above = "\n".join([*self._lines[: spot.row], self._lines[spot.row][: spot.start]])
        keyword = re.search(rf"{_KEYWORD}\s+$", above[-200:])
        if keyword is None:
            return []
        keyword_at = len(above) - len(keyword[0])
        existing = _SUPPRESS_WARNINGS.search(above, _header_start(above, keyword_at))
        if existing is None:
            row, column = _row_and_column(above, keyword_at)
            before = self._lines[row][:column]
            if not _MODIFIERS_ONLY.fullmatch(before):
                return [Insertion(row, column, f'@SuppressWarnings("rehint") /* {reason} */ ')]
            indent = before[: len(before) - len(before.lstrip())]
            return [Insertion(row, len(indent), f'@SuppressWarnings("rehint") // {reason}\n{indent}')]
        # A second annotation would not compile, so the one that is there gains a value.
        if existing[1]:
            additions = {existing.end(1): '"rehint", ', existing.end(): f" /* {reason} */"}
        else:
            value_at = existing.start() + max(existing[0].rfind("="), existing[0].find("(")) + 1
            additions = {value_at: '{"rehint", ', existing.end() - 1: "}", existing.end(): f" /* {reason} */"}
        return [Insertion(*_row_and_column(above, at), text) for at, text in additions.items()]


def _header_start(code: str, keyword_at: int) -> int:
    """Just after the declaration before. Braces in an annotation's parentheses end nothing."""
    depth = 0
    for index in range(keyword_at - 1, -1, -1):
        depth += (code[index] == ")") - (code[index] == "(")
        if depth == 0 and code[index] in ";{}":
            return index + 1
    return 0


def _row_and_column(code: str, offset: int) -> tuple[int, int]:
    return code.count("\n", 0, offset), offset - code.rfind("\n", 0, offset) - 1
