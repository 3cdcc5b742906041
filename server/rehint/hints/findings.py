"""Classes and methods with their scores and smells. Those that are flagged are the *hints*."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from rehint.hints.limits import Limits
from rehint.hints.smells import Smell, by_member, smells_of
from rehint.hints.twins import Twins, may_have_twins
from rehint.hints.verdicts import Scores, is_flagged, scores
from rehint.metrics.records import JavaClass, Member, Metrics
from rehint.metrics.totals import metrics_in_version
from rehint.model.features import is_worth_scoring, method_values
from rehint.model.file import Model, method_model
from rehint.model.wnb import columns_of

History = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Standard:
    """What a project's code is judged by."""

    model: Model
    sensitivity: str
    limits: Limits
    twins: Twins | None = None


@dataclass(eq=False)
class Finding:
    location: str  # of its file
    java_class: JavaClass
    standard: Standard
    history: History | None  # None if only the code score could be had
    probability: float
    code_probability: float
    is_likely: bool
    methods: list["MethodFinding"] = field(default_factory=list)  # those that may have a smell, or all

    @property
    def name(self) -> str:
        return self.java_class.name

    @property
    def line(self) -> int:
        return self.java_class.line

    @property
    def end_line(self) -> int:
        return self.java_class.end_line

    @property
    def model(self) -> Model:
        return self.standard.model

    @property
    def limits(self) -> Limits:
        return self.standard.limits

    @property
    def metrics(self) -> Metrics:
        """As its model knows them."""
        return metrics_in_version(self.java_class, self.model.metrics_version)

    @cached_property
    def smells(self) -> list[Smell]:
        return smells_of(self.java_class, self.limits, self.location, self.standard.twins)

    @property
    def may_qualify(self) -> bool:
        """Told without working out its smells."""
        return is_flagged(self.is_likely, True)

    @property
    def qualifies(self) -> bool:
        """As a hint, were it not silenced."""
        return self.may_qualify and bool(self.smells)

    @property
    def suppressed(self) -> bool:
        return self.java_class.suppressed

    @property
    def flagged(self) -> bool:
        return self.qualifies and not self.suppressed

    @property
    def flagged_methods(self) -> list["MethodFinding"]:
        return [method for method in self.methods if method.flagged]

    @property
    def may_be_reported(self) -> bool:
        """Whether its smells can matter, told without working them out."""
        return self.may_qualify or self.has_suppression or any(method.may_qualify for method in self.methods)

    @property
    def has_suppression(self) -> bool:
        return self.suppressed or any(method.member.suppressed for method in self.methods)

    @property
    def may_have_twins(self) -> bool:
        return any(may_have_twins(method.member) for method in self.methods)

    def smells_in(self, member: Member) -> list[Smell]:
        """For a silenced member, those that it would have."""
        return (self._silenced_by_member if member.suppressed else self._by_member).get(id(member), [])

    @cached_property
    def _by_member(self) -> dict[int, list[Smell]]:
        return by_member(self.smells)

    @cached_property
    def _silenced_by_member(self) -> dict[int, list[Smell]]:
        return by_member(smells_of(self.java_class, self.limits, self.location, self.standard.twins, silenced=True))

    @property
    def has_stale_suppression(self) -> bool:
        """Any smell may be flagged or fail the gate one day, whatever the score is now."""
        return self.suppressed and not self.smells


@dataclass(eq=False)
class MethodFinding:
    owner: Finding
    member: Member
    probability: float
    is_likely: bool

    @property
    def location(self) -> str:
        return self.owner.location

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.member.signature}"

    @property
    def line(self) -> int:
        return self.member.line

    @property
    def end_line(self) -> int:
        return self.member.end_line

    @property
    def smells(self) -> list[Smell]:
        return self.owner.smells_in(self.member)

    @property
    def may_qualify(self) -> bool:
        return is_flagged(self.is_likely, True, self.owner.limits.times_over(self.member))

    @property
    def qualifies(self) -> bool:
        return self.may_qualify and bool(self.smells)

    @property
    def suppressed(self) -> bool:
        return self.member.suppressed or self.owner.suppressed

    @property
    def flagged(self) -> bool:
        return not self.suppressed and self.qualifies

    @property
    def has_stale_suppression(self) -> bool:
        """A holder's suppression is needed while any of its methods has a smell."""
        if not self.member.suppressed:
            return False
        holder = self.member.holder or self.member.name
        kin = (m for m in self.owner.methods if m is self or (m.member.suppressed and m.member.holder == holder))
        return not any(method.smells for method in kin)


Hint = Finding | MethodFinding
AnyHint = TypeVar("AnyHint", bound=Hint)


def score(
    classes: Sequence[tuple[str, JavaClass]],
    histories: Sequence[History | None],
    trust: float,
    standard: Standard,
    *,
    every_method: bool = False,
) -> list[Finding]:
    model = standard.model
    if model.full is None:
        histories = [None] * len(classes)
    rows = [metrics_in_version(java_class, model.metrics_version) for _, java_class in classes]
    outcomes = _scores(model, rows, histories, trust, standard.sensitivity)
    findings = [
        Finding(location, java_class, standard, history, *outcome)
        for (location, java_class), history, *outcome in zip(
            classes, histories, *(c.tolist() for c in outcomes), strict=True
        )
    ]
    _score_methods(findings, trust, standard, every_method)
    return findings


def _score_methods(findings: Sequence[Finding], trust: float, standard: Standard, every_method: bool) -> None:
    members = [
        (finding, member)
        for finding in findings
        for member in _members_to_score(finding.java_class, standard.limits, every_method)
        if not member.generated
    ]
    rows = [method_values(finding.java_class, member) for finding, member in members]
    histories = [finding.history for finding, _ in members]
    probabilities, _, likely = _scores(method_model(standard.model), rows, histories, trust, standard.sensitivity)
    for (finding, member), *outcome in zip(members, probabilities.tolist(), likely.tolist(), strict=True):
        finding.methods.append(MethodFinding(finding, member, *outcome))


def _members_to_score(java_class: JavaClass, limits: Limits, every_method: bool) -> list[Member]:
    """Most methods are too small to have a smell, and need no score."""
    repeating = {run.member for repeat in java_class.repeats for run in repeat.runs}
    return [
        member
        for index, member in enumerate(java_class.members)
        if member.suppressed
        or index in repeating
        or may_have_twins(member)
        or limits.times_over(member) > 1
        or (every_method and is_worth_scoring(member))
    ]


def _scores(
    model: Model, rows: Sequence[Mapping[str, float]], histories: Sequence[History | None], trust: float, level: str
) -> Scores:
    rows = [{**row, **history} if history else row for row, history in zip(rows, histories, strict=True)]
    shares = trust * np.array([history is not None for history in histories], dtype=float)
    return scores(model, columns_of(rows, sorted(model.features)), shares, level)


def most_likely_first(hints: Iterable[AnyHint]) -> list[AnyHint]:
    return sorted(hints, key=lambda hint: (-hint.probability, hint.location, hint.line))
