"""A reviewed text, as the client addresses it."""

from dataclasses import dataclass

from lsprotocol import types
from pygls.workspace import PositionCodec

from rehint.hints.findings import Finding
from rehint.metrics.records import Member
from rehint.syntax.locate import Spot
from rehint.workspace.review import Review


@dataclass(frozen=True, slots=True)
class Document:
    uri: str  # just as the client wrote it
    version: int | None
    review: Review
    codec: PositionCodec

    def position(self, row: int, column: int) -> types.Position:
        return types.Position(row, self.codec.client_num_units(self.review.lines[row][:column]))

    def range(self, spot: Spot) -> types.Range:
        return types.Range(self.position(spot.row, spot.start), self.position(spot.row, spot.end))

    def name_range(self, named: Finding | Member) -> types.Range:
        line = named.java_class.line if isinstance(named, Finding) else named.line
        return self.range(self.review.locator.name(line, named.name))

    def code_range(self, first_line: int, last_line: int) -> types.Range:
        first, last = map(self.review.locator.code_span, (first_line, last_line))
        return types.Range(self.range(first).start, self.range(last).end)
