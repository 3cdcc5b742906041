"""McCabe's flow graph of a body: a vertex for each statement, and an edge for each way on.

Essential complexity is defined on it. It knows nothing of conditions or exceptions, as `semantics/control.py` must.
"""

from collections.abc import Mapping

from tree_sitter import Node

from rehint.metrics.flow import BLOCKS, LOOPS
from rehint.metrics.source import Source

_EXIT = 0
_TRIES = ("try_statement", "try_with_resources_statement")
_LEAVING = ("return_statement", "throw_statement", "yield_statement")

_Targets = Mapping[str, int]  # where "break", "continue", "break outer" and "continue outer" lead


class FlowGraph:
    """Built top-down, so without recursion: each statement is given its vertex and the one that follows."""

    def __init__(self, source: Source, body: Node) -> None:
        self._source = source
        self._pending: list[tuple[Node, int, int, _Targets]] = []
        self.successors: list[set[int]] = [set()]
        self.entry = self._vertex({self._statement(body, _EXIT, {})})
        while self._pending:
            node, vertex, after, targets = self._pending.pop()
            self.successors[vertex] = self._ways_on(node, after, targets)

    def _vertex(self, successors: set[int]) -> int:
        self.successors.append(successors)
        return len(self.successors) - 1

    def _statement(self, node: Node | None, after: int, targets: _Targets) -> int:
        if node is None:
            return after
        if node.type in ("break_statement", "continue_statement") or (
            node.type == "return_statement" and not node.named_child_count
        ):  # a bare jump is an edge, not a step
            return targets.get(" ".join(self._source.text(node).rstrip(";").split()), _EXIT)
        entry = self._vertex(set())
        self._pending.append((node, entry, after, targets))
        return entry

    def _sequence(self, statements: list[Node], after: int, targets: _Targets) -> int:
        for statement in reversed(statements):
            after = self._statement(statement, after, targets)
        return after

    def _ways_on(self, node: Node, after: int, targets: _Targets) -> set[int]:
        kind = node.type
        if kind in BLOCKS:
            return {self._sequence(node.named_children, after, targets)}
        if kind == "if_statement":
            branches = map(node.child_by_field_name, ("consequence", "alternative"))
            return {self._statement(branch, after, targets) for branch in branches}
        if kind in LOOPS:
            return {self._loop(node, after, targets)}
        if kind == "switch_expression":
            return self._switch(node, after, {**targets, "break": after})
        if kind in _TRIES:
            return {self._try(node, after, targets)}
        if kind == "labeled_statement":
            targets = {**targets, f"break {self._source.text(node.children[0])}": after}
        if kind in ("labeled_statement", "synchronized_statement"):
            return {self._statement(node.children[-1], after, targets)}
        return {_EXIT if kind in _LEAVING else after}

    def _loop(self, node: Node, after: int, targets: _Targets) -> int:
        test = self._vertex(set())
        again = self._vertex({test}) if node.child_by_field_name("update") else test
        # A label without a `continue` target yet stands on this very loop, or can never be continued.
        labels = {key.replace("break", "continue", 1) for key in targets} - targets.keys()
        inside = {**targets, **dict.fromkeys(labels, again), "break": after, "continue": again}
        body = self._statement(node.child_by_field_name("body"), again, inside)
        self.successors[test] = {body, after}
        return body if node.type == "do_statement" else test

    def _switch(self, node: Node, after: int, targets: _Targets) -> set[int]:
        choices, following, has_default = set(), after, False
        for group in reversed(node.named_children[-1].named_children):
            labels = [child for child in group.named_children if child.type == "switch_label"]
            falls_to = after if group.type == "switch_rule" else following
            following = self._sequence(group.named_children[len(labels) :], falls_to, targets)
            choices.add(following)
            has_default |= any(self._source.text(label).replace(",", " ").split()[-1] == "default" for label in labels)
        return choices if has_default else choices | {after}

    def _try(self, node: Node, after: int, targets: _Targets) -> int:
        clauses = node.named_children
        if clauses[-1].type == "finally_clause":
            after = self._statement(clauses[-1].children[-1], after, targets)
        catches = [self._statement(c.children[-1], after, targets) for c in clauses if c.type == "catch_clause"]
        body = self._statement(node.child_by_field_name("body"), after, targets)
        for catch in catches:  # each is a decision of its own, as in a chain of ifs
            body = self._vertex({body, catch})
        return body
