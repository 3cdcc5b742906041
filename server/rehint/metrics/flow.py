"""One walk over a member's control flow.

Most syntax nodes lie in expressions that decide nothing. The walk enters an expression only if it holds a
*marker*: an operator that decides, or the start of a lambda or a block.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

TYPE_DECLARATIONS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
LOOPS = frozenset({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})
BLOCKS = frozenset({"block", "constructor_body"})

_MARKER = re.compile(rb"&&|\|\||\?|->|\{")
_TYPE_KEYWORDS = (b"class", b"record", b"enum", b"interface")
_LOGICAL = ("&&", "||")
# These count even when they hold no marker.
_CONTROL = LOOPS | {
    "if_statement",
    "labeled_statement",
    "break_statement",
    "continue_statement",
    "guard",
}

_Pending = list[tuple[list[Node], int]]


@dataclass(slots=True)
class Flow:
    decisions: int = 0  # if, loop, catch, ?:, case and guard
    logical_operators: int = 0
    cases: int = 0
    switches: int = 0
    cognitive: int = 0
    nesting: int = 0
    statements: int = 0
    inner_bodies: list[Node] = field(default_factory=list)  # of lambdas and anonymous classes' methods
    local_types: list[Node] = field(default_factory=list)
    inner_methods: list[Node] = field(default_factory=list)  # those that a walk `without_methods` left out


class FlowWalker:
    """Walks the members of one file."""

    def __init__(self, code: bytes, start: int = 0) -> None:
        """`code` may be only the part of the file from `start` on."""
        self._markers = [start + match.start() for match in _MARKER.finditer(code)]
        self._markers.append(start + len(code))
        self._type_keywords = sorted(start + at for keyword in _TYPE_KEYWORDS for at in _occurrences(code, keyword))
        self._type_keywords.append(start + len(code))
        self._flows: dict[tuple[int, bool, int], Flow] = {}

    def holds_marker(self, node: Node) -> bool:
        return _holds(node, self._markers)

    def local_types(self, body: Node) -> list[Node]:
        """Seldom needs a walk, so that reading history can leave unchanged members alone."""
        return self.walk(body).local_types if _holds(body, self._type_keywords) else []

    def walk(self, top: Node, *, without_methods: bool = False, depth: int = 0) -> Flow:
        if flow := self._flows.get((top.id, without_methods, depth)):
            return flow
        flow = self._flows[top.id, without_methods, depth] = Flow()
        markers, visitors = self._markers, _VISITORS_WITHOUT_METHODS if without_methods else _VISITORS
        # Siblings wait together: most are passed over at a glance, and need no entry of their own.
        pending: _Pending = [([top], depth)]
        while pending:
            nodes, depth = pending.pop()
            for node in nodes:
                kind = node.type
                if kind not in _CONTROL and markers[bisect_left(markers, node.start_byte)] >= node.end_byte:
                    continue
                if visit := visitors.get(kind):
                    visit(flow, node, depth, pending)
                elif kind in TYPE_DECLARATIONS:
                    flow.local_types.append(node)
                else:
                    pending.append((node.named_children, depth))
        if flow.local_types:
            flow.local_types.sort(key=lambda node: node.start_byte)
        return flow


def _occurrences(code: bytes, word: bytes) -> Iterator[int]:
    at = -1
    while (at := code.find(word, at + 1)) >= 0:
        yield at


def _holds(node: Node, positions: list[int]) -> bool:
    return positions[bisect_left(positions, node.start_byte)] < node.end_byte


def _open_structure(flow: Flow, depth: int) -> None:
    flow.cognitive += 1 + depth
    if depth >= flow.nesting:
        flow.nesting = depth + 1


def _block(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    children = node.named_children
    flow.statements += len(children)
    pending.append((children, depth))


def _body(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    """A statement counts the same with and without braces around it."""
    statements = node.named_children if node.type == "block" else [node]
    flow.statements += len(statements)
    pending.append((statements, depth))


def _if(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    _open_structure(flow, depth)
    while True:
        flow.decisions += 1
        parts = node.named_children
        pending.append((parts[:1], depth))
        for branch in parts[1:2]:
            _body(flow, branch, depth + 1, pending)
        if len(parts) < 3:
            return
        flow.cognitive += 1
        node = parts[-1]
        if node.type != "if_statement":
            _body(flow, node, depth + 1, pending)
            return
        flow.statements += 1


def _loop_or_catch(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.decisions += 1
    _open_structure(flow, depth)
    body = node.child_by_field_name("body")
    for child in node.named_children:
        if child == body:
            _body(flow, child, depth + 1, pending)
        else:
            pending.append(([child], depth))


def _ternary(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.decisions += 1
    _open_structure(flow, depth)
    parts = node.named_children
    pending += (parts[:1], depth), (parts[1:], depth + 1)


def _switch_block(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.switches += 1
    _open_structure(flow, depth)
    for group in node.named_children:
        for child in group.named_children:
            if child.type != "switch_label":
                _body(flow, child, depth + 1, pending)
            elif (parts := child.children)[0].type == "case":
                flow.cases += 1
                flow.decisions += 1
                pending.append((parts[1:], depth + 1))


def _guard(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.decisions += 1
    flow.cognitive += 1
    pending.append((node.named_children, depth))


def _jump(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.cognitive += node.named_child_count  # its label, if it has one


def _binary(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    """Reads a chain of `&&` and `||` from left to right: each run of one operator is one thought."""
    previous = None
    unread = [node]
    while unread:
        part = unread.pop()
        kind = part.type
        if kind in _LOGICAL:
            flow.logical_operators += 1
            flow.cognitive += kind != previous
            previous = kind
        elif kind == "parenthesized_expression":
            unread += part.named_children
        elif kind != "binary_expression":
            pending.append(([part], depth))
        elif (sides := part.children)[1].type in _LOGICAL:
            unread += reversed(sides)
        else:
            pending.append((sides, depth))


def _inner_function(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    if body := node.child_by_field_name("body"):
        flow.inner_bodies.append(body)
        pending.append(([body], depth + 1))


def _method_apart(flow: Flow, node: Node, depth: int, pending: _Pending) -> None:
    flow.inner_methods.append(node)


_VISITORS = {
    **dict.fromkeys(BLOCKS, _block),
    **dict.fromkeys((*LOOPS, "catch_clause"), _loop_or_catch),
    "if_statement": _if,
    "ternary_expression": _ternary,
    "switch_block": _switch_block,
    "guard": _guard,
    "break_statement": _jump,
    "continue_statement": _jump,
    "binary_expression": _binary,
    "lambda_expression": _inner_function,
    "method_declaration": _inner_function,
}
_VISITORS_WITHOUT_METHODS = _VISITORS | {"method_declaration": _method_apart}
