"""Which method a call means. It leans on the fact that the code compiles: what is left after the impossible is it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from rehint.semantics.classes import CONSTRUCTOR, OBJECT, Method, is_accessible
from rehint.semantics.names import FileNames
from rehint.semantics.subtyping import captured, is_convertible, is_subclass, supertypes_of
from rehint.semantics.types import (
    UNKNOWN,
    ArrayType,
    ClassType,
    LibraryType,
    Primitive,
    Type,
    TypeVariable,
    erased,
    has_part,
    is_known,
    substituted,
)

_SAME_IN_EVERY_CLASS = ("toString", "hashCode", "getClass", "notify", "notifyAll", "wait", "equals")


class Untyped(Enum):
    FUNCTION = "a lambda or a method reference"


Argument = Type | Untyped


@dataclass(frozen=True, slots=True)
class Candidate:
    """A method, as a member of the type that it is called on."""

    method: Method
    site: ClassType

    def seen(self, declared: Type) -> Type:
        """A type in the method's signature."""
        if self.site.is_raw and "static" not in self.method.modifiers:
            return erased(declared)
        return substituted(declared, self.site.bindings)

    @property
    def parameters(self) -> list[Type]:
        return list(map(self.seen, self.method.parameters))

    @property
    def throws(self) -> list[Type]:
        return list(map(self.seen, self.method.throws))

    def spread(self, count: int) -> list[Type] | None:
        """Its parameters, for so many arguments of variable number."""
        *fixed, last = self.parameters or [UNKNOWN]
        if not (self.method.is_varargs and isinstance(last, ArrayType) and count >= len(fixed)):
            return None
        return fixed + [last.element] * (count - len(fixed))


@dataclass(frozen=True, slots=True)
class Members:
    candidates: list[Candidate]
    is_complete: bool  # False if a library or a code generator may add more


def members_named(receiver: Type, name: str, user: FileNames) -> Members:
    ancestors = [receiver] if name == CONSTRUCTOR else supertypes_of(captured(receiver))
    known = [ancestor for ancestor in ancestors if isinstance(ancestor, ClassType)]
    candidates = [
        Candidate(method, site)
        for site in known
        for method in site.declared.methods(name)
        if is_accessible(method.modifiers, method.owner, user) and (site is known[0] or _is_inherited(method))
    ]
    is_complete = len(known) == len(ancestors) and all(site.declared.is_whole for site in known)
    if len(known) < len(ancestors) and name not in _SAME_IN_EVERY_CLASS:  # an unseen class may override these
        candidates = [c for c in candidates if not c.method.owner.body.is_interface and c.method.owner.name != OBJECT]
    return Members([c for c in candidates if not any(_overrides(other, c) for other in candidates)], is_complete)


def chosen(members: Members, arguments: Sequence[Argument], user: FileNames) -> list[Candidate]:
    """The call means one of these. None at all if it may mean a method that is not known."""
    possible = [candidate for candidate in members.candidates if _may_apply(candidate, arguments, user)]
    if len(possible) > 1 or not members.is_complete:
        reachable = [candidate for candidate in possible if not _may_be_out_of_reach(candidate, user)]
        if all(not isinstance(argument, Untyped) and is_known(argument) for argument in arguments):
            exact = [c for c in reachable if c.parameters == list(arguments) and not c.method.variables]
            if exact:
                return exact
        if not members.is_complete:
            return []
        if len(reachable) == len(possible):
            return _most_specific(possible, arguments) or possible
    return possible


def parameters_for(candidate: Candidate, arguments: Sequence[Argument], user: FileNames) -> list[Type]:
    """One for each argument."""
    fixed, spread = candidate.parameters, candidate.spread(len(arguments))
    if spread is None or len(fixed) != len(arguments):
        return spread if spread is not None else fixed
    takes_the_array = _fits(arguments[-1], fixed[-1], user)
    return [*fixed[:-1], UNKNOWN] if takes_the_array is None else fixed if takes_the_array else spread


def _is_inherited(method: Method) -> bool:
    return "private" not in method.modifiers and not (method.owner.body.is_interface and "static" in method.modifiers)


def _may_be_out_of_reach(candidate: Candidate, user: FileNames) -> bool:
    modifiers = candidate.method.modifiers
    if "private" in modifiers:  # to one of the file's top-level classes
        return len(user.class_of(user.tree.root).member_types) > 1
    return "protected" in modifiers and candidate.method.owner.names.package != user.package


def _overrides(one: Candidate, other: Candidate) -> bool:
    below, above = one.method.owner, other.method.owner
    if below == above or len(one.method.parameters) != len(other.method.parameters):
        return False
    pairs = ((one.parameters, other.parameters), (one.method.parameters, other.method.parameters))
    if not any(all(map(is_known, a)) and list(map(erased, a)) == list(map(erased, b)) for a, b in pairs):
        return False
    implements = above.body.is_interface and "abstract" not in one.method.modifiers and not below.body.is_interface
    return bool(is_subclass(ClassType(below), ClassType(above))) or (implements and below.name != OBJECT)


def _may_apply(candidate: Candidate, arguments: Sequence[Argument], user: FileNames) -> bool:
    return any(
        len(parameters) == len(arguments)
        and all(_fits(*pair, user) is not False for pair in zip(arguments, parameters, strict=True))
        for parameters in (candidate.parameters, candidate.spread(len(arguments)))
        if parameters is not None
    )


def _fits(argument: Argument, parameter: Type, user: FileNames) -> bool | None:
    if not isinstance(argument, Untyped):
        return is_convertible(argument, erased(parameter), user.index)
    is_class = isinstance(parameter, ClassType) and not parameter.declared.body.is_interface
    return False if is_class or isinstance(parameter, Primitive | ArrayType) else None


def _most_specific(possible: list[Candidate], arguments: Sequence[Argument]) -> list[Candidate]:
    """Among those that apply without boxing or varargs, if it is sure which do."""
    applicable = {}
    for candidate in possible:
        if len(parameters := _loosened(candidate)) == len(arguments):
            verdicts = set(map(_fits_strictly, arguments, parameters))
            if None in verdicts and False not in verdicts:
                return []
            if False not in verdicts:
                applicable[candidate] = parameters
    return [
        best
        for best, parameters in applicable.items()
        if all(all(map(is_subclass, parameters, others)) for others in applicable.values())
    ]


def _loosened(candidate: Candidate) -> list[Type]:
    """Its parameters, with `Object` for a `T` that may be anything, as in `of(T one)` and `of(T... many)`."""
    free = [variable for variable in candidate.method.variables if not variable.node.child("type_bound")]
    loose = [*free, *map(ArrayType, free)]
    return [erased(parameter) if parameter in loose else parameter for parameter in candidate.parameters]


def _fits_strictly(argument: Argument, parameter: Type) -> bool | None:
    if isinstance(argument, Untyped):
        return None
    verdict = is_subclass(argument, erased(parameter))
    has_arguments = isinstance(parameter, ClassType | LibraryType) and bool(parameter.arguments)
    is_generic = has_arguments or has_part(parameter, TypeVariable)
    return None if verdict and is_generic and argument != parameter else verdict
