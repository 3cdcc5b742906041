"""The checked exceptions that code can throw, and those that its surroundings allow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rehint.semantics.calls import CALLS
from rehint.semantics.classes import CONSTRUCTOR
from rehint.semantics.control import ControlGraph, assigned_name
from rehint.semantics.dataflow import function_around
from rehint.semantics.expressions import ExpressionTypes
from rehint.semantics.known_libraries import throws_nothing_checked
from rehint.semantics.locals import Local
from rehint.semantics.overloads import chosen, members_named
from rehint.semantics.subtyping import as_supertype, is_subclass
from rehint.semantics.types import NULL, UNKNOWN, ArrayType, ClassType, LibraryType, Type, TypeVariable, is_known
from rehint.syntax.declarations import Function, TypeBody, TypeDeclaration, is_static_member
from rehint.syntax.node import Node
from rehint.syntax.statements import Catch, Try

_UNCHECKED = ("java.lang.RuntimeException", "java.lang.Error")


@dataclass(slots=True)
class Thrown:
    types: list[Type] = field(default_factory=list)  # checked, or from a library and so perhaps checked
    unknown_source: Node | None = None  # the first code that may throw others
    caught: list[Type] = field(default_factory=list)  # none of those others is one of these

    def add(self, other: "Thrown") -> None:
        self.types += [thrown for thrown in other.types if thrown not in self.types]
        if other.unknown_source and self.unknown_source:
            self.caught = [caught for caught in self.caught if caught in other.caught]
        elif other.unknown_source:
            self.unknown_source, self.caught = other.unknown_source, other.caught


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What code may throw where it stands."""

    types: list[Type]  # those that are caught or declared, and may be checked
    is_complete: bool  # False if it is not known what a lambda or an initializer may throw
    rethrowing: Catch | None  # one around it whose own `throw` has the types that it caught


class Exceptions:
    def __init__(self, types: ExpressionTypes) -> None:
        self._types = types
        self._names = types.names
        self._thrown: dict[Node, Thrown] = {}
        self._completes: dict[Node, bool] = {}

    def surroundings(self, statement: Node) -> Surroundings:
        function, rethrowing = function_around(statement), None
        allowed: list[Type] = []
        node = statement
        while node is not function:
            if isinstance(node.parent, Try) and node.kind != "finally_clause":
                for clause in [] if isinstance(node, Catch) else node.parent.catches:
                    allowed += map(self._names.type_written, clause.types)
                    rethrowing = rethrowing or (clause if self._rethrows(clause) else None)
                if self._swallows_all(node.parent):
                    allowed.append(self._throwable)
            node = node.parent
        declared = self._declared_by(function)
        checked = [thrown for thrown in allowed + (declared or []) if may_be_checked(thrown)]
        return Surroundings(checked, declared is not None and all(map(is_known, checked)), rethrowing)

    def thrown_by(self, nodes: Iterable[Node]) -> Thrown:
        thrown = Thrown()
        for node in nodes:
            if node not in self._thrown:
                self._thrown[node] = Thrown()
                for part in self._sources_in(node):
                    self._thrown[node].add(part)
            thrown.add(self._thrown[node])
        return thrown

    def _declared_by(self, function: Node) -> list[Type] | None:
        if isinstance(function, Function) and function.is_lambda:
            return shape.throws if (shape := self._types.function_type(function)) else None
        if isinstance(function, Function):
            return list(map(self._names.type_written, function.throws))
        if is_static_member(function):
            return []
        owner = next(self._names.classes_around(function))
        is_plain = owner.declaration and not any(constructor.throws for constructor in owner.methods(CONSTRUCTOR))
        return [] if is_plain else None

    @property
    def _throwable(self) -> Type:
        return self._names.index.class_type("java.lang.Throwable")

    def _swallows_all(self, node: Try) -> bool:
        """A `finally` block that never completes does."""
        block = node.finally_block
        if block and block not in self._completes:
            self._completes[block] = ControlGraph(block, self._names.constants).can_complete(block)
        return block is not None and not self._completes[block]

    def _sources_in(self, top: Node) -> Iterator[Thrown]:
        pending = [top]
        while pending:
            node = pending.pop()
            if isinstance(node, Try):
                yield self._escaping(node)
            elif isinstance(node, TypeBody):  # an anonymous class's initializers run as it is made
                pending += [member for member in node.members if not is_static_member(member)]
            elif not isinstance(node, Function | TypeDeclaration):
                if node.kind in CALLS:
                    yield self._of_call(node)
                elif node.kind == "throw_statement":
                    yield self._of_throw(node.children[0].without_parentheses())
                pending += reversed(node.children)

    def _of_body(self, node: Try) -> Thrown:
        thrown = self.thrown_by([*node.resources, node.body])
        for resource in node.resources:
            closers = chosen(members_named(self._type_of(resource, node), "close", self._names), [], self._names)
            thrown.add(_of_any([closer.throws for closer in closers], resource))
        return thrown

    def _type_of(self, resource: Node, statement: Try) -> Type:
        name = resource.field("name")
        variable = self._names.variable(name.text, statement.body) if name else None
        if isinstance(variable, Local):
            return self._types.of_variable(variable)
        return UNKNOWN if name else self._types.of(resource.children[0])

    def _escaping(self, node: Try) -> Thrown:
        if self._swallows_all(node):
            return self.thrown_by(node.items("finally_clause"))
        thrown = self._of_body(node)
        caught = [self._names.type_written(written) for clause in node.catches for written in clause.types]
        verdicts = [(kind, {is_subclass(kind, above) for above in caught}) for kind in thrown.types]
        escaping = Thrown([kind for kind, verdict in verdicts if verdict <= {False}])
        is_unclear = any(None in verdict and True not in verdict for _, verdict in verdicts)
        catches_all = any(is_subclass(self._throwable, above) for above in caught)
        if (thrown.unknown_source or is_unclear) and not catches_all:
            escaping.add(Thrown([], thrown.unknown_source or node, caught + ([] if is_unclear else thrown.caught)))
        escaping.add(self.thrown_by([*node.catches, *node.items("finally_clause")]))
        return escaping

    def _of_call(self, call: Node) -> Thrown:
        if receiver := call.field("object"):
            site, name = self._types.qualifier(receiver), call.part("name").text
            is_array_copy = isinstance(site, ArrayType) and name == "clone"
            if is_array_copy or throws_nothing_checked(receiver, site, name, self._names):
                return Thrown()
        candidates = self._types.calls.candidates(call)
        is_generic = any(isinstance(kind, TypeVariable) for candidate in candidates for kind in candidate.method.throws)
        if is_generic and self._types.calls.may_be_unchecked(call):  # that erases what it throws
            return Thrown([], call)
        return _of_any([self._types.calls.thrown(call, candidate) for candidate in candidates], call)

    def _of_throw(self, value: Node) -> Thrown:
        if clause := self.clause_rethrown_by(value):
            return self._rethrown(clause, value)
        thrown = self._types.standalone(value)
        if not isinstance(thrown, ClassType | LibraryType | TypeVariable):
            return Thrown([], None if thrown == NULL else value)
        return Thrown([thrown] if may_be_checked(thrown) else [])

    def _rethrown(self, clause: Catch, value: Node) -> Thrown:
        """Only what the `try` block throws and this clause is the first to catch."""
        caught = [kind for kind in map(self._names.type_written, clause.types) if may_be_checked(kind)]
        if not caught:
            return Thrown()
        statement = clause.parent
        assert isinstance(statement, Try)
        source = self._of_body(statement)
        earlier = [
            self._names.type_written(node) for c in statement.catches if c.start < clause.start for node in c.types
        ]
        rethrown = Thrown([], source.unknown_source and value)
        for kind in source.types:
            taken = {is_subclass(kind, above) for above in earlier}
            below = {is_subclass(kind, above) for above in caught}
            wider = [above for above in caught if is_subclass(above, kind)]
            if True not in taken:
                is_unclear = None in taken or (None in below and True not in below)
                rethrown.add(Thrown([], value) if is_unclear else Thrown([kind] if True in below else wider))
        return rethrown

    def clause_rethrown_by(self, value: Node) -> Catch | None:
        """The `catch` whose parameter this is, unless that is ever assigned to."""
        variable = self._names.variable(value.text, value) if value.kind == "identifier" else None
        clause = variable.declaration.parent if isinstance(variable, Local) else None
        if not isinstance(clause, Catch):
            return None
        is_assigned = any((name := assigned_name(node)) and name.text == value.text for node in clause.walk())
        return None if is_assigned else clause

    def _rethrows(self, clause: Catch) -> bool:
        if not any(may_be_checked(self._names.type_written(written)) for written in clause.types):
            return False
        values = (node.children[0].without_parentheses() for node in clause.walk() if node.kind == "throw_statement")
        return any(self.clause_rethrown_by(value) is clause for value in values)


def may_be_checked(thrown: Type) -> bool:
    return not any(as_supertype(thrown, name) for name in _UNCHECKED)


def _of_any(clauses: list[list[Type]], source: Node) -> Thrown:
    """What a call throws, if the `throws` clauses of all the methods that it may mean agree."""
    options = [list(filter(may_be_checked, clause)) for clause in clauses]
    agree = bool(options) and all(set(option) == set(options[0]) for option in options)
    if agree and all(isinstance(kind, ClassType | LibraryType | TypeVariable) for kind in options[0]):
        return Thrown(options[0])
    return Thrown([], source)
