"""Sums up how scorers did on versions that they were not trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rehint.model.file import Evaluation, Model, Result
from rehint.model.validation import PAPER_PF, Floats, Labels, detection_curve, figures_of
from rehint.training.learning import probabilities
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
    scored = {name: probabilities(model, version) for name, model in models.items()}
    scores = {name: best for name, (best, _) in scored.items()}
    if LINES_OF_CODE in version.columns:
        scores[LINES_OF_CODE] = np.nan_to_num(version.columns[LINES_OF_CODE])
    best, cuts = next(iter(scored.values()))
    return Trial(version.outcomes > 0, scores, best >= cuts)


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
