"""The control-flow graph of a body, statement by statement."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from rehint.metrics.flow import BLOCKS, LOOPS
from rehint.metrics.source import Source

EXIT = 0
TRIES = ("try_statement", "try_with_resources_statement")
JUMPS = ("return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement")


@dataclass(slots=True)
class Vertex:
    successors: set[int] = field(default_factory=set)
    evaluates: list[Node] = field(default_factory=list)
    handlers: tuple[int, ...] = ()  # the catch and finally blocks that may run next instead


@dataclass(frozen=True, slots=True)
class Place:
    """Where a statement lies in the graph."""

    entry: int
    after: int
    handlers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Context:
    targets: Mapping[str, int]  # where "break", "continue", "break outer" and "continue outer" lead
    handlers: tuple[int, ...]

    def leading(self, targets: Mapping[str, int]) -> "_Context":
        return replace(self, targets={**self.targets, **targets})


class ControlGraph:
    """Built top-down, so without recursion: each statement is given its vertex and the one that follows."""

    def __init__(self, source: Source, body: Node) -> None:
        self._source = source
        self._pending: list[tuple[Node, int, int, _Context]] = []
        self.vertices = [Vertex()]
        self.places: dict[int, Place] = {}  # by the id of the statement's node
        self.sequences: list[tuple[Node, list[Node]]] = []  # each run of sibling statements, with its holder
        self.entry = self._vertex({self._statement(body, EXIT, _Context({}, ()))})
        while self._pending:
            node, vertex, after, context = self._pending.pop()
            self.vertices[vertex] = self._link(node, after, context)
            self.vertices[vertex].handlers = context.handlers

    def _vertex(self, successors: set[int], evaluates: list[Node] | None = None) -> int:
        self.vertices.append(Vertex(successors, evaluates or []))
        return len(self.vertices) - 1

    def _statement(self, node: Node | None, after: int, context: _Context) -> int:
        if node is None:
            return after
        if node.type in ("break_statement", "continue_statement") or (
            node.type == "return_statement" and not node.named_child_count
        ):  # a bare jump is an edge, not a step
            entry = context.targets.get(" ".join(self._source.text(node).rstrip(";").split()), EXIT)
        else:
            entry = self._vertex(set())
            self._pending.append((node, entry, after, context))
        self.places[node.id] = Place(entry, after, context.handlers)
        return entry

    def _sequence(self, holder: Node, statements: list[Node], after: int, context: _Context) -> int:
        self.sequences.append((holder, statements))
        for statement in reversed(statements):
            after = self._statement(statement, after, context)
        return after

    def _link(self, node: Node, after: int, context: _Context) -> Vertex:
        kind = node.type
        if kind in BLOCKS:
            return Vertex({self._sequence(node, node.named_children, after, context)})
        if kind == "if_statement":
            branches = map(node.child_by_field_name, ("consequence", "alternative"))
            return Vertex({self._statement(b, after, context) for b in branches}, node.named_children[:1])
        if kind in LOOPS:
            return self._loop(node, after, context)
        if kind == "switch_expression":
            return self._switch(node, after, context)
        if kind in TRIES:
            return self._try(node, after, context)
        if kind == "labeled_statement":
            labelled = context.leading({f"break {self._source.text(node.children[0])}": after})
            return Vertex({self._statement(node.children[-1], after, labelled)})
        if kind == "synchronized_statement":
            return Vertex({self._statement(node.children[-1], after, context)}, node.named_children[:1])
        return Vertex({EXIT if kind in JUMPS else after}, [node])

    def _loop(self, node: Node, after: int, context: _Context) -> Vertex:
        parts = node.children_by_field_name
        test = self._vertex(set(), parts("condition") or parts("name"))
        again = self._vertex({test}, parts("update")) if parts("update") else test
        # A label without a `continue` target yet stands on this very loop, or can never be continued.
        labels = {key.replace("break", "continue", 1) for key in context.targets} - context.targets.keys()
        inside = context.leading({**dict.fromkeys(labels, again), "break": after, "continue": again})
        body = self._statement(node.child_by_field_name("body"), again, inside)
        self.vertices[test].successors = {body, after}
        self.vertices[test].handlers = context.handlers
        return Vertex({body if node.type == "do_statement" else test}, parts("init") or parts("value"))

    def _switch(self, node: Node, after: int, context: _Context) -> Vertex:
        inside = context.leading({"break": after})
        choice = Vertex(evaluates=node.named_children[:1])
        following = after
        for group in reversed(node.named_children[-1].named_children):
            labels = [child for child in group.named_children if child.type == "switch_label"]
            falls_to = after if group.type == "switch_rule" else following
            following = self._sequence(group, group.named_children[len(labels) :], falls_to, inside)
            choice.successors.add(following)
            choice.evaluates += labels
        if not any(is_default(self._source, label) for label in choice.evaluates[1:]):
            choice.successors.add(after)
        return choice

    def _try(self, node: Node, after: int, context: _Context) -> Vertex:
        clauses = node.named_children
        if clauses[-1].type == "finally_clause":
            after = self._statement(clauses[-1].children[-1], after, context)
            context = replace(context, handlers=(after, *context.handlers))
        catches = [self._statement(c.children[-1], after, context) for c in clauses if c.type == "catch_clause"]
        guarded = replace(context, handlers=(*catches, *context.handlers))
        body = self._statement(node.child_by_field_name("body"), after, guarded)
        for catch in catches:  # each is a decision of its own, as in a chain of ifs
            body = self._vertex({body, catch})
        return Vertex({body}, node.children_by_field_name("resources"))


def is_default(source: Source, label: Node) -> bool:
    return source.text(label).replace(",", " ").split()[-1] == "default"
