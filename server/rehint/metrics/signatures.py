"""What tells a member from the others of its class, overloads included."""

import re
from functools import lru_cache

from rehint.metrics.outline import MemberOutline
from rehint.metrics.source import Source

_ANNOTATION = re.compile(rb"@\s*+[\w$.\x80-\xff]++\s*+(?:\((?:[^()]|\([^()]*+\))*+\))?")
_INNERMOST_TYPE_ARGUMENTS = re.compile(rb"<[^<>]*+>")
_BRACKETS_APART = bytes.maketrans(b"[]", b"  ")


def signature(source: Source, member: MemberOutline) -> str:
    """Such as `visit(Node, List)`, or `OPEN.close()` in the body of the constant `OPEN`."""
    name = f"{member.holder.name}.{member.name}" if member.holder else member.name
    if member.kind in ("field", "initializer"):
        return name
    declared = member.node.child_by_field_name("parameters")
    code = source.code[declared.start_byte + 1 : declared.end_byte - 1] if declared else b""
    if b"@" in code:
        code = _ANNOTATION.sub(b" ", code)
    erased = code.count(b"<")
    while erased:
        code, erased = _INNERMOST_TYPE_ARGUMENTS.subn(b" ", code)
    return f"{name}({_types(code)})"


@lru_cache(maxsize=4096)
def _types(parameters: bytes) -> str:
    types = []
    for parameter in parameters.split(b","):
        words = parameter.replace(b"...", b" ").translate(_BRACKETS_APART).split()
        if len(words) > 1 and words[-1].rpartition(b".")[2] != b"this":
            simple_name = words[-2].rpartition(b".")[2]
            types.append(simple_name + b"[]" * parameter.count(b"[") + b"..." * (b"..." in parameter))
    return b", ".join(types).decode(errors="replace")
