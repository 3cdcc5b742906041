"""How much of a method's cognitive complexity and of its lines of logic each of its statements makes."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rehint.metrics.code import to_code
from rehint.metrics.flow import FlowWalker
from rehint.metrics.pattern import Pattern
from rehint.syntax.declarations import Function
from rehint.syntax.node import Node
from rehint.syntax.statements import Catch, If, Loop


class Size(NamedTuple):
    cognitive: int
    lines: int

    def less(self, other: "Size") -> "Size":
        return Size(self.cognitive - other.cognitive, self.lines - other.lines)

    def fits(self, limit: "Size") -> bool:
        return self.cognitive <= limit.cognitive and self.lines <= limit.lines


class Sizes:
    """Of one member."""

    def __init__(self, member: Node) -> None:
        self._member = member
        self._walker = FlowWalker(member.code.encode(), member.start)

    @cached_property
    def whole(self) -> Size:
        member = self._member
        body = member.children[-1] if isinstance(member, Function) else member
        named = member.field("name") or member
        return Size(self.cognitive([body]), self.lines(named.line, member.last_line))

    def cognitive(self, nodes: Sequence[Node], depth: int = 0) -> int:
        """What they count when they are nested so deep."""
        flat = sum(self._walker.walk(node.raw).cognitive for node in nodes)
        return flat + depth * self.structures(nodes) if depth and flat else flat

    def structures(self, nodes: Sequence[Node]) -> int:
        """Those that count one more for each level of nesting."""
        return sum(self._walker.walk(n.raw, depth=1).cognitive - self._walker.walk(n.raw).cognitive for n in nodes)

    def depth(self, node: Node) -> int:
        depth = 0
        while node is not self._member:
            depth += _nests(node.parent, node) and node.parent is not self._member
            node = node.parent
        return depth

    def lines(self, first: int, last: int) -> int:
        return self._lines_before[last - self._member.line + 1] - self._lines_before[first - self._member.line]

    @cached_property
    def _lines_before(self) -> list[int]:
        code = to_code(self._member.text)
        counts = [bool(line.strip()) for line in code.split(b"\n")]
        pattern = Pattern(code)
        for start, end in pattern.tables:
            first, last = pattern.row_at(start), pattern.row_at(end - 1)
            counts[first + 1 : last + 1] = [False] * (last - first)
        return list(accumulate(counts, initial=0))


def _nests(parent: Node, child: Node) -> bool:
    if isinstance(parent, If):
        return child is not parent.condition and not (isinstance(child, If) and child is parent.otherwise)
    if isinstance(parent, Loop | Catch | Function):
        return child is parent.body
    return parent.kind == "switch_block" or (parent.kind == "ternary_expression" and child is not parent.children[0])
