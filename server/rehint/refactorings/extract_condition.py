"""Name a condition: a chain of `&&` and `||` becomes a private method that returns it."""

from rehint.edits.change import Edit, replacement
from rehint.edits.style import reindented
from rehint.refactorings.new_method import NewMethod
from rehint.refactorings.outcome import Refactored, Refusal, verified
from rehint.semantics.file import JavaFile
from rehint.semantics.functions import is_implicitly_typed
from rehint.syntax.declarations import ANNOTATIONS, Function, member_holding
from rehint.syntax.node import Node

_BRINGS_PARENTHESES = ("if_statement", "while_statement", "do_statement", "switch_expression")


def extract_condition(file: JavaFile, condition: Node, name: str) -> Refactored:
    return ConditionExtraction(file, condition).named(name)


class ConditionExtraction:
    """Making one checks that the condition can be extracted, or raises a `Refusal`."""

    def __init__(self, file: JavaFile, condition: Node) -> None:
        if file.tree.flaw:
            raise Refusal(file.tree.flaw)
        if condition.operator not in ("&&", "||"):
            raise Refusal("this is not a chain of && or ||")
        self._file = file
        self._condition = condition
        flow = file.flow_of(member_holding(condition)[1])
        effects = flow.effects(condition)
        if assigned := flow.among(effects.written & ~effects.declared):
            raise Refusal(f"the condition assigns {assigned[0].name}")
        if matched := flow.among(effects.declared & flow.used_from(condition.end)):
            raise Refusal(f"later code uses the pattern variable {matched[0].name}")
        is_constant_needed = any(node.kind in ANNOTATIONS for node in condition.ancestors())
        operands = (side for node in condition.walk() if node.operator in ("&&", "||") for side in node.children)
        if is_constant_needed or any(map(file.names.constants.may_be_constant, operands)):
            raise Refusal("a part of it may be a constant, by which the compiler knows what is reachable or assigned")
        if _chooses_an_overload(file, condition):
            raise Refusal("as a call, the lambda's body would also suit an overload that wants no result")
        self.method = NewMethod(file, [condition], flow.among(effects.outer))
        self.method.result = "boolean"

    @property
    def is_self_contained(self) -> bool:
        return self.method.is_self_contained

    def named(self, name: str) -> Refactored:
        return verified(self._file, self.edits(name), [self.method.host], name)

    def edits(self, name: str) -> list[Edit]:
        condition, method, tree = self._condition, self.method, self._file.tree
        indent = tree.indent_at(condition.start)
        later_lines = [line for line in tree.lines[condition.line : condition.last_line] if line.strip()]
        hanging = min((line[: len(line) - len(line.lstrip())] for line in later_lines), key=len, default=indent)
        body = f"return {reindented(condition.text, hanging, method.body_indent + method.style.continuation)};"
        replaced = _with_own_parentheses(condition)
        call = replacement(tree, replaced.start, replaced.end, method.call(name, "", "", indent))
        return [call, *method.edits(name, body)]


def _with_own_parentheses(condition: Node) -> Node:
    """A call needs none. Those of an `if` or a loop stay, as do any that hold a comment."""
    while (
        outer := condition.parent
    ).kind == "parenthesized_expression" and outer.parent.kind not in _BRINGS_PARENTHESES:
        if outer.text[1:-1].strip() != condition.text:
            break
        condition = outer
    return condition


def _chooses_an_overload(file: JavaFile, condition: Node) -> bool:
    """`x -> a && b` can only be a predicate, but `x -> check(x)` can be a consumer as well."""
    function = _with_own_parentheses(condition).parent
    if not (isinstance(function, Function) and function.parameters and is_implicitly_typed(function)):
        return False
    holder = function.with_parentheses().parent
    if holder.kind == "argument_list":
        return len(file.types.calls.overloads(holder.parent)) != 1
    return file.types.function_type(function) is None
