"""What a functional interface asks of a lambda, and what a lambda gives."""

from dataclasses import dataclass

from rehint.semantics.classes import CONSTRUCTOR, OBJECT, lineage
from rehint.semantics.control import ControlGraph
from rehint.semantics.names import FileNames
from rehint.semantics.overloads import members_named
from rehint.semantics.types import UNKNOWN, VOID, ClassType, Type, TypeVariable, Wildcard, is_class
from rehint.syntax.declarations import Function, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, Jump

_STATEMENT_EXPRESSIONS = (
    "method_invocation",
    "object_creation_expression",
    "assignment_expression",
    "update_expression",
)
_OF_EVERY_OBJECT = {("equals", 1), ("hashCode", 0), ("toString", 0)}


@dataclass(frozen=True, slots=True)
class FunctionType:
    parameters: list[Type]
    result: Type
    throws: list[Type]


def function_type(target: Type, user: FileNames) -> FunctionType | None:
    if not isinstance(target, ClassType) or not target.declared.body.is_interface:
        return None
    ground = ClassType(target.declared, tuple(map(_ground, target.arguments, target.declared.variables)))
    ancestors = lineage(ground)
    interfaces = [a.declared for a in ancestors if isinstance(a, ClassType) and a.declared.name != OBJECT]
    abstract = [
        candidate
        for name in {name for interface in interfaces for name in interface.method_names} - {CONSTRUCTOR}
        for candidate in members_named(ground, name, user).candidates
        if "abstract" in candidate.method.modifiers and (name, len(candidate.parameters)) not in _OF_EVERY_OBJECT
    ]
    if len(abstract) != 1 or abstract[0].method.variables:
        return None
    (only,) = abstract
    return FunctionType(only.parameters, only.seen(only.method.result), only.throws)


def results_of(function: Function) -> list[Node]:
    """The expressions whose value a lambda gives."""
    body = function.children[-1]
    if not isinstance(body, Block):
        return [body]
    return [node.value for node in body.walk() if isinstance(node, Jump) and node.value and node.target is function]


def is_implicitly_typed(function: Function) -> bool:
    """Whether a lambda leaves the types of its parameters to be inferred. One with none does too."""
    return all(not isinstance(node, VariableDeclaration) or node.type.text == "var" for node in function.parameters)


def may_implement(function: Function, shape: FunctionType, user: FileNames) -> bool:
    """By a lambda's form alone: the number of its parameters, and whether it gives a value."""
    body = function.children[-1]
    if len(function.parameters) != len(shape.parameters):
        return False
    if not isinstance(body, Block):
        return shape.result != VOID or body.kind in _STATEMENT_EXPRESSIONS
    if results_of(function):
        return shape.result != VOID
    graph = ControlGraph(body, user.constants)
    return shape.result == VOID or bool(graph.doubts) or not graph.can_complete(body)


def _ground(argument: Type, variable: TypeVariable) -> Type:
    if not isinstance(argument, Wildcard):
        return argument
    is_unbounded = all(is_class(bound, OBJECT) for bound in variable.bounds)
    return argument.bound if argument.bound is not None and (argument.is_lower or is_unbounded) else UNKNOWN
