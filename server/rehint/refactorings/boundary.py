"""What crosses the edge of a run of statements: variables in and out, and jumps. It needs no types."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from rehint.refactorings.final_return import final_return
from rehint.refactorings.outcome import Refusal
from rehint.semantics.dataflow import BodyFlow, Effects
from rehint.semantics.locals import Local
from rehint.syntax.node import Node
from rehint.syntax.statements import Jump, Try, exits_after


class Ending(Enum):
    COMPLETES = "it goes on to what follows"
    JUMPS = "it always leaves by one kind of jump"
    MAY_JUMP = "it does either"
    THROWS = "its last statement throws"


@dataclass(frozen=True, slots=True)
class Boundary:
    statements: Sequence[Node]
    flow: BodyFlow
    effects: Effects
    ending: Ending
    inputs: list[Local]
    output: Local | None
    scratch: list[Local]  # declared outside, but written before they are read
    left_behind: list[Local]  # declared inside, and given a new value later
    jumps: list[Jump]  # that the caller has to make
    shortcuts: list[Jump]  # that only skip to the end of the statements
    final_return: Jump | None = None  # that follows, and that the new method makes in its own place
    presets: Sequence[Local] = ()  # those of the scratch variables that start with the value of their declaration

    @property
    def temporaries(self) -> list[Local]:
        """The scratch variables whose values no later code needs."""
        return [local for local in self.scratch if local is not self.output]

    @property
    def returns_values(self) -> bool:
        return bool(self.jumps and self.jumps[0].value)


def boundary_of(flow: BodyFlow, statements: Sequence[Node], effects: Effects | None = None) -> Boundary:
    """`effects` are those of all the statements, for a caller that has summed them already."""
    member, graph = flow.member, flow.graph
    first, last = statements[0], statements[-1]
    if effects is None:
        effects = Effects()
        for statement in statements:
            effects |= member.effects(statement)
    for doubt in graph.doubts:
        if first.start <= doubt.start < last.end:
            raise Refusal(f"only a compiler can tell whether the statement at line {doubt.line} completes")
    before, after = graph.places[first].before, graph.places[last].after
    inside = flow.jumps[bisect_left(flow.jump_starts, first.start) : bisect_left(flow.jump_starts, last.end)]
    leaving = [jump for jump in inside if jump.target.start < first.start]
    if final := final_return(flow, last, leaving):
        effects |= member.effects(final)
        after, ending = None, Ending.JUMPS
        jumps, shortcuts = [jump for jump in leaving if jump.value], [jump for jump in leaving if not jump.value]
    else:
        ending, jumps, shortcuts = _ending(flow, last, leaving)
    written = effects.written & ~effects.declared
    if (handler := graph.vertices[before].handler) is not None and (seen := written & flow.live[handler]):
        raise Refusal(f"{_named(flow, seen)} is assigned here, and is still read if this code throws")
    live_after = 0 if after is None else flow.live[after]
    for landing in {graph.landings.get(jump.exit) for jump in jumps}:
        live_after |= 0 if landing is None else flow.live[landing]
    used_later = effects.declared & member.used_from(last.end)
    outputs = live_after & (written | used_later)
    inputs = effects.outer & flow.live[before]
    exits = [graph.jumps[jump] for jump in jumps + shortcuts] + ([] if after is None else [after])
    if final and member.effects(final).read & effects.declared:
        raise Refusal(f"line {final.line} returns a variable that is declared here")
    if outputs:
        _check_output(flow, outputs, ending, jumps + shortcuts, first)
    blank = inputs & flow.unassigned[before]
    for vertex in exits:
        blank |= outputs & effects.declared & flow.unassigned[vertex]
    if blank:
        raise Refusal(f"{_named(flow, blank)} may not have a value yet where it would be passed or returned")
    return Boundary(
        statements=statements,
        flow=flow,
        effects=effects,
        ending=ending,
        inputs=member.among(inputs),
        output=member.among(outputs)[0] if outputs else None,
        scratch=member.among(effects.outer & ~inputs),
        left_behind=member.among(used_later & ~outputs),
        jumps=jumps,
        shortcuts=shortcuts,
        final_return=final,
    )


def _ending(flow: BodyFlow, last: Node, leaving: list[Jump]) -> tuple[Ending, list[Jump], list[Jump]]:
    completes = flow.graph.can_complete(last)
    if not leaving:
        if not completes and last.kind != "throw_statement":
            raise Refusal("this code never completes, which the compiler could not see through a call")
        return Ending.COMPLETES if completes else Ending.THROWS, [], []
    natural = exits_after(last) if completes else set()
    jumps = [jump for jump in leaving if jump.exit not in natural]
    if other := next((jump for jump in jumps if jump.exit != jumps[0].exit), None):
        raise Refusal(
            f"the {jumps[0].keyword} at line {jumps[0].line} and the {other.keyword} at line {other.line} "
            "lead to different places"
        )
    ending = Ending.JUMPS if not completes else Ending.MAY_JUMP if jumps else Ending.COMPLETES
    return ending, jumps, [jump for jump in leaving if jump.exit in natural]


def _check_output(flow: BodyFlow, outputs: int, ending: Ending, jumps: list[Jump], first: Node) -> None:
    if outputs.bit_count() > 1:
        raise Refusal(f"later code needs {_named(flow, outputs)}, but a method returns only one value")
    if ending is Ending.MAY_JUMP or any(jump.value for jump in jumps):
        raise Refusal(
            f"it would have to return both {_named(flow, outputs)} and the {jumps[0].keyword} at line {jumps[0].line}"
        )
    for jump in jumps:
        passed = (
            node.finally_block for node in jump.ancestors() if isinstance(node, Try) and node.start >= first.start
        )
        if any(block and flow.member.effects(block).written & outputs for block in passed):
            raise Refusal(f"a finally block changes {_named(flow, outputs)} after the jump at line {jump.line}")


def _named(flow: BodyFlow, variables: int) -> str:
    *others, last = (local.name for local in flow.member.among(variables))
    return f"{', '.join(others)} and {last}" if others else last
