"""Writes out an extraction, to preview and to measure it. Without a compiler, some types are guesses."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from rehint.metrics.control import TRIES
from rehint.metrics.outline import MemberOutline
from rehint.metrics.source import Source, last_line_of
from rehint.planning.declarations import Declaration
from rehint.planning.proposals import Rewrite
from rehint.planning.ranges import Range

_UNKNOWN_TYPE = "Object"


def rewrite(source: Source, lines: Sequence[str], member: MemberOutline, found: Range, name: str) -> Rewrite:
    outer, inner = _indent(lines[member.node.start_point[0]]), _indent(lines[found.start_line - 1])
    first_statement = member.body.named_children[0] if member.kind != "field" else member.node
    step = _indent(lines[first_statement.start_point[0]]).removeprefix(outer) or "    "
    moved = lines[found.start_line - 1 : found.end_line]
    body = [f"{inner}{_declared(variable)};" for variable in found.undeclared] + list(moved)
    if found.result:
        body.append(f"{inner}return {found.result.name};")
    returned = _returned_type(source, found)
    arguments = f"{name}({', '.join(parameter.name for parameter in found.parameters)});"
    if found.result:
        is_new = found.result.position >= found.statements[0].node.start_byte
        declared = f"{found.result.type or 'var'} " if is_new else ""
        call = [f"{declared}{found.result.name} = {arguments}"]
    elif found.returns:
        call = [arguments, "return;"] if returned == "void" else [f"return {arguments}"]
    else:
        call = [arguments]
    method = [
        "",
        f"{outer}{_header(source, member, found, name, returned)} {{",
        *(outer + step + line.removeprefix(inner) if line.strip() else "" for line in body),
        f"{outer}}}",
    ]
    return Rewrite(found.start_line, found.end_line, [inner + line for line in call], last_line_of(member.node), method)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _declared(variable: Declaration) -> str:
    return f"{variable.type or _UNKNOWN_TYPE} {variable.name}"


def _text(source: Source, node: Node | None) -> str:
    return " ".join(source.text(node).split()) if node else ""


def _returned_type(source: Source, found: Range) -> str:
    if found.result:
        return found.result.type or _UNKNOWN_TYPE
    function = found.run.function.parent
    if not found.returns or function is None:
        return "void"
    if function.type != "lambda_expression":
        return _text(source, function.child_by_field_name("type")) or "void"
    return "void" if re.search(rb"\breturn\s*;", found.code(source)) else _UNKNOWN_TYPE


def _header(source: Source, member: MemberOutline, found: Range, name: str, returned: str) -> str:
    first = member.node.children[0]
    is_static = any(word.type == "static" for word in (first, *first.children))
    is_static |= member.node.type in ("constant_declaration", "compact_constructor_declaration")
    thrown = _thrown_types(source, found)
    parts = (
        "private static" if is_static else "private",
        _text(source, member.node.child_by_field_name("type_parameters")),
        returned,
        f"{name}({', '.join(map(_declared, found.parameters))})",
        f"throws {', '.join(thrown)}" if thrown else "",
    )
    return " ".join(filter(None, parts))


def _thrown_types(source: Source, found: Range) -> list[str]:
    """All that the range may throw: what the code around it catches or declares."""
    clauses: list[Node] = []
    node = found.run.holder
    while node != found.run.function and (parent := node.parent):
        if parent.type in TRIES and node.type == "block":
            caught = (c.named_children[0] for c in parent.named_children if c.type == "catch_clause")
            clauses += (part for parameter in caught for part in parameter.children if part.type == "catch_type")
        node = parent
    clauses += (part for part in (node.parent or node).children if part.type == "throws")
    return list(dict.fromkeys(_text(source, thrown) for clause in clauses for thrown in clause.named_children))
