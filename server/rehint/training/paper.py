"""The published protocol: ten repeats of stratified 10-fold cross-validation within each version."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rehint.errors import RehintError
from rehint.metrics.catalogue import PAPER_ATTRIBUTES
from rehint.model.choices import learner_name
from rehint.model.features import Feature
from rehint.model.file import Result
from rehint.model.fitting import Rows, fit_gaussians, weighted
from rehint.model.validation import auc, pd_and_pf, stratified_folds
from rehint.model.wnb import Scorer
from rehint.project.parallel import Progress
from rehint.training.assessment import LINES_OF_CODE
from rehint.training.forward import column_feature, shared_columns
from rehint.training.versions import Series, Version

REPEATS = 10
FOLDS = 10
_LEAST_OF_EACH_OUTCOME = 3
_WEIGHTINGS = ("equal", "infogain", "gainratio")


@dataclass(frozen=True, slots=True)
class VersionResults:
    version: str
    classes: int
    refactored: int
    results: list[Result]


@dataclass(frozen=True, slots=True)
class PaperEvaluation:
    results: list[Result]  # the mean over versions
    versions: list[VersionResults]
    left_out: list[str]  # versions with too few of one outcome
    weights: dict[str, dict[str, float]]  # by learner and attribute; the mean over versions


def evaluate_paper(series: Sequence[Series], seed: int, progress: Progress) -> PaperEvaluation:
    names = shared_columns(series)
    features = [
        column_feature(name, series) for name in (PAPER_ATTRIBUTES if {*PAPER_ATTRIBUTES} <= {*names} else names)
    ]
    versions = [(f"{own.name} {v.name}" if len(series) > 1 else v.name, v) for own in series for v in own.labelled()]
    usable = [
        (name, v) for name, v in versions if min(v.outcomes.sum(), (1 - v.outcomes).sum()) >= _LEAST_OF_EACH_OUTCOME
    ]
    if not usable:
        raise RehintError(
            f"no version has {_LEAST_OF_EACH_OUTCOME} refactored classes and as many others, so there is nothing "
            "to cross-validate; give a longer history"
        )
    by_version, fitted = [], []
    for name, version in usable:
        results = _cross_validate(version, features, seed)
        by_version.append(VersionResults(name, len(version.keys), int(version.outcomes.sum()), results))
        fitted.append(_scorers(version, features))
        progress("Cross-validating", len(by_version), len(usable))
    means = [
        _mean(same[0].learner, [(r.pd, r.pf, r.auc) for r in same])
        for same in zip(*(v.results for v in by_version), strict=True)
    ]
    weights = {
        learner: {
            feature.name: round(float(np.mean([scorers[learner].terms[index].weight for scorers in fitted])), 4)
            for index, feature in enumerate(features)
        }
        for learner in map(learner_name, _WEIGHTINGS[1:])
    }
    return PaperEvaluation(means, by_version, [name for name, _ in versions if name not in dict(usable)], weights)


def _scorers(version: Version, features: Sequence[Feature]) -> dict[str, Scorer]:
    rows = Rows(version.columns, version.outcomes, np.ones(len(version.keys)))
    plain = fit_gaussians(rows, features, pooled=False)
    return {learner_name(weighting): weighted(plain, rows, features, weighting) for weighting in _WEIGHTINGS}


def _cross_validate(version: Version, features: Sequence[Feature], seed: int) -> list[Result]:
    random = np.random.default_rng(seed)
    labels = version.outcomes > 0
    figures: dict[str, list[tuple[float, float, float]]] = {}
    for _ in range(REPEATS):
        log_odds: dict[str, np.ndarray] = {}
        for held_out in stratified_folds(labels, FOLDS, random):
            test = {name: values[held_out] for name, values in version.columns.items()}
            for learner, scorer in _scorers(version.rows(np.flatnonzero(~held_out).tolist()), features).items():
                log_odds.setdefault(learner, np.zeros(len(labels)))[held_out] = scorer.raw_log_odds(test)
        for learner, scores in log_odds.items():
            figures.setdefault(learner, []).append((*pd_and_pf(scores > 0, labels), auc(scores, labels)))
    results = [_mean(learner, own) for learner, own in figures.items()]
    if LINES_OF_CODE in version.columns:
        # The largest classes, with as many false alarms as the paper's own learner raises.
        sizes = np.nan_to_num(version.columns[LINES_OF_CODE])
        flagged = sizes > np.quantile(sizes[~labels], 1 - results[_WEIGHTINGS.index("infogain")].pf)
        results.append(_mean(LINES_OF_CODE, [(*pd_and_pf(flagged, labels), auc(sizes, labels))]))
    return results


def _mean(learner: str, figures: Sequence[tuple[float, float, float]]) -> Result:
    pd, pf, area = np.mean(figures, axis=0).round(4).tolist()
    return Result(learner, pd, pf, area)
