"""Edits to one text, and changes to whole files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from rehint.syntax.node import Node
from rehint.syntax.tree import SourceTree

_WORD_JOINT = re.compile(r"[\w$]{2}")


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class FileChange:
    location: str
    before: str | None  # None for a new file
    after: str


def applied(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """The text from `start` to `end`, edited. Insertions at one place keep their order."""
    pieces: list[str] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < start:
            raise ValueError(f"edits overlap at {edit.start}")
        pieces += text[start : edit.start], edit.text
        start = edit.end
    return "".join(pieces) + text[start:end]


def moved_by(edits: Iterable[Edit], offset: int) -> int:
    """Where the character at `offset` lies afterwards. If it was replaced, where what replaced it starts."""
    shift = 0
    for edit in edits:
        if edit.end <= offset:
            shift += len(edit.text) - (edit.end - edit.start)
        elif edit.start < offset:
            shift -= offset - edit.start
    return offset + shift


def overlap(edits: Iterable[Edit]) -> bool:
    return any(later.start < earlier.end for earlier, later in pairwise(sorted(edits)))


def replacement(tree: SourceTree, start: int, end: int, text: str) -> Edit:
    """With a space where it would run into a word, as in `return(a)&&b`."""
    before = " " * (_WORD_JOINT.fullmatch(tree.code[max(start - 1, 0) : start] + text[:1]) is not None)
    after = " " * (_WORD_JOINT.fullmatch(text[-1:] + tree.code[end : end + 1]) is not None)
    return Edit(start, end, before + text + after)


def deletion(tree: SourceTree, start: int, end: int) -> Edit:
    """With its line, if nothing else stands on that."""
    last_line = tree.line_of(end - 1)
    rest = tree.text[end : tree.end_of_line(last_line)]
    if tree.starts_line(start) and not rest.strip():
        return Edit(tree.start_of_line(tree.line_of(start)), tree.start_of_line(last_line + 1), "")
    return Edit(start, end + len(rest) - len(rest.lstrip()), "")


def statement_deletion(statement: Node) -> Edit:
    """With the blank line below it, if that would come to stand first in a block or after another."""
    tree = statement.tree
    edit, line = deletion(tree, statement.start, statement.end), statement.last_line
    if edit.end != tree.start_of_line(line + 1) or line >= len(tree.lines) or tree.lines[line].strip():
        return edit
    above = tree.lines[statement.line - 2].strip()
    return Edit(edit.start, tree.start_of_line(line + 2), "") if not above or above.endswith("{") else edit
