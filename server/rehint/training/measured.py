"""Measured files as a version: a row for each class, and one for each method."""

from collections.abc import Mapping

import numpy as np

from rehint.hints.limits import limits_for
from rehint.hints.smells import by_member, smells_of
from rehint.hints.twins import Twins
from rehint.history.activity import Activity
from rehint.metrics.catalogue import ALL_METRICS
from rehint.metrics.coupling import add_project_attributes
from rehint.metrics.records import FileMeasure
from rehint.model.choices import SENSITIVITIES
from rehint.model.features import HISTORY_METRICS, is_worth_scoring, method_values
from rehint.model.wnb import columns_of
from rehint.training.versions import Version

_LIMITS = {sensitivity: limits_for(sensitivity) for sensitivity in SENSITIVITIES}


def measured_version(
    name: str, time: int, files: Mapping[str, FileMeasure], design: bool, activity: Activity | None = None
) -> Version:
    if design:
        add_project_attributes(list(files.values()))
    twins = Twins()
    for path, measure in files.items():
        twins.record(path, measure.classes)
    classes = [(path, java_class) for path in sorted(files) for java_class in files[path].classes]
    smells = {
        sensitivity: [smells_of(java_class, limits, path, twins) for path, java_class in classes]
        for sensitivity, limits in _LIMITS.items()
    }
    smelly = {sensitivity: list(map(by_member, rows)) for sensitivity, rows in smells.items()}
    metrics = [java_class.metrics for _, java_class in classes]
    columns = columns_of(metrics, [metric for metric in ALL_METRICS if metrics and metric in metrics[0]])
    keys = [(path, java_class.name) for path, java_class in classes]
    history = {}
    if activity:
        history = columns_of([(activity.trust == 1 and activity.values(*key)) or {} for key in keys], HISTORY_METRICS)

    members = [
        (row, member)
        for row, (_, java_class) in enumerate(classes)
        for member in filter(is_worth_scoring, java_class.members)
    ]
    values = [method_values(classes[row][1], member) for row, member in members]
    class_rows = [row for row, _ in members]
    methods = Version(
        name,
        time,
        [(keys[row][0], f"{keys[row][1]}#{member.signature}") for row, member in members],
        columns_of(values, list(values[0] if values else ())) | {key: own[class_rows] for key, own in history.items()},
        smells={
            sensitivity: np.array([id(member) in hosts[row] for row, member in members], dtype=bool)
            for sensitivity, hosts in smelly.items()
        },
        times_over_limit={
            sensitivity: np.array([limits.times_over(member) for _, member in members])
            for sensitivity, limits in _LIMITS.items()
        },
    )
    has_smell = {sensitivity: np.array(list(map(bool, rows)), dtype=bool) for sensitivity, rows in smells.items()}
    return Version(name, time, keys, columns | history, methods=methods, smells=has_smell)
