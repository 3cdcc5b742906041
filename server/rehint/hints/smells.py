"""A *smell* is one thing to mend. It has a place, a value and a limit, and ends when the code is within the limit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from rehint.hints.limits import Limits
from rehint.hints.twins import LEAST_LINES_OF_A_TWIN, Twins, may_have_twins
from rehint.metrics.records import LEAST_LINES_OF_A_GROUP, LEAST_LINES_OF_A_RUN, JavaClass, Member, SeparableGroup

Kind = Literal["tangled_method", "long_method", "duplicate", "separable"]

MOST_PLACES = 100  # or a thousand copies would each list a thousand
# Beside a method that is just over its limit, which has severity 1.
_SEVERITY_OF_A_GROUP = 0.3
_SPARE_LINES_OF_SEVERITY_ONE = 50


@dataclass(frozen=True, slots=True)
class Place:
    """Where one copy of a duplicate stands."""

    location: str
    class_name: str
    member: Member
    start_line: int
    end_line: int
    pieces: range | None = None  # of the member's skeleton; None for the whole method


@dataclass(frozen=True, slots=True)
class Smell:
    kind: Kind
    member: Member | None  # for a duplicate that of its first place; None for a group
    value: int  # cognitive complexity for a tangled method, and otherwise lines
    limit: int
    places: tuple[Place, ...] = ()  # of a duplicate; those in its own class come first
    copies: int = 0  # more than its places if there are over `MOST_PLACES` in other classes
    group: SeparableGroup | None = None

    @property
    def line(self) -> int:
        if self.places:
            return self.places[0].start_line
        return self.member.line if self.member else self.group.line if self.group else 0

    @property
    def severity(self) -> float:
        if self.kind == "duplicate":
            return self.value * (self.copies - 1) / _SPARE_LINES_OF_SEVERITY_ONE
        return _SEVERITY_OF_A_GROUP if self.group else self.value / self.limit

    @property
    def members(self) -> list[Member]:
        """Those that it lies in."""
        return [place.member for place in self.places] or ([self.member] if self.member else [])

    def lies_in(self, member: Member) -> bool:
        return any(host is member for host in self.members)


def smells_of(
    java_class: JavaClass, limits: Limits, location: str = "", twins: Twins | None = None, *, silenced: bool = False
) -> list[Smell]:
    """Worst first. Without the project's `twins`, only the class's own copies are seen.

    With `silenced`, members count although they have a suppression.
    """
    if twins is None:
        twins = Twins()
        twins.record(location, [java_class])
    members = [m for m in java_class.members if not m.generated and (silenced or not m.suppressed)]
    copied = list(_copied_methods(java_class, members, location, twins))
    smells = [
        *(smell for member in members for smell in method_smells(member, limits)),
        *copied,
        *_repeated_runs(java_class, members, location, copied),
        *(Smell("separable", None, g.lines, LEAST_LINES_OF_A_GROUP - 1, group=g) for g in java_class.groups or ()),
    ]
    return sorted(smells, key=lambda smell: (-smell.severity, smell.line))


def by_member(smells: Iterable[Smell]) -> dict[int, list[Smell]]:
    """The smells that lie in each member, by its `id`."""
    index: dict[int, list[Smell]] = {}
    for smell in smells:
        for member in set(map(id, smell.members)):
            index.setdefault(member, []).append(smell)
    return index


def method_smells(member: Member, limits: Limits) -> Iterator[Smell]:
    """Those that the member's own size makes."""
    if member.cognitive > limits.max_cognitive:
        yield Smell("tangled_method", member, member.cognitive, limits.max_cognitive)
    if member.logic_lines > limits.max_lines:
        yield Smell("long_method", member, member.logic_lines, limits.max_lines)


def _copied_methods(java_class: JavaClass, members: list[Member], location: str, twins: Twins) -> Iterator[Smell]:
    by_fingerprint: dict[int, list[Member]] = {}
    for member in members:
        if member.fingerprint:
            by_fingerprint.setdefault(member.fingerprint, []).append(member)
    for copies in by_fingerprint.values():
        if not any(map(may_have_twins, copies)):
            continue
        everywhere = twins.of(copies[0])
        here = location, java_class.name, java_class.line
        others = (t for t in everywhere if (t.location, t.java_class.name, t.java_class.line) != here)
        places = [Place(location, java_class.name, member, member.line, member.end_line) for member in copies]
        places += (
            Place(t.location, t.java_class.name, t.member, t.member.line, t.member.end_line)
            for t in islice(others, MOST_PLACES)
        )
        if len(places) > 1:
            lines, number = max(member.logic_lines for member in copies), max(len(places), len(everywhere))
            yield Smell("duplicate", copies[0], lines, LEAST_LINES_OF_A_TWIN - 1, tuple(places), number)


def _repeated_runs(java_class: JavaClass, members: list[Member], location: str, copied: list[Smell]) -> Iterator[Smell]:
    counted = set(map(id, members)) if java_class.repeats else set()
    whole = {smell.member.fingerprint for smell in copied if smell.member}
    for repeat in java_class.repeats:
        runs = [(member, run) for run in repeat.runs if id(member := java_class.members[run.member]) in counted]
        hosts = {member.fingerprint for member, _ in runs}
        is_said = len(hosts) == 1 and hosts <= whole and len({run.member for _, run in runs}) == len(runs)
        if len(runs) > 1 and not is_said:
            places = tuple(
                Place(
                    location,
                    java_class.name,
                    member,
                    run.start_line,
                    run.end_line,
                    range(run.first_piece, run.first_piece + repeat.pieces),
                )
                for member, run in runs
            )
            lines = max(run.lines for _, run in runs)
            yield Smell("duplicate", runs[0][0], lines, LEAST_LINES_OF_A_RUN - 1, places, len(places))
