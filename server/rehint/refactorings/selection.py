"""A run of sibling statements, with the comments that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rehint.refactorings.outcome import Refusal
from rehint.syntax.declarations import TypeBody
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, following, is_bare_body
from rehint.syntax.tree import SourceTree


@dataclass(frozen=True, slots=True)
class Selection:
    statements: Sequence[Node]
    start: int
    end: int

    @property
    def first(self) -> Node:
        return self.statements[0]

    @property
    def last(self) -> Node:
        return self.statements[-1]

    def holds(self, node: Node) -> bool:
        return self.start <= node.start and node.end <= self.end


def with_comments(statements: Sequence[Node]) -> Selection:
    """The comment above comes along unless it also speaks of statements that stay. One on the same line never does."""
    first, last = statements[0], statements[-1]
    tree, holder, later = first.tree, first.parent, following(last)
    ends_block = later is None and isinstance(holder, Block) and holder.has_braces
    is_whole_block = ends_block and holder.children[0] is first
    start, end = first.start, last.end
    ends_its_paragraph = later is None or later.line - last.last_line > 1
    for above, above_end in reversed(tree.comments_before(start)):
        is_attached = tree.line_of(start) - tree.line_of(above_end - 1) <= ends_its_paragraph
        if not (tree.starts_line(above) and (is_attached or is_whole_block)):
            break
        start = above
    code_follows = tree.line_of(tree.code_after(end)) == last.last_line
    for below, below_end in tree.comments_between(end, tree.code_after(end)) if not code_follows else ():
        if is_whole_block or tree.line_of(below) == last.last_line:
            end = below_end
    return Selection(statements, start, end)


def select_lines(tree: SourceTree, first_line: int, last_line: int) -> Selection:
    if last_line > len(tree.lines):
        raise Refusal(f"the file has only {len(tree.lines)} lines")
    return select_span(tree, tree.start_of_line(first_line), tree.end_of_line(last_line))


def select_span(tree: SourceTree, start: int, end: int) -> Selection:
    """It must hold whole statements of one block, and nothing else but comments."""
    code_start, code_end = tree.code_after(start), tree.code_before(end)
    if code_start >= code_end:
        raise Refusal("there is no code in these lines")
    statements = _statements_in(tree.node_at(code_start, code_end), code_start, code_end)
    outside = (
        tree.code[code_start : statements[0].start] + tree.code[statements[-1].end : code_end] if statements else "?"
    )
    if outside.replace(";", "").strip():
        raise Refusal("these lines are not whole statements of one block; start and end at the same level")
    comments = tree.comments_before(code_start)
    comments += tree.comments_between(code_end, tree.code_after(code_end))
    inside = [edge for comment in comments if start <= comment[0] and comment[1] <= end for edge in comment]
    return Selection(statements, min([statements[0].start, *inside]), max([statements[-1].end, *inside]))


def _statements_in(node: Node, start: int, end: int) -> list[Node]:
    while not isinstance(node, TypeBody):
        is_inside = start <= node.start and node.end <= end
        if is_inside and (isinstance(node.parent, Block) or is_bare_body(node)) and node.kind != "switch_label":
            return [node]
        if isinstance(node, Block) and not is_inside:
            return [statement for statement in node.statements if start <= statement.start and statement.end <= end]
        node = node.parent
    return []
