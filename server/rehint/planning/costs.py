"""What a reviewer would hold against an extraction. A plain good one costs about 1."""

from math import inf

from rehint.planning.pairs import Pairs
from rehint.planning.ranges import Range
from rehint.refactorings.boundary import Ending
from rehint.syntax.declarations import VariableDeclaration
from rehint.syntax.statements import Jump

STEP = 1.0
TOO_DEAR = 5.0
MOST_PARAMETERS = 5
_PARAMETERS = (0.0, 0.0, 0.0, 0.1, 0.4, 1.2)
_ENDINGS = {Ending.COMPLETES: 0.0, Ending.JUMPS: 0.2, Ending.MAY_JUMP: 1.5, Ending.THROWS: 1.0}
_LOOSE_EDGE = 0.5
_FURTHER_PARAGRAPH = 0.3
_SMALLNESS = 0.15
_LINES_WORTH_A_METHOD = 9
_AWKWARD = 1.5


def cost_of_parameters(count: int) -> float:
    return _PARAMETERS[count] if count <= MOST_PARAMETERS else inf


def cost_of(extracted: Range, pairs: Pairs) -> float:
    boundary = extracted.boundary
    if len(boundary.inputs) > MOST_PARAMETERS or pairs.is_parted_by(extracted.start, extracted.end):
        return inf
    cost = STEP + cost_of_parameters(len(boundary.inputs)) + _ENDINGS[boundary.ending] + _cost_of_edges(extracted)
    cost += 0.1 * bool(boundary.shortcuts) + 0.5 * (boundary.output in boundary.inputs)
    cost += 0.3 * sum(local is not boundary.output for local in boundary.scratch)
    cost += _SMALLNESS * max(0, _LINES_WORTH_A_METHOD - extracted.span)
    last = boundary.statements[-1]
    repeats_the_jump = isinstance(last, Jump) and not last.value and len(boundary.jumps) == 1
    jumps_at_the_call = boundary.ending is Ending.JUMPS and not boundary.returns_values
    return (
        cost
        + _AWKWARD * (bool(boundary.left_behind) + repeats_the_jump + _has_stray_result(extracted))
        + 0.5 * jumps_at_the_call
    )


def _cost_of_edges(extracted: Range) -> float:
    """Its edges should be those of the author's own paragraphs, and it should hold few of them."""
    run, first, last = extracted.run, extracted.first, extracted.last
    statements, breaks = run.statements, run.breaks
    final = len(statements) - 1 - (isinstance(statements[-1], Jump) and last < len(statements) - 1)
    if first == 0 and last >= final:
        return 0.0
    is_one_structure = first == last
    opens = first == 0 or breaks[first] > breaks[first - 1]
    closes = last >= final or breaks[last + 1] > breaks[last]
    loose = (2 - opens - closes) * _LOOSE_EDGE * (0.4 if is_one_structure or not breaks[-1] else 1)
    # A variable that only these statements use should be declared among them.
    declared_above = (
        run.effects[first - 1].declared if first and isinstance(statements[first - 1], VariableDeclaration) else 0
    )
    flow, boundary = run.flow.member, extracted.boundary
    is_needed_later = flow.used_from(extracted.end) & ~(flow.bit_of[boundary.output] if boundary.output else 0)
    leaves_its_declaration = bool(declared_above & boundary.effects.outer & ~is_needed_later)
    return loose + _FURTHER_PARAGRAPH * min(extracted.paragraphs - 1, 6) + 0.4 * leaves_its_declaration


def _has_stray_result(extracted: Range) -> bool:
    """Whether its result has little to do with the rest of it, as when a declaration of other code came along."""
    output, run = extracted.boundary.output, extracted.run
    if output is None or extracted.first == extracted.last:
        return False
    needed, useful = run.flow.member.bit_of[output], 0
    for index in range(extracted.last, extracted.first - 1, -1):
        effects, statement = run.effects[index], run.statements[index]
        if (effects.read | effects.written | effects.declared) & needed:
            needed |= effects.read & extracted.boundary.effects.declared
            useful += statement.end - statement.start
    return 2 * useful < sum(statement.end - statement.start for statement in extracted.statements)
