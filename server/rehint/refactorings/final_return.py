"""Statements that return on some paths, and on all others go straight on to one plain `return`, can take that along."""

from collections.abc import Sequence

from rehint.edits.change import Edit, deletion
from rehint.refactorings.outcome import Refusal
from rehint.semantics.control import ENTRY
from rehint.semantics.dataflow import BodyFlow
from rehint.syntax.node import Node
from rehint.syntax.statements import Jump, Try, following, has_stray_semicolon, next_to_run


def final_return(flow: BodyFlow, last: Node, leaving: Sequence[Jump]) -> Jump | None:
    """Only one of a literal or a local variable, which mean the same wherever they stand."""
    returns = [jump for jump in leaving if jump.keyword == "return" and jump.value]
    ends = [jump.target for jump in leaving if jump.keyword == "break"]
    if not returns or following(last) or len(returns) + len(ends) < len(leaving):
        return None
    destinations = {next_to_run(node) for node in (*ends, *[last] * flow.graph.can_complete(last))}
    final = destinations.pop() if len(destinations) == 1 else None
    if not (isinstance(final, Jump) and final.keyword == "return" and (value := final.value)):
        return None
    if value.kind in ("true", "false") or (value.kind.endswith("literal") and value.kind != "class_literal"):
        return final if value.line == value.last_line else None
    # A `finally` might change the variable on the way, and a `catch` might see its unboxing fail.
    ways_out = [last, *(jump for jump in leaving if jump.keyword == "break")]
    tries = (node for way in ways_out for node in way.ancestors() if isinstance(node, Try) and not node.holds(final))
    return final if value in flow.member.bit_at and not any(tries) else None


def removal_if_unreached(flow: BodyFlow, first: Node, last: Node, final: Jump) -> list[Edit]:
    """The call returns on every path, and Java allows no statement that nothing leads to."""
    for node in (last, *(above for above in last.ancestors() if not above.holds(final))):
        if node in flow.graph.doubts or has_stray_semicolon(node):
            raise Refusal(f"what follows the statement at line {node.line} might no longer be reached")
    vertices, cut = flow.graph.vertices, flow.graph.places[first].before
    reached, pending = {ENTRY, cut}, [ENTRY]
    while pending:
        vertex = vertices[pending.pop()]
        pending += (later for later in vertex.successors if later not in reached)
        reached.update(vertex.successors)
    outside = (node for node in flow.graph.places if not first.start <= node.start < last.end)
    unreached = [node for node in outside if flow.graph.places[node].before not in reached]
    tree = final.tree
    has_comment = tree.comments_between(tree.code_before(final.start), tree.code_after(final.end))
    if unreached and (unreached != [final] or has_comment):
        raise Refusal(f"the statement at line {min(node.line for node in unreached)} could no longer be reached")
    return [deletion(tree, final.start, final.end)] if unreached else []
