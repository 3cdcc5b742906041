"""Essential complexity: what is left of a flow graph's complexity once its structured parts are reduced."""

from collections.abc import Mapping

from tree_sitter import Node

from rehint.java.flow import BLOCKS, LOOPS
from rehint.java.outline import MemberOutline
from rehint.java.syntax import Source

_EXIT = 0
_JUMPS = ("return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement")

# Where each jump leads: "break", "continue", "break outer" and "continue outer".
_Targets = Mapping[str, int]


def essential_complexity(source: Source, member: MemberOutline) -> int:
    """Never above the member's cyclomatic complexity. A lambda adds its knots, but no 1 of its own."""
    base = int(member.kind != "field")
    if member.flow.decisions < 2:
        return base
    bodies = [member.body, *member.flow.inner_bodies]
    knots = sum(_knots(_GraphBuilder(source).build(body)) for body in bodies if body.type in BLOCKS)
    return min(base + knots, member.cyclomatic)


class _GraphBuilder:
    """Links statements top-down: each is given its own vertex and the vertex that follows it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._successors: list[set[int]] = [set()]
        self._pending: list[tuple[Node, int, int, _Targets]] = []

    def build(self, body: Node) -> dict[int, set[int]]:
        """The successors of each vertex that can be reached."""
        entry = self._vertex({self._statement(body, _EXIT, {})})
        while self._pending:
            node, vertex, after, targets = self._pending.pop()
            self._successors[vertex] = self._link(node, after, targets)
        graph: dict[int, set[int]] = {}
        unvisited = [entry]
        while unvisited:
            vertex = unvisited.pop()
            if vertex not in graph:
                graph[vertex] = self._successors[vertex]
                unvisited += graph[vertex]
        return graph

    def _vertex(self, successors: set[int]) -> int:
        self._successors.append(successors)
        return len(self._successors) - 1

    def _statement(self, node: Node | None, after: int, targets: _Targets) -> int:
        if node is None:
            return after
        # A bare jump is an edge, not a step.
        if node.type in _JUMPS and node.type != "throw_statement" and not _has_value(node):
            return self._jump_target(node, targets)
        vertex = self._vertex(set())
        self._pending.append((node, vertex, after, targets))
        return vertex

    def _sequence(self, statements: list[Node], after: int, targets: _Targets) -> int:
        for statement in reversed(statements):
            after = self._statement(statement, after, targets)
        return after

    def _jump_target(self, node: Node, targets: _Targets) -> int:
        words = self._source.text(node).rstrip(";").split()
        return targets.get(" ".join(words[:2]), _EXIT)

    def _link(self, node: Node, after: int, targets: _Targets) -> set[int]:
        kind = node.type
        if kind in BLOCKS:
            return {self._sequence(node.named_children, after, targets)}
        if kind in _JUMPS:
            return {_EXIT}
        if kind == "if_statement":
            branches = ("consequence", "alternative")
            return {self._statement(node.child_by_field_name(name), after, targets) for name in branches}
        if kind in LOOPS:
            return self._loop(node, after, targets)
        if kind == "switch_expression":
            return self._switch(node, after, targets)
        if kind in ("try_statement", "try_with_resources_statement"):
            return self._try(node, after, targets)
        if kind == "labeled_statement":
            label = self._source.text(node.named_children[0])
            return {self._statement(node.children[-1], after, {**targets, f"break {label}": after})}
        if kind == "synchronized_statement":
            return {self._statement(node.child_by_field_name("body"), after, targets)}
        return {after}

    def _loop(self, node: Node, after: int, targets: _Targets) -> set[int]:
        test = self._vertex(set())
        # Labels that have no `continue` target yet stand directly on this loop, or can never be continued.
        labels = [key.replace("break", "continue", 1) for key in targets if key.startswith("break ")]
        inside = {**dict.fromkeys(labels, test), **targets, "break": after, "continue": test}
        body = self._statement(node.child_by_field_name("body"), test, inside)
        self._successors[test] = {body, after}
        return {body if node.type == "do_statement" else test}

    def _switch(self, node: Node, after: int, targets: _Targets) -> set[int]:
        inside = {**targets, "break": after}
        entries = set()
        following = after
        has_default = False
        for group in reversed(node.named_children[-1].named_children):
            labels = [child for child in group.named_children if child.type == "switch_label"]
            has_default |= any(self._source.text(label).endswith("default") for label in labels)
            falls_to = after if group.type == "switch_rule" else following
            following = self._sequence(group.named_children[len(labels) :], falls_to, inside)
            entries.add(following)
        return entries if has_default else entries | {after}

    def _try(self, node: Node, after: int, targets: _Targets) -> set[int]:
        clauses = node.named_children
        if clauses[-1].type == "finally_clause":
            after = self._sequence(clauses[-1].named_children, after, targets)
        branches = [node, *(clause for clause in clauses if clause.type == "catch_clause")]
        return {self._statement(branch.child_by_field_name("body"), after, targets) for branch in branches}


def _has_value(jump: Node) -> bool:
    return jump.type in ("return_statement", "yield_statement") and jump.named_child_count > 0


def _knots(successors: dict[int, set[int]]) -> int:
    """Reduces sequences, branches that rejoin and loops with one way out; counts the decisions left."""
    predecessors: dict[int, set[int]] = {vertex: set() for vertex in successors}
    for vertex, following in successors.items():
        for successor in following:
            predecessors[successor].add(vertex)
    unsettled = set(successors)
    while unsettled:
        vertex = unsettled.pop()
        if vertex not in successors:
            continue
        before, following = predecessors[vertex], successors[vertex]
        before.discard(vertex)
        following.discard(vertex)
        if len(before) != 1:
            continue
        (previous,) = before
        if len(following) != 1 and len(successors[previous]) != 1:
            continue
        # Edges are sets, so branches that now lead to the same vertex become one.
        successors[previous].remove(vertex)
        successors[previous] |= following
        for successor in following:
            predecessors[successor].remove(vertex)
            predecessors[successor].add(previous)
        del successors[vertex], predecessors[vertex]
        unsettled |= {previous, *following}
        if len(successors[previous]) <= 2:
            unsettled |= successors[previous]
    return sum(max(0, len(following - {vertex}) - 1) for vertex, following in successors.items())
