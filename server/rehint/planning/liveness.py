"""Which variables may still be read, at each vertex of a control graph."""

from rehint.metrics.control import EXIT, ControlGraph
from rehint.planning.variables import Variables


def live_on_entry(graph: ControlGraph, variables: Variables, live_at_exit: int) -> list[int]:
    vertices = graph.vertices
    effects = [variables.effects(vertex.evaluates) for vertex in vertices]
    live = [0] * len(vertices)
    live[EXIT] = live_at_exit
    order = _successors_first(graph)
    changed = True
    while changed:
        changed = False
        for index in order:
            later = 0
            for successor in vertices[index].successors:
                later |= live[successor]
            now = effects[index].exposed | (later & ~effects[index].killed)
            for handler in vertices[index].handlers:  # an exception may come before any write
                now |= live[handler]
            changed |= now != live[index]
            live[index] = now
    return live


def _successors_first(graph: ControlGraph) -> list[int]:
    """In this order the sets settle in a few passes, however long the method."""
    order = []
    seen = {EXIT}
    pending = [(graph.entry, False)]
    while pending:
        index, is_finished = pending.pop()
        if is_finished:
            order.append(index)
        elif index not in seen:
            seen.add(index)
            vertex = graph.vertices[index]
            pending.append((index, True))
            pending += [(later, False) for later in (*vertex.handlers, *sorted(vertex.successors))]
    return order
