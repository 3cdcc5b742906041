"""Judges the methods that a change touched. It goes by smells alone, so no model or history moves it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rehint.hints.findings import Finding
from rehint.hints.lineage import Lineage, Version, shingles
from rehint.hints.smells import Place, Smell, method_smells, smells_of
from rehint.hints.states import ClassState, MethodState
from rehint.hints.twins import may_have_twins
from rehint.metrics import tokens
from rehint.metrics.records import Member

Kind = Literal["new", "worse", "improved"]

_LEAST_COGNITIVE_GROWTH = 5
_LEAST_LINES_OF_GROWTH = 15
_USUAL_LINES_FOR_A_STATEMENT = 1.5
# A copy was added if this much of its code is fresh, and its method gained this many of its statements.
_FRESH_SHARE_OF_A_NEW_COPY = 0.6
_GAINED_SHARE_OF_A_NEW_COPY = 0.5


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    finding: Finding
    member: Member
    smells: list[Smell]  # those that fail the gate; for an improvement, those that are left
    before: MethodState | None = None
    class_before: ClassState | None = None

    @property
    def fails(self) -> bool:
        return self.kind != "improved"


class Gate:
    def __init__(self, lineage: Lineage) -> None:
        self._lineage = lineage

    def needs_twins(self, finding: Finding) -> bool:
        """Whether a method of it may be a new copy of one that stands anywhere in the project."""
        return any(may_have_twins(member) and self._is_new_code(member, None) for member in self._touched(finding))

    def changes(self, finding: Finding, worse_percent: float) -> Iterator[Change]:
        touched = self._touched(finding)
        for member in touched:
            if change := self._judge(finding, member, worse_percent):
                yield change
        if any(member.fingerprint for member in touched) or (touched and finding.java_class.repeats):
            yield from self._added_duplicates(finding, touched)

    def _touched(self, finding: Finding) -> list[Member]:
        members = [] if finding.suppressed else finding.java_class.members
        return [m for m in members if not (m.suppressed or m.generated or self._lineage.is_unchanged(m))]

    def _judge(self, finding: Finding, member: Member, worse_percent: float) -> Change | None:
        smells = list(method_smells(member, finding.limits))
        namesake = self._lineage.namesake(member)
        if namesake and _has_improved(finding, namesake.state, member, worse_percent):
            return Change("improved", finding, member, smells, namesake.state, namesake.owner)
        if not smells or (namesake and not _has_grown(namesake.state, member, worse_percent)):
            return None
        origin = self._lineage.past(member).origin
        if origin and not _has_grown(origin.state, member, worse_percent):
            return None
        earlier: Version | None = origin or namesake
        if earlier is None:
            return Change("new", finding, member, smells)
        kind: Kind = "worse" if _was_over(finding, earlier.state, member) else "new"
        return Change(kind, finding, member, smells, earlier.state, earlier.owner)

    def _added_duplicates(self, finding: Finding, touched: Sequence[Member]) -> Iterator[Change]:
        judged = set(map(id, touched))
        for smell in smells_of(finding.java_class, finding.limits, finding.location, finding.standard.twins):
            added = (place for place in reversed(smell.places) if id(place.member) in judged and self._is_added(place))
            if place := next(added, None):
                namesake = self._lineage.namesake(place.member)
                yield Change("new", finding, place.member, [smell], None, namesake.owner if namesake else None)

    def _is_added(self, place: Place) -> bool:
        return self._is_new_code(place.member, place.pieces)

    def _is_new_code(self, member: Member, pieces: range | None) -> bool:
        """Not if old code was only edited until it equals another, or was moved beside its twin."""
        skeleton = member.skeleton
        if pieces:
            skeleton = b"".join(tokens.pieces(skeleton.encode())[pieces.start : pieces.stop]).decode()
        if namesake := self._lineage.namesake(member):
            share = 1 if namesake.state.skeleton is None else _GAINED_SHARE_OF_A_NEW_COPY
            if member.logic_statements - namesake.state.statements < share * skeleton.count(";"):
                return False
        code = shingles(skeleton)
        return (code & self._lineage.past(member).fresh).total() >= _FRESH_SHARE_OF_A_NEW_COPY * code.total()


def _lines_worth(statements: int, member: Member) -> float:
    """In the method's own style, so that reformatting adds nothing."""
    return statements * member.logic_lines / max(1, member.logic_statements)


def _has_grown(before: MethodState, member: Member, worse_percent: float) -> bool:
    return _is_much(
        member.cognitive - before.cognitive, member.logic_statements - before.statements, before, member, worse_percent
    )


def _has_improved(finding: Finding, before: MethodState, member: Member, worse_percent: float) -> bool:
    cognitive, statements = before.cognitive - member.cognitive, before.statements - member.logic_statements
    if min(cognitive, statements) < 0 or not _was_over(finding, before, member):
        return False
    is_mended = finding.limits.times_over(member) <= 1 and max(cognitive, statements) > 0
    return is_mended or _is_much(cognitive, statements, before, member, worse_percent)


def _is_much(cognitive: int, statements: int, before: MethodState, member: Member, percent: float) -> bool:
    return (cognitive >= _LEAST_COGNITIVE_GROWTH and 100 * cognitive > percent * before.cognitive) or (
        _lines_worth(statements, member) >= _LEAST_LINES_OF_GROWTH and 100 * statements > percent * before.statements
    )


def _was_over(finding: Finding, before: MethodState, member: Member) -> bool:
    """Earlier lines are not known. A method that has shrunk to little no longer tells its style."""
    lines = _lines_worth(before.statements, member)
    if member.logic_statements < before.statements / 2:
        lines = before.statements * _USUAL_LINES_FOR_A_STATEMENT
    return before.cognitive > finding.limits.max_cognitive or lines > finding.limits.max_lines
