"""The control graph of a body, by the language's own rules. Completion, liveness and assignment all rest on it.

It is built in source order, so every edge leads to a later vertex unless it closes a loop.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from rehint.semantics.constants import Constants, Truth
from rehint.syntax.declarations import Function, TypeBody, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, Exit, If, Jump, Loop, Switch, Try

ENTRY = 0
Frontier = list[int]  # the vertices from which control goes on; none where code is unreachable


@dataclass(slots=True)
class Vertex:
    evaluates: Node | None = None  # code that assigns no variable of this body
    assigns: Node | None = None  # a name
    handler: int | None = None  # where an exception goes
    successors: list[int] = field(default_factory=list)
    # To a handler or from a `finally`. These carry values, but never count as having assigned one.
    detours: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Place:
    before: int
    after: int | None  # None if the statement cannot complete normally


class ControlGraph:
    """Lambdas and classes inside the body are not entered: each has a graph of its own."""

    def __init__(self, body: Node, constants: Constants) -> None:
        self._constants = constants
        self._handler: int | None = None
        self._waiting: dict[Exit, Frontier] = defaultdict(list)
        self._branchings = _branchings(body)
        self.vertices = [Vertex()]
        self.places: dict[Node, Place] = {}
        self.jumps: dict[Jump, int] = {}  # each with the vertex at which it leaves
        self.landings: dict[Exit, int] = {}  # where jumps arrive
        self.doubts: list[Node] = []  # statements of which only a compiler knows whether they complete
        is_statement = isinstance(body, Block) or body.kind.endswith(("statement", "switch_expression"))
        ends = self._statement(body, [ENTRY]) if is_statement else self._expression(body, [ENTRY])
        returns = [vertex for jump in list(self._waiting) if jump[0] == "return" for vertex in self._land(jump)]
        self.exit = self._add(ends + returns)

    def can_complete(self, statement: Node) -> bool:
        return self.places[statement].after is not None

    def _add(self, frontier: Frontier, evaluates: Node | None = None, assigns: Node | None = None) -> int:
        self.vertices.append(Vertex(evaluates, assigns, self._handler))
        self._link(frontier, len(self.vertices) - 1)
        return len(self.vertices) - 1

    def _step(self, frontier: Frontier, evaluates: Node | None = None, assigns: Node | None = None) -> Frontier:
        vertex = self._add(frontier, evaluates, assigns)
        return [vertex] if frontier else []

    def _land(self, jump: Exit) -> Frontier:
        if not (waiting := self._waiting.pop(jump, None)):
            return []
        self.landings[jump] = self._add(waiting)
        return [self.landings[jump]]

    def _link(self, frontier: Frontier, successor: int) -> None:
        for vertex in frontier:
            self.vertices[vertex].successors.append(successor)

    def _statement(self, node: Node | None, frontier: Frontier) -> Frontier:
        if node is None:
            return frontier
        before = self._add(frontier)
        return self._close(node, before, self._inside(node, [before]))

    def _close(self, node: Node, before: int, frontier: Frontier) -> Frontier:
        ends = self._step(frontier + self._land(("break", node)))
        self.places[node] = Place(before, ends[0] if ends else None)
        return ends

    def _inside(self, node: Node, frontier: Frontier) -> Frontier:
        match node:
            case Block():
                for statement in node.statements:
                    frontier = self._statement(statement, frontier)
                return frontier
            case If():
                return self._if(node, frontier)
            case Loop():
                return self._loop(node, frontier)
            case Try():
                return self._try(node, frontier)
            case Jump():
                self.jumps[node] = self._add(self._expression(node.value, frontier))
                self._waiting[node.exit].append(self.jumps[node])
                return []
        return self._simple_statement(node, frontier)

    def _simple_statement(self, node: Node, frontier: Frontier) -> Frontier:
        if node.kind == "labeled_statement":
            return self._statement(node.children[1] if len(node.children) > 1 else None, frontier)
        if node.kind == "synchronized_statement":
            return self._statement(node.children[-1], self._expression(node.children[0], frontier))
        if isinstance(node, VariableDeclaration):
            for declarator in node.fields("declarator"):
                if value := declarator.field("value"):
                    frontier = self._step(self._expression(value, frontier), assigns=declarator.part("name"))
            return frontier
        ends = self._expression(node, frontier)
        if node.kind == "assert_statement":  # it may be switched off
            return frontier + ends
        return [] if node.kind == "throw_statement" else ends

    def _if(self, node: If, frontier: Frontier) -> Frontier:
        """A chain of `else if` may be thousands long, so it takes no recursion."""
        chain: list[tuple[If, int, Frontier]] = []
        link, before = node, frontier[0]
        while True:
            when_true, frontier = self._condition(link.condition, frontier)
            chain.append((link, before, self._statement(link.then, when_true)))
            if not isinstance(link.otherwise, If):
                break
            link, before = link.otherwise, self._add(frontier)
            frontier = [before]
        frontier = self._statement(link.otherwise, frontier)
        for link, before, ends in reversed(chain):
            frontier = ends + frontier if link is node else self._close(link, before, ends + frontier)
        return frontier

    def _loop(self, node: Loop, frontier: Frontier) -> Frontier:
        for first in node.fields("init") or node.fields("value"):
            frontier = self._simple_statement(first, frontier)
        top = self._add(frontier)
        if node.kind == "do_statement":
            again, leaving = self._loop_condition(node, self._round(node, [top]))
        else:
            inside, leaving = self._loop_condition(node, [top])
            again = self._round(node, inside)
            for update in node.fields("update"):
                again = self._expression(update, again)
        self._link(again, top)
        return leaving

    def _round(self, node: Loop, frontier: Frontier) -> Frontier:
        return self._statement(node.body, frontier) + self._land(("continue", node))

    def _loop_condition(self, node: Loop, frontier: Frontier) -> tuple[Frontier, Frontier]:
        if node.kind == "enhanced_for_statement":
            return self._step(frontier, assigns=node.part("name")), frontier
        truth = self._constants.truth_of(node.condition)
        if node.condition is None or truth is Truth.ALWAYS:
            return frontier, []
        if truth is Truth.DOUBTFUL:
            self.doubts.append(node)
        return self._condition(node.condition, frontier)

    def _switch(self, node: Switch, frontier: Frontier) -> Frontier:
        choice = self._expression(node.children[0], frontier)
        ends: Frontier = []
        falling: Frontier = []
        for arm in node.arms:
            chosen = choice
            for label in (part for part in arm.children if part.kind == "switch_label"):
                chosen = self._expression(label, chosen)
            if label.child("guard"):  # a guard that fails leaves the choice to later arms
                choice = choice + chosen
            if isinstance(arm, Block):
                falling = self._inside(arm, chosen + falling)
            else:
                ends += self._statement(arm.children[-1], chosen)
        ends += falling + self._land(("yield", node))
        if node.covers_every_value:
            return ends
        is_left = ends or self._waiting.get(("break", node))
        if not is_left and all(label.child("field_access") for label in node.labels):
            self.doubts.append(node)  # the constants of a sealed type's enums must cover it, but no others must
        return ends + choice

    def _try(self, node: Try, frontier: Frontier) -> Frontier:
        outer, start, earlier = self._handler, frontier, self._waiting
        self._waiting = defaultdict(list)
        to_finally = self._handler = self._add([]) if node.finally_block else outer
        to_catches = self._handler = self._add([])
        for resource in node.resources:
            frontier = self._step(self._expression(resource, frontier), assigns=resource.field("name"))
        ends = self._statement(node.body, frontier)
        self._handler = to_finally
        for clause in node.catches:
            caught = self._add(start, assigns=clause.parameter.field("name"))
            self.vertices[to_catches].detours.append(caught)
            ends = ends + self._statement(clause.body, [caught])
        self._handler = outer
        leaving, self._waiting = self._waiting, earlier
        if to_finally is not None and node.finally_block:
            # One copy of the block serves every way out. Those pass it by, and it leads to each by a detour.
            last = self._statement(node.finally_block, start)
            self.vertices[to_finally].detours.append(self.places[node.finally_block].before)
            if not last:
                self.doubts += [node] if leaving else []
                return []
            ends = self._step(ends)
            leaving.update({jump: self._step(waiting) for jump, waiting in leaving.items()})
            self.vertices[last[0]].detours += [vertex for way in (ends, *leaving.values()) for vertex in way]
        for jump, waiting in leaving.items():
            self._waiting[jump] += waiting
        return ends

    def _condition(self, node: Node, frontier: Frontier) -> tuple[Frontier, Frontier]:
        """Where it has come out true, and where false."""
        node = node.without_parentheses()
        operator = node.operator if self._branches(node) else ""
        if operator == "!":
            when_true, when_false = self._condition(node.children[0], frontier)
            return when_false, when_true
        if operator in ("&&", "||"):
            left = self._condition(node.children[0], frontier)
            right = self._condition(node.children[1], left[operator == "||"])
            return (right[0], left[1] + right[1]) if operator == "&&" else (left[0] + right[0], right[1])
        ends = self._expression(node, frontier)
        return ends, ends

    def _expression(self, node: Node | None, frontier: Frontier) -> Frontier:
        if node is None:
            return frontier
        if not self._branches(node):
            return self._step(frontier, node)
        if isinstance(node, Switch):
            return self._switch(node, frontier) + self._land(("break", node))
        if node.operator in ("&&", "||"):
            when_true, when_false = self._condition(node, frontier)
            return when_true + when_false
        if node.kind == "ternary_expression":
            when_true, when_false = self._condition(node.children[0], frontier)
            return self._expression(node.children[1], when_true) + self._expression(node.children[2], when_false)
        assigned = assigned_name(node)
        for part in node.children[1:] if assigned and node.operator == "=" else node.children:
            frontier = self._expression(part, frontier)
        return self._step(frontier, assigns=assigned) if assigned else frontier

    def _branches(self, node: Node) -> bool:
        index = bisect_left(self._branchings, node.start)
        return index < len(self._branchings) and self._branchings[index] < node.end and bool(node.children)


def assigned_name(node: Node) -> Node | None:
    """The simple name that an assignment, `++` or `--` writes."""
    if node.kind not in ("assignment_expression", "update_expression"):
        return None
    target = node.children[0].without_parentheses()
    return target if target.kind == "identifier" else None


def _branchings(body: Node) -> list[int]:
    """Where assignments and switches start. An expression that holds none is one vertex."""
    starts = []
    pending = [body]
    while pending:
        node = pending.pop()
        if isinstance(node, Switch) or assigned_name(node):
            starts.append(node.start)
        if not isinstance(node, Function | TypeBody):
            pending += node.children
    return sorted(starts)
