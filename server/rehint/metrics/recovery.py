"""Repairs half-typed code, keeping every line where it is, so that the rest can be measured."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(rb"[(){}\[\]]")
_BRACE = re.compile(rb"[{}]")
_NOT_A_BRACKET = re.compile(rb"[^(){}\[\]]")
_CLOSER = {b"(": b")", b"[": b"]", b"{": b"}"}
_DECLARES_A_TYPE = re.compile(rb"\b(?:class|interface|enum|record)\s+[\w$\x80-\xff]")
_ENDS_A_STATEMENT = (b";", b"{", b"}")
_LABEL = re.compile(rb"\s*(?:case\b|default\s*(?::|->)|[\w$]+\s*:)")


def balance_brackets(code: bytes) -> tuple[bytes, int | None]:
    """Closes what is open and drops what closes nothing. Also gives the line of the first repair."""
    lines = code.split(b"\n")
    surplus = code.count(b"{") - code.count(b"}")
    repaired = list(_balance_braces_by_indentation(lines, surplus)) if surplus else []
    unclosed: list[tuple[int, int, bytes]] = []
    dropped: list[tuple[int, int]] = []
    for row, line in enumerate(lines):
        for match in _BRACKET.finditer(line):
            bracket = match[0]
            if bracket in _CLOSER:
                unclosed.append((row, match.start(), _CLOSER[bracket]))
                continue
            while bracket == b"}" and unclosed and unclosed[-1][2] != bracket:
                dropped.append(unclosed.pop()[:2])
            if unclosed and unclosed[-1][2] == bracket:
                unclosed.pop()
            else:
                dropped.append((row, match.start()))
    while unclosed and unclosed[-1][2] != b"}":
        dropped.append(unclosed.pop()[:2])
    for row, column in dropped:
        lines[row] = lines[row][:column] + b" " + lines[row][column + 1 :]
        repaired.append(row)
    if unclosed:
        repaired.append(code.rstrip().count(b"\n"))
        lines[repaired[-1]] += b"".join(closer for _, _, closer in reversed(unclosed))
    return b"\n".join(lines), min(repaired) + 1 if repaired else None


def blank_line(code: bytes, row: int) -> bytes:
    """Gives up a line that the parser cannot read, unless that would lose a type or a bracket's partner."""
    lines = code.split(b"\n")
    line = lines[row]
    if not _DECLARES_A_TYPE.search(line):
        paired = all(line.count(opener) == line.count(_CLOSER[opener]) for opener in (b"(", b"["))
        lines[row] = b"".join(_BRACE.findall(line)) if paired else _NOT_A_BRACKET.sub(b"", line)
    return b"\n".join(lines)


def _balance_braces_by_indentation(lines: list[bytes], surplus: int) -> Iterator[int]:
    """Mends `lines` where indentation shows that a brace is missing, and yields the rows concerned."""
    open_blocks: list[tuple[int, int]] = []  # the indentation of each block's statement, and its row
    statement_indent = 0
    previous = b";"
    for row, line in enumerate(lines):
        content = line.strip()
        if not content:
            continue
        indent = len(line[: line.index(content[:1])].expandtabs(4))
        closes = content.startswith(b"}")
        if previous.endswith((*_ENDS_A_STATEMENT, b":")) or indent < statement_indent:
            statement_indent = indent
        previous = content
        # A label or a closing brace may stand level with its block's statement; other lines lie deeper.
        deepest_open = indent if closes or content.startswith(b"{") or _LABEL.match(line) else indent - 1
        while surplus > 0 and open_blocks and open_blocks[-1][0] > deepest_open:
            lines[row] = b"}" + lines[row]
            surplus -= 1
            yield open_blocks.pop()[1]
        if surplus < 0 and closes and open_blocks and open_blocks[-1][0] < indent:
            content = content[1:]
            lines[row] = content
            surplus += 1
            yield row
        for brace in _BRACE.findall(content):
            if brace == b"{":
                open_blocks.append((statement_indent, row))
            elif open_blocks:
                statement_indent = open_blocks.pop()[0]
