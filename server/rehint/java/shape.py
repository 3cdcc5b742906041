"""The size and shape of a class and its members: all that the default model and the gate need."""

from rehint.java import tokens
from rehint.java.outline import MemberOutline, TypeOutline
from rehint.java.records import Member, Metrics
from rehint.java.syntax import Source, last_line_of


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
    return {
        "loc": tokens.count_lines(code),
        "cyclomatic": sum(member.cyclomatic for member in members),
        "total_operands": len(tokens.operands(code)),
        "cognitive": sum(member.cognitive for member in members),
        "max_cyclomatic": max((member.cyclomatic for member in members), default=0),
    }
