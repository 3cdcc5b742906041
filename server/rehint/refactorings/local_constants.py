"""A parameter or a result is no constant. Where that would show, a constant is declared again or nothing is moved."""

from collections.abc import Iterable

from rehint.refactorings.outcome import Refusal
from rehint.semantics.constants import OPERATIONS
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local, may_name_a_variable
from rehint.semantics.types import BOOLEAN, Primitive
from rehint.syntax.node import Node

_TAKES_ANY_VALUE = ("argument_list", "array_access", "dimensions_expr", "method_invocation", "field_access")


def needs_constant(file: JavaFile, local: Local, uses: Iterable[Node]) -> bool:
    return file.names.constants.may_be_constant_variable(local) and not all(is_indifferent(file, use) for use in uses)


def constants_to_repeat(file: JavaFile, needed: Iterable[Local]) -> list[Local]:
    """With those that their values name, in the order of their declarations."""
    repeated, pending = set(needed), list(needed)
    while pending:
        local = pending.pop()
        parts = [local.initializer] if local.initializer else []
        while parts:
            node = parts.pop()
            if node.kind == "field_access":
                is_known = file.types.field_selected(node) is not None
            elif node.kind == "identifier" and may_name_a_variable(node):
                variable = file.names.variable(node.text, node)
                is_known = variable is not None
                if isinstance(variable, Local) and variable not in repeated:
                    repeated.add(variable)
                    pending.append(variable)
            else:
                is_known = True
                parts += node.children
            if not is_known:
                raise Refusal(
                    f"{local.name} may have to stay a constant, and {node.text} is in a library that is not seen"
                )
    return sorted(repeated, key=lambda local: local.node.start)


def is_indifferent(file: JavaFile, use: Node) -> bool:
    """Whether the code around this use means the same if the value is only known at run time."""
    constants, node = file.names.constants, use
    if not constants.may_be_constant(use):
        return use.parent.kind != "switch_label"
    while node.parent.kind in (*OPERATIONS, "cast_expression") and constants.may_be_constant(node.parent):
        node = node.parent
    is_computed = node.without_parentheses() is not use
    computed = file.types.of(node)
    if is_computed and not isinstance(computed, Primitive):  # a constant string is interned
        return False
    parent = node.parent
    if computed == BOOLEAN:  # it decides what is reachable and what is assigned
        return parent.kind in ("argument_list", "assignment_expression")
    if parent.kind in ("variable_declarator", "assignment_expression", "return_statement"):
        target = file.names.variable(parent.children[0].text, parent) if parent.kind == "variable_declarator" else None
        is_constant_too = isinstance(target, Local) and target.is_final
        return not is_constant_too and file.types.expected(node) in (None, computed)
    return parent.kind == "binary_expression" or parent.kind in _TAKES_ANY_VALUE
