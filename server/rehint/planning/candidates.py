"""Every cut that is worth weighing in a member, with what can be told of its cost without types."""

from collections.abc import Iterator
from itertools import accumulate

from rehint.planning import costs
from rehint.planning.cut import ConditionCut, Cut, RangeCut
from rehint.planning.pairs import Pairs
from rehint.planning.ranges import Range, RangeFinder, Run
from rehint.planning.ranker import shipped_ranker
from rehint.planning.signals import Signals
from rehint.planning.sizes import Size, Sizes
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Loop

_LINES_AROUND_A_BODY = 2
_LEAST_OPERANDS = 3


def candidate_cuts(file: JavaFile, member: Node, finder: RangeFinder, sizes: Sizes, aim: Size) -> list[Cut]:
    pairs = Pairs(member)
    priced = {found: cost for found in finder.ranges() if (cost := costs.cost_of(found, pairs)) < costs.TOO_DEAR}
    if priced:
        scores = shipped_ranker().scores(Signals(file).of(member, list(priced)))
        for found, shortfall in zip(priced, (scores.max() - scores).tolist(), strict=True):
            priced[found] += costs.cost_of_being_unusual(shortfall)
    by_run: dict[Run, dict[Range, float]] = {run: {} for run in finder.runs}
    for found, cost in priced.items():
        by_run[found.run][found] = cost
    cuts: list[Cut] = [cut for run in finder.runs for cut in _range_cuts(run, by_run[run], member, sizes, aim)]
    return cuts + [
        cut for run in finder.runs if run.flow.member.member is member for cut in _condition_cuts(run, sizes)
    ]


def _range_cuts(run: Run, priced: dict[Range, float], member: Node, sizes: Sizes, aim: Size) -> Iterator[RangeCut]:
    if not priced:
        return
    cognitive = list(accumulate((sizes.cognitive([node]) for node in run.statements), initial=0))
    structures = list(accumulate((sizes.structures([node]) for node in run.statements), initial=0))
    holder, depth = run.flow.member.member, sizes.depth(run.statements[0])
    inner_depth = None if holder is member else sizes.depth(holder.children[-1])
    for found, cost in priced.items():
        first, end = found.first, found.last + 1
        lines = sizes.lines(found.start_line, found.end_line) + _LINES_AROUND_A_BODY
        size = Size(cognitive[end] - cognitive[first], lines)
        yield RangeCut(
            start=found.start,
            end=found.end,
            depth=depth,
            size=size,
            cost=cost + costs.least_cost_of_mending(size, aim),
            range=found,
            structures=structures[end] - structures[first],
            inner_depth=inner_depth,
        )


def _condition_cuts(run: Run, sizes: Sizes) -> Iterator[ConditionCut]:
    for statement in run.statements:
        for condition in _complex_conditions(statement):
            lines = sizes.lines(condition.line, condition.last_line) + _LINES_AROUND_A_BODY
            yield ConditionCut(
                start=condition.start,
                end=condition.end,
                depth=0,
                size=Size(sizes.cognitive([condition]), lines),
                cost=costs.CONDITION,
                condition=condition,
            )


def _complex_conditions(statement: Node | None) -> Iterator[Node]:
    while isinstance(statement, If | Loop) and statement.condition:
        condition = statement.condition.without_parentheses()
        operands = 1 + condition.code.count("&&") + condition.code.count("||")
        if condition.operator in ("&&", "||") and operands >= _LEAST_OPERANDS:
            yield condition
        statement = statement.otherwise if isinstance(statement, If) and isinstance(statement.otherwise, If) else None
