"""Which values a caller can work out beforehand and pass, with nothing else changed by that."""

from rehint.semantics.classes import Field, JavaType
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import may_name_a_variable
from rehint.semantics.types import ClassType
from rehint.syntax.declarations import TypeDeclaration, member_holding
from rehint.syntax.node import Node

_RUNS_OTHER_CODE = ("method_invocation", "object_creation_expression", "static_initializer")


def is_signed_number(node: Node) -> bool:
    return node.operator == "-" and len(node.children) == 1 and node.children[0].kind.endswith("literal")


def is_fixed(file: JavaFile, node: Node) -> bool:
    if node.kind in ("true", "false") or is_signed_number(node):
        return True
    if node.kind.endswith("literal"):  # 2147483648 is only allowed after a minus sign
        return node.kind != "null_literal" and not is_signed_number(node.parent)
    member = member_holding(node)[1]
    if node.kind == "field_access":
        first, field = node.children[0], file.types.field_selected(node)
    else:
        variable = file.names.variable(node.text, node) if may_name_a_variable(node) else None
        first, field = node, variable if isinstance(variable, Field) else None
    is_initialised = member.kind == "method_declaration"
    is_hidden = first.text in file.names.locals_of(member).by_name
    if field is None or "final" not in field.modifiers or is_hidden or not is_initialised:
        return False
    return not _may_start_an_initialiser(file, field, node)


def _may_start_an_initialiser(file: JavaFile, field: Field, use: Node) -> bool:
    """Reading it early, or on a path that did not read it, might be noticed."""
    owner = field.owner
    running = [above for around in file.names.classes_around(use) for above in around.lineage()]
    if owner.names.is_stub or any(isinstance(above, ClassType) and above.declared == owner for above in running):
        return False
    value = field.name.parent.field("value")
    is_constant = value is not None and value.kind.endswith("literal") and value.kind != "class_literal"
    return not (is_constant or _is_initialised_quietly(owner))


def _is_initialised_quietly(owner: JavaType) -> bool:
    if owner.body.parent.child("superclass"):
        return False
    for member in owner.body.members:
        if member.kind != "method_declaration" and not isinstance(member, TypeDeclaration):
            parts = member.items("argument_list") if member.kind == "enum_constant" else [member]
            if any(node.kind in _RUNS_OTHER_CODE for part in parts for node in part.walk()):
                return False
    return True
