"""Why a class scores as it does: the model's own terms, in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import exp

from rehint.hints.drivers import burden, drivers, is_tangled
from rehint.hints.findings import Finding
from rehint.hints.wording import count, member_label, member_shape_text, number, percent
from rehint.metrics.records import Member
from rehint.model.features import HISTORY_METRICS
from rehint.model.wnb import columns_of

RULE = "refactoring-candidate"
_LEAST_FACTOR = 1.15
_REASONS_IN_A_HINT = 3
_LITTLE_CHURN = 0.5

Values = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Reason:
    metric: str
    value: float
    typical: float
    factor: float  # how many times the term multiplies the odds, against a typical class
    text: str
    member: Member | None


def terms(finding: Finding) -> list[Reason]:
    """Every term of the score, the strongest first."""
    model = finding.model
    scorer = model.full if finding.history and model.full else model.code
    values = {**finding.java_class.metrics, **(finding.history or {})}
    own, typical = scorer.evidence(columns_of([values, model.typical], scorer.features))
    factors = [exp(min(50.0, gap * scorer.calibration.slope_below)) for gap in (own - typical).tolist()]
    found = [
        Reason(name, values[name], model.typical[name], factor, *_explain(name, finding, values))
        for name, factor in zip(scorer.features, factors, strict=True)
    ]
    return sorted(found, key=lambda reason: -reason.factor)


def reasons(finding: Finding) -> list[Reason]:
    """The terms that raise the score. What can be changed comes before what history says."""
    raising = [reason for reason in terms(finding) if reason.factor >= _LEAST_FACTOR]
    return sorted(raising, key=lambda reason: (reason.metric in HISTORY_METRICS, reason.member is None))


def headline(finding: Finding) -> str:
    verdict = "is likely to need refactoring" if finding.qualifies else "is not a candidate"
    chances = f"{percent(finding.probability)}; typical class {percent(finding.model.base_rate)}"
    return f"{finding.name} {verdict} ({chances})"


def main_reasons(finding: Finding) -> list[Reason]:
    """Two about the code and one about its history, where there are that many."""
    found = reasons(finding)
    history = [reason for reason in found if reason.metric in HISTORY_METRICS][:1]
    code = [reason for reason in found if reason.metric not in HISTORY_METRICS]
    return code[: _REASONS_IN_A_HINT - len(history)] + history


def hint(finding: Finding) -> str:
    texts = "; ".join(reason.text for reason in main_reasons(finding))
    return f"{headline(finding)}: {texts}" if texts else headline(finding)


def _explain(metric: str, finding: Finding, values: Values) -> tuple[str, Member | None]:
    typical = finding.model.typical
    if finding.java_class.members and (about_a_member := _MEMBER_REASONS.get(metric)):
        return about_a_member(finding, typical)
    value, usual = number(values[metric]), number(typical[metric])
    if metric == "churn":
        commits = count(int(values["recent_commits"]), "commit")
        comparison = (
            "hardly any" if typical[metric] < _LITTLE_CHURN else "less" if values[metric] > typical[metric] else "more"
        )
        return f"its file got new code in {commits} of the last two years (typical: {comparison})", None
    if metric == "folder_churn":
        pace = values[metric] / max(typical[metric], 0.01)
        return f"its folder changes {number(round(pace, 1))} times as often as a typical one", None
    if metric == "age_days":
        is_young = values[metric] < typical[metric]
        return (
            f"its file is only {count(int(values[metric]), 'day')} old" if is_young else "its file is not new",
            None,
        )
    if metric == "deprecated":
        return "it is deprecated" if values[metric] else "it is not deprecated", None
    if metric == "types_used":
        return f"it works with {value} types (typical: {usual})", None
    return f"its {metric.replace('_', ' ')} is {value} (typical: {usual})", None


def _bulk(finding: Finding, typical: Values) -> tuple[str, Member | None]:
    java_class = finding.java_class
    largest = max(java_class.members, key=burden)
    usual = {name: number(typical.get(name, 0)) for name in ("loc", "max_lines", "max_cyclomatic")}
    if is_tangled(java_class) or len(java_class.members) == 1:
        shape = f"{member_shape_text(largest)} (typical: {usual['max_lines']} and {usual['max_cyclomatic']})"
        return f"{member_label(largest)} has {shape}", largest
    size = f"it has {len(java_class.members):,} methods in {number(java_class.metrics['loc'])} lines"
    text = f"{size} (typical: {usual['loc']} lines)"
    if not drivers(java_class):
        return text, None
    return f"{text}, of which {member_label(largest)} has {member_shape_text(largest)}", largest


def _cognitive(finding: Finding, typical: Values) -> tuple[str, Member | None]:
    total = finding.java_class.metrics["cognitive"]
    hardest = max(finding.java_class.members, key=lambda member: member.cognitive)
    text = f"its cognitive complexity is {number(total)} (typical: {number(typical['cognitive'])})"
    if hardest not in drivers(finding.java_class):
        return text, None
    nesting = f", nested {hardest.nesting} deep" if hardest.nesting > 3 else ""
    part = "all" if hardest.cognitive == total else f"{hardest.cognitive:,}"
    return f"{text}, {part} of it in {member_label(hardest)}{nesting}", hardest


_MEMBER_REASONS: dict[str, Callable[[Finding, Values], tuple[str, Member | None]]] = {
    "method_bulk": _bulk,
    "cognitive": _cognitive,
}
