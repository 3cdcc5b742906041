"""Sums up how scorers did on versions that they were not trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product

import numpy as np

from rehint.hints.verdicts import Scores, is_flagged, scores
from rehint.model.choices import SENSITIVITIES
from rehint.model.features import HISTORY_METRICS
from rehint.model.file import Evaluation, HintRecord, Model, Result
from rehint.model.validation import PAPER_PF, Floats, Labels, detection_curve, figures_of
from rehint.training.duel import duel_of
from rehint.training.versions import ClassKey, Version

LINES_OF_CODE = "loc"
PRETRAINED = "pretrained"

Setting = tuple[str, str]  # a sensitivity and a score

_SETTINGS = list(product(SENSITIVITIES, ("full", "code")))
DEFAULT_SETTING = _SETTINGS[0]
_RESAMPLES = 200
_CURVE_PFS = np.linspace(0, 1, 51)
_CALIBRATION_EDGES = (0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.45)


@dataclass(frozen=True, slots=True)
class Trial:
    """One version's outcomes, and each scorer's scores. The first scorer is the model under test."""

    keys: list[ClassKey]
    labels: Labels
    scores: dict[str, Floats]
    code_scores: Floats
    hints: dict[Setting, Labels]
    pretrained_hints: dict[Setting, Labels]  # empty if it did not take part


def trial(version: Version, models: dict[str, Model]) -> Trial:
    tested = next(iter(models.values()))
    ranks = {name: _scores(model, version, DEFAULT_SETTING).probability for name, model in models.items()}
    if LINES_OF_CODE in version.columns:
        ranks[LINES_OF_CODE] = np.nan_to_num(version.columns[LINES_OF_CODE])
    return Trial(
        version.keys,
        version.outcomes > 0,
        ranks,
        tested.code.probability(version.columns),
        {setting: _hints(tested, version, setting) for setting in _SETTINGS},
        {setting: _hints(models[PRETRAINED], version, setting) for setting in _SETTINGS if PRETRAINED in models},
    )


def _scores(model: Model, version: Version, setting: Setting) -> Scores:
    """A version only has history values where they are trusted in full."""
    sensitivity, score = setting
    trust = np.zeros(len(version.keys))
    if score == "full" and model.full and set(model.full.features) <= version.columns.keys():
        trust[~np.isnan(version.columns[HISTORY_METRICS[0]])] = 1
    return scores(model, version.columns, trust, sensitivity)


def _hints(model: Model, version: Version, setting: Setting) -> Labels:
    rows = _scores(model, version, setting).is_likely, version.has_smell(setting[0]), version.times_over(setting[0])
    return np.array(list(map(is_flagged, *(column.tolist() for column in rows))), dtype=bool)


def assess(method: str, trials: Sequence[Trial]) -> Evaluation | None:
    """None if no version holds both outcomes. Each figure is a mean over the versions that do."""
    telling = [own for own in trials if 0 < own.labels.sum() < len(own.labels)]
    if not telling:
        return None
    labels = np.concatenate([own.labels for own in trials])
    promised = np.concatenate([next(iter(own.scores.values())) for own in trials])
    records = {setting: _hint_record(setting, trials) for setting in _SETTINGS}
    bands = [np.digitize(promised, _CALIBRATION_EDGES) == band for band in range(len(_CALIBRATION_EDGES) + 1)]
    return Evaluation(
        method=method,
        classes=len(labels),
        restructured=int(labels.sum()),
        results=[_result(name, telling) for name in telling[0].scores],
        calibration=[(float(promised[b].mean()), float(labels[b].mean()), int(b.sum())) for b in bands if b.any()],
        candidates=records[DEFAULT_SETTING].hints,
        candidates_restructured=records[DEFAULT_SETTING].restructured,
        hint_records=list(records.values()),
        code_curve=_mean_curve([(one.code_scores, one.labels) for one in telling]),
        duel=duel_of(_paired_finds(telling)) if PRETRAINED in telling[0].scores else None,
    )


def _hint_record(setting: Setting, trials: Sequence[Trial]) -> HintRecord:
    hinted = np.concatenate([one.labels[one.hints[setting]] for one in trials])
    by_size = pretrained = None
    if all(LINES_OF_CODE in one.scores for one in trials):
        largest_first = (one.labels[np.argsort(-one.scores[LINES_OF_CODE], kind="stable")] for one in trials)
        counts = (one.hints[setting].sum() for one in trials)
        by_size = sum(int(labels[:count].sum()) for labels, count in zip(largest_first, counts, strict=True))
    if all(one.pretrained_hints for one in trials):
        rival = np.concatenate([one.labels[one.pretrained_hints[setting]] for one in trials])
        pretrained = len(rival), int(rival.sum())
    return HintRecord(*setting, len(hinted), int(hinted.sum()), by_size, pretrained)


def _paired_finds(trials: Sequence[Trial]) -> Iterator[tuple[ClassKey, bool, bool]]:
    for one in (one for one in trials if PRETRAINED in one.scores):
        rivals = next(iter(one.scores.values())), one.scores[PRETRAINED]
        finds = ((figures_of(ranks, one.labels)[:, 0] > 0).tolist() for ranks in rivals)
        yield from zip(compress(one.keys, one.labels), *finds, strict=True)


def _mean_curve(scored: Sequence[tuple[Floats, Labels]]) -> list[float]:
    curves = [np.interp(_CURVE_PFS, *detection_curve(ranks, labels)) for ranks, labels in scored]
    return [round(pd, 3) for pd in np.mean(curves, axis=0).tolist()]


def _result(name: str, trials: Sequence[Trial]) -> Result:
    random = np.random.default_rng(0)
    per_class = [figures_of(own.scores[name], own.labels) for own in trials]
    # Nearly all the uncertainty lies in which few classes happened to be restructured.
    resampled = np.mean([f[random.integers(len(f), size=(_RESAMPLES, len(f)))].mean(axis=1) for f in per_class], axis=0)
    pd, auc = np.mean([figures.mean(axis=0) for figures in per_class], axis=0).round(4).tolist()
    (pd_low, auc_low), (pd_high, auc_high) = np.quantile(resampled, (0.025, 0.975), axis=0).round(4).tolist()
    curve = _mean_curve([(own.scores[name], own.labels) for own in trials])
    return Result(name, pd, PAPER_PF, auc, (pd_low, pd_high), (auc_low, auc_high), curve)
