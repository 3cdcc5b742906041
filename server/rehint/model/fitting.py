"""Fits a Weighted Naive Bayes to labelled rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rehint.model.features import Feature
from rehint.model.information import gain_ratio, info_gain, mdl_counts
from rehint.model.validation import PAPER_PF, Floats
from rehint.model.wnb import Calibration, Columns, Scorer, Term, Thresholds, logistic, transformed

_SHARE_ABOVE_THE_BEND = 0.05
_LEAST_VARIANCE = 1e-9
_LEAST_SLOPE = 1e-6
_RIDGE = 0.01
_MOST_STEPS = 100


class Shares(NamedTuple):
    """How many rows reach each sensitivity's threshold. `thorough` is a share of those that were left alone."""

    quiet: float
    balanced: float
    thorough: float


CLASS_SHARES = Shares(0.03, 0.07, PAPER_PF)
METHOD_SHARES = Shares(0.015, 0.04, 0.1)


@dataclass(frozen=True, slots=True)
class Rows:
    columns: Columns
    labels: Floats  # 1 for restructured; a fraction counts the row toward both classes
    weights: Floats

    @property
    def membership(self) -> Floats:
        return np.column_stack([(1 - self.labels) * self.weights, self.labels * self.weights])


def fit(rows: Rows, features: Sequence[Feature], weighting: str, shares: Shares = CLASS_SHARES) -> Scorer:
    """A calibrated scorer. Its classes share each variance, so the score never turns as a value grows."""
    scorer = weighted(fit_gaussians(rows, features, pooled=True), rows, features, weighting)
    scorer = replace(scorer, calibration=_calibration(scorer.raw_log_odds(rows.columns), rows))
    return replace(scorer, thresholds=thresholds(scorer.probability(rows.columns), rows, shares))


def fit_gaussians(rows: Rows, features: Sequence[Feature], *, pooled: bool) -> Scorer:
    """Plain Gaussian Naive Bayes."""
    membership = rows.membership
    terms = []
    for feature in features:
        seen = transformed(rows.columns[feature.name], feature.offset)
        known = membership * ~np.isnan(seen)[:, None]
        seen = np.nan_to_num(seen)
        totals = np.maximum(known.sum(axis=0), 1e-12)
        means = seen @ known / totals
        variances = ((seen[:, None] - means) ** 2 * known).sum(axis=0) / totals
        if pooled:
            variances[:] = variances @ totals / totals.sum()
        variances += _LEAST_VARIANCE * max(1.0, float(seen.var()))
        weight = float(feature.direction * (means[1] - means[0]) >= 0)
        terms.append(Term(feature.name, feature.offset, tuple(means.tolist()), tuple(variances.tolist()), weight))
    left_alone, restructured = membership.sum(axis=0)
    return Scorer(float(np.log(restructured / left_alone)), terms)


def weighted(plain: Scorer, rows: Rows, features: Sequence[Feature], weighting: str) -> Scorer:
    if weighting == "equal":
        return plain
    prior = plain.prior
    if weighting == "likelihood":
        slopes = [abs(term.means[1] - term.means[0]) / term.variances[0] for term in plain.terms]
        highest = np.array(
            [feature.steepest / max(slope, 1e-12) for feature, slope in zip(features, slopes, strict=True)]
        )
        prior, weights = _likeliest(plain.evidence(rows.columns), rows, 0, highest)
    else:
        measure = info_gain if weighting == "infogain" else gain_ratio
        gains = np.array([measure(_intervals(rows, name)) for name in plain.features])
        weights = len(gains) * gains / gains.sum() if gains.sum() else np.ones(len(gains))
    terms = [replace(term, weight=term.weight * float(w)) for term, w in zip(plain.terms, weights, strict=True)]
    return Scorer(prior, terms)


def thresholds(probabilities: Floats, rows: Rows, shares: Shares) -> Thresholds:
    return Thresholds(
        quiet=_cut_for_share(probabilities, rows.weights, shares.quiet),
        balanced=_cut_for_share(probabilities, rows.weights, shares.balanced),
        thorough=_cut_for_share(probabilities, rows.membership[:, 0], shares.thorough),
    )


def _cut_for_share(values: Floats, weights: Floats, share: float) -> float:
    return float(np.quantile(values, 1 - share, weights=weights + 1e-12, method="inverted_cdf"))


def _intervals(rows: Rows, name: str) -> Floats:
    known = ~np.isnan(rows.columns[name])
    return mdl_counts(rows.columns[name][known], rows.membership[known]) if known.any() else np.ones((1, 2))


def _calibration(log_odds: Floats, rows: Rows) -> Calibration:
    bend = _cut_for_share(log_odds, rows.weights, _SHARE_ABOVE_THE_BEND)
    sides = np.column_stack([np.minimum(log_odds - bend, 0), np.maximum(log_odds - bend, 0)])
    at_bend, slopes = _likeliest(sides, rows, _LEAST_SLOPE, np.full(2, np.inf))
    # Few rows lie above the bend, and chance alone must not make the line go flat there.
    return Calibration(bend, at_bend, float(slopes[0]), float(max(slopes[1], slopes[0] / 2)))


def _likeliest(inputs: Floats, rows: Rows, lowest: float, highest: Floats) -> tuple[float, Floats]:
    """The intercept and the bounded weights with the highest conditional likelihood, by projected Newton."""
    design = np.column_stack([np.ones(len(inputs)), inputs])
    low, high = np.append(-np.inf, np.full(len(highest), lowest)), np.append(np.inf, highest)

    def loss(weights: Floats) -> float:
        odds = design @ weights
        return float(rows.weights @ (np.logaddexp(0, odds) - rows.labels * odds) + _RIDGE * weights @ weights / 2)

    weights = np.clip(np.zeros(len(low)), low, high)
    current = loss(weights)
    for _ in range(_MOST_STEPS):
        promised = logistic(design @ weights)
        gradient = design.T @ (rows.weights * (promised - rows.labels)) + _RIDGE * weights
        free = ~(((weights <= low) & (gradient > 0)) | ((weights >= high) & (gradient < 0)))
        curvature = (design[:, free].T * (rows.weights * promised * (1 - promised))) @ design[:, free]
        step = np.zeros(len(weights))
        step[free] = np.linalg.solve(curvature + _RIDGE * np.eye(free.sum()), gradient[free])
        trials = (np.clip(weights - step / 2**halvings, low, high) for halvings in range(20))
        better = next((trial for trial in trials if loss(trial) < current - 1e-9), None)
        if better is None:
            break
        weights, current = better, loss(better)
    return float(weights[0]), weights[1:]
