"""Finds groups of fields and methods that could leave a class together."""

from dataclasses import dataclass

from rehint.metrics.class_graph import Part, parts_of
from rehint.metrics.outline import TypeOutline
from rehint.metrics.records import SeparableGroup
from rehint.metrics.source import Source, last_line_of

_LEAST_METHODS = 3
_LEAST_LINES = 40
_LEAST_SHARE = 0.05
_MOST_SHARE = 0.6
_LINES_OF_AN_ACCESSOR = 4
_MOST_NEEDS = 2
_MOST_MEMBERS = 60
_GROWTH_STEPS = 4


@dataclass(frozen=True, slots=True)
class Group:
    parts: frozenset[Part]

    @property
    def lines(self) -> int:
        return sum(part.lines for part in self.parts)

    @property
    def needs(self) -> set[Part]:
        return {used for part in self.parts for used in part.uses - self.parts if not used.is_constant}

    @property
    def callers(self) -> set[Part]:
        return {user for part in self.parts for user in part.users - self.parts}

    @property
    def ties(self) -> int:
        return sum(len(part.uses & self.parts) for part in self.parts)

    @property
    def crossings(self) -> int:
        inward = sum(len(part.users - self.parts) for part in self.parts)
        needs = self.needs
        return inward + sum(len(part.uses & needs) for part in self.parts)

    @property
    def merit(self) -> float:
        return float(self.lines**0.5 * (self.ties / (self.ties + self.crossings)) ** 2 * 0.7 ** len(self.needs))

    def is_clean(self, class_lines: int) -> bool:
        working = [part for part in self.parts if not part.is_field and part.lines > _LINES_OF_AN_ACCESSOR]
        return (
            len(working) >= _LEAST_METHODS
            and max(_LEAST_LINES, _LEAST_SHARE * class_lines) <= self.lines <= _MOST_SHARE * class_lines
            and len(self.needs) <= _MOST_NEEDS
            and all(part.is_field for part in self.needs)  # those can be handed over; a method is a call back
            and self.ties >= max(1, 1.5 * self.crossings)
        )

    @property
    def stands_alone(self) -> bool:
        """Whether it is a smell, and not merely movable. One method and its helpers are just good style."""
        methods = [part for part in self.parts if not part.is_field]
        entries = [part for part in methods if not part.is_private or part.users - self.parts]
        state = [part for part in self.parts if part.is_field and not part.is_constant]
        if self.needs or self.ties < 2 * self.crossings:
            return False
        if not state:
            working = [part for part in entries if part.lines > _LINES_OF_AN_ACCESSOR]
            return len(working) >= _LEAST_METHODS and not any(part.names_its_class for part in methods)
        intruders = {user for part in state for user in part.users - self.parts if not user.is_fixed}
        return len(entries) > 1 and len(intruders) <= 1


def separable_groups(source: Source, declared: TypeOutline) -> list[SeparableGroup]:
    """The clean groups of a class that stand alone, as plain values."""
    if len(declared.methods) <= _LEAST_METHODS or last_line_of(declared.node) - declared.line < _LEAST_LINES:
        return []
    groups = []
    for group in (group for group in clean_groups(parts_of(source, declared)) if group.stands_alone):
        parts = sorted(group.parts, key=lambda part: (-part.lines, part.spans, part.name))
        methods, fields = ([part.name for part in parts if part.is_field == wanted] for wanted in (False, True))
        groups.append(SeparableGroup(methods, fields, group.lines, min(part.spans[0][0] for part in parts)))
    return groups


def clean_groups(parts: list[Part]) -> list[Group]:
    """Best first. No two share a member."""
    class_lines = sum(part.lines for part in parts)
    order = {part: index for index, part in enumerate(parts)}
    grown: dict[Group, int] = {}
    for seed in parts:
        if _can_move(seed) and (seed.uses or seed.users):
            _grow(seed, order, grown)
    chosen: list[Group] = []
    for group in sorted((g for g in grown if g.is_clean(class_lines)), key=lambda group: -group.merit):
        if all(group.parts.isdisjoint(other.parts) for other in chosen):
            chosen.append(group)
    return chosen


def _can_move(part: Part) -> bool:
    return not (part.is_fixed or part.overrides)


def _grow(seed: Part, order: dict[Part, int], grown: dict[Group, int]) -> None:
    """Starts from one member, and takes in the state or helper that the group leans on most.

    `grown` has the earliest step at which each group was reached: from there on, its growth is known.
    """
    parts = {seed}
    newcomer: Part | None = seed
    for step in range(_GROWTH_STEPS):
        if newcomer is None or len(newcomer.users) > _MOST_MEMBERS:
            return
        parts.add(newcomer)
        if newcomer.is_field:
            parts |= {user for user in newcomer.users if _can_move(user) and _leans_on(user, parts)}
        _take_in_dependants(parts)
        if len(parts) > _MOST_MEMBERS:
            return
        group = Group(frozenset(parts))
        if grown.get(group, _GROWTH_STEPS) <= step:
            return
        grown[group] = step
        wanted = sorted(filter(_can_move, group.needs), key=order.__getitem__)
        newcomer = max(wanted, key=lambda part: len(part.users & parts) / len(part.users), default=None)


def _leans_on(user: Part, parts: set[Part]) -> bool:
    """A method that mostly uses other members stays behind, as a caller."""
    used = {part for part in user.uses if not part.is_constant or part in parts}
    return len(used - parts) <= len(used & parts) + 1


def _take_in_dependants(parts: set[Part]) -> None:
    """Adds what only the group uses, and the methods that use nothing but the group."""
    neighbours: set[Part] = set()
    joining = parts
    while len(parts) <= _MOST_MEMBERS:
        for part in joining:
            neighbours.update(part.uses, part.users)
        neighbours -= parts
        joining = {other for other in neighbours if _can_move(other) and _depends_on(other, parts)}
        if not joining:
            return
        parts |= joining


def _depends_on(part: Part, parts: set[Part]) -> bool:
    outside = part.uses - parts
    has_all_state = not outside or all(used.is_constant for used in outside)
    if not (part.is_private or has_all_state):
        return False
    users = {user for user in part.users if not (user.is_fixed or _is_accessor(user))} if part.is_field else part.users
    if users and users <= parts:
        return True
    return has_all_state and not part.is_field and any(used.is_field and not used.is_constant for used in part.uses)


def _is_accessor(part: Part) -> bool:
    return part.lines <= _LINES_OF_AN_ACCESSOR and len(part.uses) == 1
