"""The size and shape of a class and its members: all that the default model and the gate need."""

import re
from math import sqrt
from operator import attrgetter

from rehint.metrics import tokens
from rehint.metrics.outline import MemberOutline, TypeOutline
from rehint.metrics.records import Member, Metrics
from rehint.metrics.source import Source, last_line_of, line_of

_DEPRECATED = re.compile(rb"@\s*(?:java\.lang\.)?Deprecated\b")


def body_code(source: Source, member: MemberOutline) -> bytes:
    return source.code_without(member.body, member.walker.local_types(member.body))


def shapes(source: Source, declared: TypeOutline) -> tuple[Metrics, list[Member]]:
    """Of the class and of its members. Each stretch of code is cut into words only once."""
    bodies = [body_code(source, member) for member in declared.members]
    holes = sorted([*declared.inner_types, *(member.body for member in declared.members)], key=attrgetter("start_byte"))
    operands = [tokens.operands(code) for code in (*bodies, source.code_without(declared.node, holes))]
    members = list(map(_member_shape, declared.members, bodies, map(len, operands)))
    metrics: Metrics = {
        "loc": tokens.count_lines(source.code_without(declared.node, declared.inner_types)),
        "total_operands": sum(map(len, operands)),
        "types_used": sum(1 for word in set[bytes]().union(*operands) if b"A" <= word < b"[" and not word.isupper()),
        "deprecated": int(is_deprecated(source, declared)),
    }
    return metrics | member_totals(members), members


def _member_shape(member: MemberOutline, code: bytes, operands: int) -> Member:
    flow, body = member.flow, member.body
    signature_lines = max(0, line_of(body) - member.line)
    return Member(
        name=member.name,
        kind=member.kind,
        line=member.line,
        end_line=last_line_of(body),
        lines=signature_lines + tokens.count_lines(code),
        statements=flow.statements,
        cyclomatic=member.cyclomatic,
        cognitive=flow.cognitive,
        nesting=flow.nesting,
        parameters=len(member.parameters),
        calls=len(tokens.calls(code)),
        operands=operands,
    )


def member_totals(members: list[Member]) -> Metrics:
    """The class metrics that follow from its members alone."""
    return {
        "cyclomatic": sum(member.cyclomatic for member in members),
        "cognitive": sum(member.cognitive for member in members),
        # The same code weighs less in several methods than in one.
        "method_bulk": round(sqrt(sum(member.operands**2 for member in members)), 2),
        "max_cyclomatic": max((member.cyclomatic for member in members), default=0),
        "max_lines": max((member.lines for member in members), default=0),
        "max_nesting": max((member.nesting for member in members), default=0),
    }


def is_deprecated(source: Source, declared: TypeOutline) -> bool:
    return _DEPRECATED.search(header_code(source, declared)) is not None


def header_code(source: Source, declared: TypeOutline) -> bytes:
    """The annotations and modifiers."""
    name = declared.node.child_by_field_name("name")
    return source.code[declared.node.start_byte : name.start_byte] if name else b""
