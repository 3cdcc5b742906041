"""Estimates the earlier state of methods from a baseline of version 1.

That recorded the cyclomatic complexity and the operands for each name of a member, with overloads added up and
each holder whole. Those are compared with the same sums of today, and what was gained is taken off today's methods.
"""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from rehint.hints.limits import limits_for
from rehint.hints.states import ClassState, MethodState, method_state
from rehint.metrics.records import JavaClass, Member
from rehint.metrics.totals import members_in_version

_LEAST_OPERANDS_RECORDED = 20
_GROWTH_OF_A_RENAMED_METHOD = 1.25
_SHARE_THAT_WAS_SPLIT_OFF = 0.8
_SMALL = limits_for("quiet")

Size = tuple[int, int]


@dataclass(slots=True, eq=False)
class _Entry:
    path: str
    class_name: str
    name: str
    size: Size
    members: list[Member] = field(default_factory=list)
    earlier: Size | None = None

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]


_WAYS_TO_PAIR: tuple[Callable[[_Entry], Hashable], ...] = (
    lambda entry: (entry.path, entry.class_name, entry.name),
    lambda entry: (entry.name, entry.size),
    lambda entry: entry.size,
    lambda entry: (entry.class_name.rpartition(".")[2], entry.name),
    lambda entry: entry.name,
)


def with_estimates(before: Sequence[ClassState], after: Sequence[tuple[str, JavaClass]]) -> list[ClassState]:
    """`before`, with each state of version 1 replaced by the estimates for the classes of `after`."""
    old = [state for state in before if state.members is not None]
    if not old:
        return list(before)
    states = [state for state in before if state.members is None]
    known = {state.path for state in states}
    classes = [(path, c, _entries(path, c)) for path, c in after if path not in known]
    recorded = [_Entry(s.path, s.name, name, size) for s in old for name, size in (s.members or {}).items()]
    _find_earlier_sizes(recorded, [entry for *_, entries in classes for entry in entries])
    metrics = {(state.path, state.name): state.metrics for state in old}
    for path, java_class, entries in classes:
        methods = [state for entry in entries for state in _estimates(entry)]
        states.append(ClassState(path, java_class.name, metrics.get((path, java_class.name), {}), methods))
    return states


def _entries(path: str, java_class: JavaClass) -> list[_Entry]:
    entries: dict[str, _Entry] = {}
    for member in members_in_version(java_class, 1):
        entry = entries.setdefault(member.name, _Entry(path, java_class.name, member.name, (0, 0)))
        entry.size = entry.size[0] + member.cyclomatic, entry.size[1] + member.operands
    for member in java_class.members:
        entries[member.holder or member.name].members.append(member)
    return list(entries.values())


def _find_earlier_sizes(recorded: list[_Entry], current: list[_Entry]) -> None:
    lost = Counter[str]()  # operands, by folder
    for key in _WAYS_TO_PAIR:
        waiting: dict[Hashable, deque[_Entry]] = {}
        for old in recorded:
            waiting.setdefault(key(old), deque()).append(old)
        for entry in current:
            if entry.earlier is None and (queue := waiting.get(key(entry))):
                entry.earlier = queue.popleft().size
                lost[entry.folder] += max(0, entry.earlier[1] - entry.size[1])
        recorded = [old for queue in waiting.values() for old in queue]
    gone = sorted(old.size[::-1] for old in recorded)
    for entry in (entry for entry in current if entry.earlier is None):
        operands = entry.size[1]
        at = bisect_left(gone, (operands / _GROWTH_OF_A_RENAMED_METHOD,))
        if operands < _LEAST_OPERANDS_RECORDED:
            entry.earlier = entry.size
        elif lost[entry.folder] >= _SHARE_THAT_WAS_SPLIT_OFF * operands:
            lost[entry.folder] -= operands
            entry.earlier = entry.size
        elif at < len(gone) and gone[at][0] <= operands * _GROWTH_OF_A_RENAMED_METHOD:
            entry.earlier = gone.pop(at)[::-1]


def _estimates(entry: _Entry) -> Iterator[MethodState]:
    """Growth that is not exactly one new overload is put down to the small overloads, and then to the largest."""
    if entry.earlier is None:
        return
    complexity, operands = (max(0, now - then) for now, then in zip(entry.size, entry.earlier, strict=True))
    members = sorted(entry.members, key=lambda member: member.operands)
    if added := next((m for m in members if (m.cyclomatic, m.operands) == (complexity, operands)), None):
        members.remove(added)
        complexity = operands = 0
    for member in members[:-1]:
        if _SMALL.times_over(member) <= 1:
            complexity, operands = max(0, complexity - member.cyclomatic), max(0, operands - member.operands)
        yield method_state(member)
    for member in members[-1:]:
        yield _less(member, complexity, operands) if complexity or operands else method_state(member)


def _less(member: Member, complexity: int, operands: int) -> MethodState:
    cyclomatic = max(1, member.cyclomatic - complexity)
    cognitive = round(member.cognitive * (cyclomatic - 1) / max(1, member.cyclomatic - 1))
    statements = round(member.logic_statements * max(0, 1 - operands / max(1, member.operands)))
    return MethodState(member.signature, cognitive, cyclomatic, statements, None)
