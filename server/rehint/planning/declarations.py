"""The names that a syntax node declares, with their types and the stretches of code where they hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from rehint.metrics.flow import LOOPS, TYPE_DECLARATIONS
from rehint.metrics.source import Source
from rehint.planning.completion import Jumps

Span = tuple[int, int]

LOCAL = "local"
PATTERN = "pattern"
FOREIGN = "foreign"  # a local type, or a member of an anonymous class: no other method can see it

_PARAMETERS = ("formal_parameter", "spread_parameter", "catch_formal_parameter")
_PATTERNS = ("instanceof_expression", "type_pattern", "record_pattern_component")
# These hold a declaration without bounding its scope.
_LISTS = ("formal_parameters", "resource_specification", "switch_block_statement_group")
_NOT_CONSTANT = re.compile(r"\w\s*[(\[]")
_LITERAL_TYPES = {"true": "boolean", "false": "boolean"}


@dataclass(slots=True)
class Declaration:
    name: str  # a method's ends in (), and a type's is in <>
    type: str | None  # None where only a compiler would know
    position: int
    scope: list[Span]
    kind: str = LOCAL
    has_value: bool = True
    is_constant: bool = False  # the compiler may use its value


class DeclarationReader:
    def __init__(self, source: Source, jumps: Jumps) -> None:
        self._source = source
        self._jumps = jumps

    def declared_by(self, node: Node, in_anonymous_class: bool) -> Iterator[Declaration]:
        kind = node.type
        if kind == "local_variable_declaration":
            for declarator in node.children_by_field_name("declarator"):
                yield from self.typed(node, (declarator.start_byte, _holder(node).end_byte), declarator)
        elif kind in _PARAMETERS:
            yield from self.typed(node, _holder(node).byte_range)
        elif kind == "enhanced_for_statement":
            yield from self.typed(node, node.children[-1].byte_range)
        elif kind == "resource":
            yield from self.typed(node, (node.end_byte, _holder(node).named_children[1].end_byte))
        elif kind == "lambda_expression" and (names := node.children[0]).type != "formal_parameters":
            for name in [names] if names.type == "identifier" else names.named_children:
                yield Declaration(self._source.text(name), None, name.start_byte, [node.byte_range])
        elif kind in _PATTERNS:
            yield from self._pattern(node)
        elif kind in TYPE_DECLARATIONS:
            yield from self._foreign(node, "<{}>")
        elif in_anonymous_class and kind in ("field_declaration", "method_declaration"):
            yield from self._foreign(node, "{}()" if kind == "method_declaration" else "{}")

    def typed(self, node: Node, scope: Span, declarator: Node | None = None) -> Iterator[Declaration]:
        is_varargs = node.type == "spread_parameter"
        named = node.named_children[-1] if is_varargs else declarator or node
        if (name := named.child_by_field_name("name")) is None:
            return
        value = declarator.child_by_field_name("value") if declarator else None
        written = next(child for child in node.named_children if child.type != "modifiers")
        brackets = "[]" if is_varargs else "".join(map(self._text, named.children_by_field_name("dimensions")))
        type_name: str | None = self._text(written) + brackets
        if type_name == "var":
            type_name = self._evident_type(value) if value else None
        elif written.type == "catch_type" and written.named_child_count > 1:
            type_name = "Exception"
        has_value = declarator is None or value is not None
        is_final = any(word.type == "final" for word in node.children[0].children)
        is_constant = is_final and value is not None and not _NOT_CONSTANT.search(self._source.text(value))
        yield Declaration(self._text(name), type_name, name.start_byte, [scope], LOCAL, has_value, is_constant)

    def _text(self, node: Node) -> str:
        return " ".join(self._source.text(node).split())

    def _evident_type(self, value: Node) -> str | None:
        if value.type in ("object_creation_expression", "cast_expression"):
            written = self._text(value.child_by_field_name("type") or value)
            return None if "<>" in written else written
        if value.type == "character_literal":
            return "String" if self._text(value).startswith('"') else "char"
        return _LITERAL_TYPES.get(value.type)

    def _foreign(self, node: Node, form: str) -> Iterator[Declaration]:
        for named in node.children_by_field_name("declarator") or [node]:
            if name := named.child_by_field_name("name"):
                scope = [_holder(node).byte_range]
                yield Declaration(form.format(self._text(name)), None, name.start_byte, scope, FOREIGN)

    def _pattern(self, node: Node) -> Iterator[Declaration]:
        parts = node.named_children[node.type == "instanceof_expression" :]
        if len(parts) > 1 and parts[-1].type == "identifier":
            type_name = None if self._text(parts[-2]) == "var" else self._text(parts[-2])
            scope = list(self._pattern_scope(node))
            yield Declaration(self._text(parts[-1]), type_name, parts[-1].start_byte, scope, PATTERN)

    def _pattern_scope(self, node: Node) -> Iterator[Span]:
        """Wherever the pattern has surely matched."""
        while node.type not in ("instanceof_expression", "switch_label") and node.parent:
            node = node.parent
        if node.type == "switch_label" and node.parent:
            yield node.parent.byte_range
            return
        when = True
        while parent := node.parent:
            operator = parent.child_by_field_name("operator")
            if parent.type == "unary_expression":
                when = not when
            elif operator and operator.type == ("&&" if when else "||"):
                yield node.end_byte, parent.end_byte
            elif parent.type != "parenthesized_expression":
                yield from self._governed_by(node, parent, when)
                return
            node = parent

    def _governed_by(self, condition: Node, owner: Node, when: bool) -> Iterator[Span]:
        """The code that only runs if `condition` came out as `when`."""
        if owner.type == "guard" and when:
            yield owner.end_byte, _parent(_parent(owner)).end_byte
        if owner.child_by_field_name("condition") != condition:
            return
        rest = (owner.end_byte, _holder(owner).end_byte)
        if owner.type in LOOPS:
            yield (condition.end_byte, owner.end_byte) if when else rest
            return
        branches = [owner.child_by_field_name("consequence"), owner.child_by_field_name("alternative")]
        taken, other = branches if when else branches[::-1]
        if taken:
            yield taken.byte_range
        if other and owner.type == "if_statement" and not self._jumps.can_complete(other):
            yield rest


def _parent(node: Node) -> Node:
    return node.parent or node


def _holder(node: Node) -> Node:
    parent = _parent(node)
    return _parent(parent) if parent.type in _LISTS else parent
