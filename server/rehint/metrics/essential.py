"""Essential complexity: what is left of a flow graph's complexity once its structured parts are reduced."""

from collections import Counter

from rehint.metrics.flow import BLOCKS
from rehint.metrics.flow_graph import FlowGraph
from rehint.metrics.outline import MemberOutline
from rehint.metrics.source import Source

_Edges = dict[int, Counter[int]]  # how many lead from each vertex to each other


def essential_complexity(source: Source, member: MemberOutline) -> int:
    """Never above the member's cyclomatic complexity. A lambda adds its knots, but no 1 of its own."""
    base = int(member.kind != "field")
    if member.flow.decisions < 2:
        return base
    bodies = [body for body in (member.body, *member.flow.inner_bodies) if body.type in BLOCKS]
    knots = sum(_knots(_reachable(FlowGraph(source, body))) for body in bodies)
    return min(base + knots, member.cyclomatic)


def _reachable(graph: FlowGraph) -> _Edges:
    successors: _Edges = {}
    unvisited = [graph.entry]
    while unvisited:
        vertex = unvisited.pop()
        if vertex not in successors:
            successors[vertex] = Counter(graph.successors[vertex])
            unvisited += successors[vertex]
    return successors


def _knots(successors: _Edges) -> int:
    """Reduces sequences, branches that all rejoin and loops with one way out; counts the decisions left."""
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
        del following[vertex]
        if len(following) == 1 and following.total() > 1:
            following = successors[vertex] = Counter(following.keys())
            unsettled.update(following)
        if len(before) != 1:
            continue
        (previous,) = before
        if successors[previous][vertex] > 1 or (len(following) != 1 and len(successors[previous]) != 1):
            continue
        del successors[previous][vertex]
        successors[previous].update(following)
        for successor in following:
            predecessors[successor].remove(vertex)
            predecessors[successor].add(previous)
        del successors[vertex], predecessors[vertex]
        unsettled |= {previous, *following}
        if len(successors[previous]) <= 2:
            unsettled.update(successors[previous])
    return sum(following.total() - 1 for following in successors.values() if len(following) > 1)
