"""Chooses the cuts that together mend one method. Dear checks are made only for those that the search picks."""

from dataclasses import dataclass
from functools import cached_property, partial
from math import inf

from rehint.planning import costs
from rehint.planning.candidates import candidate_cuts
from rehint.planning.cut import Cut, Scope
from rehint.planning.levels import with_siblings
from rehint.planning.ranges import RangeFinder
from rehint.planning.search import Gains, Prices, cheapest, remaining
from rehint.planning.sizes import Size, Sizes
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node

# However high the limits are, so that the next small edit does not bring the hint back.
_AIM = Size(15, 60)
_FAIR_PRICES = 0.35, 0.09
_HIGHEST_PRICES = 1.3, 0.35  # paid only to end the smell
_MOST_CHECKS = 400


@dataclass(frozen=True, slots=True)
class Choice:
    cuts: list[Cut]
    cost: float
    size: Size  # of the method afterwards


def aim_under(limit: Size) -> Size:
    return Size(*map(min, _AIM, limit))


class Chooser:
    def __init__(self, file: JavaFile, member: Node, limit: Size) -> None:
        self._file = file
        self._member = member
        self._limit = limit
        self._aim = aim_under(limit)
        self._sizes = Sizes(member)
        self.size = self._sizes.whole
        self._checks = 0

    @cached_property
    def choice(self) -> Choice:
        if self.size.fits(self._aim):
            return Choice([], 0, self.size)
        return self._choose(Scope(self._member.start, self._member.end, 0, self.size))

    @property
    def main_obstacle(self) -> str | None:
        """Why the largest block that had to stay could not go."""
        return next((reason for reason, _ in self._finder.refusals.most_common(1)), None)

    @cached_property
    def _finder(self) -> RangeFinder:
        return RangeFinder(self._file, self._member)

    @cached_property
    def _cuts(self) -> list[Cut]:
        return candidate_cuts(self._file, self._member, self._finder, self._sizes, self._aim)

    def _choose(self, scope: Scope) -> Choice:
        gains = {cut: gain for cut in self._cuts if cut.lies_in(scope) and (gain := cut.gain(scope, self._aim))}
        fair = self._settled(scope, gains, self._aim, _FAIR_PRICES)
        if fair.size.fits(self._limit):
            return fair
        dear = self._settled(scope, gains, self._limit, _HIGHEST_PRICES)
        if dear.size.fits(self._limit):
            return dear
        plain = {cut: gain for cut, gain in gains.items() if cut.cost <= costs.FAIR + self._least_cost_inside(cut)}
        return self._settled(scope, plain, self._limit, _FAIR_PRICES)

    def _settled(self, scope: Scope, gains: Gains, target: Size, highest: Prices) -> Choice:
        """A check only ever raises a cost, so a choice that survives its checks is still the best."""
        while True:
            may_check = self._checks < _MOST_CHECKS
            gains = {cut: gain for cut, gain in gains.items() if self._is_affordable(cut) and (may_check or cut.naming)}
            chosen = cheapest(gains, scope.size.less(target), highest)
            if all(cut.naming for cut in chosen):
                break
            for cut in chosen:
                self._check(scope, cut)
        cost = sum(cut.cost for cut in chosen)
        chosen = with_siblings(chosen, gains, partial(self._check, scope))
        return Choice(chosen, cost, remaining(scope.size, chosen, gains))

    def _is_affordable(self, cut: Cut) -> bool:
        return cut.cost < costs.TOO_DEAR or cut.cost < costs.TOO_DEAR + 3 * self._least_cost_inside(cut)

    def _least_cost_inside(self, cut: Cut) -> float:
        return costs.least_cost_of_mending(cut.size, self._aim)

    def _check(self, scope: Scope, cut: Cut) -> None:
        if cut.naming:
            return
        self._checks += 1
        try:
            cut.check(self._file)
        except Refusal as refusal:
            self._finder.note(refusal, *map(self._file.tree.line_of, (cut.start, cut.end)))
        if cut.cost < inf and not cut.size.fits(self._aim):  # it carries the cost of mending it in turn
            inner = self._choose(Scope(cut.start, cut.end, cut.depth, cut.size, scope.level + 1))
            further = max(0.0, inner.cost - self._least_cost_inside(cut))
            cut.cost += further if inner.size.fits(self._limit) else inf
