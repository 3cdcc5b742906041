"""Weighted Naive Bayes: log P(c) + Σ w_j log p(x_j | c) with Gaussian p, and its calibration."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from rehint.model.validation import Floats

Columns = Mapping[str, Floats]

# Bounds keep a damaged file from yielding NaN.
Number = Annotated[float, Meta(ge=-1e30, le=1e30)]
Positive = Annotated[float, Meta(ge=1e-30, le=1e30)]
NotNegative = Annotated[float, Meta(ge=0, le=1e30)]
Probability = Annotated[float, Meta(ge=0, le=1)]


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """One feature's Gaussians, for the classes left alone and for the restructured, and its weight."""

    feature: str
    offset: Positive | None
    means: tuple[Number, Number]
    variances: tuple[Positive, Positive]
    weight: NotNegative

    def log_ratio(self, values: Floats) -> Floats:
        """log p(x | restructured) - log p(x | left alone), unweighted. A missing value says nothing."""
        seen = transformed(values, self.offset)
        (mean, other_mean), (variance, other_variance) = self.means, self.variances
        left_alone = np.log(variance) + (seen - mean) ** 2 / variance
        restructured = np.log(other_variance) + (seen - other_mean) ** 2 / other_variance
        return np.where(np.isnan(seen), 0.0, (left_alone - restructured) / 2)


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    """Maps log-odds to true log-odds along a rising line with one bend."""

    bend: Number = 0
    at_bend: Number = 0
    slope_below: Positive = 1
    slope_above: Positive = 1

    def applied_to(self, log_odds: Floats) -> Floats:
        beyond = log_odds - self.bend
        return self.at_bend + beyond * np.where(beyond < 0, self.slope_below, self.slope_above)


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    """The probability from which a class is flagged, for each sensitivity."""

    quiet: Probability = 0.5
    balanced: Probability = 0.5
    thorough: Probability = 0.5


class Scorer(Struct, frozen=True, forbid_unknown_fields=True):
    prior: Number  # log P(restructured) - log P(left alone)
    terms: Annotated[list[Term], Meta(min_length=1)]
    calibration: Calibration = Calibration()
    thresholds: Thresholds = Thresholds()

    @property
    def features(self) -> list[str]:
        return [term.feature for term in self.terms]

    def evidence(self, columns: Columns) -> Floats:
        """What each term adds to each row's log-odds."""
        return np.column_stack([term.weight * term.log_ratio(columns[term.feature]) for term in self.terms])

    def raw_log_odds(self, columns: Columns) -> Floats:
        # Term by term, so that a class scores the same alone as among thousands.
        return np.asarray(sum(self.evidence(columns).T, start=self.prior))

    def log_odds(self, columns: Columns) -> Floats:
        return self.calibration.applied_to(self.raw_log_odds(columns))

    def probability(self, columns: Columns) -> Floats:
        return logistic(self.log_odds(columns))


def transformed(values: Floats, offset: float | None) -> Floats:
    return values if offset is None else np.log(np.maximum(values, 0) + offset)


def logistic(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def columns_of(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> dict[str, Floats]:
    return {name: np.array([row.get(name, np.nan) for row in rows], dtype=float) for name in names}
