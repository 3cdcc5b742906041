"""Chooses the cheapest set of side-by-side cuts that brings a method within a limit.

Each point of complexity and each line gets a price. At given prices, the most profitable set of cuts that do not
overlap is found exactly, block by block. The prices rise until that set is enough.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rehint.planning.ranges import Run
from rehint.planning.sizes import Size
from rehint.syntax.node import Node

_FIRST_PRICES = 0.04, 0.012
_PRICE_STEP = 1.35
# What leaves the method is worth this much even beyond the limit: its steps then stand at one level.
_WORTH = 0.09, 0.02
_LEAST_EXCESS = 4, 10


@dataclass(slots=True, eq=False)
class Cut:
    """Statements `first` to `last` of a run, or a condition in the statement `first`."""

    run: Run
    first: int
    last: int
    start: int
    end: int
    cost: float
    is_condition: bool = False


Gains = dict[Cut, Size]  # what each takes out of the method
Prices = tuple[float, float]


def cheapest(gains: Gains, runs: Sequence[Run], excess: Size, highest: Prices) -> list[Cut]:
    """If even the `highest` prices do not pay for enough, what they do pay for."""
    chooser = _Chooser(gains, runs)
    cognitive, lines = (price * (over > 0) for price, over in zip(_FIRST_PRICES, excess, strict=True))
    while True:
        chosen = chooser.best((cognitive, lines), excess)
        left = remaining(excess, chosen, gains)
        if left.fits(Size(0, 0)):
            return _without_the_needless(chosen, gains, excess)
        dearer = (
            min(cognitive * _PRICE_STEP, highest[0]) if left.cognitive > 0 else cognitive,
            min(lines * _PRICE_STEP, highest[1]) if left.lines > 0 else lines,
        )
        if dearer == (cognitive, lines):
            return chosen
        cognitive, lines = dearer


def remaining(size: Size, chosen: Sequence[Cut], gains: Gains) -> Size:
    for cut in chosen:
        size = size.less(gains[cut])
    return size


def _without_the_needless(chosen: list[Cut], gains: Gains, excess: Size) -> list[Cut]:
    for cut in sorted(chosen, key=lambda cut: (-cut.cost, gains[cut])):
        others = [other for other in chosen if other is not cut]
        if cut.cost > _worth(gains[cut]) and remaining(excess, others, gains).fits(Size(0, 0)):
            chosen = others
    return chosen


def _worth(gain: Size) -> float:
    return _WORTH[0] * gain.cognitive + _WORTH[1] * gain.lines


class _Chooser:
    def __init__(self, gains: Gains, runs: Sequence[Run]) -> None:
        self._gains = gains
        self._ending: dict[Run, dict[int, list[Cut]]] = defaultdict(lambda: defaultdict(list))
        for cut in gains:
            self._ending[cut.run][cut.last].append(cut)
        self._runs = runs
        places = {node: (run, index) for run in runs for index, node in enumerate(run.statements)}
        self._place_of = {run: next((places[n] for n in _upward(run) if n in places), None) for run in runs}

    def best(self, prices: Prices, excess: Size) -> list[Cut]:
        wanted = list(map(max, excess, _LEAST_EXCESS))
        inside: dict[tuple[Run, int] | None, tuple[float, list[Cut]]] = defaultdict(lambda: (0.0, []))
        for run in reversed(self._runs):
            best: list[tuple[float, list[Cut]]] = [(0.0, [])]  # for the statements before each
            for index in range(len(run.statements)):
                profit, cuts = inside.get((run, index), (0.0, []))
                whole = []
                for cut in self._ending[run].get(index, ()):
                    gain = self._gains[cut]
                    earned = (
                        prices[0] * min(gain[0], wanted[0])
                        + prices[1] * min(gain[1], wanted[1])
                        + _worth(gain)
                        - cut.cost
                    )
                    if earned > 0 and cut.is_condition:
                        profit, cuts = profit + earned, [*cuts, cut]
                    elif earned > 0:
                        whole.append((best[cut.first][0] + earned, cut))
                total, cut_here = max(whole, key=lambda option: option[0], default=(0.0, None))
                if cut_here and total > best[-1][0] + profit:
                    best.append((total, [*best[cut_here.first][1], cut_here]))
                else:
                    best.append((best[-1][0] + profit, best[-1][1] + cuts) if cuts else best[-1])
            profit, cuts = inside[self._place_of[run]]
            inside[self._place_of[run]] = profit + best[-1][0], cuts + best[-1][1]
        return sorted(inside[None][1], key=lambda cut: cut.start)


def _upward(run: Run) -> Iterator[Node]:
    yield run.holder
    yield from run.holder.ancestors()
