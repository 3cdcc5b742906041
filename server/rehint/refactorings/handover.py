"""How a new method tells its caller which way the moved statements ended, and how the caller acts on that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Protocol

from rehint.edits.change import Edit, deletion
from rehint.refactorings.annotations import suppressed_around
from rehint.refactorings.boundary import Boundary, Ending
from rehint.refactorings.jump_values import gives_up, is_never_null, shared_value, thrown_type, value_type
from rehint.refactorings.new_method import NewMethod
from rehint.refactorings.nullability import marked_result, nullable_result
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.semantics.types import Primitive
from rehint.syntax.declarations import Function
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Jump, following, statements_in

_BRANCHING = ("block", "if_statement", "try_statement", "catch_clause")

# Writes the call, given the text before and after it.
Call = Callable[[str, str], str]


class Calling(Protocol):
    def __call__(self, call: Call, receiver: str, indent: str, /) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class Handover:
    edits: list[Edit]  # to the jumps in the moved statements
    closing: str  # the statement that follows them in the new method, if any
    calling: Calling  # the statements that take their place
    verdict: bool | None = None  # if the result is a boolean: the value for which the caller jumps


def handover_for(file: JavaFile, boundary: Boundary, method: NewMethod) -> Handover:
    """Also sets the method's result type."""
    last = boundary.statements[-1]
    if boundary.ending is Ending.THROWS or any(jump.keyword == "yield" for jump in boundary.jumps):
        method.is_result_assigned = False
    if boundary.ending is Ending.THROWS:
        method.result = thrown_type(file, last, method.writer)
        as_return = Edit(last.start, last.start + len("throw"), "return")
        return Handover([as_return], "", lambda call, *_: [call("throw ", ";")])
    if boundary.ending is Ending.MAY_JUMP:
        return _early_exit(file, boundary, method)
    if boundary.returns_values:
        return _returning(file, boundary, method)
    return _plain(file, boundary, method)


def _returning(file: JavaFile, boundary: Boundary, method: NewMethod) -> Handover:
    keyword, final = boundary.jumps[0].keyword, boundary.final_return
    method.result = value_type(file, [*boundary.jumps, *filter(None, [final])], method.writer)[1]
    last_words = f"return {final.value.text};" if final and final.value else ""
    closing = last_words if boundary.flow.graph.can_complete(boundary.statements[-1]) else ""
    edits = _as_returns(boundary.jumps) + _replaced(boundary.shortcuts, last_words)
    return Handover(edits, closing, lambda call, *_: [call(f"{keyword} ", ";")])


def _plain(file: JavaFile, boundary: Boundary, method: NewMethod) -> Handover:
    """Every way out leads to one place."""
    output, last = boundary.output, boundary.statements[-1]
    if output:
        later = [use for use in boundary.flow.member.uses[output] if use.start >= last.end]
        method.result = marked_result(file, method.writer.of_variable(output, "METHOD"), output, later)
    leave = f"return {output.name};" if output else "return;"
    jumps = [*boundary.jumps, *boundary.shortcuts]
    needless = [] if output else [jump for jump in jumps if _ends_the_method(jump, last)]
    edits = _replaced([jump for jump in jumps if jump not in needless], leave)
    edits += (_removal(jump, last) for jump in needless)
    if not boundary.jumps:
        return Handover(edits, leave if output else "", lambda call, receiver, _: [call(receiver, ";")])
    ends_the_function = (
        boundary.jumps[0].keyword == "return" and isinstance(last.parent.parent, Function) and not following(last)
    )
    onward = [] if ends_the_function else [boundary.jumps[0].plain_text]
    return Handover(edits, "", lambda call, receiver, _: [call(receiver, ";"), *onward])


def _ends_the_method(jump: Jump, last: Node) -> bool:
    """Whether the method would end there anyway. A branch that has nothing else keeps its `return`."""
    if jump is last:
        return True
    way = [jump, *takewhile(last.holds, jump.ancestors())]
    is_straight = all(node.kind in _BRANCHING and not following(node) for node in way[1:-1])
    is_plain = way[-1] is last and last.kind in _BRANCHING and is_straight and not following(jump)
    return is_plain and jump.parent.kind == "block" and len(jump.parent.children) > 1


def _removal(jump: Jump, last: Node) -> Edit:
    return Edit(jump.start, jump.end, "") if jump is last else deletion(jump.tree, jump.start, jump.end)


def _early_exit(file: JavaFile, boundary: Boundary, method: NewMethod) -> Handover:
    jumps, style = boundary.jumps, method.style
    onward = jumps[0].plain_text
    if boundary.returns_values:
        if (value := shared_value(file, jumps)) is None:
            return _result_or_null(file, boundary, method)
        onward = f"{jumps[0].keyword} {value};"
    verdict = not gives_up(file, jumps)
    method.result = "boolean"
    carry_on = f"return {str(not verdict).lower()};"
    edits = _replaced(jumps, f"return {str(verdict).lower()};") + _replaced(boundary.shortcuts, carry_on)
    if verdict and len(jumps) == 1 and (direct := _as_returned_condition(boundary.statements[-1], jumps[0])):
        edits, carry_on = direct + _replaced(boundary.shortcuts, carry_on), ""

    def calling(call: Call, _: str, indent: str) -> list[str]:
        return [style.guarded(call("" if verdict else "!", ""), onward, indent)]

    return Handover(edits, carry_on, calling, verdict)


def _as_returned_condition(last: Node, jump: Jump) -> list[Edit]:
    """Nobody ends a method with `if (c) return true; return false;`."""
    if not isinstance(last, If) or statements_in(last.then) != [jump]:
        return []
    if last.otherwise or last.tree.comments_between(last.start, last.end):
        return []
    condition = last.condition.children[0]
    return [Edit(last.start, condition.start, "return "), Edit(condition.end, last.end, ";")]


def _result_or_null(file: JavaFile, boundary: Boundary, method: NewMethod) -> Handover:
    """Null says that the statements completed, which takes values that cannot be null themselves."""
    jumps, style = boundary.jumps, method.style
    keyword = jumps[0].keyword
    result, written = value_type(file, jumps, method.writer)
    if isinstance(result, Primitive) or not all(jump.value and is_never_null(file, jump.value) for jump in jumps):
        raise Refusal(
            f"line {jumps[0].line} {keyword}s a value on some paths only; extend the lines to where all paths do"
        )
    if warnings := method.writer.warnings_for(result) - suppressed_around(jumps[0]):
        raise Refusal(f"a variable for what line {jumps[0].line} {keyword}s would bring a {min(warnings)} warning")
    plain = re.sub(r"^(?:@[\w.]+(?:\([^)]*\))? )+", "", written)
    method.result = nullable_result(file, plain)
    words = set(re.findall(r"[\w$]+", method.host.code))
    name = next((name for name in ("result", "outcome", "answer") if name not in words), None)
    if name is None:
        raise Refusal("there is no free name for the result")
    edits = _as_returns(jumps) + _replaced(boundary.shortcuts, "return null;")

    def calling(call: Call, _: str, indent: str) -> list[str]:
        return [call(f"{plain} {name} = ", ";"), style.guarded(f"{name} != null", f"{keyword} {name};", indent)]

    return Handover(edits, "return null;", calling)


def _as_returns(jumps: Sequence[Jump]) -> list[Edit]:
    return [Edit(jump.start, jump.start + len(jump.keyword), "return") for jump in jumps]


def _replaced(jumps: Sequence[Jump], statement: str) -> list[Edit]:
    return [Edit(jump.start, jump.end, statement) for jump in jumps]
