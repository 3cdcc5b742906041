"""What the gate remembers of a class, and how it recognises the class again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from math import log

from msgspec import Struct

from rehint.metrics.records import JavaClass, Metrics

GROWTH_METRICS = ("cyclomatic", "total_operands", "max_cyclomatic")
_LAYOUT_METRICS = ("loc", "max_lines")
_LEAST_OPERANDS_WORTH_RECORDING = 20
_LEAST_LIKENESS_OF_A_NAMESAKE = 0.3
_LEAST_LIKENESS_OF_A_RENAMED_CLASS = 0.6
_CLOSENESS_THAT_IS_ENOUGH = 0.93
_OPERANDS_OF_A_LARGE_CLASS = 300


class ClassState(Struct, frozen=True):
    """No comment or layout changes it."""

    path: str
    name: str
    metrics: Metrics
    members: dict[str, tuple[int, int]]  # complexity and operands of all but the smallest; overloads add up


def state_of(path: str, java_class: JavaClass) -> ClassState:
    metrics = {name: value for name, value in sorted(java_class.metrics.items()) if name not in _LAYOUT_METRICS}
    members = member_sizes(java_class)
    recorded = {name: size for name, size in members.items() if size[1] >= _LEAST_OPERANDS_WORTH_RECORDING}
    return ClassState(path, java_class.name, metrics, recorded)


def member_sizes(java_class: JavaClass) -> dict[str, tuple[int, int]]:
    sizes: dict[str, tuple[int, int]] = {}
    for member in sorted(java_class.members, key=lambda member: member.name):
        complexity, operands = sizes.get(member.name, (0, 0))
        sizes[member.name] = complexity + member.cyclomatic, operands + member.operands
    return sizes


def earlier_selves(before: Sequence[ClassState], after: Sequence[ClassState]) -> list[ClassState | None]:
    """For each class of `after`. It may have moved, or been renamed, or both."""
    found: list[ClassState | None] = [None] * len(after)
    unclaimed = list(before)
    for key, least_likeness in _WAYS_TO_MATCH:
        groups: dict[Hashable, list[ClassState]] = defaultdict(list)
        for state in unclaimed:
            for own in key(state):
                groups[own].append(state)
        pairs = [
            (_likeness(old, new), index, old)
            for index, new in enumerate(after)
            if found[index] is None
            for own in key(new)
            for old in groups.get(own, ())
        ]
        claimed = set()
        for likeness, index, old in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness >= least_likeness and found[index] is None and id(old) not in claimed:
                found[index] = old
                claimed.add(id(old))
        unclaimed = [state for state in unclaimed if id(state) not in claimed]
    return found


def _likeness(old: ClassState, new: ClassState) -> float:
    def closeness(one: float, other: float) -> float:
        return min(one, other) / max(one, other) if max(one, other) > 0 else 1.0

    sizes = [closeness(old.metrics[name], new.metrics[name]) for name in GROWTH_METRICS]
    size = sum(sizes) / len(sizes)
    if min(sizes) >= _CLOSENESS_THAT_IS_ENOUGH or not (old.members and new.members):
        return size
    names = len(old.members.keys() & new.members.keys()) / min(len(old.members), len(new.members))
    shapes = len({*old.members.values()} & {*new.members.values()}) / len({*old.members.values()})
    return (size + 2 * max(names, shapes)) / 3


def _fingerprints(state: ClassState) -> list[Hashable]:
    """A renamed class most likely keeps the name or the shape of one of its largest members."""
    largest = sorted(state.members.items(), key=lambda member: -member[1][1])[:3]
    return [mark for member in largest for mark in member] or [tuple(state.metrics[m] for m in GROWTH_METRICS)]


def _size_bands(state: ClassState) -> list[Hashable]:
    """With its members renamed as well, only its size tells a class. Small ones are all alike, and never matter."""
    operands = state.metrics["total_operands"]
    return [round(log(operands, 1.1)) + step for step in (0, 1)] if operands >= _OPERANDS_OF_A_LARGE_CLASS else []


_WAYS_TO_MATCH: tuple[tuple[Callable[[ClassState], list[Hashable]], float], ...] = (
    (lambda state: [(state.path, state.name)], _LEAST_LIKENESS_OF_A_NAMESAKE),
    (lambda state: [state.name.rpartition(".")[2]], _LEAST_LIKENESS_OF_A_NAMESAKE),
    (_fingerprints, _LEAST_LIKENESS_OF_A_RENAMED_CLASS),
    (_size_bands, _CLOSENESS_THAT_IS_ENOUGH),
    # Last, because a class may have left its body to another and only kept its name.
    (lambda state: [(state.path, state.name)], 0),
)
