"""Runs the gate on a survey, against earlier states from a commit or a baseline."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rehint.git.repository import path_text
from rehint.hints.first_baseline import with_estimates
from rehint.hints.gate import Change, Gate
from rehint.hints.lineage import Lineage
from rehint.hints.states import ClassState
from rehint.workspace.workspace import Survey, Workspace

SUBMODULE_NOT_FETCHED = "submodule"
OUTSIDE_SPARSE_CHECKOUT = "sparse"
OTHER_REPOSITORY = "repository"
NOT_IN_GIT = "ignored"


@dataclass(frozen=True, slots=True)
class Verdict:
    survey: Survey
    changes: list[Change]
    reference: str  # what the code was compared with
    unchecked: list[tuple[str, str]] = field(default_factory=list)  # locations, each with one of the causes above
    root: Path | None = None  # of the repository that was asked about, if there is one


def changes_since(
    survey: Survey, root: Path, before: Sequence[ClassState], workspace: Workspace | None = None
) -> list[Change]:
    """In the order of their places. The `workspace` reads the rest of the project if a new method may be a copy."""
    paths = {location: relative_to(root, location) for location in survey.files}
    measured = set(paths.values())
    # A class that still lies in a file that was not looked at has not moved: its twin is a copy.
    gone = {path for path in {state.path for state in before} - measured if not os.path.exists(root / path)}
    findings = sorted(survey.findings, key=lambda finding: (finding.location, finding.line))
    after = [(paths[finding.location], finding.java_class) for finding in findings]
    movable = [state for state in before if state.path in measured or state.path in gone]
    gate = Gate(Lineage(with_estimates(movable, after), after))
    if workspace:
        for project in {survey.files[finding.location].project for finding in filter(gate.needs_twins, findings)}:
            workspace.index_twins(project)
    half_read = {location for location, _ in survey.problems}
    changes: dict[object, Change] = {}
    for finding in findings:
        for change in gate.changes(finding, survey.files[finding.location].project.settings.worse_percent):
            if change.fails or finding.location not in half_read:
                changes.setdefault(_identity(change), change)
    return sorted(changes.values(), key=lambda change: (change.finding.location, change.member.line))


def _identity(change: Change) -> object:
    """Each class that has a copy of a method tells of the same duplicate."""
    places = change.smells[0].places if change.smells else ()
    if not places:
        return id(change.member)
    return id(change.smells[0]) if places[0].pieces else ("twins", change.member.fingerprint)


def cause_of_absence(path: str) -> str:
    """Of something that git tracks but has not checked out."""
    return OUTSIDE_SPARSE_CHECKOUT if path.endswith(".java") else SUBMODULE_NOT_FETCHED


def relative_to(root: Path, location: str) -> str:
    return path_text(Path(os.path.relpath(location, root)))
