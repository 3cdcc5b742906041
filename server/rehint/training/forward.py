"""Tests learners forward in time: each version is scored by a model that knew only what came before."""

from collections.abc import Iterator, Sequence

import numpy as np

from rehint.history.commits import YEAR
from rehint.metrics.catalogue import FILE_METRICS, PROJECT_ATTRIBUTES
from rehint.model.choices import RESTRUCTURING_LABEL, learner_name
from rehint.model.features import CODE_FEATURES, HISTORY_METRICS, Feature
from rehint.model.file import Evaluation, Model, pretrained_model
from rehint.training.assessment import PRETRAINED, Trial, assess, trial
from rehint.training.learning import Learner
from rehint.training.versions import Series, Version

VERSIONS_TESTED = 5


def shared_columns(series: Sequence[Series]) -> list[str]:
    versions = [version for own in series for version in own.labelled()]
    return sorted(set.intersection(*(set(version.columns) for version in versions))) if versions else []


def learner_for(series: Sequence[Series], weighting: str) -> Learner:
    """Uses the default features where the versions have them, and otherwise every metric."""
    names, label = shared_columns(series), series[0].label
    if not names or {feature.name for feature in CODE_FEATURES} <= set(names):
        return Learner(weighting, label, pretrained_model() if label == RESTRUCTURING_LABEL else None)
    if set(names) <= {
        *FILE_METRICS,
        *PROJECT_ATTRIBUTES,
        *HISTORY_METRICS,
    }:  # keep the model fit for one file
        names = [name for name in names if name in FILE_METRICS] or names
    return Learner(weighting, label, None, [column_feature(name, series) for name in names])


def column_feature(name: str, series: Sequence[Series]) -> Feature:
    """Counts are skewed, so they are taken as logarithms."""
    has_negatives = any(np.any(version.columns[name] < 0) for own in series for version in own.labelled())
    return Feature(name, offset=None if has_negatives else 1.0)


def evaluate_forward(
    series: Sequence[Series], learners: Sequence[Learner], rival: Model | None = None
) -> Evaluation | None:
    """None if the history is too thin to test anything. The `rival` is the pretrained model for such rows."""
    projects = [own.labelled() for own in series]
    return assess("forward in time", list(_trials(projects, learners, rival or pretrained_model())))


def _trials(projects: Sequence[Sequence[Version]], learners: Sequence[Learner], pretrained: Model) -> Iterator[Trial]:
    for version in (version for own in projects for version in own[-VERSIONS_TESTED:]):
        past = [[earlier for earlier in own if earlier.time + YEAR <= version.time] for own in projects]
        if learners[0].can_learn_from(past):
            models = {learner_name(learner.weighting): learner.train(past) for learner in learners}
            if set(pretrained.code.features) <= version.columns.keys():
                models[PRETRAINED] = pretrained
            yield trial(version, models)
