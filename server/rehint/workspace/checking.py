"""Everything that one `check` has to say, for any output format."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rehint.hints.findings import Finding, Hint, MethodFinding
from rehint.hints.gate import Change
from rehint.planning.proposals import Proposal
from rehint.planning.steps import Plan
from rehint.workspace.advising import advice_for
from rehint.workspace.workspace import Survey, Workspace

if TYPE_CHECKING:
    from rehint.workspace.gating import Verdict

FIRST_STEPS = 10
_CLASSES_OF_A_SHORT_LIST = 20
_LINES_TO_PLAN = 300


@dataclass(slots=True)
class Entry:
    finding: Finding
    failures: list[Change] = field(default_factory=list)
    first_step: Proposal | None = None


@dataclass(frozen=True, slots=True)
class Check:
    survey: Survey
    entries: list[Entry]
    methods: list[MethodFinding]
    verdict: "Verdict | None" = None  # of the gate
    plans: dict[Finding, Plan] = field(default_factory=dict)

    @property
    def failures(self) -> list[Change]:
        return [change for change in self.verdict.changes if change.fails] if self.verdict else []

    @property
    def improvements(self) -> list[Change]:
        return [change for change in self.verdict.changes if not change.fails] if self.verdict else []

    @property
    def lone_methods(self) -> list[MethodFinding]:
        """The flagged methods that no flagged class has told of."""
        return [] if self.verdict else [m for m in self.methods if m.flagged and not m.owner.flagged]

    @property
    def stale_suppressions(self) -> list[Hint]:
        silencing = [finding for finding in self.survey.findings if finding.has_suppression]
        hints: list[Hint] = [*silencing, *(method for finding in silencing for method in finding.methods)]
        return [hint for hint in hints if hint.has_stale_suppression]


def check(workspace: Workspace, survey: Survey, *, everything: bool, first_steps: bool, with_plans: bool) -> Check:
    entries = [Entry(finding) for finding in survey.findings if everything or finding.flagged]
    top = [entry for entry in entries if entry.finding.flagged][:FIRST_STEPS] if first_steps else []
    advice = advice_for(survey, [entry.finding for entry in top], "first", workspace.effort, with_plans=False)
    for entry, given in zip(top, advice, strict=True):
        entry.first_step = next(iter(given.proposals), None)
    hinted = [*survey.candidates, *(method.owner for method in survey.flagged_methods)]
    planned = _quick_to_plan(hinted) if with_plans else []
    advice = advice_for(survey, planned, "none", workspace.effort, with_plans=True)
    plans = {finding: given.plan for finding, given in zip(planned, advice, strict=True) if given.plan}
    return Check(survey, entries, survey.methods if everything else survey.flagged_methods, plans=plans)


def _quick_to_plan(findings: list[Finding]) -> list[Finding]:
    """Of a short list, those that fit the budget: a plan takes far longer than the scan of its class."""
    planned, budget, classes = [], _LINES_TO_PLAN, list(dict.fromkeys(findings))
    for finding in classes if len(classes) <= _CLASSES_OF_A_SHORT_LIST else ():
        hints: list[Hint] = [finding] if finding.flagged else [*finding.flagged_methods]
        members = {id(smell.member): smell.member.lines for hint in hints for smell in hint.smells if smell.member}
        if (lines := sum(members.values())) <= budget:
            planned.append(finding)
            budget -= lines
    return planned


def gate_check(workspace: Workspace, verdict: "Verdict", *, everything: bool) -> Check:
    """It gives no first steps: the best for a class may lie in code that the change never touched."""
    survey = verdict.survey
    failures: dict[Finding, list[Change]] = {}
    for change in verdict.changes:
        if change.fails:
            failures.setdefault(change.finding, []).append(change)
    entries = [Entry(f, failures.get(f, [])) for f in survey.findings if everything or f in failures]
    workspace.look_closer(survey, [f for f in survey.findings if everything or f in failures or f.has_suppression])
    failing = {id(change.member) for changes in failures.values() for change in changes}
    methods = [method for method in survey.methods if everything or id(method.member) in failing]
    return Check(survey, entries, methods, verdict)
