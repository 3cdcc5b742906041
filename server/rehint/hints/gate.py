"""Compares classes with their earlier selves: what is new, what is worse, and what improved.

Only the code score counts, and both sides get it from the same model.
"""

from dataclasses import dataclass
from typing import Literal

from rehint.hints.findings import Finding
from rehint.hints.states import GROWTH_METRICS, ClassState, member_sizes, state_of
from rehint.metrics.records import Member, Metrics
from rehint.model.wnb import Scorer, columns_of

Kind = Literal["new", "worse", "improved"]

_FAILURES = ("new", "worse")
_LEAST_GROWTH = 5


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    finding: Finding
    before: ClassState | None
    probability_before: float | None
    member: Member | None  # the one that changed most

    @property
    def fails(self) -> bool:
        return self.kind in _FAILURES


@dataclass(frozen=True, slots=True)
class Rules:
    sensitivity: str
    worse_percent: float
    # The scorer that a baseline was written with. It has to agree, so that retraining never fails the gate.
    earlier_scorer: Scorer | None = None


def grown(before: Metrics, after: Metrics, worse_percent: float) -> list[str]:
    """The metrics that rose by enough to count."""
    rises = {name: after[name] - before[name] for name in GROWTH_METRICS}
    return [name for name, rise in rises.items() if rise >= _LEAST_GROWTH and 100 * rise > worse_percent * before[name]]


def judge(finding: Finding, before: ClassState | None, rules: Rules) -> Change | None:
    if before is None and not finding.qualifies_by_code:
        return None
    now = finding.java_class.metrics
    if before and all(now.get(name) == value for name, value in before.metrics.items()):
        return None
    kind, probability_before = _verdict(finding.model.code, before, now, rules)
    if kind in _FAILURES:
        is_disputed = rules.earlier_scorer and _verdict(rules.earlier_scorer, before, now, rules)[0] not in _FAILURES
        if is_disputed or finding.java_class.suppressed or not finding.qualifies_by_code:
            return None
    if kind is None:
        return None
    return Change(kind, finding, before, probability_before, _most_changed(finding, before, kind != "improved"))


def _verdict(scorer: Scorer, before: ClassState | None, now: Metrics, rules: Rules) -> tuple[Kind | None, float | None]:
    # What was not recorded is taken as unchanged, and an annotation is no new debt.
    then = now | before.metrics | {"deprecated": now["deprecated"]} if before else now
    old, new = scorer.probability(columns_of([then, now], scorer.features)).tolist()
    cut = getattr(scorer.thresholds, rules.sensitivity)
    if before is None:
        return "new" if new >= cut else None, None
    if new >= cut > old:
        return "new", old
    if new >= cut and new > old and grown(then, now, rules.worse_percent):
        return "worse", old
    is_better = old >= cut and new < old and (new < cut or grown(now, then, rules.worse_percent))
    return "improved" if is_better else None, old


def _most_changed(finding: Finding, before: ClassState | None, upward: bool) -> Member | None:
    sizes, earlier = member_sizes(finding.java_class), before.members if before else {}

    def shift(member: Member) -> tuple[int, int]:
        complexity, operands = (
            now - then for now, then in zip(sizes[member.name], earlier.get(member.name, (0, 0)), strict=True)
        )
        return (5 * complexity + operands) * (1 if upward else -1), member.operands

    recorded = state_of("", finding.java_class).members.keys() | earlier.keys()
    member = max((own for own in finding.java_class.members if own.name in recorded), key=shift, default=None)
    return member if member and shift(member)[0] > 0 else None
