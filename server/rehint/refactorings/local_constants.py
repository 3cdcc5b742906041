"""A parameter or a result is no constant. Where that would show, a constant is declared again or nothing is moved."""

from collections.abc import Iterable, Iterator

from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import Field
from rehint.semantics.constants import OPERATIONS
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local, may_name_a_variable
from rehint.semantics.subtyping import is_convertible
from rehint.semantics.types import BOOLEAN, NARROWABLE, Primitive, Type, is_class, is_known
from rehint.syntax.declarations import ANNOTATIONS, member_holding
from rehint.syntax.node import Node

_TAKES_ANY_VALUE = ("argument_list", "array_access", "dimensions_expr", "method_invocation", "field_access")
_STORES_A_VALUE = ("variable_declarator", "assignment_expression", "return_statement")


def needs_constant(file: JavaFile, local: Local, uses: Iterable[Node]) -> bool:
    return file.names.constants.may_be_constant_variable(local) and not all(is_indifferent(file, use) for use in uses)


def constants_to_repeat(file: JavaFile, needed: Iterable[Local]) -> list[Local]:
    """With those that their values name, in the order of their declarations."""
    repeated = list(needed)
    for local in repeated:
        for name in _names_in(local.initializer):
            variable = _variable_named(file, name)
            if variable is None:
                raise Refusal(
                    f"{local.name} may have to stay a constant, and {name.text} is in a library that is not seen"
                )
            if isinstance(variable, Field) and name.text in file.names.locals_of(member_holding(name)[1]).by_name:
                raise Refusal(f"{local.name} has to stay a constant, and a variable hides the field {name.text}")
            if isinstance(variable, Local) and variable not in repeated:
                repeated.append(variable)
    return sorted(repeated, key=lambda local: local.node.start)


def is_indifferent(file: JavaFile, use: Node) -> bool:
    """Whether the code around this use means the same if the value is only known at run time."""
    constants, whole = file.names.constants, use
    if any(node.kind in ANNOTATIONS for node in use.ancestors()):
        return False
    if not constants.may_be_constant(use):
        return use.parent.kind != "switch_label"
    while whole.parent.kind in (*OPERATIONS, "cast_expression") and constants.may_be_constant(whole.parent):
        whole = whole.parent
        if whole.operator == "+" and not isinstance(file.types.of(whole), Primitive):  # a constant string is interned
            return False
    context, value_type = whole.parent, file.types.of(whole)
    if context.kind == "switch_label" or _initialises_a_final(file, context):
        return False
    if value_type == BOOLEAN:  # it decides what is reachable and what is assigned
        return context.kind in ("argument_list", *_STORES_A_VALUE)
    if is_known(value_type) and value_type not in NARROWABLE:
        return True
    if context.kind in _STORES_A_VALUE:
        return _is_stored_without_narrowing(file, whole, value_type)
    return context.kind == "binary_expression" or context.kind in _TAKES_ANY_VALUE


def _names_in(expression: Node | None) -> Iterator[Node]:
    pending = [expression] if expression else []
    while pending:
        node = pending.pop()
        if node.kind == "field_access" or may_name_a_variable(node):
            yield node
        else:
            pending += node.children


def _variable_named(file: JavaFile, name: Node) -> Local | Field | None:
    return file.types.field_selected(name) if name.kind == "field_access" else file.names.variable(name.text, name)


def _initialises_a_final(file: JavaFile, context: Node) -> bool:
    if context.kind != "variable_declarator":
        return False
    variable = file.names.variable(context.children[0].text, context)
    return variable.is_final if isinstance(variable, Local) else variable is not None and "final" in variable.modifiers


def _is_stored_without_narrowing(file: JavaFile, value: Node, value_type: Type) -> bool:
    context = value.parent
    target = file.types.of(context.children[0]) if context.operator else file.types.expected(value)
    if target is None or is_class(target, "java.lang.String"):
        return True
    return bool(is_convertible(value_type, target, file.index))
