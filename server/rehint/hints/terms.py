"""The terms of a class's score, and the method that each is due to, if there is one."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp

from rehint.hints.findings import Finding
from rehint.metrics.records import Member
from rehint.metrics.totals import member_totals, members_in_version
from rehint.model.wnb import columns_of

# The member that adds most to each of the features that members make up.
_HEAVIEST: dict[str, Callable[[Member], int]] = {
    "method_bulk": lambda member: member.operands,
    "cognitive": lambda member: member.cognitive,
}


@dataclass(frozen=True, slots=True)
class Term:
    metric: str
    value: float
    typical: float
    factor: float  # how many times the term multiplies the odds, against a typical class
    member: Member | None  # without its code, more than half of the term would go


def terms_of(finding: Finding) -> list[Term]:
    """The strongest first."""
    model = finding.model
    scorer = model.full if finding.history and model.full else model.code
    values = {**finding.metrics, **(finding.history or {})}
    members = members_in_version(finding.java_class, model.metrics_version)
    suspects = {name: max(members, key=key) for name, key in _HEAVIEST.items() if members}
    mended = {name: member_totals([m for m in members if m is not worst])[name] for name, worst in suspects.items()}
    now, without, typical = scorer.evidence(columns_of([values, values | mended, model.typical], scorer.features))
    terms = []
    for name, gap, gap_left in zip(
        scorer.features, (now - typical).tolist(), (without - typical).tolist(), strict=True
    ):
        factor = exp(min(50.0, gap * scorer.calibration.slope_below))
        is_due = gap > 0 and gap_left < gap / 2 and suspects.get(name) in finding.java_class.members
        terms.append(Term(name, values[name], model.typical[name], factor, suspects[name] if is_due else None))
    return sorted(terms, key=lambda term: -term.factor)
