"""What a call resolves to, what it returns, and what it expects of its arguments."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rehint.semantics.classes import CONSTRUCTOR
from rehint.semantics.functions import FunctionType, function_type, is_implicitly_typed, may_implement, results_of
from rehint.semantics.inference import Inference
from rehint.semantics.overloads import Argument, Candidate, Members, Untyped, chosen, members_named, parameters_for
from rehint.semantics.references import referred_by
from rehint.semantics.subtyping import as_supertype, captured
from rehint.semantics.types import (
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    InferenceVariable,
    Type,
    Wildcard,
    common_type,
    erased,
    has_part,
    is_known,
    parts_of,
    substituted,
)
from rehint.syntax.declarations import Function
from rehint.syntax.node import Node

if TYPE_CHECKING:
    from rehint.semantics.expressions import ExpressionTypes

CALLS = ("method_invocation", "object_creation_expression")
_HANDS_ON_TO_A_CONSTRUCTOR = ("enum_constant", "explicit_constructor_invocation")
_FUNCTIONS = ("lambda_expression", "method_reference")
_NOTHING = Members([], False)


@dataclass(frozen=True, slots=True)
class _Signature:
    """With inference variables in place of the method's type variables."""

    parameters: list[Type]
    result: Type
    throws: list[Type]


class Calls:
    def __init__(self, types: "ExpressionTypes") -> None:
        self._types = types
        self._names = types.names
        self._resolved: dict[Node, list[Candidate]] = {}

    def candidates(self, call: Node) -> list[Candidate]:
        """The call means one of them. Empty if that is not known."""
        if call not in self._resolved:
            self._resolved[call] = []
            self._resolved[call] = self._choose(call)
        return self._resolved[call]

    def result(self, call: Node) -> Type:
        """Where nothing around the call has a say in it."""
        receiver = call.field("object")
        name = call.part("name").text if call.kind == "method_invocation" else CONSTRUCTOR
        if name in ("getClass", "clone") and not arguments_of(call):
            site = self._types.of(receiver) if receiver else next(self._names.classes_around(call)).this_type
            generic = self._names.index.class_type("java.lang.Class")
            if name == "getClass" and isinstance(generic, ClassType):
                return ClassType(generic.declared, (Wildcard(erased(site)),))
            if isinstance(site, ArrayType):
                return site
        return common_type([self._result_of(call, candidate) for candidate in self.candidates(call)])

    def depends_on_its_target(self, call: Node) -> bool:
        """Whether the type that it is assigned to may change its own."""
        if call.kind == "object_creation_expression":
            return _has_diamond(call)
        if call.field("type_arguments"):
            return False
        methods = [candidate.method for candidate in self.candidates(call)]
        return any(part in method.variables for method in methods for part in parts_of(method.result))

    def may_be_unchecked(self, call: Node) -> bool:
        typed = (argument for argument in self._arguments(call) if not isinstance(argument, Untyped))
        return any(
            not is_known(argument) or (isinstance(argument, ClassType) and argument.is_raw) for argument in typed
        )

    def expected_of(self, argument: Node, call: Node) -> Type:
        """For a lambda, type arguments that its own result decides stay unknown."""
        return common_or_only([self._expected_by(candidate, argument, call) for candidate in self.candidates(call)])

    def thrown(self, call: Node, candidate: Candidate) -> list[Type]:
        """Its `throws` clause, with what the arguments say of `orElseThrow`'s type variable and its like."""
        method = candidate.method
        if not any(kind in method.variables for kind in method.throws):
            return candidate.throws
        if self.depends_on_its_target(call):
            return [UNKNOWN]
        inference = Inference(self._names.index)
        return list(map(inference.resolved, self._constrain(inference, call, candidate, None).throws))

    def overloads(self, call: Node) -> list[Candidate]:
        """Those that it could mean if its lambdas had another form."""
        return chosen(self._members(call), self._arguments(call), self._names)

    def _choose(self, call: Node) -> list[Candidate]:
        possible = self.overloads(call)
        return [c for c in possible if self._takes_its_lambdas(c, call)] if len(possible) > 1 else possible

    def _takes_its_lambdas(self, candidate: Candidate, call: Node) -> bool:
        values = (argument.without_parentheses() for argument in arguments_of(call))
        parameters = parameters_for(candidate, self._arguments(call), self._names)
        return all(
            may_implement(value, shape, self._names)
            for value, parameter in zip(values, parameters, strict=True)
            if isinstance(value, Function) and (shape := function_type(parameter, self._names))
        )

    def _result_of(self, call: Node, candidate: Candidate) -> Type:
        inference = Inference(self._names.index)
        signature = self._constrain(inference, call, candidate, None)
        is_unchecked = any(map(_is_unchecked, self._arguments(call), signature.parameters))
        if is_unchecked and erased(signature.result) != signature.result:
            return UNKNOWN
        return inference.resolved(signature.result)

    def _expected_by(self, candidate: Candidate, argument: Node, call: Node) -> Type:
        inference = Inference(self._names.index)
        signature = self._constrain(inference, call, candidate, argument)
        if has_part(signature.result, InferenceVariable) and (target := self._types.expected(call)) is not None:
            inference.assign(signature.result, target)
        return inference.resolved(signature.parameters[arguments_of(call).index(argument)])

    def _constrain(self, inference: Inference, call: Node, candidate: Candidate, asked: Node | None) -> _Signature:
        """While an argument is `asked` about, no lambda is looked into: its types may rest on the answer."""
        signature = self._signature(inference, call, candidate)
        for argument, parameter in zip(arguments_of(call), signature.parameters, strict=True):
            if not has_part(parameter, InferenceVariable):
                continue
            value = argument.without_parentheses()
            if value.kind in _FUNCTIONS:
                self._constrain_function(inference, value, parameter, looks_inside=asked is None)
            elif argument is asked:
                inference.doubt(parameter)
            else:
                self._constrain_value(inference, value, parameter, asked)
        return signature

    def _signature(self, inference: Inference, call: Node, candidate: Candidate) -> _Signature:
        method, site = candidate.method, candidate.site
        is_erased = site.is_raw and "static" not in method.modifiers
        variables = [] if is_erased else list(method.variables)
        result = site if call.kind == "object_creation_expression" else candidate.seen(method.result)
        written = list(map(self._names.type_written, call.items("type_arguments")))
        bindings: dict[Type, Type] = dict(zip(variables, written, strict=False))
        if not written:
            own = site.declared.own_variables if _has_diamond(call) else []
            bindings = inference.fresh(variables + own, site.bindings)
        parameters = parameters_for(candidate, self._arguments(call), self._names)
        return _Signature(
            [substituted(parameter, bindings) for parameter in parameters],
            substituted(result, bindings),
            [substituted(kind, bindings) for kind in candidate.throws],
        )

    def _constrain_value(self, inference: Inference, value: Node, wanted: Type, asked: Node | None) -> None:
        if value.kind in CALLS and self.depends_on_its_target(value) and len(self.candidates(value)) == 1:
            inference.assign(self._constrain(inference, value, self.candidates(value)[0], asked).result, wanted)
        else:
            inference.assign(captured(self._types.standalone(value)), wanted)

    def _constrain_function(self, inference: Inference, function: Node, wanted: Type, *, looks_inside: bool) -> None:
        shape = function_type(wanted, self._names)
        is_implicit = isinstance(function, Function) and is_implicitly_typed(function)
        if shape is None or not (is_implicit or looks_inside):
            inference.doubt(wanted)
            return
        inference.doubt(*shape.throws)
        if isinstance(function, Function):
            inference.doubt(*([] if is_implicit else shape.parameters))
            self._constrain_results(inference, function, shape, looks_inside=looks_inside)
            return
        referred = referred_by(function, shape.parameters, self._types)
        inference.doubt(*([] if referred.takes_plain_types else shape.parameters))
        if shape.result != VOID:
            inference.assign(referred.result, shape.result)

    def _constrain_results(
        self, inference: Inference, function: Function, shape: FunctionType, *, looks_inside: bool
    ) -> None:
        if not looks_inside:
            inference.doubt(shape.result)
        elif has_part(shape.result, InferenceVariable):
            for value in results_of(function):
                self._constrain_value(inference, value.without_parentheses(), shape.result, None)

    def _arguments(self, call: Node) -> list[Argument]:
        values = (argument.without_parentheses() for argument in arguments_of(call))
        return [Untyped.FUNCTION if value.kind in _FUNCTIONS else self._types.standalone(value) for value in values]

    def _members(self, call: Node) -> Members:
        if call.kind in _HANDS_ON_TO_A_CONSTRUCTOR:
            around = next(self._names.classes_around(call))
            site = around.supertypes[0] if call.child("super") else around.this_type
            return members_named(site, CONSTRUCTOR, self._names)
        if call.kind == "object_creation_expression":
            created = self._names.type_created(call)
            if not isinstance(created, ClassType):
                return _NOTHING
            if _has_diamond(call):
                own = created.declared.own_variables
                created = ClassType(created.declared, (*created.arguments[: -len(own)], *own))
            return members_named(created, CONSTRUCTOR, self._names)
        name, receiver = call.part("name").text, call.field("object")
        if receiver is None:
            return self._members_in_scope(name, call)
        site = self._types.qualifier(receiver)
        if receiver.kind != "super" and call.child("super"):  # `Name.super.call()`
            return _NOTHING
        return members_named(self._names.index.object if isinstance(site, ArrayType) else site, name, self._names)

    def _members_in_scope(self, name: str, call: Node) -> Members:
        for around in self._names.classes_around(call):
            members = members_named(around.this_type, name, self._names)
            if members.candidates or not members.is_complete:
                return members
        imported = [members_named(owner, name, self._names) for owner in self._names.static_imports(name)]
        static = [c for members in imported for c in members.candidates if "static" in c.method.modifiers]
        is_shadowed = sum(bool(members.candidates) for members in imported) > 1
        return Members(static, all(members.is_complete for members in imported) and not is_shadowed)


def arguments_of(call: Node) -> list[Node]:
    return call.items("argument_list")


def common_or_only(types: list[Type]) -> Type:
    """Unlike `common_type`, it keeps a single type that is known only in part."""
    return types[0] if len(types) == 1 else common_type(types)


def _is_unchecked(argument: Argument, parameter: Type) -> bool:
    """Whether a raw type is passed for a generic one, which erases the call's result."""
    if isinstance(argument, Untyped) or not (isinstance(parameter, ClassType) and parameter.arguments):
        return False
    seen = as_supertype(argument, parameter.declared.name)
    return seen is not None and seen.is_raw


def _has_diamond(call: Node) -> bool:
    return call.kind == "object_creation_expression" and "".join(call.part("type").code.split()).endswith("<>")
