"""The local variables of a member, and every place that reads or writes them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import or_

from tree_sitter import Node

from rehint.metrics.source import Source
from rehint.planning.completion import HOLDS_STATEMENTS, Jumps
from rehint.planning.declarations import Declaration, DeclarationReader

_LABEL_HOLDERS = ("labeled_statement", "break_statement", "continue_statement")
_ANNOTATIONS = ("annotation", "marker_annotation")


@dataclass(slots=True)
class Effects:
    """Sets of variables, a bit for each."""

    read: int = 0
    written: int = 0
    declared: int = 0
    exposed: int = 0  # may be read before they are written
    killed: int = 0  # surely lose their value


@dataclass(frozen=True, slots=True)
class _Mention:
    node: Node
    parent: Node
    surely: bool  # evaluated whenever its statement completes


class Variables:
    def __init__(self, source: Source, member: Node, jumps: Jumps, implicit: Sequence[Node] = ()) -> None:
        """`implicit` are the record components that a compact constructor has as parameters."""
        self._source = source
        self._reader = DeclarationReader(source, jumps)
        self.all = [found for node in implicit for found in self._reader.typed(node, member.byte_range)]
        self.field_writes: list[tuple[int, str]] = []
        # Where `this` or `super` means an anonymous class, and where that class begins.
        self.anonymous_self: list[tuple[int, int]] = []
        self._last_use: dict[int, int] = {}
        self.first_write: dict[int, int] = {}
        self._events: list[tuple[int, str, int]] = []  # position, what happens, variable
        mentions = self._collect(member)
        self._resolve(mentions)
        self._events.sort(key=lambda event: (event[0], event[1].endswith("write")))  # `a = b * a` reads first
        self._positions = [event[0] for event in self._events]
        latest_first = sorted(self._last_use, key=self._last_use.__getitem__, reverse=True)
        self._last_positions = sorted(self._last_use.values())
        self._used_from = [0, *accumulate((1 << index for index in latest_first), or_)][::-1]

    def effects(self, nodes: Sequence[Node]) -> Effects:
        effects = Effects()
        for node in nodes:
            first, last = (bisect_left(self._positions, edge) for edge in node.byte_range)
            for _, happening, index in self._events[first:last]:
                bit = 1 << index
                if happening == "read":
                    effects.read |= bit
                    effects.exposed |= bit & ~effects.killed
                elif happening == "declare":
                    effects.declared |= bit
                    effects.killed |= bit
                else:
                    effects.written |= bit
                    effects.killed |= bit if happening == "write" else 0
        return effects

    def used_from(self, position: int) -> int:
        """The variables that are read or written at or after it."""
        return self._used_from[bisect_left(self._last_positions, position)]

    def bits_of(self, kind: str) -> int:
        return sum(1 << index for index, variable in enumerate(self.all) if variable.kind == kind)

    def _collect(self, member: Node) -> list[_Mention]:
        mentions = []
        pending = [(member, member, True, 0)]
        while pending:
            node, parent, surely, anonymous = pending.pop()
            kind = node.type
            if kind in ("identifier", "type_identifier"):
                mentions.append(_Mention(node, parent, surely))
            elif kind in ("this", "super"):
                if anonymous and parent.child_by_field_name("field") != node:  # but not Outer.this
                    self.anonymous_self.append((node.start_byte, anonymous))
            elif kind not in _ANNOTATIONS:
                self.all += self._reader.declared_by(node, bool(anonymous))
                children = node.named_children
                sure = _sure_children(node, len(children))
                anonymous = node.start_byte if kind == "class_body" else anonymous
                for index in range(len(children) - 1, -1, -1):
                    pending.append((children[index], node, surely and index < sure, anonymous))
        return mentions

    def _resolve(self, mentions: list[_Mention]) -> None:
        for index, variable in enumerate(self.all):
            self._events.append((variable.position, "declare", index))
            if variable.has_value:
                self.first_write[index] = variable.position
        declaring = {variable.position for variable in self.all}
        scopes = _Scopes(self.all)
        for mention in mentions:
            position = mention.node.start_byte
            if position not in declaring:
                names = self._possible_names(mention)
                found = (meant for name in names if (meant := scopes.find(name, position)) is not None)
                self._use(mention, next(found, None), could_be_field=bool(names))

    def _possible_names(self, mention: _Mention) -> tuple[str, ...]:
        node, parent, name = mention.node, mention.parent, self._source.text(mention.node)
        if node.type == "type_identifier":
            return (f"<{name}>",)
        if parent.type == "method_invocation" and parent.child_by_field_name("name") == node:
            return () if parent.child_by_field_name("object") else (f"{name}()",)
        is_selected = parent.type in ("field_access", "method_reference") and parent.children[0] != node
        return () if is_selected or parent.type in _LABEL_HOLDERS else (name, f"<{name}>")

    def _use(self, mention: _Mention, index: int | None, could_be_field: bool) -> None:
        node, parent, position = mention.node, mention.parent, mention.node.start_byte
        if parent.type == "field_access" and _is_this(self._source, parent.children[0]) and parent.parent:
            node, parent, could_be_field = parent, parent.parent, True
        assigns = parent.type == "assignment_expression" and parent.children[0] == node
        writes = assigns or parent.type == "update_expression"
        if index is None:
            if writes and could_be_field:
                self.field_writes.append((position, self._source.text(mention.node)))
            return
        self._last_use[index] = position
        if not (assigns and parent.children[1].type == "="):
            self._events.append((position, "read", index))
        if writes:  # once the right-hand side is worked out
            self._events.append((parent.end_byte - 1, "write" if mention.surely else "may write", index))
            self.first_write.setdefault(index, position)


def indexes(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _is_this(source: Source, node: Node) -> bool:
    return node.type == "this" or (node.type == "parenthesized_expression" and source.text(node).strip("( )") == "this")


def _sure_children(node: Node, count: int) -> int:
    """How many of its first children an expression always evaluates."""
    kind = node.type
    if kind == "ternary_expression":
        return 1
    if kind == "switch_expression":  # as a statement it has its own place in the control graph
        return count if node.parent and node.parent.type in HOLDS_STATEMENTS else 1
    return 1 if kind == "binary_expression" and node.children[1].type in ("&&", "||") else count


class _Scopes:
    """Finds the innermost declaration of a name, for positions asked in rising order."""

    def __init__(self, declarations: list[Declaration]) -> None:
        self._unopened: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self._open: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        for index, declaration in enumerate(declarations):
            self._unopened[declaration.name] += [(start, end, index) for start, end in declaration.scope]
        for spans in self._unopened.values():
            spans.sort(reverse=True)

    def find(self, name: str, position: int) -> int | None:
        if name not in self._unopened:
            return None
        unopened, opened = self._unopened[name], self._open[name]
        while unopened and unopened[-1][0] <= position:
            opened.append(unopened.pop())
        while opened and opened[-1][1] <= position:
            opened.pop()
        return opened[-1][2] if opened else None
