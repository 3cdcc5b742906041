"""A method at a glance: its first levels, with what lies deeper left out."""

from collections.abc import Collection

from rehint.syntax.node import Node
from rehint.syntax.text import readable

_MOST_LINES = 30


def outline_of(member: Node, new_names: Collection[str]) -> list[str]:
    """Calls of the new methods are always shown."""
    tree = member.tree
    first = (member.field("name") or member).line
    lines = [line.expandtabs(4).rstrip() for line in tree.lines[first - 1 : member.last_line]]
    codes = [tree.code[tree.start_of_line(n) : tree.end_of_line(n)] for n in range(first, member.last_line + 1)]
    rows = [(line, code) for line, code in zip(lines, codes, strict=True) if code.strip()]
    margin = len(lines[0]) - len(lines[0].lstrip())
    indents = [len(line) - len(line.lstrip()) for line, _ in rows]
    is_call = [any(f"{name}(" in code for name in new_names) for _, code in rows]
    for deepest in sorted(set(indents), reverse=True):
        shown = [indent <= deepest or calls for indent, calls in zip(indents, is_call, strict=True)]
        if sum(shown) <= _MOST_LINES:
            break
    outline: list[str] = []
    for (line, _), indent, is_shown in zip(rows, indents, shown, strict=True):
        if is_shown:
            outline.append(readable(line[min(margin, indent) :]))
        elif not outline[-1].endswith(" ..."):
            outline.append(" " * (indent - margin - 1) + " ...")
    return outline
