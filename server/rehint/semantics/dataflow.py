"""Which local variables the code of one body reads and writes, which are live, and which surely have a value.

A set of variables is an integer, with a bit for each.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import or_

from rehint.semantics.control import ENTRY, ControlGraph, assigned_name
from rehint.semantics.locals import Local, may_name_a_variable
from rehint.semantics.names import FileNames
from rehint.syntax.declarations import Function, TypeBody, member_holding
from rehint.syntax.node import Node


@dataclass(frozen=True, slots=True)
class Effects:
    read: int = 0
    written: int = 0
    declared: int = 0

    def __or__(self, other: "Effects") -> "Effects":
        return Effects(self.read | other.read, self.written | other.written, self.declared | other.declared)

    @property
    def outer(self) -> int:
        """Used, but declared elsewhere."""
        return (self.read | self.written) & ~self.declared


class MemberFlow:
    """Every use of a member's own variables, also from lambdas and classes inside it."""

    def __init__(self, names: FileNames, member: Node) -> None:
        self.names = names
        self.member = member
        self.locals = names.locals_of(member)
        self.variables = self.locals.variables
        self.bit_of = {local: 1 << index for index, local in enumerate(self.variables)}
        self.bit_at = {local.node: bit for local, bit in self.bit_of.items()}  # by declaration or use
        self.uses: dict[Local, list[Node]] = {local: [] for local in self.variables}
        self._bodies: dict[Node, BodyFlow] = {}
        self._effects: dict[Node, Effects] = {}
        events = [(local.node.start, Effects(declared=bit)) for local, bit in self.bit_of.items()]
        for node in member.walk():
            if node.kind.endswith("identifier") and node.text in self.locals.by_name and (local := self._meant(node)):
                self.bit_at[node] = self.bit_of[local]
                self.uses[local].append(node)
                events.append((node.start, _effects_of_use(node, self.bit_of[local])))
        events.sort(key=lambda event: event[0])
        self._starts = [start for start, _ in events]
        self._events = [effects for _, effects in events]
        self._used_from = [*accumulate((e.read | e.written for e in reversed(self._events)), or_, initial=0)][::-1]

    def effects(self, node: Node) -> Effects:
        if node not in self._effects:
            read = written = declared = 0
            for event in self._events[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)]:
                read, written, declared = read | event.read, written | event.written, declared | event.declared
            self._effects[node] = Effects(read, written, declared)
        return self._effects[node]

    def used_from(self, offset: int) -> int:
        return self._used_from[bisect_left(self._starts, offset)]

    def among(self, bits: int) -> list[Local]:
        """In the order of their declarations."""
        return [self.variables[index] for index in _indexes(bits)]

    def body_around(self, statement: Node) -> "BodyFlow":
        function = function_around(statement)
        if function not in self._bodies:
            self._bodies[function] = BodyFlow(self, function)
        return self._bodies[function]

    def _meant(self, node: Node) -> Local | None:
        variable = self.names.variable(node.text, node) if may_name_a_variable(node) else None
        if not isinstance(variable, Local) or variable not in self.bit_of:
            return None
        if node.parent.kind == "switch_label" and not self.names.constants.may_be_constant_variable(variable):
            return None  # it names an enum's constant
        return variable


class BodyFlow:
    """Of a method, a lambda or an initializer."""

    def __init__(self, member: MemberFlow, function: Node) -> None:
        self.member = member
        self.function = function
        body = function.children[-1] if isinstance(function, Function) else function.child("block")
        code = function if body is None or function.kind == "block" else body
        self.graph = ControlGraph(code, member.names.constants)
        self.jumps = sorted(self.graph.jumps, key=lambda jump: jump.start)
        self.jump_starts = [jump.start for jump in self.jumps]

    @cached_property
    def live(self) -> list[int]:
        """At each vertex, the variables whose value may still be read."""
        vertices, member = self.graph.vertices, self.member
        effects = [member.effects(vertex.evaluates) if vertex.evaluates else Effects() for vertex in vertices]
        reads = [effect.read & ~effect.declared for effect in effects]
        kept = [~(effect.declared | assigned) for effect, assigned in zip(effects, self._assigned, strict=True)]
        if isinstance(self.function, Function) and self.function.kind.startswith("compact"):
            reads[self.graph.exit] = (1 << len(self.function.parameters)) - 1  # they are stored at its end
        live = [0] * len(vertices)
        has_changed = True
        while has_changed:
            has_changed = False
            for index in range(len(vertices) - 1, -1, -1):
                vertex, later = vertices[index], 0
                for successor in vertex.successors + vertex.detours:
                    later |= live[successor]
                now = reads[index] | later & kept[index] | (0 if vertex.handler is None else live[vertex.handler])
                has_changed |= now != live[index]
                live[index] = now
        return live

    @cached_property
    def unassigned(self) -> list[int]:
        """At each vertex, the variables that the compiler would not let anyone read."""
        member, vertices = self.member, self.graph.vertices
        unassigned = [0] * len(vertices)
        unassigned[ENTRY] = sum(
            bit
            for local, bit in member.bit_of.items()
            if local.is_declared_by_statement and self.function.holds(local.node)
        )
        for index, vertex in enumerate(vertices):
            for successor in vertex.successors:
                if successor > index:
                    unassigned[successor] |= unassigned[index] & ~self._assigned[index]
        return unassigned

    @cached_property
    def _assigned(self) -> list[int]:
        return [self.member.bit_at.get(vertex.assigns, 0) if vertex.assigns else 0 for vertex in self.graph.vertices]


def function_around(node: Node) -> Node:
    """The method, lambda, initializer or field whose code it is."""
    function = next(above for above in node.ancestors() if isinstance(above, Function | TypeBody))
    return function if isinstance(function, Function) else member_holding(node)[1]


def _effects_of_use(name: Node, bit: int) -> Effects:
    operation = name.with_parentheses().parent
    if assigned_name(operation) is not name:
        return Effects(read=bit)
    return Effects(read=0 if operation.operator == "=" else bit, written=bit)


def _indexes(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
