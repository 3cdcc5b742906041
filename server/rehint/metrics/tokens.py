"""Counts over a stretch of code, made with byte operations so that no syntax node is created."""

import re
from collections import Counter
from itertools import filterfalse

from rehint.syntax import text

KEYWORDS = frozenset(word.encode() for word in text.KEYWORDS)

_WORD_BYTES = bytes(c for c in range(256) if c > 127 or chr(c).isalnum() or chr(c) in "_$\"'")
_ONLY_WORDS = bytes(c if c in _WORD_BYTES else 32 for c in range(256))
_ONLY_WORDS_IN_CONTEXT = bytes(c if c in _WORD_BYTES + b".(" else 32 for c in range(256))
_ONLY_LINE_ENDS = b"x" * 10 + b"\n" + b"x" * 245
_NO_WORDS = bytes(32 if c in _WORD_BYTES else c for c in range(256))

# A closing bracket belongs to its opening one. `>>` is two operators, as it is in `List<List<T>>`.
_SYMBOL = re.compile(rb"\.\.\.|->|::|\+\+|--|&&|\|\||<<=?|[-+*/%&|^!=<>]=?|[~?:.,;@({\[]")
# Matched on reversed code, where a search can skip from one parenthesis to the next.
_NAME_BEFORE_PARENTHESIS = re.compile(rb"\(\s*+([\w$\x80-\xff]++)(?!\s*+@)")
_SPACE_AFTER_A_DOT = re.compile(rb"\.\s++")
_SPACE_BEFORE_A_PARENTHESIS = re.compile(rb"\s++\(")
_PIECE = re.compile(rb"[^;{}]*+[;{}]")
_NOT_IN_A_SKELETON = _WORD_BYTES + b". \t\r\n\f"
_REVERSED_KEYWORDS = frozenset(word[::-1] for word in (*KEYWORDS, b"yield", b"when"))


def operands(code: bytes) -> list[bytes]:
    """The names and literals, in order."""
    return list(filterfalse(KEYWORDS.__contains__, code.translate(_ONLY_WORDS).split()))


def operators(code: bytes) -> Counter[bytes]:
    """How often each keyword and symbol occurs."""
    found = Counter(filter(KEYWORDS.__contains__, code.translate(_ONLY_WORDS).split()))
    found.update(_SYMBOL.findall(code.translate(_NO_WORDS)))
    return found


def calls(code: bytes) -> list[bytes]:
    """The `call_key` of each method or constructor that is called."""
    return list(filterfalse(_REVERSED_KEYWORDS.__contains__, _NAME_BEFORE_PARENTHESIS.findall(code[::-1])))


def names_in_context(code: bytes) -> list[bytes]:
    """Each with the dot that selects it and the parenthesis that calls it: `a`, `.b` and `.c(` for `a.b.c()`."""
    code = _SPACE_AFTER_A_DOT.sub(b".", code).replace(b" (", b"(")
    if b"\n(" in code or b" (" in code or b"\t(" in code:
        code = _SPACE_BEFORE_A_PARENTHESIS.sub(b"(", code)
    return code.replace(b".", b" .").replace(b"(", b"( ").translate(_ONLY_WORDS_IN_CONTEXT).split()


def call_key(name: str) -> bytes:
    return name.encode()[::-1]


def pieces(code: bytes) -> list[bytes]:
    """Cut after each `;`, `{` and `}`, and so the same whatever the layout."""
    return _PIECE.findall(code)


def skeleton(code: bytes) -> str:
    """Only the punctuation, which no renaming or reformatting changes."""
    return code.translate(None, _NOT_IN_A_SKELETON).decode()


def count_lines(code: bytes) -> int:
    """The lines that hold code."""
    marks = code.translate(_ONLY_LINE_ENDS, b" \t\r")
    return marks.count(b"\nx") + marks.startswith(b"x")
