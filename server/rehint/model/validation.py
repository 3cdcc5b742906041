"""How well scores tell the classes that were restructured from the rest."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]

PAPER_PF = 0.13


def detection_curve(scores: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """pf and pd at every threshold. Tied scores are flagged together."""
    order = np.argsort(-scores, kind="stable")
    last_of_tie = np.append(np.diff(scores[order]) != 0, True)
    found = np.append(0, np.cumsum(labels[order])[last_of_tie])
    false_alarms = np.append(0, np.cumsum(~labels[order])[last_of_tie])
    return false_alarms / max(1, false_alarms[-1]), found / max(1, found[-1])


def figures_of(scores: Floats, labels: Labels) -> Floats:
    """For each positive: whether it is found at the paper's pf, and the share of negatives that it outranks."""
    negatives = np.sort(scores[~labels])
    below = np.searchsorted(negatives, scores[labels], side="left") / len(negatives)
    not_above = np.searchsorted(negatives, scores[labels], side="right") / len(negatives)
    return np.column_stack([1 - below <= PAPER_PF + 1e-12, (below + not_above) / 2])


def pd_at_paper_pf(scores: Floats, labels: Labels) -> float:
    return float(figures_of(scores, labels)[:, 0].mean())


def auc(scores: Floats, labels: Labels) -> float:
    return float(figures_of(scores, labels)[:, 1].mean())


def pd_and_pf(flagged: Labels, labels: Labels) -> tuple[float, float]:
    return float(flagged[labels].mean()), float(flagged[~labels].mean())


def stratified_folds(labels: Labels, folds: int, random: np.random.Generator) -> Iterator[Labels]:
    """A mask of the test rows of each fold. Every fold gets its share of the positives."""
    shuffled = random.permutation(len(labels))
    dealt = shuffled[np.argsort(~labels[shuffled], kind="stable")]
    fold_of = np.empty(len(labels), dtype=int)
    fold_of[dealt] = np.arange(len(labels)) % folds
    return (fold_of == fold for fold in range(folds))
