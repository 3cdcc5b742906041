"""What the default model looks at.

No code feature depends on layout or comments, none rises when code is deleted, and splitting a method
lowers `method_bulk` while it leaves `types_used` as it is.
"""

from math import inf
from typing import NamedTuple

from rehint.metrics.records import JavaClass, Member


class Feature(NamedTuple):
    name: str
    offset: float | None = 1.0  # the model sees log(value + offset), or the plain value if there is none
    direction: int = 0  # 1 or -1 if the score may only rise, or only fall, with the value
    steepest: float = inf  # the most that a step of 1 in what the model sees may add to the log-odds


CODE_FEATURES = (
    Feature("method_bulk", direction=1),
    Feature("cognitive", direction=1),
    # Left free, this would excuse a huge tangled method for using few types.
    Feature("types_used", offset=30.0, direction=1, steepest=0.8),
    Feature("deprecated", direction=-1),
)
HISTORY_FEATURES = (
    Feature("churn", offset=0.1, direction=1),
    Feature("folder_churn", offset=0.05, direction=1),
    Feature("age_days", direction=-1),
)
HISTORY_METRICS = tuple(feature.name for feature in HISTORY_FEATURES)

METHOD_FEATURES = (
    Feature("operands", direction=1),
    Feature("cognitive", direction=1),
    Feature("calls", direction=1),
    Feature("deprecated", direction=-1),
)
METHOD_METRICS = tuple(feature.name for feature in METHOD_FEATURES)
# Smaller methods are four in five, are hardly ever restructured, and would bend the model away from those that matter.
_LEAST_OPERANDS_OF_A_METHOD = 20


def is_worth_scoring(member: Member) -> bool:
    return member.operands >= _LEAST_OPERANDS_OF_A_METHOD and not member.generated


def method_values(java_class: JavaClass, member: Member) -> dict[str, float]:
    """Its features, and the lines of code that a model is compared with."""
    return {
        "operands": member.operands,
        "cognitive": member.cognitive,
        "calls": member.calls,
        "deprecated": java_class.metrics["deprecated"],
        "loc": member.lines,
    }
