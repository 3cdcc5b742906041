"""The type of an expression or a variable, worked out on demand. Where there is any doubt, it is unknown."""

from collections.abc import Callable

from rehint.semantics.calls import CALLS, Calls, common_or_only
from rehint.semantics.classes import Field
from rehint.semantics.dataflow import function_around
from rehint.semantics.functions import FunctionType, function_type
from rehint.semantics.locals import Local, is_false_cast
from rehint.semantics.names import FileNames
from rehint.semantics.subtyping import as_supertype, captured, nameable, supertypes_of
from rehint.semantics.types import (
    BOOLEAN,
    INT,
    NULL,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    LibraryType,
    Primitive,
    Type,
    Wildcard,
    array_of,
    common_type,
    erased,
    has_part,
    is_class,
    is_known,
    substituted,
    unboxed,
)
from rehint.syntax.declarations import Function, TypeBody, extra_dimensions
from rehint.syntax.node import Node
from rehint.syntax.statements import Jump, Loop, Switch

_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||", "!")
_SHIFTS = ("<<", ">>", ">>>")
_NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
_LITERALS: dict[str, Type] = {
    "true": BOOLEAN,
    "false": BOOLEAN,
    "instanceof_expression": BOOLEAN,
    "null_literal": NULL,
    "character_literal": Primitive("char"),
}


class ExpressionTypes:
    """For one file."""

    def __init__(self, names: FileNames) -> None:
        self.names = names
        self.calls = Calls(self)
        self._types: dict[Node, Type] = {}

    def of(self, node: Node) -> Type:
        """Where nothing around the expression has a say in it, as after `var x =` or before a dot."""
        return self._once(node, lambda: self._work_out(node))

    def standalone(self, node: Node) -> Type:
        """Its type wherever it stands."""
        node = node.without_parentheses()
        if node.kind in CALLS and self.calls.depends_on_its_target(node):
            return UNKNOWN
        if node.kind == "ternary_expression":
            return self._conditional(list(map(self.standalone, node.children[1:])))
        return self.of(node)

    def of_variable(self, local: Local) -> Type:
        written = local.written_type
        if written is not None and not self.names.is_inferred(written):
            return self.names.type_declared(local.node)
        return self._once(local.node, lambda: self._inferred(local))

    def qualifier(self, node: Node) -> Type:
        """Of what stands before a dot: a value or the name of a class."""
        words = _dotted_words(node)
        if words is None or self.names.variable(words[0], node):
            return self.of(node)
        if isinstance(value := self.of(node), ClassType | ArrayType | Primitive):  # a static field
            return value
        named = self.names.type_dotted(words, node)
        # A name that is found nowhere may as well be a field that a library's class hands down.
        return UNKNOWN if isinstance(named, LibraryType) else named

    def expected(self, node: Node) -> Type | None:
        """The type that its context assigns it to. None where there is no such context."""
        node = node.with_parentheses()
        parent = node.parent
        if parent.kind in ("variable_declarator", "resource"):
            written = (parent if parent.kind == "resource" else parent.parent).part("type")
            return None if self.names.is_inferred(written) else self.names.type_declared(parent.part("name"))
        if parent.kind == "assignment_expression":
            return self.of(parent.children[0]) if parent.operator == "=" else None
        if parent.kind == "argument_list":
            return self.calls.expected_of(node, parent.parent)
        if parent.kind == "return_statement" or isinstance(parent, Function):
            return self.result_type(function_around(node))
        if parent.kind == "cast_expression" and node.without_parentheses().kind == "lambda_expression":
            return self.of(parent)
        is_statement = parent.kind == "expression_statement" and parent.parent.kind != "switch_rule"
        return None if is_statement or parent.field("object") is node or isinstance(parent, Loop) else UNKNOWN

    def function_type(self, function: Function) -> FunctionType | None:
        return function_type(self.expected(function) or UNKNOWN, self.names)

    def result_type(self, function: Node) -> Type:
        if isinstance(function, Function) and function.is_lambda:
            return shape.result if (shape := self.function_type(function)) else UNKNOWN
        written = function.field("type") if isinstance(function, Function) else None
        return array_of(self.names.type_written(written), extra_dimensions(function)) if written else VOID

    def field_selected(self, access: Node) -> Field | None:
        """The field that `a.b` names."""
        return next((field for field, _ in self._selected(access)), None)

    def _once(self, node: Node, work_out: Callable[[], Type]) -> Type:
        if node not in self._types:
            self._types[node] = UNKNOWN  # in case it rests on itself
            self._types[node] = work_out()
        return self._types[node]

    def _inferred(self, local: Local) -> Type:
        declaration = local.declaration
        if local.initializer:
            return nameable(self.of(local.initializer))
        if declaration.kind == "enhanced_for_statement":
            iterated = captured(self.of(declaration.part("value")))
            if isinstance(iterated, ArrayType):
                return nameable(iterated.element)
            iterable = as_supertype(iterated, "java.lang.Iterable")
            return nameable(iterable.arguments[0]) if iterable and iterable.arguments else UNKNOWN
        if local.is_pattern:
            return nameable(self._component_type(declaration))
        function = local.node.enclosing(Function)
        shape = self.function_type(function) if function else None
        if function is None or shape is None or len(shape.parameters) != len(function.parameters):
            return UNKNOWN
        return next(t for t, node in zip(shape.parameters, function.parameters, strict=True) if node.holds(local.node))

    def _component_type(self, component: Node) -> Type:
        """Of what a record pattern's component is matched against."""
        pattern = component.parent.parent
        name = pattern.children[0]
        is_qualified = self.names.tree.code[self.names.tree.code_before(name.start) - 1] == "."
        record = UNKNOWN if is_qualified else self.names.type_written(name)
        if isinstance(record, ClassType) and record.is_raw:  # its type arguments are inferred
            record = as_supertype(self._matched_against(pattern), record.declared.name) or UNKNOWN
        if not isinstance(record, ClassType) or record.is_raw or has_part(record, Wildcard):
            return UNKNOWN
        return _field_type(list(record.declared.fields.values())[component.parent.children.index(component)], record)

    def _matched_against(self, pattern: Node) -> Type:
        if pattern.parent.kind == "record_pattern_body":
            return self._component_type(pattern)
        test = next(node for node in pattern.ancestors() if node.kind in ("instanceof_expression", "switch_expression"))
        return self.standalone(test.children[0])

    def _work_out(self, node: Node) -> Type:
        kind = node.kind
        if kind in _LITERALS or kind.endswith("literal"):
            return _LITERALS.get(kind) or self._literal(node)
        if kind in CALLS:
            return self._call(node)
        if kind in ("identifier", "field_access", "this", "super"):
            return self._named(node)
        if kind in ("binary_expression", "unary_expression"):
            return self._operation(node)
        if kind in ("parenthesized_expression", "assignment_expression", "update_expression"):
            return self.of(node.children[0])
        if kind == "ternary_expression":
            return self._conditional(list(map(self.of, node.children[1:])))
        if isinstance(node, Switch):
            return common_type(list(map(self.standalone, yielded_by(node))))
        return self._with_written_type(node)

    def _with_written_type(self, node: Node) -> Type:
        if node.kind == "array_access":
            array = self.of(node.children[0])
            return array.element if isinstance(array, ArrayType) else UNKNOWN
        if node.kind == "array_creation_expression":
            sizes = node.fields("dimensions")
            count = sum(1 if size.kind == "dimensions_expr" else size.code.count("[") for size in sizes)
            return array_of(self.names.type_written(node.part("type")), count)
        if node.kind == "cast_expression" and len(node.children) == 2 and not is_false_cast(node):
            return self.names.type_written(node.children[0])
        return UNKNOWN

    def _literal(self, node: Node) -> Type:
        index, suffix = self.names.index, node.code[-1].lower()
        if node.kind == "string_literal":
            return index.string
        if node.kind == "class_literal":
            generic, named = index.class_type("java.lang.Class"), self.names.type_written(node.children[0])
            if not isinstance(generic, ClassType) or named == VOID:
                return UNKNOWN
            return ClassType(generic.declared, (index.boxed(erased(named)),))
        if "integer" in node.kind:
            return Primitive("long") if suffix == "l" else INT
        return Primitive("float" if suffix == "f" else "double")

    def _call(self, node: Node) -> Type:
        if node.kind == "method_invocation":
            return self.calls.result(node)
        if bodies := node.children_of(TypeBody):
            return ClassType(self.names.class_of(bodies[0]))
        return self.calls.result(node) if self.calls.depends_on_its_target(node) else self.names.type_created(node)

    def _named(self, node: Node) -> Type:
        if node.kind in ("this", "super"):
            around = next(self.names.classes_around(node))
            return around.this_type if node.kind == "this" else around.supertypes[0]
        if node.kind == "field_access":
            return self._field_access(node)
        variable = self.names.variable(node.text, node)
        if isinstance(variable, Local):
            return self.of_variable(variable)
        for around in self.names.classes_around(node) if variable else ():
            if variable and (site := as_supertype(around.this_type, variable.owner.name)):
                return _field_type(variable, site)
            if not all(isinstance(ancestor, ClassType) for ancestor in around.lineage()):
                return UNKNOWN  # a library's class may hand down a field of this name
        return variable.type if variable else UNKNOWN

    def _field_access(self, node: Node) -> Type:
        name = node.children[-1].text
        if name == "this":
            owner = self.qualifier(node.children[0])
            return owner.declared.this_type if isinstance(owner, ClassType) else UNKNOWN
        if name == "length" and isinstance(self.qualifier(node.children[0]), ArrayType):
            return INT
        return next((_field_type(field, site) for field, site in self._selected(node)), UNKNOWN)

    def _selected(self, access: Node) -> list[tuple[Field, ClassType]]:
        if len(access.children) != 2:  # `Outer.super.field`
            return []
        name = access.children[1].text
        sites = supertypes_of(captured(self.qualifier(access.children[0])))
        return [
            (site.declared.fields[name], site)
            for site in sites
            if isinstance(site, ClassType) and name in site.declared.fields
        ]

    def _operation(self, node: Node) -> Type:
        operator = node.operator
        if operator in _COMPARISONS:
            return BOOLEAN
        operands = []
        for operand in reversed(node.children[: 1 if operator in _SHIFTS else None]):  # long chains lean left
            operands.append(unboxed(erased(self.of(operand))))
            if operator == "+" and is_class(operands[-1], "java.lang.String"):
                return operands[-1]
        if all(operand == BOOLEAN for operand in operands):
            return BOOLEAN
        return _promoted(operands)

    def _conditional(self, branches: list[Type]) -> Type:
        if NULL in branches:
            return common_or_only([self.names.index.boxed(branch) for branch in branches if branch != NULL])
        if is_known(same := common_type(branches)):
            return same
        plain = list(map(unboxed, branches))
        # Below `int`, the type depends on whether a branch is a constant that fits.
        is_wide = all(isinstance(branch, Primitive) and branch.name in _NUMBERS[3:] for branch in plain)
        return _promoted(plain) if is_wide else UNKNOWN


def yielded_by(switch: Switch) -> list[Node]:
    values = [
        arm.children[-1].children[0]
        for arm in switch.arms
        if arm.kind == "switch_rule" and arm.children[-1].kind == "expression_statement"
    ]
    return values + [
        node.value for node in switch.walk() if isinstance(node, Jump) and node.value and node.target is switch
    ]


def _field_type(field: Field, site: ClassType) -> Type:
    if "static" in field.modifiers:
        return field.type
    return erased(field.type) if site.is_raw else substituted(field.type, site.bindings)


def _promoted(operands: list[Type]) -> Type:
    names = [operand.name for operand in operands if isinstance(operand, Primitive) and operand.name in _NUMBERS]
    return Primitive(max("int", *names, key=_NUMBERS.index)) if len(names) == len(operands) else UNKNOWN


def _dotted_words(node: Node) -> list[str] | None:
    words = []
    while node.kind in ("field_access", "scoped_type_identifier") and len(node.children) == 2:
        words.append(node.children[1].text)
        node = node.children[0]
    return [node.text, *reversed(words)] if node.kind.endswith("identifier") and "this" not in words else None
