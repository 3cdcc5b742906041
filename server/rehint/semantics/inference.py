"""Works out the type arguments of a generic call, in the cases that leave the compiler no choice."""

from collections import defaultdict
from collections.abc import Sequence

from rehint.semantics.classes import OBJECT
from rehint.semantics.index import Index
from rehint.semantics.subtyping import as_supertype, captured
from rehint.semantics.types import (
    NULL,
    UNKNOWN,
    ArrayType,
    Captured,
    ClassType,
    InferenceVariable,
    LibraryType,
    Type,
    TypeVariable,
    Wildcard,
    common_type,
    has_part,
    is_class,
    is_known,
    parts_of,
    substituted,
)

_MOST_STEPS = 400


class Inference:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._equal: dict[Type, list[Type]] = defaultdict(list)
        self._lower: dict[Type, list[Type]] = defaultdict(list)
        self._upper: dict[Type, list[Type]] = defaultdict(list)
        self._doubted: set[Type] = set()  # something unknown has a say in these
        self._steps = 0

    def fresh(self, variables: Sequence[TypeVariable], site: dict[Type, Type]) -> dict[Type, Type]:
        """What to put in place of a method's type variables."""
        bindings: dict[Type, Type] = {variable: InferenceVariable() for variable in variables}
        for variable in variables:
            for bound in variable.bounds:
                self.assign(bindings[variable], substituted(bound, site | bindings))
        return bindings

    def doubt(self, *types: Type) -> None:
        self._doubted.update(part for given in types for part in parts_of(given) if isinstance(part, InferenceVariable))

    def assign(self, value: Type, wanted: Type) -> None:
        """Notes that `value` must be a subtype of `wanted`."""
        self._steps += 1
        if value in (NULL, wanted) or is_class(wanted, OBJECT) or self._steps > _MOST_STEPS:
            return
        if isinstance(value, InferenceVariable) or isinstance(wanted, InferenceVariable):
            self._bound(self._index.boxed(value), self._index.boxed(wanted))
        elif not (has_part(value, InferenceVariable) or has_part(wanted, InferenceVariable)):
            return
        elif isinstance(value, ArrayType) and isinstance(wanted, ArrayType):
            self.assign(value.element, wanted.element)
        elif (given := _arguments_as(value, wanted)) is None:
            self.doubt(value, wanted)
        else:
            for argument, wanted_argument in given:
                self._contain(argument, wanted_argument)

    def resolved(self, java_type: Type, resolving: frozenset[Type] = frozenset()) -> Type:
        variables = {part for part in parts_of(java_type) if isinstance(part, InferenceVariable)}
        return substituted(java_type, {variable: self._value(variable, resolving) for variable in variables})

    def _value(self, variable: Type, resolving: frozenset[Type]) -> Type:
        if variable in resolving or self._steps > _MOST_STEPS:
            return UNKNOWN
        resolving |= {variable}
        equal = (self.resolved(other, resolving) for other in self._equal[variable])
        if (value := next(filter(is_known, equal), None)) is not None:
            return value
        if self._is_doubted(variable):
            return UNKNOWN
        twins = [other for other in self._equal[variable] if isinstance(other, InferenceVariable)]
        if len(twins) < len(self._equal[variable]):
            return UNKNOWN
        return common_type([self.resolved(bound, resolving) for bound in self._lower[variable] if bound not in twins])

    def _is_doubted(self, variable: Type) -> bool:
        related, pending = {variable}, [variable]
        while pending:
            current = pending.pop()
            bounds = (*self._equal[current], *self._lower[current])
            reached = {part for bound in bounds for part in parts_of(bound) if isinstance(part, InferenceVariable)}
            pending += reached - related
            related |= reached
        # A doubted variable may come to equal a type that holds this one.
        holders = (b for v in self._doubted for b in (*self._lower[v], *self._equal[v]) if b != variable)
        return not related.isdisjoint(self._doubted) or any(variable in parts_of(holder) for holder in holders)

    def _bound(self, lower: Type, upper: Type) -> None:
        if not (is_known(lower) and is_known(upper)):
            self.doubt(lower, upper)
            return
        if isinstance(upper, InferenceVariable) and lower not in self._lower[upper]:
            self._lower[upper].append(lower)
            for above in (*self._upper[upper], *self._equal[upper]):
                self.assign(lower, above)
        if isinstance(lower, InferenceVariable) and upper not in self._upper[lower]:
            self._upper[lower].append(upper)
            for below in (*self._lower[lower], *self._equal[lower]):
                self.assign(below, upper)

    def _contain(self, argument: Type, wanted: Type) -> None:
        if not isinstance(wanted, Wildcard):
            self._equate(argument, wanted)
        elif wanted.bound is None:
            return
        elif isinstance(argument, Wildcard):
            self.doubt(argument, wanted)
        elif not wanted.is_lower:
            self.assign(argument, wanted.bound)
        else:
            self.assign(wanted.bound, argument)

    def _equate(self, one: Type, other: Type) -> None:
        self._steps += 1
        if one == other or self._steps > _MOST_STEPS:
            return
        if not (is_known(one) and is_known(other)):
            self.doubt(one, other)
        elif isinstance(one, InferenceVariable) or isinstance(other, InferenceVariable):
            self._fix(one, other)
            self._fix(other, one)
        elif len(inner := _inner_types(one)) == len(other_inner := _inner_types(other)):
            for pair in zip(inner, other_inner, strict=True):
                self._equate(*pair)
        else:
            self.doubt(one, other)

    def _fix(self, variable: Type, value: Type) -> None:
        if isinstance(variable, InferenceVariable) and value not in self._equal[variable]:
            earlier = list(self._equal[variable])
            self._equal[variable].append(value)
            for other in earlier:
                self._equate(other, value)
            for lower in list(self._lower[variable]):
                self.assign(lower, value)
            for upper in list(self._upper[variable]):
                self.assign(value, upper)


def _inner_types(java_type: Type) -> Sequence[Type]:
    match java_type:
        case ClassType(arguments=arguments) | LibraryType(arguments=arguments):
            return arguments
        case ArrayType(element=part) | Wildcard(bound=part) if part is not None:
            return [part]
    return []


def _arguments_as(value: Type, wanted: Type) -> list[tuple[Type, Type]] | None:
    """The type arguments of `value`, seen as the class of `wanted`, each beside that of `wanted`."""
    if isinstance(value, Captured) and not is_known(value.upper):
        return None
    if not isinstance(wanted, ClassType):
        return None
    seen = as_supertype(captured(value), wanted.declared.name)
    if seen is None or seen.is_raw:
        return None
    return list(zip(seen.arguments, wanted.arguments, strict=False))
