"""Ranks a method's ranges by how likely a developer is to extract each: a network with one hidden layer."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from rehint.model.validation import Floats
from rehint.planning.network import Network
from rehint.planning.ranges import Range
from rehint.planning.signals import Columns
from rehint.versioned import decode_versioned

RANKER_FILE = Path(__file__).with_name("ranker.json")
_FORMAT, _VERSION = "rehint-ranker", 2
_RANGES_TO_WEIGH = 200
_NEAR = 0.03  # of the method's lines


class Ranker(msgspec.Struct, frozen=True):
    network: Network
    format: str = _FORMAT
    version: int = _VERSION

    def scores(self, signals: Columns) -> Floats:
        return self.network.scores(np.array([signals[name] for name in self.network.inputs], dtype=float).T)


@cache
def shipped_ranker() -> Ranker:
    return decode_versioned(RANKER_FILE.read_bytes(), RANKER_FILE, Ranker, _FORMAT, _VERSION, "install rehint again")


def lines_of_tolerance(host_lines: int) -> int:
    """How far two ranges' edges may lie apart, both together, for them to be the same cut."""
    return max(1, round(_NEAR * host_lines))


def best_first(ranges: Sequence[Range], scores: Floats, host_lines: int, least_difference: float) -> Iterator[Range]:
    """Each differs from those before in that share of the lines that the two span.

    A range gains from likely ranges whose edges lie near its own.
    """
    likeliest = np.argsort(-scores, kind="stable")[:_RANGES_TO_WEIGH]
    likelihood = np.exp(scores[likeliest] - scores.max())
    starts, ends = np.array([(ranges[index].start_line, ranges[index].end_line) for index in likeliest]).T
    apart = np.abs(starts[:, None] - starts) + np.abs(ends[:, None] - ends)
    spanned = np.maximum(ends[:, None], ends) - np.minimum(starts[:, None], starts) + 1
    is_near = apart <= lines_of_tolerance(host_lines)
    is_alike = (apart <= 1) | (apart < least_difference * spanned)
    is_open = np.ones(len(likeliest), dtype=bool)
    while is_open.any():
        best = int(np.argmax(np.where(is_open, is_near @ likelihood + likelihood / 100, -1)))
        yield ranges[likeliest[best]]
        is_open &= ~is_alike[best]
        likelihood[is_near[best]] = 0
