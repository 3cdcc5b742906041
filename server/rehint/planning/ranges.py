"""Every run of statements in a member that could become a method of its own."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate, pairwise

from tree_sitter import Node

from rehint.metrics.control import ControlGraph, Place
from rehint.metrics.flow import BLOCKS, LOOPS
from rehint.metrics.outline import MemberOutline, TypeOutline
from rehint.metrics.source import Source, last_line_of, line_of
from rehint.planning.completion import Jumps
from rehint.planning.declarations import FOREIGN, LOCAL, Declaration
from rehint.planning.liveness import live_on_entry
from rehint.planning.variables import Effects, Variables, indexes

LEAST_LINES = 3
# Every pair of cuts is a range, so a long run of statements is only cut in so many places.
_MOST_CUTS = 48
_MOST_CUTS_IN_A_HUGE_METHOD = 16
_STATEMENTS_OF_A_HUGE_METHOD = 500
_NEEDS_A_CONSTANT = re.compile(r"\bcase\s[^:;{]*|\b(?:byte|short|char)[\s\[\]]+[\w$]+\s*=[^;(]*;")
_CONSTRUCTOR_CALL = re.compile(rb"(?:[^;{]*\.\s*)?(?:<[^;(]*>\s*)?(?<![\w$])(?:super|this)\s*\(")


@dataclass(frozen=True, slots=True)
class Statement:
    node: Node
    place: Place
    effects: Effects
    returns: bool
    is_stuck: bool  # cannot leave its method, whatever else goes with it
    starts_line: bool
    ends_line: bool


@dataclass(frozen=True)
class Run:
    """Sibling statements."""

    holder: Node
    statements: list[Statement]
    function: Node  # the body of the method or lambda that they are part of

    @cached_property
    def breaks(self) -> list[int]:
        gaps = (line_of(below.node) - last_line_of(above.node) > 1 for above, below in pairwise(self.statements))
        return [0, *accumulate(gaps)]


@dataclass(frozen=True, slots=True)
class Range:
    run: Run
    first: int
    last: int
    parameters: list[Declaration]
    result: Declaration | None
    returns: bool  # on every path, so that the caller returns what the new method does
    effects: Effects
    undeclared: list[Declaration]  # written before they are read: the new method declares its own

    @property
    def statements(self) -> list[Statement]:
        return self.run.statements[self.first : self.last + 1]

    @property
    def paragraphs(self) -> int:
        """How many groups blank lines and comments divide it into."""
        return 1 + self.run.breaks[self.last] - self.run.breaks[self.first]

    @property
    def start_line(self) -> int:
        return line_of(self.run.statements[self.first].node)

    @property
    def end_line(self) -> int:
        return last_line_of(self.run.statements[self.last].node)

    @property
    def span(self) -> int:
        """Lines from the first to the last, blank ones included."""
        return self.end_line - self.start_line + 1

    def code(self, source: Source) -> bytes:
        statements = self.run.statements
        return source.code[statements[self.first].node.start_byte : statements[self.last].node.end_byte]


class RangeFinder:
    def __init__(self, source: Source, owner: TypeOutline, member: MemberOutline) -> None:
        self._source = source
        self._member = member
        self._jumps = Jumps(source, member.node)
        is_compact = member.node.type == "compact_constructor_declaration"
        components = owner.node.child_by_field_name("parameters") if is_compact else None
        implicit = components.named_children if components else []
        self._variables = variables = Variables(source, member.node, self._jumps, implicit)
        self._components = (1 << len(implicit)) - 1  # they are stored once the constructor ends
        self._foreign = variables.bits_of(FOREIGN)
        self._constants = _constants_in_use(source.text(member.body), variables)
        self._local_types = [found.name[1:-1] for found in variables.all if found.name.startswith("<")]
        final_fields = _final_fields(source, owner)
        final_writes = [(position, -1) for position, name in variables.field_writes if name in final_fields]
        # Places that tie a statement to where it is, unless the statement starts before the second number.
        self._anchors = sorted(final_writes + variables.anonymous_self)
        self._first_free_byte = _after_constructor_call(source, member)

    def ranges(self) -> Iterator[Range]:
        is_huge = self._member.flow.statements > _STATEMENTS_OF_A_HUGE_METHOD
        bodies = (self._member.body, *self._member.flow.inner_bodies)
        for function in (body for body in bodies if body.type in BLOCKS):
            graph = ControlGraph(self._source, function)
            live = live_on_entry(graph, self._variables, self._components)
            for holder, nodes in graph.sequences:
                run = Run(holder, [self._statement(node, graph.places[node.id]) for node in nodes], function)
                yield from self._ranges_of(run, live, _MOST_CUTS_IN_A_HUGE_METHOD if is_huge else _MOST_CUTS)

    def _statement(self, node: Node, place: Place) -> Statement:
        code, (start, end) = self._source.code, node.byte_range
        effects = self._variables.effects([node])
        leaving = {jump.kind for jump in self._jumps.leaving(node)}
        anchors = self._anchors[bisect_left(self._anchors, (start,)) : bisect_left(self._anchors, (end,))]
        is_anchored = any(origin < start for _, origin in anchors)
        line_end = code.find(b"\n", end)
        return Statement(
            node=node,
            place=place,
            effects=effects,
            returns="return" in leaving,
            is_stuck=bool(leaving - {"return"}) or is_anchored or start < self._first_free_byte,
            starts_line=not code[start - node.start_point[1] : start].strip(),
            ends_line=not code[end : line_end if line_end >= 0 else None].strip(),
        )

    def _ranges_of(self, run: Run, live: list[int], most_cuts: int) -> Iterator[Range]:
        statements = run.statements
        cuts = _cuts(statements, most_cuts)
        chunks = [_merge(statements[a:b]) for a, b in pairwise(cuts)]
        for opening, first in enumerate(cuts[:-1]):
            effects, returns = Effects(), False
            for chunk, end in zip(chunks[opening:], cuts[opening + 1 :], strict=True):
                if chunk.is_stuck or not statements[first].starts_line:
                    break
                effects, returns = _joined(effects, chunk.effects), returns or chunk.returns
                if self._is_worth_a_look(run, first, end - 1) and (
                    found := self._range(run, first, end - 1, effects, returns, live)
                ):
                    yield found

    def _is_worth_a_look(self, run: Run, first: int, last: int) -> bool:
        head, tail = run.statements[first], run.statements[last]
        is_whole_body = run.holder == self._member.body and last - first + 1 == len(run.statements)
        return tail.ends_line and not is_whole_body and last_line_of(tail.node) - line_of(head.node) + 1 >= LEAST_LINES

    def _range(self, run: Run, first: int, last: int, effects: Effects, returns: bool, live: list[int]) -> Range | None:
        head, tail = run.statements[first], run.statements[last]
        start, end = head.node.start_byte, tail.node.end_byte
        variables = self._variables
        completes = last + 1 < len(run.statements) or self._jumps.can_complete(tail.node)
        outer = (effects.read | effects.written) & ~effects.declared
        ends_in_endless_loop = returns and tail.node.type in LOOPS  # valid, but IDEs refuse it
        if returns == completes or ends_in_endless_loop or outer & self._foreign:
            return None
        # If the new method throws, its writes are lost to a handler that would have seen them.
        if any(live[handler] & effects.written & outer for handler in head.place.handlers):
            return None
        live_after = self._components if returns else live[tail.place.after]
        flowing_out = effects.declared & variables.used_from(end) | effects.written & outer & live_after
        if flowing_out.bit_count() > completes or (flowing_out | outer) & self._constants:
            return None
        results = [*indexes(flowing_out)]
        if not all(self._can_be_result(index, end, live_after) for index in results):
            return None
        incoming = [i for i in indexes(outer & live[head.place.entry]) if variables.first_write.get(i, end) < start]
        found = Range(
            run=run,
            first=first,
            last=last,
            parameters=[variables.all[index] for index in incoming],
            result=variables.all[results[0]] if results else None,
            returns=returns,
            effects=effects,
            undeclared=[variables.all[index] for index in indexes(outer) if index not in incoming],
        )
        named = (variables.all[index].type or "" for index in (*indexes(outer), *results))
        return None if self._local_types and any(map(self._is_local_type, named)) else found

    def _can_be_result(self, index: int, end: int, live_after: int) -> bool:
        has_value = self._variables.first_write.get(index, end) < end
        return self._variables.all[index].kind == LOCAL and has_value and bool(live_after >> index & 1)

    def _is_local_type(self, type_name: str) -> bool:
        return not set(self._local_types).isdisjoint(re.findall(r"[\w$]+", type_name))


def _constants_in_use(code: str, variables: Variables) -> int:
    """Those that a `case` or a narrowing assignment needs: as a parameter or a result they would be no constants."""
    needed = {name for match in _NEEDS_A_CONSTANT.finditer(code) for name in re.findall(r"[\w$]+", match[0])}
    return sum(1 << index for index, own in enumerate(variables.all) if own.is_constant and own.name in needed)


def _final_fields(source: Source, owner: TypeOutline) -> set[str]:
    final = [f for f in owner.fields if any(word.type == "final" for word in f.children[0].children)]
    declarators = [d for field in final for d in field.children_by_field_name("declarator")]
    components = owner.node.child_by_field_name("parameters")
    names = (n.child_by_field_name("name") for n in declarators + (components.named_children if components else []))
    return {source.text(name) for name in names if name}


def _after_constructor_call(source: Source, member: MemberOutline) -> int:
    """No method of the object can be called before `super(...)` or `this(...)` has returned."""
    statements = member.body.named_children if member.kind == "constructor" else []
    calls = (node for node in statements if _CONSTRUCTOR_CALL.match(source.code, *node.byte_range))
    return max((node.end_byte for node in calls), default=0)


def _cuts(statements: Sequence[Statement], most: int) -> list[int]:
    """The indexes between which ranges may lie. Where not all fit, the widest gap of each stretch serves."""
    count = len(statements)
    if count <= most:
        return list(range(count + 1))

    def gap(index: int) -> int:
        return line_of(statements[index].node) - last_line_of(statements[index - 1].node)

    stretches = pairwise(1 + (count - 1) * step // (most - 1) for step in range(most))
    return [0, *(max(range(a, b), key=gap) for a, b in stretches), count]


def _merge(statements: Sequence[Statement]) -> Statement:
    if len(statements) == 1:
        return statements[0]
    return replace(
        statements[0],
        effects=reduce(_joined, (statement.effects for statement in statements)),
        returns=any(statement.returns for statement in statements),
        is_stuck=any(statement.is_stuck for statement in statements),
    )


def _joined(one: Effects, other: Effects) -> Effects:
    return Effects(one.read | other.read, one.written | other.written, one.declared | other.declared)
