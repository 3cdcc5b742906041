"""Sums up how scorers did on versions that they were not trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rehint.hints.verdicts import Scores, is_flagged, scores
from rehint.model.choices import SENSITIVITIES
from rehint.model.features import HISTORY_METRICS
from rehint.model.file import Evaluation, Model, Result
from rehint.model.validation import PAPER_PF, Floats, Labels, detection_curve, figures_of
from rehint.training.versions import Version

LINES_OF_CODE = "loc"
PRETRAINED = "pretrained"

_RESAMPLES = 200
_CURVE_PFS = np.linspace(0, 1, 51)
_CALIBRATION_EDGES = (0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.45)


@dataclass(frozen=True, slots=True)
class Trial:
    """One version's outcomes, and each scorer's scores. The first scorer is the model under test."""

    labels: Labels
    scores: dict[str, Floats]
    flagged: Labels


def trial(version: Version, models: dict[str, Model]) -> Trial:
    scored = {name: _scores(model, version) for name, model in models.items()}
    ranks = {name: outcome.probability for name, outcome in scored.items()}
    if LINES_OF_CODE in version.columns:
        ranks[LINES_OF_CODE] = np.nan_to_num(version.columns[LINES_OF_CODE])
    rows = next(iter(scored.values())).is_likely, version.has_smell, version.times_over
    flagged = np.array(list(map(is_flagged, *(column.tolist() for column in rows))), dtype=bool)
    return Trial(version.outcomes > 0, ranks, flagged)


def _scores(model: Model, version: Version) -> Scores:
    """At the default sensitivity. A version only has history values where they are trusted in full."""
    trust = np.zeros(len(version.keys))
    if model.full and set(model.full.features) <= version.columns.keys():
        trust[~np.isnan(version.columns[HISTORY_METRICS[0]])] = 1
    return scores(model, version.columns, trust, SENSITIVITIES[0])


def assess(method: str, trials: Sequence[Trial]) -> Evaluation | None:
    """None if no version holds both outcomes. Each figure is a mean over the versions that do."""
    telling = [own for own in trials if 0 < own.labels.sum() < len(own.labels)]
    if not telling:
        return None
    labels = np.concatenate([own.labels for own in trials])
    promised = np.concatenate([next(iter(own.scores.values())) for own in trials])
    flagged = np.concatenate([own.flagged for own in trials])
    bands = [np.digitize(promised, _CALIBRATION_EDGES) == band for band in range(len(_CALIBRATION_EDGES) + 1)]
    return Evaluation(
        method=method,
        classes=len(labels),
        restructured=int(labels.sum()),
        results=[_result(name, telling) for name in telling[0].scores],
        calibration=[(float(promised[b].mean()), float(labels[b].mean()), int(b.sum())) for b in bands if b.any()],
        candidates=int(flagged.sum()),
        candidates_restructured=int(labels[flagged].sum()),
    )


def _result(name: str, trials: Sequence[Trial]) -> Result:
    random = np.random.default_rng(0)
    curves = [detection_curve(own.scores[name], own.labels) for own in trials]
    per_class = [figures_of(own.scores[name], own.labels) for own in trials]
    # Nearly all the uncertainty lies in which few classes happened to be restructured.
    resampled = np.mean([f[random.integers(len(f), size=(_RESAMPLES, len(f)))].mean(axis=1) for f in per_class], axis=0)
    pd, auc = np.mean([figures.mean(axis=0) for figures in per_class], axis=0).round(4).tolist()
    (pd_low, auc_low), (pd_high, auc_high) = np.quantile(resampled, (0.025, 0.975), axis=0).round(4).tolist()
    curve = np.mean([np.interp(_CURVE_PFS, pfs, pds) for pfs, pds in curves], axis=0).round(3).tolist()
    return Result(name, pd, PAPER_PF, auc, (pd_low, pd_high), (auc_low, auc_high), curve)
