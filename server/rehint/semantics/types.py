"""Java's types as values. What cannot be known without a compiler is a value too, and never passes for `Object`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rehint.syntax.node import Node

if TYPE_CHECKING:
    from rehint.semantics.classes import JavaType
    from rehint.semantics.names import FileNames


@dataclass(frozen=True, slots=True, eq=False)
class Unknown:
    """Equal to no type."""

    def __eq__(self, other: object) -> bool:
        return False

    def __hash__(self) -> int:
        return 0


@dataclass(frozen=True, slots=True)
class Primitive:
    name: str  # also `void` and `null`


@dataclass(frozen=True, slots=True)
class ClassType:
    declared: "JavaType"
    arguments: tuple["Type", ...] = ()  # for `declared.variables`, which begin with those of an enclosing instance

    @property
    def is_raw(self) -> bool:
        return not self.arguments and bool(self.declared.variables)

    @property
    def bindings(self) -> dict["Type", "Type"]:
        variables = self.declared.variables
        return dict(zip(variables, self.arguments or [UNKNOWN] * len(variables), strict=True))


@dataclass(frozen=True, slots=True)
class LibraryType:
    """A class whose declaration is not in the index. Only its name is known."""

    name: str  # qualified, if `named_in` is None
    named_in: str | None  # the file whose imports give the name its meaning
    arguments: tuple["Type", ...] = ()


@dataclass(frozen=True, slots=True)
class ArrayType:
    element: "Type"


@dataclass(frozen=True, slots=True)
class TypeVariable:
    name: str
    owner: str
    node: Node = field(compare=False)
    names: "FileNames" = field(compare=False)

    @property
    def bounds(self) -> list["Type"]:
        return [self.names.type_written(bound) for bound in self.node.items("type_bound")] or [self.names.index.object]


@dataclass(frozen=True, slots=True)
class Wildcard:
    bound: "Type | None"
    is_lower: bool = False  # `? super`


@dataclass(frozen=True, slots=True, eq=False)
class Captured:
    """The one type that a wildcard stands for in one expression. It has no name."""

    wildcard: Wildcard
    upper: "Type"


@dataclass(frozen=True, slots=True, eq=False)
class InferenceVariable:
    """A type argument that is still to be worked out."""


Type = (
    Unknown | Primitive | ClassType | LibraryType | ArrayType | TypeVariable | Wildcard | Captured | InferenceVariable
)

UNKNOWN = Unknown()
VOID, NULL, BOOLEAN, INT = map(Primitive, ("void", "null", "boolean", "int"))
NARROWABLE = tuple(map(Primitive, ("int", "char", "short", "byte")))  # a constant of these may pass for a smaller type
BOXES = {
    "boolean": "java.lang.Boolean",
    "byte": "java.lang.Byte",
    "short": "java.lang.Short",
    "char": "java.lang.Character",
    "int": "java.lang.Integer",
    "long": "java.lang.Long",
    "float": "java.lang.Float",
    "double": "java.lang.Double",
}
_UNBOXED = {box: Primitive(name) for name, box in BOXES.items()}


def array_of(element: Type, dimensions: int) -> Type:
    for _ in range(dimensions):
        element = ArrayType(element)
    return element


def unboxed(java_type: Type) -> Type:
    return _UNBOXED.get(java_type.declared.name, java_type) if isinstance(java_type, ClassType) else java_type


def is_class(java_type: Type, name: str) -> bool:
    return isinstance(java_type, ClassType) and java_type.declared.name == name


def parts_of(java_type: Type) -> Iterator[Type]:
    """Itself and every type inside it."""
    yield java_type
    match java_type:
        case ClassType(arguments=inner) | LibraryType(arguments=inner):
            for argument in inner:
                yield from parts_of(argument)
        case ArrayType(element=part) | Wildcard(bound=part) if part is not None:
            yield from parts_of(part)


def has_part(java_type: Type, kind: type | tuple[type, ...]) -> bool:
    return any(isinstance(part, kind) for part in parts_of(java_type))


def is_known(java_type: Type) -> bool:
    return not has_part(java_type, Unknown)


def common_type(types: list[Type]) -> Type:
    """The type that they all are."""
    return types[0] if types and is_known(types[0]) and all(other == types[0] for other in types) else UNKNOWN


def substituted(java_type: Type, bindings: Mapping[Type, Type]) -> Type:
    match java_type:
        case TypeVariable() | InferenceVariable():
            return bindings.get(java_type, java_type)
        case ClassType(arguments=inner) | LibraryType(arguments=inner) if inner:
            return replace(java_type, arguments=tuple(substituted(argument, bindings) for argument in inner))
        case ArrayType(element):
            return ArrayType(substituted(element, bindings))
        case Wildcard(bound, is_lower) if bound is not None:
            return Wildcard(substituted(bound, bindings), is_lower)
    return java_type


def erased(java_type: Type) -> Type:
    match java_type:
        case ClassType() | LibraryType():
            return replace(java_type, arguments=())
        case ArrayType(element):
            return ArrayType(erased(element))
        case TypeVariable():
            return erased(java_type.bounds[0])
        case Captured(upper=upper):
            return erased(upper)
    return java_type
