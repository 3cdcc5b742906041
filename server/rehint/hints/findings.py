"""Scores classes, and decides which are candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rehint.metrics.records import JavaClass
from rehint.model.file import Model
from rehint.model.wnb import columns_of, logistic

_CALLS_OF_A_TABLE = 5

History = Mapping[str, float]


@dataclass(slots=True)
class Finding:
    location: str  # of its file
    java_class: JavaClass
    model: Model
    history: History | None  # None if only the code score could be had
    probability: float
    code_probability: float
    qualifies: bool  # as a candidate, were it not silenced
    qualifies_by_code: bool

    @property
    def name(self) -> str:
        return self.java_class.name

    @property
    def flagged(self) -> bool:
        return self.qualifies and not self.java_class.suppressed

    @property
    def has_stale_suppression(self) -> bool:
        return self.java_class.suppressed and not (self.qualifies or self.qualifies_by_code)


def score(
    classes: Sequence[tuple[str, JavaClass]],
    histories: Sequence[History | None],
    trust: float,
    model: Model,
    sensitivity: str,
) -> list[Finding]:
    """A short history has little `trust`, and moves the score only that far from the code score."""
    columns = columns_of([java_class.metrics for _, java_class in classes], model.code.features)
    code_odds = model.code.log_odds(columns)
    code_cut = getattr(model.code.thresholds, sensitivity)
    code = logistic(code_odds)
    best, qualifies = code, code >= code_cut
    if model.full is None:
        histories = [None] * len(classes)
    elif any(histories):
        rows = [{**java_class.metrics, **(own or {})} for (_, java_class), own in zip(classes, histories, strict=True)]
        share = trust * np.array([own is not None for own in histories])
        full_odds = model.full.log_odds(columns_of(rows, model.full.features))
        best = logistic((1 - share) * code_odds + share * full_odds)
        cut = code_cut ** (1 - share) * getattr(model.full.thresholds, sensitivity) ** share
        # Churn alone never flags a class: its code must be more likely than the average to need work.
        qualifies = (best >= cut) & (code >= min(model.base_rate, code_cut))
    has_logic = np.array([not _is_only_data(java_class) for _, java_class in classes], dtype=bool)
    verdicts = (qualifies & has_logic).tolist(), ((code >= code_cut) & has_logic).tolist()
    outcomes = zip(best.tolist(), code.tolist(), *verdicts, strict=True)
    return [
        Finding(location, java_class, model, history, *outcome)
        for (location, java_class), history, outcome in zip(classes, histories, outcomes, strict=True)
    ]


def _is_only_data(java_class: JavaClass) -> bool:
    """A table of constants, however long, has nothing to refactor."""
    return (
        not java_class.metrics["cognitive"] and sum(member.calls for member in java_class.members) <= _CALLS_OF_A_TABLE
    )


def most_likely_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: (-found.probability, found.location, found.java_class.line))
