"""The type of the values that `return`, `yield` or `throw` hand over, as a new method's result type."""

import re
from collections.abc import Sequence

from rehint.refactorings.outcome import Refusal
from rehint.refactorings.type_writer import TypeWriter
from rehint.semantics.classes import Field
from rehint.semantics.file import JavaFile
from rehint.semantics.types import (
    NARROWABLE,
    NULL,
    UNKNOWN,
    Captured,
    Primitive,
    Type,
    common_type,
    has_part,
    is_class,
    is_known,
)
from rehint.syntax.declarations import Function
from rehint.syntax.node import Node
from rehint.syntax.statements import Catch, Jump

_NEVER_NULL = ("object_creation_expression", "array_creation_expression", "string_literal", "this", "class_literal")
_NO_SUCCESS = ("false", "null", "-1")
_FAILURE = re.compile(r"(?i)err(?:or|\b)|warn|fail|invalid|illegal|unable|cannot|could not|reject|denied|missing|bad_")
_MOST_CHARACTERS_OF_A_LAST_STEP = 400


def value_type(file: JavaFile, jumps: Sequence[Jump], writer: TypeWriter) -> tuple[Type, str]:
    """The type, and how it is written."""
    target = jumps[0].target
    if isinstance(target, Function) and not target.is_lambda:
        return file.types.result_type(target), writer.of_result(target)
    values = [jump.value for jump in jumps if jump.value]
    given, wanted = _type_given(file, values), _type_wanted(file, target)
    # As an argument, a lambda or a switch helps to choose among overloads: it must go on giving the same type.
    prefers_given = _call_taking(target) is not None and is_known(given) and not isinstance(wanted, Primitive)
    chosen = given if prefers_given or not is_known(wanted) else wanted
    return chosen, writer.spelled(chosen, f"what line {jumps[0].line} {jumps[0].keyword}s")


def _type_given(file: JavaFile, values: Sequence[Node]) -> Type:
    given = common_type([file.types.standalone(value) for value in values])
    may_narrow = given in NARROWABLE and any(map(file.names.constants.may_be_constant, values))
    return UNKNOWN if may_narrow or given == NULL else given


def _type_wanted(file: JavaFile, giver: Node) -> Type:
    """Of a lambda's results or a switch's values."""
    if (call := _call_taking(giver)) and len(file.types.calls.candidates(call)) != 1:
        return UNKNOWN
    wanted = file.types.result_type(giver) if isinstance(giver, Function) else file.types.expected(giver)
    return UNKNOWN if wanted is None or has_part(wanted, Captured) else wanted


def _call_taking(argument: Node) -> Node | None:
    holder = argument.with_parentheses().parent
    return holder.parent if holder.kind == "argument_list" else None


def thrown_type(file: JavaFile, statement: Node, writer: TypeWriter) -> str:
    value = statement.children[0].without_parentheses()
    if file.exceptions.clause_rethrown_by(value):
        raise Refusal(f"line {statement.line} rethrows a caught exception; leave that line out")
    return writer.spelled(file.types.standalone(value), f"what line {statement.line} throws")


def shared_value(file: JavaFile, jumps: Sequence[Jump]) -> str | None:
    """The literal or constant that all of them give, which the caller can as well give itself."""
    values = [jump.value.without_parentheses() for jump in jumps if jump.value]
    if len({value.text for value in values}) != 1:
        return None
    return values[0].text if all(_is_fixed(file, value) for value in values) and "\n" not in values[0].text else None


def gives_up(file: JavaFile, jumps: Sequence[Jump]) -> bool:
    """Whether they read as failures. A method that may take them then says true for success, as people write it."""
    value = shared_value(file, jumps)
    return value in _NO_SUCCESS or (value != "true" and all(map(_follows_a_failure, jumps)))


def _follows_a_failure(jump: Jump) -> bool:
    last_step = jump.tree.text[max(jump.parent.start, jump.end - _MOST_CHARACTERS_OF_A_LAST_STEP) : jump.end]
    return isinstance(jump.parent.parent, Catch) or _FAILURE.search(last_step) is not None


def is_never_null(file: JavaFile, value: Node) -> bool:
    value = value.without_parentheses()
    if value.kind in _NEVER_NULL:
        return True
    if value.kind == "ternary_expression":
        return all(is_never_null(file, branch) for branch in value.children[1:])
    if value.kind == "binary_expression":
        return is_class(file.types.of(value), "java.lang.String")
    field = _field_named(file, value)
    return field is not None and field.name.parent.kind == "enum_constant" and _is_outside_of(field, value)


def _is_fixed(file: JavaFile, value: Node) -> bool:
    if value.kind == "unary_expression":
        value = value.children[0]
    if value.kind.endswith("literal") or value.kind in ("true", "false", "this"):
        return True
    field = _field_named(file, value)
    return field is not None and {"static", "final"} <= field.modifiers


def _field_named(file: JavaFile, value: Node) -> Field | None:
    if value.kind == "identifier":
        variable = file.names.variable(value.text, value)
        return variable if isinstance(variable, Field) else None
    qualifier = value.children[0] if value.kind == "field_access" else None
    if qualifier is None or qualifier.kind != "identifier" or file.names.variable(qualifier.text, qualifier):
        return None
    return file.types.field_selected(value)


def _is_outside_of(constant: Field, value: Node) -> bool:
    """While an enum is being initialised, its own code can find a constant still null."""
    return constant.name.tree is not value.tree or not constant.owner.body.holds(value)
