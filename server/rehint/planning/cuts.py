"""The extractions that together mend one method. Dear checks are made only for those that the search picks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from rehint.planning import costs
from rehint.planning.condition_names import names_for_condition
from rehint.planning.naming import Naming, names_for_statements
from rehint.planning.pairs import Pairs
from rehint.planning.ranges import Range, RangeFinder, Run
from rehint.planning.ranker import shipped_ranker
from rehint.planning.search import Cut, Gains, Prices, cheapest, remaining
from rehint.planning.signals import Signals
from rehint.planning.sizes import Size, Sizes
from rehint.refactorings.boundary import Ending
from rehint.refactorings.extract_condition import ConditionExtraction
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import with_comments
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Loop

# Whatever the limits are, so that the next small edit does not bring the hint back.
AIM = Size(15, 60)
_HIGHEST_PRICES = 1.0, 0.3
_FAIR_PRICES = 0.35, 0.09  # more is paid only to end the smell
_LEAST_LINES = 5
_LEAST_COGNITIVE = 4
_LINES_OF_A_HUSK = 6
_WEIGHT_OF_THE_RANKER = 0.12
_WEIGHT_OF_THE_NAME = 1.5
_COST_OF_A_CONDITION = 1.6
_LEAST_OPERANDS = 3
_LINES_OF_A_SIBLING = 8
_SHARE_OF_A_SIBLING = 0.6
_PARAGRAPHS_THAT_SET_A_LEVEL = 3
_COST_OF_A_SIBLING = 3.2
_MOST_ROUNDS = 40
_MOST_LEVELS = 3


@dataclass(frozen=True, slots=True)
class Choice:
    cuts: list[Cut]
    cost: float
    size: Size  # of the method afterwards


@dataclass(frozen=True, slots=True)
class _Scope:
    """The member, or a range of it that is to be a method and is still too large."""

    start: int
    end: int
    depth: int
    size: Size
    level: int


class Cuts:
    def __init__(self, file: JavaFile, member: Node, limit: Size) -> None:
        self._file = file
        self._member = member
        self._limit = limit
        self._aim = Size(*map(min, AIM, limit))
        self.sizes = Sizes(member)
        self._finder = RangeFinder(file, member)
        self.ranges: dict[Cut, Range] = {}
        self.conditions: dict[Cut, Node] = {}
        self.namings: dict[Cut, Naming] = {}
        self._own_sizes: dict[Cut, Size] = {}
        self._structures: dict[Cut, int] = {}
        self._depths = {run: self.sizes.depth(run.statements[0]) for run in self._finder.runs}

    def choose(self) -> Choice:
        whole = self.sizes.whole
        if whole.fits(self._aim):
            return Choice([], 0, whole)
        self._collect()
        return self._choose(_Scope(self._member.start, self._member.end, 0, whole, 1))

    @property
    def main_obstacle(self) -> str | None:
        return next((reason for reason, _ in self._finder.refusals.most_common(1)), None)

    def _choose(self, scope: _Scope) -> Choice:
        fair = self._settled(scope, self._aim, _FAIR_PRICES)
        if fair.size.fits(self._limit):
            return fair
        dear = self._settled(scope, self._limit, _HIGHEST_PRICES)
        return dear if dear.size.fits(self._limit) else fair

    def _settled(self, scope: _Scope, target: Size, highest: Prices) -> Choice:
        """A closer look only ever raises a cost, so a choice that survives it is still the best."""
        gains = {cut: gain for cut in self._own_sizes if (gain := self._gain(cut, scope))}
        for _ in range(_MOST_ROUNDS):
            gains = {cut: gain for cut, gain in gains.items() if cut.cost < costs.TOO_DEAR + self._allowance(cut)}
            chosen = cheapest(gains, self._finder.runs, scope.size.less(target), highest)
            if not (unchecked := [cut for cut in chosen if cut not in self.namings]):
                break
            for cut in unchecked:
                self._look_closer(cut, scope)
        else:
            gains = {cut: gain for cut, gain in gains.items() if cut in self.namings and cut.cost < inf}
            chosen = cheapest(gains, self._finder.runs, scope.size.less(target), highest)
        cost = sum(cut.cost for cut in chosen)
        chosen = self._at_one_level(chosen, gains, scope)
        return Choice(chosen, cost, remaining(scope.size, chosen, gains))

    def _at_one_level(self, chosen: list[Cut], gains: Gains, scope: _Scope) -> list[Cut]:
        """Where branches of a choice or paragraphs of a block get methods, their siblings of like size get one too."""
        families: dict[Node | Run, list[Cut]] = defaultdict(list)
        for cut in sorted(gains, key=lambda cut: cut.cost):
            if not cut.is_condition and (family := self.ranges[cut].family):
                families[family].append(cut)
        for family, siblings in families.items():
            models = [cut for cut in siblings if cut in chosen]
            if len(models) < (_PARAGRAPHS_THAT_SET_A_LEVEL if isinstance(family, Run) else 1):
                continue
            least_lines = max(_LINES_OF_A_SIBLING, _SHARE_OF_A_SIBLING * min(self._own_sizes[m].lines for m in models))
            for cut in (cut for cut in siblings if self._own_sizes[cut].lines >= least_lines and cut not in models):
                overlapping = [other for other in chosen if other.start < cut.end and cut.start < other.end]
                if all(
                    cut.start <= other.start and other.end <= cut.end and other not in siblings for other in overlapping
                ):
                    if cut not in self.namings:
                        self._look_closer(cut, scope)
                    if cut.cost <= _COST_OF_A_SIBLING + sum(other.cost for other in overlapping):
                        chosen = [*(other for other in chosen if other not in overlapping), cut]
        return sorted(chosen, key=lambda cut: cut.start)

    def _allowance(self, cut: Cut) -> float:
        """A method that is too large itself carries the cost of mending it."""
        return 3 * _steps_to_mend(self._own_sizes[cut], self._aim)

    def _gain(self, cut: Cut, scope: _Scope) -> Size | None:
        own, depth = self._own_sizes[cut], self._depths[cut.run] - scope.depth
        if not (scope.start <= cut.start and cut.end <= scope.end):
            return None
        if cut.is_condition:
            return Size(own.cognitive, max(0, own.lines - 3))
        extracted, member = self.ranges[cut], cut.run.flow.member.member
        if member is not self._member:  # the new method stays in an anonymous class, and so in this member
            inner_depth = self.sizes.depth(member.children[-1]) - scope.depth
            gain = Size(self._structures[cut] * (depth - inner_depth), 0)
            return gain if gain.cognitive >= _LEAST_COGNITIVE and own.fits(self._aim) else None
        if depth == 0 and scope.size.lines - own.lines < _LINES_OF_A_HUSK:
            return None
        if not own.fits(self._aim):
            is_chain = depth == 0 and cut.end >= self._last_end(scope, cut.run)
            is_hardly_smaller = own.cognitive > 0.85 * scope.size.cognitive and own.lines > 0.8 * scope.size.lines
            if is_chain or is_hardly_smaller or scope.level >= _MOST_LEVELS:
                return None
        is_guarded = extracted.boundary.ending is Ending.MAY_JUMP
        cognitive = own.cognitive + depth * self._structures[cut] - is_guarded * (1 + depth)
        gain = Size(cognitive, own.lines - 3 - 2 * is_guarded - (len(extracted.boundary.inputs) > 3))
        return gain if gain.cognitive >= _LEAST_COGNITIVE or gain.lines >= _LEAST_LINES else None

    @staticmethod
    def _last_end(scope: _Scope, run: Run) -> int:
        return min(scope.end, run.statements[-1].end)

    def _collect(self) -> None:
        pairs, sizes = Pairs(self._member), self.sizes
        priced = {r: cost for r in self._finder.ranges() if (cost := costs.cost_of(r, pairs)) < costs.TOO_DEAR}
        scores = shipped_ranker().scores(Signals(self._file).of(self._member, list(priced))) if priced else None
        totals = {run: _running_totals(run, sizes) for run in {extracted.run for extracted in priced}}
        best = scores.max() if scores is not None else 0
        for (extracted, cost), score in zip(priced.items(), [] if scores is None else scores.tolist(), strict=True):
            before, after = totals[extracted.run][extracted.first], totals[extracted.run][extracted.last + 1]
            own = Size(after[0] - before[0], sizes.lines(extracted.start_line, extracted.end_line) + 2)
            cost += _WEIGHT_OF_THE_RANKER * (best - score) + _steps_to_mend(own, self._aim)
            cut = Cut(extracted.run, extracted.first, extracted.last, extracted.start, extracted.end, cost)
            self.ranges[cut], self._own_sizes[cut], self._structures[cut] = extracted, own, after[1] - before[1]
        for run in self._finder.runs:
            for index, statement in enumerate(run.statements):
                for condition in _complex_conditions(statement) if run.flow.member.member is self._member else ():
                    cut = Cut(
                        run, index, index, condition.start, condition.end, _COST_OF_A_CONDITION, is_condition=True
                    )
                    own = Size(sizes.cognitive([condition]), sizes.lines(condition.line, condition.last_line) + 2)
                    self.conditions[cut], self._own_sizes[cut] = condition, own

    def _look_closer(self, cut: Cut, scope: _Scope) -> None:
        self.namings[cut] = Naming([], 0)
        try:
            if cut.is_condition:
                method = ConditionExtraction(self._file, self.conditions[cut]).method
                naming = names_for_condition(self._file, self.conditions[cut])
                cut.cost += costs.cost_of_parameters(len(method.parameters))
            else:
                extracted = self.ranges[cut]
                method = Extraction(self._file, with_comments(extracted.statements), extracted.boundary).method
                naming = names_for_statements(self._file, extracted.boundary)
        except Refusal as refusal:
            first, last = map(self._file.tree.line_of, (cut.start, cut.end))
            self._finder.refusals[f"for lines {first}-{last}, {refusal}"] = last - first + 1
            cut.cost = inf
            return
        self.namings[cut] = naming
        cut.cost += _WEIGHT_OF_THE_NAME * (1 - naming.quality) + bool(method.constants) if naming.names else inf
        own = self._own_sizes[cut]
        if cut.cost < inf and not own.fits(self._aim):
            inner = self._choose(_Scope(cut.start, cut.end, self._depths[cut.run], own, scope.level + 1))
            cut.cost += max(0.0, inner.cost - _steps_to_mend(own, self._aim)) if inner.size.fits(self._limit) else inf


def _steps_to_mend(size: Size, aim: Size) -> float:
    """The least that it can cost."""
    over = max(size.cognitive / aim.cognitive, size.lines / aim.lines)
    return 0 if over <= 1 else 0.6 + costs.STEP * over


def _running_totals(run: Run, sizes: Sizes) -> list[tuple[int, int]]:
    totals = [(0, 0)]
    for statement in run.statements:
        cognitive = sizes.cognitive([statement])
        totals.append((totals[-1][0] + cognitive, totals[-1][1] + (cognitive and sizes.structures([statement]))))
    return totals


def _complex_conditions(statement: Node | None) -> Iterator[Node]:
    while isinstance(statement, If | Loop) and statement.condition:
        condition = statement.condition.without_parentheses()
        if (
            condition.operator in ("&&", "||")
            and condition.code.count("&&") + condition.code.count("||") + 1 >= _LEAST_OPERANDS
        ):
            yield condition
        statement = statement.otherwise if isinstance(statement, If) and isinstance(statement.otherwise, If) else None
