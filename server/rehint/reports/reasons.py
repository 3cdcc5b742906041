"""Why a class scores as it does: the model's own terms, in words."""

from dataclasses import dataclass

from rehint.hints.findings import Finding
from rehint.hints.terms import Term, terms_of
from rehint.model.features import HISTORY_METRICS
from rehint.reports.wording import count, member_label, member_shape_text, number

_LEAST_FACTOR = 1.15
_REASONS_IN_A_HINT = 3
_LITTLE_CHURN = 0.5


@dataclass(frozen=True, slots=True)
class Reason(Term):
    text: str


def terms(finding: Finding) -> list[Reason]:
    """Every term of the score, the strongest first."""
    return [Reason(t.metric, t.value, t.typical, t.factor, t.member, _explain(t, finding)) for t in terms_of(finding)]


def reasons(finding: Finding) -> list[Reason]:
    """The terms that raise the score. What can be changed comes before what history says."""
    raising = [reason for reason in terms(finding) if reason.factor >= _LEAST_FACTOR]
    return sorted(raising, key=lambda reason: (reason.metric in HISTORY_METRICS, reason.member is None))


def main_reasons(finding: Finding) -> list[Reason]:
    """Two about the code and one about its history, where there are that many."""
    raising = reasons(finding)
    history = [reason for reason in raising if reason.metric in HISTORY_METRICS][:1]
    code = [reason for reason in raising if reason.metric not in HISTORY_METRICS]
    return code[: _REASONS_IN_A_HINT - len(history)] + history


def _explain(term: Term, finding: Finding) -> str:
    if term.metric in HISTORY_METRICS:
        return _history(term, finding)
    if term.metric == "method_bulk":
        return _bulk(term, finding)
    value, usual = number(term.value), number(term.typical)
    if term.metric == "cognitive":
        text = f"its cognitive complexity is {value} (typical: {usual})"
        if term.member is None:
            return text
        part = "all" if term.member.cognitive == term.value else f"{term.member.cognitive:,}"
        return f"{text}, {part} of it in {member_label(term.member)}"
    if term.metric == "deprecated":
        return "it is deprecated" if term.value else "it is not deprecated"
    if term.metric == "types_used":
        return f"it works with {value} types (typical: {usual})"
    return f"its {term.metric.replace('_', ' ')} is {value} (typical: {usual})"


def _history(term: Term, finding: Finding) -> str:
    if term.metric == "churn":
        commits = count(int((finding.history or {})["recent_commits"]), "commit")
        comparison = "hardly any" if term.typical < _LITTLE_CHURN else "less" if term.value > term.typical else "more"
        return f"its file got new code in {commits} of the last two years (typical: {comparison})"
    if term.metric == "folder_churn":
        pace = term.value / max(term.typical, 0.01)
        return f"its folder changes {number(round(pace, 1))} times as often as a typical one"
    is_young = term.value < term.typical
    return f"its file is only {count(int(term.value), 'day')} old" if is_young else "its file is not new"


def _bulk(term: Term, finding: Finding) -> str:
    java_class = finding.java_class
    usual = {name: number(finding.model.typical.get(name, 0)) for name in ("loc", "max_lines", "max_cyclomatic")}
    if term.member:
        shape = f"{member_shape_text(term.member)} (typical: {usual['max_lines']} and {usual['max_cyclomatic']})"
        return f"{member_label(term.member)} has {shape}"
    size = f"{count(len(java_class.members), 'method')} in {number(java_class.metrics['loc'])} lines"
    return f"it has {size} (typical: {usual['loc']} lines)"
