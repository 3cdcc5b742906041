"""The *pattern* of a body: its code without layout, and with one mark for any variable and one for any constant.

Copies have the same pattern, and a table of data is a stretch of it with constants where logic has variables.
"""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from rehint.metrics.code import NUMBER_MARKS
from rehint.metrics.tokens import KEYWORDS, calls, pieces

VARIABLE, CONSTANT = b"\x01", b"\x02"

# A name comes with what selects it and with the parenthesis that calls it, however they are spaced.
# An empty alternative is matched far faster than an optional group.
_WORD = re.compile(rb"""((?:\.\s*+|::\s*+|this\s*+\.\s*+|)[\w$"'\x80-\xff]++(?:\s*+\(|))""")
_LITERAL_WORDS = frozenset({b"true", b"false", b"null"})
_STARTS_OF_A_LITERAL = b"\"'0123456789" + NUMBER_MARKS[1][:1]  # the last is the point of `.5`
_KEPT_WORDS = KEYWORDS | {b"this", b"super", b"var", b"yield", b"when"}
_MOST_WORDS_REMEMBERED = 100_000

_VALUE = rb"[^\x01;{}]*+;"
_ENTRY = rb"\x02,[^;{}?]*+;"
_TABLE = re.compile(
    b"|".join(
        (
            # Calls of one method with constants alone; or, if there are more, with a constant and what goes with it.
            rb"(?<=[;{}])([\w$.\x01]++\()(?:%b(?:\1%b){4,}+|%b(?:\1%b){7,}+)" % (_VALUE, _VALUE, _ENTRY, _ENTRY),
            rb"(?<=[;{}])(?:\x01(?:\[\x02\])++=%b){5,}+" % _VALUE,
            rb"(?<!:)(?:(?:case[\x02\w.,-]++(?::|>))++(?:return|yield|\x01=|(?<=>)(?=[\x02A-Z]|new))%b(?:break;)?){5,}+"
            % _VALUE,
            rb"\x02(?:[^\x01\x02;]*+\x02){7,}+",
        )
    )
)
_CONSTANTS_OF_A_TABLE = 5
_LEAST_ROWS = 5
_ROW_OF_CALLS = re.compile(rb"[;{}]([\w$.\x01]++\()[^;{}]*+;(?:\1[^;{}]*+;){4}")
_ROW_OF_CONSTANTS = re.compile(rb"\x02(?:[^\x01\x02;]*+\x02){7}")


def _may_hold_a_table(marks: bytes) -> bool:
    """A sieve, five times as quick as the search."""
    if marks.count(CONSTANT) < _CONSTANTS_OF_A_TABLE:
        return False
    has_rows = max(marks.count(b"case"), marks.count(b"]=")) >= _LEAST_ROWS
    return has_rows or bool(_ROW_OF_CONSTANTS.search(marks) or _ROW_OF_CALLS.search(marks))


def _is_data(stretch: bytes) -> bool:
    """Rows are alike. A chain that calls one setter after another is code, although it takes only constants."""
    called = calls(stretch) if b")." in stretch and b";" not in stretch else []
    return CONSTANT in stretch and len(set(called)) <= max(_CONSTANTS_OF_A_TABLE, len(called) // 2)


class _Marks(dict[bytes, bytes]):
    """What stands for each word. Types and the names of methods stand for themselves."""

    def __missing__(self, word: bytes) -> bytes:
        if len(self) > _MOST_WORDS_REMEMBERED:
            self.clear()
        mark = self[word] = _mark(b"".join(word.split()).removeprefix(b"this.")) + b"\n" * word.count(b"\n")
        return mark


def _mark(word: bytes) -> bytes:
    name = word.removeprefix(b".")
    if word == b".class":
        return b"." + CONSTANT
    if word.endswith(b"(") or word.startswith(b":") or word in _KEPT_WORDS:
        return word
    if name[:1] in _STARTS_OF_A_LITERAL or name in _LITERAL_WORDS or (name.isupper() and len(name) > 1):
        return word.removesuffix(name) + CONSTANT
    return word if word != name or name[:1].isupper() else VARIABLE


_MARKS = _Marks()


class Pattern:
    def __init__(self, code: bytes) -> None:
        parts = _WORD.split(code)
        parts[1::2] = map(_MARKS.__getitem__, parts[1::2])
        self._lined = b"".join(parts).translate(None, b" \t\r\f")
        self.marks = self._lined.replace(b"\n", b"")

    @cached_property
    def tables(self) -> list[tuple[int, int]]:
        """Where each starts and ends."""
        matches = _TABLE.finditer(self.marks) if _may_hold_a_table(self.marks) else ()
        return [match.span() for match in matches if _is_data(match[0])]

    @property
    def table_lines(self) -> int:
        """Each table still counts as one line."""
        return sum(self._lines_between(start, end) - 1 for start, end in self.tables)

    @property
    def table_statements(self) -> int:
        return sum(max(0, self.marks.count(b";", start, end) - 1) for start, end in self.tables)

    def span_of_pieces(self, first: int, length: int) -> tuple[int, int]:
        return self._piece_starts[first], self._piece_starts[first + length]

    def row_at(self, offset: int) -> int:
        """Counted from the body's first."""
        return bisect_right(self._row_ends, offset)

    def logic_lines_between(self, start: int, end: int) -> int:
        inside = ((max(a, start), min(b, end)) for a, b in self.tables if a < end and start < b)
        return self._lines_between(start, end) - sum(self._lines_between(*table) - 1 for table in inside)

    def _lines_between(self, start: int, end: int) -> int:
        """Those that hold code."""
        return len(set(self._row_ends[self.row_at(start) : self.row_at(end - 1) + 1]))

    @cached_property
    def _piece_starts(self) -> list[int]:
        return [0, *accumulate(map(len, pieces(self.marks)))]

    @cached_property
    def _row_ends(self) -> list[int]:
        return list(accumulate(map(len, self._lined.split(b"\n"))))
