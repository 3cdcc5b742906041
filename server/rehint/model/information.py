"""InfoGain and GainRatio of a numeric attribute, on Fayyad and Irani's MDL discretisation."""

from math import log2

import numpy as np
from numpy.typing import NDArray

from rehint.model.validation import Floats

Counts = NDArray[np.float64]  # a row for each interval of the attribute, a column for each class


def mdl_counts(values: Floats, membership: Counts) -> Counts:
    """Splits the attribute for as long as a split is worth the bits that describe it.

    `membership` says how much each row counts toward each class.
    """
    distinct, position = np.unique(values, return_inverse=True)
    counts = np.column_stack([np.bincount(position, shares, len(distinct)) for shares in membership.T])
    intervals = []
    pending = [counts.astype(float)]
    while pending:
        part = pending.pop()
        if cut := _worthwhile_cut(part):
            pending += [part[cut:], part[:cut]]
        else:
            intervals.append(part.sum(axis=0))
    return np.array(intervals)


def info_gain(counts: Counts) -> float:
    sizes = counts.sum(axis=1)
    return max(0.0, float(_entropy(counts.sum(axis=0)) - sizes @ _entropy(counts) / sizes.sum()))


def gain_ratio(counts: Counts) -> float:
    split_information = float(_entropy(counts.sum(axis=1)))
    return info_gain(counts) / split_information if split_information > 0 else 0.0


def _entropy(counts: Counts) -> Floats:
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-300)
    return np.asarray(-(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1))


def _worthwhile_cut(counts: Counts) -> int | None:
    if len(counts) < 2:
        return None
    total = counts.sum(axis=0)
    below = np.cumsum(counts, axis=0)[:-1]
    above = total - below
    remaining = (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / total.sum()
    best = int(np.argmin(remaining))
    gain = _entropy(total) - remaining[best]

    def bits(side: Counts) -> float:
        return float(np.count_nonzero(side) * _entropy(side))

    delta = log2(3 ** int(np.count_nonzero(total)) - 2) - (bits(total) - bits(below[best]) - bits(above[best]))
    # The "better encoding" pays to name one of the possible cuts, not one of the rows.
    return best + 1 if gain > 1e-12 and gain > (log2(len(below)) + delta) / total.sum() else None
