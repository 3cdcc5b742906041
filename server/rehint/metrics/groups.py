"""Finds groups of fields and methods that are a class of their own in all but name. It runs on every scan."""

import re
from dataclasses import dataclass
from functools import cached_property

from rehint.metrics import tokens
from rehint.metrics.class_graph import Part, parts_of
from rehint.metrics.outline import TypeOutline, package_of
from rehint.metrics.records import LEAST_LINES_OF_A_GROUP, SeparableGroup
from rehint.metrics.source import Source, last_line_of
from rehint.metrics.themes import shares_of_words, telling_words

LEAST_METHODS = 3
_LEAST_SHARE = 0.05
MOST_SHARE = 0.6
_LINES_OF_AN_ACCESSOR = 4
_MOST_NEEDS = 2
MOST_MEMBERS = 60
_GROWTH_STEPS = 4
_LEAST_SHARE_OF_A_THEME = 0.5
_IMPORT = re.compile(rb"import\s+([\w.]+\.)(\w+)\s*;")
_NATIVE = re.compile(rb"native(?<![\w$]native)\s")
_EXTENDS = re.compile(rb"\bextends\s")
_IMPLEMENTS = re.compile(rb"\bimplements\s")
_SERIALIZABLE = re.compile(rb"\bSerializable\b")


@dataclass(frozen=True)
class Group:
    parts: frozenset[Part]

    @cached_property
    def methods(self) -> list[Part]:
        """The largest first."""
        return sorted((part for part in self.parts if not part.is_field), key=lambda p: (-p.lines, p.spans, p.name))

    @cached_property
    def fields(self) -> list[Part]:
        return sorted((part for part in self.parts if part.is_field), key=lambda part: (part.spans, part.name))

    @cached_property
    def lines(self) -> int:
        return sum(part.lines for part in self.parts)

    @cached_property
    def needs(self) -> set[Part]:
        return {used for part in self.parts for used in part.uses - self.parts if not used.is_constant}

    @cached_property
    def callers(self) -> set[Part]:
        return {user for part in self.parts for user in part.users - self.parts}

    @cached_property
    def ties(self) -> int:
        return sum(len(part.uses & self.parts) for part in self.parts)

    @cached_property
    def crossings(self) -> int:
        inward = sum(len(part.users - self.parts) for part in self.parts)
        needs = self.needs
        return inward + sum(len(part.uses & needs) for part in self.parts)

    @cached_property
    def merit(self) -> float:
        return float(self.lines**0.5 * (self.ties / (self.ties + self.crossings)) ** 2 * 0.7 ** len(self.needs))

    @cached_property
    def theme(self) -> float:
        return max(self.words.values(), default=0)

    @cached_property
    def words(self) -> dict[str, float]:
        return shares_of_words([method.name for method in self.methods])

    @property
    def plain(self) -> SeparableGroup:
        methods, fields = ([part.name for part in parts] for parts in (self.methods, self.fields))
        return SeparableGroup(methods, fields, self.lines, min(part.spans[0][0] for part in self.parts))

    def is_clean(self, class_lines: int) -> bool:
        working = [method for method in self.methods if method.lines > _LINES_OF_AN_ACCESSOR]
        return (
            len(working) >= LEAST_METHODS
            and max(LEAST_LINES_OF_A_GROUP, _LEAST_SHARE * class_lines) <= self.lines <= MOST_SHARE * class_lines
            and len(self.needs) <= _MOST_NEEDS
            and all(part.is_field for part in self.needs)  # those can be handed over; a method is a call back
            and self.ties >= max(1, 1.5 * self.crossings)
        )

    def stands_alone(self) -> bool:
        """Whether it is a smell, and not merely movable. One method and its helpers are just good style."""
        working = [method for method in self.methods if method.statements > 1]
        entries = [method for method in self.methods if not method.is_private or method.users - self.parts]
        callers = {user for method in entries for user in method.users - self.parts}
        uses = len(callers) + sum(not method.is_private for method in working)
        if self.needs or self.ties < 2 * self.crossings or len(working) < LEAST_METHODS or uses < 2:
            return False
        if any(not (field.is_constant or field.is_given) for field in self.fields):
            return len(entries) > 1
        return (
            sum(method.lines > _LINES_OF_AN_ACCESSOR for method in entries) >= LEAST_METHODS
            and self.theme >= _LEAST_SHARE_OF_A_THEME
            and not any(method.names_its_class for method in self.methods)
        )


class OldClass:
    """What the text of a class tells, without resolving a name, about whether a group could be moved out of it."""

    def __init__(self, source: Source, declared: TypeOutline) -> None:
        self._source, self._declared = source, declared
        body = declared.node.child_by_field_name("body")
        header = source.code[declared.node.start_byte : body.start_byte] if body else b""
        self._is_final = b"final" in header.split()
        self._is_closed = (
            not header
            or declared.kind not in ("class", "enum", "record")
            or b"@Deprecated" in header
            or b"import lombok" in source.code
            or _NATIVE.search(source.code) is not None
            or (_SERIALIZABLE.search(header) is not None and not _declares_a_version(source, declared))
        )
        self._has_a_superclass = _EXTENDS.search(header) is not None
        self._keeps_its_state = (
            declared.kind != "class"
            or self._has_a_superclass
            or _may_be_copied(source, b"".join(_IMPLEMENTS.split(header)[1:]))
        )
        self._words = set(telling_words(declared.name.rpartition(".")[2]))

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self._source, self._declared)

    @property
    def may_let_any_go(self) -> bool:
        """Told without its parts, which are dear."""
        if self._is_closed or not self._has_a_superclass:
            return not self._is_closed
        code = self._source.code
        heads = (code[method.start_byte : method.children[0].end_byte] for method in self._declared.methods)
        return sum(b"static" in head for head in heads) >= LEAST_METHODS

    def is_about(self, group: Group) -> bool:
        """Then the group is what the class is for: its subject, its core, or some of the tools that it offers."""
        if any(group.words.get(word, 0) >= _LEAST_SHARE_OF_A_THEME for word in self._words):
            return True
        rest = [part for part in self.parts if part not in group.parts and not part.is_fixed]
        offered, offered_by_the_rest = (
            sum(part.lines for part in parts if not (part.is_private or part.is_field)) for parts in (group.parts, rest)
        )
        has_all_state = any(not f.is_static for f in group.fields) and all(p.is_static for p in rest if p.is_field)
        if has_all_state and 2 * offered > 3 * offered_by_the_rest:
            return True
        is_a_toolbox = all(part.is_static for part in self.parts if not part.is_fixed)
        return is_a_toolbox and 2 * sum(part.lines for part in group.parts if part.is_private) < group.lines

    def lets_go(self, group: Group) -> bool:
        state = [part for part in (*group.fields, *group.needs) if not part.is_static]
        is_static = all(method.is_static for method in group.methods)
        if self._is_closed or (state and self._keeps_its_state) or (self._has_a_superclass and not is_static):
            return False
        if any(part.is_bound for part in group.parts if not (part.is_field and part.is_static)):
            return False
        if not all(part.is_field and part.is_final for part in group.needs):
            return False
        return all(self._is_free(part, group) for part in group.parts)

    def _is_free(self, part: Part, group: Group) -> bool:
        if part.is_field:
            outsiders = [user for user in part.users - group.parts if not user.is_constructor]
            return part.is_constant or (part.is_private and not outsiders)
        is_overridable = not (part.is_private or part.is_static or part.is_final or self._is_final)
        return not (is_overridable and part.users & group.parts)


def _declares_a_version(source: Source, declared: TypeOutline) -> bool:
    declarators = (node for field in declared.fields for node in field.children_by_field_name("declarator"))
    return any(source.text(node.children[0]) == "serialVersionUID" for node in declarators)


def _may_be_copied(source: Source, interfaces: bytes) -> bool:
    """Field by field. A library's interface may extend Serializable."""
    names = set(tokens.operands(interfaces))
    if not names:
        return False
    own = ".".join(package_of(source).split(".")[:2]).encode()
    imported = (match[1] for match in _IMPORT.finditer(source.code) if match[2] in names)
    is_foreign = not all(package.startswith((b"java.", own)) for package in imported)
    return is_foreign or not names.isdisjoint((b"Serializable", b"Externalizable", b"Cloneable"))


def separable_groups(source: Source, declared: TypeOutline) -> list[SeparableGroup]:
    """The groups that are smells, as plain values."""
    if len(declared.methods) <= LEAST_METHODS or last_line_of(declared.node) - declared.line < LEAST_LINES_OF_A_GROUP:
        return []
    return [group.plain for group in smelling_groups(OldClass(source, declared))]


def smelling_groups(old_class: OldClass) -> list[Group]:
    """Best first. No two share a member."""
    if not old_class.may_let_any_go:
        return []
    parts = old_class.parts
    class_lines = sum(part.lines for part in parts)
    clean = (group for group in grown_groups(parts) if group.is_clean(class_lines))
    chosen: list[Group] = []
    for group in sorted(clean, key=lambda group: -group.merit):
        if all(group.parts.isdisjoint(other.parts) for other in chosen):
            chosen.append(group)
    return [
        group for group in chosen if group.stands_alone() and old_class.lets_go(group) and not old_class.is_about(group)
    ]


def grown_groups(parts: list[Part]) -> list[Group]:
    order = {part: index for index, part in enumerate(parts)}
    grown: dict[Group, int] = {}
    for seed in parts:
        if _can_move(seed) and (seed.uses or seed.users):
            _grow(seed, order, grown)
    return list(grown)


def _can_move(part: Part) -> bool:
    return not (part.is_fixed or part.overrides)


def _grow(seed: Part, order: dict[Part, int], grown: dict[Group, int]) -> None:
    """Starts from one member, and takes in the state or helper that the group leans on most.

    `grown` has the earliest step at which each group was reached: from there on, its growth is known.
    """
    parts = {seed}
    newcomer: Part | None = seed
    for step in range(_GROWTH_STEPS):
        if newcomer is None or len(newcomer.users) > MOST_MEMBERS:
            return
        parts.add(newcomer)
        if newcomer.is_field:
            parts |= {user for user in newcomer.users if _can_move(user) and _leans_on(user, parts)}
        _take_in_dependants(parts)
        if len(parts) > MOST_MEMBERS:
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
    while len(parts) <= MOST_MEMBERS:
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
