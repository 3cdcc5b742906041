"""The rule that flags classes and methods. Checking and the testing of models both go by it."""

from typing import NamedTuple

import numpy as np

from rehint.model.file import Model
from rehint.model.validation import Floats, Labels
from rehint.model.wnb import Columns, logistic

TIMES_A_LIMIT_THAT_ALWAYS_FLAGS = 2


class Scores(NamedTuple):
    probability: Floats
    code_probability: Floats
    is_likely: Labels  # the probability reaches the threshold


def scores(model: Model, columns: Columns, trust: Floats, sensitivity: str) -> Scores:
    """A row's history moves its score from the code score only as far as its `trust`, which is 0 without one."""
    code_odds = model.code.log_odds(columns)
    code, code_cut = logistic(code_odds), getattr(model.code.thresholds, sensitivity)
    if model.full is None or not trust.any():
        return Scores(code, code, code >= code_cut)
    best = logistic((1 - trust) * code_odds + trust * model.full.log_odds(columns))
    cut = code_cut ** (1 - trust) * getattr(model.full.thresholds, sensitivity) ** trust
    # Churn alone flags nothing: the code must be more likely than the average to need work.
    return Scores(best, code, np.asarray((best >= cut) & (code >= min(model.base_rate, code_cut))))


def is_flagged(is_likely: bool, has_smell: bool, times_over: float = 0) -> bool:
    """`times_over` is how many times its limit a method measures. A class has no limit."""
    return has_smell and (is_likely or times_over > TIMES_A_LIMIT_THAT_ALWAYS_FLAGS)
