"""A file's text with its syntax tree. Every offset is an index into that very text."""

import re
from bisect import bisect_right
from functools import cached_property

from rehint.syntax import statements  # noqa: F401 (its node classes register themselves)
from rehint.syntax.declarations import TypeBody
from rehint.syntax.grammar_gaps import bridge_gaps
from rehint.syntax.node import Node
from rehint.syntax.parser import first_error, parse_bytes
from rehint.syntax.text import COMMENT_OR_LITERAL, SLASH, UNICODE_ESCAPE, split_lines

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LINE_END = re.compile(r"\r\n?|\n")
_BLANKS = bytes(c if c in b"\r\n" else ord(" ") for c in range(256))
_NOT_BLANK = re.compile(r"\S")
_CALL_BACKWARDS = re.compile(r"\(\s*+([\w$]++)")  # a search can then skip from one parenthesis to the next
_REFERENCE = re.compile(r"::\s*+(?:<[^;(]*?>\s*+)?([\w$]++)")
_STRIDE = 200
_STRAY = ("statement", "block", "switch_expression")


class SourceTree:
    def __init__(self, text: str) -> None:
        self.text = text
        self.unedited: SourceTree | None = None  # what its author wrote, if rehint has edited it since
        plain = _one_byte_each(text)
        code = COMMENT_OR_LITERAL.sub(_masked, plain)
        self.code = code.decode()
        raw = parse_bytes(code)
        if raw.has_error:
            raw = parse_bytes(bridge_gaps(code))
        self.root = TypeBody(raw, self, None)
        self.flaw = self._flaw(plain)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def start_of_line(self, line: int) -> int:
        return self._line_starts[line - 1] if line <= len(self._line_starts) else len(self.text)

    def end_of_line(self, line: int) -> int:
        """Before its line end."""
        start = self.start_of_line(line)
        return start + len(self.text[start : self.start_of_line(line + 1)].rstrip("\r\n"))

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    def indent_at(self, offset: int) -> str:
        line = self.lines[self.line_of(offset) - 1]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def starts_line(self, offset: int) -> bool:
        return not self.text[self.start_of_line(self.line_of(offset)) : offset].strip()

    def code_before(self, offset: int) -> int:
        """Where the last token before `offset` ends."""
        while offset and self.code[offset - 1].isspace():
            start = max(0, offset - _STRIDE)
            offset = start + len(self.code[start:offset].rstrip())
        return offset

    def code_after(self, offset: int) -> int:
        """Where the first token from `offset` on starts."""
        token = _NOT_BLANK.search(self.code, offset)
        return token.start() if token else max(offset, len(self.code))

    def comments_between(self, start: int, end: int) -> list[tuple[int, int]]:
        """`start` must not lie inside a comment or a literal."""
        matches = COMMENT_OR_LITERAL.finditer(_one_byte_each(self.text[start:end]))
        return [(start + match.start(), start + match.end()) for match in matches if match[0][0] == SLASH]

    def comments_before(self, offset: int) -> list[tuple[int, int]]:
        """Those between the token at `offset` and the one before it."""
        return self.comments_between(self.code_before(offset), offset)

    def comment_texts(self, start: int, end: int) -> dict[str, str]:
        """Each comment's text, by that text without its layout."""
        texts = (self.text[slice(*span)] for span in self.comments_between(start, end))
        return {"".join(text.split()): text for text in texts}

    def node_at(self, start: int, end: int) -> Node:
        """The smallest that holds the span."""
        node: Node = self.root
        while inner := next((child for child in node.children if child.start <= start and end <= child.end), None):
            node = inner
        return node

    @cached_property
    def called_names(self) -> set[str]:
        """Of every method that the file declares, calls or refers to."""
        text, end = self.text, len(self.text)
        called = (match.span(1) for match in _CALL_BACKWARDS.finditer(self.code[::-1]))
        referred = (text[slice(*match.span(1))] for match in _REFERENCE.finditer(self.code))
        return {text[end - last : end - first] for first, last in called}.union(referred)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.text))]

    def _flaw(self, plain: bytes) -> str | None:
        """Why the tree cannot be relied on."""
        if b"\\u" in plain:
            unescaped = UNICODE_ESCAPE.sub(lambda m: chr(min(int(m[1], 16), 127)) if m[1] else m[0], plain.decode())
            if COMMENT_OR_LITERAL.sub(b"#", plain) != COMMENT_OR_LITERAL.sub(b"#", unescaped.encode()):
                return "it spells code with Unicode escapes"
        strays = (node for node in self.root.children if node.kind.endswith(_STRAY))
        error = first_error(self.root.raw) if self.root.raw.has_error else next((node.raw for node in strays), None)
        return f"it has a syntax error at line {self.line_of(error.start_byte)}" if error else None


def text_blocks_in(text: str) -> list[tuple[int, int]]:
    matches = COMMENT_OR_LITERAL.finditer(_one_byte_each(text)) if '"""' in text else ()
    return [match.span() for match in matches if match[0].startswith(b'"""')]


def _one_byte_each(text: str) -> bytes:
    """So that the parser's offsets are the text's. Outside comments and literals, only names hold other letters."""
    if not text.isascii():
        text = _NOT_ASCII.sub("x", " " + text[1:] if text.startswith("\ufeff") else text)
    return (text[:-1] + " " if text.endswith("\x1a") else text).encode()


def _masked(match: re.Match[bytes]) -> bytes:
    token = match[0]
    if token[0] == SLASH:
        is_closed = token[1] == SLASH or token.endswith(b"*/", 2)
        return token.translate(_BLANKS) if is_closed else b"#" * len(token)
    return token[:1] + b"_" * (len(token) - 2) + token[1:][-1:]
