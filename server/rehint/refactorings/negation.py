"""The opposite of a condition, as a person would write it."""

from collections.abc import Iterator

from rehint.edits.change import Edit, applied
from rehint.refactorings.outcome import Refusal
from rehint.semantics.expressions import yielded_by
from rehint.semantics.file import JavaFile
from rehint.semantics.types import BOOLEAN, NARROWABLE, Primitive, erased, unboxed
from rehint.syntax.node import Node
from rehint.syntax.statements import Switch

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "&&": "||", "||": "&&"}
_WHOLE_NUMBERS = (*NARROWABLE, Primitive("long"))
_TIGHTER_THAN_NOT = ("identifier", "method_invocation", "field_access", "array_access", "true", "false")


def negated(file: JavaFile, condition: Node) -> str:
    check_typed_alone(file, condition)
    return applied(file.tree.text, _edits(file, condition), condition.start, condition.end)


def check_typed_alone(file: JavaFile, condition: Node) -> None:
    """A call of `<T> T get()` is a boolean as the whole condition of an `if`, but not as an operand."""
    inner = condition.without_parentheses()
    if inner.kind == "ternary_expression" or isinstance(inner, Switch):
        for value in yielded_by(inner) if isinstance(inner, Switch) else inner.children[1:]:
            check_typed_alone(file, value)
    is_inferred = inner.kind == "method_invocation" and file.types.calls.depends_on_its_target(inner)
    if is_inferred and unboxed(file.types.of(inner)) != BOOLEAN:
        raise Refusal(f"the call at line {inner.line} is only inferred to be a boolean where it stands")


def negates_cleanly(file: JavaFile, condition: Node) -> bool:
    """False if it takes something like `!(a < b)`."""
    leaves = (node.without_parentheses() for node in _operands(condition))
    return all(leaf.kind != "binary_expression" or _can_flip(file, leaf) for leaf in leaves)


def _operands(node: Node) -> Iterator[Node]:
    inner = node.without_parentheses()
    if inner.operator in ("&&", "||"):
        for side in inner.children:
            yield from _operands(side)
    else:
        yield node


def _edits(file: JavaFile, node: Node) -> Iterator[Edit]:
    inner = node.without_parentheses()
    if inner.operator == "!":
        operand = inner.children[0]
        bare = operand.without_parentheses()
        is_loose = bare.kind in ("ternary_expression", "assignment_expression") or bare.operator in ("&&", "||")
        needs_parentheses = is_loose and node.parent.kind == "binary_expression"
        yield Edit(node.start, node.end, (operand if needs_parentheses else bare).text)
    elif inner.kind == "binary_expression" and _can_flip(file, inner):
        at = file.tree.code_after(inner.children[0].end)
        needs_parentheses = inner is node and inner.operator == "&&" and node.parent.operator == "||"
        if needs_parentheses:
            yield Edit(node.start, node.start, "(")
        yield Edit(at, at + len(inner.operator), _OPPOSITES[inner.operator])
        for side in inner.children if inner.operator in ("&&", "||") else ():
            yield from _edits(file, side)
        if needs_parentheses:
            yield Edit(node.end, node.end, ")")
    else:
        is_tight = inner is not node or node.kind in _TIGHTER_THAN_NOT
        yield Edit(node.start, node.end, f"!{node.text}" if is_tight else f"!({node.text})")


def _can_flip(file: JavaFile, operation: Node) -> bool:
    """With NaN, `a < b` and `a >= b` are both false."""
    if operation.operator in ("==", "!=", "&&", "||"):
        return True
    sides = (unboxed(erased(file.types.of(side))) for side in operation.children)
    return operation.operator in _OPPOSITES and all(side in _WHOLE_NUMBERS for side in sides)
