"""What a class declares, read from its syntax when it is first asked for."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rehint.semantics.types import (
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Type,
    TypeVariable,
    array_of,
    erased,
    substituted,
)
from rehint.syntax.declarations import (
    Declaration,
    Function,
    TypeBody,
    TypeDeclaration,
    VariableDeclaration,
    extra_dimensions,
    member_holding,
)
from rehint.syntax.node import Node

if TYPE_CHECKING:
    from rehint.semantics.names import FileNames

CONSTRUCTOR = "<init>"
OBJECT = "java.lang.Object"
_IMPLICIT_SUPERCLASSES = {"enum_declaration": "java.lang.Enum", "record_declaration": "java.lang.Record"}


@dataclass(frozen=True, slots=True, eq=False)
class Method:
    owner: "JavaType"
    modifiers: set[str]
    variables: list[TypeVariable]
    parameters: list[Type]
    result: Type
    throws: list[Type]
    is_varargs: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    owner: "JavaType"
    modifiers: set[str]
    name: Node

    @property
    def type(self) -> Type:
        if self.name.parent.kind == "enum_constant":
            return ClassType(self.owner)
        return self.owner.names.type_declared(self.name)


class JavaType:
    """A class, interface, enum or record; named, local or anonymous. Two readings of one class are equal."""

    def __init__(self, names: "FileNames", body: TypeBody) -> None:
        self.names = names
        self.body = body
        self.declaration = body.parent if isinstance(body.parent, TypeDeclaration) else None
        self.outer: JavaType | None = None
        self.is_local = self.declaration is None  # so that no other file can name it
        self.name = f"{names.location}@{body.start}"
        self._supertypes: list[Type] | None = None
        if body.parent is not body:
            holder, member = member_holding(body)
            self.outer = None if holder.parent is holder and member is self.declaration else names.class_of(holder)
            self.is_local = member is not self.declaration or (self.outer is not None and self.outer.is_local)
        if self.declaration and not self.is_local:
            self.name = f"{self.outer.name if self.outer else names.package}.{self.declaration.name}".lstrip(".")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JavaType) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name

    @property
    def top_level(self) -> "JavaType":
        return self.outer.top_level if self.outer else self

    @cached_property
    def modifiers(self) -> set[str]:
        if self.declaration is None:
            return set()
        implied = {"public", "static"} if self.outer and self.outer.body.is_interface else set()
        return self.declaration.modifiers | implied | (set() if self.declaration.kind[0] == "c" else {"static"})

    @cached_property
    def own_variables(self) -> list[TypeVariable]:
        return self.names.type_variables(self.declaration) if self.declaration else []

    @cached_property
    def variables(self) -> list[TypeVariable]:
        is_inner = self.outer and not self.is_local and "static" not in self.modifiers
        return (self.outer.variables if self.outer and is_inner else []) + self.own_variables

    @property
    def this_type(self) -> ClassType:
        return ClassType(self, tuple(self.variables))

    @cached_property
    def is_whole(self) -> bool:
        """False if a code generator adds members that the source does not show."""
        return "lombok" not in self.names.imported_roots

    @property
    def supertypes(self) -> list[Type]:
        """The superclass comes first."""
        if self._supertypes is None:
            self._supertypes = []  # a supertype's name may be looked up in this very class
            self._supertypes = self._read_supertypes()
        return self._supertypes

    def lineage(self) -> list[Type]:
        return lineage(self.this_type)

    @cached_property
    def member_types(self) -> dict[str, TypeDeclaration]:
        return {node.name: node for node in self.body.members if isinstance(node, TypeDeclaration)}

    @cached_property
    def fields(self) -> dict[str, Field]:
        fields = {name.text: Field(self, {"private", "final"}, name) for name in self._component_names}
        for node in self.body.members:
            if isinstance(node, Declaration) and node.kind == "enum_constant":
                fields[node.name] = Field(self, {"public", "static", "final"}, node.part("name"))
            elif isinstance(node, VariableDeclaration):
                modifiers = {"public", "static", "final"} if self.body.is_interface else node.modifiers
                fields |= {name.text: Field(self, modifiers, name) for name in node.names}
        return fields

    @cached_property
    def method_names(self) -> set[str]:
        implicit = {"values", "valueOf"} if self.body.kind == "enum_body" else {n.text for n in self._component_names}
        return implicit | self._functions.keys()

    def methods(self, name: str) -> list[Method]:
        """Those that it declares itself, in words or implicitly."""
        if name not in self._methods:
            declared = [self._method(node) for node in self._functions.get(name, ())]
            self._methods[name] = declared + [
                implicit
                for implicit in self._implicit_methods(name)
                if all(implicit.parameters != method.parameters for method in declared)
            ]
        return self._methods[name]

    @cached_property
    def _methods(self) -> dict[str, list[Method]]:
        return {}

    @cached_property
    def _functions(self) -> dict[str, list[Function]]:
        functions = defaultdict(list)
        for node in self.body.members:
            if isinstance(node, Function):
                functions[CONSTRUCTOR if node.is_constructor else node.name].append(node)
        return dict(functions)

    @cached_property
    def _component_names(self) -> list[Node]:
        components = self.declaration.items("formal_parameters") if self.declaration else []
        return [name for node in components if isinstance(node, VariableDeclaration) for name in node.names]

    def _method(self, node: Function) -> Method:
        names, modifiers = self.names, node.modifiers
        if self.body.is_interface and "private" not in modifiers:
            is_abstract = not ({"default", "static"} & modifiers)
            modifiers |= {"public", "abstract"} if is_abstract else {"public"}
        declared = [parameter for parameter in node.parameters if isinstance(parameter, VariableDeclaration)]
        written = node.field("type")  # a constructor has none
        result = array_of(names.type_written(written), extra_dimensions(node)) if written else VOID
        return Method(
            owner=self,
            modifiers=modifiers,
            variables=names.type_variables(node),
            parameters=[names.type_declared(p.names[0]) if p.names else UNKNOWN for p in declared],
            result=result,
            throws=list(map(names.type_written, node.throws)),
            is_varargs=any(parameter.kind == "spread_parameter" for parameter in declared),
        )

    def _implicit_methods(self, name: str) -> list[Method]:
        def implicit(parameters: list[Type], result: Type, *modifiers: str, is_varargs: bool = False) -> list[Method]:
            return [Method(self, {"public", *modifiers}, [], parameters, result, [], is_varargs)]

        components = self._component_names
        if name == CONSTRUCTOR and (self.body.parent.kind == "record_declaration" or name not in self._functions):
            is_varargs = any(component.parent.kind == "variable_declarator" for component in components)
            return implicit(list(map(self.names.type_declared, components)), VOID, is_varargs=is_varargs)
        if self.body.kind == "enum_body" and name == "values":
            return implicit([], ArrayType(ClassType(self)), "static")
        if self.body.kind == "enum_body" and name == "valueOf":
            return implicit([self.names.index.string], ClassType(self), "static")
        return next((implicit([], self.names.type_declared(node)) for node in components if node.text == name), [])

    def _read_supertypes(self) -> list[Type]:
        index, holder = self.names.index, self.body.parent
        if holder.kind == "enum_constant" and self.outer:
            return [ClassType(self.outer)]
        if holder.kind == "object_creation_expression":
            return [self.names.type_created(holder)]
        written = list(map(self.names.type_written, self.declaration.supertypes)) if self.declaration else []
        if self.name == OBJECT or holder.child("superclass"):
            return written
        implicit = index.class_type(_IMPLICIT_SUPERCLASSES.get(holder.kind, OBJECT))
        if isinstance(implicit, ClassType) and implicit.is_raw:
            implicit = ClassType(implicit.declared, (ClassType(self),))
        return [implicit, *written]


def lineage(start: ClassType) -> list[Type]:
    """A type and all of its supertypes, nearest first. One that is no `ClassType` hides what lies above it."""
    types: list[Type] = [start]
    seen = {start.declared}
    for current in types:
        if isinstance(current, ClassType):
            for supertype in current.declared.supertypes:
                if not isinstance(supertype, ClassType):
                    types.append(supertype)
                elif supertype.declared not in seen:
                    seen.add(supertype.declared)
                    types.append(erased(supertype) if current.is_raw else substituted(supertype, current.bindings))
    return types


def is_accessible(modifiers: set[str], owner: JavaType, user: "FileNames") -> bool:
    """A protected member counts as accessible: whoever asks must allow for that."""
    if "private" in modifiers:
        return owner.names.location == user.location
    return bool({"public", "protected"} & modifiers) or owner.names.package == user.package
