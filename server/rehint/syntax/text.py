"""Source text: its lines, comments and literals."""

import re

UNICODE_ESCAPE = re.compile(r"\\(?:\\|u+([0-9a-fA-F]{4}))")
COMMENT_OR_LITERAL = re.compile(
    rb"""
      //[^\n\r]*+
    | /\*.?[^/]*+(?:(?<!\*)/[^/]*+)*+/?
    | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\")?
    | "(?:[^"\\\n]++|\\[^\n])*+"?
    | '(?:[^'\\\n]++|\\[^\n])*+'?
    """,
    re.VERBOSE | re.DOTALL,
)
SLASH = ord("/")
KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default do double else enum
    extends final finally float for goto if implements import instanceof int interface long native new
    package private protected public return short static strictfp switch synchronized throw throws
    transient try void volatile while""".split()
)
_RESERVED_WORDS = KEYWORDS | {"this", "super", "true", "false", "null", "_", "yield"}


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 become U+FFFD, which is measured as a letter."""
    return data.decode("utf-8-sig", errors="replace")


def decode_losslessly(data: bytes) -> str:
    """For text that is to be edited: `encode_losslessly` gives every byte back, whatever the encoding was."""
    return data.decode(errors="surrogateescape")


def encode_losslessly(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def readable(text: str) -> str:
    """Text that was decoded losslessly, fit to show and to store."""
    return encode_losslessly(text).decode(errors="replace")


def split_lines(text: str) -> list[str]:
    """Lines as Java counts them; `str.splitlines` also breaks at form feeds and U+2028."""
    return unify_line_ends(text).split("\n")


def blanked_lines(text: str) -> list[str]:
    """The lines with spaces for comments and quotes for literals, so that every column stays as it is."""

    def blank(match: re.Match[bytes]) -> bytes:
        filler = b" " if match[0][0] == SLASH else b'"'
        return b"\n".join(filler * len(line.decode()) for line in match[0].split(b"\n"))

    return COMMENT_OR_LITERAL.sub(blank, unify_line_ends(text).encode(errors="replace")).decode().split("\n")


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_java_name(word: str) -> bool:
    return word.replace("$", "_").isidentifier() and word not in _RESERVED_WORDS
