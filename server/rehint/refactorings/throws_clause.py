"""The exceptions that a new method must declare for the code that it takes."""

from collections.abc import Sequence

from rehint.refactorings.outcome import Refusal
from rehint.refactorings.type_writer import TypeWriter
from rehint.semantics.exceptions import Surroundings, Thrown, may_be_checked
from rehint.semantics.file import JavaFile
from rehint.semantics.subtyping import common_superclass, is_subclass
from rehint.semantics.types import ClassType, Type
from rehint.syntax.node import Node


def thrown_types(file: JavaFile, code: Sequence[Node], writer: TypeWriter) -> list[str]:
    around = file.exceptions.surroundings(code[0])
    rethrown = _rethrown_types(file, code)
    _check_rethrows(rethrown, around)
    if around.is_complete and not around.types:
        return []
    thrown = file.exceptions.thrown_by(code)
    exact = []
    for kind in thrown.types + rethrown:
        if not writer.can_spell(kind):
            thrown.add(Thrown([], code[0]))
        # The code compiles, so what nothing around it could catch is not really thrown, or is unchecked.
        elif not around.is_complete or any(is_subclass(kind, allowed) is not False for allowed in around.types):
            exact.append(kind)
    if thrown.unknown_source:
        _check_guessable(thrown.unknown_source, around)
        exact += [kind for kind in around.types if not any(is_subclass(kind, caught) for caught in thrown.caught)]
    distinct = list(dict.fromkeys(exact))
    widest = [kind for kind in distinct if not any(other != kind and is_subclass(kind, other) for other in distinct)]
    return [writer.spelled(kind, "an exception") for kind in widest]


def _check_guessable(source: Node, around: Surroundings) -> None:
    cause = f"it is not known which checked exceptions line {source.line} can throw"
    if not around.is_complete:
        raise Refusal(f"{cause}, nor which its lambda or initializer may")
    if around.rethrowing:
        raise Refusal(f"{cause}, and the catch at line {around.rethrowing.line} rethrows exactly those")


def _rethrown_types(file: JavaFile, code: Sequence[Node]) -> list[Type]:
    """As a parameter, a caught exception is thrown with its declared type, not with those that were caught."""
    types: list[Type] = []
    for node in (node for top in code if "throw" in top.code for node in top.walk() if node.kind == "throw_statement"):
        clause = file.exceptions.clause_rethrown_by(node.children[0].without_parentheses())
        if clause and clause.start < code[0].start:
            types.append(common_superclass(list(map(file.names.type_written, clause.types))))
    return [kind for kind in types if may_be_checked(kind)]


def _check_rethrows(rethrown: list[Type], around: Surroundings) -> None:
    for kind in rethrown:
        if around.rethrowing or not any(is_subclass(kind, allowed) for allowed in around.types):
            name = kind.declared.name.rpartition(".")[2] if isinstance(kind, ClassType) else "its declared type"
            raise Refusal(f"it rethrows a caught exception, which a new method would throw as {name}")
