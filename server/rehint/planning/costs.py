"""What a reviewer would hold against an extraction. A plain good one costs about 1."""

import re
from math import inf

from rehint.planning.pairs import Pairs
from rehint.planning.ranges import Range
from rehint.planning.sizes import Size
from rehint.refactorings.boundary import Boundary, Ending
from rehint.refactorings.new_method import NewMethod

STEP = 1.0
CONDITION = 1.4
TOO_DEAR = 5.5
FAIR = 3.2  # the most that a cut may cost in a plan that leaves its method with a smell
MOST_PARAMETERS = 5
_PARAMETERS = (0.0, 0.0, 0.0, 0.1, 0.4, 1.2)
_ENDINGS = {Ending.COMPLETES: 0.0, Ending.JUMPS: 0.2, Ending.MAY_JUMP: 1.5, Ending.THROWS: 1.0}
_AWKWARD = 1.5
_LEFT_BEHIND = 2.5
_PASSED_IN_AND_OUT = 0.5
_DECLARED_TWICE = 0.3
_JUMP_AFTER_THE_CALL = 0.7
_LOOSE_EDGE = 0.5
_EDGE_OF_A_STRUCTURE = 0.15
_DECLARATION_LEFT = 0.4
_MERELY_THE_REST = 0.7
_FURTHER_PARAGRAPH = 0.35
_FURTHER_TOPIC = 0.6
_A_TOPIC_SET_APART = 1.4
_PART_OF_A_LIST = 4.0
_LINES_OF_A_TOPIC = 5
_MOST_BESIDE_A_RESULT = 0.7
_RETURN_LEFT = 1.2
_A_LINE_TOO_FEW = 0.15
_A_SCRAP = 1.5
_LINES_OF_A_SCRAP = 4
_LINES_WORTH_A_METHOD = 9
_NO_NAME_AT_ALL = 1.5
_A_POOR_NAME = 1.8
_QUALITY_OF_A_FAIR_NAME = 0.55
_LEAST_QUALITY_OF_A_NAME = 0.16
_LEAST_QUALITY_OF_A_LOOSE_NAME = 0.3
_THROWS_ANYTHING = 1.5
_THROWS_PERHAPS = 0.7
_A_POINT_OF_THE_RANKER = 0.12
_A_FURTHER_LEVEL = 0.6
_IS_MADE = re.compile(r"\bnew|[bB]uilder|create|allocate|^null$")


def cost_of_parameters(count: int) -> float:
    return _PARAMETERS[count] if count <= MOST_PARAMETERS else inf


def cost_of_name(quality: float, *, is_a_unit: bool) -> float:
    """A branch or a single statement is one thing whatever it is called. Other code has only its name to show it."""
    cost = _NO_NAME_AT_ALL * (1 - quality) + _A_POOR_NAME * max(0.0, 1 - quality / _QUALITY_OF_A_FAIR_NAME)
    return cost if quality >= (_LEAST_QUALITY_OF_A_NAME if is_a_unit else _LEAST_QUALITY_OF_A_LOOSE_NAME) else inf


def cost_of_signature(method: NewMethod) -> float:
    cost = STEP * bool(method.constants) + _THROWS_ANYTHING * ("Throwable" in method.throws)
    return cost + _THROWS_PERHAPS * method.may_declare_too_much


def cost_of_being_unusual(shortfall: float) -> float:
    """Of a range whose score falls so far short of the one that a developer would most likely extract."""
    return _A_POINT_OF_THE_RANKER * shortfall


def least_cost_of_mending(size: Size, aim: Size) -> float:
    times_over = max(size.cognitive / aim.cognitive, size.lines / aim.lines)
    return 0 if times_over <= 1 else _A_FURTHER_LEVEL + STEP * times_over


def cost_of(extracted: Range, pairs: Pairs) -> float:
    boundary = extracted.boundary
    if len(boundary.inputs) > MOST_PARAMETERS or pairs.is_parted_by(extracted.start, extracted.end):
        return inf
    smallness = _A_LINE_TOO_FEW * max(0, _LINES_WORTH_A_METHOD - extracted.span)
    smallness += _A_SCRAP * (extracted.span <= _LINES_OF_A_SCRAP)
    shape = 0.0 if extracted.is_whole_block else _cost_of_edges(extracted) + _cost_of_topics(extracted)
    shape += _PART_OF_A_LIST * extracted.parts_a_list + 2 * _AWKWARD * _share_after_a_fetched_result(extracted)
    after = extracted.run.statements[extracted.last + 1 : extracted.last + 2]
    if boundary.output and after and after[0].code == f"return {boundary.output.name};":
        shape += _RETURN_LEFT
    return STEP + smallness + shape + _cost_of_variables(boundary) + _cost_of_jumps(boundary)


def _cost_of_variables(boundary: Boundary) -> float:
    cost = cost_of_parameters(len(boundary.inputs)) + _LEFT_BEHIND * bool(boundary.left_behind)
    if (output := boundary.output) and output in boundary.inputs:
        is_a_flag = output.written_type is not None and output.written_type.text == "boolean"
        cost += _AWKWARD if is_a_flag else _PASSED_IN_AND_OUT
    return cost + _DECLARED_TWICE * len(boundary.temporaries)


def _cost_of_jumps(boundary: Boundary) -> float:
    if boundary.ending is not Ending.JUMPS or boundary.returns_values:
        # With jumps of both kinds, true and false each stand for several things.
        return _ENDINGS[boundary.ending] + _AWKWARD * bool(boundary.ending is Ending.MAY_JUMP and boundary.shortcuts)
    # The call is followed by the jump. If that was the only one, it had better not have moved.
    return _AWKWARD if boundary.jumps == [boundary.statements[-1]] else _JUMP_AFTER_THE_CALL


def _cost_of_edges(extracted: Range) -> float:
    """They should be those of the author's own paragraphs."""
    run, first, last, boundary = extracted.run, extracted.first, extracted.last, extracted.boundary
    opens, closes = extracted.opens_a_paragraph, extracted.closes_a_paragraph
    loose = (2 - opens - closes) * (_EDGE_OF_A_STRUCTURE if first == last or not run.breaks[-1] else _LOOSE_EDGE)
    # A variable that only these statements need should be declared among them.
    flow = run.flow.member
    needed_later = flow.used_from(extracted.end) & ~(flow.bit_of[boundary.output] if boundary.output else 0)
    leaves_a_declaration = bool(first and run.effects[first - 1].declared & boundary.effects.outer & ~needed_later)
    is_merely_the_rest = boundary.ending is Ending.JUMPS and 0 < first < last
    return loose + _DECLARATION_LEFT * leaves_a_declaration + _MERELY_THE_REST * is_merely_the_rest


def _share_after_a_fetched_result(extracted: Range) -> float:
    """A method that gets a value, and then goes on to use it, is not about that value."""
    run, output = extracted.run, extracted.boundary.output
    value = output.initializer if output else None
    if output is None or value is None or _IS_MADE.search(value.code):
        return 0.0
    bit = run.flow.member.bit_of[output]
    indexes = range(extracted.last, extracted.first - 1, -1)
    settled = next((i for i in indexes if (run.effects[i].written | run.effects[i].declared) & bit), extracted.last)
    end = run.lines_before[extracted.last + 1]
    return (end - run.lines_before[settled + 1]) / (end - run.lines_before[extracted.first])


def _cost_of_topics(extracted: Range) -> float:
    """It should do one thing: its parts should work toward its result, or at least with each other."""
    run, boundary = extracted.run, extracted.boundary
    result = run.flow.member.bit_of[boundary.output] if boundary.output else 0
    made_here = boundary.effects.declared | boundary.effects.written
    topics = [(result, 0)] if result else []  # the variables of each, and its lines
    for index in range(extracted.first, extracted.last + 1):
        effects = run.effects[index]
        variables, lines = (effects.read | effects.written | effects.declared) & made_here, run.lines[index]
        apart = [topic for topic in topics if not topic[0] & variables]
        for joined in (topic for topic in topics if topic[0] & variables) if len(apart) < len(topics) else ():
            variables, lines = variables | joined[0], lines + joined[1]
        topics = [*(topic for topic in apart if topic[0] or topic[1] >= _LINES_OF_A_TOPIC), (variables, lines)]
    total = run.lines_before[extracted.last + 1] - run.lines_before[extracted.first]
    further = max(0, sum(lines >= _LINES_OF_A_TOPIC for _, lines in topics) - 1)
    set_apart = min(further, extracted.paragraphs - 1)
    cost = _A_TOPIC_SET_APART * min(set_apart, 3) + _FURTHER_TOPIC * min(further - set_apart, 4)
    cost += _FURTHER_PARAGRAPH * min(extracted.paragraphs - 1 - set_apart, 6)
    beside_the_result = 1 - sum(lines for variables, lines in topics if variables & result) / total if result else 0
    return (
        cost + 2 * _AWKWARD * max(0.0, beside_the_result - 0.1) if beside_the_result <= _MOST_BESIDE_A_RESULT else inf
    )
