"""Parses source text into a syntax tree over its code."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from rehint.java.grammar_gaps import bridge_gaps
from rehint.java.recovery import balance_brackets, blank_line
from rehint.java.text import to_code

JAVA = Language(tree_sitter_java.language())

# Outside comments and literals only names hold other than ASCII, and the grammar knows fewer letters.
_TO_ASCII = bytes(c if c < 128 else ord("x") for c in range(256))
_MOST_LINES_TO_GIVE_UP = 8

MAX_NESTING = 5000
_NOT_BRACKETS = bytes(c for c in range(256) if c not in b"([{}])")
_STEPS = bytes.maketrans(b"([{}])", b"\x01\x01\x01\xff\xff\xff")


@dataclass(frozen=True, slots=True)
class Source:
    """A parsed file. Rows agree with the text; byte offsets and columns refer to `code`."""

    code: bytes
    root: Node
    error_line: int | None
    error: str = "syntax error; the rest was measured"

    def text(self, node: Node) -> str:
        return self.code[node.start_byte : node.end_byte].decode(errors="replace")

    def code_without(self, node: Node, holes: Iterable[Node]) -> bytes:
        """The code of `node`, less that of some of its descendants, which come in source order."""
        pieces = []
        start = node.start_byte
        for hole in holes:
            pieces.append(self.code[start : hole.start_byte])
            pieces.append(b"\n" if hole.start_point[0] != hole.end_point[0] else b" ")
            start = hole.end_byte
        pieces.append(self.code[start : node.end_byte])
        return b"".join(pieces)


def parse(text: str) -> Source:
    code = to_code(text)
    if _is_nested_too_deeply(code):
        return Source(b"", _parse(b""), 1, f"brackets are nested more than {MAX_NESTING:,} deep; not measured")
    root = _parse(code)
    if root.has_error:
        root = _parse(bridge_gaps(code))
    return _recover(code, root) if root.has_error else Source(code, root, None)


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def last_line_of(node: Node) -> int:
    return node.end_point[0] + 1


def _is_nested_too_deeply(code: bytes) -> bool:
    if len(code) < MAX_NESTING or len(brackets := code.translate(_STEPS, _NOT_BRACKETS)) < MAX_NESTING:
        return False
    return max(accumulate(memoryview(brackets).cast("b"))) > MAX_NESTING


def _parse(code: bytes) -> Node:
    return Parser(JAVA).parse(code.translate(_TO_ASCII)).root_node


def _recover(code: bytes, root: Node) -> Source:
    """Repairs what would make the parser lose a class. Local errors it recovers from by itself."""
    balanced, unbalanced_line = balance_brackets(code)
    if unbalanced_line is not None:
        code = balanced
        root = _parse(bridge_gaps(code))
    error_line = unbalanced_line or line_of(_first_error(root))
    for _ in range(_MOST_LINES_TO_GIVE_UP):
        if not root.has_error:
            break
        blanked = blank_line(code, _first_error(root).start_point[0])
        if blanked == code:
            break
        code = blanked
        root = _parse(bridge_gaps(code))
    return Source(code, root, error_line)


def _first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
