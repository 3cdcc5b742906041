"""The proposals for a survey's classes, each with its precedent in the project's history."""

from collections.abc import Sequence
from dataclasses import dataclass

from rehint.git.program import GitError
from rehint.hints.findings import Finding
from rehint.history.precedents import Precedent, Precedents
from rehint.planning.proposals import Depth, Proposal
from rehint.project.files import SourceFile
from rehint.project.parallel import Effort
from rehint.workspace.advising import advice_for
from rehint.workspace.workspace import Survey


@dataclass(frozen=True, slots=True)
class Suggestions:
    finding: Finding
    pairs: list[tuple[Proposal, Precedent | None]]


def suggestions_for(
    survey: Survey, findings: Sequence[Finding], depth: Depth, effort: Effort, *, with_precedents: bool
) -> list[Suggestions]:
    advice = advice_for(findings, depth, effort)
    advised = {finding.location for finding, proposals in zip(findings, advice, strict=True) if proposals}
    histories = {location: precedents_for(survey.files[location], effort) for location in advised if with_precedents}
    found = []
    for finding, proposals in zip(findings, advice, strict=True):
        history = histories.get(finding.location)
        found.append(Suggestions(finding, [(p, history.like(p) if history else None) for p in proposals]))
    return found


def precedents_for(file: SourceFile, effort: Effort) -> Precedents | None:
    try:
        repository = file.project.require_repository()
        tip = repository.commit_named("HEAD") if file.project.settings.history else None
        return Precedents(repository, tip, file.path_in_git, effort) if tip else None
    except GitError:
        return None
