"""Source text to *code*: the same lines, with comments gone and literals reduced to a checksum.

No brace, keyword or operator can hide in code, so fast byte operations count it correctly.
"""

import re
from zlib import crc32

from rehint.syntax.text import COMMENT_OR_LITERAL, SLASH, UNICODE_ESCAPE, unify_line_ends

# Both are white space to the parser and leave line numbers alone.
_ESCAPED_LINE_END = "\r"
_TEXT_BLOCK_LINE = b"\f"

_INDENTATION = re.compile(rb"\n[ \t]++")

# A number's point and sign become bytes that UTF-8 never uses, so that the number is one word.
NUMBER_MARKS = b".+-", b"\xf8\xf9\xfa"
_HIDE_NUMBER_MARKS = bytes.maketrans(*NUMBER_MARKS)
# Each starts with a plain character, which a search skips to many times faster than to a digit.
_MAYBE_IN_A_NUMBER = [re.compile(p) for p in (rb"\.(?:(?<=\d\.)|\d)", rb"-(?<=[eEpP]-)\d", rb"\+(?<=[eEpP]\+)\d")]
_FLOAT = re.compile(rb"(?<![\w$\x80-\xff])(?:0[xX](?:[\w.]*?[pP][+-]?)?|(?:\d[\d_]*+\.?|\.\d)[\d_]*+(?:[eE][+-]?)?)\w*")


def to_code(text: str) -> bytes:
    text = unify_line_ends(text).removeprefix("\ufeff").removesuffix("\x1a").replace("\f", " ")
    if "\\u" in text:
        text = UNICODE_ESCAPE.sub(_unescape, text)
    return _join_numbers(COMMENT_OR_LITERAL.sub(_mask, text.encode(errors="replace")))


def without_indentation(code: bytes) -> bytes:
    return _INDENTATION.sub(b"\n", code)


def literal_in_code(content: str) -> bytes:
    """What the string literal with this content looks like in code."""
    return to_code(f'"{content}"').strip()


def _join_numbers(code: bytes) -> bytes:
    joined = bytearray(code)
    end = 0
    for position in sorted(match.start() for pattern in _MAYBE_IN_A_NUMBER for match in pattern.finditer(code)):
        if position >= end:
            start, end = code.rfind(b"\n", 0, position) + 1, code.find(b"\n", position) % (len(code) + 1)
            joined[start:end] = _FLOAT.sub(lambda number: number[0].translate(_HIDE_NUMBER_MARKS), code[start:end])
    return bytes(joined) if end else code


def _unescape(match: re.Match[str]) -> str:
    if match[1] is None:
        return match[0]
    character = chr(int(match[1], 16))
    if "\ud800" <= character <= "\udfff":
        return f"_{match[1]}"  # half of a surrogate pair has no UTF-8 form
    return _ESCAPED_LINE_END if character in "\n\r" else character


def _mask(match: re.Match[bytes]) -> bytes:
    token = match[0]
    if token[0] == SLASH:
        if token[1] != SLASH and not token.endswith(b"*/", 2):
            return b"#" + b"\n" * token.count(b"\n")  # never closed: leave the parser an error to find
        return b"\n" * token.count(b"\n") or b" "
    quote = token[:1]
    unclosed = b"" if token.endswith(quote, 1) else b"#"
    later_lines = (b"\n" + _TEXT_BLOCK_LINE) * token.count(b"\n")
    return b" %b%x%b%b%b" % (quote, crc32(token), quote, unclosed, later_lines)
