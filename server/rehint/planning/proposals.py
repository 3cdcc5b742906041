"""A proposed refactoring, with its cost and what measuring the changed code shows."""

from typing import Literal

from msgspec import Struct

from rehint.metrics.records import Member, Metrics

# The best first step; all that would help a candidate; or all that could be extracted.
Depth = Literal["first", "helpful", "all"]


class Measured(Struct, frozen=True):
    probability: float  # the code score
    metrics: Metrics


class Rewrite(Struct, frozen=True):
    """Lines `start_line` to `end_line` give way to `call`, and `method` follows line `host_end_line`."""

    start_line: int
    end_line: int
    call: list[str]
    host_end_line: int
    method: list[str]

    def applied_to(self, lines: list[str], first_line: int = 1, last_line: int | None = None) -> list[str]:
        return [
            *lines[first_line - 1 : self.start_line - 1],
            *self.call,
            *lines[self.end_line : self.host_end_line],
            *self.method,
            *lines[self.host_end_line : last_line],
        ]


class _Proposal(Struct, frozen=True, tag_field="kind"):
    class_name: str
    name: str  # of the new method or class
    lines_moved: int
    before: Measured
    after: Measured


class ExtractMethod(_Proposal, frozen=True, tag="extract_method"):
    host: Member
    host_after: Member
    parameters: list[str]
    result: str | None
    rewrite: Rewrite


class ExtractClass(_Proposal, frozen=True, tag="extract_class"):
    fields: list[str]
    methods: list[str]  # the largest first
    exposed: list[str]  # those that other classes may call
    spans: list[tuple[int, int]]  # the first and last line of each member that moves
    callers: list[str]  # members that stay, and would use the new class
    needs: list[str]  # members that stay, and that the new class would use


Proposal = ExtractMethod | ExtractClass
