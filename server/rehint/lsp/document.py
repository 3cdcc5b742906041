"""A review, laid over a text as the client addresses it."""

from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from rehint.edits.difference import followed_row
from rehint.hints.findings import Finding, Hint
from rehint.lsp.positions import Positions
from rehint.metrics.records import Member, Problem
from rehint.syntax.locate import Locator
from rehint.workspace.review import Review


@dataclass(frozen=True)
class Document:
    uri: str  # just as the client wrote it
    version: int | None
    text: str
    review: Review  # of an earlier text while someone types, or while a problem lasts
    problem: Problem | None
    codec: PositionCodec

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text, self.codec)

    def still_has(self, line: int) -> bool:
        return self._row(line) is not None

    def line(self, reviewed_line: int) -> int:
        """Where a line of the reviewed text stands now."""
        row = self._row(reviewed_line)
        return min(reviewed_line, len(self.positions.lines)) if row is None else row + 1

    def name_range(self, named: Hint | Member) -> types.Range:
        name = named.name if isinstance(named, Finding | Member) else named.member.name
        return self.positions.of_spot(self._locator.name(self.line(named.line), name))

    def code_range(self, first_line: int, last_line: int) -> types.Range:
        first, last = (self.positions.of_spot(self._locator.code_span(self.line(n))) for n in (first_line, last_line))
        return types.Range(first.start, last.end)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.text)

    def _row(self, line: int) -> int | None:
        if self.text == self.review.text:
            return line - 1
        return followed_row(self.review.lines, self.positions.lines, line - 1)
