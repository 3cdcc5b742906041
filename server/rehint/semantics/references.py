"""What a method reference such as `String::length` takes and gives, where that does not rest on inference."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rehint.semantics.overloads import members_named
from rehint.semantics.subtyping import as_supertype, captured
from rehint.semantics.types import (
    UNKNOWN,
    ArrayType,
    ClassType,
    InferenceVariable,
    Primitive,
    Type,
    common_type,
    has_part,
    is_known,
)
from rehint.syntax.node import Node

if TYPE_CHECKING:
    from rehint.semantics.expressions import ExpressionTypes


@dataclass(frozen=True, slots=True)
class Referred:
    result: Type = UNKNOWN
    takes_plain_types: bool = False  # so that it has no say in the type arguments of what it is given


def referred_by(reference: Node, given: list[Type], types: "ExpressionTypes") -> Referred:
    """`given` are the parameter types of the functional interface."""
    owner = reference.children[0]
    if len(reference.children) == 1:  # `new` is no name
        return _created(types.names.type_written(owner) if owner.kind == "array_type" else types.qualifier(owner))
    if len(reference.children) > 2 or (name := reference.children[1].text) == "getClass":
        return Referred()
    members = members_named(_site(owner, given, types), name, types.names)
    counts = (len(given), len(given) - 1)
    possible = [c for c in members.candidates if c.method.is_varargs or len(c.parameters) in counts]
    if not members.is_complete or any(c.method.variables or c.site.is_raw for c in possible):
        return Referred()
    result = common_type([candidate.seen(candidate.method.result) for candidate in possible])
    is_plain = all(not c.site.arguments and all(map(_is_plain, c.parameters)) for c in possible)
    return Referred(captured(result), is_plain)


def _created(made: Type) -> Referred:
    is_plain = isinstance(made, ArrayType) or (isinstance(made, ClassType) and not made.declared.variables)
    return Referred(made) if is_plain else Referred()


def _site(owner: Node, given: list[Type], types: "ExpressionTypes") -> Type:
    """In `Map.Entry::getKey`, the first parameter supplies the type arguments."""
    site = types.qualifier(owner)
    is_raw_class = isinstance(site, ClassType) and site.is_raw and not is_known(types.of(owner))
    if isinstance(site, ClassType) and is_raw_class and given and not has_part(given[0], InferenceVariable):
        return as_supertype(captured(given[0]), site.declared.name) or site
    return site


def _is_plain(parameter: Type) -> bool:
    return isinstance(parameter, Primitive) or (isinstance(parameter, ClassType) and not parameter.arguments)
