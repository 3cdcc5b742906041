"""Ranks a method's ranges by how likely a developer is to extract each: a network with one hidden layer."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from rehint.model.validation import Floats
from rehint.planning.ranges import Range

RANKER_FILE = Path(__file__).with_name("ranker.json")
_RANGES_TO_WEIGH = 200
_NEAR = 0.03  # of the method's lines


class Ranker(msgspec.Struct, frozen=True):
    """The first row of `hidden` is its bias."""

    hidden: list[list[float]]
    output: list[float]

    def scores(self, signals: Floats) -> Floats:
        weights = np.array(self.hidden)
        return np.asarray(np.tanh(signals @ weights[1:] + weights[0]) @ np.array(self.output))


@cache
def shipped_ranker() -> Ranker:
    return msgspec.json.decode(RANKER_FILE.read_bytes(), type=Ranker)


def best_first(ranges: Sequence[Range], scores: Floats, host_lines: int, least_difference: float) -> Iterator[Range]:
    """Each differs from those before in that share of the lines that the two span.

    A range gains from likely ranges whose edges lie near its own.
    """
    likeliest = np.argsort(-scores, kind="stable")[:_RANGES_TO_WEIGH]
    likelihood = np.exp(scores[likeliest] - scores.max())
    starts, ends = np.array([(ranges[index].start_line, ranges[index].end_line) for index in likeliest]).T
    apart = np.abs(starts[:, None] - starts) + np.abs(ends[:, None] - ends)
    spanned = np.maximum(ends[:, None], ends) - np.minimum(starts[:, None], starts) + 1
    is_near = apart <= max(1, round(_NEAR * host_lines))
    is_alike = (apart <= 1) | (apart < least_difference * spanned)
    is_open = np.ones(len(likeliest), dtype=bool)
    while is_open.any():
        best = int(np.argmax(np.where(is_open, is_near @ likelihood + likelihood / 100, -1)))
        yield ranges[likeliest[best]]
        is_open &= ~is_alike[best]
        likelihood[is_near[best]] = 0
