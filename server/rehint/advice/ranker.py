"""Ranks a method's ranges by how likely a developer is to extract each: a network with one hidden layer."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from rehint.advice.ranges import Range
from rehint.model.validation import Floats

RANKER_FILE = Path(__file__).with_name("ranker.json")
_MOST_OVERLAP = 0.8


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


def really_differ(one: Range, other: Range) -> bool:
    """Not the same cut with an edge moved a little."""
    starts, ends = sorted((one.start_line, other.start_line)), sorted((one.end_line, other.end_line))
    shared, spanned = ends[0] - starts[1] + 1, ends[1] - starts[0] + 1
    return spanned - shared > 1 and shared <= _MOST_OVERLAP * spanned
