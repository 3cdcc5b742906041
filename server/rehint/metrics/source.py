"""Parses source text into a syntax tree over its code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from tree_sitter import Node

from rehint.metrics.code import NUMBER_MARKS, to_code, without_indentation
from rehint.metrics.recovery import balance_brackets, blank_line
from rehint.syntax.grammar_gaps import bridge_gaps
from rehint.syntax.parser import first_error, parse_bytes

# Outside comments and literals only names hold other than ASCII, and the grammar knows fewer letters.
_LETTERS = bytes(range(0x80, 0xF8))
# As a character literal, a string is one node in place of four.
_FOR_THE_PARSER = bytes.maketrans(_LETTERS + NUMBER_MARKS[1] + b'"', b"x" * len(_LETTERS) + NUMBER_MARKS[0] + b"'")
_INNER_DOT = re.compile(rb"\.(?<=\w\.)(?=\w++[.(])")
_MOST_LINES_TO_GIVE_UP = 8
_MEMBERS = ("method_declaration", "local_variable_declaration")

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

    def code_without(self, node: Node, holes: Sequence[Node]) -> bytes:
        """The code of `node`, less that of some of its descendants, which come in source order. No line moves."""
        if not holes:
            return self.code[node.start_byte : node.end_byte]
        pieces: list[bytes] = []
        start = node.start_byte
        for hole in holes:
            hole_start, hole_end = hole.byte_range
            if hole_start >= start:  # not inside the hole before
                pieces += self.code[start:hole_start], b"\n" * self.code.count(b"\n", hole_start, hole_end) or b" "
                start = hole_end
        pieces.append(self.code[start : node.end_byte])
        return b"".join(pieces)


def parse(text: str, *, coarse: bool = False) -> Source:
    """A coarse tree takes `a.b.c(` as one name. It has the same statements, and is quicker to make."""
    return parse_code(to_code(text), coarse=coarse)


def parse_code(code: bytes, *, coarse: bool) -> Source:
    if _is_nested_too_deeply(code):
        return Source(b"", _parse(b""), 1, f"brackets are nested more than {MAX_NESTING:,} deep; not measured")
    dense = without_indentation(code)  # a third fewer bytes for every later step; only recovery needs them
    root = _parse(_INNER_DOT.sub(b"_", dense) if coarse else dense)
    if root.has_error:
        root = _parse(bridge_gaps(dense))
    return _recover(code) if root.has_error else Source(dense, root, _stray_line(root))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def last_line_of(node: Node) -> int:
    return node.end_point[0] + 1


def _stray_line(root: Node) -> int | None:
    """The grammar takes statements outside any class. Java takes only members there, and only without a package."""
    nodes = [(kind, node) for node in root.named_children if (kind := node.type) != "import_declaration"]
    kinds = {kind for kind, _ in nodes}
    may_be_compact = "method_declaration" in kinds and "package_declaration" not in kinds
    strays = (n for kind, n in nodes if not kind.endswith("_declaration") or (kind in _MEMBERS and not may_be_compact))
    return next(map(line_of, strays), None)


def _is_nested_too_deeply(code: bytes) -> bool:
    if len(code) < MAX_NESTING or len(brackets := code.translate(_STEPS, _NOT_BRACKETS)) < MAX_NESTING:
        return False
    return max(accumulate(memoryview(brackets).cast("b"))) > MAX_NESTING


def _parse(code: bytes) -> Node:
    return parse_bytes(code.translate(_FOR_THE_PARSER))


def _recover(code: bytes) -> Source:
    """Repairs what would make the parser lose a class. Local errors it recovers from by itself."""
    code, unbalanced_line = balance_brackets(code)
    root = _parse(bridge_gaps(code))
    error_line = unbalanced_line or line_of(first_error(root))
    for _ in range(_MOST_LINES_TO_GIVE_UP):
        if not root.has_error:
            break
        blanked = blank_line(code, first_error(root).start_point[0])
        if blanked == code:
            break
        code = blanked
        root = _parse(bridge_gaps(code))
    return Source(code, root, error_line)
