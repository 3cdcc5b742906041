"""The size and shape of a class and its members: all that the default model and the gate need."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from rehint.metrics import annotations, tokens
from rehint.metrics.outline import MemberOutline, TypeOutline
from rehint.metrics.pattern import Pattern
from rehint.metrics.records import Member, Metrics, Repeat
from rehint.metrics.repeats import Body, fingerprint, repeats
from rehint.metrics.signatures import signature
from rehint.metrics.source import Source, last_line_of, line_of
from rehint.metrics.totals import member_totals

_OPERANDS_WORTH_A_PATTERN = 16
_ENDS_WORTH_A_PATTERN = 8  # of lines and of statements
# People rightly write these by rote.
_BOILERPLATE = frozenset({"equals", "hashCode", "toString"})


class Shape(NamedTuple):
    metrics: Metrics
    members: list[Member]
    repeats: list[Repeat]
    direct_members: list[Member]  # empty if they are the same


def body_code(source: Source, member: MemberOutline) -> bytes:
    return source.code_without(member.body, member.holes)


def shape_of(source: Source, declared: TypeOutline) -> Shape:
    """Each stretch of code is cut into words only once."""
    members, bodies, words = [], [], set[bytes]()
    names = Counter([(member.name, member.holder) for member in declared.members])
    for index, outline in enumerate(declared.members):
        code = body_code(source, outline)
        operands = tokens.operands(code)
        words.update(operands)
        pattern = Pattern(code) if _is_worth_a_pattern(code, len(operands)) else None
        members.append(
            _member_shape(source, outline, code, len(operands), pattern, names[outline.name, outline.holder] > 1)
        )
        if pattern and outline.kind != "field" and outline.name not in _BOILERPLATE:
            bodies.append(Body(index, line_of(outline.body), code, pattern))
    holes = sorted([*declared.inner_types, *(member.body for member in declared.members)], key=attrgetter("start_byte"))
    rest = tokens.operands(source.code_without(declared.node, holes))
    operand_count = len(rest) + sum(member.operands for member in members)
    code = source.code_without(declared.node, declared.inner_types)
    direct = []
    if any(member.holder for member in members):  # bodies lie within bodies, so the parts do not add up
        rest = tokens.operands(code)
        operand_count = len(rest)
        direct = [_whole(source, member) for member in declared.direct_members]
    metrics: Metrics = {
        "loc": tokens.count_lines(code),
        "total_operands": operand_count,
        "types_used": len([word for word in words.union(rest) if b"A" <= word < b"[" and not word.isupper()]),
        "deprecated": int(annotations.has(annotations.DEPRECATED, source, declared.node)),
    }
    return Shape(metrics | member_totals(members), members, repeats(bodies), direct)


def _is_worth_a_pattern(code: bytes, operands: int) -> bool:
    """Most bodies are too small to hold a table or a duplicate."""
    return operands >= _OPERANDS_WORTH_A_PATTERN and code.count(b";") + code.count(b"\n") >= _ENDS_WORTH_A_PATTERN


def _whole(source: Source, member: MemberOutline) -> Member:
    code = body_code(source, member)
    return _member_shape(source, member, code, len(tokens.operands(code)), None, False)


def _member_shape(
    source: Source, member: MemberOutline, code: bytes, operands: int, pattern: Pattern | None, is_overloaded: bool
) -> Member:
    flow, last_line = member.flow, last_line_of(member.body)
    lines = max(0, last_line - code.count(b"\n") - member.line) + tokens.count_lines(code)
    logic_lines, logic_statements = lines - code.count(b"\f"), flow.statements  # a text block's lines are no logic
    if pattern and pattern.tables:
        logic_lines, logic_statements = logic_lines - pattern.table_lines, logic_statements - pattern.table_statements
    modifiers = annotations.member_modifiers(source, member)
    return Member(
        name=member.name,
        kind=member.kind,
        line=member.line,
        end_line=last_line,
        lines=lines,
        statements=flow.statements,
        cyclomatic=member.cyclomatic,
        cognitive=flow.cognitive,
        nesting=flow.nesting,
        parameters=len(member.parameters),
        calls=len(tokens.calls(code)),
        operands=operands,
        signature=signature(source, member),
        is_overloaded=is_overloaded,
        holder=member.holder.name if member.holder else "",
        logic_lines=max(1, logic_lines),
        logic_statements=max(0, logic_statements),
        skeleton=tokens.skeleton(code),
        fingerprint=fingerprint(pattern, code, flow.decisions) if pattern and member.name not in _BOILERPLATE else 0,
        suppressed=b"SuppressWarnings" in modifiers and annotations.SUPPRESSED.search(modifiers) is not None,
        generated=b"Generated" in modifiers and annotations.GENERATED.search(modifiers) is not None,
    )
