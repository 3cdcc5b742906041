"""Guard clauses: ways to take a level of nesting out of an `if`."""

import re
from collections.abc import Callable, Sequence

from rehint.edits.change import Edit
from rehint.edits.style import reindented, style_of
from rehint.refactorings.negation import check_typed_alone, negated
from rehint.refactorings.outcome import LOST_COMMENT, Refactored, Refusal, verified
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Function, member_holding
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If, Jump, Loop, end_of_scope, following, has_stray_semicolon, statements_in

Rewrite = Callable[[JavaFile, If], list[Edit]]
_WORD = re.compile(r"[\w$]+")


def guard_clause(file: JavaFile, statement: If, rewrite: Rewrite) -> Refactored:
    if file.tree.flaw:
        raise Refusal(file.tree.flaw)
    return verified(file, rewrite(file, statement), [member_holding(statement)[1]])


def merge_ifs(file: JavaFile, outer: If) -> list[Edit]:
    """`if (a) { if (b) ... }` becomes `if (a && b) ...`."""
    inner = _only_if_in(outer.then)
    if _has_else(outer) or inner is None or _has_else(inner) or inner.then is None:
        raise Refusal("these are not two nested ifs without an else")
    if not isinstance(_head_of_chain(outer).parent, Block):
        raise Refusal("this if does not stand in a block")
    _check_no_comments(file, (outer.condition.start, inner.condition.end), (inner.end, outer.end))
    _check_joinable(file, outer.condition, inner.condition)
    tree, style = file.tree, style_of(file.tree)
    indent = tree.indent_at(outer.start)
    first, second = (_as_operand(node.condition.children[0]) for node in (outer, inner))
    second = reindented(second, tree.indent_at(inner.start), indent)
    head = tree.text[tree.start_of_line(outer.line) : outer.condition.start]
    fits = "\n" not in first + second and style.fits(f"{head}({first} && {second}) {{")
    condition = style.parenthesised(first + (" && " if fits else style.wrapped_at("&&", indent)) + second)
    rest = reindented(tree.text[inner.condition.end : inner.end], tree.indent_at(inner.start), indent)
    return [Edit(outer.condition.start, outer.end, condition + rest)]


def join_else_if(file: JavaFile, outer: If) -> list[Edit]:
    """`else { if ... }` becomes `else if ...`."""
    inner = _only_if_in(outer.otherwise)
    if inner is None or not isinstance(outer.otherwise, Block) or not isinstance(_head_of_chain(outer).parent, Block):
        raise Refusal("this else holds more than one if")
    tree, start = file.tree, file.tree.code_before(outer.otherwise.start)
    _check_no_comments(file, (start, inner.start), (inner.end, outer.end))
    moved = reindented(inner.text, tree.indent_at(inner.start), tree.indent_at(outer.start))
    return [Edit(start, outer.end, f" {moved}")]


def drop_else(file: JavaFile, statement: If) -> list[Edit]:
    """After a branch that jumps, the other needs no `else`. Last in a loop or a method, it gets that jump."""
    then, otherwise = _both_branches(statement)
    if not _completes(file, then):
        return [Edit(then.end, statement.end, _hoisted(file, statement, otherwise))]
    guard = _guard(file, statement, statement.condition.children[0].text, then, _jump_to_the_end(file, statement))
    return [Edit(statement.start, statement.end, guard + _hoisted(file, statement, otherwise))]


def invert(file: JavaFile, statement: If) -> list[Edit]:
    """What happens otherwise goes first, under the opposite condition, and ends with a jump."""
    then = statement.then
    if then is None or not isinstance(statement.parent, Block):
        raise Refusal("this if does not stand in a block")
    condition, end = negated(file, statement.condition.children[0]), statement.end
    style, indent, later = style_of(file.tree), file.tree.indent_at(statement.start), following(statement)
    if _has_else(statement):
        otherwise = _both_branches(statement)[1]
        if not isinstance(otherwise, Block):  # a comment beside it speaks of it
            _check_no_comments(file, (end, min(file.tree.code_after(end), file.tree.end_of_line(statement.last_line))))
        jump = _jump_to_the_end(file, statement) if _completes(file, otherwise) else ""
        guard = _guard(file, statement, condition, otherwise, jump)
    elif later is None or _completes(file, then):
        guard = style.guarded(condition, _jump_to_the_end(file, statement), indent)
    elif later.kind in ("return_statement", "throw_statement") and following(later) is None:
        _check_no_comments(file, (statement.end, min(file.tree.code_after(later.end), statement.parent.end)))
        guard, end = style.guarded(condition, reindented(later.text, indent, indent + style.step), indent), later.end
    else:
        raise Refusal("the code after this if is more than one jump")
    return [Edit(statement.start, end, guard + _hoisted(file, statement, then, end))]


REWRITES: dict[str, Rewrite] = {"merge": merge_ifs, "else_if": join_else_if, "drop_else": drop_else, "invert": invert}


def _has_else(statement: If) -> bool:
    return statement.raw.child_by_field_name("alternative") is not None


def _head_of_chain(statement: If) -> If:
    while isinstance(statement.parent, If) and statement.parent.otherwise is statement:
        statement = statement.parent
    return statement


def _only_if_in(branch: Node | None) -> If | None:
    statements = statements_in(branch)
    return statements[0] if len(statements) == 1 and isinstance(statements[0], If) else None


def _check_no_comments(file: JavaFile, *spans: tuple[int, int]) -> None:
    if any(file.tree.comments_between(*span) for span in spans):
        raise Refusal(LOST_COMMENT)


def _check_joinable(file: JavaFile, outer: Node, inner: Node) -> None:
    check_typed_alone(file, outer)
    check_typed_alone(file, inner)
    if clash := _declared_in(file, [outer]) & _declared_in(file, [inner]):
        raise Refusal(f"both conditions declare {min(clash)}")


def _as_operand(condition: Node) -> str:
    is_looser = condition.kind in ("ternary_expression", "assignment_expression") or condition.operator == "||"
    return f"({condition.text})" if is_looser else condition.text


def _both_branches(statement: If) -> tuple[Node, Node]:
    then, otherwise = statement.then, statement.otherwise
    if then is None or otherwise is None or isinstance(otherwise, If) or not isinstance(statement.parent, Block):
        raise Refusal("this is not an if with one else, in a block")
    if statement.tree.comments_between(then.end, otherwise.start):
        raise Refusal(LOST_COMMENT)
    return then, otherwise


def _completes(file: JavaFile, statement: Node) -> bool:
    graph = file.flow_around(statement).graph
    if doubt := next(filter(statement.holds, graph.doubts), None):
        raise Refusal(f"only a compiler can tell whether the statement at line {doubt.line} completes")
    return graph.can_complete(statement)


def _jump_to_the_end(file: JavaFile, statement: If) -> str:
    """One that does what completing the `if` does."""
    owner, later = statement.parent.parent, following(statement)
    if later is None and isinstance(owner, Loop):
        return "continue;"
    if later is None and isinstance(owner, Function) and not owner.kind.startswith("compact"):
        return "return;"
    value = later.value if isinstance(later, Jump) and later.keyword == "return" else None
    if value and not value.children and value.line == value.last_line:
        inner = file.names.locals_of(member_holding(statement)[1]).by_name.get(value.text, ())
        is_shadowed = any(statement.holds(local.node) for local in inner)
        # The guard repeats the return that follows, which must still be reached.
        branches = filter(None, (statement.then, statement.otherwise))
        if not is_shadowed and all(_completes(file, branch) for branch in branches):
            return f"return {value.text};"
    raise Refusal("more code follows this if")


def _guard(file: JavaFile, statement: If, condition: str, branch: Node, jump: str) -> str:
    style, indent = style_of(file.tree), file.tree.indent_at(statement.start)
    contents = _contents(file, branch, indent + style.step)
    body = style.joined(list(filter(None, [contents, jump])), indent + style.step)
    is_one_statement = [node.text for node in statements_in(branch) if not isinstance(node, If)] == [contents]
    if not contents or (is_one_statement and not jump):
        return style.guarded(condition, body, indent)
    return f"if{style.after_keyword}{style.parenthesised(condition)}{style.block(body, indent)}"


def _contents(file: JavaFile, branch: Node, indent: str) -> str:
    """With its comments, but not its braces."""
    tree = file.tree
    if isinstance(branch, Block):
        start, end = branch.start + 1, branch.end - 1
    else:
        start, end = tree.code_before(branch.start), branch.end
    first = next((node for node in statements_in(branch) if tree.starts_line(node.start)), branch)
    return reindented(tree.text[start:end].strip(), tree.indent_at(first.start), indent)


def _hoisted(file: JavaFile, statement: If, branch: Node, end: int | None = None) -> str:
    """The branch's code, on the lines after the `if`, where its declarations reach further."""
    tree, style, end = file.tree, style_of(file.tree), end or statement.end
    _check_hoistable(file, statement, branch, end)
    indent = tree.indent_at(statement.start)
    code = _contents(file, branch, indent)
    is_spaced = re.search(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:\r|\n)", code) is not None
    rest = tree.text[end : tree.end_of_line(tree.line_of(end))].strip()
    needs_line_end = rest and (not rest.startswith("//") or "//" in code.splitlines()[-1])
    return style.line_end * (1 + is_spaced) + indent + code + (style.line_end + indent if needs_line_end else "")


def _check_hoistable(file: JavaFile, statement: If, branch: Node, end: int) -> None:
    """`end` is where the code that stays goes on."""
    condition = statement.condition.children[0]
    if not statements_in(branch):
        raise Refusal("there is nothing to bring forward")
    _check_no_comments(file, (statement.start, condition.start), (condition.end, statement.children[1].start))
    if end == statement.end and has_stray_semicolon(statement) and not _completes(file, branch):
        raise Refusal(f"the stray semicolon at line {statement.last_line} could no longer be reached")
    words = _WORD.finditer(file.tree.code, end, end_of_scope(statement))
    later = {file.tree.text[word.start() : word.end()] for word in words}
    if clash := later & _declared_in(file, [*statements_in(branch), statement.condition]):
        raise Refusal(f"the name {min(clash)} would clash with later code")
    if later and "Cleanup" in branch.code:
        raise Refusal("a @Cleanup variable would be closed later")


def _declared_in(file: JavaFile, nodes: Sequence[Node]) -> set[str]:
    """What would be in scope after them."""
    declared = file.names.locals_of(member_holding(nodes[0])[1])
    variables = {local.name for local in declared.variables if local.declaration in nodes}
    patterns = {v.name for v in declared.variables if v.is_pattern and any(node.holds(v.node) for node in nodes)}
    return variables | patterns | {node.name for node in declared.classes if node in nodes}
