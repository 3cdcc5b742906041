"""The annotations that change what rehint says about a class or a member."""

import re

from tree_sitter import Node

from rehint.metrics.code import literal_in_code
from rehint.metrics.outline import MemberOutline
from rehint.metrics.source import Source

DEPRECATED = re.compile(rb"@\s*(?:java\.lang\.)?Deprecated\b")
GENERATED = re.compile(rb"@\s*(?:[\w.]+\.)?Generated\b")
SUPPRESSED = re.compile(rb"SuppressWarnings\s*\([^)]*" + literal_in_code("rehint"))


def has(annotation: re.Pattern[bytes], source: Source, declaration: Node) -> bool:
    return annotation.search(_modifiers(source, declaration)) is not None


def member_modifiers(source: Source, member: MemberOutline) -> bytes:
    """A holder's annotations cover the methods in it."""
    if member.holder:
        return _modifiers(source, member.node) + _modifiers(source, member.holder.node)
    start = member.node.start_byte
    may_have_any = member.kind == "field" or source.code.find(b"@", start, member.body.start_byte) >= 0
    return _modifiers(source, member.node) if may_have_any else b""


def _modifiers(source: Source, declaration: Node) -> bytes:
    first = declaration.child(0)
    return source.code[first.start_byte : first.end_byte] if first and first.type == "modifiers" else b""
