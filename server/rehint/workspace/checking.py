"""Everything that one `check` has to say, for any output format."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rehint.hints.findings import Finding, MethodFinding
from rehint.hints.gate import Change
from rehint.planning.proposals import Proposal
from rehint.project.parallel import Effort
from rehint.workspace.advising import advice_for
from rehint.workspace.workspace import Survey

FIRST_STEPS = 10


@dataclass(slots=True)
class Entry:
    finding: Finding
    change: Change | None = None
    first_step: Proposal | None = None


@dataclass(frozen=True, slots=True)
class Check:
    survey: Survey
    entries: list[Entry]
    reference: str | None = None  # what a gate compared with
    improvements: list[Change] = field(default_factory=list)
    methods: list[MethodFinding] = field(default_factory=list)

    @property
    def failures(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.change]

    @property
    def alerts(self) -> list[Entry]:
        """What a CI service should annotate."""
        return self.failures if self.reference else [entry for entry in self.entries if entry.finding.flagged]

    @property
    def stale_suppressions(self) -> list[Finding]:
        return [finding for finding in self.survey.findings if finding.has_stale_suppression]


def check(
    survey: Survey,
    effort: Effort,
    *,
    everything: bool,
    changes: Sequence[Change] = (),
    reference: str | None = None,
) -> Check:
    failures = {id(change.finding): change for change in changes if change.fails}
    entries = [
        Entry(finding, failures.get(id(finding)))
        for finding in survey.findings
        if everything or (id(finding) in failures if reference else finding.flagged)
    ]
    methods = survey.methods if everything else [] if reference else survey.flagged_methods
    result = Check(survey, entries, reference, [change for change in changes if not change.fails], methods)
    top = result.alerts[:FIRST_STEPS]
    advice = advice_for(survey, [entry.finding for entry in top], "first", effort, with_plans=False)
    for entry, given in zip(top, advice, strict=True):
        entry.first_step = next(iter(given.proposals), None)
    return result
