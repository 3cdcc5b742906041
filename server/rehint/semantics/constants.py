"""Which expressions are constant. The compiler treats those differently, so they must stay constant."""

from enum import Enum
from typing import TYPE_CHECKING

from rehint.semantics.classes import Field
from rehint.semantics.locals import Local
from rehint.semantics.types import ClassType, Primitive, Type, Unknown, is_class
from rehint.syntax.node import Node

if TYPE_CHECKING:
    from rehint.semantics.names import FileNames

OPERATIONS = ("parenthesized_expression", "unary_expression", "binary_expression", "ternary_expression")


class Truth(Enum):
    """What the compiler knows of a condition."""

    ALWAYS = "always"
    VARIES = "varies"
    DOUBTFUL = "doubtful"  # it may be a constant, of a value that is not worked out here


class Constants:
    def __init__(self, names: "FileNames") -> None:
        self._names = names
        self._variables: dict[Node, bool] = {}

    def may_be_constant(self, expression: Node) -> bool:
        pending = [expression]
        while pending:
            node = pending.pop()
            if node.kind in OPERATIONS:
                pending += node.children
            elif node.kind == "cast_expression":
                pending.append(node.children[-1])
            elif node.kind in ("identifier", "field_access"):
                if not self._may_name_a_constant(node):
                    return False
            elif node.kind in ("null_literal", "class_literal") or not node.kind.endswith(("literal", "true", "false")):
                return False
        return True

    def may_be_constant_variable(self, variable: Local | Field) -> bool:
        if isinstance(variable, Field) and variable.owner.names is not self._names:
            return variable.owner.names.constants.may_be_constant_variable(variable)
        name = variable.node if isinstance(variable, Local) else variable.name
        if name not in self._variables:
            self._variables[name] = False  # while its initializer is read, which may name it
            is_final = variable.is_final if isinstance(variable, Local) else "final" in variable.modifiers
            value = name.parent.field("value") if name.parent.kind == "variable_declarator" else None
            if is_final and _may_hold_a_constant(self._names.type_declared(name)):
                self._variables[name] = self.may_be_constant(value) if value else self._names.is_stub
        return self._variables[name]

    def truth_of(self, condition: Node | None) -> Truth:
        if condition is None or condition.without_parentheses().kind == "true":
            return Truth.ALWAYS
        is_plain = condition.without_parentheses().kind == "false" or not self.may_be_constant(condition)
        return Truth.VARIES if is_plain else Truth.DOUBTFUL

    def _may_name_a_constant(self, node: Node) -> bool:
        names, first = self._names, node
        while first.kind == "field_access":
            first = first.children[0]
        if first.kind != "identifier":
            return False
        variable = names.variable(first.text, first)
        if first is node:
            return self.may_be_constant_variable(variable) if variable else True
        if variable:  # only a class's name may qualify a constant
            return False
        *qualifier, last = (part.text for part in node.walk() if part.kind != "field_access")
        owner = names.type_dotted(qualifier, node)
        field = names.field(owner.declared, last) if isinstance(owner, ClassType) else None
        return last not in ("this", "length") and (field is None or self.may_be_constant_variable(field))


def _may_hold_a_constant(declared: Type) -> bool:
    """Its type is unknown if it is declared with `var`."""
    return isinstance(declared, Primitive | Unknown) or is_class(declared, "java.lang.String")
