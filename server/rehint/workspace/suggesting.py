"""The proposals for a survey's classes, each with its precedent in the project's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.program import GitError
from rehint.hints.findings import Finding
from rehint.history.precedents import Precedent, Precedents
from rehint.planning.proposals import Depth, Proposal
from rehint.planning.steps import Plan
from rehint.project.files import SourceFile
from rehint.project.parallel import Effort
from rehint.workspace.advising import advice_for
from rehint.workspace.workspace import Survey, Workspace


@dataclass(frozen=True, slots=True)
class Suggestions:
    finding: Finding
    plan: Plan | None
    pairs: list[tuple[Proposal, Precedent | None]]


def suggestions_in(
    workspace: Workspace, paths: Sequence[Path], *, everything: bool, with_plans: bool, with_precedents: bool
) -> tuple[Survey, list[Suggestions]]:
    # A file that is asked for by name gets advice even if it is a test.
    survey = workspace.survey(workspace.find(paths), production_only=any(map(Path.is_dir, paths)))
    wanted = [finding for finding in survey.findings if everything or finding.flagged or finding.flagged_methods]
    depth: Depth = "all" if everything else "helpful"
    return survey, suggestions_for(
        survey, wanted, depth, workspace.effort, with_plans=with_plans, with_precedents=with_precedents
    )


def suggestions_for(
    survey: Survey,
    findings: Sequence[Finding],
    depth: Depth,
    effort: Effort,
    *,
    with_precedents: bool,
    with_plans: bool = False,
) -> list[Suggestions]:
    advice = advice_for(survey, findings, depth, effort, with_plans=with_plans)
    advised = {finding.location for finding, given in zip(findings, advice, strict=True) if given.proposals}
    histories = {location: precedents_for(survey.files[location], effort) for location in advised if with_precedents}
    found = []
    for finding, given in zip(findings, advice, strict=True):
        history = histories.get(finding.location)
        found.append(
            Suggestions(finding, given.plan, [(p, history.like(p) if history else None) for p in given.proposals])
        )
    return found


def picked(found: Sequence[Suggestions], number: int) -> tuple[str, Proposal]:
    """With its file. Proposals are numbered through, from 1."""
    proposals = [(own.finding.location, proposal) for own in found for proposal, _ in own.pairs]
    if number > len(proposals):
        raise RehintError(f"there is no proposal with the number {number}; `rehint suggest` lists {len(proposals)}")
    return proposals[number - 1]


def precedents_for(file: SourceFile, effort: Effort) -> Precedents | None:
    try:
        repository = file.project.require_repository()
        tip = repository.commit_named("HEAD") if file.project.settings.history else None
        return Precedents(repository, tip, file.path_in_git, effort) if tip else None
    except GitError:
        return None
