"""Whether a value of one type may be given where another is wanted. None means that it cannot be told."""

from rehint.semantics.classes import OBJECT, lineage
from rehint.semantics.index import Index
from rehint.semantics.types import (
    NULL,
    UNKNOWN,
    ArrayType,
    Captured,
    ClassType,
    LibraryType,
    Primitive,
    Type,
    TypeVariable,
    Unknown,
    Wildcard,
    erased,
    has_part,
    is_class,
    unboxed,
)

_WIDER = {
    "byte": "short int long float double",
    "short": "int long float double",
    "char": "int long float double",
    "int": "long float double",
    "long": "float double",
    "float": "double",
}
_ARRAY_SUPERTYPES = (OBJECT, "java.lang.Cloneable", "java.io.Serializable")


def supertypes_of(java_type: Type) -> list[Type]:
    """Itself included, if it is a class."""
    match java_type:
        case ClassType():
            return lineage(java_type)
        case TypeVariable():
            return [above for bound in java_type.bounds for above in supertypes_of(captured(bound))]
        case Captured(upper=upper):
            return supertypes_of(captured(upper))
    return [java_type]


def as_supertype(java_type: Type, name: str) -> ClassType | None:
    """`List<String>` as `java.lang.Iterable` is `Iterable<String>`."""
    return next((t for t in supertypes_of(java_type) if isinstance(t, ClassType) and t.declared.name == name), None)


def captured(java_type: Type) -> Type:
    if not isinstance(java_type, ClassType) or not any(isinstance(a, Wildcard) for a in java_type.arguments):
        return java_type
    pairs = zip(java_type.declared.variables, java_type.arguments, strict=True)
    arguments = (Captured(a, _upper_bound(a, variable)) if isinstance(a, Wildcard) else a for variable, a in pairs)
    return ClassType(java_type.declared, tuple(arguments))


def nameable(java_type: Type) -> Type:
    """What `var` makes of a type with captured wildcards."""
    if isinstance(java_type, Captured):
        return nameable(java_type.upper)
    if isinstance(java_type, ClassType):
        return ClassType(java_type.declared, tuple(map(_released, java_type.arguments, java_type.declared.variables)))
    return java_type


def is_subclass(below: Type, above: Type) -> bool | None:
    """Type arguments are not compared."""
    if isinstance(below, Unknown) or isinstance(above, Unknown):
        return None
    if isinstance(below, Primitive) or isinstance(above, Primitive):
        if isinstance(below, Primitive) and isinstance(above, Primitive):
            return below == above or above.name in _WIDER.get(below.name, "").split()
        return below == NULL
    if below == above or is_class(above, OBJECT):
        return True
    if isinstance(below, ArrayType):
        return _is_array_subclass(below, above)
    if not isinstance(above, ClassType | LibraryType):
        return False if isinstance(below, ClassType | LibraryType) and isinstance(above, ArrayType) else None
    ancestors = supertypes_of(below)
    if any(erased(ancestor) == erased(above) for ancestor in ancestors):
        return True
    is_final = isinstance(above, ClassType) and "final" in above.declared.modifiers
    # A class that the index has but cannot choose goes by its name, and so may be any of the ancestors.
    is_sure = all(isinstance(ancestor, ClassType) for ancestor in ancestors) and not _may_be_among(above, ancestors)
    return False if is_sure or (is_final and not _may_be_among(below, [above])) else None


def is_convertible(value: Type, wanted: Type, index: Index) -> bool | None:
    """With boxing and unboxing."""
    if isinstance(value, Primitive) == isinstance(wanted, Primitive) or value == NULL:
        return is_subclass(value, wanted)
    if isinstance(value, Primitive):
        return is_subclass(index.boxed(value), wanted)
    plain = unboxed(erased(value))
    return is_subclass(plain, wanted) if isinstance(plain, Primitive | Unknown) else False


def common_superclass(alternatives: list[Type]) -> Type:
    """Unknown if they also share an interface that it lacks: the type is then both, and has no name."""
    if len(alternatives) == 1:
        return alternatives[0]
    lineages = list(map(supertypes_of, alternatives))
    if not all(isinstance(ancestor, ClassType) for lineage in lineages for ancestor in lineage):
        return UNKNOWN
    shared = [ancestor for ancestor in lineages[0] if all(ancestor in lineage for lineage in lineages)]
    return next((best for best in shared if all(is_subclass(best, other) for other in shared)), UNKNOWN)


def _released(argument: Type, variable: TypeVariable) -> Type:
    """The wildcard that says all that is known of a capture, which may come from a class with other bounds."""
    if not isinstance(argument, Captured):
        return argument
    says_more = not is_class(argument.upper, OBJECT) and variable.bounds != [argument.upper]
    return Wildcard(argument.upper) if says_more else argument.wildcard


def _may_be_among(named: Type, types: list[Type]) -> bool:
    if not isinstance(named, LibraryType):
        return not isinstance(named, ClassType)
    last = named.name.rpartition(".")[2]
    return any(isinstance(other, ClassType) and other.declared.name.rpartition(".")[2] == last for other in types)


def _is_array_subclass(below: ArrayType, above: Type) -> bool | None:
    if not isinstance(above, ArrayType):
        return any(is_class(above, name) for name in _ARRAY_SUPERTYPES) if isinstance(above, ClassType) else None
    if isinstance(below.element, Primitive) and isinstance(above.element, Primitive):
        return below == above
    return is_subclass(below.element, above.element)


def _upper_bound(wildcard: Wildcard, variable: TypeVariable) -> Type:
    declared = variable.bounds
    if wildcard.bound is not None and not wildcard.is_lower:
        return wildcard.bound if all(is_subclass(wildcard.bound, bound) for bound in declared) else UNKNOWN
    return declared[0] if len(declared) == 1 and not has_part(declared[0], TypeVariable) else UNKNOWN
