"""Which guard clauses would make a method easier to read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rehint.planning.sizes import Sizes
from rehint.refactorings.guard_clause import REWRITES
from rehint.refactorings.negation import negates_cleanly
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Loop, statements_in

_LEAST_GAIN = 2
_MOST_LINES_OF_A_GUARD = 4
_MOST_OPERANDS = 3


@dataclass(frozen=True, slots=True)
class Guard:
    statement: If
    form: str
    gain: int


def best_guard(file: JavaFile, member: Node, passed_over: set[str]) -> Guard | None:
    """`passed_over` holds the conditions of those that the user did not want."""
    sizes = Sizes(member)
    statements = (
        node for node in member.walk() if isinstance(node, If) and node.condition.plain_text not in passed_over
    )
    guards = [guard for node in statements for guard in _guards(file, node, sizes) if guard.gain >= _LEAST_GAIN]
    for guard in sorted(guards, key=lambda guard: -guard.gain):
        with suppress(Refusal):
            REWRITES[guard.form](file, guard.statement)
            return guard
    return None


def _guards(file: JavaFile, statement: If, sizes: Sizes) -> Iterator[Guard]:
    then, otherwise = statement.then, statement.otherwise
    if then is None or isinstance(otherwise, If):
        return
    inside, other = statements_in(then), statements_in(otherwise)
    if otherwise is None and len(inside) == 1 and isinstance(inner := inside[0], If) and inner.otherwise is None:
        if (
            _operands(statement) + _operands(inner) <= _MOST_OPERANDS
            and "||" not in statement.condition.code + inner.condition.code
        ):
            yield Guard(statement, "merge", sizes.depth(inner) + sizes.structures(inside) - 1)
        return
    if len(other) == 1 and isinstance(other[0], If):
        yield Guard(statement, "else_if", sizes.depth(other[0]) + sizes.structures(other))
    # Two branches of like weight are alternatives, and read best as such.
    if otherwise and _is_brief(then, beside=otherwise):
        yield Guard(statement, "drop_else", sizes.structures(other) + 1)
    elif otherwise and not file.flow_around(then).graph.can_complete(then):
        yield Guard(statement, "drop_else", sizes.structures(other))
    is_the_main_path = _is_brief(otherwise, beside=then) if otherwise else _is_most_of_its_block(statement)
    if is_the_main_path and _operands(statement) <= _MOST_OPERANDS and negates_cleanly(file, statement.condition):
        yield Guard(statement, "invert", sizes.structures(inside) + bool(otherwise))


def _operands(statement: If) -> int:
    return 1 + statement.condition.code.count("&&") + statement.condition.code.count("||")


def _lines(node: Node) -> int:
    return node.last_line - node.line + 1


def _is_brief(branch: Node, beside: Node) -> bool:
    return _lines(branch) <= _MOST_LINES_OF_A_GUARD + 2 and _lines(beside) >= 3 * _lines(branch)


def _is_most_of_its_block(statement: If) -> bool:
    """One of several ifs in a row is no guard just because it comes last."""
    share = 0.4 if isinstance(statement.parent.parent, Loop) else 0.6
    return _lines(statement) >= max(8, share * _lines(statement.parent))
