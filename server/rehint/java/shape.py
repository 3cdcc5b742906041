"""The size and shape of a class and its members: all that the default model and the gate need."""

import re
from math import sqrt

from rehint.java import tokens
from rehint.java.outline import MemberOutline, TypeOutline
from rehint.java.records import Member, Metrics
from rehint.java.syntax import Source, last_line_of

_DEPRECATED = re.compile(rb"@\s*(?:java\.lang\.)?Deprecated\b")


def body_code(source: Source, member: MemberOutline) -> bytes:
    return source.code_without(member.body, member.walker.local_types(member.body))


def member_shape(source: Source, member: MemberOutline) -> Member:
    code = body_code(source, member)
    flow = member.flow
    signature_lines = max(0, member.body.start_point[0] + 1 - member.line)
    return Member(
        name=member.name,
        kind=member.kind,
        line=member.line,
        end_line=last_line_of(member.node),
        lines=signature_lines + tokens.count_lines(code),
        statements=flow.statements,
        cyclomatic=member.cyclomatic,
        cognitive=flow.cognitive,
        nesting=flow.nesting,
        parameters=len(member.parameters),
        calls=len(tokens.calls(code)),
        operands=len(tokens.operands(code)),
    )


def class_shape(source: Source, declared: TypeOutline, members: list[Member]) -> Metrics:
    code = source.code_without(declared.node, declared.inner_types)
    operands = tokens.operands(code)
    return {
        "loc": tokens.count_lines(code),
        "total_operands": len(operands),
        "types_used": sum(word[:1].isupper() and not word.isupper() for word in set(operands)),
        "deprecated": int(is_deprecated(source, declared)),
        **member_totals(members),
    }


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
    """The annotations and modifiers. Bridging the grammar's gaps can hide them from the tree."""
    name, previous = declared.node.child_by_field_name("name"), declared.node.prev_sibling
    return source.code[previous.end_byte if previous else 0 : name.start_byte] if name else b""
