"""A proposed refactoring, with its cost and what measuring the changed code shows."""

from typing import Literal

from msgspec import Struct

from rehint.metrics.records import Member, Metrics
from rehint.planning.steps import Plan

# No proposal; the best first step; all that would help a candidate; or all that could be extracted.
Depth = Literal["none", "first", "helpful", "all"]


class Measured(Struct, frozen=True):
    probability: float  # the code score
    metrics: Metrics


class _Proposal(Struct, frozen=True, tag_field="kind"):
    class_name: str
    name: str  # of the new method or class
    alternatives: list[str]
    lines_moved: int
    before: Measured
    after: Measured


class ExtractMethod(_Proposal, frozen=True, tag="extract_method"):
    host: Member
    host_after: Member
    parameters: list[str]
    result: str | None
    start_line: int
    end_line: int
    span: tuple[int, int]  # of the statements, in the text
    call: list[str]  # the lines that take their place
    method: list[str]


class ExtractClass(_Proposal, frozen=True, tag="extract_class"):
    fields: list[str]
    methods: list[str]  # the largest first
    exposed: list[str]  # those that other classes may call, and that leave a delegate behind
    spans: list[tuple[int, int]]  # the first and last line of each member that moves
    callers: list[str]  # members that stay, and would use the new class
    needs: list[str]  # members that stay, and that the new class would use
    opened: list[str] = []  # members on either side that could no longer be private
    obstacle: str | None = None  # why rehint cannot make the move; the callers and needs are then only the least


Proposal = ExtractMethod | ExtractClass


class Advice(Struct, frozen=True):
    """For one class."""

    plan: Plan | None
    proposals: list[Proposal]
    has_failed: bool = False  # by a fault of ours, which must show again in the next run
