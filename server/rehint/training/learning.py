"""Builds a model from labelled versions, alone or starting from another model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from rehint.metrics.catalogue import SHAPE_METRICS
from rehint.metrics.records import METRICS_VERSION
from rehint.model.choices import RESTRUCTURING_LABEL, learner_name
from rehint.model.features import CODE_FEATURES, HISTORY_FEATURES, HISTORY_METRICS, METHOD_FEATURES, Feature
from rehint.model.file import Model
from rehint.model.fitting import CLASS_SHARES, METHOD_SHARES, Rows, Shares, fit, thresholds
from rehint.model.wnb import Scorer
from rehint.training.versions import Version

# The starting model weighs as much as this many restructurings of the team's own.
STARTING_WEIGHT = 200


@dataclass(frozen=True, slots=True)
class Learner:
    weighting: str
    label: str
    start: Model | None = None
    features: Sequence[Feature] = CODE_FEATURES
    shares: Shares = CLASS_SHARES

    def can_learn_from(self, projects: Sequence[Sequence[Version]]) -> bool:
        labels = [version.outcomes for versions in projects for version in versions]
        return bool(labels) and (self.start is not None or len(np.unique(np.concatenate(labels))) == 2)

    def train(self, projects: Sequence[Sequence[Version]]) -> Model:
        rows = joined(projects)
        code = self._fit(rows, self.features, self.start.code if self.start else None)
        full = self.start.full if self.start else None
        with_history = _with_history(rows)
        if with_history and (full or len(np.unique(with_history.labels)) == 2):
            full = self._fit(with_history, (*self.features, *HISTORY_FEATURES), full)
        typical = _typical(rows, {*SHAPE_METRICS, *code.features, *(full.features if full else ())})
        return Model(
            metrics_version=METRICS_VERSION,
            label=self.label,
            learner=learner_name(self.weighting),
            base_rate=float(np.average(code.probability(rows.columns), weights=rows.weights)),
            typical=(self.start.typical if self.start else {}) | typical,
            code=code,
            full=full,
            trained_on=[],
        )

    def _fit(self, rows: Rows, features: Sequence[Feature], start: Scorer | None) -> Scorer:
        if start is None:
            return fit(rows, features, self.weighting, self.shares)
        # The starting model enters as further evidence: the same classes, labelled with its probabilities.
        promised = start.probability(rows.columns)
        strength = STARTING_WEIGHT / max(1.0, float(promised @ rows.weights))
        blended = Rows(
            rows.columns, (rows.labels + strength * promised) / (1 + strength), rows.weights * (1 + strength)
        )
        scorer = fit(blended, features, self.weighting)
        return msgspec.structs.replace(
            scorer, thresholds=thresholds(scorer.probability(rows.columns), rows, self.shares)
        )


def method_learner(weighting: str, start: Model | None) -> Learner:
    return Learner(weighting, RESTRUCTURING_LABEL, start, METHOD_FEATURES, METHOD_SHARES)


def joined(projects: Sequence[Sequence[Version]]) -> Rows:
    """A project weighs by the square root of its size, so that no large one speaks for all."""
    versions = [version for own in projects for version in own]
    sizes = [size for own in projects if (size := sum(len(version.keys) for version in own))]
    weights = np.repeat(1 / np.sqrt(sizes), sizes)
    names = [name for name in versions[0].columns if all(name in version.columns for version in versions)]
    columns = {name: np.concatenate([version.columns[name] for version in versions]) for name in names}
    return Rows(columns, np.concatenate([version.outcomes for version in versions]), weights / weights.mean())


def _with_history(rows: Rows) -> Rows | None:
    if not set(HISTORY_METRICS) <= rows.columns.keys():
        return None
    known = ~np.isnan(rows.columns[HISTORY_METRICS[0]])
    columns = {name: values[known] for name, values in rows.columns.items()}
    return (
        replace(rows, columns=columns, labels=rows.labels[known], weights=rows.weights[known]) if known.any() else None
    )


def _typical(rows: Rows, names: set[str]) -> dict[str, float]:
    holds_code = rows.columns.get("cyclomatic", np.ones(len(rows.labels))) > 0
    typical = {}
    for name in sorted(names & rows.columns.keys()):
        known = ~np.isnan(rows.columns[name]) & (holds_code if holds_code.any() else True)
        if known.any():
            median = np.quantile(rows.columns[name][known], 0.5, weights=rows.weights[known], method="inverted_cdf")
            typical[name] = float(median)
    return typical
