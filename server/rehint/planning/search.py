"""Chooses the cheapest set of side-by-side cuts that brings a method within a limit.

Each point of complexity and each line gets a price. At given prices, the most profitable set of cuts that do not
overlap is found exactly. The prices rise until that set is enough.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from rehint.planning.cut import Cut
from rehint.planning.sizes import Size

_FIRST_PRICES = 0.04, 0.012
_PRICE_STEP = 1.35
# What leaves the method is worth this much even beyond the limit: its steps then stand at one level.
_WORTH = 0.09, 0.02
_LEAST_EXCESS = 4, 10


Gains = dict[Cut, Size]  # what each takes out of the method
Prices = tuple[float, float]


def cheapest(gains: Gains, excess: Size, highest: Prices) -> list[Cut]:
    """If even the `highest` prices do not pay for enough, what they do pay for."""
    market = _Market(gains, excess)
    cognitive, lines = (price * (over > 0) for price, over in zip(_FIRST_PRICES, excess, strict=True))
    while True:
        chosen = market.best((cognitive, lines))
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


class _Market:
    """The most profitable cuts that do not overlap: weighted interval scheduling, over where they lie in the text."""

    def __init__(self, gains: Gains, excess: Size) -> None:
        self._cuts = sorted(gains, key=lambda cut: cut.end)
        ends = [cut.end for cut in self._cuts]
        self._earlier = [bisect_right(ends, cut.start) for cut in self._cuts]  # how many end before each starts
        taken = np.array([gains[cut] for cut in self._cuts], dtype=float).reshape(-1, 2)
        self._wanted = np.minimum(taken, np.maximum(excess, _LEAST_EXCESS))
        self._unpriced = taken @ _WORTH - [cut.cost for cut in self._cuts]

    def best(self, prices: Prices) -> list[Cut]:
        profits = (self._wanted @ prices + self._unpriced).tolist()
        totals = [0.0]  # of the best among the first so many
        for profit, earlier in zip(profits, self._earlier, strict=True):
            totals.append(max(totals[-1], totals[earlier] + profit))
        chosen, count = [], len(self._cuts)
        while count:
            if totals[count] > totals[count - 1]:
                chosen.append(self._cuts[count - 1])
                count = self._earlier[count - 1]
            else:
                count -= 1
        return chosen[::-1]
