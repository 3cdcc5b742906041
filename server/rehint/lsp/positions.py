"""Between offsets in a text and the client's positions. pygls would also end lines at form feeds and U+2028."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from rehint.syntax.locate import Spot
from rehint.syntax.text import split_lines

_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.lines = split_lines(text)
        self._text = text
        self._codec = codec

    def of_spot(self, spot: Spot) -> types.Range:
        return types.Range(self._at(spot.row, spot.start), self._at(spot.row, spot.end))

    def of_span(self, start: int, end: int) -> types.Range:
        return types.Range(self._of_offset(start), self._of_offset(end))

    def offset(self, position: types.Position) -> int:
        """One past the end of a line or of the text counts as that end."""
        if position.line >= len(self.lines):
            return len(self._text)
        units = list(accumulate(map(self._codec.client_num_units, self.lines[position.line])))
        return self._line_starts[position.line] + bisect_right(units, position.character)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self._text))]

    def _of_offset(self, offset: int) -> types.Position:
        row = bisect_right(self._line_starts, offset) - 1
        return self._at(row, offset - self._line_starts[row])

    def _at(self, row: int, column: int) -> types.Position:
        return types.Position(row, self._codec.client_num_units(self.lines[row][:column]))
